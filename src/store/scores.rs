//! Score tables, the levels that have been won, statistics, and what each score can be watched with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::error::StoreError;
use super::file::Store;
use super::statistics::Statistics;
use crate::model::encoding;
use crate::model::frame::{Keeping, Readout};
use crate::model::record::{Finish, Ranked, fingerprint, place_of_copy};
use crate::model::text::Text;

const TABLE_LENGTH: usize = 10;
pub const WHOLE_GAME: &str = "all";

/// One game's record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// Best first, by the key of the options and mods.
    pub tables: BTreeMap<String, Vec<Score>>,
    pub levels_won: BTreeSet<String>,
    /// By table, the best of each figure that the game keeps a record of.
    #[serde(default)]
    pub records: BTreeMap<String, Vec<Figure>>,
    /// By table, and under [`WHOLE_GAME`] for all together.
    #[serde(default)]
    pub statistics: BTreeMap<String, Statistics>,
    /// The day of the last daily puzzle that was begun.
    #[serde(default)]
    pub last_daily: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub score: f64,
    pub seed: u64,
    /// The run drew no random number.
    #[serde(default)]
    pub needs_no_seed: bool,
    /// Seconds since 1970.
    pub when: u64,
    /// The fingerprint that names its play file.
    pub play: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<Figure>,
    /// For each file that it was played with, where the copy is.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub texts: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub label: Text,
    pub value: String,
}

impl From<&Readout> for Figure {
    fn from(readout: &Readout) -> Self {
        Self { label: readout.label.clone(), value: readout.value.clone() }
    }
}

impl Store {
    pub fn scores(&self, game: &str) -> Result<Scores, StoreError> {
        self.read_or_set_aside(&self.scores_path(game)).map(Option::unwrap_or_default)
    }

    pub fn play_path(&self, game: &str, score: &Score) -> PathBuf {
        let name: String = score.play.chars().filter(char::is_ascii_alphanumeric).collect();
        self.game_path("plays", game, "").join(name + ".play")
    }

    /// The files that a score was played with, by name, if the copies are all there.
    pub fn texts_of(&self, game: &str, score: &Score) -> Option<BTreeMap<String, String>> {
        let read = |(name, copy): (&String, &String)| {
            Some((name.clone(), encoding::decode(&self.read_bytes(&self.copy_path(game, copy)).ok()??).text))
        };
        score.texts.iter().map(read).collect()
    }

    /// Returns whether this is the first time that the day's puzzle is begun.
    pub fn begin_daily(&self, game: &str, day: u64) -> Result<bool, StoreError> {
        self.update(&self.scores_path(game), |scores: Option<Scores>| {
            let mut scores = scores.unwrap_or_default();
            let is_first = scores.last_daily != Some(day);
            scores.last_daily = Some(day);
            Ok((scores, is_first))
        })
    }

    /// Returns the run's place in its table, from 0. `when` is in seconds since 1970.
    pub fn record(&self, finish: &Finish, when: u64) -> Result<Option<usize>, StoreError> {
        let game = &finish.game;
        let (place, unused) = self.update(&self.scores_path(game), |scores: Option<Scores>| {
            let mut scores = scores.unwrap_or_default();
            scores.levels_won.extend(finish.level_won.clone());
            if let Some((table, result)) = &finish.result {
                for key in [table, WHOLE_GAME] {
                    scores.statistics.entry(key.to_owned()).or_default().add(*result);
                }
            }
            let Some(ranked) = &finish.ranked else { return Ok((scores, (None, Vec::new()))) };
            for figure in &ranked.figures {
                keep_record(scores.records.entry(ranked.table.clone()).or_default(), figure);
            }
            let (place, fallen) =
                self.enter(game, ranked, when, scores.tables.entry(ranked.table.clone()).or_default())?;
            let unused = self.files_of_only(game, &fallen, &scores);
            Ok((scores, (place, unused)))
        })?;
        for file in unused {
            // A file left behind costs a little space and nothing else.
            self.remove(&file).ok();
        }
        Ok(place)
    }

    /// The files that `fallen` need and no score that stands does.
    fn files_of_only(&self, game: &str, fallen: &[Score], scores: &Scores) -> Vec<PathBuf> {
        let standing = || scores.tables.values().flatten();
        let plays = fallen.iter().filter(|score| standing().all(|other| other.play != score.play));
        let copies = fallen.iter().flat_map(|score| score.texts.values());
        let copies = copies.filter(|copy| standing().all(|other| other.texts.values().all(|own| own != *copy)));
        plays.map(|score| self.play_path(game, score)).chain(copies.map(|copy| self.copy_path(game, copy))).collect()
    }

    /// Whatever a score file says, the place is in the game's own folder.
    fn copy_path(&self, game: &str, copy: &str) -> PathBuf {
        let name = copy.rsplit(['/', '\\', ':']).next().unwrap_or_default().trim_start_matches('.');
        self.game_path("plays", game, "").join("texts").join(name)
    }

    /// The new score's place, and the scores that fall off the table. An earlier equal score stays ahead.
    fn enter(
        &self,
        game: &str,
        ranked: &Ranked,
        when: u64,
        table: &mut Vec<Score>,
    ) -> Result<(Option<usize>, Vec<Score>), StoreError> {
        let Ranked { score, seed, .. } = *ranked;
        let place = table.iter().position(|other| ranked.scoring.beats(score, other.score)).unwrap_or(table.len());
        let entry = Score {
            score,
            seed,
            needs_no_seed: !ranked.has_drawn,
            when,
            play: fingerprint([&*ranked.play_file]),
            figures: ranked.figures.iter().map(Figure::from).collect(),
            texts: ranked.texts.iter().map(|(name, text)| (name.clone(), place_of_copy(name, text))).collect(),
        };
        let earlier = if ranked.is_again { table.iter().position(|other| other.seed == seed) } else { None };
        let is_known = table.iter().any(|other| other.play == entry.play) || earlier.is_some_and(|at| at < place);
        if place >= TABLE_LENGTH || is_known {
            return Ok((None, Vec::new()));
        }
        for (copy, text) in entry.texts.values().zip(ranked.texts.values()) {
            let path = self.copy_path(game, copy);
            if !self.has(&path) {
                // The score matters more than its replay.
                self.write_text(&path, text).unwrap_or_else(|error| self.warn(error));
            }
        }
        self.write_text(&self.play_path(game, &entry), &ranked.play_file)?;
        let mut fallen = Vec::from_iter(earlier.map(|at| table.remove(at)));
        table.insert(place, entry);
        fallen.extend(table.split_off(TABLE_LENGTH.min(table.len())));
        Ok((Some(place), fallen))
    }

    fn scores_path(&self, game: &str) -> PathBuf {
        self.game_path("scores", game, ".json")
    }
}

fn keep_record(records: &mut Vec<Figure>, new: &Readout) {
    let (Ok(number), Some(keeping @ (Keeping::Lowest | Keeping::Highest))) = (new.value.parse::<f64>(), new.keeping)
    else {
        return;
    };
    let is_beaten = |old: f64| old.is_nan() || if keeping == Keeping::Lowest { number < old } else { number > old };
    match records.iter_mut().find(|record| record.label.english == new.label.english) {
        Some(record) if record.value.parse().is_ok_and(|old| !is_beaten(old)) => {}
        Some(record) => *record = new.into(),
        None => records.push(new.into()),
    }
}
