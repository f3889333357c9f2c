//! The commands for people who make games: `new`, `check`, `test`, `solve`, `generate`, `export` and `install`. None needs a display.

mod belongings;
pub mod check;
mod exercise;
pub mod export;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod generate;
pub mod install;
mod memory;
pub mod new;
mod progress;
mod random_play;
pub mod saved;
pub mod solve;
pub mod spelling;
mod targets;
pub mod test;
