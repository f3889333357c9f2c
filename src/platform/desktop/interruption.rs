//! Ctrl+C and the signals like it, for a command that has something to do before it ends.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C sets this flag, and does not end the program.
pub fn catch() -> &'static AtomicBool {
    on_interruption(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
    &IS_INTERRUPTED
}

/// A program that was started with `nohup` goes on ignoring the loss of its terminal.
#[cfg(all(unix, not(target_os = "emscripten")))]
#[expect(unsafe_code, reason = "ctrlc takes SIGHUP whether or not it is ignored, and to ignore a signal runs no code")]
pub fn on_interruption(handler: impl FnMut() + Send + 'static) {
    let ignore_hangup = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hangup() == libc::SIG_IGN;
    ctrlc::set_handler(handler).ok();
    if was_ignored {
        ignore_hangup();
    }
}

#[cfg(windows)]
pub fn on_interruption(handler: impl FnMut() + Send + 'static) {
    ctrlc::set_handler(handler).ok();
}

#[cfg(target_os = "emscripten")]
pub fn on_interruption(_: impl FnMut() + Send + 'static) {}
