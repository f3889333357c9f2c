//! The desktop's devices, as the window takes them.

use std::rc::Rc;

use super::fonts;
use super::loudspeaker::Loudspeaker;
use super::searcher::Threads;
use super::thread::Thread;
use crate::platform::clock::SystemClock;
use crate::platform::desktop::environment::Environment;
use crate::window::services::PlatformServices;
use crate::window::text::fonts::Fonts;

pub fn for_environment(Environment { library, store, capabilities }: Environment) -> PlatformServices {
    PlatformServices {
        library,
        store,
        capabilities,
        clock: SystemClock::start(),
        sound_device: Box::<Loudspeaker>::default(),
        new_executor: Thread::spawn,
        searcher: Rc::new(Threads),
        locale: sys_locale::get_locale().unwrap_or_default(),
        fonts: Fonts::built_in(),
        find_font: fonts::finder(),
        draw_other_emoji: |_, _| None,
    }
}
