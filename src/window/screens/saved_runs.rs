//! All of a game's saved runs. Each can be continued or deleted.

use std::rc::Rc;

use egui::{Align, Context, Layout, Ui};

use super::choices::presets_of_run;
use crate::content::library::Library;
use crate::model::manifest::Manifest;
use crate::model::text::Text;
use crate::session::catalog;
use crate::session::naming::short_name;
use crate::store::saves::{SaveEntry, SaveKind};
use crate::window::route::Route;
use crate::window::services::Services;
use crate::window::text::language::Language;
use crate::window::ui::notices::Notices;
use crate::window::ui::{form, icon, page, widgets};

pub struct SavedRuns {
    game: String,
    manifest: Rc<Manifest>,
    /// Loaded when first shown.
    runs: Option<Vec<(SaveEntry, Text)>>,
    /// The run whose Delete has been pressed once.
    to_delete: Option<usize>,
}

enum Press {
    Continue,
    Delete,
}

/// A save of format 1 has no title.
pub fn title_of_run(library: &Library, kept: &SaveEntry) -> Text {
    kept.header.title.clone().unwrap_or_else(|| catalog::run_title(library, &kept.spec))
}

impl SavedRuns {
    pub fn new(game: String, manifest: Rc<Manifest>) -> Self {
        Self { game, manifest, runs: None, to_delete: None }
    }

    pub fn forget_list(&mut self) {
        (self.runs, self.to_delete) = (None, None);
    }

    pub fn show(
        &mut self,
        context: &Context,
        words: &Language,
        services: &Services,
        notices: &mut Notices,
    ) -> Option<Route> {
        let title = words.of_game(&self.manifest, &self.manifest.title);
        let back = page::header(context, words, &words.say("Saved runs"), &title, |_| ());
        let runs = self.runs.take().unwrap_or_else(|| {
            let kept = services.writes.settled().saves().list(&self.game).into_iter();
            kept.map(|kept| (kept.clone(), title_of_run(&services.library, &kept))).collect()
        });
        let mut pressed = None;
        page::column(context, 640.0, |ui| {
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                if runs.is_empty() {
                    ui.label(words.say("There is no saved run to go on with"));
                }
                for (at, (kept, title)) in runs.iter().enumerate() {
                    let size = egui::vec2(ui.available_width(), form::button_height(context));
                    let row = |ui: &mut Ui| self.show_run(ui, words, at, kept, title);
                    let press = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), row).inner;
                    pressed = press.map(|press| (press, at, kept.clone())).or(pressed.take());
                }
            });
        });
        self.runs = Some(runs);
        match pressed {
            Some((Press::Continue, _, kept)) => return Some(Route::Continue(self.game.clone(), Box::new(kept))),
            Some((Press::Delete, at, kept)) if self.to_delete == Some(at) => {
                services
                    .writes
                    .settled()
                    .saves()
                    .delete(&self.game, &kept)
                    .unwrap_or_else(|error| notices.complain(error));
                self.forget_list();
            }
            Some((Press::Delete, at, _)) => self.to_delete = Some(at),
            None => {}
        }
        back
    }

    fn show_run(&self, ui: &mut Ui, words: &Language, at: usize, kept: &SaveEntry, title: &Text) -> Option<Press> {
        let label = if self.to_delete == Some(at) { words.say("Delete it") } else { String::new() };
        let is_deleted = widgets::button(ui, icon::TRASH, &label).on_hover_text(words.say("Delete it")).clicked();
        let go_on = widgets::focus_by_default(widgets::button(ui, icon::PLAY, ""));
        let is_continued = go_on.on_hover_text(words.say("Continue")).clicked();
        let mut notes = vec![words.say_with("Moves: {}", &[&kept.header.actions.to_string()])];
        let presets = presets_of_run(words, &self.manifest, &kept.spec).into_iter();
        notes.extend(presets.map(|(option, preset)| format!("{option}: {preset}")));
        notes.extend(kept.spec.mods.iter().map(|name| words.showable(short_name(name).into())));
        notes.extend((kept.kind == SaveKind::GivenUp).then(|| words.say("given up")));
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(egui::Label::new(widgets::strong(&words.of_game(&self.manifest, title), 15.0)).truncate());
            ui.add(egui::Label::new(widgets::muted(ui, &notes.join("  ·  "))).truncate());
        });
        is_deleted.then_some(Press::Delete).or(is_continued.then_some(Press::Continue))
    }
}
