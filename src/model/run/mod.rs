//! The parts of a run: its choices, its commands, its snapshot, and what is kept of it.

pub mod command;
pub mod daily;
pub mod identity;
pub mod profile;
pub mod record;
pub mod rng;
pub mod snapshot;
pub mod spec;
pub mod timers;
