//! The window: screens, input, painting and sound. This is the only module that uses macroquad, and
//! it reaches scripts only through a session.

mod app;
mod events;
mod fonts;
mod keeper;
mod language;
mod paint;
mod screens;
mod shell;
mod sound;
mod stage;
mod surface;
mod theme;
mod widgets;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::miniquad;

use crate::content::library::Library;
use crate::model::command::Command;
use crate::model::problem::Problem;
use crate::session::Session;
use crate::store::Store;
use app::App;

pub use paint::FrameBuilder;

const SIZE: (i32, i32) = (1000, 720);
const NO_WINDOW_ADVICE: &str = "To play without one, use `gridling console GAME`";

/// What the window shows first.
pub enum Opening {
    Picker,
    Run(Box<Session>),
    Replay(Box<Session>, Vec<Command>),
}

/// Runs the window until it is closed.
pub fn open(library: Library, store: Store, opening: Opening) -> Result<(), Problem> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_variable = cfg!(all(unix, not(target_vendor = "apple")));
    if needs_variable && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(Problem::new(format!(
            "there is no display to open a window on (DISPLAY is not set). {NO_WINDOW_ADVICE}"
        )));
    }
    let must_quit = Arc::new(AtomicBool::new(false));
    let signalled = must_quit.clone();
    // A first signal saves the run and quits; a second one does not wait.
    ctrlc::set_handler(move || {
        if signalled.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    })
    .ok();

    let app = App::new(library, store, opening);
    let config = configuration(app.wants_full_screen(), !is_set("DISPLAY"));
    // macroquad can only panic when the display or OpenGL fails it, so that panic is made quiet.
    let has_opened = Arc::new(AtomicBool::new(false));
    let (hook_sees, loop_sets, usual_hook) = (has_opened.clone(), has_opened.clone(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        if hook_sees.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    let run = std::panic::AssertUnwindSafe(move || {
        macroquad::Window::from_config(config, async move {
            loop_sets.store(true, Ordering::Relaxed);
            app.run(&must_quit).await;
        });
    });
    match std::panic::catch_unwind(run) {
        Err(panic) if has_opened.load(Ordering::Relaxed) => std::panic::resume_unwind(panic),
        Err(_) => Err(Problem::new(format!(
            "can't open a window: the display does not answer, or has no OpenGL. {NO_WINDOW_ADVICE}"
        ))),
        Ok(()) => Ok(()),
    }
}

fn configuration(fullscreen: bool, is_wayland: bool) -> macroquad::conf::Conf {
    use miniquad::conf::{Conf, LinuxBackend, Platform};
    let linux_backend = if is_wayland { LinuxBackend::WaylandOnly } else { LinuxBackend::X11Only };
    macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: "Gridling".into(),
            window_width: SIZE.0,
            window_height: SIZE.1,
            high_dpi: true,
            fullscreen,
            icon: Some(paint::window_icon()),
            platform: Platform { linux_backend, linux_wm_class: "gridling", ..Platform::default() },
            ..Conf::default()
        },
        draw_call_vertex_capacity: surface::BATCH_VERTICES + 1,
        draw_call_index_capacity: surface::BATCH_INDICES + 1,
        ..macroquad::conf::Conf::default()
    }
}
