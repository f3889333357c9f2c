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
/// An older draft was left by a program that was killed, so it may be removed.
const LONGEST_WRITE: Duration = Duration::from_secs(600);
const MOST_LINKS: usize = 40;
/// Windows' codes for access denied, a sharing violation and a lock violation.
const IN_USE: [i32; 3] = [5, 32, 33];
const RETRY_DELAYS: [u64; 7] = [5, 15, 40, 100, 200, 400, 800];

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
            _ => patiently(|| fs::read(path)).map(Some),
        }
    }

    fn has(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let below = |entry: fs::DirEntry| match entry.file_type() {
            Ok(kind) if kind.is_dir() => self.list(&entry.path()),
            _ => vec![entry.path()],
        };
        fs::read_dir(folder).into_iter().flatten().flatten().flat_map(below).collect()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = &target_of(path);
        let draft = draft_for(path, bytes)?.into_temp_path();
        patiently(|| fs::rename(&draft, path))?;
        // Not every platform can open a folder; the rename is whole either way.
        File::open(make_folder_of(path)?).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Ok(draft_for(path, bytes)?.persist_noclobber(path).map(drop)?)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        patiently(|| fs::rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        patiently(|| fs::remove_file(path))
    }

    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>> {
        // Windows can't lock a file that is open only to append.
        let file =
            File::options().create(true).write(true).truncate(false).open(make_folder_of(path)?.join(".lock"))?;
        file.lock()?;
        Ok(Box::new(file))
    }
}

/// The file that a link leads to, whether or not it exists yet. To replace the link itself would cut it.
fn target_of(path: &Path) -> PathBuf {
    let follow = |x11_connection: &PathBuf| Some(x11_connection.parent()?.join(fs::read_link(x11_connection).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// On Windows a file can't be replaced while another program, such as a virus scanner, has it open.
fn patiently<T>(work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_in_use =
        |error: &io::Error| cfg!(windows) && error.raw_os_error().is_some_and(|code| IN_USE.contains(&code));
    retry_while(is_in_use, work)
}

fn retry_while<T>(is_passing: impl Fn(&io::Error) -> bool, mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for milliseconds in RETRY_DELAYS {
        match work() {
            Err(error) if is_passing(&error) => std::thread::sleep(Duration::from_millis(milliseconds)),
            done => return done,
        }
    }
    work()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passing_fault_is_tried_again_and_a_lasting_one_is_not() {
        let attempts = |kind: io::ErrorKind| {
            let mut count = 0;
            let work = || {
                count += 1;
                if count < 3 { Err(kind.into()) } else { Ok(()) }
            };
            (retry_while(|error| error.kind() == io::ErrorKind::ResourceBusy, work).is_ok(), count)
        };
        assert_eq!([io::ErrorKind::ResourceBusy, io::ErrorKind::NotFound].map(attempts), [(true, 3), (false, 1)]);
    }
}
