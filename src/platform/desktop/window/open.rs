//! Opens the window.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf::{self, LinuxBackend, Platform};
use macroquad::miniquad::window;

use super::X11Connection;
use super::frame_loop::FrameLoop;
use super::proxy::{EventLoopProxy, UserEvent};
use super::watch::Watching;
use crate::content::archive::icon::Icon;
use crate::model::problem::Problem;
use crate::platform::desktop::environment::Environment;
use crate::platform::desktop::interruption::on_interruption;
use crate::platform::surface::{BATCH_INDICES, BATCH_VERTICES};
use crate::play::Launch;
use crate::window::paint::render_icon;

const SIZE: (i32, i32) = (1000, 720);
/// The least and the most that a remembered side may be.
const SIDES: (i32, i32) = (300, 8192);

/// Runs the window until it is closed.
pub fn open(environment: Environment, opening: Launch) -> Result<(), Problem> {
    let advice = match environment.capabilities.has_tools {
        true => "To play without one, use `gridling console GAME`",
        false => "To play without one, use the command `console`",
    };
    let has_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    if cfg!(target_os = "linux") && !X11Connection::is_wanted() && !has_wayland {
        return Err(Problem::new(format!("there is no display to open a window on (DISPLAY is not set). {advice}")));
    }
    let (proxy, inbox, alarms) = EventLoopProxy::new();
    quit_on_signal(proxy.clone());
    let watching = Watching::start(environment.library.folders(), proxy.clone());
    let watching = watching.map_err(|error| proxy.send(UserEvent::Warning(format!("Hot reload is off: {error}")))).ok();
    let title = environment.capabilities.title.clone();
    let mark = if X11Connection::is_wanted() { format!("Gridling {:x}", rand::random::<u32>()) } else { title.clone() };
    let icon = environment.capabilities.icon.clone().unwrap_or_else(|| Icon::of_gridling(&environment.library));
    let configuration = configuration(&mark, &icon, remembered_size(&environment).unwrap_or(SIZE));
    let started = start_quietly(configuration, async move {
        let x11 = X11Connection::find(&mark, &title, proxy.clone(), alarms);
        #[cfg(windows)]
        super::windows_messages::intercept(&proxy);
        grow_for_dense_screen();
        FrameLoop::new(environment, opening, x11, proxy, watching).run(inbox).await;
    });
    started.ok_or_else(|| {
        Problem::new(format!("can't open a window: the display does not answer, or has no OpenGL. {advice}"))
    })
}

/// A first signal saves the run and quits; a second one does not wait.
fn quit_on_signal(proxy: EventLoopProxy) {
    let mut is_first = true;
    let handler = move || {
        if !is_first {
            std::process::exit(130);
        }
        is_first = false;
        proxy.send(UserEvent::Quit);
    };
    on_interruption(handler);
}

/// macroquad can only panic when the display or OpenGL fails it, so until the window is open a panic is
/// made quiet, and gives `None`.
fn start_quietly(configuration: Conf, frames: impl Future<Output = ()> + 'static) -> Option<()> {
    let has_opened = Arc::new(AtomicBool::new(false));
    let (hook_sees, loop_sets, usual_hook) = (has_opened.clone(), has_opened.clone(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        if hook_sees.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    let frames = async move {
        loop_sets.store(true, Ordering::Relaxed);
        frames.await;
    };
    match std::panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(configuration, frames))) {
        Err(panic) if has_opened.load(Ordering::Relaxed) => std::panic::resume_unwind(panic),
        other => other.ok(),
    }
}

/// X11 takes a size in pixels, and the others in points.
fn remembered_size(environment: &Environment) -> Option<(i32, i32)> {
    let size = environment.store.settings().ok()?.window?;
    let scale = if X11Connection::is_wanted() { 1.0 } else { size.density.max(1.0) };
    let side = |pixels: u32| ((f64::from(pixels) / scale) as i32).clamp(SIDES.0, SIDES.1);
    Some((side(size.width), side(size.height)))
}

fn configuration(title: &str, icon: &Icon, (width, height): (i32, i32)) -> Conf {
    let linux_backend = if X11Connection::is_wanted() { LinuxBackend::X11Only } else { LinuxBackend::WaylandOnly };
    let miniquad_conf = conf::Conf {
        window_title: title.into(),
        window_width: width,
        window_height: height,
        high_dpi: true,
        icon: Some(conf::Icon { small: pixels(icon, 16), medium: pixels(icon, 32), big: pixels(icon, 64) }),
        platform: Platform {
            linux_backend,
            linux_wm_class: "gridling",
            blocking_event_loop: X11Connection::is_wanted(),
            ..Platform::default()
        },
        ..conf::Conf::default()
    };
    let on_any_input = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        ..UpdateTrigger::default()
    };
    Conf {
        miniquad_conf,
        update_on: Some(on_any_input),
        draw_call_vertex_capacity: BATCH_VERTICES + 1,
        draw_call_index_capacity: BATCH_INDICES + 1,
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
