//! The rules as a thinking player may use them: within an amount of work, and with a random generator of its own.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::known_calls::{KnownCalls, Lesson, Notes};
use crate::model::manifest::site::{Size, size_of_grid};
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::{Ending, Snapshot};
use crate::search::error::{SearchError, refuse_timers};
use crate::search::state::codec::cannot_come_apart;
use crate::search::task::TaskContext;
use crate::session::{Rules, Session};

/// What the search itself spends on a move that it tries, on one that is listed, and on a call that it remembers.
const STEPS_PER_TRIAL: u64 = 200;
const STEPS_PER_LISTED_MOVE: u64 = 60;
const STEPS_PER_MEMO_HIT: u64 = 40;
/// Among the keys of moves, this one stands for `game.search.turn`.
const TURN: u64 = 0;

/// A command, with a number that stands for it on every thread and machine.
#[derive(Clone)]
pub struct Move {
    pub key: u64,
    pub command: Arc<Command>,
}

pub type Moves = Arc<[Move]>;

impl From<Command> for Move {
    fn from(command: Command) -> Self {
        Self { key: key_of(&command), command: Arc::new(command) }
    }
}

fn key_of(command: &Command) -> u64 {
    let mut hasher = Portable::default();
    command.hash(&mut hasher);
    hasher.finish()
}

/// One thread's copy of the rules.
pub struct Engine {
    pub session: Session,
    commands: FxHashMap<u64, Arc<Command>>,
    has_fixed_moves: bool,
    fixed_moves: Option<(Option<Size>, Moves)>,
}

impl Engine {
    pub fn new(session: Session) -> Self {
        let has_fixed_moves = session.rules().has_fixed_candidates();
        Self { session, commands: FxHashMap::default(), has_fixed_moves, fixed_moves: None }
    }
}

/// It lasts for one job, and what it does depends on nothing that its thread did before.
pub struct Simulator<'a> {
    engine: &'a mut Engine,
    known: &'a KnownCalls,
    pub context: &'a TaskContext,
    pub notes: Notes,
    /// The work at which it must stop.
    until: u64,
}

pub struct Trial {
    pub after: Snapshot,
    /// Whether the move drew a random number, so that this is only one way that it may go.
    pub was_chance: bool,
}

impl<'a> Simulator<'a> {
    pub fn new(engine: &'a mut Engine, known: &'a KnownCalls, context: &'a TaskContext, steps: u64) -> Self {
        Self { engine, known, context, notes: Notes::default(), until: context.work().saturating_add(steps) }
    }

    pub fn rules(&self) -> &Rules {
        self.engine.session.rules()
    }

    /// Halts if the work so far is too much.
    pub async fn rest(&mut self) -> Result<(), SearchError> {
        if self.context.work() > self.until {
            return Err(SearchError::Spent);
        }
        self.context.yield_now().await;
        Ok(())
    }

    /// Lets `work` at the rules, and counts its steps.
    pub fn call<T>(&self, work: impl Fn(&Rules) -> Result<T, Problem>) -> Result<T, Problem> {
        let rules = self.rules();
        loop {
            let (steps, files) = (rules.steps(), rules.source_count());
            let result = work(rules);
            // Only a VM's first call pays for a `require`, so that call is measured again.
            if rules.source_count() == files || result.is_err() {
                self.context.spend(rules.steps() - steps);
                return result;
            }
        }
    }

    /// Whether it is sure, with no call, that the command is no move.
    #[inline]
    pub fn is_known_refusal(&mut self, run: &Snapshot, tried: &Move) -> bool {
        if !self.known.refusals.is_paying() {
            return false;
        }
        let is_known = self.known.memo.recall(tried.key, run).is_some();
        self.notes.refusals.hits += u64::from(is_known);
        self.context.spend(if is_known { STEPS_PER_MEMO_HIT } else { 0 });
        is_known
    }

    /// `None` if the command is no move. The run's own generator is never used: `luck` decides any chance.
    pub async fn make(&mut self, run: &Snapshot, tried: &Move, luck: u64) -> Result<Option<Trial>, SearchError> {
        self.rest().await?;
        if self.is_known_refusal(run, tried) {
            return Ok(None);
        }
        self.context.spend(STEPS_PER_TRIAL);
        let before = Snapshot { generator: RunRng::new(luck), ..run.clone() };
        let attempt = |rules: &Rules| rules.after_move(&before, &tried.command);
        let Some(after) = self.call(attempt)? else {
            if self.known.refusals.is_paying() && !self.rules().was_refused_by_chance(&before) {
                self.notes.refusals.misses += 1;
                self.trace(tried.key, &before, 0, attempt)?;
            }
            return Ok(None);
        };
        refuse_timers(self.rules(), &after)?;
        Ok(Some(Trial { was_chance: after.generator != before.generator, after }))
    }

    pub fn turn(&mut self, run: &Snapshot) -> Result<u32, Problem> {
        let is_worth_recalling = self.known.turns.is_paying() && self.rules().manifest().search.has_turns();
        if is_worth_recalling && let Some(&player) = self.notes.turns.note(self.known.memo.recall(TURN, run)) {
            self.context.spend(STEPS_PER_MEMO_HIT);
            return Ok(player);
        }
        let player = self.call(|rules| rules.turn(run))?;
        if is_worth_recalling {
            self.trace(TURN, run, player, |rules| rules.turn(run))?;
        }
        Ok(player)
    }

    /// Makes a call again, to learn what its `result` depends on.
    fn trace<T>(
        &mut self,
        call: u64,
        run: &Snapshot,
        result: u32,
        work: impl Fn(&Rules) -> Result<T, Problem>,
    ) -> Result<(), Problem> {
        if cannot_come_apart(run) || self.rules().manifest().has_profile() {
            return Ok(());
        }
        let reads = self.call(|rules| Ok(rules.traced(run, || work(rules)).1))?;
        self.notes.lessons.extend(reads.map(|reads| Lesson { call, run: run.clone(), reads, result }));
        Ok(())
    }

    /// The commands that may be moves, the most promising first.
    pub fn candidates(&mut self, run: &Snapshot) -> Result<Moves, Problem> {
        let size = run.board().map(size_of_grid);
        if let Some((_, moves)) = self.engine.fixed_moves.as_ref().filter(|fixed| fixed.0 == size) {
            return Ok(moves.clone());
        }
        let listed = self.call(|rules| rules.likely_candidates(run))?;
        let shared = |command: Command| {
            let key = key_of(&command);
            Move { key, command: self.engine.commands.entry(key).or_insert_with(|| Arc::new(command)).clone() }
        };
        let moves: Moves = listed.into_iter().map(shared).collect();
        if self.engine.has_fixed_moves {
            self.engine.fixed_moves = Some((size, moves.clone()));
        } else {
            self.context.spend(STEPS_PER_LISTED_MOVE * moves.len() as u64);
        }
        Ok(moves)
    }

    /// It is the same on every machine, and knows nothing of the generator.
    pub fn fingerprint(&self, run: &Snapshot) -> u64 {
        let mut hasher = Portable::default();
        self.rules().fields_that_count(run).for_each(|field| field.hash(&mut hasher));
        (&run.profile, &run.ending).hash(&mut hasher);
        self.context.spend(run.state.size() as u64 * 4);
        hasher.finish()
    }
}

/// The player who has won, or `None` for a tie. `run.win` and `run.lose` speak of player 1.
pub fn winner(ending: &Ending) -> Option<u32> {
    match ending.winner {
        Some(Ending::TIE) => None,
        Some(player) => Some(player),
        None => Some(if ending.won { 1 } else { 2 }),
    }
}

/// Another number that follows from two.
pub fn mix(one: u64, other: u64) -> u64 {
    let product = u128::from(one ^ 0x243f_6a88_85a3_08d3) * u128::from(other ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

/// The usual hashers differ between machines of 32 and 64 bits, and a page must play as a desktop does.
#[derive(Default)]
struct Portable(u64);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.chunks(8) {
            self.write_u64(word.iter().fold(0, |whole, &byte| whole << 8 | u64::from(byte)));
        }
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0, word);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_isize(&mut self, word: isize) {
        self.write_u64(word as u64);
    }
}
