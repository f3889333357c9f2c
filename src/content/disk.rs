//! Content on disk: a folder as [`Files`], and single files that a person names by their paths. No
//! other file of `content` touches a disk.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::files::{Files, Role};
use super::source::Source;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::spec::{RunSpec, is_path};
use crate::model::text::printable;

#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self(absolute(path))
    }
}

impl Files for Folder {
    fn has(&self, file: &str) -> bool {
        self.0.join(file).symlink_metadata().is_ok_and(|metadata| !metadata.is_dir())
    }

    fn read(&self, file: &str, most: usize) -> Result<Cow<'static, [u8]>, Problem> {
        read_bounded(&self.0.join(file), most).map(Cow::Owned)
    }

    fn children(&self, folder: &str) -> Vec<String> {
        let listing = std::fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        listing.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn describe(&self, file: &str) -> String {
        display_path(&self.0.join(file))
    }

    /// `cargo run` has Gridling's source for its project, and its games are still the bundled ones.
    fn role(&self) -> Role {
        if self.has("src/content/built_in.rs") { Role::Bundled } else { Role::Own }
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

/// A file that a person named, which may be anywhere. One that is not there is a wrong call.
pub fn read_named(path: &Path, most: usize) -> Result<Vec<u8>, Problem> {
    read_bounded(path, most).map_err(|problem| Problem { is_wrong_call: !path.exists(), ..problem })
}

pub fn read_source(path: &Path) -> Result<Source, Problem> {
    let bytes = read_named(path, limits::TEXT_FILE_BYTES)?;
    Source::read(display_path(path), Some(path.to_owned()), &bytes)
}

/// Whether the file that `source` was read from now holds another text.
pub fn was_edited(source: &Source) -> bool {
    source.path.as_ref().is_some_and(|path| read_source(path).is_ok_and(|now| now.text != source.text))
}

/// Whether `path` is in or below `folder`, once links are followed.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real.starts_with(folder))
}

/// The folder that `file` is in, with links followed.
pub fn folder_of(file: &Path) -> PathBuf {
    std::path::absolute(file).ok().and_then(|file| file.parent()?.canonicalize().ok()).unwrap_or_default()
}

pub fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// Turns each level or mod of `spec` that is a file in or from `folder` into that file's full path.
pub fn resolve_files(spec: &mut RunSpec, folder: &Path) {
    let resolve = |name: &str| {
        let path = folder.join(name);
        (is_path(name) || (name.contains('.') && path.is_file())).then(|| absolute(&path).display().to_string())
    };
    let (level, number) = spec.level_and_number();
    if let Some(path) = resolve(level) {
        spec.level = number.map_or(path.clone(), |number| format!("{path}:{number}"));
    }
    for name in &mut spec.mods {
        *name = resolve(name).unwrap_or_else(|| name.clone());
    }
}

/// `path` as a person would name it from the current folder.
pub fn display_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    // On Windows, a canonical path has a prefix that the current folder lacks.
    let canonical = || cfg!(windows).then(|| absolute(&here));
    let inside = path.strip_prefix(&here).ok().or_else(|| path.strip_prefix(canonical()?).ok());
    let short = inside.filter(|short| !short.as_os_str().is_empty()).unwrap_or(path);
    printable(&short.display().to_string())
}

/// A plain file's bytes. A pipe or device is refused, since reading one may never end.
pub fn read_bounded(path: &Path, most: usize) -> Result<Vec<u8>, Problem> {
    let fault = |cause: String| Problem::in_file(display_path(path), None, cause);
    let unreadable = |error: std::io::Error| fault(format!("can't be read: {error}"));
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(fault("is not a plain file".into()));
    }
    if metadata.len() > most as u64 {
        return Err(fault(format!("is larger than the limit of {} MiB", most >> 20)));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// What a command says when it has replaced a file that a person wrote.
pub fn kept_as(copy: &Path) -> String {
    format!("kept the old file as {}", display_path(copy))
}

/// Whether a root's disk finds its `scripts` folder in any letter case.
pub fn ignores_case(root: &Path) -> bool {
    root.join("SCRIPTS").exists()
}
