//! The parts of a board that a thing can stand on and an action can be aimed at: cells, edges and corners.
//!
//! All three lie on one lattice of half cells, on which the cell `(r, c)` is at `(2r, 2c)`. An edge is known by its place
//! on that lattice. A corner is known by the cell that it is the top left of.

use emath::{Pos2, Rect, vec2};

use super::layout::{Layout, Point};
use crate::grid::{Cell, Grid, GridError};
use crate::model::value::Value;

/// In a grid of edges, the value of the places that are no edge.
pub const NO_EDGE: i32 = -1;
/// A sweep takes an edge or a corner only this near to its middle, or one along a line would take those across it.
const SWEEP_REACH: f32 = 0.34;
pub const SIDES: [(&str, Cell); 4] = [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];

/// A board's rows and columns.
pub type Size = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Site {
    #[default]
    Cell,
    Edge,
    Corner,
}

/// A cell, an edge or a corner.
pub type Place = (Site, Cell);

pub fn size_of_grid(grid: &Grid) -> Size {
    (grid.rows() as i32, grid.cols() as i32)
}

/// The step to a side, such as `"up"`.
pub fn side_named(name: &str) -> Option<Cell> {
    let name = name.to_ascii_lowercase();
    let name = match &*name {
        "top" => "up",
        "bottom" => "down",
        other => other,
    };
    SIDES.iter().find(|side| side.0 == name).map(|side| side.1)
}

pub fn edge_of((row, col): Cell, side: Cell) -> Cell {
    (2 * row + side.0, 2 * col + side.1)
}

/// An edge has two names, but for those on the rim. This is the one with `up` or `left`.
pub fn name_of_edge((row, col): Cell, (rows, cols): Size) -> (Cell, &'static str) {
    let cell = (((row + 1) / 2).min(rows), ((col + 1) / 2).min(cols));
    let side = SIDES.iter().find(|side| edge_of(cell, side.1) == (row, col));
    (cell, side.map_or("up", |side| side.0))
}

impl Site {
    pub fn name(self) -> &'static str {
        ["cell", "edge", "corner"][self as usize]
    }

    /// What lies at a place on the lattice.
    pub fn on_lattice((row, col): Cell) -> (Self, Cell) {
        match (row % 2, col % 2) {
            (0, 0) => (Self::Cell, (row / 2, col / 2)),
            (1, 1) => (Self::Corner, (row / 2 + 1, col / 2 + 1)),
            _ => (Self::Edge, (row, col)),
        }
    }

    pub fn to_lattice(self, (row, col): Cell) -> Cell {
        match self {
            Self::Cell => (2 * row, 2 * col),
            Self::Edge => (row, col),
            Self::Corner => (2 * row - 1, 2 * col - 1),
        }
    }

    /// The size of the grid that holds these for a board.
    pub fn grid_size(self, (rows, cols): Size) -> Size {
        match self {
            Self::Cell => (rows, cols),
            Self::Edge => (2 * rows + 1, 2 * cols + 1),
            Self::Corner => (rows + 1, cols + 1),
        }
    }

    pub fn new_grid(self, board: Size, fill: i32) -> Result<Grid, GridError> {
        let (rows, cols) = self.grid_size(board);
        let (rows, cols) = (rows as usize, cols as usize);
        Grid::check_size(rows, cols)?;
        let value = |index: usize| if self == Self::Edge && index.is_multiple_of(2) { NO_EDGE } else { fill };
        Grid::from_values(rows, cols, &Vec::from_iter((0..rows * cols).map(value)))
    }

    pub fn contains(self, board: Size, (row, col): Cell) -> bool {
        let (rows, cols) = self.grid_size(board);
        (1..=rows).contains(&row) && (1..=cols).contains(&col) && (self != Self::Edge || (row + col) % 2 == 1)
    }

    /// In reading order.
    pub fn all(self, board: Size) -> impl Iterator<Item = Cell> {
        let (rows, cols) = self.grid_size(board);
        let places = (1..=rows).flat_map(move |row| (1..=cols).map(move |col| (row, col)));
        places.filter(move |&at| self.contains(board, at))
    }

    pub fn point(self, at: Cell) -> Point {
        let (row, col) = self.to_lattice(at);
        (row as f32 / 2.0, col as f32 / 2.0)
    }

    /// What a cursor or a hint rings, in spots.
    pub fn bounds(self, at: Cell, layout: Layout) -> Rect {
        let size = match self {
            Self::Cell => vec2(1.0, 1.0),
            Self::Edge if at.0 % 2 == 1 => vec2(0.86, 0.28),
            Self::Edge => vec2(0.28, 0.86),
            Self::Corner => vec2(0.36, 0.36),
        };
        Rect::from_center_size(layout.spot(self.point(at)), size)
    }

    /// The nearest to `spot`, if that is on the board.
    pub fn at(self, spot: Pos2, layout: Layout, board: Size) -> Option<Cell> {
        let cell = layout.cell_at(spot);
        let nearest = match self {
            Self::Cell => cell,
            Self::Corner => layout.cell_at(spot + vec2(0.5, 0.5)),
            Self::Edge => {
                let distance = |edge: &Cell| layout.spot(self.point(*edge)).distance(spot);
                let (row, col) = (cell.0.clamp(-1, board.0 + 2), cell.1.clamp(-1, board.1 + 2));
                let edges = SIDES.into_iter().map(|side| edge_of((row, col), side.1));
                edges.min_by(|one, other| distance(one).total_cmp(&distance(other)))?
            }
        };
        self.contains(board, nearest).then_some(nearest)
    }

    /// Whether a sweep that has come to `spot` takes `at`, which is the nearest.
    pub fn is_swept(self, at: Cell, spot: Pos2) -> bool {
        self == Self::Cell || Layout::Square.spot(self.point(at)).distance(spot) < SWEEP_REACH
    }

    /// How a command's usage shows one.
    pub fn words(self) -> &'static [&'static str] {
        if self == Self::Edge { &["ROW", "COL", "SIDE"] } else { &["ROW", "COL"] }
    }

    /// As a command gives it.
    pub fn arguments(self, at: Cell, board: Size) -> Vec<Value> {
        let ((row, col), side) = if self == Self::Edge { name_of_edge(at, board) } else { (at, "") };
        let mut arguments = vec![Value::Int(row.into()), Value::Int(col.into())];
        arguments.extend((self == Self::Edge).then(|| side.into()));
        arguments
    }

    /// The one that starts `arguments`, or why none does.
    pub fn read(self, arguments: &[Value], (rows, cols): Size) -> Result<Cell, SiteError> {
        let whole = |at: usize| arguments.get(at).and_then(Value::as_whole).ok_or(SiteError::NotWhole);
        let (row, col) = (whole(0)?, whole(1)?);
        let within = if self == Self::Corner { self } else { Self::Cell };
        let cell = row.try_into().ok().zip(col.try_into().ok()).filter(|&cell| within.contains((rows, cols), cell));
        let Some(cell) = cell else {
            let what = ["", "an edge is named by a cell beside it, and ", "the corner "][self as usize];
            return Err(SiteError::Wrong(format!(
                "{what}({row}, {col}) is outside the board, which has {rows} rows and {cols} columns"
            )));
        };
        if self != Self::Edge {
            return Ok(cell);
        }
        let name = arguments.get(2).unwrap_or(&Value::Nil);
        let wrong = || SiteError::Wrong(format!("a side is up, down, left or right, not {name}"));
        Ok(edge_of(cell, name.as_str().and_then(side_named).ok_or_else(wrong)?))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error("a row and a column are whole numbers")]
    NotWhole,
    #[error("{0}")]
    Wrong(String),
}
