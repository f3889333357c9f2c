//! One stored file: versioned, replaced in one step, and never overwritten when it can't be read.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::limits;
use crate::model::text::printable;

/// The version of every stored format.
pub const FORMAT: u32 = 1;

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
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

fn error(path: &Path, cause: Cause) -> StoreError {
    StoreError { path: path.to_owned(), cause }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Cause> {
    if !is_toml(path) {
        return serde_json::from_str(text).map_err(|error| Cause::Damaged(error.to_string()));
    }
    let line = |error: &toml::de::Error| {
        1 + error.span().and_then(|span| text.get(..span.start)).map_or(0, |before| before.matches('\n').count())
    };
    toml::from_str(text).map_err(|error| Cause::Damaged(format!("{} at line {}", error.message(), line(&error))))
}

/// The contents, or `None` if there is no such file. The file is not touched.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, StoreError> {
    let read = || {
        match fs::metadata(path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Ok(metadata) if !metadata.is_file() => return Err(Cause::Read(io::Error::other("it is not a plain file"))),
            Ok(metadata) if metadata.len() > limits::SAVE_BYTES as u64 => {
                return Err(Cause::Read(io::Error::other(format!(
                    "it is larger than the limit of {} MiB",
                    limits::SAVE_BYTES >> 20
                ))));
            }
            _ => {}
        }
        let mut bytes = Vec::new();
        File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(Cause::Read)?;
        let text = std::str::from_utf8(&bytes)
            .map_err(|_| Cause::Damaged("it is not UTF-8 text".into()))?
            .trim_start_matches('\u{feff}');
        match parse::<Version>(path, text)?.format {
            newer if newer > FORMAT.into() => Err(Cause::Newer(newer)),
            _ => parse(path, text).map(Some),
        }
    };
    read().map_err(|cause| error(path, cause))
}

/// Like [`read`], but a damaged file is moved out of the way, and the error says where.
pub fn read_or_set_aside<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, StoreError> {
    match read(path) {
        Err(StoreError { cause: Cause::Damaged(_), .. }) => locked(path, || set_aside_if_damaged(path)),
        other => other,
    }
}

fn set_aside_if_damaged<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, StoreError> {
    match read(path) {
        Err(StoreError { cause: Cause::Damaged(why), .. }) => {
            let aside = free_name(path, "damaged");
            fs::rename(path, &aside).map_err(|failure| error(path, Cause::Write(failure)))?;
            Err(error(path, Cause::SetAside(why, aside.file_name().unwrap_or_default().to_string_lossy().into())))
        }
        other => other,
    }
}

/// `path` with `.LABEL-N` after it, for the first N that is not taken.
pub fn free_name(path: &Path, label: &str) -> PathBuf {
    let candidate = |number: usize| path.with_added_extension(format!("{label}-{number}"));
    (1..).map(candidate).find(|name| !name.exists()).unwrap_or_default()
}

/// Reads, changes and writes a file with other processes kept out. Returns what `change` did, and
/// the fault that was met and got round, if any.
pub fn update<T: DeserializeOwned + Serialize, R>(
    path: &Path,
    change: impl FnOnce(Option<T>) -> Result<(T, R), StoreError>,
) -> Result<(R, Option<StoreError>), StoreError> {
    locked(path, || {
        let (old, warning) = match set_aside_if_damaged(path) {
            Err(warning @ StoreError { cause: Cause::SetAside(..), .. }) => (None, Some(warning)),
            other => (other?, None),
        };
        let (new, result) = change(old)?;
        write(path, &new)?;
        Ok((result, warning))
    })
}

pub fn locked<R>(path: &Path, work: impl FnOnce() -> Result<R, StoreError>) -> Result<R, StoreError> {
    let lock = || {
        let folder = folder_of(path);
        fs::create_dir_all(folder)?;
        let file = File::options().create(true).append(true).open(folder.join(".lock"))?;
        file.lock().map(|()| file)
    };
    let _held = lock().map_err(|failure| error(path, Cause::Write(failure)))?;
    work()
}

pub fn write<T: Serialize>(path: &Path, contents: &T) -> Result<(), StoreError> {
    let versioned = Versioned { format: FORMAT, contents };
    let text = if is_toml(path) {
        toml::to_string(&versioned).map_err(io::Error::other)
    } else {
        serde_json::to_string(&versioned).map_err(io::Error::other)
    };
    let fits = |text: String| {
        if text.len() < limits::SAVE_BYTES {
            Ok(text)
        } else {
            Err(io::Error::other("it would be too large to read again"))
        }
    };
    write_text(path, &text.and_then(fits).map_err(|failure| error(path, Cause::Write(failure)))?)
}

/// Writes beside the file and renames, so a kill at any moment leaves the old file or the new.
pub fn write_text(path: &Path, text: &str) -> Result<(), StoreError> {
    let replace = || {
        let folder = folder_of(path);
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().prefix(".draft").make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        // Not every platform can open a folder; the rename is whole either way.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    };
    replace().map_err(|failure| error(path, Cause::Write(failure)))
}

/// Writes a file that must not exist yet, making its folders.
pub fn create_text(path: &Path, text: &str) -> Result<(), StoreError> {
    let created = fs::create_dir_all(folder_of(path)).and_then(|()| File::create_new(path)?.write_all(text.as_bytes()));
    created.map_err(|failure| error(path, Cause::Write(failure)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref())
}
