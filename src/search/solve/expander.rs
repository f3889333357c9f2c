//! Makes the moves of packed positions, on one thread. It takes a remembered result if there is one, and else runs the rules.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::guard::Guard;
use super::plan::Plan;
use super::recall::{EstimateInputs, Reading, Recall};
use super::wrapping::wrap;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::snapshot::{Snapshot, Status};
use crate::search::error::{SearchError, refuse_timers};
use crate::search::state::codec::{Decoded, StateCodec, cannot_come_apart};
use crate::search::state::packing::{Changes, pack};
use crate::search::state::parts::as_tree;
use crate::search::state::position::{Position, Query};
use crate::search::task::TaskContext;
use crate::session::{Rules, Session};

/// What a remembered result costs, and what is spent around a real call, in steps.
const STEPS_PER_MEMO_HIT: u64 = 60;
const STEPS_AROUND_CALL: u64 = 600;
const LONGEST_ESTIMATE: f64 = 1e6;

/// The number of a command.
pub type MoveId = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    NoMove,
    Moved,
    Won,
    /// In any other way.
    Ended,
}

/// What the expanders of one search have in common.
#[derive(Clone)]
pub struct ExpanderSetup {
    pub codec: Arc<StateCodec>,
    pub plan: Plan,
    pub avoids_chance: bool,
    pub is_guarded: bool,
    /// For each thread.
    pub memo_bytes: usize,
}

/// An estimate at a packed position, and what it depends on.
pub struct Lesson(Box<[u8]>, pub Vec<Query>, Option<u32>);

pub struct Expander {
    session: Session,
    setup: ExpanderSetup,
    position: Position,
    /// The same position, once the rules have needed it.
    decoded: Option<Rc<Decoded>>,
    commands: IndexSet<Command, FxBuildHasher>,
    listings: Recall<Rc<[MoveId]>>,
    steps: Recall<(Outcome, Changes)>,
    estimates: Recall<Option<u32>>,
    reading: Reading,
    /// The estimates that it has had to ask the rules for, until they are taken for the other threads.
    pub lessons: Vec<Lesson>,
    /// Whether it has made an estimate that gave no lesson.
    pub has_untraced_estimate: bool,
    pub estimate_inputs: EstimateInputs,
    /// Whether the latest move may have changed the estimate.
    pub has_changed_estimate: bool,
    /// The latest round whose lessons it has had.
    pub round: u64,
    pub guard: Guard,
}

impl Expander {
    pub fn new(session: Session, setup: ExpanderSetup) -> Result<Self, Problem> {
        let bytes = setup.memo_bytes / 4;
        Ok(Self {
            position: Position::new(&setup.codec.usual),
            decoded: None,
            commands: IndexSet::default(),
            listings: Recall::new(bytes),
            steps: Recall::new(bytes),
            estimates: Recall::new(2 * bytes),
            reading: Reading::new(&setup.codec),
            lessons: Vec::new(),
            has_untraced_estimate: false,
            estimate_inputs: EstimateInputs::unknown(),
            has_changed_estimate: true,
            round: 0,
            guard: if setup.is_guarded { Guard::new(session.rules())? } else { Guard::default() },
            session,
            setup,
        })
    }

    pub fn rules(&self) -> &Rules {
        self.session.rules()
    }

    pub fn uses_estimate(&self) -> bool {
        self.setup.plan.uses_estimate
    }

    pub fn command(&self, id: MoveId) -> &Command {
        &self.commands[id as usize]
    }

    pub fn bytes(&self) -> u64 {
        (self.listings.memo.bytes() + self.steps.memo.bytes() + self.estimates.memo.bytes()) as u64
    }

    pub fn go_to(&mut self, packed: &[u8]) {
        self.position.go_to(packed, &self.setup.codec.usual);
        self.decoded = None;
    }

    pub fn candidates(&mut self, context: &TaskContext) -> Result<Rc<[MoveId]>, Problem> {
        if let Some(known) = self.listings.get(0, &self.position) {
            return Ok(known.clone());
        }
        let list = if self.setup.plan.trusts_moves { Rules::likely_candidates } else { Rules::candidates };
        let (commands, queries) = self.call(context, self.listings.is_paying(), list)?;
        if self.rules().manifest().search.lists_all_moves() && self.rules().has_read_clock() {
            self.guard.note_clock(self.session.rules());
        }
        let ids: Rc<[MoveId]> =
            commands.into_iter().map(|command| self.commands.insert_full(command).0 as MoveId).collect();
        if let Some(queries) = queries {
            self.listings.memo.learn(0, &self.position, &queries, ids.clone(), size_of_val(&*ids));
        }
        Ok(ids)
    }

    /// If the outcome is `Moved`, the position that it leads to is added to `bytes`.
    #[inline]
    pub fn try_move(&mut self, id: MoveId, context: &TaskContext, bytes: &mut Vec<u8>) -> Result<Outcome, SearchError> {
        let Some((outcome, writes)) = self.steps.get(id, &self.position) else {
            return self.make_move(id, context, bytes);
        };
        context.spend(STEPS_PER_MEMO_HIT);
        if *outcome == Outcome::Moved {
            self.position.pack_after(writes, &self.setup.codec.usual, bytes);
            self.has_changed_estimate = self.estimate_inputs.heed(&self.position, writes);
        }
        Ok(*outcome)
    }

    /// The fewest moves that may still be needed, or `None` at a dead end.
    pub fn estimate(&mut self, context: &TaskContext) -> Result<Option<u32>, Problem> {
        if let Some(known) = self.estimates.get(0, &self.position) {
            context.spend(STEPS_PER_MEMO_HIT);
            return Ok(*known);
        }
        let (moves, queries) = self.call(context, self.estimates.is_paying(), Rules::estimate)?;
        let moves = (moves != f64::INFINITY).then(|| moves.ceil().clamp(1.0, LONGEST_ESTIMATE) as u32);
        self.has_untraced_estimate |= queries.is_none();
        if let Some(queries) = queries {
            self.estimates.memo.learn(0, &self.position, &queries, moves, 0);
            self.lessons.push(Lesson(pack(&self.position.changes).into(), queries, moves));
        }
        Ok(moves)
    }

    /// Takes an estimate from another thread.
    pub fn study(&mut self, Lesson(packed, queries, moves): &Lesson) {
        self.go_to(packed);
        self.estimates.memo.learn(0, &self.position, queries, *moves, 0);
    }

    /// What it has not seen yet, it looks for now.
    pub fn doubt(&mut self) -> Result<Option<Problem>, Problem> {
        self.guard.look(self.session.rules())?;
        Ok(self.guard.doubt.clone())
    }

    /// The actions that have been among the candidates.
    pub fn actions_tried(&self) -> BTreeSet<String> {
        self.commands.iter().filter_map(Command::action_name).map(str::to_owned).collect()
    }

    fn make_move(&mut self, id: MoveId, context: &TaskContext, bytes: &mut Vec<u8>) -> Result<Outcome, SearchError> {
        let (command, before) = (self.command(id).clone(), self.decode());
        let (mut after, mut queries) =
            self.call(context, self.steps.is_paying(), |rules, run| rules.attempt(run, &command))?;
        if self.rules().has_read_clock() && after.as_ref().is_none_or(|after| after.status() != Status::Won) {
            self.guard.note_clock(self.session.rules());
        }
        let has_drawn = |after: &Snapshot| after.generator != before.run.generator;
        if after.as_ref().map_or_else(|| self.rules().was_refused_by_chance(&before.run), has_drawn) {
            if self.setup.avoids_chance {
                return Err(SearchError::Chance);
            }
            self.guard.has_met_chance = true;
        }
        if after.as_ref().is_some_and(cannot_come_apart) && !before.is_whole() {
            // Equal fields are kept once, and from here on they would be taken for one table in two places.
            after = self
                .rules()
                .attempt(&Snapshot { state: as_tree(&before.run.state), ..before.run.clone() }, &command)?;
            queries = None;
        }
        if let Some(counter) = &self.setup.plan.wraps {
            after = after.map(|after| wrap(self.rules(), counter, (&before.run, &command), after)).transpose()?;
        }
        let (outcome, writes) = match after {
            None => (Outcome::NoMove, Vec::new()),
            Some(after) => self.judge(&before, &after)?,
        };
        if outcome == Outcome::Moved {
            self.position.pack_after(&writes, &self.setup.codec.usual, bytes);
            self.has_changed_estimate = true;
        }
        if self.note_changes(&writes) {
            queries = None;
        }
        if let Some(queries) = queries {
            let size = size_of_val(&*writes);
            self.steps.memo.learn(id.into(), &self.position, &queries, (outcome, writes), size);
        }
        Ok(outcome)
    }

    /// Returns whether that has made it forget all that it knew.
    fn note_changes(&mut self, changes: &Changes) -> bool {
        let is_news = self.reading.note_changes(&self.setup.codec, changes);
        if is_news {
            self.listings.memo.forget();
            self.steps.memo.forget();
            self.estimates.memo.forget();
        }
        is_news
    }

    fn judge(&self, before: &Decoded, after: &Snapshot) -> Result<(Outcome, Changes), SearchError> {
        refuse_timers(self.rules(), after)?;
        let codec = &self.setup.codec;
        Ok(match after.status() {
            Status::Won => (Outcome::Won, Vec::new()),
            Status::Lost | Status::Tie => (Outcome::Ended, Vec::new()),
            _ => {
                let changes = codec.encode(after, Some((before, &self.position.codes)));
                let writes = self.position.writes_towards(&changes, &codec.usual);
                (if writes.is_empty() { Outcome::NoMove } else { Outcome::Moved }, writes)
            }
        })
    }

    fn decode(&mut self) -> Rc<Decoded> {
        let Position { codes, changes } = &self.position;
        self.decoded.get_or_insert_with(|| Rc::new(self.setup.codec.decode(codes, changes))).clone()
    }

    /// Lets `work` at the rules. With `traces`, it also says what the result depends on, if that is known.
    fn call<T>(
        &mut self,
        context: &TaskContext,
        traces: bool,
        work: impl FnOnce(&Rules, &Snapshot) -> Result<T, Problem>,
    ) -> Result<(T, Option<Vec<Query>>), Problem> {
        let here = self.decode();
        // Another thread may have made the move that led here.
        self.note_changes(&self.position.changes.clone());
        let rules = self.session.rules();
        let steps = rules.steps();
        let (result, reads) = if traces && !here.is_whole() {
            rules.traced(&here.run, || work(rules, &here.run))
        } else {
            (work(rules, &here.run), None)
        };
        context.spend(rules.steps() - steps + STEPS_AROUND_CALL);
        self.guard.after_call(rules)?;
        Ok((result?, reads.map(|reads| self.reading.queries(&self.setup.codec, &reads))))
    }
}
