//! All that outlasts a screen. The stack hands each screen only the parts that it uses.

use egui::Context;

use super::paint::Pictures;
use super::services::{Demand, Fittings, Services};
use super::sound::{Speaker, Tune};
use super::text::fallback::Fallback;
use super::text::language::Language;
use super::ui::notices::Notices;
use super::ui::presentation::Look;
use super::ui::theme;
use crate::play::Place;
use crate::store::settings::{Settings, Theme};
use crate::store::write_queue::Keeper;

pub struct Shell {
    pub context: Context,
    pub services: Services,
    pub look: Look,
    pub notices: Notices,
    pub settings: Settings,
    pub demands: Vec<Demand>,
    pub is_focused: bool,
    /// The time of this frame.
    pub now: f64,
    /// The settings as they were last put into effect and stored.
    applied: Settings,
}

impl Shell {
    pub fn new(fittings: Fittings) -> Self {
        let Fittings { library, store, clock, sound_device, new_worker, locale, find_font, .. } = fittings;
        let (context, mut notices) = (Context::default(), Notices::default());
        let mut settings = store.settings().map_err(|error| notices.warn(error)).unwrap_or_default();
        // A browser fills the screen only when a person has just asked.
        settings.full_screen &= fittings.edition.place != Place::Page;
        let fallback = Fallback::new(&context, fittings.fonts.all(), find_font);
        fittings.fonts.install(&context);
        theme::install(&context, settings.theme == Theme::Dark);
        let mut words = Language::new(locale, fallback);
        words.choose(&settings.language);
        Self {
            now: clock.seconds(),
            look: Look {
                words,
                pictures: Pictures::new(library.clone(), fittings.draw_other_emoji),
                edition: fittings.edition,
            },
            services: Services {
                keeper: Keeper::new(store, new_worker()),
                speaker: Speaker::new(library.clone(), sound_device, new_worker()),
                searcher: fittings.searcher,
                library,
                clock,
            },
            demands: Vec::from_iter(settings.full_screen.then_some(Demand::FullScreen(true))),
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
        self.look.pictures.forget_images();
        self.services.speaker.forget_assets();
    }

    /// Once a frame: puts changed settings into effect, and passes on what went wrong elsewhere.
    pub fn keep_up(&mut self, music: Option<Tune>) {
        // A slider changes its setting on every frame of a drag.
        if !self.context.input(|input| input.pointer.any_down()) {
            self.apply_settings();
        }
        self.services.speaker.keep_up(&self.settings, if self.is_focused { music } else { None });
        let mut faults = self.services.keeper.store().take_warnings();
        faults.extend(self.services.speaker.take_faults());
        faults.extend(self.look.pictures.take_faults());
        faults.extend(self.look.words.take_fault());
        faults.into_iter().for_each(|fault| self.notices.warn(fault));
    }

    /// Waits until everything is stored.
    pub fn finish(&mut self) {
        self.apply_settings();
        for fault in self.services.keeper.settled().take_warnings() {
            self.notices.warn(fault);
        }
    }

    fn apply_settings(&mut self) {
        if self.settings == self.applied {
            return;
        }
        if self.settings.full_screen != self.applied.full_screen {
            self.demands.push(Demand::FullScreen(self.settings.full_screen));
        }
        theme::install(&self.context, self.settings.theme == Theme::Dark);
        self.look.words.choose(&self.settings.language);
        let (before, after) = (std::mem::replace(&mut self.applied, self.settings.clone()), self.settings.clone());
        self.services.keeper.later(move |store| store.change_settings(&before, &after));
    }
}
