//! The parts of a [`Store`] that have many operations of their own, which are in `saves` and `scores`.

use super::file::Store;

/// The saved runs of every game.
pub struct SaveStore<'a> {
    pub(super) store: &'a Store,
}

/// The scores of every game, with their replays.
pub struct ScoreStore<'a> {
    pub(super) store: &'a Store,
}

impl Store {
    pub fn saves(&self) -> SaveStore<'_> {
        SaveStore { store: self }
    }

    pub fn scores(&self) -> ScoreStore<'_> {
        ScoreStore { store: self }
    }
}
