//! Every pair of tiles that link. Two turns, the usual rule, has two tuned methods: one for boards
//! whose lines fit in a word, and one for any size.

use wide::{CmpEq, CmpGt, i32x4};

use super::link::Reach;
use super::{EMPTY, Tiles};
use crate::grid::{Budget, Cell, OverBudget, bits};

const WORD: usize = u64::BITS as usize;
/// Kinds are grouped by their remainder, and told apart within a group.
const BUCKETS: usize = 64;
const NO_TILE: u16 = u16::MAX;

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
        let (height, width) = (self.rows + 2, self.cols + 2);
        let (mut rows, mut keys) = ([0; WORD], Vec::with_capacity(64));
        let with_tiles = self.read_words(&mut rows, &mut keys);
        let cols = bits::transposed(rows, height.max(width));
        // A tile with no clear cell beside it can link only to a neighbour, and those are found.
        let mut tiles = Vec::with_capacity(self.rows * self.cols / 2);
        for row in 1..=self.rows {
            let enclosed = rows[row - 1] & rows[row + 1] & rows[row] << 1 & rows[row] >> 1;
            let mut exposed = with_tiles[row] & !enclosed;
            while exposed != 0 {
                let col = exposed.trailing_zeros() as u8;
                let (kind, reach_rows) = (
                    self.cells[self.index((row as i32, col.into()))],
                    reach(cols[usize::from(col)], height, row as u8),
                );
                tiles.push(Tile {
                    row: row as u8,
                    col,
                    kind,
                    next: NO_TILE,
                    rows: reach_rows,
                    cols: reach(rows[row], width, col),
                });
                exposed &= exposed - 1;
            }
        }
        let (between_rows, between_cols) = (spans(&rows[..height]), spans(&cols[..width]));

        // Each tile is tested against the next of its kind, then the one after, a round at a time.
        let (mut latest, mut testing, mut count) = ([NO_TILE; BUCKETS], vec![[0; 2]; tiles.len()], 0);
        for (at, tile) in tiles.iter_mut().enumerate().rev() {
            tile.next = std::mem::replace(&mut latest[tile.kind as usize % BUCKETS], at as u16);
            testing[count] = [at as u16, tile.next];
            count += usize::from(tile.next != NO_TILE);
        }
        let mut found = keys.len();
        while count > 0 {
            budget.spend(count)?;
            keys.resize(keys.len().max(found + count), 0);
            for at in 0..std::mem::take(&mut count) {
                let [one, other] = testing[at];
                let (first, second) = (&tiles[usize::from(one)], &tiles[usize::from(other)]);
                let across =
                    first.rows & second.rows & !between_cols[usize::from(first.col) * width + usize::from(second.col)];
                let down =
                    first.cols & second.cols & !between_rows[usize::from(first.row) * height + usize::from(second.row)];
                keys[found] = u32::from_be_bytes([first.row, first.col, second.row, second.col]);
                found += usize::from((across | down != 0) & (first.kind == second.kind));
                testing[count] = [one, second.next];
                count += usize::from(second.next != NO_TILE);
            }
        }
        budget.spend(8 * found)?;
        keys.truncate(found);
        keys.sort_unstable();
        keys.dedup();
        let parts = keys.iter().map(|key| key.to_be_bytes().map(i32::from));
        Ok(parts.map(|[row, col, other_row, other_col]| ((row, col), (other_row, other_col))).collect())
    }

    /// Sets a bit for each blocked cell, counting the ring as row and column 0, and notes the twins
    /// that are side by side. Returns a bit for each tile.
    fn read_words(&self, rows: &mut [u64; WORD], keys: &mut Vec<u32>) -> [u64; WORD] {
        let (mut with_tiles, inside) = ([0; WORD], !(u64::MAX << self.cols) << 1);
        let ring = if self.cells[self.index((0, 0))] == EMPTY { 0 } else { u64::MAX };
        rows[..self.rows + 2].fill(ring);
        for row in 1..=self.rows {
            let line = &self.cells[self.index((row as i32, 1))..];
            let lanes = |at: usize| i32x4::new([line[at], line[at + 1], line[at + 2], line[at + 3]]);
            let [mut empty, mut tiles, mut twin_right, mut twin_below] = [0u64; 4];
            for at in (0..self.cols).step_by(4) {
                let (here, bits) = (lanes(at), |test: i32x4| (test.move_mask() as u64) << (at + 1));
                empty |= bits(here.cmp_eq(i32x4::ZERO));
                tiles |= bits(here.cmp_gt(i32x4::ZERO));
                twin_right |= bits(here.cmp_eq(lanes(at + 1)));
                twin_below |= bits(here.cmp_eq(lanes(at + self.stride)));
            }
            (rows[row], with_tiles[row]) = (!empty & inside | ring & !inside, tiles & inside);
            for (twins, down, right) in [(twin_right, 0, 1), (twin_below, 1, 0)] {
                let mut twins = twins & with_tiles[row];
                while twins != 0 {
                    let (row, col) = (row as u8, twins.trailing_zeros() as u8);
                    keys.push(u32::from_be_bytes([row, col, row + down, col + right]));
                    twins &= twins - 1;
                }
            }
        }
        with_tiles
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
    /// The next tile in its bucket.
    next: u16,
    kind: i32,
    /// The rows and the columns that it can reach in a straight line, its own included.
    rows: u64,
    cols: u64,
}

/// For each two lines, the cells that are blocked in any line strictly between them.
fn spans(lines: &[u64]) -> Vec<u64> {
    let count = lines.len();
    let mut spans = vec![0; count * count];
    for low in 0..count {
        let mut so_far = 0;
        for (high, blocked) in lines.iter().enumerate().skip(low + 1) {
            (spans[low * count + high], spans[high * count + low]) = (so_far, so_far);
            so_far |= blocked;
        }
    }
    spans
}

/// The cell `at` of a line, and the clear ones on either side of it.
#[inline]
fn reach(blocked: u64, length: usize, at: u8) -> u64 {
    let (before, after) = (blocked & !(u64::MAX << at), blocked & !1 << at | !1 << (length - 1));
    (after.wrapping_sub(1) & !after) & u64::MAX << (2 * before + 1).ilog2()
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
