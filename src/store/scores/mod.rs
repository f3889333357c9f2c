//! Score tables, the levels that have been won, and statistics.

pub mod repair;
pub mod replays;
pub mod statistics;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::{Cause, StoreError};
use super::file::Stored;
use super::parts::ScoreStore;
use crate::model::encoding;
use crate::model::fingerprint::fingerprint;
use crate::model::frame::{Keeping, Readout};
use crate::model::run::identity::{Conditions, LevelId};
use crate::model::run::record::{Finish, Ranked, place_of_copy};
use crate::model::text::Text;
use repair::read_around_faults;
use statistics::Statistics;

const TABLE_LENGTH: usize = 10;
const REMEMBERED_RUNS: usize = 50;
pub const WHOLE_GAME: &str = "all";

/// One game's record. Its maps are by the key of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// Best first.
    pub tables: BTreeMap<String, Vec<Score>>,
    /// What each table is for. One from format 1 has none until it is migrated.
    #[serde(default)]
    pub about: BTreeMap<String, About>,
    #[serde(default)]
    pub wins: Vec<LevelId>,
    /// The wins of format 1, by name, until they are migrated.
    #[serde(default)]
    pub levels_won: BTreeSet<String>,
    /// The best of each figure that the game keeps a record of.
    #[serde(default)]
    pub records: BTreeMap<String, Vec<Figure>>,
    /// Under [`WHOLE_GAME`] are all tables together.
    #[serde(default)]
    pub statistics: BTreeMap<String, Statistics>,
    /// The day of the last daily puzzle that was begun.
    #[serde(default)]
    pub last_daily: Option<u64>,
    /// The latest runs that ended, so that one which two windows took up has one result.
    #[serde(default)]
    ended: Vec<u64>,
}

impl Stored for Scores {
    const FORMAT: u32 = 2;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub conditions: Conditions,
    /// Those that were played as written. Two levels that come to the same options share a table.
    pub levels: Vec<LevelId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub score: f64,
    #[serde(default)]
    pub seed: u64,
    /// The run drew no random number.
    #[serde(default)]
    pub needs_no_seed: bool,
    /// Seconds since 1970.
    #[serde(default)]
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

impl Scores {
    /// The key of the table for `conditions`, whether or not it has any result yet.
    pub fn key_of(&self, conditions: &Conditions) -> String {
        let (own, old) = (conditions.key(), &conditions.format_1_key);
        if self.about.contains_key(&own) {
            return own;
        }
        let matching = self.about.iter().find(|(_, about)| about.conditions.matches(conditions));
        matching.map(|(key, _)| key.clone()).or_else(|| self.is_of_format_1(old).then(|| old.clone())).unwrap_or(own)
    }

    pub fn best(&self, key: &str) -> Option<f64> {
        Some(self.tables.get(key)?.first()?.score)
    }

    /// The keys of the tables that have any result.
    pub fn keys(&self) -> BTreeSet<&str> {
        self.tables.keys().chain(self.statistics.keys()).map(String::as_str).filter(|key| *key != WHOLE_GAME).collect()
    }

    pub fn has_results(&self, key: &str) -> bool {
        self.tables.contains_key(key) || self.statistics.contains_key(key)
    }

    pub fn is_of_format_1(&self, key: &str) -> bool {
        self.has_results(key) && !self.about.contains_key(key)
    }

    /// Notes what the table at `key` is for.
    pub fn describe(&mut self, key: &str, conditions: &Conditions, level: Option<&LevelId>) {
        let about = self.about.entry(key.to_owned()).or_default();
        // An option that the game has gained is noted too, in case its default changes later.
        about.conditions = conditions.clone();
        level.into_iter().for_each(|level| add_level(&mut about.levels, level));
    }

    pub fn add_win(&mut self, level: &LevelId) {
        add_level(&mut self.wins, level);
    }

    /// Returns the new score with its place, and the scores that fall off the table.
    fn add(&mut self, finish: &Finish, when: u64) -> (Option<(usize, Score)>, Vec<Score>) {
        let key = self.key_of(&finish.conditions);
        let is_again = finish.is_again || self.ended.contains(&finish.run);
        self.ended.push(finish.run);
        self.ended.drain(..self.ended.len().saturating_sub(REMEMBERED_RUNS));
        if let Some(level) = finish.level.as_ref().filter(|_| finish.has_won_level) {
            self.add_win(level);
        }
        if let Some(result) = finish.result.filter(|_| !is_again) {
            for key in [&key, WHOLE_GAME] {
                self.statistics.entry(key.to_owned()).or_default().add(result);
            }
        }
        self.describe(&key, &finish.conditions, finish.level.as_ref());
        let Some(ranked) = &finish.ranked else { return (None, Vec::new()) };
        for figure in &ranked.figures {
            keep_record(self.records.entry(key.clone()).or_default(), figure);
        }
        enter(self.tables.entry(key).or_default(), ranked, when, is_again)
    }
}

/// Levels with the same contents are still two if they have both another name and another title.
fn add_level(levels: &mut Vec<LevelId>, level: &LevelId) {
    let has_title = |other: &LevelId| !level.title.is_empty() && other.title == level.title;
    levels.retain(|other| other.own != level.own || !(other.name == level.name || has_title(other)));
    levels.push(level.clone());
}

/// An earlier equal score stays ahead.
fn enter(table: &mut Vec<Score>, ranked: &Ranked, when: u64, is_again: bool) -> (Option<(usize, Score)>, Vec<Score>) {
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
    let earlier = if is_again { table.iter().position(|other| other.seed == seed) } else { None };
    let is_known = table.iter().any(|other| other.play == entry.play) || earlier.is_some_and(|at| at < place);
    if place >= TABLE_LENGTH || is_known {
        return (None, Vec::new());
    }
    let mut fallen = Vec::from_iter(earlier.map(|at| table.remove(at)));
    table.insert(place, entry.clone());
    fallen.extend(table.split_off(TABLE_LENGTH.min(table.len())));
    (Some((place, entry)), fallen)
}

impl ScoreStore<'_> {
    pub fn read(&self, game: &str) -> Result<Scores, StoreError> {
        let path = self.scores_path(game);
        match self.store.read(&path) {
            Err(StoreError { cause: Cause::Damaged(_), .. }) => self.store.locked(&path, || self.read_or_repair(&path)),
            other => other.map(Option::unwrap_or_default),
        }
    }

    /// Reads, changes and writes a game's scores with other processes kept out.
    pub fn change<R>(&self, game: &str, change: impl FnOnce(&mut Scores) -> R) -> Result<R, StoreError> {
        let path = self.scores_path(game);
        self.store.locked(&path, || {
            let mut scores = self.read_or_repair(&path)?;
            let result = change(&mut scores);
            self.store.write(&path, &scores).map(|()| result)
        })
    }

    /// Returns whether this is the first time that the day's puzzle is begun.
    pub fn begin_daily(&self, game: &str, day: u64) -> Result<bool, StoreError> {
        self.change(game, |scores| scores.last_daily.replace(day) != Some(day))
    }

    /// Returns the run's place in its table, from 0. `when` is in seconds since 1970. The score is stored before its
    /// replay, which is left out if there is no room for it.
    pub fn record(&self, finish: &Finish, when: u64) -> Result<Option<usize>, StoreError> {
        let (game, path) = (&finish.game, self.scores_path(&finish.game));
        self.store.locked(&path, || {
            let mut scores = self.read_or_repair(&path)?;
            let (mut entered, fallen) = scores.add(finish, when);
            match (self.store.write(&path, &scores), &mut entered) {
                (Err(error), Some((_, new))) if error.is_full() => {
                    new.texts.clear();
                    let stored = scores.tables.values_mut().flatten().filter(|score| score.play == new.play);
                    stored.for_each(|score| score.texts.clear());
                    self.store.write(&path, &scores)?;
                    self.store.warn(error.for_player());
                }
                (written, _) => written?,
            }
            self.drop_replays(game, &fallen, &scores);
            if let Some(((_, score), ranked)) = entered.as_ref().zip(finish.ranked.as_ref()) {
                self.keep_replay(game, score, ranked).unwrap_or_else(|error| self.store.warn(error.for_player()));
            }
            Ok(entered.map(|(place, _)| place))
        })
    }

    /// A few bad values are left out, and a copy of the file is kept. One that is past that is set aside.
    fn read_or_repair(&self, path: &Path) -> Result<Scores, StoreError> {
        let why = match self.store.read(path) {
            Err(StoreError { cause: Cause::Damaged(why), .. }) => why,
            other => return other.map(Option::unwrap_or_default),
        };
        let bytes = self.store.read_bytes(path)?.unwrap_or_default();
        let Some(scores) = read_around_faults::<Scores>(&encoding::decode(&bytes).text) else {
            return self.store.set_aside(path, why).map(|()| Scores::default());
        };
        let aside = self.store.place_for_damaged(path);
        self.store.write_bytes(&aside, &bytes)?;
        self.store.write(path, &scores)?;
        self.store.warn(Cause::Repaired(why, aside.file_name().unwrap_or_default().to_string_lossy().into()).at(path));
        Ok(scores)
    }

    fn scores_path(&self, game: &str) -> PathBuf {
        self.store.game_path("scores", game, ".json")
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
