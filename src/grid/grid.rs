//! The grid itself: rows in pages, both copied on write, so a copy costs what is later changed.

use triomphe::Arc;

use super::row::{Row, Values, own};
use super::{Cell, Dice, bits};

const PAGE_ROWS: usize = 32;

/// A rectangle of 32-bit integers. Cloning is cheap: clones share each row until one writes to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    pages: Arc<[Arc<[Row]>]>,
}

/// Why a grid could not be made or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The size is empty or past the limits.
    #[error(
        "a grid has 1 to {} cells a side and at most {} cells, not {rows} by {cols}",
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    )]
    Size {
        /// The rows asked for.
        rows: i64,
        /// The columns asked for.
        cols: i64,
    },
    /// The cell is not on the grid.
    #[error("({}, {}) is outside the {rows} by {cols} grid", cell.0, cell.1)]
    Outside {
        /// The cell asked for.
        cell: Cell,
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        cols: usize,
    },
    /// Two things that must be the same size are not.
    #[error("the two grids differ in size")]
    Mismatch,
}

impl Grid {
    /// The most rows or columns.
    pub const MAX_SIDE: usize = 10_000;
    /// The most cells.
    pub const MAX_CELLS: usize = 4_000_000;

    /// A grid with `fill` in every cell.
    pub fn new(rows: usize, cols: usize, fill: i32) -> Result<Self, GridError> {
        Self::check_size(rows, cols)?;
        let row = Row::new(&vec![fill; cols]);
        Ok(Self::build(rows, cols, |_| row.clone()))
    }

    /// A grid of `values`, row after row.
    pub fn from_values(rows: usize, cols: usize, values: &[i32]) -> Result<Self, GridError> {
        Self::check_size(rows, cols)?;
        if values.len() != rows * cols {
            return Err(GridError::Mismatch);
        }
        Ok(Self::build(rows, cols, |row| Row::new(&values[row * cols..][..cols])))
    }

    pub(crate) fn check_size(rows: usize, cols: usize) -> Result<(), GridError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&cols) && rows * cols <= Self::MAX_CELLS {
            return Ok(());
        }
        Err(GridError::Size { rows: rows as i64, cols: cols as i64 })
    }

    pub(super) fn build(rows: usize, cols: usize, mut make_row: impl FnMut(usize) -> Row) -> Self {
        let make_page = |first: usize| (first..rows.min(first + PAGE_ROWS)).map(&mut make_row).collect();
        Self { rows, cols, pages: (0..rows).step_by(PAGE_ROWS).map(make_page).collect() }
    }

    pub(super) fn of_rows(cols: usize, rows: Vec<Row>) -> Self {
        let (count, mut rows) = (rows.len(), rows.into_iter());
        let make_page = |_| rows.by_ref().take(PAGE_ROWS).collect();
        Self { rows: count, cols, pages: (0..count).step_by(PAGE_ROWS).map(make_page).collect() }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(&self, (row, col): Cell) -> bool {
        row >= 1 && col >= 1 && row as usize <= self.rows && col as usize <= self.cols
    }

    /// The value of `cell`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<i32> {
        self.contains(cell).then(|| self.row(cell.0 as usize - 1).get(cell.1 as usize - 1))
    }

    /// Writes `value` to `cell`.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: i32) -> Result<(), GridError> {
        self.index_of(cell)?;
        self.put_at(cell.0 as usize - 1, cell.1 as usize - 1, value);
        Ok(())
    }

    /// How many cells hold `value`.
    pub fn count(&self, value: i32) -> usize {
        self.all_rows().map(|row| row.count(value)).sum()
    }

    /// Every value, row after row.
    pub fn values(&self) -> Vec<i32> {
        let mut values = vec![0; self.area()];
        self.all_rows().zip(values.chunks_mut(self.cols)).for_each(|(row, out)| row.copy_to(out));
        values
    }

    /// The values of one row, which must be on the grid.
    pub(crate) fn row_values(&self, row: i32) -> Vec<i32> {
        let mut values = vec![0; self.cols];
        self.row(row as usize - 1).copy_to(&mut values);
        values
    }

    /// The cells that hold `value`, in reading order.
    pub fn find(&self, value: i32) -> Vec<Cell> {
        let mut found = Vec::new();
        self.each_row_of_bits(value, |row, words| {
            found.extend(bits::ones(words).map(|col| (row as i32 + 1, col as i32 + 1)))
        });
        found
    }

    /// Writes `value` wherever `mask` holds `wanted`.
    pub fn stamp(&mut self, mask: &Self, wanted: i32, value: i32) -> Result<(), GridError> {
        self.check_same_size(mask)?;
        let ink = Row::new(&vec![value; self.cols]);
        mask.each_row_of_bits(wanted, |row, words| self.row_mut(row).blend(&ink, words));
        Ok(())
    }

    /// Writes `value` to `count` random cells that hold `over`, or to all of them if there are
    /// fewer. Returns the cells.
    pub fn scatter(&mut self, count: usize, value: i32, over: i32, dice: &mut impl Dice) -> Vec<Cell> {
        let mut cells = self.find(over);
        let count = count.min(cells.len());
        for taken in 0..count {
            let chosen = taken + dice.below(cells.len() - taken);
            cells.swap(taken, chosen);
            let (row, col) = cells[taken];
            self.row_mut(row as usize - 1).set(col as usize - 1, value);
        }
        cells.truncate(count);
        cells
    }

    /// Whether `row` is known to be the same in both grids, without reading it.
    pub(crate) fn shares_row(&self, other: &Self, row: i32) -> bool {
        other.contains((row, 1)) && self.row(row as usize - 1).is_shared_with(other.row(row as usize - 1))
    }

    /// Calls `visit` with the place in reading order and the value of each cell that differs from `other`, which
    /// has the same size.
    pub(crate) fn each_difference(&self, other: &Self, mut visit: impl FnMut(usize, i32)) {
        for (at, (ours, theirs)) in self.all_rows().zip(other.all_rows()).enumerate() {
            if ours != theirs {
                let cols = (0..self.cols).filter(|&col| ours.get(col) != theirs.get(col));
                cols.for_each(|col| visit(at * self.cols + col, ours.get(col)));
            }
        }
    }

    /// Whether neither grid has been written to since one was cloned from the other.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pages, &other.pages)
    }

    /// The bytes that this grid holds and `other` does not share.
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        const ALLOCATION: usize = 32;
        if other.is_some_and(|other| self.is_clone_of(other)) {
            return 0;
        }
        let mut bytes = ALLOCATION + size_of_val(&*self.pages);
        for (at, page) in self.pages.iter().enumerate() {
            let theirs = other.and_then(|other| other.pages.get(at));
            if theirs.is_some_and(|theirs| Arc::ptr_eq(page, theirs)) {
                continue;
            }
            let is_shared =
                |at: usize| theirs.and_then(|rows| rows.get(at)).is_some_and(|row| row.is_shared_with(&page[at]));
            bytes += ALLOCATION + size_of_val(&**page);
            bytes +=
                (0..page.len()).filter(|&at| !is_shared(at)).map(|at| ALLOCATION + page[at].bytes()).sum::<usize>();
        }
        bytes
    }

    /// Calls `visit` for each row that holds `value`, with a bit set for each such cell.
    fn each_row_of_bits(&self, value: i32, mut visit: impl FnMut(usize, &[u64])) {
        let wanted = Values::one(value);
        let mut words = vec![0; self.cols.div_ceil(64)];
        for (at, row) in self.all_rows().enumerate() {
            row.matching_bits(&wanted, &mut words);
            if words.iter().any(|&word| word != 0) {
                visit(at, &words);
            }
        }
    }

    pub(super) fn check_same_size(&self, other: &Self) -> Result<(), GridError> {
        if (self.rows, self.cols) == (other.rows, other.cols) { Ok(()) } else { Err(GridError::Mismatch) }
    }

    /// The place of `cell` in reading order, from 0.
    #[inline]
    pub(crate) fn index_of(&self, cell: Cell) -> Result<usize, GridError> {
        if !self.contains(cell) {
            return Err(GridError::Outside { cell, rows: self.rows, cols: self.cols });
        }
        Ok((cell.0 as usize - 1) * self.cols + cell.1 as usize - 1)
    }

    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        ((index / self.cols) as i32 + 1, (index % self.cols) as i32 + 1)
    }

    #[inline]
    pub(super) fn at(&self, index: usize) -> i32 {
        self.row(index / self.cols).get(index % self.cols)
    }

    pub(crate) fn put(&mut self, index: usize, value: i32) {
        self.put_at(index / self.cols, index % self.cols, value);
    }

    #[inline]
    pub(super) fn put_at(&mut self, row: usize, col: usize, value: i32) {
        if self.row(row).get(col) != value {
            self.row_mut(row).set(col, value);
        }
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &Row {
        &self.pages[row / PAGE_ROWS][row % PAGE_ROWS]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut Row {
        &mut own(&mut own(&mut self.pages)[row / PAGE_ROWS])[row % PAGE_ROWS]
    }

    pub(super) fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.pages.iter().flat_map(|page| page.iter())
    }
}
