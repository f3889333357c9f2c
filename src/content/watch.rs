//! Tells when content has changed and is whole again. Editors save by renaming, by truncating and
//! then writing, or in pieces, so each file is given time to settle, as little as its events allow.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecursiveMode, Watcher as _};

use super::library::is_content_name;

/// After a write that was not seen to finish.
const UNFINISHED: Duration = Duration::from_millis(150);
/// An empty or missing file is most likely half-way through a save.
const SUSPECT: Duration = Duration::from_millis(700);
/// How often to look for folders that have appeared or been replaced, which no event reports.
const FOLDER_CHECK: Duration = Duration::from_millis(250);

pub struct Watcher {
    backend: notify::RecommendedWatcher,
    events: Receiver<notify::Event>,
    folders: Vec<Folder>,
    /// Single files outside the folders.
    files: Vec<PathBuf>,
    /// Each changed file, and how long it needs from when.
    pending: BTreeMap<PathBuf, (Instant, Duration)>,
    folders_checked: Instant,
}

struct Folder {
    path: PathBuf,
    mode: RecursiveMode,
    watched: Option<same_file::Handle>,
}

impl Watcher {
    pub fn new(folders: impl Iterator<Item = PathBuf>) -> notify::Result<Self> {
        let (sender, events) = channel();
        let backend = notify::recommended_watcher(move |event| forward(&sender, event))?;
        let folders = folders.map(|path| Folder { path, mode: RecursiveMode::Recursive, watched: None }).collect();
        let mut watcher = Self {
            backend,
            events,
            folders,
            files: Vec::new(),
            pending: BTreeMap::new(),
            folders_checked: Instant::now(),
        };
        watcher.check_folders();
        Ok(watcher)
    }

    /// Watches one more file, through its folder, since a save may replace the file itself.
    pub fn add_file(&mut self, file: &Path) {
        let Some(parent) = file.parent().filter(|_| !self.is_wanted(file)) else { return };
        self.files.push(file.to_owned());
        if self.folders.iter().all(|folder| folder.path != parent) {
            self.folders.push(Folder { path: parent.to_owned(), mode: RecursiveMode::NonRecursive, watched: None });
            self.check_folders();
        }
    }

    /// Waits up to `patience`, and returns the changed paths as soon as all of them have settled.
    pub fn wait(&mut self, patience: Duration) -> Vec<PathBuf> {
        let deadline = Instant::now() + patience;
        if self.folders_checked.elapsed() >= FOLDER_CHECK {
            let replaced = self.check_folders();
            self.pending.extend(replaced.into_iter().map(|path| (path, (Instant::now(), UNFINISHED))));
        }
        loop {
            while let Ok(event) = self.events.try_recv() {
                self.note(event);
            }
            let settled = self
                .pending
                .iter()
                .map(|(path, &(since, needs))| since + if looks_whole(path) { needs } else { SUSPECT })
                .max();
            let now = Instant::now();
            if settled.is_some_and(|settled| settled <= now) {
                return std::mem::take(&mut self.pending).into_keys().collect();
            }
            if now >= deadline {
                return Vec::new();
            }
            if let Ok(event) = self.events.recv_timeout(settled.map_or(deadline, |settled| settled.min(deadline)) - now)
            {
                self.note(event);
            }
        }
    }

    fn note(&mut self, event: notify::Event) {
        let is_finished = matches!(event.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(_)));
        let is_touch = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)));
        let waiting = (Instant::now(), if is_finished { Duration::ZERO } else { UNFINISHED });
        for path in event.paths {
            if !self.is_wanted(&path) || (is_touch && self.pending.contains_key(&path)) {
                continue;
            }
            self.pending.insert(path, waiting);
        }
    }

    fn is_wanted(&self, path: &Path) -> bool {
        const EDITORS: [&str; 8] = ["swp", "swx", "tmp", "bak", "new", "orig", "part", "kate-swp"];
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let extension = super::source::extension(name);
        // Temporary files get no extension, or an invented one; folders get none either.
        let is_temporary = if extension.is_empty() {
            !path.is_dir() && !self.was_folder(path)
        } else {
            EDITORS.contains(&&*extension) || !extension.chars().all(|c| c.is_ascii_alphabetic()) || extension.len() > 5
        };
        let is_inside =
            self.folders.iter().any(|folder| folder.mode == RecursiveMode::Recursive && path.starts_with(&folder.path));
        self.files.iter().any(|file| file == path) || (is_inside && is_content_name(name) && !is_temporary)
    }

    /// Whether `path` stands where a game's folder would, so that its going matters.
    fn was_folder(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.parent() == Some(&folder.path))
    }

    /// Watches each folder that is new or replaced, and returns those that changed.
    fn check_folders(&mut self) -> Vec<PathBuf> {
        self.folders_checked = Instant::now();
        let mut changed = Vec::new();
        for folder in &mut self.folders {
            let found = folder.path.is_dir().then(|| same_file::Handle::from_path(&folder.path).ok()).flatten();
            if found == folder.watched {
                continue;
            }
            // A folder that is gone has no watch left to remove.
            self.backend.unwatch(&folder.path).ok();
            if found.is_none() || self.backend.watch(&folder.path, folder.mode).is_ok() {
                folder.watched = found;
                changed.push(folder.path.clone());
            }
        }
        changed
    }
}

/// Merely reading a file fires events too; those are dropped here.
fn forward(sender: &Sender<notify::Event>, event: notify::Result<notify::Event>) {
    let is_change = |event: &notify::Event| {
        !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
    };
    if let Some(event) = event.ok().filter(is_change) {
        sender.send(event).ok();
    }
}

fn looks_whole(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_dir() || metadata.len() > 0)
}
