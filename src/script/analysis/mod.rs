//! Reads compiled Lua without running it. A search leaves positions out, so it can't see what a mod would do in them;
//! this tells what the mod could do in any.

mod bytecode;
mod calls;
mod changes;
mod dataflow;
mod graph;
mod layer;
mod objects;
mod staleness;
mod targets;

pub use calls::unknown_calls;
pub use changes::Audit;
pub use targets::what_varies_targets;
