//! One text file of content, with the name that messages give it.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::encoding;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::text::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    /// `None` for a file that is built in.
    pub path: Option<PathBuf>,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::decode(display_path(path), Some(path.to_owned()), &read_bounded(path, limits::TEXT_FILE_BYTES)?)
    }

    pub fn decode(name: String, path: Option<PathBuf>, bytes: &[u8]) -> Result<Self, Problem> {
        let text = encoding::decode(bytes).map_err(|(line, cause)| Problem::in_file(&name, Some(line), cause))?;
        Ok(Self { name, path, text })
    }

    /// In lower case, without the dot.
    pub fn extension(&self) -> String {
        extension(&self.name)
    }

    pub fn problem(&self, line: Option<usize>, message: impl std::fmt::Display) -> Problem {
        let source_line =
            line.and_then(|line| self.text.lines().nth(line.checked_sub(1)?)).map(|text| printable(text.trim()));
        Problem { source_line, ..Problem::in_file(&self.name, line, message) }
    }

    /// The line where `words` stand whole, each at or after the one before; failing that, the line
    /// of the last one found. Comment lines don't count.
    pub fn line_of(&self, words: &[&str]) -> Option<usize> {
        let mut found: Option<usize> = None;
        for word in words {
            let mut lines = self.text.lines().enumerate().skip(found.unwrap_or(0));
            let Some((at, _)) = lines.find(|(_, line)| !line.trim_start().starts_with("--") && has_word(line, word))
            else {
                break;
            };
            found = Some(at);
        }
        found.map(|at| at + 1)
    }
}

fn has_word(line: &str, word: &str) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    line.match_indices(word)
        .any(|(at, _)| !line[..at].ends_with(is_name) && !line[at + word.len()..].starts_with(is_name))
}

pub fn extension(name: &str) -> String {
    Path::new(name).extension().map(|extension| extension.to_string_lossy().to_lowercase()).unwrap_or_default()
}

/// `path` as a person would name it from the current folder.
pub fn display_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(&here).ok().filter(|short| !short.as_os_str().is_empty()).unwrap_or(path);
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
