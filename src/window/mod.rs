//! Screens, painting and sound. [`App::frame`] runs one frame, and nothing here knows which platform
//! calls it.

mod app;
mod board;
mod damage;
mod dropping;
mod effects;
mod fallback;
mod findings;
pub mod fonts;
mod form;
mod icon;
mod input;
mod language;
mod look;
mod notices;
mod opening;
mod page;
pub mod paint;
mod recording;
mod route;
mod screens;
pub mod services;
mod shell;
pub mod sound;
mod stack;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub use app::{App, Input, Scene};
pub use damage::{Damage, Patch, Piece};
pub use services::Demand;
