//! Every pair of tiles that link. Two turns, the usual rule, has two tuned methods: one for boards
//! whose lines fit in a word, and one for any size.

use super::link::Reach;
use super::tiles::{EMPTY, Tiles};
use super::{Budget, Cell, OverBudget};

const WORD: usize = u64::BITS as usize;
/// Kinds are grouped by their remainder, and told apart within a group.
const BUCKETS: usize = 64;

impl Tiles {
    pub fn pairs(&self, turns: u32, budget: &mut Budget) -> Result<Vec<(Cell, Cell)>, OverBudget> {
        budget.spend(4 * self.cells.len())?;
        if turns == 2 && self.rows.max(self.cols) + 2 <= WORD {
            return self.pairs_by_words(budget);
        }
        let mut found = Found { keys: Vec::with_capacity(128), budget };
        if turns == 2 {
            self.pairs_by_runs(&mut found)?;
        } else {
            let mut reach = Reach::new(self);
            for first in self.occupied() {
                for &second in reach.search(self, first, turns, found.budget)? {
                    if first < second && self.cells[first] == self.cells[second] {
                        found.add(first, second)?;
                    }
                }
            }
        }
        let mut keys = found.keys;
        keys.sort_unstable();
        keys.dedup();
        Ok(keys.into_iter().map(|key| (self.cell((key >> 32) as usize), self.cell(key as u32 as usize))).collect())
    }

    /// With each row and column in one word, a pair is tested with no loop or branch: two tiles link
    /// if both can reach some line, and that line is clear between them.
    fn pairs_by_words(&self, budget: &mut Budget) -> Result<Vec<(Cell, Cell)>, OverBudget> {
        let (rows, cols, places) = self.as_words();
        // Tiles of a kind stand together, in reading order, so that comparing them reads memory in order.
        let kind = |(row, col): Place| self.cells[self.index((row.into(), col.into()))];
        let mut ends = [0; BUCKETS];
        places.iter().for_each(|&place| ends[kind(place) as usize % BUCKETS] += 1);
        let mut next = ends;
        (1..BUCKETS).for_each(|bucket| ends[bucket] += ends[bucket - 1]);
        next.iter_mut().zip(ends).for_each(|(next, end)| *next = end - *next);
        let mut tiles = vec![Tile::default(); places.len()];
        let mut free = next;
        for &(row, col) in &places {
            let (kind, place) = (kind((row, col)), (row, col));
            tiles[free[kind as usize % BUCKETS]] =
                Tile { place, kind, cols: rows.reach(row, col), rows: cols.reach(col, row) };
            free[kind as usize % BUCKETS] += 1;
        }

        let (mut pairs, mut found, mut tested) = (vec![[(0, 0); 2]; 2 * places.len()], 0, 0);
        for &place in &places {
            let bucket = kind(place) as usize % BUCKETS;
            let (first, later) = (tiles[next[bucket]], &tiles[next[bucket] + 1..ends[bucket]]);
            let (rows_between, cols_between) = (rows.between(place.0), cols.between(place.1));
            (next[bucket], tested) = (next[bucket] + 1, tested + later.len());
            if pairs.len() < found + later.len() {
                pairs.resize(2 * pairs.len(), [(0, 0); 2]);
            }
            for second in later {
                let across = first.rows & second.rows & !cols_between[usize::from(second.place.1)];
                let down = first.cols & second.cols & !rows_between[usize::from(second.place.0)];
                pairs[found] = [place, second.place];
                found += usize::from((across | down != 0) & (first.kind == second.kind));
            }
        }
        budget.spend(tested / 2 + 4 * found)?;
        let cell = |(row, col): Place| (row.into(), col.into());
        Ok(pairs[..found].iter().map(|&[first, second]| (cell(first), cell(second))).collect())
    }

    /// The rows, the columns, and where the tiles are in reading order.
    fn as_words(&self) -> (Lines, Lines, Vec<Place>) {
        let (height, width) = (self.rows + 2, self.cols + 2);
        let (mut rows, mut cols) = ([0; WORD], [0; WORD]);
        let (mut places, mut count) = (vec![(0, 0); self.rows * self.cols + 1], 0);
        for (row, line) in self.cells.chunks(self.stride).skip(1).take(height).enumerate() {
            let mut blocked = 0;
            for (col, (&cell, column)) in line[1..][..width].iter().zip(&mut cols).enumerate() {
                blocked |= u64::from(cell != EMPTY) << col;
                *column |= u64::from(cell != EMPTY) << row;
                places[count] = (row as u8, col as u8);
                count += usize::from(cell > EMPTY);
            }
            rows[row] = blocked;
        }
        places.truncate(count);
        (Lines::new(rows, height, width), Lines::new(cols, width, height), places)
    }

    /// The middle stretch of any such link lies in one run of empty cells, and any two tiles that
    /// can see a run link through it. So one pass over the runs finds every pair.
    fn pairs_by_runs(&self, found: &mut Found) -> Result<(), OverBudget> {
        let cells = &self.cells[..];
        let (first, end) = (self.stride, cells.len() - self.stride);
        let mut group = Group::default();
        // For each cell, the nearest one that is not empty, on each side across the run.
        let (mut before, mut after): (Vec<u32>, Vec<u32>) =
            ((0..cells.len() as u32).collect(), (0..cells.len() as u32).collect());
        for (along, across) in [(1, self.stride), (self.stride, 1)] {
            for index in first..end {
                before[index] =
                    std::hint::select_unpredictable(cells[index] == EMPTY, before[index - across], index as u32);
                let mirrored = cells.len() - 1 - index;
                after[mirrored] = std::hint::select_unpredictable(
                    cells[mirrored] == EMPTY,
                    after[mirrored + across],
                    mirrored as u32,
                );
            }
            for start in 0..end {
                let (kind, mut index) = (cells[start], start + along);
                if (kind > EMPTY) & (kind == cells[index]) {
                    found.add(start, index)?;
                }
                if (kind == EMPTY) | (cells[index] != EMPTY) {
                    continue;
                }
                group.clear();
                group.join(start, cells, found)?;
                while cells[index] == EMPTY {
                    group.join(before[index] as usize, cells, found)?;
                    group.join(after[index] as usize, cells, found)?;
                    index += along;
                }
                group.join(index, cells, found)?;
            }
        }
        Ok(())
    }
}

/// A cell of a small board, whose ring is row and column 0.
type Place = (u8, u8);

#[derive(Clone, Copy, Default)]
struct Tile {
    place: Place,
    kind: i32,
    /// The rows and the columns that it can reach in a straight line, its own included.
    rows: u64,
    cols: u64,
}

/// The rows, or the columns, of a small board with its ring, as a bit for each blocked cell.
struct Lines {
    count: usize,
    blocked: [u64; WORD],
    /// The bits past the end of a line.
    beyond: u64,
    /// For each two lines, the cells that are blocked in any line strictly between them.
    spans: Vec<u64>,
}

impl Lines {
    fn new(blocked: [u64; WORD], count: usize, length: usize) -> Self {
        let mut spans = vec![0; count * count];
        for low in 0..count {
            let mut so_far = 0;
            for high in low + 1..count {
                (spans[low * count + high], spans[high * count + low]) = (so_far, so_far);
                so_far |= blocked[high];
            }
        }
        Self { count, blocked, beyond: !1 << (length - 1), spans }
    }

    /// The cell `at` of `line`, and the clear ones on either side of it.
    fn reach(&self, line: u8, at: u8) -> u64 {
        let blocked = self.blocked[usize::from(line)] | self.beyond;
        let (before, after) = (blocked & !(u64::MAX << at), blocked & !1 << at);
        (after.wrapping_sub(1) & !after) & u64::MAX << (u64::BITS - before.leading_zeros())
    }

    fn between(&self, line: u8) -> &[u64] {
        &self.spans[usize::from(line) * self.count..][..self.count]
    }
}

struct Found<'a> {
    keys: Vec<u64>,
    budget: &'a mut Budget,
}

impl Found<'_> {
    fn add(&mut self, one: usize, other: usize) -> Result<(), OverBudget> {
        self.keys.push((one.min(other) as u64) << 32 | one.max(other) as u64);
        self.budget.spend(16)
    }
}

/// Tiles that all link to each other, chained by the low bits of their kind.
struct Group {
    /// A bit for each chain in use, so that clearing is one store.
    used: u64,
    heads: [u32; 64],
    /// Each tile, and the member before it in its chain.
    members: Vec<(u32, u32)>,
}

const END_OF_CHAIN: u32 = u32::MAX;

impl Default for Group {
    fn default() -> Self {
        Self { used: 0, heads: [END_OF_CHAIN; 64], members: Vec::with_capacity(64) }
    }
}

impl Group {
    fn clear(&mut self) {
        self.used = 0;
        self.members.clear();
    }

    /// Walls join too, but never mark their chain as used: that is cheaper than a branch.
    #[inline(always)]
    fn join(&mut self, index: usize, cells: &[i32], found: &mut Found) -> Result<(), OverBudget> {
        let kind = cells[index];
        let chain = kind as usize % 64;
        let mut previous = END_OF_CHAIN;
        if self.used >> chain & 1 != 0 {
            if kind < EMPTY {
                return Ok(());
            }
            previous = self.heads[chain];
            let mut member = previous;
            while let Some(&(other, before)) = self.members.get(member as usize) {
                if cells[other as usize] == kind {
                    found.add(other as usize, index)?;
                }
                found.budget.spend(1)?;
                member = before;
            }
        }
        self.used |= u64::from(kind > EMPTY) << chain;
        self.heads[chain] = self.members.len() as u32;
        self.members.push((index as u32, previous));
        Ok(())
    }
}
