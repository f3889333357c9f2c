//! The commands for people who make games: `new`, `check` and `test`. None needs a display.

pub mod check;
mod exercise;
pub mod new;
mod targets;
pub mod test;
