//! Looking ahead by alpha-beta, one move deeper at a time. All the others are taken to play against the player who
//! thinks, and a move of chance is worth the average of a few samples.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::simulator::{Simulator, mix, winner};
use crate::model::run::command::Command;
use crate::model::run::snapshot::Snapshot;
use crate::search::error::SearchError;

/// A win is worth this, less its distance, and any `value` is far less.
const WIN: f64 = 1e13;
const LARGEST_VALUE: f64 = 1e9;
pub const DEEPEST: usize = 64;

#[derive(Clone, Copy)]
pub enum Judge {
    /// Only endings count, and nothing is known beyond a move of chance.
    Endings,
    /// `game.search.value`, with this many samples for the first chance in a line, the second, and so on to the last;
    /// and each that many `times` over.
    Value { samples: &'static [u64], times: u64 },
}

/// The worths between which it matters what a position's is.
#[derive(Clone, Copy)]
pub struct Window {
    pub low: f64,
    pub high: f64,
}

impl Window {
    pub const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
}

/// Where in a line of play a position is.
#[derive(Clone, Copy)]
pub struct Line {
    /// Moves still to look ahead.
    depth: usize,
    moves_made: usize,
    chances: usize,
    /// Moves that are compared get the same luck.
    luck: u64,
}

impl Line {
    pub fn new(depth: usize, luck: u64) -> Self {
        Self { depth, moves_made: 0, chances: 0, luck }
    }
}

/// What is known of a position.
struct Entry {
    is_own_turn: bool,
    candidates: Rc<[Command]>,
    best: Option<usize>,
    /// For the line whose depth and moves are these, its worth is in this window.
    bounds: Option<(usize, usize, Window)>,
}

pub struct AlphaBeta<'a, 'b> {
    simulator: &'b mut Simulator<'a>,
    player: u32,
    judge: Judge,
    known: FxHashMap<u64, Entry>,
    values: FxHashMap<u64, f64>,
    /// How well each command has done elsewhere, for the player's side and for the others.
    merits: [FxHashMap<Command, u64>; 2],
    /// Whether some line was cut short by the depth, so that looking deeper may tell more.
    pub was_cut: bool,
    pub has_sampled: bool,
    pub has_met_ending: bool,
}

pub fn is_win(worth: f64) -> bool {
    worth >= WIN - DEEPEST as f64
}

pub fn is_loss(worth: f64) -> bool {
    is_win(-worth)
}

impl<'a, 'b> AlphaBeta<'a, 'b> {
    pub fn new(simulator: &'b mut Simulator<'a>, player: u32, judge: Judge) -> Self {
        let (known, values, merits) = Default::default();
        Self {
            simulator,
            player,
            judge,
            known,
            values,
            merits,
            was_cut: false,
            has_sampled: false,
            has_met_ending: false,
        }
    }

    pub fn allow_until(&mut self, work: u64) {
        self.simulator.allow_until(work);
    }

    pub fn work(&self) -> u64 {
        self.simulator.context.work()
    }

    /// `None` if the command is no move. A worth outside `window` is only a bound.
    pub async fn worth_of_move(
        &mut self,
        run: &Snapshot,
        command: &Command,
        line: Line,
        window: Window,
    ) -> Result<Option<f64>, SearchError> {
        let Some(trial) = self.simulator.make(run, command, mix(line.luck, 0)).await? else { return Ok(None) };
        let next = Line { depth: line.depth - 1, moves_made: line.moves_made + 1, ..line };
        if !trial.was_chance {
            return self.worth(&trial.after, next, window).await.map(Some);
        }
        let Judge::Value { samples, times } = self.judge else { return Ok(Some(0.0)) };
        self.has_sampled = true;
        let (mut sum, mut count, mut first) = (0.0, 0.0, Some(trial));
        for sample in 0..times * samples[line.chances] {
            let luck = mix(line.luck, sample);
            let trial = if first.is_some() { first.take() } else { self.simulator.make(run, command, luck).await? };
            if let Some(trial) = trial {
                sum += self.worth(&trial.after, Line { chances: line.chances + 1, luck, ..next }, Window::ALL).await?;
                count += 1.0;
            }
        }
        Ok(Some(sum / count))
    }

    async fn worth(&mut self, run: &Snapshot, line: Line, window: Window) -> Result<f64, SearchError> {
        if let Some(ending) = &run.ending {
            self.has_met_ending = true;
            let win = WIN - line.moves_made as f64;
            return Ok(winner(ending).map_or(0.0, |winner| if winner == self.player { win } else { -win }));
        }
        let is_last_chance = matches!(self.judge, Judge::Value { samples, .. } if line.chances == samples.len());
        if line.depth == 0 || is_last_chance {
            self.was_cut |= !is_last_chance;
            return self.value(run);
        }
        Box::pin(self.best_worth(run, line, window)).await
    }

    fn value(&mut self, run: &Snapshot) -> Result<f64, SearchError> {
        if matches!(self.judge, Judge::Endings) {
            return Ok(0.0);
        }
        let key = self.simulator.fingerprint(run);
        if let Some(&value) = self.values.get(&key) {
            return Ok(value);
        }
        let value = self.simulator.rules.value(run, self.player)?.clamp(-LARGEST_VALUE, LARGEST_VALUE);
        self.values.insert(key, value);
        Ok(value)
    }

    async fn best_worth(&mut self, run: &Snapshot, line: Line, window: Window) -> Result<f64, SearchError> {
        let key = mix(self.simulator.fingerprint(run), line.chances as u64);
        let entry = self.entry(key, run)?;
        if let Some((depth, moves_made, known)) = entry.bounds
            && (depth, moves_made) == (line.depth, line.moves_made)
        {
            if known.high <= window.low || known.low == known.high {
                return Ok(known.high);
            } else if known.low >= window.high {
                return Ok(known.low);
            }
        }
        let (is_own_turn, candidates, earlier_best) = (entry.is_own_turn, entry.candidates.clone(), entry.best);
        let side = if is_own_turn { 0 } else { 1 };
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        let merit = |at: usize| self.merits[side].get(&candidates[at]).copied().unwrap_or(0);
        order.sort_by_cached_key(|&at| (Some(at) != earlier_best, std::cmp::Reverse(merit(at))));

        let (mut best, mut narrowed): (Option<(usize, f64)>, _) = (None, window);
        for at in order {
            let Some(worth) = self.worth_of_move(run, &candidates[at], line, narrowed).await? else { continue };
            if best.is_none_or(|(_, so_far)| if is_own_turn { worth > so_far } else { worth < so_far }) {
                best = Some((at, worth));
            }
            if is_own_turn {
                narrowed.low = narrowed.low.max(worth);
            } else {
                narrowed.high = narrowed.high.min(worth);
            }
            if narrowed.low >= narrowed.high {
                *self.merits[side].entry(candidates[at].clone()).or_default() += (line.depth * line.depth) as u64;
                break;
            }
        }
        let Some((at, worth)) = best else { return self.value(run) };
        let low = if worth > window.low { worth } else { f64::NEG_INFINITY };
        let high = if worth < window.high { worth } else { f64::INFINITY };
        let entry = self.entry(key, run)?;
        entry.best = Some(at);
        entry.bounds = Some((line.depth, line.moves_made, Window { low, high }));
        Ok(worth)
    }

    fn entry(&mut self, key: u64, run: &Snapshot) -> Result<&mut Entry, SearchError> {
        Ok(match self.known.entry(key) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(room) => room.insert(Entry {
                is_own_turn: self.simulator.rules.turn(run)? == self.player,
                candidates: self.simulator.rules.likely_candidates(run)?.into(),
                best: None,
                bounds: None,
            }),
        })
    }
}
