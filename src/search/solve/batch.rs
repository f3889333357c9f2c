//! Trying every move in some positions. It changes nothing that is shared, so threads can each take a share.

use std::collections::BTreeSet;
use std::ops::Range;

use super::expander::{Expander, Outcome};
use crate::model::problem::Problem;
use crate::search::error::SearchError;
use crate::search::state::visited::{Id, Visited, hash};
use crate::search::task::TaskContext;

/// A position that waits for its moves to be tried.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub id: Id,
    /// As it was when the position was queued. If that has gone down since, it has been queued again.
    pub depth: u32,
}

/// A position that is new, or that a shorter way has been found to.
pub struct Child {
    pub parent: Waiting,
    pub hash: u64,
    /// Where it is in [`ExpandedBatch::bytes`].
    pub packed: Range<usize>,
    /// `None` for a dead end.
    pub estimate: Option<u32>,
}

#[derive(Default)]
pub struct ExpandedBatch {
    pub children: Vec<Child>,
    pub bytes: Vec<u8>,
    /// What cut it short: a position with a winning move, or a halt.
    pub end: Option<Result<Waiting, SearchError>>,
    pub doubt: Option<Problem>,
    pub has_met_chance: bool,
    /// Only a last look fills it.
    pub actions_tried: BTreeSet<String>,
    pub memo_bytes: u64,
}

impl ExpandedBatch {
    pub async fn gather(expander: &mut Expander, visited: &Visited, share: &[Waiting], context: &TaskContext) -> Self {
        let mut batch = Self::default();
        for &parent in share {
            match batch.add_children(expander, visited, parent, context).await {
                Ok(false) => continue,
                Ok(true) => batch.end = Some(Ok(parent)),
                Err(error) => batch.end = Some(Err(error)),
            }
            break;
        }
        batch.doubt.clone_from(&expander.guard.doubt);
        batch.has_met_chance = expander.guard.has_met_chance;
        if share.is_empty() {
            batch.actions_tried = expander.actions_tried();
        }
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
        let (first, mut has_win) = (self.children.len(), false);
        expander.go_to(visited.packed(parent.id));
        for &id in expander.candidates(context)?.iter() {
            let start = self.bytes.len();
            match expander.try_move(id, context, &mut self.bytes)? {
                Outcome::Moved => self.keep_if_new(start, parent, visited),
                Outcome::Won => {
                    has_win = true;
                    break;
                }
                Outcome::NoMove | Outcome::Ended => {}
            }
            context.yield_now().await;
        }
        if expander.uses_estimate() {
            for child in &mut self.children[first..] {
                expander.go_to(&self.bytes[child.packed.clone()]);
                child.estimate = expander.estimate(context)?;
                context.yield_now().await;
            }
        }
        Ok(has_win)
    }

    #[inline]
    fn keep_if_new(&mut self, start: usize, parent: Waiting, visited: &Visited) {
        let hash = hash(&self.bytes[start..]);
        if visited.find(hash, &self.bytes[start..]).is_some_and(|known| visited.depth(known) <= parent.depth + 1) {
            self.bytes.truncate(start);
        } else {
            self.children.push(Child { parent, hash, packed: start..self.bytes.len(), estimate: Some(1) });
        }
    }
}
