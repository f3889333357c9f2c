//! The commands for people who make games: `new`, `check`, `test`, `solve`, `generate`, `export` and `install`. None needs a display.

pub mod check;
mod exercise;
pub mod export;
pub mod generate;
pub mod install;
pub mod new;
mod progress;
mod random_play;
pub mod solve;
pub mod spelling;
mod targets;
pub mod test;
