//! Plain values that the other modules pass around: a copy of a run, a command, a frame, what a
//! game declares. Nothing here reads a file, a clock or a script.

pub mod census;
pub mod colour;
pub mod command;
pub mod daily;
pub mod encoding;
pub mod fingerprint;
pub mod frame;
pub mod generator;
pub mod identity;
pub mod input;
mod json;
pub mod layout;
pub mod limits;
pub mod manifest;
pub mod map;
pub mod misfit;
pub mod options;
pub mod pack;
mod pages;
mod paths;
pub mod problem;
pub mod profile;
pub mod reads;
pub mod record;
pub mod scoring;
pub mod search;
pub mod snapshot;
pub mod spec;
pub mod stored;
pub mod text;
pub mod timers;
pub mod value;
pub mod view;
