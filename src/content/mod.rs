//! Finds and reads scripts, levels and assets, through one `Files` interface. It runs none of them.

pub mod archive;
pub mod assets;
mod built_in;
pub mod disk;
pub mod emoji;
pub mod files;
mod hiding;
pub mod level_file;
pub mod library;
pub mod memory;
pub mod names;
pub mod pack_cache;
pub mod pack_text;
pub mod requires;
pub mod source;
