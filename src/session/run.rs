//! One run: the rules, where they have brought it, and its journal. Every command comes in through `apply`.

use std::rc::Rc;

use super::journal::Journal;
use super::naming;
use super::rules::{CommandError, Rules, WaitFault, refused, require_running};
use super::timeline::Timeline;
use crate::content::library::Library;
use crate::grid::Grid;
use crate::model::command::Command;
use crate::model::frame::{Cues, Frame, Scene};
use crate::model::generator::Generator;
use crate::model::limits;
use crate::model::manifest::{Clock, Manifest, Undo};
use crate::model::problem::Problem;
use crate::model::search::Strength;
use crate::model::snapshot::{Snapshot, Status};
use crate::model::spec::RunSpec;
use crate::model::text::Text;
use crate::model::value::Value;
use crate::script::{Printer, Turn};

const COPY: &str = "clipboard.copy";

/// A run of one game, driven by the same commands that the console takes.
///
/// ```
/// use gridling::{Library, RunSpec, Session, Status};
///
/// let spec = RunSpec::new("mines").set("map", "*..");
/// let mut session = Session::start(&Library::built_in(), spec)?;
/// session.run("dig 1 3")?;
/// assert_eq!(session.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    pub(super) setup: Setup,
    pub(super) rules: Rc<Rules>,
    /// Newer rules that load but can't draw this run. A restart takes them.
    pub(super) newer: Option<Rc<Rules>>,
    /// What `start` made.
    pub(super) origin: Snapshot,
    pub(super) live: Live,
    pub(super) journal: Journal,
}

/// All that it takes to start the run again.
#[derive(Clone)]
pub(super) struct Setup {
    pub library: Library,
    pub spec: RunSpec,
    pub seed: u64,
    pub printer: Rc<Printer>,
}

/// The run as it stands: its snapshot, and what an undo must leave alone.
#[derive(Clone)]
pub(super) struct Live {
    pub now: Snapshot,
    pub is_paused: bool,
    pub unranked: Option<String>,
    /// Why the run will be unranked once its generator is no longer this one.
    pub known_seed: Option<(&'static str, Generator)>,
    cues: Cues,
}

impl Live {
    pub fn new(start: Turn) -> Self {
        Self { now: start.after, is_paused: false, unranked: start.unranked, known_seed: None, cues: start.cues }
    }

    pub fn note_any_draw(&mut self) {
        if let Some((reason, _)) = self.known_seed.take_if(|(_, untouched)| *untouched != self.now.generator) {
            self.unranked.get_or_insert_with(|| reason.to_owned());
        }
    }

    fn commit(&mut self, turn: Turn) -> Value {
        self.now = turn.after;
        self.note_any_draw();
        self.unranked = self.unranked.take().or(turn.unranked);
        self.cues.effects.retain(|effect| !turn.cues.stopped.contains(&effect.name));
        keep_latest(&mut self.cues.stopped, turn.cues.stopped, limits::EFFECTS);
        keep_latest(&mut self.cues.effects, turn.cues.effects, limits::EFFECTS);
        keep_latest(&mut self.cues.sounds, turn.cues.sounds, limits::SOUNDS);
        turn.result
    }
}

impl Session {
    /// Loads the scripts and starts a run.
    pub fn start(library: &Library, spec: RunSpec) -> Result<Self, Problem> {
        Self::start_with(library, spec, Rc::default())
    }

    /// Carries out one command line, such as `dig 3 4`, `wait 0.5` or `undo`, and returns what the
    /// action's function returned.
    pub fn run(&mut self, line: &str) -> Result<serde_json::Value, CommandError> {
        let (command, rules) = (Command::parse(line).map_err(|fault| refused(&fault))?, self.rules.clone());
        let result = rules.program.unseen(|| self.apply(&command));
        self.take_cues();
        result.map(|value| value.to_json())
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        self.live.now.status_when(self.live.is_paused)
    }

    /// `state.score`, or 0.
    pub fn score(&self) -> f64 {
        self.live.now.score()
    }

    /// The run's clock, in seconds.
    pub fn time(&self) -> f64 {
        self.live.now.time()
    }

    /// The seed of this run.
    pub fn seed(&self) -> u64 {
        self.setup.seed
    }

    /// `state.board`, if it is a grid.
    pub fn board(&self) -> Option<&Grid> {
        self.live.now.board()
    }

    /// The whole of `state`. Lists and grids are arrays.
    pub fn state(&self) -> serde_json::Value {
        self.live.now.state()
    }

    /// The board as the console shows it. It is empty while a pause hides the board.
    pub fn text(&self) -> Result<Vec<String>, Problem> {
        if self.is_hidden() { Ok(Vec::new()) } else { self.rules.program.text(&self.live.now, self.live.is_paused) }
    }

    /// Why this run may not enter a score table, if it may not.
    pub fn unranked(&self) -> Option<&str> {
        self.live.unranked.as_deref()
    }

    /// All that the run remembers at this moment.
    pub fn snapshot(&self) -> &Snapshot {
        &self.live.now
    }

    /// The rules that the run is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The commands that are moves now: those that the rules take, and that change something. `game.search.moves`
    /// says which to try; by default, all that a player could do.
    pub fn moves(&self) -> Result<Vec<String>, Problem> {
        self.printer().quietly(|| self.rules.moves(&self.live.now))
    }

    /// A copy of the run, its undo steps included, that goes its own way from here.
    pub fn fork(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            rules: self.rules.clone(),
            newer: self.newer.clone(),
            origin: self.origin.clone(),
            live: self.live.clone(),
            journal: self.journal.clone(),
        }
    }

    /// Carries out all of `command`, or nothing. Only a wait may stop part-way, at a timer that fails.
    pub(crate) fn apply(&mut self, command: &Command) -> Result<Value, CommandError> {
        match command {
            Command::Action { name, args } => return self.act(name, args),
            Command::Wait { ms } => self.wait(*ms)?,
            Command::Pause | Command::Resume => self.set_paused(command)?,
            Command::Undo | Command::Redo => self.step_through_history(command)?,
            Command::Restart => self.restart()?,
            Command::Profile(profile) => self.take_profile(profile)?,
            Command::New => self.start_anew(self.seed().wrapping_add(1))?,
        }
        Ok(Value::Nil)
    }

    /// Starts to keep moments. Front ends that can't rewind save the memory.
    pub(crate) fn keep_timeline(&mut self) {
        if self.journal.timeline.is_none() {
            self.journal.timeline = Some(Timeline::default());
            self.journal.mark(&self.live.now, self.live.is_paused, None);
        }
    }

    /// Goes back to a moment and forgets what followed.
    pub(crate) fn rewind(&mut self, to: usize) {
        let Some(moment) = self.journal.rewind(to) else { return };
        self.live.now = moment.snapshot.clone();
        self.live.is_paused = moment.is_paused;
        self.mark_unranked("it was rewound");
        // A replay can't stop between two timers that fire at one instant, so neither may this.
        self.wait(0).ok();
        self.take_cues();
    }

    pub(crate) fn mark_unranked(&mut self, reason: &str) {
        self.live.unranked.get_or_insert_with(|| reason.to_owned());
    }

    pub(crate) fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.live.cues)
    }

    /// About the files that have been read since this was last called.
    pub(crate) fn take_warnings(&self) -> Vec<Problem> {
        self.setup.printer.warnings.take()
    }

    /// The `after_win` actions that the rules would take now.
    pub(crate) fn ways_on(&self) -> Vec<String> {
        let names =
            self.manifest().actions.iter().filter(|action| action.is_after_win).map(|action| action.name.clone());
        let is_taken = |name: &String| !matches!(self.rules.step(&self.live.now, name), Err(CommandError::Refused(_)));
        self.printer().quietly(|| names.filter(is_taken).collect())
    }

    /// How well the computer plays, if it is its turn.
    pub(crate) fn computer_to_move(&self) -> Result<Option<Strength>, Problem> {
        if self.live.now.ending.is_some() {
            return Ok(None);
        }
        let player = self.printer().quietly(|| self.rules.turn(&self.live.now))?;
        Ok(self.manifest().search.computer_at(player))
    }

    /// Whether it is a game for one with no timers, as `run` stands.
    pub(crate) fn may_be_solved(&self, run: &Snapshot) -> bool {
        !self.manifest().search.has_turns() && self.manifest().clock != Clock::Realtime && run.timers.0.is_empty()
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.status() == Status::Paused && self.manifest().hide_paused
    }

    pub(crate) fn is_clock_running(&self) -> bool {
        !self.live.is_paused && self.rules.is_clock_running(&self.live.now)
    }

    /// A moment of the timeline, or with `None` the present.
    pub(crate) fn snapshot_at(&self, moment: Option<usize>) -> &Snapshot {
        moment.and_then(|at| self.journal.timeline()?.get(at)).map_or(&self.live.now, |moment| &moment.snapshot)
    }

    pub(crate) fn frame(&self, scene: &Scene) -> Result<Frame, Problem> {
        self.frame_of(&self.live.now, scene)
    }

    pub(crate) fn frame_of(&self, snapshot: &Snapshot, scene: &Scene) -> Result<Frame, Problem> {
        self.rules.draw(snapshot, self.live.is_paused, scene)
    }

    /// Runs the drawing code, as a window and a console would.
    pub(crate) fn try_showing(&self, scene: &Scene) -> Result<(Frame, Vec<String>), Problem> {
        Ok((self.frame(scene)?, self.rules.program.text(&self.live.now, self.live.is_paused)?))
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(crate) fn spec(&self) -> &RunSpec {
        &self.setup.spec
    }

    pub(crate) fn library(&self) -> &Library {
        &self.setup.library
    }

    pub(crate) fn manifest(&self) -> &Rc<Manifest> {
        self.rules.manifest()
    }

    pub(crate) fn printer(&self) -> &Printer {
        &self.setup.printer
    }

    pub(crate) fn level_title(&self) -> Text {
        naming::run_title(&self.rules, self.spec())
    }

    pub(crate) fn is_as_written(&self) -> bool {
        naming::is_as_written(&self.rules, self.spec())
    }

    /// What `game.clipboard` gives.
    pub(crate) fn text_to_copy(&self) -> Result<Option<String>, Problem> {
        let answer = if self.manifest().can_copy { self.rules.ask(&self.live.now, COPY, &[])? } else { Value::Nil };
        match answer {
            Value::Nil | Value::Bool(false) => Ok(None),
            Value::Text(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into())),
            other => Err(self.rules.problem_in(COPY, format!("game.{COPY} must return text or nil, not {other}"))),
        }
    }

    /// The name of this run's score table.
    pub(crate) fn score_key(&self) -> String {
        naming::score_key(&self.rules, self.spec())
    }

    fn act(&mut self, name: &str, args: &[Value]) -> Result<Value, CommandError> {
        let chosen = self.rules.check(&self.live.now, name, args)?;
        if self.live.is_paused {
            return Err(refused("The game is paused"));
        }
        let turn = self.rules.make(&self.live.now, &chosen)?;
        if chosen.joins_undo() || turn.joins_undo {
            self.journal.join();
        } else if !chosen.is_release() && self.manifest().undo != Undo::Never {
            // Letting go of a key is no step for undo to go back over.
            self.journal.remember(self.live.now.clone(), &turn.after);
        }
        let result = self.live.commit(turn);
        self.record(chosen.into_command());
        Ok(result)
    }

    fn wait(&mut self, ms: u64) -> Result<(), CommandError> {
        if self.live.is_paused {
            return Ok(());
        }
        let (start, unranked, known_seed) =
            (self.live.now.clone(), self.live.unranked.clone(), self.live.known_seed.clone());
        let position = self.journal.position();
        let waited = self.rules.wait(&start, ms, |tick| {
            self.live.commit(tick.turn);
            self.journal.log_wait(tick.passed_ms, tick.steps);
            if tick.rule.is_some() {
                self.journal.mark(&self.live.now, false, tick.rule);
            }
        });
        match waited {
            Ok(()) => Ok(()),
            Err(WaitFault::Broken(problem)) => Err(problem.into()),
            Err(WaitFault::TooLong(problem)) => {
                self.live = Live { now: start, is_paused: false, unranked, known_seed, cues: Cues::default() };
                self.journal.go_back_to(position);
                Err(problem.into())
            }
        }
    }

    fn set_paused(&mut self, command: &Command) -> Result<(), CommandError> {
        require_running(&self.live.now)?;
        let is_pause = *command == Command::Pause;
        if is_pause == self.live.is_paused {
            return Ok(());
        }
        if is_pause {
            self.release_held();
        }
        self.live.is_paused = is_pause;
        self.record(command.clone());
        Ok(())
    }

    fn step_through_history(&mut self, command: &Command) -> Result<(), CommandError> {
        let (undo, clock_ms) = (self.manifest().undo, self.live.now.clock_ms);
        if undo == Undo::Never {
            return Err(refused("This game has no undo"));
        }
        if *command == Command::Undo {
            self.live.now = self.journal.undo(&self.live.now).ok_or_else(|| refused("There is nothing to undo"))?;
            self.release_held();
        } else {
            self.live.now = self.journal.redo().ok_or_else(|| refused("There is nothing to redo"))?;
        }
        if undo == Undo::Unranked {
            self.mark_unranked("a move was undone");
        } else if self.manifest().scoring.is_time {
            // A time that is ranked must hold the time spent on moves that were taken back.
            self.live.now = Snapshot { has_acted: true, ..self.live.now.clone().moved_to(clock_ms) };
        }
        self.take_cues();
        self.record(command.clone());
        Ok(())
    }

    /// Undo must not bring back a profile from before this one, which would lose what another window added.
    fn take_profile(&mut self, profile: &Value) -> Result<(), CommandError> {
        if !self.manifest().has_profile() {
            return Err(refused("This game has no profile"));
        }
        self.live.now.profile = self.rules.program.whole_profile(profile);
        self.journal.forget_steps();
        self.record(Command::Profile(profile.clone()));
        Ok(())
    }

    fn release_held(&mut self) {
        self.rules.release_held(&self.live.now.clone(), |turn| {
            self.live.commit(turn);
        });
    }

    fn record(&mut self, command: Command) {
        self.journal.log(command);
        self.journal.mark(&self.live.now, self.live.is_paused, None);
    }
}

/// Cues pile up through a long wait, and only the last could still be seen or heard.
fn keep_latest<T>(kept: &mut Vec<T>, new: Vec<T>, most: usize) {
    kept.extend(new);
    if kept.len() > 2 * most {
        kept.drain(..kept.len() - most);
    }
}
