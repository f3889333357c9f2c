//! What each score can be watched with: its play file, and copies of the scripts and level that it was played with.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Score, Scores};
use crate::model::encoding;
use crate::model::run::record::Ranked;
use crate::store::error::StoreError;
use crate::store::parts::ScoreStore;

impl ScoreStore<'_> {
    pub fn play_path(&self, game: &str, score: &Score) -> PathBuf {
        let name: String = score.play.chars().filter(char::is_ascii_alphanumeric).collect();
        self.store.game_path("plays", game, "").join(name + ".play")
    }

    /// The files that a score was played with, by name, if the copies are all there.
    pub fn texts_of(&self, game: &str, score: &Score) -> Option<BTreeMap<String, String>> {
        let folder = self.copies_folder(game);
        let read = |(name, copy): (&String, &String)| {
            Some((name.clone(), encoding::decode(&self.store.read_bytes(&folder.join(file_name(copy))).ok()??).text))
        };
        score.texts.iter().map(read).collect()
    }

    /// Some of the copies are no use without the rest, so a failure leaves none of the new ones.
    pub(in crate::store) fn keep_replay(&self, game: &str, score: &Score, ranked: &Ranked) -> Result<(), StoreError> {
        self.store.write_text(&self.play_path(game, score), &ranked.play_file)?;
        let folder = self.copies_folder(game);
        let copies = score.texts.values().map(|copy| folder.join(file_name(copy))).zip(ranked.texts.values());
        let missing: Vec<_> = copies.filter(|(path, _)| !self.store.has(path)).collect();
        let written = missing.iter().try_for_each(|(path, text)| self.store.write_text(path, text));
        written.inspect_err(|_| missing.iter().for_each(|(path, _)| _ = self.store.remove(path)))
    }

    /// Removes the files that `fallen` need and no score that stands does. One left behind only costs a little space.
    pub(in crate::store) fn drop_replays(&self, game: &str, fallen: &[Score], scores: &Scores) {
        let standing = || scores.tables.values().flatten();
        for score in fallen.iter().filter(|score| standing().all(|other| other.play != score.play)) {
            self.store.remove(&self.play_path(game, score)).ok();
        }
        let is_needed = |copy: &String| standing().any(|other| other.texts.values().any(|own| own == copy));
        for copy in fallen.iter().flat_map(|score| score.texts.values()).filter(|copy| !is_needed(copy)) {
            self.store.remove(&self.copies_folder(game).join(file_name(copy))).ok();
        }
    }

    fn copies_folder(&self, game: &str) -> PathBuf {
        self.store.game_path("plays", game, "").join("texts")
    }
}

/// Whatever a score file says, the copy is in the game's own folder.
fn file_name(copy: &str) -> &str {
    copy.rsplit(['/', '\\', ':']).next().unwrap_or_default().trim_start_matches('.')
}
