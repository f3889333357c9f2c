//! Looking ahead by alpha-beta, with principal variation search. All the others are taken to play against the player
//! who thinks, and a move of chance is worth the average of a few samples.
//!
//! One search may hand subtrees out to threads. It then guesses that each will go as expected, carries on to find
//! more, and is run again once their results are in the tables.

use std::cmp::Reverse;

use super::simulator::{Move, Moves, Simulator, mix, winner};
use super::tables::{DEEPEST, Entry, Tables, WIN, Window};
use super::thinker::JOBS;
use crate::model::run::snapshot::Snapshot;
use crate::search::error::SearchError;

const LARGEST_VALUE: f64 = 1e9;
/// Nearer the end of a line, sorting the moves costs more than it saves.
const SORTING_DEPTH: usize = 4;
const ENDGAME_SORTING_DEPTH: usize = 6;
/// Once this many moves have failed to refute another, it is likely that none does.
const FAILURES_TO_EXPECT_MORE: usize = 2;
const STEPS_PER_RANKED_MOVE: u64 = 8;

#[derive(Clone, Copy)]
pub enum Judge {
    /// Only endings count, and nothing is known beyond a move of chance.
    Endings,
    /// The same, in a game that is over after about this many moves.
    Endgame { length: usize },
    /// `game.search.value`, with this many samples for the first chance in a line, the second, and so on to the last;
    /// and each that many `times` over.
    Value { samples: &'static [u64], times: u64 },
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
    /// In a null window, whether the worth is expected to be above it.
    expects_high: bool,
}

impl Line {
    pub fn new(depth: usize, luck: u64, expects_high: bool) -> Self {
        Self { depth, moves_made: 0, chances: 0, luck, expects_high }
    }
}

#[derive(Clone, Copy)]
pub enum Worth {
    /// Outside the window it is only a bound. With whether the depth cut a line short, so that it may yet change.
    Known(f64, bool),
    NoMove,
    /// It depends on a subtree that has been handed out.
    Pending,
}

pub struct Subtree {
    key: u64,
    run: Snapshot,
    line: Line,
    window: Window,
}

/// The moves of one position, as far as they have been tried.
#[derive(Clone, Copy)]
pub struct Scan {
    is_own_turn: bool,
    window: Window,
    /// The key and the worth of the best move.
    pub best: Option<(u64, f64)>,
    failures: usize,
    pub is_cut: bool,
    pub is_pending: bool,
}

impl Scan {
    pub fn new(is_own_turn: bool, window: Window) -> Self {
        Self { is_own_turn, window, best: None, failures: 0, is_cut: false, is_pending: false }
    }

    /// Whether a move is so good that the rest do not matter.
    pub fn is_refuted(&self) -> bool {
        self.window.low >= self.window.high
    }

    fn note(&mut self, key: u64, worth: f64, is_cut: bool) {
        if self.best.is_none_or(|(_, best)| if self.is_own_turn { worth > best } else { worth < best }) {
            self.best = Some((key, worth));
        }
        if self.is_own_turn {
            self.window.low = self.window.low.max(worth);
        } else {
            self.window.high = self.window.high.min(worth);
        }
        self.failures += 1;
        if self.is_refuted() {
            (self.is_cut, self.is_pending) = (is_cut, false);
        }
        self.is_cut |= is_cut;
    }
}

/// What a search has found out, besides its result.
#[derive(Default)]
pub struct Findings {
    pub tables: Tables,
    pub has_sampled: bool,
    pub has_met_ending: bool,
}

pub struct AlphaBeta<'a, 'b> {
    pub simulator: &'b mut Simulator<'a>,
    pub player: u32,
    pub judge: Judge,
    /// From before this search.
    pub known: &'b Tables,
    pub found: Findings,
    /// There in a search that hands subtrees out.
    pub subtrees: Option<Vec<Subtree>>,
}

impl AlphaBeta<'_, '_> {
    /// Searches one that was handed out. If that is too much work, the tables say so.
    pub async fn search_subtree(&mut self, subtree: &Subtree) -> Result<(), SearchError> {
        let Subtree { key, run, line, window } = subtree;
        match self.best_worth(run, *line, *window).await {
            Err(SearchError::Spent) => self.entry(*key, run)?.large_from = line.depth,
            other => _ = other?,
        }
        Ok(())
    }

    /// Tries one more move. Returns whether to go on with the next.
    pub async fn scan(
        &mut self,
        scan: &mut Scan,
        run: &Snapshot,
        tried: &Move,
        line: Line,
    ) -> Result<bool, SearchError> {
        let (Scan { is_own_turn, window, .. }, has_turns) =
            (*scan, self.simulator.rules().manifest().search.has_turns());
        let expects_refutation = line.expects_high == is_own_turn && scan.failures < FAILURES_TO_EXPECT_MORE;
        let mut is_awaited = if window.is_null() { expects_refutation } else { scan.best.is_none() };
        let line = Line { expects_high: is_awaited == is_own_turn, ..line };
        // With no shallower search to go by, an expectation is worth little until one move has borne it out.
        is_awaited |= scan.best.is_none() && matches!(self.judge, Judge::Endgame { .. });
        let is_scout = !is_awaited && !window.is_null() && line.depth > 1 && has_turns;
        let scout = if is_own_turn { Window::above(window.low) } else { Window::below(window.high) };
        let mut worth = self.worth_of_move(run, tried, line, if is_scout { scout } else { window }).await?;
        if is_scout && matches!(worth, Worth::Known(worth, _) if window.low < worth && worth < window.high) {
            (worth, is_awaited) = (self.worth_of_move(run, tried, line, window).await?, true);
        }
        match worth {
            Worth::NoMove => {}
            Worth::Known(worth, is_cut) => scan.note(tried.key, worth, is_cut),
            Worth::Pending => {
                scan.is_pending = true;
                return Ok(!(self.has_enough_subtrees() || is_awaited && has_turns));
            }
        }
        Ok(!scan.is_refuted())
    }

    pub async fn worth_of_move(
        &mut self,
        run: &Snapshot,
        tried: &Move,
        line: Line,
        window: Window,
    ) -> Result<Worth, SearchError> {
        let Some(trial) = self.simulator.make(run, tried, mix(line.luck, 0)).await? else { return Ok(Worth::NoMove) };
        let next = Line { depth: line.depth - 1, moves_made: line.moves_made + 1, ..line };
        if !trial.was_chance {
            return self.worth(&trial.after, next, window).await;
        }
        let Judge::Value { samples, times } = self.judge else { return Ok(Worth::Known(0.0, false)) };
        self.found.has_sampled = true;
        let (mut sum, mut count, mut is_cut, mut is_pending, mut first) = (0.0, 0.0, false, false, Some(trial));
        for sample in 0..times * samples[line.chances] {
            let luck = mix(line.luck, sample);
            let trial = if first.is_some() { first.take() } else { self.simulator.make(run, tried, luck).await? };
            let Some(trial) = trial else { continue };
            match self.worth(&trial.after, Line { chances: line.chances + 1, luck, ..next }, Window::ALL).await? {
                Worth::Known(worth, was_cut) => (sum, count, is_cut) = (sum + worth, count + 1.0, is_cut || was_cut),
                _ if self.has_enough_subtrees() => return Ok(Worth::Pending),
                _ => is_pending = true,
            }
        }
        Ok(if is_pending { Worth::Pending } else { Worth::Known(sum / count, is_cut) })
    }

    fn has_enough_subtrees(&self) -> bool {
        self.subtrees.as_ref().is_some_and(|subtrees| subtrees.len() >= JOBS)
    }

    async fn worth(&mut self, run: &Snapshot, line: Line, window: Window) -> Result<Worth, SearchError> {
        if let Some(worth) = self.worth_of_ending(run, line.moves_made) {
            return Ok(Worth::Known(worth, false));
        }
        let is_last_chance = matches!(self.judge, Judge::Value { samples, .. } if line.chances == samples.len());
        if line.depth == 0 || is_last_chance {
            let value = if matches!(self.judge, Judge::Value { .. }) { self.value(run)? } else { 0.0 };
            return Ok(Worth::Known(value, !is_last_chance));
        }
        Box::pin(self.best_worth(run, line, window)).await
    }

    fn worth_of_ending(&mut self, run: &Snapshot, moves_made: usize) -> Option<f64> {
        let (ending, win) = (run.ending.as_ref()?, WIN - moves_made as f64);
        self.found.has_met_ending = true;
        Some(winner(ending).map_or(0.0, |winner| if winner == self.player { win } else { -win }))
    }

    fn value(&mut self, run: &Snapshot) -> Result<f64, SearchError> {
        let key = self.simulator.fingerprint(run);
        if let Some(&value) = self.found.tables.values.get(&key).or_else(|| self.known.values.get(&key)) {
            return Ok(value);
        }
        let value = self.simulator.call(|rules| rules.value(run, self.player))?.clamp(-LARGEST_VALUE, LARGEST_VALUE);
        self.found.tables.values.insert(key, value);
        Ok(value)
    }

    async fn best_worth(&mut self, run: &Snapshot, line: Line, window: Window) -> Result<Worth, SearchError> {
        let key = mix(self.simulator.fingerprint(run), line.chances as u64);
        let known = self.found.tables.entries.get(&key).or_else(|| self.known.entries.get(&key));
        if let Some(entry) = known.filter(|entry| entry.depth >= line.depth) {
            let (bounds, is_cut) = (entry.bounds.further(line.moves_made as f64), entry.depth <= DEEPEST);
            if bounds.high <= window.low || bounds.low == bounds.high {
                return Ok(Worth::Known(bounds.high, is_cut));
            } else if bounds.low >= window.high {
                return Ok(Worth::Known(bounds.low, is_cut));
            }
        }
        let is_large = known.is_some_and(|entry| entry.large_from <= line.depth);
        if let Some(subtrees) = self.subtrees.as_mut().filter(|_| !is_large) {
            if subtrees.iter().all(|other| other.key != key) {
                subtrees.push(Subtree { key, run: run.clone(), line, window });
            }
            return Ok(Worth::Pending);
        }
        let mut scan = Scan::new(self.entry(key, run)?.is_own_turn, window);
        let unfinished = self.scan_all(&mut scan, key, run, line).await?;
        let entry = self.entry(key, run)?;
        // The next try takes up the same move, though the merits may have changed.
        entry.best =
            if scan.is_pending && window.is_null() { unfinished } else { scan.best.map(|best| best.0).or(unfinished) };
        if scan.is_pending {
            return Ok(Worth::Pending);
        }
        let worth = match scan.best {
            Some((_, worth)) => worth,
            None if matches!(self.judge, Judge::Value { .. }) => self.value(run)?,
            None => 0.0,
        };
        let low = if worth > window.low { worth } else { f64::NEG_INFINITY };
        let high = if worth < window.high { worth } else { f64::INFINITY };
        let (depth, entry) = (if scan.is_cut { line.depth } else { usize::MAX }, self.entry(key, run)?);
        let mut bounds = Window { low, high }.further(-(line.moves_made as f64));
        if entry.depth == depth && entry.bounds.low <= bounds.high && bounds.low <= entry.bounds.high {
            bounds = Window { low: bounds.low.max(entry.bounds.low), high: bounds.high.min(entry.bounds.high) };
        }
        (entry.depth, entry.bounds) = (depth, bounds);
        Ok(Worth::Known(worth, scan.is_cut))
    }

    /// Returns the first move whose worth is pending. The likeliest moves come first, and often the rest need no order.
    async fn scan_all(
        &mut self,
        scan: &mut Scan,
        key: u64,
        run: &Snapshot,
        line: Line,
    ) -> Result<Option<u64>, SearchError> {
        let Entry { mut moves, mut is_sorted, best, .. } = self.entry(key, run)?.clone();
        let sorts = match self.judge {
            Judge::Endings => false,
            Judge::Endgame { length } => line.moves_made + ENDGAME_SORTING_DEPTH < length,
            Judge::Value { .. } => line.depth >= SORTING_DEPTH && !self.found.has_sampled,
        };
        let likely = [best].into_iter().chain(self.killers(line).map(|killer| (!sorts).then_some(killer))).flatten();
        let mut order: Vec<Move> = Vec::new();
        for key in likely {
            if order.iter().all(|earlier| earlier.key != key) {
                order.extend(moves.iter().find(|listed| listed.key == key).cloned());
            }
        }
        let (likely, mut unfinished) = (order.len(), None);
        for at in 0.. {
            if at == likely {
                if sorts && !is_sorted {
                    (moves, is_sorted) = (self.sorted(run, &moves, line, scan.is_own_turn).await?, true);
                    let entry = self.entry(key, run)?;
                    (entry.moves, entry.is_sorted) = (moves.clone(), true);
                }
                let is_left = |listed: &&Move| order.iter().all(|earlier| earlier.key != listed.key);
                let mut rest: Vec<Move> = moves.iter().filter(is_left).cloned().collect();
                if !is_sorted {
                    self.simulator.context.spend(STEPS_PER_RANKED_MOVE * rest.len() as u64);
                    rest.sort_by_cached_key(|listed| Reverse(self.merit(scan.is_own_turn, listed.key)));
                }
                order.extend(rest);
            }
            let Some(tried) = order.get(at) else { break };
            let goes_on = self.scan(scan, run, tried, line).await;
            if goes_on.is_err() && scan.window.is_null() {
                self.entry(key, run)?.best = Some(tried.key);
            }
            unfinished = unfinished.or(scan.is_pending.then_some(tried.key));
            if !goes_on? {
                break;
            }
        }
        if let Some((best, _)) = scan.best.filter(|_| scan.is_refuted()) {
            *self.found.tables.merits.entry((scan.is_own_turn, best)).or_default() += line.depth.pow(2) as u64;
            let [latest, older] = self.killers(line);
            self.found.tables.killers.insert(line.moves_made, [best, if latest == best { older } else { latest }]);
        }
        Ok(unfinished)
    }

    /// By where they lead: to a win, to few replies in an endgame, and to a good value.
    async fn sorted(&mut self, run: &Snapshot, moves: &[Move], line: Line, is_own: bool) -> Result<Moves, SearchError> {
        let (mut ranked, sign) = (Vec::new(), if is_own { -1.0 } else { 1.0 });
        for tried in moves {
            let Some(trial) = self.simulator.make(run, tried, mix(line.luck, 0)).await? else { continue };
            let after = &trial.after;
            let mut rank = match self.worth_of_ending(after, 0) {
                Some(worth) => sign * worth,
                None if self.simulator.rules().manifest().search.has_value => sign * self.value(after)?,
                None => 0.0,
            };
            if matches!(self.judge, Judge::Endgame { .. }) && after.ending.is_none() {
                let key = mix(self.simulator.fingerprint(after), line.chances as u64);
                let replies = self.entry(key, after)?;
                rank += if replies.is_own_turn == is_own {
                    0.0
                } else {
                    replies.moves.len().min(1000) as f64 * LARGEST_VALUE
                };
            }
            ranked.push((rank, tried.clone()));
        }
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        Ok(ranked.into_iter().map(|ranked| ranked.1).collect())
    }

    fn killers(&self, line: Line) -> [u64; 2] {
        let latest =
            [&self.found.tables, self.known].into_iter().find_map(|tables| tables.killers.get(&line.moves_made));
        latest.copied().unwrap_or_default()
    }

    fn merit(&self, is_own: bool, key: u64) -> u64 {
        [&self.found.tables, self.known].iter().filter_map(|tables| tables.merits.get(&(is_own, key))).sum()
    }

    fn entry(&mut self, key: u64, run: &Snapshot) -> Result<&mut Entry, SearchError> {
        Ok(match self.found.tables.entries.entry(key) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(room) => room.insert(match self.known.entries.get(&key) {
                Some(known) => known.clone(),
                None => Entry {
                    is_own_turn: self.simulator.turn(run)? == self.player,
                    moves: self.simulator.candidates(run)?,
                    is_sorted: false,
                    best: None,
                    depth: 0,
                    bounds: Window::ALL,
                    large_from: usize::MAX,
                },
            }),
        })
    }
}
