//! What a call has looked at in `state`.

use super::Key;
use crate::grid::Cell;

/// Whatever is written counts as read too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Read {
    /// All of a field of `state`; of a grid, only its size.
    Field(Key),
    EveryField,
    /// A part of the grid in a field.
    Grid(Key, Part),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Cell(Cell),
    Count(i32),
    Find(i32),
    Whole,
}
