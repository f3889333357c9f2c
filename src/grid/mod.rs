//! [`Grid`] and the native routines over it. This module knows no game, script or window.
//!
//! Cells are `(row, col)`, from 1. Two conventions keep the routines' arguments short:
//!
//! - on a board of tiles (link, deal, collapse), 0 is empty, a positive value is a tile of that
//!   kind, and a negative value is a wall;
//! - on a board being uncovered (reveal, deduce), a negative value is a covered cell, and any
//!   other is the number that the cell shows.

mod bits;
mod budget;
mod cell;
mod counts;
mod deduce;
mod dice;
mod distances;
mod flood;
#[expect(clippy::module_inception, reason = "the file is named for its type")]
mod grid;
mod lines;
mod path;
mod row;
mod runs;
mod shape;
mod sight;
mod tiles;

pub use budget::{Budget, OverBudget};
pub use cell::Cell;
pub use deduce::{Contradiction, Deduction, Proof};
pub use dice::Dice;
pub use grid::{Grid, GridError};
pub use lines::Line;
pub use row::Values;
pub use runs::{Fit, LONGEST_LINE, Solutions};
pub use shape::{Neighbourhood, Shape};
pub use tiles::collapse::{Direction, Slide};
pub use tiles::deal::{Deal, DealRules};
pub use tiles::link::LinkRules;
