//! The shell's languages other than English. Each is one file, `languages/CODE.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::model::text::Phrases;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/window/text/languages");

/// By code, such as `zh`.
pub static TRANSLATIONS: LazyLock<BTreeMap<&str, Translation>> = LazyLock::new(|| {
    let read = |file: &'static include_dir::File| {
        Some((file.path().file_stem()?.to_str()?, toml::from_slice(file.contents()).ok()?))
    };
    FILES.files().map(|file| read(file).expect("a test reads each language")).collect()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Translation {
    pub name: String,
    /// Shown where no font has its own name.
    pub english_name: String,
    /// The letters that a font must have to show this language.
    pub sample: String,
    /// The first and last of each range of letters that need such a font.
    letters: Vec<(char, char)>,
    /// What the player is told when there is no such font.
    pub no_font: String,
    pub phrases: Phrases,
}

impl Translation {
    pub fn uses(&self, letter: char) -> bool {
        self.letters.iter().any(|&(first, last)| (first..=last).contains(&letter))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.sample].into_iter().chain(self.phrases.0.values()).map(String::as_str)
    }
}
