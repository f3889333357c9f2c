//! The keys that a player has put in place of a game's own.

use std::collections::BTreeMap;

use super::event::KeyPress;
use crate::model::manifest::Manifest;
use crate::model::manifest::input::Input;

/// By the key that the game binds, the one to press for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap(pub BTreeMap<String, String>);

impl Keymap {
    pub fn key_for<'a>(&'a self, own: &'a str) -> &'a str {
        self.0.get(own).map_or(own, String::as_str)
    }

    /// A key that another action has goes to that one in exchange, so none is left without.
    pub fn rebind(&mut self, manifest: &Manifest, own: &str, chosen: &str) {
        let freed = self.key_for(own).to_owned();
        if let Some(other) = own_keys(manifest).find(|other| self.key_for(other) == chosen) {
            self.0.insert(other.to_owned(), freed);
        }
        self.0.insert(own.to_owned(), chosen.to_owned());
        self.0.retain(|own, chosen| own != chosen);
    }

    /// Whether pressing `key` does one of the game's actions.
    pub fn is_taken(&self, manifest: &Manifest, key: &str) -> bool {
        own_keys(manifest).any(|own| self.key_for(own) == key)
    }

    /// The key as the game knows it. `None` for one of the game's that the player has moved away.
    pub(in crate::play) fn translate(&self, manifest: &Manifest, key: KeyPress) -> Option<KeyPress> {
        // A key may be let go with Ctrl down, and its hold must still end.
        if self.0.is_empty() || (key.is_down && (key.modifiers.ctrl || key.modifiers.alt)) {
            return Some(key);
        }
        match own_keys(manifest).find(|own| self.key_for(own) == key.name) {
            Some(own) => Some(KeyPress { name: Input::known_key(own)?, ..key }),
            None => own_keys(manifest).all(|own| own != key.name).then_some(key),
        }
    }
}

fn own_keys(manifest: &Manifest) -> impl Iterator<Item = &str> {
    let inputs = manifest.actions.iter().flat_map(|action| &action.bindings).map(|binding| &binding.0);
    inputs.filter(|input| matches!(input, Input::Key(_))).map(Input::name)
}
