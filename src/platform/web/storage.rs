//! A player's things, in the browser's local storage.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::bridge::ask;
use crate::store::Store;
use crate::store::memory::Memory;
use crate::store::storage::Storage;

const BLOCKED: &str = "This browser blocks storage, so scores and saves last only until the page is closed";
/// What the page says in place of its browser's own words.
const FULL: &str = "full";

struct Local;

/// Where storage is blocked, it is one that lasts as long as the page, with a warning to say so.
pub fn open(identity: &str) -> Store {
    let folder = Path::new("gridling").join(identity);
    if Local.read(&folder).is_ok() {
        return Store::new(Arc::new(Local), folder.clone(), folder);
    }
    let store = Store::new(Arc::new(Memory::default()), folder.clone(), folder);
    store.warn(BLOCKED);
    store
}

fn call(name: &str, path: &Path, bytes: &[u8]) -> io::Result<Option<Vec<u8>>> {
    let explain =
        |fault: String| if fault == FULL { io::ErrorKind::StorageFull.into() } else { io::Error::other(fault) };
    ask(name, json!(path.to_string_lossy()), bytes).map_err(explain)
}

impl Storage for Local {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        call("read", path, &[])
    }

    fn has(&self, path: &Path) -> bool {
        matches!(self.read(path), Ok(Some(_)))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let names = call("list", folder, &[]).ok().flatten().unwrap_or_default();
        serde_json::from_slice(&names).unwrap_or_default()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        call("write", path, bytes).map(drop)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.has(path) { Err(io::ErrorKind::AlreadyExists.into()) } else { self.write(path, bytes) }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from)?.ok_or(io::ErrorKind::NotFound)?)?;
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        call("remove", path, &[]).map(drop)
    }

    /// Local storage has no lock. A tab that is not in front is paused, so it has nothing to write.
    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }
}
