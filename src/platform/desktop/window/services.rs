//! The desktop's devices, as the window takes them.

use std::cell::Cell;
use std::rc::Rc;

use super::fonts;
use super::loudspeaker::Loudspeaker;
use super::searcher::Threads;
use super::thread::Thread;
use crate::platform::clock::date;
use crate::platform::desktop::environment::Environment;
use crate::window::paint::draw_emoji;
use crate::window::services::{Clock, PlatformServices};
use crate::window::text::fonts::Fonts;

pub fn for_environment(Environment { library, store, capabilities }: Environment) -> PlatformServices {
    PlatformServices {
        library,
        store,
        capabilities,
        clock: Box::<FrameClock>::default(),
        sound_device: Box::<Loudspeaker>::default(),
        new_executor: Thread::spawn,
        searcher: Rc::new(Threads),
        locale: sys_locale::get_locale().unwrap_or_default(),
        fonts: Fonts::built_in(),
        find_font: fonts::finder(),
        draw_emoji,
    }
}

/// macroquad's clock is the wall's, which may be set back, so only its steps forward are counted.
#[derive(Default)]
struct FrameClock {
    last_reading: Cell<f64>,
    seconds: Cell<f64>,
}

impl Clock for FrameClock {
    fn seconds(&self) -> f64 {
        let now = macroquad::time::get_time();
        self.seconds.update(|seconds| seconds + (now - self.last_reading.replace(now)).max(0.0));
        self.seconds.get()
    }

    fn date(&self) -> u64 {
        date()
    }
}
