//! A run in a person's hands: gestures and keys to commands, the clock's gate, faults, autosave and
//! ranking. Events and the time go in, and effects come out. Nothing here knows a toolkit, a disk or a
//! wall clock; times are seconds from any fixed moment.

pub mod assist;
mod capabilities;
mod controller;
mod effect;
pub mod input;
mod launch;
#[expect(clippy::module_inception, reason = "the file is named for its type")]
mod play;
mod preview;
mod replay;
#[cfg(test)]
pub mod tests;
pub mod view;

pub use assist::prover::{Finding, Prover};
pub use capabilities::{Capabilities, Surroundings};
pub use controller::clock_gate::ClockGate;
pub use controller::recorder::Outcome;
pub use controller::{Request, RunController};
pub use effect::{Effect, ShellRequest};
pub use input::keymap::Keymap;
pub use input::normalizer::InputNormalizer;
pub use launch::{Launch, LaunchOptions};
pub use play::Play;
pub use preview::Preview;
pub use replay::Replay;
pub use view::session_view::SessionView;
