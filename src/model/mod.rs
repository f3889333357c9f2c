//! Plain values that the other modules pass around: a copy of a run, a command, a frame, what a
//! game declares. Nothing here reads a file, a clock or a script.

pub mod encoding;
pub mod fingerprint;
pub mod frame;
pub mod limits;
pub mod manifest;
pub mod problem;
pub mod puzzle;
pub mod run;
pub mod text;
pub mod value;
