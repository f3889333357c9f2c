//! A flat working copy of a board of tiles, with a border, for link, deal and collapse.

pub mod collapse;
pub mod deal;
pub mod link;
pub mod pairs;
pub mod small_pairs;

use super::{Cell, Grid};

pub(super) const EMPTY: i32 = 0;
const WALL: i32 = -1;
/// One ring that a link may use, and a ring of wall that stops every ray.
const BORDER: usize = 2;

#[derive(Clone)]
pub(super) struct Tiles {
    pub rows: usize,
    pub cols: usize,
    pub stride: usize,
    pub cells: Vec<i32>,
}

impl Tiles {
    pub fn new(grid: &Grid, outside: bool) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let stride = cols + 2 * BORDER;
        let mut cells = vec![WALL; (rows + 2 * BORDER) * stride];
        if outside {
            cells.chunks_mut(stride).skip(1).take(rows + 2).for_each(|line| line[1..stride - 1].fill(EMPTY));
        }
        for (row, line) in grid.all_rows().zip(cells.chunks_mut(stride).skip(BORDER)) {
            row.copy_to(&mut line[BORDER..][..cols]);
        }
        Self { rows, cols, stride, cells }
    }

    pub fn index(&self, (row, col): Cell) -> usize {
        (row as usize + BORDER - 1) * self.stride + col as usize + BORDER - 1
    }

    pub fn cell(&self, index: usize) -> Cell {
        let (index, stride, shift) = (index as i32, self.stride as i32, BORDER as i32 - 1);
        (index / stride - shift, index % stride - shift)
    }

    /// Where the tiles are, in reading order.
    pub fn occupied(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&index| self.cells[index] > EMPTY).collect()
    }

    pub fn write_to(&self, grid: &mut Grid) {
        for (row, line) in self.cells.chunks(self.stride).skip(BORDER).take(self.rows).enumerate() {
            for (col, &value) in line[BORDER..][..self.cols].iter().enumerate() {
                grid.put_at(row, col, value);
            }
        }
    }
}
