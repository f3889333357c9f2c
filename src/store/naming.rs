//! The names of a game's files. A bundled game and someone's own game of the same name never share them.

use std::path::PathBuf;
use std::sync::Arc;

use super::error::StoreError;
use super::file::{Store, Version, parse};
use super::scores::Scores;

/// Stored data fixes this list: these games had files of plain names before a person's own could be told from them.
const WITH_PLAIN_NAMES: &str = "2048 blocks link mines snake sokoban";
const FOLDERS: [&str; 4] = ["plays", "saves", "profiles", "scores"];

impl Store {
    /// One that keeps a game's files by whether it `is_bundled`.
    pub fn telling_games_apart(self, is_bundled: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self { is_bundled: Some(Arc::new(is_bundled)), ..self }
    }

    /// The place in `folder` of a game's own file or folder.
    pub(super) fn game_path(&self, folder: &str, game: &str, ending: &str) -> PathBuf {
        let has_plain_name = WITH_PLAIN_NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(game));
        let name = match self.is_bundled.as_ref().map(|is_bundled| is_bundled(game)) {
            Some(true) if !has_plain_name => format!("{game}.bundled"),
            Some(false) if has_plain_name => {
                let own = format!("{game}.own");
                self.inherit(game, &own).unwrap_or_else(|error| self.warn(error));
                own
            }
            _ => game.to_owned(),
        };
        self.data.join(folder).join(name + ending)
    }

    /// In format 1 the two games shared their files, so someone's own game starts with a copy of them.
    fn inherit(&self, shared: &str, own: &str) -> Result<(), StoreError> {
        let file = |folder: &str, name: &str| self.data.join(folder).join(format!("{name}.json"));
        // It is written last, so a copy that was cut short is made again.
        let scores = file("scores", own);
        let is_format_1 = |folder: &&str| {
            let bytes = self.read_bytes(&file(folder, shared)).ok().flatten();
            bytes.map(|bytes| parse(&String::from_utf8_lossy(&bytes)).is_ok_and(|Version { format }| format == 1))
        };
        if self.has(&scores) || FOLDERS.iter().rev().find_map(is_format_1) != Some(true) {
            return Ok(());
        }
        for folder in FOLDERS {
            let (from, to) = (self.data.join(folder).join(shared), self.data.join(folder).join(own));
            let inner = self.storage.list(&from).into_iter();
            let inner = inner.filter_map(|path| Some((to.join(path.strip_prefix(&from).ok()?), path.clone())));
            for (to, from) in inner.chain([(file(folder, own), file(folder, shared))]) {
                if let Some(bytes) = self.read_bytes(&from)?.filter(|_| !self.has(&to)) {
                    self.write_bytes(&to, &bytes)?;
                }
            }
        }
        if self.has(&scores) { Ok(()) } else { self.write(&scores, &Scores::default()) }
    }
}
