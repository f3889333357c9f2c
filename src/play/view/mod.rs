//! A run as it is shown: its latest frame, its camera, and what can be clicked.

pub mod camera;
pub mod draw_cache;
mod gliding;
pub mod session_view;
pub mod targets;
