//! Tells when content has changed and is whole again. Editors save by renaming, by truncating and
//! then writing, or in pieces, so each file is given time to settle, as little as its events allow.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecursiveMode, Watcher as _};

use super::proxy::{EventLoopProxy, UserEvent};
use crate::content::names::{extension, is_content_name};

/// After a write that was not seen to finish.
const UNFINISHED: Duration = Duration::from_millis(150);
/// An empty or missing file is most likely half-way through a save.
const SUSPECT: Duration = Duration::from_millis(700);
/// How often to look for folders that have appeared or been replaced, which no event reports.
const FOLDER_CHECK: Duration = Duration::from_millis(250);

/// A watcher on a thread of its own, which reports what has changed.
pub struct Watching(Sender<Message>);

enum Message {
    Event(notify::Event),
    AddFile(PathBuf),
    Fault(notify::Error),
}

struct Watcher {
    backend: notify::RecommendedWatcher,
    folders: Vec<Folder>,
    /// Single files outside the folders.
    files: Vec<PathBuf>,
    /// Each changed file, and how long it needs from when.
    pending: BTreeMap<PathBuf, (Instant, Duration)>,
    folders_checked: Instant,
    proxy: EventLoopProxy,
}

struct Folder {
    path: PathBuf,
    mode: RecursiveMode,
    watched: Option<same_file::Handle>,
}

impl Watching {
    pub fn start(folders: impl Iterator<Item = PathBuf>, proxy: EventLoopProxy) -> notify::Result<Self> {
        let (sender, messages) = channel();
        let for_events = sender.clone();
        let mut watcher = Watcher {
            backend: notify::recommended_watcher(move |event| forward(&for_events, event))?,
            folders: folders.map(|path| Folder { path, mode: RecursiveMode::Recursive, watched: None }).collect(),
            files: Vec::new(),
            pending: BTreeMap::new(),
            folders_checked: Instant::now(),
            proxy: proxy.clone(),
        };
        watcher.check_folders();
        std::thread::spawn(move || {
            loop {
                proxy.send(UserEvent::Changed(watcher.wait(&messages)));
            }
        });
        Ok(Self(sender))
    }

    pub fn add_file(&self, file: PathBuf) {
        self.0.send(Message::AddFile(file)).ok();
    }
}

impl Watcher {
    /// The changed paths, as soon as all of them have settled.
    fn wait(&mut self, messages: &Receiver<Message>) -> Vec<PathBuf> {
        loop {
            if self.folders_checked.elapsed() >= FOLDER_CHECK {
                let replaced = self.check_folders();
                self.pending.extend(replaced.into_iter().map(|path| (path, (Instant::now(), UNFINISHED))));
            }
            messages.try_iter().for_each(|message| self.take(message));
            let settles = |(path, &(since, needs)): (&PathBuf, &(Instant, Duration))| {
                since + if looks_whole(path) { needs } else { SUSPECT }
            };
            // One file that is written without end must not hold the others back.
            if self.pending.iter().map(settles).min().is_some_and(|first| first + 2 * SUSPECT <= Instant::now()) {
                let (settled, rest): (BTreeMap<_, _>, _) = std::mem::take(&mut self.pending)
                    .into_iter()
                    .partition(|(path, times)| settles((path, times)) <= Instant::now());
                self.pending = rest;
                return settled.into_keys().collect();
            }
            let settled: Option<Instant> = self.pending.iter().map(settles).max();
            let left = settled.map_or(FOLDER_CHECK, |settled| settled.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                return std::mem::take(&mut self.pending).into_keys().collect();
            }
            if let Ok(message) = messages.recv_timeout(left.min(FOLDER_CHECK)) {
                self.take(message);
            }
        }
    }

    fn take(&mut self, message: Message) {
        match message {
            // Events were lost, so anything may have changed.
            Message::Event(event) if event.need_rescan() => {
                self.pending
                    .extend(self.folders.iter().map(|folder| (folder.path.clone(), (Instant::now(), UNFINISHED))));
            }
            Message::Event(event) => self.note(event),
            Message::Fault(error) => self.proxy.send(warning(&error)),
            Message::AddFile(file) => self.add_file(&file),
        }
    }

    /// Watches one more file, through its folder, since a save may replace the file itself.
    fn add_file(&mut self, file: &Path) {
        let Some(parent) = file.parent() else { return };
        if self.is_wanted(file) {
            return;
        }
        self.files.push(file.to_owned());
        if self.folders.iter().all(|folder| folder.path != parent) {
            self.folders.push(Folder { path: parent.to_owned(), mode: RecursiveMode::NonRecursive, watched: None });
            self.check_folders();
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
        let extension = extension(name);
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
            let outcome = if found.is_some() { self.backend.watch(&folder.path, folder.mode) } else { Ok(()) };
            match outcome {
                Ok(()) => {
                    folder.watched = found;
                    changed.push(folder.path.clone());
                }
                // Any other fault is most likely of a folder that is half made, and it is tried again.
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    folder.watched = found;
                    self.proxy.send(warning(&error));
                }
                Err(_) => {}
            }
        }
        changed
    }
}

/// Merely reading a file fires events too; those are dropped here.
fn forward(sender: &Sender<Message>, event: notify::Result<notify::Event>) {
    let is_change = |event: &notify::Event| {
        !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
    };
    match event {
        Ok(event) if is_change(&event) => _ = sender.send(Message::Event(event)),
        Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => _ = sender.send(Message::Fault(error)),
        _ => {}
    }
}

fn warning(error: &notify::Error) -> UserEvent {
    UserEvent::Warning(format!("Some saves will not be reloaded: {error}"))
}

fn looks_whole(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_dir() || metadata.len() > 0)
}
