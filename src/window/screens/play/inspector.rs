//! The designer's panel: `state` as a live tree, timers, `print` output, and the run's timeline.

use egui::{CollapsingHeader, Context, RichText, Ui};

use super::{PauseStyle, Play, Request};
use crate::content::source::display_path;
use crate::model::colour::Colour;
use crate::model::command::{Command, seconds};
use crate::model::snapshot::Snapshot;
use crate::model::text::printable;
use crate::model::value::Value;
use crate::store::file::create_text;
use crate::window::shell::Shell;
use crate::window::theme;
use crate::window::widgets::{self, icon};

/// Of a table's entries, a grid's rows and columns, or the timers.
const MOST_SHOWN: usize = 100;

#[derive(Default)]
pub struct Inspector {
    /// The moment on screen, while it is not the latest.
    pub shown: Option<usize>,
}

fn code(ui: &mut Ui, shell: &Shell, text: &str) {
    ui.add(egui::Label::new(RichText::new(shell.words.showable(printable(text))).monospace()).truncate());
}

fn show_entries(ui: &mut Ui, shell: &Shell, value: &Value) {
    if let Value::Grid(grid) = value {
        for row in 1..=grid.rows().min(MOST_SHOWN) as i32 {
            code(
                ui,
                shell,
                &grid.row_values(row).iter().take(MOST_SHOWN).map(|value| format!("{value:>3}")).collect::<String>(),
            );
        }
    }
    let entries = value.as_table().map_or(&[][..], |table| table.entries());
    for (key, value) in entries.iter().take(MOST_SHOWN) {
        let summary = match value {
            Value::Table(table) => format!("{{{}}}", table.entries().len()),
            Value::Grid(grid) => format!("Grid {}×{}", grid.rows(), grid.cols()),
            _ => {
                code(ui, shell, &format!("  {key} = {value}"));
                continue;
            }
        };
        let heading = RichText::new(shell.words.showable(printable(&format!("{key}  {summary}")))).monospace();
        CollapsingHeader::new(heading).id_salt(key.path_step()).show(ui, |ui| show_entries(ui, shell, value));
    }
    if entries.len() > MOST_SHOWN {
        code(ui, shell, &format!("  … {}", entries.len() - MOST_SHOWN));
    }
}

impl Play {
    pub(super) fn shown_moment(&self) -> Option<usize> {
        self.inspector.as_ref()?.shown.filter(|&at| at < self.last_moment())
    }

    fn last_moment(&self) -> usize {
        self.session().timeline().map_or(0, |timeline| timeline.moments.len().saturating_sub(1))
    }

    /// Makes the moment on screen the present, and forgets what followed it.
    pub(super) fn play_on_from_shown_moment(&mut self) {
        let shown = self.shown_moment();
        self.inspector.iter_mut().for_each(|inspector| inspector.shown = None);
        if let Some(at) = shown {
            self.stage.session.rewind(at);
            self.stage.session.apply(&Command::Resume).ok();
            self.stage.jump();
        }
    }

    /// Looking back stops the clock, and coming back to the end leaves the run paused.
    fn show_moment(&mut self, shell: &mut Shell, at: usize) {
        let shown = (at < self.last_moment()).then_some(at);
        if shown.is_none() && self.shown_moment().is_some() {
            self.request(shell, Request::Pause);
            self.pause = PauseStyle::Label;
        }
        self.inspector.iter_mut().for_each(|inspector| inspector.shown = shown);
        self.stage.jump();
    }

    /// Returns whether the key was one of the inspector's.
    pub(super) fn inspector_key(&mut self, shell: &mut Shell, key: &str, with_ctrl: bool) -> bool {
        let at = self.shown_moment().unwrap_or(self.last_moment());
        match (key, with_ctrl, self.inspector.is_some()) {
            ("f6", ..) => self.write_test(shell),
            ("f7", ..) => {
                shell.settings.replay_on_save ^= true;
                shell.notify(shell.words.say(if shell.settings.replay_on_save {
                    "Replay on save is on"
                } else {
                    "Replay on save is off"
                }));
            }
            ("f8", ..) => self.reload(shell, true, &[]),
            ("left", true, true) => self.show_moment(shell, at.saturating_sub(1)),
            ("right", true, true) => self.show_moment(shell, at + 1),
            ("home", true, true) => self.show_moment(shell, 0),
            ("end", true, true) => self.show_moment(shell, usize::MAX),
            ("enter", true, true) => self.play_on(shell),
            _ => return false,
        }
        true
    }

    fn play_on(&mut self, shell: &mut Shell) {
        self.play_on_from_shown_moment();
        self.request(shell, Request::Pause);
        self.request(shell, Request::Resume);
    }

    fn write_test(&self, shell: &mut Shell) {
        let folder = shell.library.project_folder().join("tests/plays").join(&self.session().spec().game);
        let path = (1..)
            .map(|number| folder.join(format!("recorded-{number}.play")))
            .find(|path| path.symlink_metadata().is_err())
            .unwrap_or_default();
        match create_text(&path, &self.session().play_test()) {
            Ok(()) => shell.notify(shell.words.say_with("Saved {}", &[&display_path(&path)])),
            Err(error) => shell.complain(format!("{}: {}", display_path(&path), error.cause)),
        }
    }

    pub(super) fn show_inspector(&mut self, context: &Context, shell: &mut Shell) {
        if self.inspector.is_none() {
            return;
        }
        let frame = widgets::card(context).inner_margin(12);
        let bottom = frame.outer_margin(egui::Margin { left: 12, right: 12, top: 0, bottom: 12 });
        egui::TopBottomPanel::bottom("timeline")
            .frame(bottom)
            .show_separator_line(false)
            .show(context, |ui| self.show_timeline(ui, shell));
        let moment = self.shown_moment().and_then(|at| self.session().timeline()?.moments.get(at));
        let run = moment.map_or(self.session().now(), |moment| &moment.snapshot);
        let panel = egui::SidePanel::left("inspector").default_width(290.0).width_range(200.0..=600.0);
        widgets::side_card(context, panel, egui::Margin { left: 12, right: 0, top: 0, bottom: 10 }, |ui| {
            self.show_facts(ui, shell, run)
        });
    }

    fn show_facts(&self, ui: &mut Ui, shell: &Shell, run: &Snapshot) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 16.0;
        let [rules, drawing] =
            [self.stage.rule_time, self.stage.draw_time].map(|time| format!("{:.2}", time.as_secs_f64() * 1000.0));
        code(ui, shell, &shell.words.say_with("rule {} ms, draw {} ms", &[&rules, &drawing]));
        let cell = self
            .pointer_cell()
            .and_then(|cell| Some(format!("({}, {}) = {}", cell.0, cell.1, run.board()?.get(cell)?)));
        code(ui, shell, &shell.words.say_with("pointer {}", &[cell.as_deref().unwrap_or("-")]));
        widgets::caption(ui, "state");
        show_entries(ui, shell, &run.state);
        widgets::caption(ui, &shell.words.say("Timers"));
        for timer in run.timers.0.iter().take(MOST_SHOWN) {
            let args: Vec<String> = timer.args.iter().map(Value::to_string).collect();
            let (left, period) = (seconds(timer.due_ms.saturating_sub(run.clock_ms)), seconds(timer.period_ms));
            code(
                ui,
                shell,
                &format!(
                    "{}({}) {left:.3} / {period} s{}",
                    timer.rule,
                    args.join(", "),
                    if timer.repeats { " ↻" } else { "" }
                ),
            );
        }
        widgets::caption(ui, "print");
        self.session().printer().lines.borrow().iter().rev().take(MOST_SHOWN).for_each(|line| code(ui, shell, line));
    }

    fn show_timeline(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (last, before) = (self.last_moment(), self.shown_moment().unwrap_or(self.last_moment()));
        let Some(timeline) = self.session().timeline() else { return };
        let difference = timeline.difference().map(|(at, what)| (at, what.to_owned()));
        let Some(moment) = timeline.moments.get(before) else { return };
        let description =
            format!("{before}/{last}  {:.3} s  {}", seconds(moment.snapshot.clock_ms), self.session().describe(moment));
        let mut at = before;
        ui.spacing_mut().slider_width = ui.available_width();
        let track = ui.add(egui::Slider::new(&mut at, 0..=last).show_value(false)).rect.shrink2(egui::vec2(9.0, 0.0));
        if let Some((differs_at, _)) = &difference {
            let spot = track.lerp_inside(egui::vec2(*differs_at as f32 / last.max(1) as f32, 0.0));
            ui.painter().text(
                spot,
                egui::Align2::CENTER_CENTER,
                icon::CARET_DOWN,
                egui::FontId::proportional(20.0),
                theme::colour(ui.ctx(), Colour::GOLD),
            );
        }
        ui.horizontal(|ui| {
            at -= usize::from(
                widgets::icon_button(ui, icon::SKIP_BACK, &shell.words.say("Step back (Ctrl+Left)"), at > 0).clicked(),
            );
            at += usize::from(
                widgets::icon_button(ui, icon::SKIP_FORWARD, &shell.words.say("Step on (Ctrl+Right)"), at < last)
                    .clicked(),
            );
            if widgets::icon_button(ui, icon::PLAY, &shell.words.say("Play on from here (Ctrl+Enter)"), before < last)
                .clicked()
            {
                self.play_on(shell);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if widgets::button(ui, icon::TEST_TUBE, &shell.words.say("Save as test (F6)")).clicked() {
                    self.write_test(shell);
                }
                widgets::switch(ui, &mut shell.settings.replay_on_save, &shell.words.say("Replay on save (F7)"));
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    code(ui, shell, &description);
                    difference.iter().for_each(|(at, what)| {
                        code(ui, shell, &shell.words.say_with("first differs at {}: {}", &[&at.to_string(), what]))
                    });
                });
            });
        });
        if at != before {
            self.show_moment(shell, at);
        }
    }
}
