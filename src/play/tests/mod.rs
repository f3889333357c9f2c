//! Runs played by raw input and a made-up clock, with no display.

mod assistant;
mod boards;
mod controller;
mod gestures;
mod input;
mod recorder;
mod replay;
pub mod rig;
mod targets;
mod touch;
