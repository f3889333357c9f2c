//! Linux, Windows and macOS.

mod environment;
mod interruption;
#[cfg(any(not(feature = "window"), target_os = "emscripten"))]
mod no_window;
mod program;
mod saved_files;
mod storage;
#[cfg(all(feature = "window", not(target_os = "emscripten")))]
mod window;

pub use environment::Environment;
pub use interruption::catch as catch_interruption;
#[cfg(any(not(feature = "window"), target_os = "emscripten"))]
pub use no_window::open as open_window;
pub use program::{close_own_console, locate_players, own_archive};
pub use saved_files::SavedFiles;
pub use storage::locate_store;
#[cfg(test)]
pub use storage::store_at;
#[cfg(all(feature = "window", not(target_os = "emscripten")))]
pub use window::open as open_window;
