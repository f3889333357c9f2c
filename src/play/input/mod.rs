//! Turns keys, the mouse and fingers into commands.

pub mod controls;
pub mod cursor;
pub mod event;
pub mod fingers;
pub mod holds;
pub mod host_keys;
pub mod keymap;
pub mod normalizer;
pub mod pad;
pub mod pointer;
pub mod strokes;
pub mod touch;
pub mod writing;
