//! The line-by-line front end. It needs no display, and its clock moves only by `wait`.

pub mod commands;
mod lines;
pub mod list;
mod report;
pub mod scores;

pub use report::Style;
