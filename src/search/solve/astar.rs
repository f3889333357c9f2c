//! The search for a shortest way to win: A*, which with no estimate is breadth-first. Threads try the moves, and what
//! they find is added in one fixed order, so the result does not depend on how many they are.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::batch::{ExpandedBatch, Expansion, Waiting};
use super::expander::{Expander, ExpanderSetup, Outcome};
use super::plan::Plan;
use super::recall::EstimateInputs;
use super::solution::{Limits, Solution};
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::search::error::SearchError;
use crate::search::pool::Pool;
use crate::search::state::codec::StateCodec;
use crate::search::state::packing::pack;
use crate::search::state::visited::{Id, MOST_MEGABYTES, Visited, hash};
use crate::search::task::{Progress, TaskContext};
use crate::session::{Checkpoint, Session};

const STEPS_PER_SHARE: u64 = 100_000;
/// With many small shares, no thread waits long for the last.
const SHARES_PER_THREAD: usize = 12;
const STEPS_PER_CHILD: u64 = 60;
/// Remembered results may take one part in this many of the memory.
const MEMO_SHARE: u64 = 4;

#[derive(Clone, Copy)]
pub struct Goal {
    pub limits: Limits,
    pub most_steps: u64,
    pub avoids_chance: bool,
    /// Estimates count this many times over. Above 1 it finds a solution sooner, but not the shortest.
    pub greed: u32,
    /// Whether it watches for state that is kept outside `state`.
    pub is_guarded: bool,
    /// Whether any solution will do, so that none is spent on proving it the shortest under a mod.
    pub takes_any: bool,
    /// Whether a logic puzzle is to be graded.
    pub wants_grade: bool,
}

impl From<Limits> for Goal {
    fn from(limits: Limits) -> Self {
        Self {
            limits,
            most_steps: u64::MAX,
            avoids_chance: false,
            greed: 1,
            is_guarded: true,
            takes_any: false,
            wants_grade: false,
        }
    }
}

pub struct AStar<'a> {
    goal: Goal,
    context: &'a TaskContext,
    codec: Arc<StateCodec>,
    pool: Pool<Expander>,
    visited: Visited,
    /// By the fewest moves that a solution through them could have.
    queue: BTreeMap<u32, VecDeque<Waiting>>,
    queued: usize,
    estimate_inputs: EstimateInputs,
    memo_bytes: u64,
    doubt: Option<Problem>,
    has_met_chance: bool,
}

enum End {
    Win(Waiting),
    NoMorePositions,
    Limit(String),
}

impl<'a> AStar<'a> {
    /// `session` is `from`, opened.
    pub fn new(
        from: &Checkpoint,
        session: Session,
        plan: &Plan,
        mut goal: Goal,
        context: &'a TaskContext,
    ) -> Result<Self, Problem> {
        goal.limits.threads = goal.limits.threads.max(1);
        goal.limits.megabytes = goal.limits.megabytes.min(MOST_MEGABYTES);
        let (codec, first) = StateCodec::new(session.snapshot(), &plan.ignore);
        let memo_bytes = (goal.limits.megabytes << 20) / MEMO_SHARE / goal.limits.threads as u64;
        let setup = ExpanderSetup {
            codec: Arc::new(codec),
            plan: plan.clone(),
            avoids_chance: goal.avoids_chance,
            is_guarded: goal.is_guarded,
            memo_bytes: usize::try_from(memo_bytes).unwrap_or(usize::MAX),
        };
        let mut expander = Expander::new(session, setup.clone())?;
        let mut visited = Visited::new();
        let first = pack(&first);
        let id = visited.add(hash(&first), &first, 0, 0);
        expander.go_to(&first);
        let estimate = if plan.uses_estimate { expander.estimate(context)? } else { Some(1) };
        let mut estimate_inputs = EstimateInputs::new();
        expander.lessons.drain(..).for_each(|lesson| estimate_inputs.add(&lesson.1));
        if expander.has_untraced_estimate || !plan.uses_estimate {
            estimate_inputs = EstimateInputs::unknown();
        }
        let (from, codec) = (from.clone(), setup.codec.clone());
        Ok(Self {
            queue: estimate
                .map(|moves| (moves, VecDeque::from([Waiting { id, depth: 0, estimate: moves }])))
                .into_iter()
                .collect(),
            queued: 1,
            estimate_inputs,
            visited,
            pool: Pool::new(expander, goal.limits.threads, move || Expander::new(from.open()?, setup.clone())),
            memo_bytes: 0,
            doubt: None,
            has_met_chance: false,
            goal,
            context,
            codec,
        })
    }

    /// Its solution has not been replayed yet.
    pub async fn search(mut self) -> Result<Solution, SearchError> {
        let end = self.spread().await?;
        let states = self.visited.count();
        let last = match end {
            End::Limit(limit) => {
                return Ok(Solution { is_cut_short: true, ..Solution::unknown(states, Problem::new(limit)) });
            }
            End::NoMorePositions => None,
            End::Win(last) => Some(last),
        };
        let found = match (last, self.last_doubt().await?) {
            (None, None) => Solution::of_ended_run(false),
            (None, Some(reason)) => Solution::unknown(states, reason),
            (Some(last), reason) => Solution {
                commands: self.way_through(last.id).await?,
                is_shortest: reason.is_none() && self.goal.greed == 1,
                reason,
                ..Solution::of_ended_run(true)
            },
        };
        Ok(Solution { states: states + usize::from(last.is_some()), has_met_chance: self.has_met_chance, ..found })
    }

    async fn spread(&mut self) -> Result<End, SearchError> {
        let (began, mut share_size, mut lessons) = (self.context.work(), 1, Vec::new());
        for number in 1.. {
            // A greedy search must soon take up what it finds.
            let shares = if self.goal.greed == 1 { SHARES_PER_THREAD * self.pool.threads() } else { 1 };
            let Some((bound, waiting)) = self.next_batch(share_size * shares) else { break };
            let (before, count) = (self.context.work(), waiting.len().max(1) as u64);
            let visited = std::mem::take(&mut self.visited);
            let (earlier, estimate_inputs) = (std::mem::take(&mut lessons), self.estimate_inputs.clone());
            let expansion = Expansion { visited, waiting, share_size, number, lessons: earlier, estimate_inputs };
            let (expansion, batches) = self.pool.run(expansion, self.context).await?;
            self.visited = expansion.visited;
            let steps_each = (self.context.work() - before) / count;
            share_size = (STEPS_PER_SHARE / steps_each.max(STEPS_PER_CHILD)).clamp(1, 2 * share_size as u64) as usize;
            if let Some(most) = batches.iter().map(|batch| batch.memo_bytes).max() {
                self.memo_bytes = most * self.pool.threads() as u64;
            }
            for mut batch in batches {
                batch.lessons.iter().for_each(|lesson| self.estimate_inputs.add(&lesson.1));
                if batch.has_untraced_estimate {
                    self.estimate_inputs = EstimateInputs::unknown();
                }
                if self.pool.threads() > 1 {
                    lessons.append(&mut batch.lessons);
                }
                if let Some(end) = self.add(batch, bound).await? {
                    return Ok(end);
                }
            }
            if let Some(limit) = self.limit_reached(bound, self.context.work() - began) {
                return Ok(End::Limit(limit));
            }
        }
        Ok(End::NoMorePositions)
    }

    /// Up to `most` of the most promising positions, and the bound that they share.
    fn next_batch(&mut self, most: usize) -> Option<(u32, Vec<Waiting>)> {
        let mut first = self.queue.first_entry()?;
        let (bound, count) = (*first.key(), most.min(first.get().len()));
        let is_current = |waiting: &Waiting| self.visited.depth(waiting.id) == waiting.depth;
        let batch = first.get_mut().drain(..count).filter(is_current).collect();
        if first.get().is_empty() {
            first.remove();
        }
        self.queued -= count;
        Some((bound, batch))
    }

    async fn add(&mut self, batch: ExpandedBatch, bound: u32) -> Result<Option<End>, SearchError> {
        let visited = &mut self.visited;
        self.doubt = self.doubt.take().or(batch.doubt);
        self.has_met_chance |= batch.has_met_chance;
        for child in batch.children {
            let Some(estimate) = child.estimate else { continue };
            if visited.depth(child.parent.id) != child.parent.depth {
                continue;
            }
            let (packed, depth) = (&batch.bytes[child.packed], child.parent.depth + 1);
            let id = match visited.find(child.hash, packed) {
                Some(known) if visited.depth(known) <= depth => continue,
                Some(known) => {
                    visited.set_way(known, child.parent.id, depth);
                    known
                }
                None if visited.count() >= self.goal.limits.states => {
                    return Ok(Some(End::Limit(format!("the limit of {} positions came first", visited.count()))));
                }
                None => visited.add(child.hash, packed, child.parent.id, depth),
            };
            // What bounds a position bounds all that follow it.
            let least = if self.goal.greed == 1 { bound } else { 0 };
            let own_bound = least.max(depth + estimate * self.goal.greed);
            self.queue.entry(own_bound).or_default().push_back(Waiting { id, depth, estimate });
            self.queued += 1;
            self.context.spend(STEPS_PER_CHILD);
            self.context.yield_now().await;
        }
        Ok(batch.end.transpose()?.map(End::Win))
    }

    fn limit_reached(&self, bound: u32, steps: u64) -> Option<String> {
        // A queue may have as much room again as it uses.
        let queue_bytes = (2 * self.queued * size_of::<Waiting>()) as u64;
        let bytes = self.visited.bytes() + self.codec.parts.bytes() + self.memo_bytes + queue_bytes;
        self.context.progress.set(Progress { states: self.visited.count(), bytes, moves: bound as usize });
        if self.queue.is_empty() {
            None
        } else if bytes >= self.goal.limits.megabytes << 20 {
            Some(format!("the limit of {} MB came first", self.goal.limits.megabytes))
        } else {
            (steps > self.goal.most_steps).then(|| "there are too many positions to try".into())
        }
    }

    /// Why the search proves nothing, if there is a reason.
    async fn last_doubt(&mut self) -> Result<Option<Problem>, Problem> {
        let (mut doubt, mut tried) = (self.doubt.take(), BTreeSet::new());
        let look = |expander: &mut Expander| (expander.doubt(), expander.actions_tried());
        for (own_doubt, own_actions) in self.pool.on_each(look, self.context).await? {
            doubt = doubt.or(own_doubt?);
            tried.extend(own_actions);
        }
        if doubt.is_some() || !self.goal.is_guarded {
            return Ok(doubt);
        }
        self.pool.local.rules().doubt_of_candidates(|action| tried.contains(action))
    }

    /// The moves to `last`, and the one that wins there. They are found again, so that no position has to keep its own.
    async fn way_through(&mut self, last: Id) -> Result<Vec<Command>, SearchError> {
        let (mut commands, mut bytes) = (Vec::new(), Vec::new());
        let (mut from, mut to) = (last, None);
        loop {
            self.pool.local.go_to(self.visited.packed(from));
            for &id in self.pool.local.candidates(self.context)?.iter() {
                bytes.clear();
                let outcome = self.pool.local.try_move(id, self.context, &mut bytes)?;
                if to
                    .map_or(outcome == Outcome::Won, |to| outcome == Outcome::Moved && bytes == self.visited.packed(to))
                {
                    commands.push(self.pool.local.command(id).clone());
                    break;
                }
                self.context.yield_now().await;
            }
            if self.visited.depth(from) == 0 {
                commands.reverse();
                return Ok(commands);
            }
            (from, to) = (self.visited.parent(from), Some(from));
        }
    }
}
