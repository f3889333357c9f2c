//! What appears over or beside the board: the pause menu, the countdown, faults and the result.

use egui::{Align2, Context, Id, Order, Ui, vec2};

use super::{COUNTDOWN_SECONDS, Gate, Play, Request};
use crate::model::colour::Colour;
use crate::model::options::MAP;
use crate::model::snapshot::Status;
use crate::window::screens::scores::ScorePage;
use crate::window::screens::settings::SettingsPage;
use crate::window::shell::{Move, Shell};
use crate::window::widgets::{self, icon};
use crate::window::{fonts, theme};

const RESULT_WIDTH: f32 = 270.0;

/// A column of buttons, the first of them the default.
fn menu(ui: &mut Ui, shell: &Shell, entries: &[(Request, &str, &str)]) -> Option<Request> {
    let show = |(at, &(request, mark, label)): (usize, &(Request, &str, &str))| {
        widgets::wide_button(ui, mark, &shell.words.say(label), at == 0).clicked().then_some(request)
    };
    entries.iter().enumerate().map(show).fold(None, Option::or)
}

fn floating(context: &Context) -> egui::Frame {
    let shadow = egui::Shadow { offset: [0, 4], blur: 18, spread: 0, color: egui::Color32::from_black_alpha(70) };
    widgets::card(context).shadow(shadow).stroke((1.0, theme::raised(context, 0.6)))
}

impl Play {
    pub(super) fn show_overlay(&self, context: &Context, shell: &mut Shell) -> Option<Request> {
        let board = self.stage.camera.area;
        let label = |text: String, at: egui::Pos2, size: f32| {
            let area = egui::Area::new(Id::new("label"))
                .order(Order::Middle)
                .interactable(false)
                .pivot(Align2::CENTER_CENTER)
                .fixed_pos(at);
            area.show(context, |ui| {
                floating(context)
                    .inner_margin(egui::Margin::symmetric(20, 10))
                    .show(ui, |ui| ui.add(egui::Label::new(widgets::strong(&text, size)).extend()))
            });
        };
        match (self.session().status(), self.gate) {
            _ if self.shows_menu() => return self.show_pause_menu(context, shell),
            _ if self.shown_moment().is_some() => {}
            (Status::Paused, _) => label(
                format!("{}  {}", icon::PAUSE, shell.words.say("Paused. Click or press a key to go on")),
                board.center_bottom() + vec2(0.0, 26.0),
                14.0,
            ),
            (Status::Playing, Gate::FirstKey) => {
                label(shell.words.say("Press a key to start"), board.center() + vec2(0.0, board.height() / 4.0), 19.0)
            }
            (Status::Playing, Gate::CountdownUntil(until)) => label(
                ((until - shell.seconds()) * 3.0 / COUNTDOWN_SECONDS).ceil().max(1.0).to_string(),
                board.center(),
                52.0,
            ),
            _ => {}
        }
        None
    }

    fn show_pause_menu(&self, context: &Context, shell: &mut Shell) -> Option<Request> {
        let modal = egui::Modal::new(Id::new("pause"))
            .frame(floating(context))
            .backdrop_color(theme::colour(context, Colour::BACKGROUND).gamma_multiply(0.55));
        let shown = modal.show(context, |ui| {
            ui.set_width(250.0);
            ui.vertical_centered(|ui| ui.heading(shell.words.say("Paused")));
            let mut entries = vec![
                (Request::Resume, icon::PLAY, "Resume"),
                (Request::Restart, icon::ARROW_COUNTER_CLOCKWISE, "Restart"),
                (Request::NewGame, icon::DICE_FIVE, "New game"),
                (Request::Help, icon::QUESTION, "How to play"),
                (Request::MapPainter, icon::PAINT_BRUSH, "Map painter"),
                (Request::Leave, icon::SQUARES_FOUR, "Levels"),
            ];
            let has_map = self.session().manifest().options.iter().any(|option| option.name == MAP);
            entries.retain(|entry| entry.0 != Request::MapPainter || has_map);
            let request = menu(ui, shell, &entries);
            if widgets::wide_button(ui, icon::GEAR, &shell.words.say("Settings"), false).clicked() {
                shell.open(SettingsPage);
            }
            if widgets::wide_button(ui, icon::POWER, &shell.words.say("Quit"), false).clicked() {
                shell.go(Move::Quit);
            }
            request
        });
        shown.inner.or(shown.backdrop_response.clicked().then_some(Request::Resume))
    }

    pub(super) fn show_fault(&mut self, context: &Context, shell: &mut Shell) -> Option<Request> {
        let (fault, board) = (self.fault.as_ref()?, self.stage.camera.area);
        let area = egui::Area::new(Id::new("fault"))
            .order(Order::Foreground)
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(board.center_bottom() - vec2(0.0, 4.0));
        let (mut request, mut wants_replay) = (None, false);
        area.show(context, |ui| {
            floating(context).stroke((2.0, theme::colour(context, Colour::RED))).inner_margin(14).show(ui, |ui| {
                ui.set_width((board.width() - 60.0).clamp(100.0, 720.0));
                widgets::problem_text(ui, shell, &fault.problem);
                let advice = match (fault.needs_restart, fault.is_reload) {
                    (true, _) => "The new scripts can't draw this run, so the old ones are still running.",
                    (false, true) => "The old scripts are still running. Save again to retry.",
                    (false, false) => "Nothing was changed. Mend the script and save it.",
                };
                ui.label(widgets::muted(ui, &shell.words.say(advice)));
                if fault.needs_restart {
                    ui.horizontal(|ui| {
                        request = widgets::button(ui, icon::ARROW_COUNTER_CLOCKWISE, &shell.words.say("Restart (F5)"))
                            .clicked()
                            .then_some(Request::Restart);
                        wants_replay =
                            widgets::button(ui, icon::FAST_FORWARD, &shell.words.say("Replay my moves (F8)")).clicked();
                    });
                }
            });
        });
        if wants_replay {
            self.reload(shell, true, &[]);
        }
        request
    }

    /// Beside the board, since how the board ended is what a player wants to see.
    pub(super) fn show_result(&self, context: &Context, shell: &mut Shell) -> Option<Request> {
        let is_shown = self.record.shows_result() && self.shown_moment().is_none();
        let opacity =
            context.animate_bool_with_time(Id::new("result fade"), is_shown, if is_shown { 0.25 } else { 0.0 });
        let (panel, gaps) = (
            egui::SidePanel::right("result").exact_width(RESULT_WIDTH).resizable(false),
            egui::Margin { left: 0, right: 14, top: 0, bottom: 14 },
        );
        let contents = |ui: &mut Ui| {
            ui.set_opacity(opacity.max(0.2));
            self.result_contents(ui, shell)
        };
        is_shown.then(|| widgets::side_card(context, panel, gaps, contents)).flatten()
    }

    fn result_contents(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Request> {
        let (session, outcome) = (self.session(), self.record.result.as_ref()?);
        let (ending, scoring) = (session.now().ending.as_ref()?, session.manifest().scoring);
        let say = |shell: &Shell, english: &str| self.stage.say(shell, &english.into());
        ui.vertical_centered(|ui| {
            let (picture, _) = ui.allocate_exact_size(vec2(56.0, 56.0), egui::Sense::hover());
            let emoji = crate::model::frame::Picture::Emoji(if ending.won { "🎉" } else { "🏁" }.into());
            shell.pictures.paint(ui.painter(), "", &emoji, picture, egui::Color32::WHITE);
            ui.heading(shell.words.say(if ending.won { "You won!" } else { "Game over" }));
            ending.reason.iter().for_each(|reason| drop(ui.label(say(shell, reason))));
            if ending.won || !scoring.needs_win {
                ui.label(
                    egui::RichText::new(scoring.format(session.score()))
                        .font(fonts::bold(34.0))
                        .color(theme::colour(ui.ctx(), Colour::ACCENT)),
                );
            }
            match (session.unranked(), outcome.place) {
                (Some(reason), _) => {
                    drop(ui.label(widgets::muted(ui, &shell.words.say_with("Unranked: {}", &[&say(shell, reason)]))))
                }
                (None, Some(place)) => {
                    let text = if place == 0 {
                        shell.words.say("A new best!")
                    } else {
                        shell.words.say_with("Number {} of your best", &[&(place + 1).to_string()])
                    };
                    ui.label(widgets::strong(&format!("{}  {text}", icon::TROPHY), 15.0));
                }
                (None, None) => {}
            }
        });
        for readout in &self.stage.frame.summary {
            let (label, value) = (
                widgets::muted(ui, &self.stage.say(shell, &readout.label)),
                widgets::strong(&shell.words.showable(readout.value.clone()), 15.0),
            );
            egui::Sides::new().show(ui, |ui| ui.label(label), |ui| ui.label(value));
        }
        ui.add_space(6.0);
        let mut entries =
            Vec::from_iter(outcome.next_level.as_ref().map(|_| (Request::NextLevel, icon::ARROW_RIGHT, "Next level")));
        entries.extend([
            (Request::NewGame, icon::DICE_FIVE, "New game"),
            (Request::Restart, icon::ARROW_COUNTER_CLOCKWISE, "Restart"),
        ]);
        entries.push(if self.record.is_trial {
            (Request::Leave, icon::PAINT_BRUSH, "Map painter")
        } else {
            (Request::Leave, icon::SQUARES_FOUR, "Levels")
        });
        let request = menu(ui, shell, &entries);
        if widgets::wide_button(ui, icon::TROPHY, &shell.words.say("Best scores"), false).clicked() {
            ScorePage::open(
                shell,
                &session.spec().game,
                &self.stage.say(shell, &session.level_title()),
                scoring,
                &session.score_key(),
                outcome.place,
            );
        }
        request
    }
}
