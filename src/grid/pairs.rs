//! Every pair of tiles that link. Two turns, the usual rule, has two tuned methods: one for boards
//! whose lines fit in a word, and one for any size.

use super::link::Reach;
use super::tiles::{EMPTY, Tiles};
use super::{Budget, OverBudget};

const WORD: usize = u64::BITS as usize;

impl Tiles {
    pub fn pairs(&self, turns: u32, budget: &mut Budget) -> Result<Vec<(usize, usize)>, OverBudget> {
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
        Ok(keys.into_iter().map(|key| ((key >> 32) as usize, key as u32 as usize)).collect())
    }

    /// With each row and column in one word, a pair is tested with no loop or branch: two tiles link
    /// if both can reach some line, and that line is clear between them.
    fn pairs_by_words(&self, budget: &mut Budget) -> Result<Vec<(usize, usize)>, OverBudget> {
        let (mut rows, mut cols) = (Lines::new(self.rows + 2, self.cols + 2), Lines::new(self.cols + 2, self.rows + 2));
        let mut tiles = Vec::with_capacity(self.rows * self.cols);
        for (row, line) in self.cells.chunks(self.stride).skip(1).take(self.rows + 2).enumerate() {
            let mut with_tiles = 0;
            for (col, &cell) in line[1..self.stride - 1].iter().enumerate() {
                rows.blocked[row] |= u64::from(cell != EMPTY) << col;
                cols.blocked[col] |= u64::from(cell != EMPTY) << row;
                with_tiles |= u64::from(cell > EMPTY) << col;
            }
            while with_tiles != 0 {
                let col = with_tiles.trailing_zeros() as usize;
                tiles.push(Tile {
                    row: row as u8,
                    col: col as u8,
                    kind: line[col + 1],
                    next: u16::MAX,
                    cols: 0,
                    rows: 0,
                });
                with_tiles &= with_tiles - 1;
            }
        }
        rows.join_spans();
        cols.join_spans();
        let mut later = [u16::MAX; 256];
        for (at, tile) in tiles.iter_mut().enumerate().rev() {
            (tile.cols, tile.rows) = (rows.reach(tile.row, tile.col), cols.reach(tile.col, tile.row));
            tile.next = std::mem::replace(&mut later[usize::from(tile.kind as u8)], at as u16);
        }
        let index = |tile: &Tile| (usize::from(tile.row) + 1) * self.stride + usize::from(tile.col) + 1;
        let (mut pairs, mut tested) = (Vec::with_capacity(64), 0);
        let mut partners = vec![0u16; tiles.len()];
        for first in &tiles {
            let (rows_between, cols_between) = (rows.between(first.row), cols.between(first.col));
            let (mut next, mut found) = (first.next, 0);
            while let Some(second) = tiles.get(usize::from(next)) {
                let across = first.rows & second.rows & !cols_between[usize::from(second.col)];
                let down = first.cols & second.cols & !rows_between[usize::from(second.row)];
                partners[found] = next;
                found += usize::from((across | down != 0) & (first.kind == second.kind));
                (next, tested) = (second.next, tested + 1);
            }
            pairs.extend(partners[..found].iter().map(|&second| (index(first), index(&tiles[usize::from(second)]))));
        }
        budget.spend(tested + 4 * pairs.len()).map(|()| pairs)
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

struct Tile {
    row: u8,
    col: u8,
    /// The next tile whose kind has the same low byte.
    next: u16,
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
    fn new(count: usize, length: usize) -> Self {
        Self { count, blocked: [0; WORD], beyond: !1 << (length - 1), spans: vec![0; count * count] }
    }

    fn join_spans(&mut self) {
        for low in 0..self.count {
            let mut blocked = 0;
            for high in low + 1..self.count {
                self.spans[low * self.count + high] = blocked;
                self.spans[high * self.count + low] = blocked;
                blocked |= self.blocked[high];
            }
        }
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
