//! The parts of the public library that only other programs use: typed commands, a game's description, and saves.

mod command;
mod info;
mod saving;

pub use command::{Argument, Command};
pub use info::{ActionInfo, GameInfo, OptionInfo};
