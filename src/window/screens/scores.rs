//! One score table with its statistics. Each score can be watched.

use egui::{Align, Context, Layout, Ui};

use super::statistics;
use crate::model::frame::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::run::daily::day_of;
use crate::model::text::printable;
use crate::store::scores::statistics::Statistics;
use crate::store::scores::{Figure, Score, Scores, WHOLE_GAME};
use crate::window::route::{Route, ScoreTable};
use crate::window::text::language::Language;
use crate::window::ui::form::{self, Form};
use crate::window::ui::{icon, page, theme, widgets};

const PLACE_WIDTH: f32 = 28.0;

pub struct ScorePage {
    table: ScoreTable,
    scores: Vec<Score>,
    statistics: Statistics,
    records: Vec<Figure>,
    /// Seconds since 1970.
    date: u64,
}

impl ScorePage {
    pub fn new(table: ScoreTable, mut all: Scores, date: u64) -> Self {
        let key = table.conditions.as_ref().map_or_else(|| WHOLE_GAME.into(), |conditions| all.key_of(conditions));
        Self {
            scores: all.tables.remove(&key).unwrap_or_default(),
            statistics: all.statistics.remove(&key).unwrap_or_default(),
            records: all.records.remove(&key).unwrap_or_default(),
            table,
            date,
        }
    }

    pub fn show(&self, context: &Context, words: &Language) -> Option<Route> {
        let is_of_whole_game = self.table.conditions.is_none();
        let title = if is_of_whole_game { words.say("Statistics") } else { words.say("Best scores") };
        let mut route = page::header(context, words, &title, &self.table.title, |_| ());
        page::column(context, 640.0, |ui| {
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                statistics::show(
                    ui,
                    words,
                    &self.statistics,
                    (!is_of_whole_game).then_some(self.table.manifest.scoring),
                );
                statistics::show_between_people(ui, words, &self.statistics, &self.table.manifest);
                if !self.records.is_empty() {
                    ui.label(words.say_with("Records: {}", &[&figures(words, &self.table.manifest, &self.records)]));
                }
            });
            if is_of_whole_game {
                return;
            }
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                if self.scores.is_empty() {
                    ui.label(words.say("No ranked run yet"));
                }
                for (at, score) in self.scores.iter().enumerate() {
                    let (size, layout) = (
                        egui::vec2(ui.available_width(), form::button_height(ui.ctx())),
                        Layout::left_to_right(Align::Center),
                    );
                    if ui.allocate_ui_with_layout(size, layout, |ui| self.show_score(ui, words, at)).inner {
                        route = Some(Route::Watch { game: self.table.game.clone(), score: score.clone() });
                    }
                    if !score.figures.is_empty() {
                        ui.add_space(-ui.spacing().item_spacing.y - 4.0);
                        ui.horizontal(|ui| {
                            ui.add_space(PLACE_WIDTH + ui.spacing().item_spacing.x);
                            ui.add(
                                egui::Label::new(widgets::muted(
                                    ui,
                                    &figures(words, &self.table.manifest, &score.figures),
                                ))
                                .wrap(),
                            );
                        });
                    }
                }
            });
        });
        route
    }

    /// Returns whether the player asked to watch it.
    fn show_score(&self, ui: &mut Ui, words: &Language, at: usize) -> bool {
        let (score, is_latest) = (&self.scores[at], self.table.latest == Some(at));
        let age = match day_of(self.date.saturating_sub(score.when)) {
            _ if is_latest => words.say("this run"),
            0 => words.say("in the last day"),
            1 => words.say("a day ago"),
            days => words.say_with("{} days ago", &[&days.to_string()]),
        };
        ui.add_sized([PLACE_WIDTH, 20.0], egui::Label::new(widgets::muted(ui, &(at + 1).to_string()).size(16.0)));
        let colour = theme::colour(ui.ctx(), if is_latest { Colour::ACCENT } else { Colour::INK });
        ui.label(widgets::strong(&words.score(self.table.manifest.scoring, score.score), 18.0).color(colour));
        let rest = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = if Form::of(ui.ctx()) == Form::Tall { String::new() } else { words.say("Watch") };
            let watch = widgets::focus_by_default(widgets::button(ui, icon::PLAY, &label));
            let between = if Form::of(ui.ctx()) == Form::Tall { "\n" } else { "  ·  " };
            let seed = if score.needs_no_seed {
                String::new()
            } else {
                format!("{} {}{between}", words.say("Seed"), score.seed)
            };
            ui.label(widgets::muted(ui, &(seed + &age)));
            watch.clicked()
        });
        rest.inner
    }
}

pub fn figures(words: &Language, manifest: &Manifest, figures: &[Figure]) -> String {
    let say = |text: &str| words.of_game(manifest, &text.into());
    let describe =
        |figure: &Figure| format!("{} {}", printable(&words.of_game(manifest, &figure.label)), say(&figure.value));
    figures.iter().map(describe).collect::<Vec<_>>().join("  ·  ")
}
