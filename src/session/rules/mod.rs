//! A game's rules as a function: a snapshot and a command give a snapshot. They keep no history.

pub mod arguments;
pub mod identity;
pub mod inspection;
pub mod moves;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use crate::content::library::Library;
use crate::grid::Grid;
use crate::model::frame::{Cues, Frame, Scene};
use crate::model::limits;
use crate::model::manifest::{Clock, Manifest};
use crate::model::problem::Problem;
use crate::model::puzzle::Puzzle;
use crate::model::run::command::Command;
use crate::model::run::profile;
use crate::model::run::snapshot::{Snapshot, Status};
use crate::model::run::spec::RunSpec;
use crate::model::run::timers::seconds;
use crate::model::text::{printable, unknown};
use crate::model::value::Value;
use crate::script::{Failure, Printer, Program, Turn};
use arguments::{Move, check_arguments, note_hold};

/// What raising and reporting a refusal costs.
const STEPS_PER_REFUSAL: u64 = 3000;

/// A game with its level and mods, loaded. The rules remember nothing between calls, so any snapshot of
/// that level may be stepped at any time. They stay on one thread; load them again for another.
///
/// ```
/// use gridling::{Library, Rules, RunSpec, Status};
///
/// let rules = Rules::load(&Library::built_in(), &RunSpec::new("mines").set("map", "*.."))?;
/// let start = rules.start(1)?;
/// assert_eq!(rules.step(&start, "dig 1 1")?.status(), Status::Lost);
/// assert_eq!(rules.step(&start, "dig 1 3")?.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rules {
    pub(super) program: Program,
    /// What `start` begins with.
    first_profile: Value,
    steps: Cell<u64>,
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// It is not a command of this game, or the rules do not allow it now.
    #[error("{0}")]
    Refused(String),
    /// A script failed. The rule that failed changed nothing.
    #[error(transparent)]
    Script(#[from] Problem),
}

pub(super) fn refused(message: &str) -> CommandError {
    CommandError::Refused(printable(message))
}

/// One stretch of a wait: up to a timer's firing and through it, or the rest after the last.
pub(super) struct Tick {
    pub turn: Turn,
    pub passed_ms: u64,
    /// The rule that fired, if one did.
    pub rule: Option<Arc<str>>,
    /// The most that replaying it could cost.
    pub steps: u64,
}

pub(super) enum WaitFault {
    /// A firing failed. The ticks before it stand.
    Broken(Problem),
    /// The firings together were too much work, so none of them may stand.
    TooLong(Problem),
}

impl Rules {
    /// Loads the game, level, mods and options of `spec`. Its seed plays no part.
    pub fn load(library: &Library, spec: &RunSpec) -> Result<Self, Problem> {
        Self::load_with(library, spec, Rc::default())
    }

    /// The run as `game.start` sets it up.
    pub fn start(&self, seed: u64) -> Result<Snapshot, Problem> {
        Ok(self.program.start(seed, &self.first_profile)?.after)
    }

    /// The run after an action, such as `dig 3 4`, or a `wait`. The other commands need the history that
    /// a [`Session`](crate::Session) keeps, and are refused.
    pub fn step(&self, before: &Snapshot, line: &str) -> Result<Snapshot, CommandError> {
        match Command::parse(line).map_err(|fault| refused(&fault))? {
            Command::Action { name, args } => {
                let chosen = self.check(before, &name, &args)?;
                Ok(self.program.unseen(|| self.make(before, &chosen))?.after)
            }
            Command::Wait { ms } => {
                let mut after = before.clone();
                match self.wait(before, ms, |tick| after = tick.turn.after) {
                    Ok(()) => Ok(after),
                    Err(WaitFault::Broken(problem) | WaitFault::TooLong(problem)) => Err(problem.into()),
                }
            }
            Command::Mark { cell, value } => self.mark(before, cell, value),
            other => Err(refused(&format!("`{other}` needs a session, since the rules keep no history"))),
        }
    }

    pub(crate) fn load_with(library: &Library, spec: &RunSpec, printer: Rc<Printer>) -> Result<Self, Problem> {
        Ok(Self {
            program: Program::load(library, spec, printer)?,
            first_profile: first_profile(spec)?,
            steps: Cell::new(0),
        })
    }

    /// The move that `name` and `args` mean, if the game has it and is not over.
    pub(super) fn check(&self, before: &Snapshot, name: &str, args: &[Value]) -> Result<Move<'_>, CommandError> {
        let Some(action) = self.manifest().action(name) else {
            let actions = self.manifest().actions.iter().map(|action| action.name.as_str());
            let known = actions.chain(["wait", "pause", "resume", "undo", "redo", "restart", "new"]);
            return Err(refused(&unknown("command", name, known)));
        };
        let args = check_arguments(before, action, args).map_err(|fault| refused(&fault))?;
        if !action.is_after_win {
            require_running(before)?;
        } else if before.status() != Status::Won {
            return Err(refused("That is only for after a win"));
        }
        Ok(Move { action, args })
    }

    pub(super) fn make(&self, before: &Snapshot, chosen: &Move) -> Result<Turn, CommandError> {
        let mut before = Snapshot { has_acted: true, ..before.clone() };
        if chosen.action.is_after_win {
            before.ending = None;
            before.has_won = true;
        }
        if chosen.action.is_held {
            note_hold(&mut before.held, chosen);
        }
        self.call(before, &chosen.action.name, &chosen.args).map_err(|failure| match failure {
            Failure::Refused(problem) => CommandError::Refused(problem.message),
            Failure::Broken(problem) => CommandError::Script(problem),
        })
    }

    /// The run with a pencil mark made or rubbed out.
    pub(super) fn mark(
        &self,
        before: &Snapshot,
        cell: crate::grid::Cell,
        value: i32,
    ) -> Result<Snapshot, CommandError> {
        let action = self.manifest().writing().ok_or_else(|| refused("This game has no pencil marks"))?;
        let args = [cell.0, cell.1, value].map(|part| Value::Int(part.into()));
        check_arguments(before, action, &args).map_err(|fault| refused(&fault))?;
        require_running(before)?;
        if before.board().and_then(|board| board.get(cell)) != Some(0) {
            return Err(refused("Only an empty cell takes pencil marks"));
        }
        let mut after = Snapshot { has_acted: true, ..before.clone() };
        after.set_marks(cell, if value == 0 { 0 } else { before.marks_at(cell) ^ (1 << value) });
        Ok(after)
    }

    pub(super) fn is_clock_running(&self, run: &Snapshot) -> bool {
        run.ending.is_none() && (run.has_acted || self.manifest().clock != Clock::FirstAction)
    }

    /// Moves the clock on by `ms`. Each firing is a transaction of its own, and `each` gets them in turn.
    pub(super) fn wait(&self, start: &Snapshot, ms: u64, mut each: impl FnMut(Tick)) -> Result<(), WaitFault> {
        let (until_ms, steps_before) = (start.clock_ms + ms, self.steps());
        let mut now = start.clone();
        while self.is_clock_running(&now) {
            let timer = now.timers.take_due(until_ms);
            let passed_ms = timer.as_ref().map_or(until_ms, |timer| timer.due_ms).saturating_sub(now.clock_ms);
            now.clock_ms += passed_ms;
            let Some(timer) = timer else {
                each(Tick { turn: idle(now), passed_ms, rule: None, steps: 0 });
                break;
            };
            if self.steps() - steps_before > limits::WAIT_STEPS {
                let message =
                    format!("the timers of `wait {}` ran too long and were stopped; wait less at a time", seconds(ms));
                return Err(WaitFault::TooLong(self.problem_in(&timer.rule, message)));
            }
            self.charge(4 * now.timers.0.len() as u64);
            let turn = match self.call(now.clone(), &timer.rule, &timer.args) {
                Ok(turn) => turn,
                // Nobody asked for this firing, so there is nobody to tell.
                Err(Failure::Refused(_)) => {
                    self.charge(STEPS_PER_REFUSAL);
                    idle(now)
                }
                Err(Failure::Broken(problem)) => return Err(WaitFault::Broken(problem)),
            };
            now = turn.after.clone();
            each(Tick {
                turn,
                passed_ms,
                rule: Some(timer.rule),
                steps: self.program.steps_used() + STEPS_PER_REFUSAL,
            });
        }
        Ok(())
    }

    /// Lets go of every held action. A pause or an undo must go through, so a rule that fails is passed over.
    pub(super) fn release_held(&self, start: &Snapshot, mut each: impl FnMut(Turn)) {
        let mut now = Snapshot { held: Vec::new(), ..start.clone() };
        each(idle(now.clone()));
        for (name, args) in &start.held {
            let args = [&args[..], &[Value::Bool(false)]].concat();
            if now.ending.is_none()
                && let Ok(turn) = self.call(now.clone(), name, &args)
            {
                now = turn.after.clone();
                each(turn);
            }
        }
    }

    fn call(&self, before: Snapshot, rule: &str, args: &[Value]) -> Result<Turn, Failure> {
        let turn = self.program.call(before, rule, args);
        self.charge(self.program.steps_used());
        turn
    }

    pub(super) fn ask(&self, run: &Snapshot, function: &str, args: &[Value]) -> Result<Value, Problem> {
        let answer = self.program.ask(run, function, args);
        self.charge(self.program.steps_used());
        answer
    }

    fn charge(&self, steps: u64) {
        self.steps.set(self.steps.get() + steps);
    }

    /// The steps that actions, timers and `game.search` have taken under these rules.
    pub(crate) fn steps(&self) -> u64 {
        self.steps.get()
    }

    pub(crate) fn manifest(&self) -> &Rc<Manifest> {
        &self.program.manifest
    }

    pub(crate) fn draw(&self, run: &Snapshot, is_paused: bool, scene: &Scene) -> Result<Frame, Problem> {
        if self.manifest().search.has_redeal && scene.viewer.is_none() {
            return self.program.draw(run, is_paused, &Scene { viewer: self.usual_viewer(run)?, ..scene.clone() });
        }
        self.program.draw(run, is_paused, scene)
    }

    pub(super) fn text(&self, run: &Snapshot, is_paused: bool) -> Result<Vec<String>, Problem> {
        self.program.text(run, is_paused, self.usual_viewer(run)?)
    }

    /// In a game with hidden information: the person to move, or else the first person.
    fn usual_viewer(&self, run: &Snapshot) -> Result<Option<u32>, Problem> {
        let search = &self.manifest().search;
        if !search.has_redeal {
            return Ok(None);
        }
        let mover = run.ending.is_none().then(|| self.turn(run)).transpose()?;
        Ok(mover.filter(|&player| search.computer_at(player).is_none()).or(search.first_person()))
    }

    /// A logic puzzle's rules, and the layer that has the player's entries.
    pub(crate) fn puzzle(&self, run: &Snapshot) -> Result<(Rc<Puzzle>, Grid), Problem> {
        self.program.puzzle(run)
    }

    /// A fault at the line where `rule` is defined.
    pub(crate) fn problem_in(&self, rule: &str, message: impl std::fmt::Display) -> Problem {
        self.program.problem_in(rule, message)
    }

    /// A fault at the first line that has `words`.
    pub(crate) fn problem_near(&self, words: &[&str], message: impl std::fmt::Display) -> Problem {
        self.program.problem_near(words, message)
    }
}

/// The profile that `spec` gives, or nil.
pub(super) fn first_profile(spec: &RunSpec) -> Result<Value, Problem> {
    spec.profile.as_ref().map_or(Ok(Value::Nil), profile::from_json).map_err(Problem::wrong_call)
}

pub(super) fn require_running(run: &Snapshot) -> Result<(), CommandError> {
    if run.ending.is_some() { Err(refused("The game is over")) } else { Ok(()) }
}

/// A turn in which no rule did anything.
fn idle(after: Snapshot) -> Turn {
    Turn { after, result: Value::Nil, cues: Cues::default(), unranked: None, joins_undo: false }
}
