//! What a front end is started with: the games, the store, and what its user may do.

use crate::content::archive::Archive;
use crate::content::emoji::EmojiArt;
use crate::content::library::Library;
use crate::play::{Capabilities, Surroundings};
use crate::store::Store;

#[derive(Clone)]
pub struct Environment {
    pub library: Library,
    pub store: Store,
    pub capabilities: Capabilities,
}

impl Environment {
    /// It has the person's settings, but scores and saves of its own.
    pub fn of_archive(archive: &Archive, store: &Store, place: Surroundings) -> Self {
        Self {
            library: archive.library(EmojiArt::built_in()),
            store: store.apart(&archive.cover.identity()),
            capabilities: Capabilities::of_archive(archive, place),
        }
    }

    /// Its settings are its own too.
    pub fn of_program(archive: &Archive, store: &Store) -> Self {
        let environment = Self::of_archive(archive, store, Surroundings::Window);
        Self { store: environment.store.with_own_settings(), ..environment }
    }
}
