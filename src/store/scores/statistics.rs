//! How a player's runs have gone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::run::record::RunResult;

const RECENT_RESULTS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    pub played: u64,
    pub won: u64,
    pub ties: u64,
    /// Wins in a row, up to the last run.
    pub streak: u64,
    pub best_streak: u64,
    /// The oldest first.
    pub recent: Vec<RunResult>,
    /// Games between people are counted only here: by the player who won, and ties under 0.
    pub between_people: BTreeMap<u32, u64>,
}

impl Statistics {
    pub fn add(&mut self, result: RunResult) {
        if let Some(winner) = result.winner {
            let count = self.between_people.entry(winner).or_default();
            *count = count.saturating_add(1);
            return;
        }
        self.ties = self.ties.saturating_add(result.tie.into());
        self.played = self.played.saturating_add(1);
        self.won = self.won.saturating_add(result.won.into());
        self.streak = if result.won { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        self.recent.push(result);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_RESULTS));
    }
}
