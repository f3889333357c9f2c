//! Gridling is a host for grid games: Rust owns the window, the clock and the fast grid routines,
//! and Lua owns every game's rules.
//!
//! This library plays those games with no window. Find content with a [`Library`], choose a run
//! with a [`RunSpec`], and drive it through a [`Session`]. [`Rules`] steps a [`Snapshot`] with no
//! history. Both take a [`Command`], or the same as a line of text. [`Rules::info`] describes a game, and
//! `examples/save_and_load.rs` keeps a run between programs. The [`grid`] module has the board type and the native routines, which a bot can use too;
//! `examples/bot.rs` is one. The [`search`] module solves and plays any game.

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Only the window plays runs by hand and keeps scores.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod author;
#[allow(dead_code, reason = "only a page calls it")]
mod browser;
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "window")]
mod codecs;
mod console;
mod content;
mod embed;

#[cfg(fuzzing)]
#[doc(hidden)]
pub use author::fuzzing;
pub mod grid;
mod logic;
mod model;
mod platform;
mod play;
mod progress;
mod script;
pub mod search;
mod session;
mod store;
#[cfg(feature = "window")]
mod window;

pub use content::library::Library;
pub use embed::{ActionInfo, Argument, Command, GameInfo, OptionInfo};
pub use model::problem::{Problem, ProblemKind};
pub use model::run::snapshot::{Snapshot, Status};
pub use model::run::spec::RunSpec;
pub use session::{CommandError, Reloaded, Rules, Session};
#[cfg(feature = "window")]
#[doc(hidden)]
pub use window::paint::FrameBuilder;
