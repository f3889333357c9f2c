//! Watches a play file, with pause and speed.

use std::time::Duration;

use egui::{Context, Frame};

use super::Screen;
use crate::model::command::Command;
use crate::model::problem::Problem;
use crate::session::{CommandError, Session};
use crate::window::shell::Shell;
use crate::window::stage::Stage;
use crate::window::widgets::{self, Emphasis, icon};

const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
/// A file with no waits would flash by, so its commands are shown this far apart.
const UNTIMED_GAP_MS: u64 = 350;
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub struct Replay {
    stage: Stage,
    /// Each command, with the time to show before it on which the run's clock does not move.
    script: Vec<(u64, Command)>,
    next: usize,
    /// How much of the next command's gap and wait has passed.
    done_ms: u64,
    speed: usize,
    is_paused: bool,
    problem: Option<Problem>,
    first_seed: u64,
}

fn length_ms((gap_ms, command): &(u64, Command)) -> u64 {
    gap_ms + if let Command::Wait { ms } = command { *ms } else { 0 }
}

impl Replay {
    pub fn new(session: Session, commands: Vec<Command>) -> Self {
        let is_wait = |command: &Command| matches!(command, Command::Wait { .. });
        let gap_ms = if commands.iter().filter(|command| is_wait(command)).count() * 4 < commands.len() {
            UNTIMED_GAP_MS
        } else {
            0
        };
        let gap = |at: usize, command: &Command| {
            if at == 0 { 2 * UNTIMED_GAP_MS } else { gap_ms * u64::from(!is_wait(command)) }
        };
        let script = commands.into_iter().enumerate().map(|(at, command)| (gap(at, &command), command)).collect();
        Self {
            first_seed: session.seed(),
            stage: Stage::new(session),
            script,
            next: 0,
            done_ms: 0,
            speed: 1,
            is_paused: false,
            problem: None,
        }
    }

    fn play_for(&mut self, shell: &mut Shell, mut ms: u64) {
        while let Some(step) = self.script.get(self.next).filter(|_| self.problem.is_none()) {
            let before = self.done_ms;
            self.done_ms = length_ms(step).min(before + ms);
            ms -= self.done_ms - before;
            let is_done = self.done_ms == length_ms(step);
            let command = match step {
                (gap_ms, Command::Wait { .. }) => {
                    Command::Wait { ms: self.done_ms.saturating_sub(before.max(*gap_ms)) }
                }
                (_, command) if is_done => command.clone(),
                _ => return,
            };
            // A test may hold commands that it expects to be refused.
            if let Err(CommandError::Script(problem)) = self.stage.send(shell, &command) {
                self.problem = Some(problem);
            }
            if !is_done {
                return;
            }
            (self.next, self.done_ms) = (self.next + 1, 0);
        }
    }

    fn watch_again(&mut self, shell: &mut Shell) {
        match Session::start(self.stage.session.library(), self.stage.session.spec().clone().seed(self.first_seed)) {
            Ok(session) => {
                (self.stage, self.next, self.done_ms, self.is_paused, self.problem) =
                    (Stage::new(session), 0, 0, false, None)
            }
            Err(problem) => shell.complain(problem),
        }
    }

    fn show_controls(&mut self, ui: &mut egui::Ui, shell: &mut Shell) {
        let is_over = self.next == self.script.len() || self.problem.is_some();
        let (mark, label) = match (is_over, self.is_paused) {
            (true, _) => (icon::ARROW_COUNTER_CLOCKWISE, "Watch again"),
            (false, true) => (icon::PLAY, "Resume"),
            (false, false) => (icon::PAUSE, "Pause"),
        };
        if widgets::focus_by_default(widgets::sized_button(ui, mark, &shell.words.say(label), Emphasis::Strong, 140.0))
            .clicked()
        {
            self.is_paused ^= true;
            if is_over {
                self.watch_again(shell);
            }
        }
        self.speed =
            widgets::choices(ui, &SPEEDS.map(|speed| format!("{speed}×")), Some(self.speed)).unwrap_or(self.speed);
        let [done_ms, whole_ms] =
            [self.next, self.script.len()].map(|end| self.script[..end].iter().map(length_ms).sum::<u64>());
        let progress = if whole_ms == 0 { 1.0 } else { (done_ms + self.done_ms) as f32 / whole_ms as f32 };
        ui.vertical(|ui| {
            ui.add_space(14.0);
            ui.add(egui::ProgressBar::new(progress).desired_height(8.0));
        });
    }
}

impl Screen for Replay {
    fn pass_time(&mut self, shell: &mut Shell, elapsed: Duration) {
        if !self.is_paused {
            let ms = self.stage.whole_ms(elapsed.min(LONGEST_FRAME).mul_f32(SPEEDS[self.speed]));
            self.play_for(shell, ms);
        }
    }

    fn update(&mut self, shell: &mut Shell) {
        if self.stage.redraw(shell, None, [false; 3], None) || (!self.is_paused && self.next < self.script.len()) {
            shell.context.request_repaint();
        }
    }

    fn show(&mut self, context: &Context, shell: &mut Shell) {
        let session = &self.stage.session;
        let subtitle = format!("{}  ·  {}", shell.words.say("Replay"), shell.words.say(session.status().name()));
        widgets::header(context, shell, &self.stage.say(shell, &session.manifest().title), &subtitle, |_, _| ());
        self.stage.show_status(context, shell);
        egui::TopBottomPanel::bottom("controls").frame(Frame::new().inner_margin(12)).show_separator_line(false).show(
            context,
            |ui| {
                self.problem
                    .iter()
                    .chain(&self.stage.draw_problem)
                    .for_each(|problem| widgets::problem_text(ui, shell, problem));
                ui.allocate_ui_with_layout(
                    egui::vec2(ui.available_width(), widgets::BUTTON_HEIGHT),
                    egui::Layout::left_to_right(egui::Align::Min),
                    |ui| self.show_controls(ui, shell),
                );
            },
        );
        egui::CentralPanel::default()
            .frame(Frame::new())
            .show(context, |ui| self.stage.paint(ui, shell, ui.max_rect(), false));
    }
}
