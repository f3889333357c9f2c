//! Runs. [`Rules`] steps a snapshot by a command, a `Journal` keeps what led to it, and a [`Session`]
//! joins the two. Nothing here knows a disk, a wall clock or a screen.

mod arguments;
mod carry;
pub mod catalog;
mod commands;
mod history;
mod identity;
mod inspection;
mod journal;
mod live;
mod moves;
pub mod naming;
pub mod play_file;
mod profile_link;
mod reload;
mod relocating;
mod renaming;
mod rules;
mod run;
mod saving;
mod standpoint;
mod starting;
#[cfg(test)]
mod tests;
mod timeline;

pub use crate::script::Printer;
pub use profile_link::ProfileLink;
pub use reload::Reloaded;
pub use rules::{CommandError, Rules};
pub use run::Session;
pub use standpoint::Standpoint;
pub use timeline::Timeline;
