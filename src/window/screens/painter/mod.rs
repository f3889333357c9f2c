//! The map painter.

pub mod draft;
mod file;
pub mod screen;
pub mod solver;
mod tools;
