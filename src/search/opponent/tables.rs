//! What alpha-beta remembers: positions that it has searched, and the moves that have refuted others.

use rustc_hash::FxHashMap;

use super::simulator::Moves;

/// A win is worth this, less its distance, and any `value` is far less.
pub const WIN: f64 = 1e13;
pub const DEEPEST: usize = 100;

pub fn is_win(worth: f64) -> bool {
    worth >= WIN - 2.0 * DEEPEST as f64
}

pub fn is_loss(worth: f64) -> bool {
    is_win(-worth)
}

/// The worths between which it matters what a position's is.
#[derive(Clone, Copy)]
pub struct Window {
    pub low: f64,
    pub high: f64,
}

impl Window {
    pub const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    /// It only asks whether a worth is more than `low`.
    pub fn above(low: f64) -> Self {
        Self { low, high: low.next_up() }
    }

    /// It only asks whether a worth is less than `high`.
    pub fn below(high: f64) -> Self {
        Self { low: high.next_down(), high }
    }

    pub fn is_null(self) -> bool {
        self.high <= self.low.next_up()
    }

    /// The same bounds, with each win and loss this many moves further off.
    pub fn further(self, moves: f64) -> Self {
        let moved = |worth: f64| if is_win(worth.abs()) { worth - moves * worth.signum() } else { worth };
        Self { low: moved(self.low), high: moved(self.high) }
    }
}

/// What is known of a position.
#[derive(Clone)]
pub struct Entry {
    pub is_own_turn: bool,
    pub moves: Moves,
    /// Whether `moves` are in the order of where they lead.
    pub is_sorted: bool,
    /// The key of the move to try first.
    pub best: Option<u64>,
    /// Looking this far ahead, its worth is within `bounds`. Wins and losses count their moves from here.
    pub depth: usize,
    pub bounds: Window,
    /// From this depth on, it is too much for one job.
    pub large_from: usize,
}

#[derive(Default)]
pub struct Tables {
    pub entries: FxHashMap<u64, Entry>,
    pub values: FxHashMap<u64, f64>,
    /// The history heuristic: how well each move has done elsewhere, by whether it is the player's own.
    pub merits: FxHashMap<(bool, u64), u64>,
    /// By the moves made so far, the latest two that refuted another there.
    pub killers: FxHashMap<usize, [u64; 2]>,
}

impl Tables {
    pub fn add(&mut self, learnt: Self) {
        self.entries.extend(learnt.entries);
        self.values.extend(learnt.values);
        self.killers.extend(learnt.killers);
        learnt.merits.into_iter().for_each(|(key, merit)| *self.merits.entry(key).or_default() += merit);
    }
}
