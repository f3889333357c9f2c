//! The Lua VM, its limits and its API. This is the only module that uses mlua, and it reads no
//! input and paints nothing.
//!
//! The VM remembers nothing of a run: each call gets a new copy of `state`, and hands back another.

mod analysis;
mod api;
mod error;
mod fault;
mod host;
pub mod load;
mod phase;
mod plain;
mod printer;
mod program;
mod referee;
mod transfer;
mod vm;

pub use error::Failure;
pub use load::level::Level;
pub use printer::Printer;
pub use program::{Program, Turn};
