//! Which cells count as a cell's neighbours.

use super::{Cell, Grid};

/// The offsets from a cell to its neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape(std::borrow::Cow<'static, [Cell]>);

impl Shape {
    /// The most offsets in a shape.
    pub const MAX_OFFSETS: usize = 120;
    /// Up, left, right and down.
    pub const FOUR: Self = Self(std::borrow::Cow::Borrowed(&[(-1, 0), (0, -1), (0, 1), (1, 0)]));
    /// Those four and the diagonals.
    pub const EIGHT: Self =
        Self(std::borrow::Cow::Borrowed(&[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]));

    /// Any `(rows, cols)` offsets. `None` if there are too many, or one is longer than any grid.
    pub fn new(offsets: Vec<Cell>) -> Option<Self> {
        let fits = |&(rows, cols): &Cell| rows.unsigned_abs().max(cols.unsigned_abs()) as usize <= Grid::MAX_SIDE;
        (offsets.len() <= Self::MAX_OFFSETS && offsets.iter().all(fits)).then(|| Self(offsets.into()))
    }

    /// The offsets, in order.
    pub fn offsets(&self) -> &[Cell] {
        &self.0
    }
}

/// A shape, and whether it wraps around the grid's edges. A cell is never its own neighbour, nor
/// another's twice, however small the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbourhood {
    /// The offsets.
    pub shape: Shape,
    /// Whether opposite edges meet.
    pub wrap: bool,
}

impl Neighbourhood {
    /// [`Shape::FOUR`], without wrapping.
    pub const FOUR: Self = Self { shape: Shape::FOUR, wrap: false };
    /// [`Shape::EIGHT`], without wrapping.
    pub const EIGHT: Self = Self { shape: Shape::EIGHT, wrap: false };
}

/// A neighbourhood fitted to one size of grid, over cells numbered in reading order.
pub(super) struct Topology {
    rows: i32,
    cols: i32,
    wrap: bool,
    /// Distinct and never zero. When wrapping, each is from 0 to less than the grid's side.
    pub offsets: Vec<Cell>,
}

impl Topology {
    pub fn new(grid: &Grid, around: &Neighbourhood) -> Self {
        Self::fit(grid.rows() as i32, grid.cols() as i32, around.wrap, around.shape.offsets().iter().copied())
    }

    fn fit(rows: i32, cols: i32, wrap: bool, wanted: impl ExactSizeIterator<Item = Cell>) -> Self {
        let mut offsets = Vec::with_capacity(wanted.len());
        for (down, right) in wanted {
            let offset = if wrap { (down.rem_euclid(rows), right.rem_euclid(cols)) } else { (down, right) };
            if offset != (0, 0) && offset.0.abs() < rows && offset.1.abs() < cols && !offsets.contains(&offset) {
                offsets.push(offset);
            }
        }
        Self { rows, cols, wrap, offsets }
    }

    /// The topology that leads from a cell to those that have it as a neighbour.
    pub fn reversed(&self) -> Self {
        Self::fit(self.rows, self.cols, self.wrap, self.offsets.iter().map(|&(down, right)| (-down, -right)))
    }

    #[inline]
    pub fn around(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let (row, col) = (index as i32 / self.cols, index as i32 % self.cols);
        self.offsets.iter().filter_map(move |&(down, right)| {
            let (mut row, mut col) = (row + down, col + right);
            if self.wrap {
                row -= if row >= self.rows { self.rows } else { 0 };
                col -= if col >= self.cols { self.cols } else { 0 };
            }
            ((0..self.rows).contains(&row) && (0..self.cols).contains(&col)).then(|| (row * self.cols + col) as usize)
        })
    }
}

impl Grid {
    /// The neighbours of `cell` that are on the grid, in the shape's order.
    pub fn neighbours(&self, cell: Cell, around: &Neighbourhood) -> Result<Vec<Cell>, super::GridError> {
        let index = self.index_of(cell)?;
        Ok(Topology::new(self, around).around(index).map(|index| self.cell_at(index)).collect())
    }
}
