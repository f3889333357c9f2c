//! What differs from one system to the next: the frame loop, storage, the sound device, the clock, the
//! watcher and threads. It fills the interfaces that the other folders declare, and knows no game.

#[cfg(feature = "window")]
mod clock;
pub mod desktop;
#[cfg(all(feature = "window", not(target_os = "emscripten")))]
mod surface;
// It is compiled everywhere, so that every check covers it.
#[cfg(feature = "window")]
#[cfg_attr(not(target_os = "emscripten"), allow(dead_code))]
mod web;
