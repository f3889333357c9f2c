//! Finds the files that have been saved, for a front end that has no watcher.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Some disks keep a file's time only to two seconds.
const SLACK: Duration = Duration::from_secs(2);

type Stamp = (PathBuf, SystemTime, u64);

pub struct SavedFiles {
    since: SystemTime,
    /// Those that are within the slack, with their times and sizes.
    taken: Vec<Stamp>,
}

impl SavedFiles {
    pub fn from_now() -> Self {
        Self { since: SystemTime::now(), taken: Vec::new() }
    }

    /// Those in and below `folders` since the last call.
    pub fn take(&mut self, folders: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
        let since = std::mem::replace(&mut self.since, SystemTime::now()) - SLACK;
        let before =
            std::mem::replace(&mut self.taken, folders.flat_map(|folder| written_since(&folder, since)).collect());
        self.taken.iter().filter(|stamp| !before.contains(stamp)).map(|(path, ..)| path.clone()).collect()
    }
}

fn written_since(folder: &Path, time: SystemTime) -> Vec<Stamp> {
    let below = |entry: fs::DirEntry| match fs::metadata(entry.path()) {
        Ok(_) if entry.file_type().is_ok_and(|kind| kind.is_dir()) => written_since(&entry.path(), time),
        Ok(file) => {
            Vec::from_iter(file.modified().ok().filter(|&at| at >= time).map(|at| (entry.path(), at, file.len())))
        }
        Err(_) => Vec::new(),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().flat_map(below).collect()
}
