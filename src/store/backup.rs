//! All of a player's data as one file, for a page, whose browser may drop its storage.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::error::StoreError;
use super::file::{Store, Stored, Version, encode, parse};
use crate::model::encoding;

#[derive(Serialize, Deserialize)]
struct Backup {
    /// Which game's it is.
    of: String,
    /// The text of each file, by its path in the data folder.
    files: BTreeMap<String, String>,
}

impl Stored for Backup {
    const FORMAT: u32 = 1;
}

#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error("That file is no backup of this game")]
    Foreign,
    #[error("That backup is from a newer version of this game")]
    Newer,
    #[error("{}", .0.for_player())]
    Store(#[from] StoreError),
}

impl Store {
    pub fn back_up(&self) -> Result<String, StoreError> {
        let mut files = BTreeMap::new();
        for path in self.storage.list(&self.data) {
            let name = path.strip_prefix(&self.data).unwrap_or(&path).to_string_lossy().replace('\\', "/");
            if let Some(bytes) = self.read_bytes(&path)? {
                files.insert(name, encoding::decode(&bytes).text);
            }
        }
        encode(&Backup { of: self.own_name(), files }).map_err(|cause| cause.at(&self.data))
    }

    /// Puts the backup's files in place of those of the same names, or if that fails, changes nothing.
    pub fn restore(&self, bytes: &[u8]) -> Result<(), RestoreError> {
        let text = encoding::decode(bytes).text;
        let Version { format } = parse(&text).map_err(|_| RestoreError::Foreign)?;
        let is_inside = |name: &String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        if format > Backup::FORMAT.into() {
            return Err(RestoreError::Newer);
        }
        let backup: Backup = parse(&text).map_err(|_| RestoreError::Foreign)?;
        if backup.of != self.own_name() || !backup.files.keys().all(is_inside) {
            return Err(RestoreError::Foreign);
        }
        let mut before = Vec::new();
        let restored = backup.files.iter().try_for_each(|(name, text)| {
            let path = self.data.join(name);
            before.push((self.read_bytes(&path)?, path.clone()));
            self.write_text(&path, text)
        });
        if restored.is_err() {
            for (old, path) in before.iter().rev() {
                old.as_ref().map_or_else(|| self.remove(path), |old| self.write_bytes(path, old)).ok();
            }
        }
        Ok(restored?)
    }

    /// The folder's name ends in a fingerprint of the title, which a new version may change.
    fn own_name(&self) -> String {
        let folder = self.data.file_name().unwrap_or_default().to_string_lossy();
        folder.rsplit_once('-').map_or(&*folder, |(game, _)| game).to_owned()
    }
}
