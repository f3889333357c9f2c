//! The search for a shortest way to win: A*, which with no estimate is breadth-first. Threads try the moves, and what
//! they find is added in one fixed order, so the result does not depend on how many they are.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::batch::{Harvest, Waiting};
use super::expander::{Explorer, Outcome, Terrain};
use super::plan::Plan;
use super::solution::{Limits, Solution};
use super::workers::Hand;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::search::error::Halt;
use crate::search::state::codec::Chart;
use crate::search::state::packing::pack;
use crate::search::state::visited::{Id, MOST_MEGABYTES, Visited, hash};
use crate::search::task::{Pace, Progress};
use crate::session::{Session, Standpoint};

/// Other threads are worth their VMs once the search has done this much alone.
const STEPS_ALONE: u64 = 3_000_000;
const STEPS_PER_SHARE: u64 = 1_000_000;
const STEPS_PER_CHILD: u64 = 60;
const MOST_THREADS: usize = 64;
/// Shortcuts may take one part in this many of the memory.
const SHORTCUT_SHARE: u64 = 4;

#[derive(Clone, Copy)]
pub struct Aim {
    pub limits: Limits,
    pub most_steps: u64,
    pub avoids_chance: bool,
    /// Estimates count this many times over. Above 1 it finds a solution sooner, but not the shortest.
    pub greed: u32,
    /// Whether it watches for state that is kept outside `state`.
    pub is_guarded: bool,
    /// Whether any solution will do, so that none is spent on proving it the shortest under a mod.
    pub takes_any: bool,
}

impl From<Limits> for Aim {
    fn from(limits: Limits) -> Self {
        Self { limits, most_steps: u64::MAX, avoids_chance: false, greed: 1, is_guarded: true, takes_any: false }
    }
}

pub struct Frontier<'a> {
    from: &'a Standpoint,
    aim: Aim,
    pace: &'a Pace,
    terrain: Terrain,
    explorer: Explorer,
    crew: Vec<Hand>,
    visited: Arc<Visited>,
    /// By the fewest moves that a solution through them could have.
    queue: BTreeMap<u32, VecDeque<Waiting>>,
    queued: usize,
    shortcut_bytes: u64,
    doubt: Option<Problem>,
    has_met_chance: bool,
}

enum End {
    Win(Waiting),
    NoMorePositions,
    Limit(String),
}

impl<'a> Frontier<'a> {
    /// `session` is `from`, opened.
    pub fn new(
        from: &'a Standpoint,
        session: Session,
        plan: &Plan,
        mut aim: Aim,
        pace: &'a Pace,
    ) -> Result<Self, Problem> {
        aim.limits.threads = aim.limits.threads.clamp(1, MOST_THREADS);
        aim.limits.megabytes = aim.limits.megabytes.min(MOST_MEGABYTES);
        let (chart, first) = Chart::new(session.snapshot(), &plan.ignore);
        let shortcut_bytes = (aim.limits.megabytes << 20) / SHORTCUT_SHARE / aim.limits.threads as u64;
        let terrain = Terrain {
            chart: Arc::new(chart),
            plan: plan.clone(),
            avoids_chance: aim.avoids_chance,
            is_guarded: aim.is_guarded,
            shortcut_bytes: usize::try_from(shortcut_bytes).unwrap_or(usize::MAX),
        };
        let mut explorer = Explorer::new(session, terrain.clone())?;
        let mut visited = Visited::default();
        let first = pack(&first);
        let id = visited.add(hash(&first), &first, 0, 0);
        explorer.go_to(&first);
        let estimate = if plan.uses_estimate { explorer.estimate(pace)? } else { Some(1) };
        Ok(Self {
            queue: estimate.map(|moves| (moves, VecDeque::from([Waiting { id, depth: 0 }]))).into_iter().collect(),
            queued: 1,
            visited: Arc::new(visited),
            crew: Vec::new(),
            shortcut_bytes: 0,
            doubt: None,
            has_met_chance: false,
            from,
            aim,
            pace,
            terrain,
            explorer,
        })
    }

    /// Its solution has not been replayed yet.
    pub async fn search(mut self) -> Result<Solution, Halt> {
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
                is_shortest: reason.is_none() && self.aim.greed == 1,
                reason,
                ..Solution::of_ended_run(true)
            },
        };
        Ok(Solution { states: states + usize::from(last.is_some()), has_met_chance: self.has_met_chance, ..found })
    }

    async fn spread(&mut self) -> Result<End, Halt> {
        let (began, mut share_size) = (self.pace.work(), 1);
        while let Some((bound, batch)) = self.next_batch(share_size * (1 + self.crew.len())) {
            let before = self.pace.work();
            let mut shares = batch.chunks(share_size.min(batch.len()).max(1));
            let own = shares.next().unwrap_or_default();
            let busy = shares.len().min(self.crew.len());
            for (share, hand) in shares.zip(&self.crew) {
                hand.give(&self.visited, share);
            }
            let mut harvests = vec![Harvest::gather(&mut self.explorer, &self.visited, own, self.pace).await];
            let steps_each = (self.pace.work() - before) / own.len().max(1) as u64;
            share_size = (STEPS_PER_SHARE / steps_each.max(STEPS_PER_CHILD)).clamp(1, 2 * share_size as u64) as usize;
            for hand in &self.crew[..busy] {
                harvests.push(hand.take(self.pace).await?);
            }
            if busy == self.crew.len() {
                self.shortcut_bytes = harvests.iter().map(|harvest| harvest.shortcut_bytes).sum();
            }
            for harvest in harvests {
                if let Some(end) = self.add(harvest, bound).await? {
                    return Ok(end);
                }
            }
            if let Some(limit) = self.limit_reached(bound, self.pace.work() - began) {
                return Ok(End::Limit(limit));
            }
            if self.pace.work() - began > STEPS_ALONE && self.crew.len() + 1 < self.aim.limits.threads {
                self.hire();
            }
        }
        Ok(End::NoMorePositions)
    }

    fn hire(&mut self) {
        match Hand::hire(self.from.clone(), self.terrain.clone()) {
            Some(hand) => self.crew.push(hand),
            None => self.aim.limits.threads = self.crew.len() + 1,
        }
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

    async fn add(&mut self, harvest: Harvest, bound: u32) -> Result<Option<End>, Halt> {
        let visited =
            Arc::get_mut(&mut self.visited).ok_or_else(|| Problem::new("a thread of the search has stopped"))?;
        self.doubt = self.doubt.take().or(harvest.doubt);
        self.has_met_chance |= harvest.has_met_chance;
        for child in harvest.children {
            let Some(estimate) = child.estimate else { continue };
            if visited.depth(child.parent.id) != child.parent.depth {
                continue;
            }
            let (packed, depth) = (&harvest.bytes[child.packed], child.parent.depth + 1);
            let id = match visited.find(child.hash, packed) {
                Some(known) if visited.depth(known) <= depth => continue,
                Some(known) => {
                    visited.set_way(known, child.parent.id, depth);
                    known
                }
                None if visited.count() >= self.aim.limits.states => {
                    return Ok(Some(End::Limit(format!("the limit of {} positions came first", visited.count()))));
                }
                None => visited.add(child.hash, packed, child.parent.id, depth),
            };
            // What bounds a position bounds all that follow it.
            let least = if self.aim.greed == 1 { bound } else { 0 };
            let own_bound = least.max(depth + estimate * self.aim.greed);
            self.queue.entry(own_bound).or_default().push_back(Waiting { id, depth });
            self.queued += 1;
            self.pace.spend(STEPS_PER_CHILD);
            self.pace.breathe().await;
        }
        Ok(harvest.end.transpose()?.map(End::Win))
    }

    fn limit_reached(&self, bound: u32, steps: u64) -> Option<String> {
        // A queue may have as much room again as it uses.
        let queue_bytes = (2 * self.queued * size_of::<Waiting>()) as u64;
        let bytes = self.visited.bytes() + self.terrain.chart.parts.bytes() + self.shortcut_bytes + queue_bytes;
        self.pace.progress.set(Progress { states: self.visited.count(), bytes, moves: bound as usize });
        if self.queue.is_empty() {
            None
        } else if bytes >= self.aim.limits.megabytes << 20 {
            Some(format!("the limit of {} MB came first", self.aim.limits.megabytes))
        } else {
            (steps > self.aim.most_steps).then(|| "there are too many positions to try".into())
        }
    }

    /// Why the search proves nothing, if there is a reason.
    async fn last_doubt(&mut self) -> Result<Option<Problem>, Problem> {
        let mut doubt = self.doubt.take().or(self.explorer.doubt()?);
        let mut tried = self.explorer.actions_tried();
        for hand in &self.crew {
            hand.give(&self.visited, &[]);
            let harvest = hand.take(self.pace).await?;
            doubt = doubt.or(harvest.doubt);
            tried.extend(harvest.actions_tried);
        }
        if doubt.is_some() || !self.aim.is_guarded {
            return Ok(doubt);
        }
        self.explorer.rules().doubt_of_candidates(|action| tried.contains(action))
    }

    /// The moves to `last`, and the one that wins there. They are found again, so that no position has to keep its own.
    async fn way_through(&mut self, last: Id) -> Result<Vec<Command>, Halt> {
        let (mut commands, mut bytes) = (Vec::new(), Vec::new());
        let (mut from, mut to) = (last, None);
        loop {
            self.explorer.go_to(self.visited.packed(from));
            for &id in self.explorer.candidates(self.pace)?.iter() {
                bytes.clear();
                let outcome = self.explorer.try_move(id, self.pace, &mut bytes)?;
                if to
                    .map_or(outcome == Outcome::Won, |to| outcome == Outcome::Moved && bytes == self.visited.packed(to))
                {
                    commands.push(self.explorer.command(id).clone());
                    break;
                }
                self.pace.breathe().await;
            }
            if self.visited.depth(from) == 0 {
                commands.reverse();
                return Ok(commands);
            }
            (from, to) = (self.visited.parent(from), Some(from));
        }
    }
}
