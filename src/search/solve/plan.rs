//! What one search relies on of `game.search`.

use crate::model::manifest::search::{Counter, Search};
use crate::model::value::Key;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub ignore: Vec<Key>,
    /// Whether a stale `moves` is trusted.
    pub trusts_moves: bool,
    pub uses_estimate: bool,
    /// A count to keep small.
    pub wraps: Option<Counter>,
}

impl Plan {
    /// It relies on nothing stale, so what it finds is proved.
    pub fn exact(search: &Search) -> Self {
        Self {
            ignore: search.ignore.clone(),
            trusts_moves: false,
            uses_estimate: search.has_true_estimate(),
            wraps: None,
        }
    }

    /// It finds the fewest of the moves that the game lists and that mods add.
    pub fn listed(search: &Search) -> Self {
        Self { trusts_moves: search.stale.moves, ..Self::exact(search) }
    }

    /// It trusts all that is declared, so it is as quick as with no mod, and may be wrong.
    pub fn hopeful(search: &Search) -> Self {
        let ignore = [&search.ignore[..], &search.stale.ignore].concat();
        Self { ignore, trusts_moves: search.stale.moves, uses_estimate: search.has_estimate, wraps: None }
    }
}
