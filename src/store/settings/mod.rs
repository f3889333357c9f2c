//! What a player has chosen.

pub mod file;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `system`, or a language such as `en` or `zh`.
    pub language: String,
    pub theme: Theme,
    /// In per cent.
    pub text_size: u8,
    /// `None` follows the system.
    pub reduced_motion: Option<bool>,
    /// From 0 to 100.
    pub sound_volume: u8,
    pub music_volume: u8,
    pub muted: bool,
    pub full_screen: bool,
    pub replay_on_save: bool,
    /// As it was last closed.
    pub window: Option<WindowSize>,
    pub games: BTreeMap<String, GameChoices>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowSize {
    /// In pixels.
    pub width: u32,
    pub height: u32,
    /// The pixels for each point.
    pub density: f64,
}

/// Option values are as they would be typed after `--set`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameChoices {
    pub mods: Vec<String>,
    pub presets: BTreeMap<String, String>,
    pub custom: BTreeMap<String, String>,
    /// For a key that the game binds, the one that the player presses for it.
    pub keys: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: "system".into(),
            theme: Theme::Dark,
            text_size: 100,
            reduced_motion: None,
            sound_volume: 70,
            music_volume: 40,
            muted: false,
            full_screen: false,
            replay_on_save: false,
            window: None,
            games: BTreeMap::new(),
        }
    }
}
