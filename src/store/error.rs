//! Why a stored file could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use crate::model::text::printable;

#[derive(Debug, thiserror::Error)]
#[error("{}: {}", printable(&path.display().to_string()), printable(&cause.to_string()))]
pub struct StoreError {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("can't be read: {0}")]
    Read(io::Error),
    #[error("can't be written: {0}")]
    Write(io::Error),
    #[error("is from a newer Gridling (format {0}), so it is left alone")]
    Newer(u64),
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("was damaged ({0}), and is kept as {1}")]
    SetAside(String, String),
    #[error("had a value that can't be read ({0}); the rest is kept, and the file as it was is {1}")]
    Repaired(String, String),
}

const FULL: &str = "There is no room to store everything. Delete some saved runs to make room.";

impl StoreError {
    pub fn is_full(&self) -> bool {
        let kinds = [io::ErrorKind::StorageFull, io::ErrorKind::QuotaExceeded];
        matches!(&self.cause, Cause::Write(error) if kinds.contains(&error.kind()))
    }

    /// What to tell someone who is playing. Which file met a full disk is no help to them.
    pub fn for_player(&self) -> String {
        if self.is_full() { FULL.into() } else { self.to_string() }
    }
}

impl Cause {
    pub fn at(self, path: &Path) -> StoreError {
        StoreError { path: path.to_owned(), cause: self }
    }
}
