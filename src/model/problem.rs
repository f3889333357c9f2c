//! What went wrong with some content, and where.

use std::fmt;

use super::text::printable;

/// A fault in a script, level, play file or save. It displays as `file:line: message`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// The file at fault, if one is.
    pub file: Option<String>,
    /// The line, from 1, if it is known.
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
    /// The text of that line.
    pub source_line: Option<String>,
    /// Whether the caller asked for something that does not exist, rather than content being bad.
    pub is_wrong_call: bool,
    /// What sort of fault it is, unless it is a wrong call.
    pub(crate) kind: ProblemKind,
    /// The name in that call which is at fault.
    pub(crate) word: Option<Box<str>>,
}

/// What sort of fault a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The caller named a game, level, mod or option that does not exist, or gave an option a value that it can't have.
    WrongCall,
    /// A script or a level is wrong.
    Content,
    /// A script went past a limit on its work or its memory.
    Limit,
    /// A save is damaged, or is from a newer Gridling.
    Save,
}

impl Problem {
    /// What sort of fault it is.
    pub fn kind(&self) -> ProblemKind {
        if self.is_wrong_call { ProblemKind::WrongCall } else { self.kind }
    }

    pub(crate) fn of_kind(self, kind: ProblemKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            file: None,
            line: None,
            message: printable(&message.to_string()),
            source_line: None,
            is_wrong_call: false,
            kind: ProblemKind::Content,
            word: None,
        }
    }

    pub(crate) fn wrong_call(message: impl fmt::Display) -> Self {
        Self { is_wrong_call: true, ..Self::new(message) }
    }

    /// The same, with the name at fault, by which a play file finds the line of its header.
    pub(crate) fn about(self, word: &str) -> Self {
        Self { word: Some(word.into()), ..self }
    }

    pub(crate) fn in_file(file: impl fmt::Display, line: Option<usize>, message: impl fmt::Display) -> Self {
        Self { file: Some(printable(&file.to_string())), line, ..Self::new(message) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{file}:{line}: {}", self.message),
            (Some(file), None) => write!(out, "{file}: {}", self.message),
            (None, _) => out.write_str(&self.message),
        }
    }
}
