//! One score table. Each score can be watched.

use std::time::{Duration, SystemTime};

use egui::{Align, Context, Layout};

use super::{Replay, Screen};
use crate::model::colour::Colour;
use crate::model::record::Scoring;
use crate::session::play_file::PlayFile;
use crate::store::scores::Score;
use crate::window::shell::Shell;
use crate::window::theme;
use crate::window::widgets::{self, icon};

pub struct ScorePage {
    game: String,
    title: String,
    scoring: Scoring,
    scores: Vec<Score>,
    /// The place of the run that just ended.
    latest: Option<usize>,
}

pub fn seconds_since_1970() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().as_ref().map_or(0, Duration::as_secs)
}

impl ScorePage {
    pub fn open(shell: &mut Shell, game: &str, title: &str, scoring: Scoring, table: &str, latest: Option<usize>) {
        let scores = shell
            .store
            .scores(game)
            .map_err(|error| shell.complain(error))
            .unwrap_or_default()
            .tables
            .remove(table)
            .unwrap_or_default();
        shell.open(Self { game: game.into(), title: title.into(), scoring, scores, latest });
    }

    fn watch(&self, shell: &mut Shell, score: &Score) {
        let started = PlayFile::read(&shell.store.play_path(&self.game, score), &shell.library)
            .and_then(|play| Ok((play.start(&shell.library)?, play)));
        match started {
            Ok((session, play)) => {
                play.warning(&session).into_iter().for_each(|warning| shell.complain(warning.message));
                shell.open(Replay::new(session, play.commands().cloned().collect()));
            }
            Err(problem) => shell.complain(problem),
        }
    }
}

impl Screen for ScorePage {
    fn show(&mut self, context: &Context, shell: &mut Shell) {
        widgets::header(context, shell, &shell.words.say("Best scores"), &self.title, |_, _| ());
        widgets::column(context, shell, 600.0, |ui, shell| {
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                if self.scores.is_empty() {
                    ui.label(shell.words.say("No ranked run yet"));
                }
                for (at, score) in self.scores.iter().enumerate() {
                    let age = match seconds_since_1970().saturating_sub(score.when) / 86_400 {
                        _ if self.latest == Some(at) => shell.words.say("this run"),
                        0 => shell.words.say("in the last day"),
                        1 => shell.words.say("a day ago"),
                        days => shell.words.say_with("{} days ago", &[&days.to_string()]),
                    };
                    ui.allocate_ui_with_layout(
                        egui::vec2(ui.available_width(), widgets::BUTTON_HEIGHT),
                        Layout::left_to_right(Align::Center),
                        |ui| {
                            ui.add_sized(
                                [28.0, 20.0],
                                egui::Label::new(widgets::muted(ui, &(at + 1).to_string()).size(16.0)),
                            );
                            let colour = if self.latest == Some(at) { Colour::ACCENT } else { Colour::INK };
                            ui.label(
                                widgets::strong(&self.scoring.format(score.score), 18.0)
                                    .color(theme::colour(context, colour)),
                            );
                            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                                if widgets::focus_by_default(widgets::button(ui, icon::PLAY, &shell.words.say("Watch")))
                                    .clicked()
                                {
                                    self.watch(shell, score);
                                }
                                ui.label(widgets::muted(
                                    ui,
                                    &format!("{} {}  ·  {age}", shell.words.say("Seed"), score.seed),
                                ));
                            });
                        },
                    );
                }
            });
        });
    }
}
