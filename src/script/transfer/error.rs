//! Why a Lua value could not be taken as plain data.

use crate::model::value::Key;
use crate::script::error::ScriptError;

/// A value that is not plain data: the path to it, innermost step first, and why.
pub enum ConversionError {
    At(Vec<Key>, String),
    Stopped(ScriptError),
}

impl<E: Into<ScriptError>> From<E> for ConversionError {
    fn from(error: E) -> Self {
        Self::Stopped(error.into())
    }
}

impl ConversionError {
    pub(super) fn here(why: impl Into<String>) -> Self {
        Self::At(Vec::new(), why.into())
    }

    /// The same, seen from the table that has the value under `key`.
    pub(super) fn inside(mut self, key: Key) -> Self {
        if let Self::At(path, _) = &mut self {
            path.push(key);
        }
        self
    }

    /// The named fields that lead to the value, such as `.player.bag`, up to the first index.
    pub fn fields(&self) -> String {
        let Self::At(path, _) = self else { return String::new() };
        path.iter().rev().take_while(|key| matches!(key, Key::Text(_))).map(Key::path_step).collect()
    }

    /// The error, with `root` naming the value that was being read.
    pub fn under(self, root: &str) -> ScriptError {
        match self {
            Self::At(path, why) => {
                format!("{root}{} {why}", path.iter().rev().take(8).map(Key::path_step).collect::<String>()).into()
            }
            Self::Stopped(stop) => stop,
        }
    }
}
