//! Files that a command writes among a person's own. A list of what was written tells whether one may be replaced.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::{Cause, StoreError};
use super::file::{Store, Stored};

#[derive(Default, Serialize, Deserialize)]
struct Written {
    /// A fingerprint of the contents, by the whole path.
    files: BTreeMap<String, String>,
}

impl Stored for Written {
    const FORMAT: u32 = 1;
}

fn name_of(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_else(|_| path.into()).to_string_lossy().into()
}

fn fingerprint(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}-{}", hasher.finish(), bytes.len())
}

#[derive(Clone, Copy)]
pub enum Writer {
    /// A command that was told which file to write.
    Output,
    /// `install`, which also removes the files that a new version lacks.
    Install,
}

/// The files that have been written, as they were when this was read.
pub struct Outputs(Written);

impl Outputs {
    /// Whether the file at `path`, which holds `bytes`, is as a command left it.
    pub fn is_untouched(&self, path: &Path, bytes: &[u8]) -> bool {
        self.0.files.get(&name_of(path)) == Some(&fingerprint(bytes))
    }
}

impl Store {
    pub fn outputs(&self, writer: Writer) -> Outputs {
        Outputs(self.read(&self.outputs_path(writer)).ok().flatten().unwrap_or_default())
    }

    /// Writes the file. If it replaces one that a person wrote or edited, that one is kept, and its new name returned.
    pub fn write_output(&self, path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>, StoreError> {
        let is_at_risk =
            |old: &Vec<u8>| !old.is_empty() && old != bytes && !self.outputs(Writer::Output).is_untouched(path, old);
        let copy = self.read_bytes(path)?.filter(is_at_risk).map(|old| self.keep_copy(path, &old)).transpose()?;
        self.note_outputs(Writer::Output, [(path, bytes)]);
        self.write_bytes(path, bytes).map(|()| copy)
    }

    /// Keeps what `path` held beside it, under a name that is no level or script.
    pub fn keep_copy(&self, path: &Path, old: &[u8]) -> Result<PathBuf, StoreError> {
        let aside = self.free_name(|number| path.with_added_extension(format!("replaced-{number}")));
        self.storage.create(&aside, old).map_err(|error| Cause::Write(error).at(path))?;
        Ok(aside)
    }

    /// If this fails, the files only get a copy that they did not need.
    pub fn note_outputs<'a>(&self, writer: Writer, files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) {
        let list = self.outputs_path(writer);
        let note = || {
            let mut written: Written = self.set_aside_if_damaged(&list)?.unwrap_or_default();
            written.files.retain(|file, _| self.has(file.as_ref()));
            written.files.extend(files.into_iter().map(|(path, bytes)| (name_of(path), fingerprint(bytes))));
            self.write(&list, &written)
        };
        self.locked(&list, note).ok();
    }

    /// The files in `folder` and below it.
    pub fn files_under(&self, folder: &Path) -> Vec<PathBuf> {
        self.storage.list(folder)
    }

    fn outputs_path(&self, writer: Writer) -> PathBuf {
        self.data.join("written").join(match writer {
            Writer::Output => "outputs.json",
            Writer::Install => "installed.json",
        })
    }
}
