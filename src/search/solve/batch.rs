//! Trying every move in some positions. It changes nothing that is shared, so threads can each take a share.

use std::ops::Range;

use super::expander::{Expander, Lesson, Outcome};
use super::recall::EstimateInputs;
use crate::model::problem::Problem;
use crate::search::error::SearchError;
use crate::search::pool::Round;
use crate::search::state::visited::{Id, Visited, hash};
use crate::search::task::TaskContext;

/// A position that waits for its moves to be tried.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub id: Id,
    /// As it was when the position was queued. If that has gone down since, it has been queued again.
    pub depth: u32,
    pub estimate: u32,
}

/// A position that is new, or that a shorter way has been found to.
pub struct Child {
    pub parent: Waiting,
    pub hash: u64,
    /// Where it is in [`ExpandedBatch::bytes`].
    pub packed: Range<usize>,
    /// `None` for a dead end.
    pub estimate: Option<u32>,
    /// Whether that is still its parent's, and may be wrong.
    needs_estimate: bool,
}

#[derive(Default)]
pub struct ExpandedBatch {
    pub children: Vec<Child>,
    pub bytes: Vec<u8>,
    /// What cut it short: a position with a winning move, or a halt.
    pub end: Option<Result<Waiting, SearchError>>,
    pub doubt: Option<Problem>,
    pub has_met_chance: bool,
    pub lessons: Vec<Lesson>,
    pub has_untraced_estimate: bool,
    pub memo_bytes: u64,
}

/// Some of the most promising positions, in shares.
pub struct Expansion {
    pub visited: Visited,
    pub waiting: Vec<Waiting>,
    pub share_size: usize,
    pub number: u64,
    /// From the round before.
    pub lessons: Vec<Lesson>,
    pub estimate_inputs: EstimateInputs,
}

impl Round<Expander> for Expansion {
    type Output = ExpandedBatch;

    fn jobs(&self) -> usize {
        self.waiting.len().div_ceil(self.share_size)
    }

    async fn run(&self, job: usize, expander: &mut Expander, context: &TaskContext) -> ExpandedBatch {
        if std::mem::replace(&mut expander.round, self.number) != self.number {
            self.lessons.iter().for_each(|lesson| expander.study(lesson));
            expander.estimate_inputs.clone_from(&self.estimate_inputs);
        }
        let share = self.waiting.chunks(self.share_size).nth(job).unwrap_or_default();
        ExpandedBatch::gather(expander, &self.visited, share, context).await
    }
}

impl ExpandedBatch {
    async fn gather(expander: &mut Expander, visited: &Visited, share: &[Waiting], context: &TaskContext) -> Self {
        let mut batch = Self::default();
        for &parent in share {
            match batch.add_children(expander, visited, parent, context).await {
                Ok(false) => continue,
                Ok(true) => batch.end = Some(Ok(parent)),
                Err(error) => batch.end = Some(Err(error)),
            }
            break;
        }
        // In a loop of their own, these lookups wait for memory side by side.
        let is_known = |child: &Child| {
            let known = visited.find(child.hash, &batch.bytes[child.packed.clone()]);
            known.is_some_and(|known| visited.depth(known) <= child.parent.depth + 1)
        };
        batch.children.retain(|child| !is_known(child));
        batch.estimate(expander, context).await;
        batch.has_untraced_estimate = expander.has_untraced_estimate;
        batch.doubt.clone_from(&expander.guard.doubt);
        batch.has_met_chance = expander.guard.has_met_chance;
        batch.lessons = std::mem::take(&mut expander.lessons);
        batch.memo_bytes = expander.bytes();
        batch
    }

    /// Returns whether a move wins.
    async fn add_children(
        &mut self,
        expander: &mut Expander,
        visited: &Visited,
        parent: Waiting,
        context: &TaskContext,
    ) -> Result<bool, SearchError> {
        let way_back = visited.packed(visited.parent(parent.id));
        expander.go_to(visited.packed(parent.id));
        for &id in expander.candidates(context)?.iter() {
            let start = self.bytes.len();
            match expander.try_move(id, context, &mut self.bytes)? {
                Outcome::Moved if self.bytes[start..] == *way_back => self.bytes.truncate(start),
                Outcome::Moved => self.children.push(Child {
                    parent,
                    hash: hash(&self.bytes[start..]),
                    packed: start..self.bytes.len(),
                    estimate: Some(parent.estimate),
                    needs_estimate: expander.uses_estimate() && expander.has_changed_estimate,
                }),
                Outcome::Won => return Ok(true),
                Outcome::NoMove | Outcome::Ended => {}
            }
            context.yield_now().await;
        }
        Ok(false)
    }

    /// A fault cuts the batch short there.
    async fn estimate(&mut self, expander: &mut Expander, context: &TaskContext) {
        for (at, child) in self.children.iter_mut().enumerate().filter(|(_, child)| child.needs_estimate) {
            expander.go_to(&self.bytes[child.packed.clone()]);
            match expander.estimate(context) {
                Ok(estimate) => child.estimate = estimate,
                Err(problem) => {
                    self.end = Some(Err(problem.into()));
                    return self.children.truncate(at);
                }
            }
            context.yield_now().await;
        }
    }
}
