//! A run on screen. Its parts only show the run and say what was pressed; `play` decides what that does.

mod buttons;
mod chrome;
mod hint;
mod inspector;
mod intent;
mod overlays;
mod pad;
mod result;
mod screen;
mod sides;
mod story;
mod values;

pub use screen::PlayScreen;
