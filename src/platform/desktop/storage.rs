//! A player's things, as files in the system's usual folders.

use std::any::Any;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::model::limits;
use crate::store::Store;
use crate::store::storage::Storage;

const DRAFT: &str = ".draft";
const DRAFT_LETTERS: usize = 6;
/// An older draft is nobody's.
const LONGEST_WRITE: Duration = Duration::from_secs(600);

struct Disk;

/// In the usual folders, or all in `GRIDLING_HOME`.
pub fn locate_store() -> Store {
    let home = std::env::var_os("GRIDLING_HOME").filter(|home| !home.is_empty());
    match (home, directories::ProjectDirs::from("", "", "gridling")) {
        (Some(home), _) => store_at(home.as_ref()),
        (None, Some(usual)) => Store::new(Arc::new(Disk), usual.config_dir().into(), usual.data_dir().into()),
        (None, None) => store_at(".gridling".as_ref()),
    }
}

pub fn store_at(folder: &Path) -> Store {
    Store::new(Arc::new(Disk), folder.into(), folder.into())
}

impl Storage for Disk {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        match fs::metadata(path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a plain file")),
            Ok(metadata) if metadata.len() > limits::SAVE_BYTES as u64 => {
                Err(io::Error::other(format!("it is larger than the limit of {} MiB", limits::SAVE_BYTES >> 20)))
            }
            _ => fs::read(path).map(Some),
        }
    }

    fn has(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        draft_for(path, bytes)?.persist(path)?;
        // Not every platform can open a folder; the rename is whole either way.
        File::open(make_folder_of(path)?).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Ok(draft_for(path, bytes)?.persist_noclobber(path).map(drop)?)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>> {
        // Windows can't lock a file that is open only to append.
        let file =
            File::options().create(true).write(true).truncate(false).open(make_folder_of(path)?.join(".lock"))?;
        file.lock()?;
        Ok(Box::new(file))
    }
}

/// A file beside `path` that holds all of `bytes`, and goes away unless it is renamed.
fn draft_for(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = make_folder_of(path)?;
    sweep_drafts(folder);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT)
        .rand_bytes(DRAFT_LETTERS)
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Removes the drafts that a killed program left. Each folder is looked through once.
fn sweep_drafts(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    let is_draft = |name: &str| {
        name.strip_prefix(DRAFT)
            .is_some_and(|rest| rest.len() == DRAFT_LETTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_draft(&entry.file_name().to_string_lossy()) && age().is_some_and(|age| age > LONGEST_WRITE) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn make_folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref());
    fs::create_dir_all(folder)?;
    Ok(folder)
}
