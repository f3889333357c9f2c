//! A session on screen: its clock against the wall's, its running effects, and its latest frame.

use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Align, Layout, Rect, Sense, Ui, vec2};

use super::paint::{Camera, Canvas, Overviews};
use super::shell::Shell;
use super::{theme, widgets};
use crate::grid::Cell;
use crate::model::colour::Colour;
use crate::model::command::Command;
use crate::model::frame::{Effect, Frame, Readout, Scene};
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::snapshot::Snapshot;
use crate::model::text::Text;
use crate::session::{CommandError, Session};

pub const STATUS_HEIGHT: f32 = 44.0;

pub struct Stage {
    pub session: Session,
    pub camera: Camera,
    pub frame: Frame,
    /// Why `game.draw` fails. The last good frame stays up, and it is not called again until the
    /// run or its scripts change.
    pub draw_problem: Option<Problem>,
    pub is_silent: bool,
    /// The time that the latest rule and the latest draw took.
    pub rule_time: Duration,
    pub draw_time: Duration,
    /// Each with when it began.
    effects: Vec<(Rc<Effect>, f64)>,
    overviews: Overviews,
    /// Less than a millisecond, not yet given to the run.
    spare_time: Duration,
}

impl Stage {
    pub fn new(session: Session) -> Self {
        let (camera, frame, effects, overviews, [rule_time, draw_time, spare_time]) = Default::default();
        Self {
            session,
            camera,
            frame,
            draw_problem: None,
            is_silent: false,
            rule_time,
            draw_time,
            effects,
            overviews,
            spare_time,
        }
    }

    pub fn send(&mut self, shell: &mut Shell, command: &Command) -> Result<(), CommandError> {
        let (began, steps) = (Instant::now(), self.session.steps());
        let result = self.session.apply(command);
        if self.session.steps() != steps {
            self.rule_time = began.elapsed();
        }
        match command {
            _ if result.is_err() => {}
            Command::Undo | Command::Redo | Command::Restart | Command::New => self.jump(),
            Command::Action { .. } | Command::Resume => self.draw_problem = None,
            _ => {}
        }
        self.take_cues(shell);
        result.map(drop)
    }

    /// The run is somewhere else now, so what was playing no longer fits it.
    pub fn jump(&mut self) {
        self.effects.clear();
        self.draw_problem = None;
    }

    pub fn take_cues(&mut self, shell: &mut Shell) {
        let cues = self.session.take_cues();
        self.effects.extend(cues.effects.into_iter().map(|effect| (effect, shell.seconds())));
        // The newest are kept, as far as their number and their data allow.
        let mut values = 0;
        let fits = self.effects.iter().rev().take(limits::EFFECTS).take_while(|(effect, _)| {
            values += effect.data.size();
            values <= 2 * limits::STATE_VALUES
        });
        self.effects.drain(..self.effects.len() - fits.count());
        cues.sounds
            .into_iter()
            .filter(|_| !self.is_silent)
            .for_each(|sound| shell.speaker.play(&self.session.spec().game, sound));
    }

    /// `elapsed` in whole milliseconds, with the rest kept for next time.
    pub fn whole_ms(&mut self, elapsed: Duration) -> u64 {
        self.spare_time += elapsed;
        let ms = self.spare_time.as_millis() as u64;
        self.spare_time -= Duration::from_millis(ms);
        ms
    }

    pub fn advance(&mut self, shell: &mut Shell, elapsed: Duration) -> Result<(), CommandError> {
        let ms = self.whole_ms(elapsed);
        self.send(shell, &Command::Wait { ms })
    }

    pub fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }

    /// Runs `game.draw` on the run, or on `moment` of it. Returns whether the picture is moving.
    pub fn redraw(
        &mut self,
        shell: &Shell,
        pointer: Option<Cell>,
        buttons: [bool; 3],
        moment: Option<&Snapshot>,
    ) -> bool {
        let now = shell.seconds();
        self.effects.retain(|(effect, began)| now - began < effect.seconds);
        if self.draw_problem.is_some() {
            return false;
        }
        let effects =
            self.effects.iter().map(|(effect, began)| (effect.clone(), (now - began) / effect.seconds)).collect();
        let began = Instant::now();
        let drawn = self.session.frame_of(moment.unwrap_or(self.session.now()), &Scene { pointer, buttons, effects });
        self.draw_time = began.elapsed();
        match drawn {
            Ok(frame) => std::mem::replace(&mut self.frame, frame).items != self.frame.items || self.has_effects(),
            Err(problem) => self.draw_problem.replace(problem).is_some(),
        }
    }

    /// Paints the board in `rect`, or with `is_hidden` only the place where it is.
    pub fn paint(&mut self, ui: &Ui, shell: &mut Shell, rect: Rect, is_hidden: bool) {
        let projection = self.camera.fit(rect, self.frame.view, ui.pixels_per_point());
        let (game, manifest) = (&self.session.spec().game, self.session.manifest());
        let mut canvas =
            Canvas::new(ui.painter_at(rect), projection, game, manifest, &mut shell.pictures, &shell.words);
        canvas.backdrop();
        if !is_hidden {
            canvas.frame(&self.frame, &mut self.overviews);
        }
    }

    /// One of the game's texts, in the player's language.
    pub fn say(&self, shell: &Shell, text: &Text) -> String {
        shell.words.of_game(self.session.manifest(), text)
    }

    /// The game's status bar, or its score and time if it draws none.
    pub fn show_status(&self, context: &egui::Context, shell: &mut Shell) {
        let plain =
            |label: &str, value: String| Readout { label: label.into(), value, emoji: None, bar: None, colour: None };
        let seconds = self.session.time() as u64;
        let usual = [
            plain("Score", self.session.score().to_string()),
            plain("Time", format!("{}:{:02}", seconds / 60, seconds % 60)),
        ];
        let readouts = if self.frame.status.is_empty() { &usual[..] } else { &self.frame.status };
        egui::TopBottomPanel::top("status")
            .frame(egui::Frame::new())
            .exact_height(STATUS_HEIGHT)
            .show_separator_line(false)
            .show(context, |ui| {
                // Centring needs the width, which is known from the pass before.
                let remembered = ui.id().with("width");
                let width = ui.data(|data| data.get_temp(remembered)).unwrap_or(0.0);
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    ui.add_space(((ui.available_width() - width) / 2.0).max(0.0).round());
                    let row =
                        ui.horizontal(|ui| readouts.iter().for_each(|readout| self.show_readout(ui, shell, readout)));
                    ui.data_mut(|data| data.insert_temp(remembered, row.response.rect.width()));
                });
            });
    }

    fn show_readout(&self, ui: &mut Ui, shell: &mut Shell, readout: &Readout) {
        let context = ui.ctx().clone();
        widgets::card(&context).corner_radius(theme::CORNER).inner_margin(egui::Margin::symmetric(12, 6)).show(
            ui,
            |ui| {
                ui.set_height(26.0);
                if let Some(emoji) = &readout.emoji {
                    let (rect, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
                    shell.pictures.paint(ui.painter(), "", emoji, rect, egui::Color32::WHITE);
                }
                ui.label(widgets::muted(ui, &self.say(shell, &readout.label)));
                ui.label(
                    widgets::strong(&shell.words.showable(readout.value.clone()), 18.0)
                        .color(theme::colour(&context, readout.colour.unwrap_or(Colour::INK))),
                );
                if let Some(fraction) = readout.bar {
                    let (track, _) = ui.allocate_exact_size(vec2(110.0, 8.0), Sense::hover());
                    ui.painter().rect_filled(track, 4, theme::raised(&context, 0.5));
                    let filled = track.with_max_x(track.left() + track.width() * fraction);
                    ui.painter().rect_filled(
                        filled,
                        4,
                        theme::colour(&context, readout.colour.unwrap_or(Colour::ACCENT)),
                    );
                }
            },
        );
    }
}
