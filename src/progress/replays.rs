//! Starts the run behind a stored score.

use crate::content::disk::display_path;
use crate::content::library::{Library, Origin};
use crate::content::memory::MemoryFiles;
use crate::content::source::Source;
use crate::model::problem::Problem;
use crate::session::play_file::PlayFile;
use crate::store::Store;
use crate::store::scores::Score;

/// Its play file, and a library with the scripts that it was made with, if their copies are there.
pub fn of_score(library: &Library, store: &Store, game: &str, score: &Score) -> Result<(PlayFile, Library), Problem> {
    let path = store.scores().play_path(game, score);
    let bytes = store.read_bytes(&path).map_err(Problem::new)?;
    let bytes = bytes.ok_or_else(|| Problem::new("This score's replay was not kept"))?;
    let play = PlayFile::parse(Source::decode(display_path(&path), None, &bytes))?.confine(&path, library)?;
    let texts = store.scores().texts_of(game, score).unwrap_or_default();
    Ok((play, library.clone().with_root(Origin::Project, MemoryFiles::overlay(texts))))
}
