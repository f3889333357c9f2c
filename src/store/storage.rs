//! Where a player's things last. A platform supplies it: a disk, or a browser's storage.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

/// Whole files by their paths. Folders are made as they are needed.
pub trait Storage: Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>>;

    fn has(&self, path: &Path) -> bool;

    /// The files in `folder` and below it, in any order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// Replaces the file in one step, so that a crash at any moment leaves the old one or the new.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes a file that must not exist yet.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Keeps every other writer that locks `path` waiting, for as long as the result is kept.
    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>>;
}
