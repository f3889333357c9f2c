//! `gridling export`: a game as one file, to give to anyone.

#[cfg(feature = "window")]
mod base122;
#[cfg(feature = "window")]
mod fonts;
mod gather;
mod mentions;
#[cfg(feature = "window")]
pub mod page;
#[cfg(feature = "window")]
pub mod parts;
mod players;
#[cfg(feature = "window")]
mod program;
mod run;

pub use players::Players;
pub use run::{Export, checked_archive, run};
