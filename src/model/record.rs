//! What outlives a session: a saved run, a finished one, and how a game's scores rank.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::frame::Readout;
use super::spec::RunSpec;
use super::stored::StoredSnapshot;

/// A run of fewer actions, as after a slip of the hand, does not push out one that was given up before it.
pub const FEWEST_ACTIONS_THAT_MATTER: usize = 10;

/// A run, ready to be written down and taken up again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    pub spec: RunSpec,
    pub seed: u64,
    pub scripts_hash: String,
    /// The options in force, as JSON.
    pub options: BTreeMap<String, serde_json::Value>,
    pub paused: bool,
    pub unranked: Option<String>,
    /// Why it will be unranked once it draws a random number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known_seed: Option<String>,
    /// The text of each level or mod that was given as a file, by its path, since a save may not
    /// lead outside the content roots.
    pub files: BTreeMap<String, String>,
    pub commands: Vec<String>,
    /// What `start` made, to tell which fields newer scripts add.
    pub origin: StoredSnapshot,
    pub now: StoredSnapshot,
}

/// A finished run that leaves something to keep.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finish {
    pub game: String,
    /// The level, if it was won as written.
    pub level_won: Option<String>,
    pub ranked: Option<Ranked>,
    /// For the statistics, unless the run has ended before.
    pub result: Option<(String, RunResult)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub won: bool,
    /// `None` where only a win has one.
    pub score: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranked {
    pub table: String,
    pub scoring: Scoring,
    pub score: f64,
    pub seed: u64,
    /// Whether the seed played a part.
    pub has_drawn: bool,
    pub play_file: String,
    /// What it was played with, by the names that the files were read under.
    pub texts: BTreeMap<String, String>,
    /// The figures of the game-over panel that are to be kept.
    pub figures: Vec<Readout>,
    /// The run has ended before, and only its better score stays.
    pub is_again: bool,
}

/// `game.score`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scoring {
    pub lowest_is_best: bool,
    pub is_time: bool,
    pub needs_win: bool,
}

impl Scoring {
    pub fn beats(self, score: f64, other: f64) -> bool {
        if self.lowest_is_best { score < other } else { score > other }
    }
}

/// Where the copy of a text that a score was played with is kept, from the folder of its play file.
pub fn place_of_copy(name: &str, text: &str) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let plain: String = file.chars().map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '-' }).collect();
    format!("texts/{}-{}", fingerprint([text]), &plain[plain.len().saturating_sub(40)..])
}

/// A short, stable fingerprint of some texts. It tells changes apart; it is not a signature.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    use std::hash::Hasher;
    let mut hasher = fnv::FnvHasher::default();
    for part in parts {
        hasher.write(part.as_bytes());
        hasher.write(&[0xff]);
    }
    format!("{:016x}", hasher.finish())
}
