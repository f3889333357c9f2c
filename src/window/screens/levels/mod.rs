//! A game's page: its levels with progress and best scores, and the choices that go with any of them.

mod listing;
mod screen;
mod side;
mod tile;

pub use screen::Levels;
