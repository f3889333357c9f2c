//! The Lua VM, its limits and its API. This is the only module that uses mlua, and it reads no
//! input and paints nothing.
//!
//! The VM remembers nothing of a run: each call gets a new copy of `state`, and hands back another.

mod actions;
mod analysis;
mod api;
mod census;
mod chunk;
mod declarations;
mod extras;
mod fault;
mod host;
mod level;
mod loading;
mod meter;
mod packs;
mod pattern;
mod phase;
mod plain;
mod printer;
mod program;
mod search_declaration;
mod shelf;
mod slot;
mod stack;
mod stop;
mod tracer;
mod transfer;
mod vm;

pub use level::Level;
pub use printer::Printer;
pub use program::{Program, Turn};
pub use stop::Failure;
