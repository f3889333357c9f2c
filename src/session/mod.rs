//! Runs. [`Rules`] steps a snapshot by a command, a `Journal` keeps what led to it, and a [`Session`]
//! joins the two. Nothing here knows a disk, a wall clock or a screen.

pub mod catalog;
mod checkpoint;
mod commands;
mod journal;
mod live;
pub mod naming;
mod pack_editor;
pub mod play_file;
mod profile_link;
mod puzzle;
mod reload;
mod rules;
mod saving;
#[expect(clippy::module_inception, reason = "the file is named for its type")]
mod session;
mod starting;
#[cfg(test)]
mod tests;

pub use crate::script::Printer;
pub use checkpoint::Checkpoint;
pub use journal::timeline::Timeline;
pub use pack_editor::PackEditor;
pub use profile_link::ProfileLink;
pub use reload::Reloaded;
pub use rules::{CommandError, Rules};
pub use session::Session;
