//! Controls a run: applies commands, pauses and faults to it. It knows no key or button.

mod assistance;
pub mod clock_gate;
mod frames;
mod handover;
pub mod recorder;
mod replacing;
mod requests;

use super::assist::assistant::Assistant;
use super::effect::Effect;
use super::view::session_view::{SessionView, Viewpoint};
use crate::model::manifest::Clock;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::snapshot::{Snapshot, Status};
use crate::model::value::Value;
use crate::session::{CommandError, Session, Timeline};
use clock_gate::{ClockGate, is_fatal_start};
use handover::Handover;
use recorder::{Outcome, Recorder};

const REFUSAL_SECONDS: f64 = 1.8;
/// Stepping through the timeline of a ranked run would be an undo in all but name.
const INSPECTED: &str = "the inspector was opened";

pub struct RunController {
    pub(super) session_view: SessionView,
    pub(super) gate: ClockGate,
    pub(super) recorder: Recorder,
    pub(super) assistant: Assistant,
    pub(super) is_focused: bool,
    pub(super) has_tools: bool,
    pub(super) now: f64,
    pub(super) effects: Vec<Effect>,
    /// The run that a restart or a new game took the place of.
    given_up: Option<Session>,
    handover: Handover,
    pause: PauseStyle,
    fault: Option<Fault>,
    /// The latest input was the one that a realtime run waited for.
    is_being_started: bool,
    is_inspecting: bool,
    /// The moment of the timeline that the inspector shows.
    moment: Option<usize>,
    /// The latest refusal, and when it stops being shown.
    refusal: Option<(String, f64)>,
    /// Seconds that a realtime run gets once this frame's keys are in.
    owed: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PauseStyle {
    Menu,
    /// Only a small label, for someone who is looking at the board: after a reload, undo or fault.
    Label,
}

pub struct Fault {
    pub problem: Problem,
    /// Whether it is a failed reload, rather than a failed rule.
    pub is_reload: bool,
    /// Whether a restart or replay would take the new scripts.
    pub needs_restart: bool,
    has_paused: bool,
}

/// What the player can ask of the run, by a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Pause,
    /// Only a run that would go on by itself, and with only a label.
    PauseInSight,
    Resume,
    /// Brings up the menu of a run that is paused with only a label.
    Menu,
    Undo,
    Redo,
    Restart,
    NewGame,
    Inspector,
    ShowMoment(usize),
    /// From the moment on screen.
    PlayOn,
    /// Reloads the scripts, and plays the run's commands again under them.
    ReplayMoves,
    Hint,
    /// Starts or stops the playing of a solution.
    ShowMe,
    /// What `game.clipboard` gives.
    Copy,
    /// The run that was given up for this one.
    GetBack,
    /// The person whose turn it is has the screen now.
    TakeScreen,
}

impl RunController {
    pub(super) fn new(mut session: Session, now: f64) -> Self {
        session.keep_timeline();
        let mut controller = Self {
            session_view: SessionView::new(session),
            gate: ClockGate::Open,
            recorder: Recorder::default(),
            assistant: Assistant::default(),
            is_focused: true,
            has_tools: true,
            now,
            effects: Vec::new(),
            given_up: None,
            handover: Handover::default(),
            pause: PauseStyle::Menu,
            fault: None,
            is_being_started: false,
            is_inspecting: false,
            moment: None,
            refusal: None,
            owed: 0.0,
        };
        controller.begin();
        controller
    }

    pub fn session_view(&self) -> &SessionView {
        &self.session_view
    }

    pub fn session(&self) -> &Session {
        self.session_view.session()
    }

    pub fn assistant(&self) -> &Assistant {
        &self.assistant
    }

    /// Whether a person has been waiting for a search.
    pub fn is_thinking(&self) -> bool {
        self.assistant.is_thinking(self.now)
    }

    pub fn can_get_back(&self) -> bool {
        self.given_up.is_some()
    }

    pub fn gate(&self) -> ClockGate {
        self.gate
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn is_trial(&self) -> bool {
        self.recorder.is_trial
    }

    pub fn is_inspecting(&self) -> bool {
        self.is_inspecting
    }

    pub fn is_paused(&self) -> bool {
        self.session().status() == Status::Paused
    }

    pub fn shows_menu(&self) -> bool {
        self.is_paused() && self.pause == PauseStyle::Menu && !self.is_inspecting
    }

    /// Only a run that is unranked anyway may be studied during a pause that hides it.
    pub fn hides_board(&self) -> bool {
        self.awaited_player().is_some()
            || (self.session().is_hidden() && (self.shows_menu() || self.session().unranked().is_none()))
    }

    /// The person who must take the screen before the board shows again.
    pub fn awaited_player(&self) -> Option<u32> {
        self.handover.awaited().filter(|_| !self.is_inspecting)
    }

    /// How the run ended, once it is time for the game-over panel.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.recorder.outcome.as_ref().filter(|outcome| outcome.is_shown && self.past_moment().is_none())
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_ref().filter(|(_, until)| self.now <= *until).map(|(message, _)| message.as_str())
    }

    /// Whose secrets may show, where people take the screen in turn.
    pub(super) fn viewer(&self) -> Option<u32> {
        self.handover.viewer().filter(|_| !self.is_inspecting)
    }

    pub fn last_moment(&self) -> usize {
        self.session().journal().timeline().map_or(0, Timeline::last)
    }

    /// The moment on screen, while it is not the latest.
    pub fn past_moment(&self) -> Option<usize> {
        self.moment.filter(|&at| at < self.last_moment())
    }

    pub fn shown_snapshot(&self) -> &Snapshot {
        self.session().snapshot_at(self.past_moment())
    }

    pub(super) fn is_realtime(&self) -> bool {
        self.session().manifest().clock == Clock::Realtime
    }

    pub(super) fn is_over(&self) -> bool {
        self.session().snapshot().ending.is_some()
    }

    /// A move made while looking back plays on from there.
    pub(super) fn takes_moves(&self) -> bool {
        self.past_moment().is_some() || (self.session().status() == Status::Playing && self.awaited_player().is_none())
    }

    pub(super) fn note_input(&mut self) {
        self.is_being_started = self.gate == ClockGate::FirstKey;
        self.gate.note_input();
    }

    /// The one way in for a person's commands. Returns whether it was carried out.
    pub(super) fn send(&mut self, command: &Command) -> bool {
        if *command != Command::Pause {
            self.play_on_from_moment();
        }
        let is_move = matches!(command, Command::Action { .. }) && !is_follow_up(command);
        if is_move && self.assistant.holds_seat(self.session()) {
            return self.settle(Err(CommandError::Refused("It is the computer's turn".into())));
        }
        self.follow_turn();
        if is_move && self.handover.is_due() && !self.is_inspecting {
            return self.settle(Err(CommandError::Refused("It is the other player's turn".into())));
        }
        if std::mem::take(&mut self.is_being_started) && is_fatal_start(self.session(), command) {
            return false;
        }
        self.carry_out(command, false)
    }

    pub(super) fn refuse(&mut self, message: &str) {
        self.settle(Err(CommandError::Refused(message.into())));
    }

    fn carry_out(&mut self, command: &Command, is_of_assistant: bool) -> bool {
        if *command != Command::Pause {
            self.recorder.note_move(self.now);
        }
        let result = self.session_view.send(command, self.now);
        if result.is_ok() {
            if !is_follow_up(command) {
                self.refusal = None;
            }
            self.assistant.note(command, is_of_assistant);
        }
        self.settle(result)
    }

    /// Lets a program at the session. A run that nobody has begun is then as the console would have it.
    pub(super) fn drive<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        let is_racing = self.is_realtime() && (self.gate != ClockGate::FirstKey || self.session().time() > 0.0);
        let has_actions = self.session().journal().count_of_actions() > 0;
        let is_begun = has_actions || is_racing || self.session().status() != Status::Playing;
        if self.gate != ClockGate::Driven
            && !is_begun
            && let Ok(fresh) = self.session().as_it_began()
        {
            self.session_view.session = fresh;
            self.gate = ClockGate::Driven;
        }
        let before = self.session().snapshot().clone();
        let result = work(&mut self.session_view.session);
        if *self.session().snapshot() != before {
            self.session_view.jump();
            self.recorder.note_move(self.now);
        }
        self.session_view.take_cues(self.now);
        result
    }

    pub(super) fn keep_profile(&mut self, is_urgent: bool) {
        self.effects.extend(self.recorder.keep_profile(self.session_view.session(), self.now, is_urgent));
    }

    pub(super) fn take_profile(&mut self, stored: Option<Value>) {
        match self.recorder.profile.pull(&mut self.session_view.session, stored) {
            Ok(true) => self.begin(),
            result => _ = self.settle(result.map(drop)),
        }
    }

    /// A run is starting over.
    fn begin(&mut self) {
        self.gate = ClockGate::at_start(self.is_realtime());
        self.recorder.begin();
        self.assistant.start_over();
        self.handover = Handover::default();
        self.follow_turn();
        self.session_view.jump();
        self.session_view.take_cues(self.now);
        self.session_view.redraw(Viewpoint::default(), self.now);
    }

    fn follow_turn(&mut self) {
        self.handover.keep_up(self.session_view.session(), self.session_view.is_animating(), self.now);
    }

    fn settle(&mut self, result: Result<(), CommandError>) -> bool {
        match result {
            Ok(()) => return true,
            Err(CommandError::Script(problem)) => self.fail(problem, false),
            Err(refusal) => self.refusal = Some((refusal.to_string(), self.now + REFUSAL_SECONDS)),
        }
        false
    }

    fn fail(&mut self, problem: Problem, is_reload: bool) {
        if self.fault.as_ref().is_none_or(|fault| fault.problem != problem) {
            self.effects.push(Effect::Fault(problem.clone()));
        }
        // Old scripts that still work go on running.
        let must_pause = !is_reload && self.session().status() == Status::Playing;
        let has_paused = must_pause || self.fault.as_ref().is_some_and(|fault| fault.has_paused);
        let needs_restart = is_reload && self.session().needs_restart();
        self.fault = Some(Fault { problem, is_reload, needs_restart, has_paused });
        if must_pause {
            self.session_view.send(&Command::Pause, self.now).ok();
        }
        self.pause = PauseStyle::Label;
    }

    /// A run that is paused already keeps its style.
    fn pause_with_menu(&mut self) {
        if self.session().status() == Status::Playing {
            self.send(&Command::Pause);
            self.pause = PauseStyle::Menu;
        }
    }

    fn pause_with_label(&mut self) {
        if self.session().status() == Status::Playing {
            self.send(&Command::Pause);
        }
        self.pause = PauseStyle::Label;
    }

    fn resume(&mut self) {
        self.play_on_from_moment();
        if self.is_paused() && self.send(&Command::Resume) && self.is_realtime() {
            self.gate.count_down(self.now);
        }
        self.fault.take_if(|fault| !fault.is_reload);
    }

    /// Makes the moment on screen the present, and forgets what followed it.
    fn play_on_from_moment(&mut self) {
        if let Some(at) = self.past_moment() {
            self.session_view.session.rewind(at);
            self.session_view.session.apply(&Command::Resume).ok();
            self.session_view.jump();
        }
        self.moment = None;
    }
}

/// Whether it lets go of a hold, or goes on with a sweep.
fn is_follow_up(command: &Command) -> bool {
    matches!(command, Command::Action { args, .. } if args.last() == Some(&Value::Bool(false)))
}
