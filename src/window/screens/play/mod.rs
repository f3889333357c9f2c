//! A run being played. This file holds its course: the clock, pausing, faults and reloads.

mod chrome;
mod controls;
mod inspector;
mod panels;
mod record;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use egui::{Context, Frame};

use super::help::Help;
use super::map_painter::MapPainter;
use super::{Screen, start_run};
use crate::content::source::{display_path, extension};
use crate::model::command::Command;
use crate::model::manifest::Clock;
use crate::model::problem::Problem;
use crate::model::snapshot::Status;
use crate::session::{CommandError, Reloaded, Session};
use crate::window::events::Event;
use crate::window::shell::{Move, Shell};
use crate::window::stage::Stage;
use controls::Controls;
use inspector::Inspector;
use record::Record;

pub use controls::{arrow, paint_cursor};

const COUNTDOWN_SECONDS: f64 = 1.5;
/// After a stall, such as a laptop asleep, the run's clock moves on by no more than this.
const LONGEST_STEP: Duration = Duration::from_secs(2);
const LONGEST_REALTIME_STEP: Duration = Duration::from_millis(250);
/// A board that is clicked on starts zoomed in if its cells would be smaller than the first.
const SMALLEST_CLICKABLE: f32 = 9.0;
const COMFORTABLE_CELL: f32 = 28.0;

pub struct Play {
    stage: Stage,
    controls: Controls,
    gate: Gate,
    pause: PauseStyle,
    fault: Option<Fault>,
    record: Record,
    inspector: Option<Inspector>,
    /// The latest refusal, and when it stops being shown.
    refusal: Option<(String, f64)>,
    /// Time that a realtime run gets once this frame's keys are in.
    owed: Duration,
    is_framed: bool,
}

/// What holds a realtime run's clock, besides a pause.
#[derive(Clone, Copy, PartialEq)]
enum Gate {
    Open,
    FirstKey,
    CountdownUntil(f64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PauseStyle {
    Menu,
    /// Only a small label, for someone who is looking at the board: after a reload, undo or fault.
    Label,
}

struct Fault {
    problem: Problem,
    /// Whether it is a failed reload, rather than a failed rule.
    is_reload: bool,
    /// Whether a restart or replay would take the new scripts.
    needs_restart: bool,
    has_paused: bool,
}

/// What the player can ask of the host, by a key or a button.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Request {
    Pause,
    Resume,
    Undo,
    Redo,
    Restart,
    NewGame,
    NextLevel,
    Help,
    Inspector,
    MapPainter,
    Leave,
}

impl Play {
    pub fn new(mut session: Session, shell: &mut Shell) -> Self {
        session.keep_timeline();
        session.spec().files().for_each(|file| shell.watch_file(file.as_ref()));
        let (controls, record) = Default::default();
        let stage = Stage::new(session);
        let mut play = Self {
            stage,
            controls,
            gate: Gate::Open,
            pause: PauseStyle::Menu,
            fault: None,
            record,
            inspector: None,
            refusal: None,
            owed: Duration::ZERO,
            is_framed: false,
        };
        play.begin(shell);
        play
    }

    /// A try of an unsaved map, which keeps no score and no save.
    pub(super) fn into_trial(mut self) -> Self {
        self.record.is_trial = true;
        self
    }

    /// Opens the run that `game` was left in. A save that can't be taken up is kept.
    pub(super) fn resume(shell: &mut Shell, game: &str) {
        shell.keeper.wait();
        let Ok(Some(saved)) = shell.store.saved_run(game).map_err(|error| shell.complain(error)) else { return };
        match Session::resume(&shell.library, &saved, None, Rc::default()) {
            Ok((session, reloaded)) => {
                let mut play = Self::new(session, shell);
                play.request(shell, Request::Resume);
                play.gate = if play.is_realtime() { Gate::FirstKey } else { Gate::Open };
                if reloaded == Reloaded::Restarted {
                    shell.store.keep_copy_of_run(game).unwrap_or_else(|error| shell.warn(error));
                    shell.notify(shell.words.say("The level changed, so the run restarted"));
                }
                shell.open(play);
            }
            Err(problem) => {
                shell.store.keep_copy_of_run(game).unwrap_or_else(|error| shell.warn(error));
                shell.complain(
                    shell.words.say_with("The saved run is kept, but can't go on: {}", &[&problem.to_string()]),
                );
            }
        }
    }

    fn session(&self) -> &Session {
        &self.stage.session
    }

    fn is_realtime(&self) -> bool {
        self.session().manifest().clock == Clock::Realtime
    }

    fn is_paused(&self) -> bool {
        self.session().status() == Status::Paused
    }

    fn shows_menu(&self) -> bool {
        self.is_paused() && self.pause == PauseStyle::Menu && self.inspector.is_none()
    }

    /// A run is starting over.
    fn begin(&mut self, shell: &mut Shell) {
        self.gate = if self.is_realtime() { Gate::FirstKey } else { Gate::Open };
        self.record.begin();
        self.stage.jump();
        self.stage.take_cues(shell);
        self.stage.redraw(shell, None, [false; 3], None);
    }

    /// The one way in for commands.
    fn send(&mut self, shell: &mut Shell, command: &Command) -> bool {
        if !matches!(command, Command::Wait { .. } | Command::Pause) {
            self.play_on_from_shown_moment();
            self.record.note_move(shell);
        }
        let result = self.stage.send(shell, command);
        self.handle(shell, result)
    }

    fn handle(&mut self, shell: &mut Shell, result: Result<(), CommandError>) -> bool {
        match result {
            Ok(()) => return true,
            Err(CommandError::Script(problem)) => self.fail(shell, problem, false),
            Err(refusal) => {
                self.refusal =
                    Some((self.stage.say(shell, &refusal.to_string().as_str().into()), shell.seconds() + 1.8))
            }
        }
        false
    }

    fn fail(&mut self, shell: &mut Shell, problem: Problem, is_reload: bool) {
        if self.fault.as_ref().is_none_or(|fault| fault.problem != problem) {
            use std::io::Write;
            writeln!(std::io::stderr(), "{problem}").ok();
        }
        shell.clear_good_news();
        // Old scripts that still work go on running.
        let must_pause = !is_reload && self.session().status() == Status::Playing;
        let has_paused = must_pause || self.fault.as_ref().is_some_and(|fault| fault.has_paused);
        self.fault =
            Some(Fault { problem, is_reload, needs_restart: is_reload && self.session().needs_restart(), has_paused });
        if must_pause {
            self.stage.send(shell, &Command::Pause).ok();
        }
        self.pause = PauseStyle::Label;
    }

    fn request(&mut self, shell: &mut Shell, request: Request) {
        match request {
            Request::Pause if self.session().status() == Status::Playing => {
                self.send(shell, &Command::Pause);
                self.pause = PauseStyle::Menu;
                self.controls.let_go();
            }
            Request::Resume => {
                self.play_on_from_shown_moment();
                if self.is_paused()
                    && self.send(shell, &Command::Resume)
                    && self.is_realtime()
                    && self.gate != Gate::FirstKey
                {
                    self.gate = Gate::CountdownUntil(shell.seconds() + COUNTDOWN_SECONDS);
                }
                self.fault.take_if(|fault| !fault.is_reload);
            }
            Request::Undo | Request::Redo => {
                if self.send(shell, if request == Request::Undo { &Command::Undo } else { &Command::Redo })
                    && self.is_realtime()
                {
                    self.request(shell, Request::Pause);
                    self.pause = PauseStyle::Label;
                }
            }
            Request::Restart | Request::NewGame => self.start_over(shell, request),
            Request::NextLevel => {
                if let Some(play) =
                    self.record.next_level(shell, self.session()).and_then(|spec| start_run(shell, spec))
                {
                    shell.go(Move::Replace(Box::new(play)));
                }
            }
            Request::Help => shell.open(Help(self.session().manifest().clone())),
            Request::Inspector => {
                self.inspector = self.inspector.is_none().then(Inspector::default);
                // Stepping through the timeline of a ranked run would be an undo in all but name.
                self.stage.session.mark_unranked("the inspector was opened");
            }
            Request::MapPainter if !self.record.is_trial => MapPainter::open(shell, self.session().spec()),
            Request::MapPainter | Request::Leave => shell.go(Move::Back),
            Request::Pause => {}
        }
    }

    fn start_over(&mut self, shell: &mut Shell, request: Request) {
        self.record.abandon(shell, self.session());
        let result = if request == Request::Restart {
            self.stage.send(shell, &Command::Restart)
        } else {
            self.stage.session.start_fresh()
        };
        if self.handle(shell, result) {
            self.fault.take_if(|fault| !fault.is_reload || fault.needs_restart);
            self.begin(shell);
            if let Some(inspector) = &mut self.inspector {
                inspector.shown = None;
                self.stage.session.mark_unranked("the inspector was opened");
            }
        }
    }

    fn reload(&mut self, shell: &mut Shell, by_replay: bool, changed: &[PathBuf]) {
        let reloaded = if by_replay { self.stage.session.reload_by_replay() } else { self.stage.session.reload() };
        let is_asset = |path: &PathBuf| ["png", "wav", "ogg"].contains(&&*extension(&path.to_string_lossy()));
        let file = changed.last().map(|path| display_path(path)).unwrap_or_default();
        let notice = match reloaded {
            Err(problem) => return self.fail(shell, problem, true),
            Ok(Reloaded::Unchanged)
                if !changed.iter().any(is_asset) && self.fault.as_ref().is_none_or(|fault| !fault.is_reload) =>
            {
                return;
            }
            Ok(Reloaded::Restarted) => {
                self.begin(shell);
                shell.words.say("The level changed, so the run restarted")
            }
            Ok(Reloaded::Replayed) => match self.session().timeline().and_then(|timeline| timeline.difference()) {
                Some((_, what)) => shell.words.say_with("Replayed; the first difference is in {}", &[what]),
                None => shell.words.say("Replayed; the run is the same"),
            },
            Ok(_) => shell.words.say_with("Reloaded {}", &[&file]),
        };
        shell.notify(notice);
        (self.stage.draw_problem, self.pause) = (None, PauseStyle::Label);
        // Only a run that is unranked anyway may be studied during a pause.
        if self.session().unranked().is_none() {
            self.pause = PauseStyle::Menu;
        }
        if self.fault.take().is_some_and(|fault| fault.has_paused) && shell.is_focused {
            self.request(shell, Request::Resume);
        }
    }

    fn advance(&mut self, shell: &mut Shell, elapsed: Duration) {
        if matches!(self.gate, Gate::CountdownUntil(until) if until <= shell.seconds()) {
            self.gate = Gate::Open;
        } else if self.gate == Gate::Open && self.shown_moment().is_none() {
            let result = self.stage.advance(shell, elapsed);
            self.handle(shell, result);
        }
    }

    fn show_board(&mut self, ui: &egui::Ui, shell: &mut Shell) {
        let is_hidden = self.session().is_hidden() && (self.shows_menu() || self.session().unranked().is_none());
        self.stage.paint(ui, shell, ui.max_rect(), is_hidden);
        let is_clicked = self.session().manifest().has_cell_actions();
        if !std::mem::replace(&mut self.is_framed, true)
            && is_clicked
            && self.stage.camera.projection.cell < SMALLEST_CLICKABLE
        {
            self.stage.camera.zoom_to(COMFORTABLE_CELL);
        }
        if let Some(cell) = self.controls.shown_cursor().filter(|_| self.session().status() == Status::Playing) {
            paint_cursor(&ui.painter_at(ui.max_rect()), self.stage.camera.projection.rect(cell));
        }
    }
}

impl Screen for Play {
    fn event(&mut self, shell: &mut Shell, event: &Event) -> bool {
        self.take_input(shell, event)
    }

    /// A realtime run gets its keys first, so that a turn made just in time counts. Any other gets
    /// its time first, so that none from before a first click is charged to the run.
    fn pass_time(&mut self, shell: &mut Shell, elapsed: Duration) {
        match self.gate {
            Gate::Open if self.is_realtime() => {
                self.owed = if self.is_paused() { Duration::ZERO } else { elapsed.min(LONGEST_REALTIME_STEP) }
            }
            _ => self.advance(shell, elapsed.min(LONGEST_STEP)),
        }
    }

    fn update(&mut self, shell: &mut Shell) {
        let owed = std::mem::take(&mut self.owed);
        self.advance(shell, owed);
        let shown =
            self.shown_moment().and_then(|at| Some(self.session().timeline()?.moments.get(at)?.snapshot.clone()));
        let (was_fine, pointer) = (self.stage.draw_problem.is_none(), self.pointer_cell());
        let is_moving = self.stage.redraw(shell, pointer, self.controls.buttons, shown.as_ref());
        if let Some(problem) = self.stage.draw_problem.clone().filter(|_| was_fine || self.fault.is_none()) {
            self.fail(shell, problem, false);
        }
        if is_moving || (self.is_realtime() && self.session().is_clock_running() && self.gate != Gate::FirstKey) {
            shell.context.request_repaint();
        }
        self.record.keep_up(shell, &self.stage);
    }

    fn refresh(&mut self, shell: &mut Shell, changed: &[PathBuf]) {
        self.reload(shell, shell.settings.replay_on_save, changed);
    }

    fn cover(&mut self, shell: &mut Shell) {
        self.request(shell, Request::Pause);
    }

    fn close(&mut self, shell: &mut Shell) {
        self.record.keep_up(shell, &self.stage);
        self.record.save(shell, &self.stage.session);
    }

    fn layout(&self) -> usize {
        let shown = [
            self.is_paused(),
            self.shows_menu(),
            self.inspector.is_some(),
            self.fault.is_some(),
            self.record.shows_result(),
        ];
        shown.into_iter().fold(0, |bits, is_shown| bits << 1 | usize::from(is_shown))
    }

    fn music(&self) -> Option<(String, String)> {
        let tune = self.session().manifest().music.clone().filter(|_| self.session().status() == Status::Playing)?;
        Some((self.session().spec().game.clone(), tune))
    }

    fn show(&mut self, context: &Context, shell: &mut Shell) {
        let mut request = self.show_header(context, shell);
        self.show_inspector(context, shell);
        request = request.or(self.show_result(context, shell));
        self.stage.show_status(context, shell);
        self.show_footer(context, shell);
        let margin = egui::Margin { left: 12, right: 12, top: 2, bottom: 0 };
        egui::CentralPanel::default()
            .frame(Frame::new().inner_margin(margin))
            .show(context, |ui| self.show_board(ui, shell));
        request = request.or(self.show_overlay(context, shell)).or(self.show_fault(context, shell));
        if let Some(request) = request {
            self.request(shell, request);
            crate::window::widgets::reset_focus(context);
        }
    }
}
