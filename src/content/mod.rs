//! Finding, reading and watching scripts, levels and assets. It runs none of them.

pub mod assets;
pub mod encoding;
pub mod level_file;
pub mod library;
pub mod source;
pub mod watch;
