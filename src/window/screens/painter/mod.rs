//! The map painter.

pub mod draft;
pub mod screen;
pub mod solver;
