//! Stored files: each is versioned, and is never overwritten when it can't be read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{Cause, StoreError};
use super::storage::Storage;
use crate::model::encoding::{self, Decoded};
use crate::model::limits;

/// What is kept as a JSON file.
pub trait Stored: Serialize + DeserializeOwned {
    /// The version that is written. Every earlier one must read as this type.
    const FORMAT: u32;
}

type IsBundled = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// A player's things. Clones share them.
#[derive(Clone)]
pub struct Store {
    pub(super) storage: Arc<dyn Storage>,
    pub(super) config: PathBuf,
    pub(super) data: PathBuf,
    /// `None` where all games come from one place.
    pub(super) is_bundled: Option<IsBundled>,
    pub(super) warnings: Arc<Mutex<Vec<String>>>,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
pub(super) struct Version {
    pub format: u64,
}

impl Store {
    /// Settings go in the folder `config`, and all else in `data`.
    pub fn new(storage: Arc<dyn Storage>, config: PathBuf, data: PathBuf) -> Self {
        Self { storage, config, data, is_bundled: None, warnings: Arc::default() }
    }

    /// One with the same settings, whose scores and saves are kept apart under `name`.
    pub fn apart(&self, name: &str) -> Self {
        Self { data: self.data.join("exported").join(name), is_bundled: None, ..self.clone() }
    }

    pub fn with_own_settings(self) -> Self {
        Self { config: self.data.clone(), ..self }
    }

    /// Also the user's content root.
    pub fn data_folder(&self) -> &Path {
        &self.data
    }

    /// Notes a fault that was got round, or that nobody was waiting to hear of.
    pub fn warn(&self, warning: impl ToString) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning.to_string());
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn has(&self, path: &Path) -> bool {
        self.storage.has(path)
    }

    /// `None` if there is no such file.
    pub fn read_bytes(&self, path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
        self.storage.read(path).map_err(|error| Cause::Read(error).at(path))
    }

    /// The contents, or `None` if there is no such file. The file is not touched.
    pub(super) fn read<T: Stored>(&self, path: &Path) -> Result<Option<T>, StoreError> {
        let Some(bytes) = self.read_bytes(path)? else { return Ok(None) };
        let Decoded { text, mended_line } = encoding::decode(&bytes);
        let Version { format } = parse(&text).map_err(|cause| cause.at(path))?;
        if format > T::FORMAT.into() {
            return Err(Cause::Newer(format).at(path));
        }
        let contents = parse(&text).map_err(|cause| cause.at(path))?;
        if let Some(line) = mended_line {
            self.warn(encoding::warning(&path.display().to_string(), Some(line)));
        }
        Ok(Some(contents))
    }

    pub fn write_text(&self, path: &Path, text: &str) -> Result<(), StoreError> {
        self.write_bytes(path, text.as_bytes())
    }

    pub fn write_bytes(&self, path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
        self.storage.write(path, bytes).map_err(|error| Cause::Write(error).at(path))
    }

    /// Writes a file that must not exist yet.
    pub fn create(&self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), StoreError> {
        self.storage.create(path, contents.as_ref()).map_err(|error| Cause::Write(error).at(path))
    }

    /// The first of `candidate(1)`, `candidate(2)` and so on that is not taken.
    pub fn free_name(&self, candidate: impl Fn(usize) -> PathBuf) -> PathBuf {
        (1..).map(candidate).find(|path| !self.has(path)).unwrap_or_default()
    }

    /// Like [`read`](Self::read), but a damaged file is moved out of the way, with a warning that says where.
    pub(super) fn read_or_set_aside<T: Stored>(&self, path: &Path) -> Result<Option<T>, StoreError> {
        match self.read(path) {
            Err(StoreError { cause: Cause::Damaged(_), .. }) => self.locked(path, || self.set_aside_if_damaged(path)),
            other => other,
        }
    }

    pub(super) fn locked<R>(&self, path: &Path, work: impl FnOnce() -> Result<R, StoreError>) -> Result<R, StoreError> {
        let _held = self.storage.lock(path).map_err(|error| Cause::Write(error).at(path))?;
        work()
    }

    pub(super) fn write<T: Stored>(&self, path: &Path, contents: &T) -> Result<(), StoreError> {
        self.write_text(path, &encode(contents).map_err(|cause| cause.at(path))?)
    }

    pub fn remove(&self, path: &Path) -> Result<(), StoreError> {
        self.storage.remove(path).map_err(|error| Cause::Write(error).at(path))
    }

    pub(super) fn set_aside_if_damaged<T: Stored>(&self, path: &Path) -> Result<Option<T>, StoreError> {
        match self.read(path) {
            Err(StoreError { cause: Cause::Damaged(why), .. }) => self.set_aside(path, why).map(|()| None),
            other => other,
        }
    }

    pub(super) fn place_for_damaged(&self, path: &Path) -> PathBuf {
        self.free_name(|number| path.with_added_extension(format!("damaged-{number}")))
    }

    pub(super) fn set_aside(&self, path: &Path, why: String) -> Result<(), StoreError> {
        let aside = self.place_for_damaged(path);
        self.storage.rename(path, &aside).map_err(|error| Cause::Write(error).at(path))?;
        self.warn(Cause::SetAside(why, aside.file_name().unwrap_or_default().to_string_lossy().into()).at(path));
        Ok(())
    }
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Cause> {
    serde_json::from_str(text).map_err(|error| Cause::Damaged(error.to_string()))
}

pub(super) fn encode<T: Stored>(contents: &T) -> Result<String, Cause> {
    match serde_json::to_string(&Versioned { format: T::FORMAT, contents }) {
        Ok(text) if text.len() < limits::SAVE_BYTES => Ok(text),
        Ok(_) => Err(Cause::Write(io::Error::other("it would be too large to read again"))),
        Err(error) => Err(Cause::Write(error.into())),
    }
}
