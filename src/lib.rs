//! Gridling is a host for grid games: Rust owns the window, the clock and the fast grid routines,
//! and Lua owns every game's rules.
//!
//! This library plays those games with no window. Find content with a [`Library`], choose a run
//! with a [`RunSpec`], and drive it through a [`Session`]. The [`grid`] module has the board type
//! and the native routines, which a bot can use too; `examples/bot.rs` is one.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod author;
#[doc(hidden)]
pub mod cli;
mod console;
mod content;
pub mod grid;
mod model;
mod script;
mod session;
mod store;
mod window;

pub use content::library::Library;
pub use model::problem::Problem;
pub use model::snapshot::Status;
pub use model::spec::RunSpec;
pub use session::{CommandError, Reloaded, Session};
#[doc(hidden)]
pub use window::FrameBuilder;
