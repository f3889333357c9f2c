//! Ctrl+C, for a command that has something to say before it ends.

use std::sync::atomic::AtomicBool;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C sets this flag, and does not end the program.
pub fn catch() -> &'static AtomicBool {
    #[cfg(not(target_os = "emscripten"))]
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, std::sync::atomic::Ordering::Relaxed)).ok();
    &IS_INTERRUPTED
}
