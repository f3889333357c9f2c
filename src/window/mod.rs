//! Screens, painting and sound. [`App::frame`] runs one frame, and nothing here knows which platform
//! calls it.

mod app;
mod damage;
mod dropping;
mod effects;
mod navigator;
mod opening;
pub mod paint;
mod recording;
mod remote;
mod route;
mod screens;
pub mod services;
mod shell;
pub mod sound;
#[cfg(test)]
mod tests;
pub mod text;
pub mod ui;

pub use app::{App, Input, Scene};
pub use damage::{Damage, Patch, Piece};
pub use services::PlatformRequest;
