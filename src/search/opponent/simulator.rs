//! The rules as a thinking player may use them: within an amount of work, and with dice of its own.

use std::hash::{Hash, Hasher};

use crate::model::run::command::Command;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::{Ending, Snapshot};
use crate::search::error::{SearchError, refuse_timers};
use crate::search::task::TaskContext;
use crate::session::Rules;

/// What the search itself spends on a move that it tries.
const STEPS_PER_TRIAL: u64 = 200;

pub struct Simulator<'a> {
    pub rules: &'a Rules,
    pub context: &'a TaskContext,
    /// The work at which it must stop.
    until: u64,
    steps_counted: u64,
}

pub struct Trial {
    pub after: Snapshot,
    /// Whether the move drew a random number, so that this is only one way that it may go.
    pub was_chance: bool,
}

impl<'a> Simulator<'a> {
    pub fn new(rules: &'a Rules, context: &'a TaskContext) -> Self {
        Self { rules, context, until: u64::MAX, steps_counted: rules.steps() }
    }

    pub fn allow_until(&mut self, work: u64) {
        self.until = work;
    }

    /// Counts the work so far, and halts if it is too much.
    pub async fn rest(&mut self) -> Result<(), SearchError> {
        let steps = self.rules.steps();
        self.context.spend(steps - self.steps_counted + STEPS_PER_TRIAL);
        self.steps_counted = steps;
        if self.context.work() > self.until {
            return Err(SearchError::Spent);
        }
        self.context.yield_now().await;
        Ok(())
    }

    /// `None` if the command is no move. The run's own generator is never used: `luck` decides any chance.
    pub async fn make(&mut self, run: &Snapshot, command: &Command, luck: u64) -> Result<Option<Trial>, SearchError> {
        self.rest().await?;
        let before = Snapshot { generator: RunRng::new(luck), ..run.clone() };
        let Some(after) = self.rules.after_move(&before, command)? else { return Ok(None) };
        refuse_timers(self.rules, &after)?;
        Ok(Some(Trial { was_chance: after.generator != before.generator, after }))
    }

    /// It is the same on every machine, and knows nothing of the generator.
    pub fn fingerprint(&self, run: &Snapshot) -> u64 {
        let mut hasher = Portable::default();
        self.rules.fields_that_count(run).for_each(|field| field.hash(&mut hasher));
        (&run.profile, &run.ending).hash(&mut hasher);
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
