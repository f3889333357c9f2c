//! Flood fills: revealing a region of zeros, and finding connected regions. Nothing here recurses.

use super::row::{Row, Values};
use super::shape::Topology;
use super::{Cell, Grid, GridError, Neighbourhood, bits};

impl Grid {
    /// Uncovers `cell`, copying its number from `numbers`. A zero uncovers all its covered
    /// neighbours in turn. Returns how many cells were uncovered.
    pub fn reveal(&mut self, numbers: &Self, cell: Cell, around: &Neighbourhood) -> Result<usize, GridError> {
        self.check_same_size(numbers)?;
        let start = self.index_of(cell)?;
        if self.at(start) >= 0 {
            return Ok(0);
        }
        if numbers.at(start) != 0 {
            self.put(start, numbers.at(start));
            return Ok(1);
        }
        Ok(match diagonals(around) {
            Some(diagonal) => self.reveal_by_words(numbers, start, diagonal),
            None => self.reveal_by_cells(numbers, start, around),
        })
    }

    /// The cells that `cell` connects to through `over`, as a grid with 1 inside and 0 outside.
    /// `cell` itself is inside, whatever it holds.
    pub fn region(&self, cell: Cell, over: &Values, around: &Neighbourhood) -> Result<Self, GridError> {
        let start = self.index_of(cell)?;
        let (rows, cols) = (self.rows(), self.cols());
        let Some(diagonal) = diagonals(around) else {
            let mut open = self.marks(over);
            let mut inside = vec![0i8; self.area()];
            flood_cells(&Topology::new(self, around), &mut open, start, |index| inside[index] = 1);
            return Ok(Self::build(rows, cols, |row| Row::Narrow(inside[row * cols..][..cols].into())));
        };
        let flood = WordFlood::run(self, start, diagonal, |row, out| self.row(row).matching_bits(over, out));
        let (outside, inside) = (Row::new(&vec![0; cols]), Row::new(&vec![1; cols]));
        Ok(Self::build(rows, cols, |row| {
            let mut cells = outside.clone();
            cells.blend(&inside, flood.filled(row as isize));
            cells
        }))
    }

    /// How many separate regions the cells among `over` form.
    pub fn regions(&self, over: &Values, around: &Neighbourhood) -> usize {
        let topology = Topology::new(self, around);
        let mut open = self.marks(over);
        let mut regions = 0;
        for start in 0..open.len() {
            if open[start] != 0 {
                flood_cells(&topology, &mut open, start, |_| ());
                regions += 1;
            }
        }
        regions
    }

    /// 1 for each cell among `values`, in reading order.
    pub(super) fn marks(&self, values: &Values) -> Vec<i8> {
        let mut marks = vec![0; self.area()];
        self.all_rows().zip(marks.chunks_mut(self.cols())).for_each(|(row, out)| row.mark(values, out));
        marks
    }

    fn reveal_by_words(&mut self, numbers: &Self, start: usize, diagonal: bool) -> usize {
        let zero = Values::one(0);
        let words = self.cols().div_ceil(64);
        let mut covered = vec![0; words];
        let flood = WordFlood::run(self, start, diagonal, |row, out| {
            numbers.row(row).matching_bits(&zero, out);
            self.row(row).negative_bits(&mut covered);
            out.iter_mut().zip(&covered).for_each(|(word, covered)| *word &= covered);
        });
        let mut uncovered = 0;
        for row in flood.first_row.saturating_sub(1)..self.rows().min(flood.last_row + 2) {
            self.row(row).negative_bits(&mut covered);
            let here = flood.filled(row as isize);
            for (at, word) in covered.iter_mut().enumerate() {
                *word &= flood.touched_from_beside(row, at) | bits::widened(|at| here[at], at, words);
                uncovered += word.count_ones() as usize;
            }
            self.row_mut(row).blend(numbers.row(row), &covered);
        }
        uncovered
    }

    fn reveal_by_cells(&mut self, numbers: &Self, start: usize, around: &Neighbourhood) -> usize {
        let topology = Topology::new(self, around);
        // Negative numbers leave a cell looking covered, so the grid alone can't say what is done.
        let mut done = vec![0u64; self.area().div_ceil(64)];
        let mut claim = |index: usize| {
            let (word, bit) = (&mut done[index / 64], 1 << (index % 64));
            let is_new = *word & bit == 0;
            *word |= bit;
            is_new
        };
        let (mut waiting, mut uncovered) = (vec![start], 0);
        claim(start);
        while let Some(index) = waiting.pop() {
            let number = numbers.at(index);
            self.put(index, number);
            uncovered += 1;
            if number == 0 {
                waiting.extend(topology.around(index).filter(|&next| claim(next) && self.at(next) < 0));
            }
        }
        uncovered
    }
}

/// For the shapes that have a word-wide flood, whether it crosses corners.
fn diagonals(around: &Neighbourhood) -> Option<bool> {
    [Neighbourhood::FOUR, Neighbourhood::EIGHT].iter().position(|tuned| tuned == around).map(|at| at == 1)
}

/// Visits `start` and all the `open` cells that it reaches, closing each.
fn flood_cells(topology: &Topology, open: &mut [i8], start: usize, mut visit: impl FnMut(usize)) {
    let mut waiting = vec![start];
    open[start] = 0;
    while let Some(index) = waiting.pop() {
        visit(index);
        waiting.extend(topology.around(index).filter(|&next| std::mem::take(&mut open[next]) != 0));
    }
}

/// A flood over rows of bits. Rows are read only when reached, so a small region costs little.
struct WordFlood {
    words: usize,
    diagonal: bool,
    /// With an empty row before the first and after the last.
    filled: Vec<u64>,
    first_row: usize,
    last_row: usize,
}

impl WordFlood {
    fn run(grid: &Grid, start: usize, diagonal: bool, mut read_open: impl FnMut(usize, &mut [u64])) -> Self {
        let (rows, words) = (grid.rows(), grid.cols().div_ceil(64));
        let (start_row, start_col) = (start / grid.cols(), start % grid.cols());
        let mut flood =
            Self { words, diagonal, filled: vec![0; (rows + 2) * words], first_row: start_row, last_row: start_row };
        let mut unfilled = vec![0; rows * words];
        let (mut is_read, mut is_waiting) = (vec![false; rows], vec![false; rows]);
        let mut seeds = vec![0; words];
        let mut waiting = std::collections::VecDeque::from([start_row]);
        while let Some(row) = waiting.pop_front() {
            is_waiting[row] = false;
            let open = &mut unfilled[row * words..][..words];
            let is_first_visit = !std::mem::replace(&mut is_read[row], true);
            if is_first_visit {
                read_open(row, open);
            }
            for (at, seed) in seeds.iter_mut().enumerate() {
                *seed = flood.touched_from_beside(row, at) & open[at];
            }
            if is_first_visit && row == start_row {
                seeds[start_col / 64] |= 1 << (start_col % 64);
                open[start_col / 64] |= 1 << (start_col % 64);
            }
            if seeds.iter().all(|&seed| seed == 0) {
                continue;
            }
            bits::fill_runs(&mut seeds, open);
            for ((filled, open), &new) in flood.filled[(row + 1) * words..].iter_mut().zip(open).zip(&seeds) {
                *filled |= new;
                *open &= !new;
            }
            flood.first_row = flood.first_row.min(row);
            flood.last_row = flood.last_row.max(row);
            for next in [row.wrapping_sub(1), row + 1] {
                if next < rows && !std::mem::replace(&mut is_waiting[next], true) {
                    waiting.push_back(next);
                }
            }
        }
        flood
    }

    fn filled(&self, row: isize) -> &[u64] {
        &self.filled[(row + 1) as usize * self.words..][..self.words]
    }

    /// The cells in word `at` of `row` that touch a filled cell in the row above or below.
    #[inline]
    fn touched_from_beside(&self, row: usize, at: usize) -> u64 {
        let (above, below) = (self.filled(row as isize - 1), self.filled(row as isize + 1));
        let beside = |at: usize| above[at] | below[at];
        if self.diagonal { bits::widened(beside, at, self.words) } else { beside(at) }
    }
}
