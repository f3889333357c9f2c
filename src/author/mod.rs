//! The commands for people who make games: `new`, `check`, `test`, `solve`, `generate`, `export` and `install`. None needs a display.

pub mod check;
pub mod export;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod generate;
pub mod install;
pub mod new;
mod progress;
pub mod solve;
pub mod test;
