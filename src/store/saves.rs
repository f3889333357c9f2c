//! The run that each game was left in, and saves that a player names.

use std::path::{Path, PathBuf};

use super::Store;
use super::file::{self, Cause, StoreError};
use crate::model::record::SavedRun;

impl Store {
    pub fn has_saved_run(&self, game: &str) -> bool {
        self.save_path(game).is_file()
    }

    pub fn saved_run(&self, game: &str) -> Result<Option<SavedRun>, StoreError> {
        file::read_or_set_aside(&self.save_path(game))
    }

    pub fn save_run(&self, run: &SavedRun) -> Result<(), StoreError> {
        file::update(&self.save_path(&run.spec.game), |_| Ok((run.clone(), ())))?.1.map_or(Ok(()), Err)
    }

    /// Removes the game's save if it is of the run with `seed`; another window may have left its own.
    pub fn forget_run(&self, game: &str, seed: u64) -> Result<(), StoreError> {
        let path = self.save_path(game);
        if !path.exists() {
            return Ok(());
        }
        file::locked(&path, || match file::read::<SavedRun>(&path) {
            Ok(Some(saved)) if saved.seed == seed => {
                std::fs::remove_file(&path).map_err(|failure| write_error(&path, failure))
            }
            _ => Ok(()),
        })
    }

    /// Copies a save that could not be resumed to where the next run will not replace it.
    pub fn keep_copy_of_run(&self, game: &str) -> Result<(), StoreError> {
        let path = self.save_path(game);
        let text = std::fs::read_to_string(&path)
            .map_err(|failure| StoreError { path: path.clone(), cause: Cause::Read(failure) })?;
        file::write_text(
            &path.with_added_extension(format!("kept-{}", crate::model::record::fingerprint([&*text]))),
            &text,
        )
    }

    fn save_path(&self, game: &str) -> PathBuf {
        self.data.join("saves").join(format!("{game}.json"))
    }
}

fn write_error(path: &Path, failure: std::io::Error) -> StoreError {
    StoreError { path: path.to_owned(), cause: Cause::Write(failure) }
}

/// Saves to a file that a player named, unless that would replace something that is not a save.
pub fn save_as(path: &Path, run: &SavedRun) -> Result<(), StoreError> {
    let is_empty = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0);
    match file::read::<SavedRun>(path) {
        Err(StoreError { cause: Cause::Damaged(_), .. }) if !is_empty => Err(write_error(
            path,
            std::io::Error::other("it holds something other than a whole save, so it is left alone"),
        )),
        Err(error) if !is_empty => Err(error),
        _ => file::write(path, run),
    }
}
