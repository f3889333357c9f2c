//! All that outlasts a screen. The navigator hands each screen only the parts that it uses.

use egui::Context;

use super::paint::Pictures;
use super::services::{PlatformRequest, PlatformServices, Services};
use super::sound::{Speaker, Tune};
use super::text::fallback::Fallback;
use super::text::language::Language;
use super::ui::notices::Notices;
use super::ui::presentation::Presentation;
use super::ui::theme;
use crate::play::Surroundings;
use crate::store::settings::{Settings, Theme};
use crate::store::write_queue::WriteQueue;

pub struct Shell {
    pub context: Context,
    pub services: Services,
    pub presentation: Presentation,
    pub notices: Notices,
    pub settings: Settings,
    pub platform_requests: Vec<PlatformRequest>,
    pub is_focused: bool,
    /// The time of this frame.
    pub now: f64,
    /// The settings as they were last put into effect and stored.
    applied: Settings,
}

impl Shell {
    pub fn new(platform: PlatformServices) -> Self {
        let PlatformServices { library, store, clock, sound_device, new_executor, locale, find_font, .. } = platform;
        let (context, mut notices) = (Context::default(), Notices::default());
        let mut settings = store.settings().map_err(|error| notices.warn(error)).unwrap_or_default();
        // A browser fills the screen only when a person has just asked.
        settings.full_screen &= platform.capabilities.surroundings != Surroundings::Page;
        let fallback = Fallback::new(&context, platform.fonts.all(), find_font);
        platform.fonts.install(&context);
        theme::install(&context, settings.theme == Theme::Dark);
        let mut words = Language::new(locale, fallback);
        words.choose(&settings.language);
        Self {
            now: clock.seconds(),
            presentation: Presentation {
                words,
                pictures: Pictures::new(library.clone(), platform.draw_emoji),
                capabilities: platform.capabilities,
            },
            services: Services {
                writes: WriteQueue::new(store, new_executor()),
                speaker: Speaker::new(library.clone(), sound_device, new_executor()),
                searcher: platform.searcher,
                library,
                clock,
            },
            platform_requests: Vec::from_iter(settings.full_screen.then_some(PlatformRequest::FullScreen(true))),
            applied: settings.clone(),
            is_focused: true,
            context,
            notices,
            settings,
        }
    }

    pub fn toggle_mute(&mut self) {
        self.settings.muted = !self.settings.muted;
        self.notices.notify(if self.settings.muted { "Sound off" } else { "Sound on" }, &[]);
    }

    pub fn forget_assets(&mut self) {
        self.presentation.pictures.forget_images();
        self.services.speaker.forget_assets();
    }

    /// Once a frame: puts changed settings into effect, and passes on what went wrong elsewhere.
    pub fn keep_up(&mut self, music: Option<Tune>) {
        // A slider changes its setting on every frame of a drag.
        if !self.context.input(|input| input.pointer.any_down()) {
            self.apply_settings();
        }
        self.services.speaker.keep_up(&self.settings, if self.is_focused { music } else { None });
        let mut faults = self.services.writes.store().take_warnings();
        faults.extend(self.services.speaker.take_faults());
        faults.extend(self.presentation.pictures.take_faults());
        faults.extend(self.presentation.words.take_fault());
        faults.into_iter().for_each(|fault| self.notices.warn(fault));
    }

    /// Waits until everything is stored.
    pub fn finish(&mut self) {
        self.apply_settings();
        for fault in self.services.writes.settled().take_warnings() {
            self.notices.warn(fault);
        }
    }

    fn apply_settings(&mut self) {
        if self.settings == self.applied {
            return;
        }
        if self.settings.full_screen != self.applied.full_screen {
            self.platform_requests.push(PlatformRequest::FullScreen(self.settings.full_screen));
        }
        theme::install(&self.context, self.settings.theme == Theme::Dark);
        self.presentation.words.choose(&self.settings.language);
        let (before, after) = (std::mem::replace(&mut self.applied, self.settings.clone()), self.settings.clone());
        self.services.writes.later(move |store| store.change_settings(&before, &after));
    }
}
