//! The course of a run: its clock, pauses, faults, reloads and looking back. It knows no key or button.

use super::counsel::{Counsel, Deed, Standing, Want};
use super::effect::Effect;
use super::gate::Gate;
use super::prover::Finding;
use super::record::{self, Outcome, Record};
use super::stage::{Stage, Viewpoint};
use crate::content::assets::MEDIA;
use crate::content::names::extension;
use crate::model::command::Command;
use crate::model::manifest::Clock;
use crate::model::problem::Problem;
use crate::model::record::FEWEST_ACTIONS_THAT_MATTER;
use crate::model::search::HELPED;
use crate::model::snapshot::{Snapshot, Status};
use crate::model::value::Value;
use crate::session::{CommandError, ProfileLink, Reloaded, Session, Timeline};

/// After a stall, such as a laptop asleep, the run's clock moves on by no more than these seconds.
const LONGEST_STEP: f64 = 2.0;
const LONGEST_REALTIME_STEP: f64 = 0.25;
const REFUSAL_SECONDS: f64 = 1.8;
/// Stepping through the timeline of a ranked run would be an undo in all but name.
const INSPECTED: &str = "the inspector was opened";

pub struct Course {
    pub(super) stage: Stage,
    pub(super) gate: Gate,
    pub(super) record: Record,
    pub(super) counsel: Counsel,
    pub(super) is_focused: bool,
    pub(super) has_tools: bool,
    pub(super) now: f64,
    pub(super) effects: Vec<Effect>,
    /// The run that a restart or a new game took the place of.
    given_up: Option<Session>,
    pause: PauseStyle,
    fault: Option<Fault>,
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
}

/// A few keys pressed after a slip of the hand don't make a run that is more worth getting back.
fn outweighs(run: &Session, older: &Session) -> bool {
    let actions = |run: &Session| {
        run.journal().commands().iter().filter(|command| matches!(command, Command::Action { .. })).count()
    };
    actions(run) >= actions(older).min(FEWEST_ACTIONS_THAT_MATTER)
}

impl Course {
    pub(super) fn new(mut session: Session, now: f64) -> Self {
        session.keep_timeline();
        let mut course = Self {
            stage: Stage::new(session),
            gate: Gate::Open,
            record: Record::default(),
            counsel: Counsel::default(),
            is_focused: true,
            has_tools: true,
            now,
            effects: Vec::new(),
            given_up: None,
            pause: PauseStyle::Menu,
            fault: None,
            is_inspecting: false,
            moment: None,
            refusal: None,
            owed: 0.0,
        };
        course.begin();
        course
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn session(&self) -> &Session {
        self.stage.session()
    }

    pub fn counsel(&self) -> &Counsel {
        &self.counsel
    }

    /// Whether a person has been waiting for a search.
    pub fn is_thinking(&self) -> bool {
        self.counsel.is_thinking(self.now)
    }

    pub fn can_get_back(&self) -> bool {
        self.given_up.is_some()
    }

    pub fn gate(&self) -> Gate {
        self.gate
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn is_trial(&self) -> bool {
        self.record.is_trial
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
        self.session().is_hidden() && (self.shows_menu() || self.session().unranked().is_none())
    }

    /// How the run ended, once it is time for the game-over panel.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.record.outcome.as_ref().filter(|outcome| outcome.is_shown && self.past_moment().is_none())
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_ref().filter(|(_, until)| self.now <= *until).map(|(message, _)| message.as_str())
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
        self.past_moment().is_some() || self.session().status() == Status::Playing
    }

    /// The one way in for a person's commands. Returns whether it was carried out.
    pub(super) fn send(&mut self, command: &Command) -> bool {
        if *command != Command::Pause {
            self.play_on_from_moment();
        }
        let is_move = matches!(command, Command::Action { args, .. } if args.last() != Some(&Value::Bool(false)));
        if is_move && self.counsel.holds_seat(self.session()) {
            return self.settle(Err(CommandError::Refused("It is the computer's turn".into())));
        }
        self.carry_out(command, false)
    }

    fn carry_out(&mut self, command: &Command, is_of_counsel: bool) -> bool {
        if *command != Command::Pause {
            self.record.note_move(self.now);
        }
        let result = self.stage.send(command, self.now);
        if result.is_ok() {
            self.refusal.take_if(
                |_| !matches!(command, Command::Action { args, .. } if args.last() == Some(&Value::Bool(false))),
            );
            self.counsel.note(command, is_of_counsel);
        }
        self.settle(result)
    }

    /// Plays a solution from the position on screen.
    pub(super) fn show_solution(&mut self, commands: Vec<Command>) {
        self.resume();
        self.counsel.show(commands);
    }

    fn ask_for(&mut self, want: Want) {
        let search = &self.session().manifest().search;
        let is_offered = search.is_declared && (want == Want::Hint || search.is_puzzle());
        match self.counsel.finding().cloned() {
            _ if self.counsel.is_showing() => self.counsel.ask_for(Want::Nothing),
            Some(Finding::Solvable { commands, .. }) if want == Want::Solution => self.show_solution(commands),
            _ if is_offered && self.session().status() == Status::Playing => self.counsel.ask_for(want),
            _ => {}
        }
    }

    fn take_counsel(&mut self) {
        let (session, moment) = (self.stage.session(), self.past_moment());
        let standing = Standing {
            session,
            shown: session.snapshot_at(moment),
            is_live: moment.is_none() && self.gate != Gate::Driven,
            is_animating: self.stage.is_animating(),
            is_inspecting: self.is_inspecting,
            now: self.now,
        };
        let Some(deed) = self.counsel.keep_up(&standing) else { return };
        if matches!(deed, Deed::ShowMove(_) | Deed::HintGiven) {
            self.stage.session.mark_unranked(HELPED);
        }
        self.record.was_shown |= matches!(deed, Deed::ShowMove(_));
        match deed {
            Deed::ComputerMoves(command) | Deed::ShowMove(command) => {
                if !self.carry_out(&command, true) {
                    self.counsel.start_over();
                }
            }
            Deed::HintGiven => self.refusal = None,
            Deed::Tell(message) => _ = self.settle(Err(CommandError::Refused(message))),
            Deed::Fail(problem) => self.fail(problem, false),
        }
    }

    /// Lets a program at the session. A run that nobody has begun is then as the console would have it.
    pub(super) fn drive<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        let is_racing = self.is_realtime() && (self.gate != Gate::FirstKey || self.session().time() > 0.0);
        let is_begun = self.session().snapshot().has_acted || is_racing || self.session().status() != Status::Playing;
        if self.gate != Gate::Driven
            && !is_begun
            && let Ok(fresh) = self.session().as_it_began()
        {
            self.stage.session = fresh;
            self.gate = Gate::Driven;
        }
        let before = self.session().snapshot().clone();
        let result = work(&mut self.stage.session);
        if *self.session().snapshot() != before {
            self.stage.jump();
            self.record.note_move(self.now);
        }
        self.stage.take_cues(self.now);
        result
    }

    pub(super) fn keep_profile(&mut self, is_urgent: bool) {
        self.effects.extend(self.record.keep_profile(self.stage.session(), self.now, is_urgent));
    }

    pub(super) fn take_profile(&mut self, stored: Option<Value>) {
        match self.record.profile.pull(&mut self.stage.session, stored) {
            Ok(true) => self.begin(),
            result => _ = self.settle(result.map(drop)),
        }
    }

    pub(super) fn request(&mut self, request: Request) {
        match request {
            Request::Pause => self.pause(PauseStyle::Menu),
            Request::Resume => self.resume(),
            Request::Menu => self.pause = PauseStyle::Menu,
            Request::Undo if self.session().journal().can_undo() || self.given_up.is_none() || self.is_over() => {
                self.step_through_history(&Command::Undo)
            }
            Request::Undo | Request::GetBack => {
                if let Some(run) = self.given_up.take() {
                    self.get_back(run);
                }
            }
            Request::Copy => self.copy(),
            Request::Redo => self.step_through_history(&Command::Redo),
            Request::Restart | Request::NewGame => self.start_over(request),
            Request::Inspector => {
                self.is_inspecting = !self.is_inspecting;
                self.moment = None;
                self.stage.session.mark_unranked(INSPECTED);
            }
            Request::ShowMoment(at) => self.show_moment(at),
            Request::PlayOn => {
                self.play_on_from_moment();
                self.pause(PauseStyle::Menu);
                self.resume();
            }
            Request::ReplayMoves => self.reload(true, &[]),
            Request::Hint => self.ask_for(Want::Hint),
            Request::ShowMe => self.ask_for(Want::Solution),
        }
    }

    /// A realtime run gets its keys first, so that a turn made just in time counts. Any other gets
    /// its time first, so that none from before a first click is charged to the run.
    pub(super) fn begin_frame(&mut self, elapsed: f64) {
        if self.gate != Gate::Open || !self.is_realtime() {
            self.advance(elapsed.min(LONGEST_STEP));
        } else if !self.is_paused() {
            self.owed = elapsed.min(LONGEST_REALTIME_STEP);
        }
    }

    pub(super) fn end_frame(&mut self) {
        let owed = std::mem::take(&mut self.owed);
        self.advance(owed);
        self.take_counsel();
    }

    /// Runs `game.draw`. Returns whether the next frame should come soon.
    pub(super) fn redraw(&mut self, viewpoint: Viewpoint) -> bool {
        let was_fine = self.stage.draw_problem.is_none();
        let is_moving = self.stage.redraw(viewpoint, self.now);
        if let Some(problem) = self.stage.draw_problem.clone()
            && (was_fine || self.fault.is_none())
        {
            self.fail(problem, false);
        }
        self.record.keep_up(&self.stage, self.now, &mut self.effects);
        let is_racing = self.is_realtime()
            && self.session().is_clock_running()
            && !matches!(self.gate, Gate::FirstKey | Gate::Driven);
        let awaits_result = self.record.outcome.as_ref().is_some_and(|outcome| !outcome.is_shown);
        is_moving || is_racing || awaits_result || self.counsel.is_busy()
    }

    /// `changed` names the files, as they are shown.
    pub(super) fn reload(&mut self, by_replay: bool, changed: &[String]) {
        let session = &mut self.stage.session;
        let reloaded = if by_replay { session.reload_by_replay() } else { session.reload() };
        let has_new_asset = changed.iter().any(|file| MEDIA.contains(&&*extension(file)));
        let was_broken = self.fault.as_ref().is_some_and(|fault| fault.is_reload);
        let notice = match reloaded {
            Err(problem) => return self.fail(problem, true),
            Ok(Reloaded::Unchanged) if !has_new_asset && !was_broken => return,
            Ok(Reloaded::Restarted) => {
                self.begin();
                Effect::Notice("The level changed, so the run restarted", String::new())
            }
            Ok(Reloaded::Replayed) => match self.session().journal().timeline().and_then(Timeline::difference) {
                Some((_, what)) => Effect::Notice("Replayed; the first difference is in {}", what.into()),
                None => Effect::Notice("Replayed; the run is the same", String::new()),
            },
            Ok(_) => Effect::Notice("Reloaded {}", changed.last().cloned().unwrap_or_default()),
        };
        self.effects.push(notice);
        self.stage.draw_problem = None;
        self.pause = if self.session().unranked().is_some() { PauseStyle::Label } else { PauseStyle::Menu };
        let fault = self.fault.take();
        if fault.is_some_and(|fault| fault.has_paused) && self.is_focused {
            self.resume();
        }
    }

    /// A run is starting over.
    fn begin(&mut self) {
        self.gate = Gate::at_start(self.is_realtime());
        self.record.begin();
        self.counsel.start_over();
        self.stage.jump();
        self.stage.take_cues(self.now);
        self.stage.redraw(Viewpoint::default(), self.now);
    }

    fn advance(&mut self, seconds: f64) {
        if self.gate.lets_time_through(self.now) && self.past_moment().is_none() {
            let result = self.stage.advance(seconds, self.now);
            self.settle(result);
        }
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
            self.stage.send(&Command::Pause, self.now).ok();
        }
        self.pause = PauseStyle::Label;
    }

    fn pause(&mut self, style: PauseStyle) {
        if self.session().status() == Status::Playing {
            self.send(&Command::Pause);
            self.pause = style;
        }
    }

    fn resume(&mut self) {
        self.play_on_from_moment();
        if self.is_paused() && self.send(&Command::Resume) && self.is_realtime() {
            self.gate.count_down(self.now);
        }
        self.fault.take_if(|fault| !fault.is_reload);
    }

    fn step_through_history(&mut self, command: &Command) {
        let is_done = self.send(command);
        // A step is the person's move with the computer's answers.
        let has_more = |course: &Self| {
            let (session, journal) = (course.session(), course.session().journal());
            let can_step = if *command == Command::Undo { journal.can_undo() } else { journal.can_redo() };
            can_step && session.manifest().search.count_of_people() > 0 && course.counsel.holds_seat(session)
        };
        while is_done && has_more(self) && self.send(command) {}
        if is_done && self.is_realtime() {
            self.pause(PauseStyle::Label);
            self.pause = PauseStyle::Label;
        }
    }

    fn start_over(&mut self, request: Request) {
        let before = record::is_under_way(self.session()).then(|| self.session().fork());
        // Its save stays, until the store puts it aside for the new run's.
        self.effects.extend(self.record.save(self.stage.session(), self.now));
        let result = if request == Request::Restart {
            self.stage.send(&Command::Restart, self.now)
        } else {
            self.stage.session.start_fresh()
        };
        if !self.settle(result) {
            return;
        }
        self.fault.take_if(|fault| !fault.is_reload || fault.needs_restart);
        if let Some(before) =
            before.filter(|before| self.given_up.as_ref().is_none_or(|older| outweighs(before, older)))
        {
            self.given_up = Some(before);
            self.effects.push(Effect::Notice("Undo brings the last run back", String::new()));
        }
        self.take_up();
    }

    fn get_back(&mut self, mut run: Session) {
        self.effects.extend(self.record.save(self.stage.session(), self.now));
        run.note_given_up();
        std::mem::swap(&mut self.stage.session, &mut run);
        self.given_up = None;
        self.take_up();
        // The scripts may have been saved since, and the profile changed.
        self.reload(false, &[]);
        self.record.profile = ProfileLink::of_resumed_run();
        self.record.note_move(self.now);
        self.resume();
    }

    /// The session is another run now.
    fn take_up(&mut self) {
        self.moment = None;
        self.begin();
        if self.is_inspecting {
            self.stage.session.mark_unranked(INSPECTED);
        }
    }

    fn copy(&mut self) {
        match self.session().text_to_copy() {
            Ok(Some(text)) => self.effects.push(Effect::Copy(text)),
            Ok(None) => _ = self.settle(Err(CommandError::Refused("There is nothing to copy".into()))),
            Err(problem) => self.fail(problem, false),
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        let Some(name) = self.session().manifest().paste.clone() else { return };
        let command = Command::Action { name, args: vec![text.into()] };
        // It must be a line that a save and a play file can hold.
        match Command::parse(&command.to_string()) {
            Ok(_) => _ = self.send(&command),
            Err(fault) => _ = self.settle(Err(CommandError::Refused(fault))),
        }
    }

    /// Looking back stops the clock, and coming back to the end leaves the run paused.
    fn show_moment(&mut self, at: usize) {
        let shown = (at < self.last_moment()).then_some(at);
        if shown.is_none() && self.past_moment().is_some() {
            self.pause(PauseStyle::Label);
            self.pause = PauseStyle::Label;
        }
        self.moment = shown;
        self.stage.jump();
    }

    /// Makes the moment on screen the present, and forgets what followed it.
    fn play_on_from_moment(&mut self) {
        if let Some(at) = self.past_moment() {
            self.stage.session.rewind(at);
            self.stage.session.apply(&Command::Resume).ok();
            self.stage.jump();
        }
        self.moment = None;
    }
}
