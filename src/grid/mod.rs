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
mod collapse;
mod counts;
mod deal;
mod deduce;
mod flood;
mod link;
mod no_guess;
mod pairs;
mod path;
mod row;
mod shape;
mod storage;
mod tiles;

pub use budget::{Budget, OverBudget};
pub use collapse::{Direction, Slide};
pub use deal::{Deal, DealRules};
pub use deduce::{Contradiction, Deduction, Proof};
pub use link::LinkRules;
pub use row::Values;
pub use shape::{Neighbourhood, Shape};
pub use storage::{Grid, GridError};

/// A `(row, col)` position, from 1.
pub type Cell = (i32, i32);

/// A source of random choices for the routines that lay out boards.
pub trait Dice {
    /// A uniform choice from `0..bound`. `bound` is at least 1.
    fn below(&mut self, bound: usize) -> usize;

    /// Puts `items` in a uniformly random order.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl<F: FnMut(usize) -> usize> Dice for F {
    fn below(&mut self, bound: usize) -> usize {
        self(bound)
    }
}
