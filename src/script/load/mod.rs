//! Runs a game's scripts, level and mods, and reads what they declare.

pub mod actions;
pub mod cells;
mod declarations;
pub mod extras;
pub mod level;
pub mod logic;
pub mod packs;
pub mod scripts;
pub mod search;
