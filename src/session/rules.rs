//! A game's rules as a function: a snapshot and a command give a snapshot. They keep no history.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::content::library::Library;
use crate::content::source::Source;
use crate::model::census::Census;
use crate::model::command::Command;
use crate::model::frame::{Cues, Frame, Scene};
use crate::model::limits;
use crate::model::manifest::{Action, Clock, Manifest};
use crate::model::pack::Label;
use crate::model::problem::Problem;
use crate::model::profile;
use crate::model::reads::Read;
use crate::model::snapshot::{Snapshot, Status};
use crate::model::spec::RunSpec;
use crate::model::text::{printable, unknown};
use crate::model::timers::seconds;
use crate::model::value::Value;
use crate::script::{Failure, Printer, Program, Turn};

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

/// An action with arguments that have been checked.
pub(super) struct Move<'a> {
    action: &'a Action,
    /// A held action's last one says whether it is down.
    args: Vec<Value>,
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

impl Move<'_> {
    pub fn is_release(&self) -> bool {
        self.action.is_held && self.args.last() == Some(&Value::Bool(false))
    }

    /// Whether it is a part of the step of undo before it.
    pub fn joins_undo(&self) -> bool {
        self.action.joins_undo || (self.action.is_sweep && self.args.last() == Some(&Value::Bool(false)))
    }

    pub fn into_command(self) -> Command {
        Command::Action { name: self.action.name.clone(), args: self.args }
    }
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

    /// Runs `work`, whose calls are all on `run`, and says what they read of a `state` that has no class and shares nothing.
    pub(crate) fn traced<T>(&self, run: &Snapshot, work: impl FnOnce() -> T) -> (T, Option<Vec<Read>>) {
        self.program.traced(&run.state, work)
    }

    /// What the scripts hold outside `state`.
    pub(crate) fn census(&self) -> Result<Census, Problem> {
        self.program.census()
    }

    fn charge(&self, steps: u64) {
        self.steps.set(self.steps.get() + steps);
    }

    /// The steps that actions, timers and `game.search` have taken under these rules.
    pub(crate) fn steps(&self) -> u64 {
        self.steps.get()
    }

    /// The steps of the latest call, which may have been a draw.
    pub(crate) fn latest_steps(&self) -> u64 {
        self.program.steps_used()
    }

    /// Whether the latest call looked at the clock or a timer.
    pub(crate) fn has_read_clock(&self) -> bool {
        self.program.has_read_clock()
    }

    pub(crate) fn manifest(&self) -> &Rc<Manifest> {
        &self.program.manifest
    }

    /// `None` when the defaults are the level.
    pub(crate) fn level_source(&self) -> Option<&Source> {
        self.program.level.source.as_deref()
    }

    pub(crate) fn level_map(&self) -> Option<&str> {
        self.program.level.map()
    }

    pub(crate) fn draw(&self, run: &Snapshot, is_paused: bool, scene: &Scene) -> Result<Frame, Problem> {
        self.program.draw(run, is_paused, scene)
    }

    /// It gives the texts that these rules were loaded from, whatever has been saved since.
    pub(crate) fn library(&self) -> &Library {
        self.program.library()
    }

    pub(crate) fn level_label(&self) -> &Label {
        &self.program.level.label
    }

    pub(crate) fn level_options(&self) -> &BTreeMap<String, Value> {
        &self.program.level.options
    }

    /// How many levels the level's file has, if it is a pack.
    pub(crate) fn pack_size(&self) -> Option<usize> {
        self.program.level.pack.as_ref().map(|pack| pack.levels.len())
    }

    /// Every file read so far.
    pub(crate) fn sources(&self) -> Vec<Rc<Source>> {
        self.program.sources()
    }

    /// The names of the functions on `game`, sorted.
    pub(crate) fn rule_names(&self) -> &[String] {
        self.program.rules()
    }

    /// The other names on `game`.
    pub(crate) fn data_names(&self) -> Vec<String> {
        self.program.data_names()
    }

    /// The path to what `rule`, which is `draw` or `text`, changes in its copy of `state` or `profile`.
    pub(crate) fn change_made_by(&self, rule: &str, run: &Snapshot, scene: &Scene) -> Result<Option<String>, Problem> {
        if self.program.has_rule(rule) { self.program.change_made_by(rule, run, scene) } else { Ok(None) }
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

/// A release ends the hold that has its arguments, or else the one that differs only in its cell.
fn note_hold(held: &mut Vec<(String, Vec<Value>)>, chosen: &Move) {
    let (name, args) = (&chosen.action.name, &chosen.args[..chosen.args.len() - 1]);
    let mut ended = held.iter().position(|hold| hold.0 == *name && hold.1 == args);
    if ended.is_none() && chosen.is_release() && chosen.action.takes_cell {
        ended = held.iter().position(|hold| hold.0 == *name && hold.1.get(2..) == args.get(2..));
    }
    if let Some(at) = ended {
        held.remove(at);
    }
    if !chosen.is_release() {
        held.push((name.clone(), args.to_vec()));
    }
}

/// The arguments as the rule gets them: cells in whole numbers, and the flag of a held action or a sweep.
fn check_arguments(run: &Snapshot, action: &Action, args: &[Value]) -> Result<Vec<Value>, String> {
    let (args, flag) = action.split_flag(args)?;
    let mut args = args.to_vec();
    for cell in args.chunks_mut(2).take(action.cell_count()) {
        let wrong = || format!("the command is `{}`, with whole numbers", action.usage());
        let (row, col) = cell[0].as_whole().zip(cell[1].as_whole()).ok_or_else(wrong)?;
        let board = run.board().ok_or("there are no cells, since state.board is not a grid")?;
        if !row.try_into().ok().zip(col.try_into().ok()).is_some_and(|cell| board.contains(cell)) {
            let (rows, cols) = (board.rows(), board.cols());
            return Err(format!("({row}, {col}) is outside the board, which has {rows} rows and {cols} columns"));
        }
        cell.clone_from_slice(&[Value::Int(row), Value::Int(col)]);
    }
    if action.has_flag() {
        args.push(Value::Bool(flag));
    }
    Ok(args)
}
