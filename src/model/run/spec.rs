//! Which run to play: game, level, mods, options and seed.

use serde::{Deserialize, Serialize};

/// The level that is played when none is named. In a game that has none of this name, it means the first.
pub const CLASSIC: &str = "classic";

/// The choices that start a run. A level or mod with a path separator in it is a file; any other
/// is a name in the [`Library`](crate::Library).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunSpec {
    /// The game's name.
    pub game: String,
    /// The level, with `:N` after a pack.
    pub level: String,
    /// The mods, in the order that they load.
    pub mods: Vec<String>,
    /// Options to set last of all, as they would be typed after `--set`.
    pub set: Vec<(String, String)>,
    /// The seed. `None` draws a fresh one.
    pub seed: Option<u64>,
    /// The profile that the run starts with, as a play file has it. `None` is the one that the game declares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<serde_json::Value>,
    /// For a daily puzzle, its day, which gives the seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) daily: Option<u64>,
    /// It starts with `profile` whoever plays it, and leaves the player's own profile alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_guest_profile: bool,
    /// The names in `set` that keep a saved run's options as they were, though their defaults have changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) pinned: Vec<String>,
    /// It comes from a stored file, in which `classic` meant the defaults even where a game has no such level.
    #[serde(skip)]
    pub(crate) may_be_defaults: bool,
}

impl RunSpec {
    /// The classic level of `game`, or its first if it has no such level, with no mods and a fresh seed.
    pub fn new(game: &str) -> Self {
        Self {
            game: game.to_owned(),
            level: CLASSIC.to_owned(),
            mods: Vec::new(),
            set: Vec::new(),
            seed: None,
            profile: None,
            daily: None,
            has_guest_profile: false,
            pinned: Vec::new(),
            may_be_defaults: false,
        }
    }

    /// The same, on another level.
    pub fn level(self, level: &str) -> Self {
        Self { level: level.to_owned(), ..self }
    }

    /// The same, with one more mod.
    pub fn with_mod(mut self, name: &str) -> Self {
        self.mods.push(name.to_owned());
        self
    }

    /// The same, with an option set.
    pub fn set(mut self, option: &str, value: impl ToString) -> Self {
        self.set.push((option.to_owned(), value.to_string()));
        self
    }

    /// The same, on a chosen seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The same, starting with a profile such as `{"gold": 5}`.
    pub fn profile(self, profile: serde_json::Value) -> Self {
        Self { profile: Some(profile), ..self }
    }

    /// The level without its `:N`, and the N.
    pub(crate) fn level_and_number(&self) -> (&str, Option<usize>) {
        match self.level.rsplit_once(':').map(|(name, number)| (name, number.parse())) {
            Some((name, Ok(number))) => (name, Some(number)),
            _ => (&self.level, None),
        }
    }

    /// The options that a person set.
    pub(crate) fn chosen_options(&self) -> impl Iterator<Item = &(String, String)> {
        self.set.iter().filter(|(name, _)| !self.pinned.contains(name))
    }

    /// The game, and its first mod or else its level.
    pub(crate) fn describe(&self) -> String {
        format!("{} {}", self.game, self.mods.first().unwrap_or(&self.level))
    }

    /// The level and mods that are files.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.level_and_number().0)
            .chain(self.mods.iter().map(String::as_str))
            .filter(|name| is_path(name))
    }
}

pub fn is_path(name: &str) -> bool {
    name.contains(std::path::is_separator)
}
