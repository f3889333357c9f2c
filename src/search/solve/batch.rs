//! Trying every move in some positions. It changes nothing that is shared, so threads can each take a share.

use std::collections::BTreeSet;
use std::ops::Range;

use super::expander::{Explorer, Outcome};
use crate::model::problem::Problem;
use crate::search::error::Halt;
use crate::search::state::visited::{Id, Visited, hash};
use crate::search::task::Pace;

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
    /// Where it is in [`Harvest::bytes`].
    pub packed: Range<usize>,
    /// `None` for a dead end.
    pub estimate: Option<u32>,
}

#[derive(Default)]
pub struct Harvest {
    pub children: Vec<Child>,
    pub bytes: Vec<u8>,
    /// What cut it short: a position with a winning move, or a halt.
    pub end: Option<Result<Waiting, Halt>>,
    pub doubt: Option<Problem>,
    pub has_met_chance: bool,
    /// Only a last look fills it.
    pub actions_tried: BTreeSet<String>,
    pub shortcut_bytes: u64,
}

impl Harvest {
    pub async fn gather(explorer: &mut Explorer, visited: &Visited, share: &[Waiting], pace: &Pace) -> Self {
        let mut harvest = Self::default();
        for &parent in share {
            match harvest.add_children(explorer, visited, parent, pace).await {
                Ok(false) => continue,
                Ok(true) => harvest.end = Some(Ok(parent)),
                Err(halt) => harvest.end = Some(Err(halt)),
            }
            break;
        }
        harvest.doubt.clone_from(&explorer.guard.doubt);
        harvest.has_met_chance = explorer.guard.has_met_chance;
        if share.is_empty() {
            harvest.actions_tried = explorer.actions_tried();
        }
        harvest.shortcut_bytes = explorer.bytes();
        harvest
    }

    /// Returns whether a move wins.
    async fn add_children(
        &mut self,
        explorer: &mut Explorer,
        visited: &Visited,
        parent: Waiting,
        pace: &Pace,
    ) -> Result<bool, Halt> {
        let (first, mut has_win) = (self.children.len(), false);
        explorer.go_to(visited.packed(parent.id));
        for &id in explorer.candidates(pace)?.iter() {
            let start = self.bytes.len();
            match explorer.try_move(id, pace, &mut self.bytes)? {
                Outcome::Moved => self.keep_if_new(start, parent, visited),
                Outcome::Won => {
                    has_win = true;
                    break;
                }
                Outcome::NoMove | Outcome::Ended => {}
            }
            pace.breathe().await;
        }
        if explorer.uses_estimate() {
            for child in &mut self.children[first..] {
                explorer.go_to(&self.bytes[child.packed.clone()]);
                child.estimate = explorer.estimate(pace)?;
                pace.breathe().await;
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
