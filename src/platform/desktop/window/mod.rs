//! The window on a desktop, and the devices that go with it.

mod checker;
mod fonts;
mod frame_loop;
mod input;
mod loudspeaker;
mod motion;
#[cfg(not(target_os = "linux"))]
mod no_x11;
mod open;
mod proxy;
mod searcher;
mod services;
mod thread;
mod watch;
#[cfg(windows)]
mod windows_messages;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
mod x11_drops;

#[cfg(not(target_os = "linux"))]
use no_x11::X11Connection;
pub use open::open;
#[cfg(target_os = "linux")]
use x11::X11Connection;
