//! Score tables, the levels that have been won, and the play file behind each score.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Store;
use super::file::{self, StoreError};
use crate::model::record::{Scoring, fingerprint};

const TABLE_LENGTH: usize = 10;

/// One game's record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// Best first, by the key of the options and mods.
    pub tables: BTreeMap<String, Vec<Score>>,
    pub levels_won: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub score: f64,
    pub seed: u64,
    /// Seconds since 1970.
    pub when: u64,
    /// The fingerprint that names its play file.
    pub play: String,
}

/// A finished run.
pub struct Finish<'a> {
    pub game: &'a str,
    /// The level, if it was won as written.
    pub level_won: Option<&'a str>,
    pub ranked: Option<Ranked<'a>>,
}

pub struct Ranked<'a> {
    pub table: &'a str,
    pub scoring: Scoring,
    pub score: f64,
    pub seed: u64,
    pub when: u64,
    pub play_file: &'a str,
}

impl Store {
    pub fn scores(&self, game: &str) -> Result<Scores, StoreError> {
        file::read_or_set_aside(&self.scores_path(game)).map(Option::unwrap_or_default)
    }

    pub fn play_path(&self, game: &str, score: &Score) -> PathBuf {
        let name: String = score.play.chars().filter(char::is_ascii_alphanumeric).collect();
        self.data.join("plays").join(game).join(name + ".play")
    }

    /// Returns the run's place in its table, from 0, and any fault that was got round.
    pub fn record(&self, finish: &Finish) -> Result<(Option<usize>, Option<StoreError>), StoreError> {
        let ((place, fallen), warning) = file::update(&self.scores_path(finish.game), |scores: Option<Scores>| {
            let mut scores = scores.unwrap_or_default();
            scores.levels_won.extend(finish.level_won.map(str::to_owned));
            let entered = match &finish.ranked {
                Some(ranked) => {
                    self.enter(finish.game, ranked, scores.tables.entry(ranked.table.to_owned()).or_default())?
                }
                None => (None, Vec::new()),
            };
            Ok((scores, entered))
        })?;
        for score in fallen {
            // A play file left behind costs a little space and nothing else.
            std::fs::remove_file(self.play_path(finish.game, &score)).ok();
        }
        Ok((place, warning))
    }

    /// The new score's place, and the scores that fall off the table. An earlier equal score stays ahead.
    fn enter(
        &self,
        game: &str,
        ranked: &Ranked,
        table: &mut Vec<Score>,
    ) -> Result<(Option<usize>, Vec<Score>), StoreError> {
        let Ranked { score, seed, when, .. } = *ranked;
        let place = table.iter().position(|other| ranked.scoring.beats(score, other.score)).unwrap_or(table.len());
        let entry = Score { score, seed, when, play: fingerprint([ranked.play_file]) };
        if place >= TABLE_LENGTH || table.iter().any(|other| other.play == entry.play) {
            return Ok((None, Vec::new()));
        }
        file::write_text(&self.play_path(game, &entry), ranked.play_file)?;
        table.insert(place, entry);
        Ok((Some(place), table.split_off(TABLE_LENGTH.min(table.len()))))
    }

    fn scores_path(&self, game: &str) -> PathBuf {
        self.data.join("scores").join(format!("{game}.json"))
    }
}
