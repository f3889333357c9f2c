//! A player's things, in the browser's local storage.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::project;
use crate::browser::ask;
use crate::store::Store;
use crate::store::memory::Memory;
use crate::store::settings::Settings;
use crate::store::storage::Storage;

const BLOCKED: &str = "This browser blocks storage, so scores and saves last only until the page is closed";
/// What the page says in place of its browser's own words.
const FULL: &str = "full";

struct Local;

/// The studio's files are in the project's folder, and the page is told of each change. The rest is in the other storage.
struct WithProject(Arc<dyn Storage>);

/// Where storage is blocked, it is one that lasts as long as the page, with a warning to say so. With a `project`, the
/// settings are the page's, and all else is the project's own.
pub fn open(identity: &str, project: Option<&str>) -> Store {
    let folder = Path::new("gridling").join(identity);
    let is_blocked = Local.read(&folder).is_err();
    let storage: Arc<dyn Storage> = if is_blocked { Arc::new(Memory::default()) } else { Arc::new(Local) };
    let store = Store::new(Arc::new(WithProject(storage)), folder.clone(), folder);
    if is_blocked {
        store.warn(BLOCKED);
    }
    project.map_or(store.clone(), |project| store.apart(project))
}

/// For a run from a link. It starts with the player's settings, and nothing that it stores lasts.
pub fn for_visit(identity: &str) -> Store {
    let store = Store::new(Arc::new(Memory::default()), identity.into(), identity.into());
    store.change_settings(&Settings::default(), &open(identity, None).settings().unwrap_or_default()).ok();
    store
}

pub fn of_tools() -> Store {
    Store::new(Arc::new(WithProject(Arc::new(Memory::default()))), project::FOLDER.into(), project::FOLDER.into())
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

fn in_project(path: &Path) -> Option<&Path> {
    path.strip_prefix(project::FOLDER).ok()
}

impl Storage for WithProject {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        if in_project(path).is_some() {
            path.exists().then(|| std::fs::read(path)).transpose()
        } else {
            self.0.read(path)
        }
    }

    fn has(&self, path: &Path) -> bool {
        if in_project(path).is_some() { path.exists() } else { self.0.has(path) }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.list(folder)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let Some(file) = in_project(path) else { return self.0.write(path, bytes) };
        project::write(path, bytes)?;
        call("wroteFile", file, bytes).map(drop)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.has(path) { Err(io::ErrorKind::AlreadyExists.into()) } else { self.write(path, bytes) }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.0.rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let Some(file) = in_project(path) else { return self.0.remove(path) };
        project::remove(path)?;
        call("removedFile", file, &[]).map(drop)
    }

    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>> {
        self.0.lock(path)
    }
}
