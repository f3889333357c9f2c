//! Opens the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::miniquad::conf::{self, Conf, LinuxBackend, Platform};
use macroquad::miniquad::{self, EventHandler, window};

use super::Link;
use super::frames::Frames;
use super::proxy::{Mail, Post};
use super::watch::Watching;
use crate::content::archive::icon::Icon;
use crate::model::problem::Problem;
use crate::platform::desktop::environment::Seat;
use crate::platform::desktop::interruption::on_interruption;
use crate::platform::surface::Surface;
use crate::play::Opening;
use crate::window::paint::render_icon;

const SIZE: (i32, i32) = (1000, 720);
/// The least and the most that a remembered side may be.
const SIDES: (i32, i32) = (300, 8192);

/// Runs the window until it is closed.
pub fn open(seat: Seat, opening: Opening) -> Result<(), Problem> {
    let advice = match seat.edition.has_tools {
        true => "To play without one, use `gridling console GAME`",
        false => "To play without one, use the command `console`",
    };
    let has_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    if cfg!(target_os = "linux") && !Link::is_wanted() && !has_wayland {
        return Err(Problem::new(format!("there is no display to open a window on (DISPLAY is not set). {advice}")));
    }
    let (post, inbox, alarms) = Post::new();
    quit_on_signal(post.clone());
    let watching = Watching::start(seat.library.folders(), post.clone());
    let watching = watching.map_err(|error| post.send(Mail::Warning(format!("Hot reload is off: {error}")))).ok();
    let title = seat.edition.title.clone();
    let mark = if Link::is_wanted() { format!("Gridling {:x}", rand::random::<u32>()) } else { title.clone() };
    let icon = seat.edition.icon.clone().unwrap_or_else(|| Icon::of_gridling(&seat.library));
    let started = start_quietly(configuration(&mark, &icon, remembered_size(&seat).unwrap_or(SIZE)), move || {
        let link = Link::find(&mark, &title, post.clone(), alarms);
        #[cfg(windows)]
        super::windows_drops::receive(&post);
        grow_for_dense_screen();
        let surface = Surface::new(link.is_some()).ok()?;
        Some(Frames::new(seat, opening, surface, link, post, inbox, watching))
    });
    started.ok_or_else(|| {
        Problem::new(format!("can't open a window: the display does not answer, or has no OpenGL. {advice}"))
    })
}

/// A first signal saves the run and quits; a second one does not wait.
fn quit_on_signal(post: Post) {
    let mut is_first = true;
    let handler = move || {
        if !is_first {
            std::process::exit(130);
        }
        is_first = false;
        post.send(Mail::Quit);
    };
    on_interruption(handler);
}

/// macroquad can only panic when the display or OpenGL fails it, so until the window is open a panic is
/// made quiet, and gives `None`.
fn start_quietly(configuration: Conf, make: impl FnOnce() -> Option<Frames> + 'static) -> Option<()> {
    let has_opened = Arc::new(AtomicBool::new(false));
    let (hook_sees, loop_sets, usual_hook) = (has_opened.clone(), has_opened.clone(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        if hook_sees.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    let make = move || -> Box<dyn EventHandler> {
        let Some(frames) = make() else { std::panic::resume_unwind(Box::new(())) };
        loop_sets.store(true, Ordering::Relaxed);
        window::schedule_update();
        Box::new(frames)
    };
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| miniquad::start(configuration, make))) {
        Err(panic) if has_opened.load(Ordering::Relaxed) => std::panic::resume_unwind(panic),
        other => other.ok(),
    }
}

/// X11 takes a size in pixels, and the others in points.
fn remembered_size(seat: &Seat) -> Option<(i32, i32)> {
    let size = seat.store.settings().ok()?.window?;
    let scale = if Link::is_wanted() { 1.0 } else { size.density.max(1.0) };
    let side = |pixels: u32| ((f64::from(pixels) / scale) as i32).clamp(SIDES.0, SIDES.1);
    Some((side(size.width), side(size.height)))
}

fn configuration(title: &str, icon: &Icon, (width, height): (i32, i32)) -> Conf {
    let linux_backend = if Link::is_wanted() { LinuxBackend::X11Only } else { LinuxBackend::WaylandOnly };
    Conf {
        window_title: title.into(),
        window_width: width,
        window_height: height,
        high_dpi: true,
        icon: Some(conf::Icon { small: pixels(icon, 16), medium: pixels(icon, 32), big: pixels(icon, 64) }),
        platform: Platform {
            linux_backend,
            linux_wm_class: "gridling",
            blocking_event_loop: Link::is_wanted(),
            ..Platform::default()
        },
        ..Conf::default()
    }
}

fn pixels<const BYTES: usize>(icon: &Icon, side: u32) -> [u8; BYTES] {
    render_icon(icon, side).and_then(|pixels| pixels.try_into().ok()).unwrap_or([0; BYTES])
}

/// Some platforms open the window at its size in pixels, which is tiny on a dense screen. It grows by
/// a little less than the density, since the screen's own size is not known.
fn grow_for_dense_screen() {
    let ((width, height), growth) = (window::screen_size(), 0.85 * window::dpi_scale());
    if growth > 1.0 && (width.round() as i32, height.round() as i32) == SIZE {
        window::set_window_size((width * growth) as u32, (height * growth) as u32);
    }
}
