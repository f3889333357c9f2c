//! What every screen shares: content, settings, words, pictures, sound and notices.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Align2, Context, Frame, Id, Order, RichText};

use super::keeper::Keeper;
use super::language::Language;
use super::paint::Pictures;
use super::screens::Screen;
use super::sound::Speaker;
use super::{fonts, theme};
use crate::content::library::Library;
use crate::content::watch::Watcher;
use crate::model::colour::Colour;
use crate::store::Store;
use crate::store::settings::{Settings, Theme};

const MOST_NOTICES: usize = 3;

pub enum Move {
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Back,
    Quit,
}

struct Notice {
    text: String,
    is_warning: bool,
    until: f64,
}

pub struct Shell {
    pub context: Context,
    pub library: Library,
    pub store: Store,
    pub settings: Settings,
    pub words: Language,
    pub pictures: Pictures,
    pub speaker: Speaker,
    pub keeper: Keeper,
    pub next_move: Option<Move>,
    pub screen_changes: usize,
    pub is_focused: bool,
    /// The settings as they were last put into effect and stored.
    applied: Settings,
    watcher: Option<Watcher>,
    notices: Vec<Notice>,
    last_warning: String,
    started: Instant,
}

impl Shell {
    pub fn new(library: Library, store: Store) -> Self {
        let (stored, watcher, context) = (store.settings(), Watcher::new(library.folders()), Context::default());
        let settings = stored.as_ref().cloned().unwrap_or_default();
        fonts::install(&context, None);
        theme::install(&context, settings.theme == Theme::Dark);
        let faults = [
            stored.err().map(|error| error.to_string()),
            watcher.as_ref().err().map(|error| format!("Hot reload is off: {error}")),
        ];
        let mut shell = Self {
            words: Language::new(&context, &settings.language),
            pictures: Pictures::new(library.clone()),
            speaker: Speaker::new(library.clone()),
            keeper: Keeper::new(store.clone()),
            applied: settings.clone(),
            watcher: watcher.ok(),
            context,
            library,
            store,
            settings,
            next_move: None,
            screen_changes: 0,
            is_focused: true,
            notices: Vec::new(),
            last_warning: String::new(),
            started: Instant::now(),
        };
        faults.into_iter().flatten().for_each(|fault| shell.warn(fault));
        shell
    }

    /// The wall clock, since the window opened.
    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    pub fn go(&mut self, wanted: Move) {
        self.next_move = Some(wanted);
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.go(Move::Open(Box::new(screen)));
    }

    pub fn toggle_mute(&mut self) {
        self.settings.muted ^= true;
        self.notify(self.words.say(if self.settings.muted { "Sound off" } else { "Sound on" }));
    }

    /// Shows a brief notice.
    pub fn notify(&mut self, text: String) {
        self.post(text, false);
    }

    /// Takes down the notices that a fault has just made stale.
    pub fn clear_good_news(&mut self) {
        self.notices.retain(|notice| notice.is_warning);
    }

    /// Shows a fault for longer, and prints it. One that keeps happening is told once.
    pub fn warn(&mut self, fault: impl ToString) {
        let text = fault.to_string();
        if self.last_warning != text {
            writeln!(std::io::stderr(), "{text}").ok();
            self.last_warning.clone_from(&text);
            self.post(self.words.say(&text), true);
        }
    }

    /// Shows why something that the player asked for did not happen, every time.
    pub fn complain(&mut self, fault: impl ToString) {
        self.last_warning.clear();
        self.warn(fault);
    }

    fn post(&mut self, text: String, is_warning: bool) {
        let until = self.seconds() + if is_warning { 7.0 } else { 1.2 + text.len() as f64 / 30.0 };
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice { text, is_warning, until });
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
    }

    pub fn show_notices(&mut self, context: &Context) {
        let now = self.seconds();
        self.notices.retain(|notice| notice.until > now);
        let mut lift = 8.0;
        for notice in self.notices.iter().rev() {
            let area = egui::Area::new(Id::new(("notice", &notice.text)))
                .order(Order::Tooltip)
                .interactable(false)
                .anchor(Align2::CENTER_BOTTOM, [0.0, -lift]);
            let shown = area.show(context, |ui| {
                ui.set_opacity(((notice.until - now) / 0.25).min(1.0) as f32);
                ui.set_max_width(context.screen_rect().width() - 80.0);
                let icon = if notice.is_warning { egui_phosphor::bold::WARNING } else { egui_phosphor::bold::INFO };
                let text =
                    RichText::new(format!("{icon}  {}", notice.text)).color(theme::colour(context, Colour::BACKGROUND));
                Frame::new()
                    .fill(theme::colour(context, Colour::INK))
                    .corner_radius(10)
                    .inner_margin(egui::Margin::symmetric(14, 8))
                    .show(ui, |ui| ui.label(text));
            });
            lift += shown.response.rect.height() + 6.0;
        }
    }

    /// Sleeps for up to `patience`, but wakes as soon as content has changed.
    pub fn wait_for_changes(&mut self, patience: Duration) -> Vec<PathBuf> {
        match &mut self.watcher {
            Some(watcher) => watcher.wait(patience),
            None => {
                std::thread::sleep(patience);
                Vec::new()
            }
        }
    }

    pub fn watch_file(&mut self, file: &Path) {
        self.watcher.iter_mut().for_each(|watcher| watcher.add_file(file));
    }

    pub fn forget_assets(&mut self) {
        self.pictures.forget_images();
        self.speaker.forget_assets();
    }

    /// Once a frame: puts changed settings into effect, and passes on what went wrong elsewhere.
    pub fn keep_up(&mut self, music: Option<(String, String)>) {
        // A slider changes its setting on every frame of a drag.
        if self.settings != self.applied && !self.context.input(|input| input.pointer.any_down()) {
            theme::install(&self.context, self.settings.theme == Theme::Dark);
            self.words.choose(&self.settings.language);
            self.keeper.save_settings(self.settings.clone());
            self.applied = self.settings.clone();
        }
        self.speaker.keep_up(&self.settings, music.filter(|_| self.is_focused));
        let faults: Vec<String> = self
            .keeper
            .faults()
            .chain(self.speaker.faults())
            .chain(self.pictures.take_faults())
            .chain(self.words.take_fault())
            .collect();
        faults.into_iter().for_each(|fault| self.warn(fault));
    }

    /// Waits until everything is on disk.
    pub fn finish(&mut self) {
        if self.settings != self.applied {
            self.keeper.save_settings(self.settings.clone());
        }
        self.keeper.wait();
        self.keeper.faults().collect::<Vec<_>>().into_iter().for_each(|fault| self.warn(fault));
    }
}
