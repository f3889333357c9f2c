//! What outlives a session: a saved run, and a finished one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::identity::{Conditions, LevelId};
use super::spec::RunSpec;
use crate::model::fingerprint::fingerprint;
use crate::model::frame::Readout;
use crate::model::manifest::scoring::Scoring;
use crate::model::text::Text;
use crate::model::value::stored::StoredSnapshot;

/// A run of fewer actions, as after a slip of the hand, does not push out one that was given up before it.
pub const FEWEST_ACTIONS_THAT_MATTER: usize = 10;

/// A run, ready to be written down and taken up again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    pub spec: RunSpec,
    pub seed: u64,
    #[serde(default)]
    pub header: RunHeader,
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

impl SavedRun {
    /// The commands, less those that only pass or stop the time.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        let lines = self.commands.iter().map(String::as_str);
        lines.filter(|line| !line.starts_with("wait ") && !["pause", "resume"].contains(line))
    }
}

/// What is known of a saved run without reading all of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunHeader {
    /// It stays the same however often the run is left and continued.
    pub id: u64,
    /// Tells apart two windows that have both taken the run up.
    pub writer: u64,
    /// Higher for a run that was put aside later.
    pub order: u64,
    pub level: Option<LevelId>,
    pub title: Option<Text>,
    pub actions: usize,
    /// It has a result in the statistics, and was taken back or taken up again.
    pub has_ended: bool,
    /// The player asked for a restart or a new game.
    pub is_given_up: bool,
}

/// A finished run that leaves something to keep.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finish {
    pub game: String,
    /// As in its [`RunHeader`].
    pub run: u64,
    /// It has ended before. It adds no result, and only its better score stays.
    pub is_again: bool,
    pub conditions: Conditions,
    /// The level, if it was played as written.
    pub level: Option<LevelId>,
    pub has_won_level: bool,
    pub ranked: Option<Ranked>,
    pub result: Option<RunResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub won: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tie: bool,
    /// `None` where only a win has one.
    pub score: Option<f64>,
    /// In a game between people, the player who won, or 0 for a tie.
    #[serde(skip)]
    pub winner: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranked {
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
}

/// Where the copy of a text that a score was played with is kept, from the folder of its play file.
pub fn place_of_copy(name: &str, text: &str) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let plain: String = file.chars().map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '-' }).collect();
    format!("texts/{}-{}", fingerprint([text]), &plain[plain.len().saturating_sub(40)..])
}
