//! A run in a person's hands: gestures and keys to commands, the clock's gate, faults, autosave and
//! ranking. Events and the time go in, and effects come out. Nothing here knows a toolkit, a disk or a
//! wall clock; times are seconds from any fixed moment.

pub mod camera;
mod controls;
mod counsel;
mod course;
mod cursor;
mod edition;
mod effect;
pub mod event;
mod fingers;
mod gate;
pub mod hint;
mod holds;
mod host_keys;
mod intake;
mod keymap;
mod opening;
pub mod pad;
mod player;
mod pointer;
mod preview;
mod prover;
mod record;
mod replay;
mod stage;
mod stillness;
mod strokes;
pub mod targets;
#[cfg(test)]
pub mod tests;
mod touch;

pub use course::{Course, Request};
pub use edition::{Edition, Place};
pub use effect::{Effect, Wish};
pub use gate::Gate;
pub use intake::Intake;
pub use keymap::Keymap;
pub use opening::{Opening, Wanted};
pub use player::Play;
pub use preview::Preview;
pub use prover::{Finding, Prover};
pub use record::Outcome;
pub use replay::Replay;
pub use stage::Stage;
