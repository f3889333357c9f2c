//! Runs played by signals and a made-up clock, with no display.

mod counsel;
mod course;
mod gestures;
mod input;
mod keeping;
mod replay;
pub mod rig;
mod targets;
mod touch;
