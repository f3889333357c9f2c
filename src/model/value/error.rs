//! Why a value is not what was wanted, before anyone knows which file and line it came from.

use crate::model::text::unknown;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ValueError {
    pub message: String,
    /// The word at fault, if one is. Looking for it finds the line.
    pub word: Option<String>,
}

impl ValueError {
    /// `wrong` is none of `names`, which are each a `kind`.
    pub fn unknown<S: AsRef<str>>(kind: &str, wrong: &str, names: impl IntoIterator<Item = S>) -> Self {
        Self::about(wrong, unknown(kind, wrong, names))
    }

    pub fn about(word: &str, message: String) -> Self {
        Self { message, word: (!word.is_empty()).then(|| word.to_owned()) }
    }

    /// The same, with `opening` to start its sentence.
    pub fn after(self, opening: impl std::fmt::Display) -> Self {
        Self { message: format!("{opening} {}", self.message), ..self }
    }
}

impl From<String> for ValueError {
    fn from(message: String) -> Self {
        Self { message, word: None }
    }
}
