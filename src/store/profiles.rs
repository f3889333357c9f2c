//! What each game remembers between runs.

use std::any::Any;
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::{Cause, StoreError};
use super::file::{Store, Stored};
use crate::model::run::profile::{self, Change};
use crate::model::value::Value;

#[derive(Serialize, Deserialize)]
struct Kept {
    #[serde(serialize_with = "write", deserialize_with = "read")]
    profile: Value,
}

fn write<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    profile::to_json(value).serialize(serializer)
}

fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    profile::from_json(&Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

impl Stored for Kept {
    const FORMAT: u32 = 1;
}

/// A game's stored profile. No other window or console can change it while this is held.
pub struct HeldProfile<'a> {
    store: &'a Store,
    path: PathBuf,
    lock: io::Result<Box<dyn Any>>,
}

impl Store {
    pub fn hold_profile(&self, game: &str) -> HeldProfile<'_> {
        let path = self.game_path("profiles", game, ".json");
        HeldProfile { lock: self.storage.lock(&path), store: self, path }
    }

    /// One that can't be read becomes a warning. No later change overwrites it.
    pub fn profile(&self, game: &str) -> Option<Value> {
        let kept = self.read_or_set_aside::<Kept>(&self.game_path("profiles", game, ".json"));
        kept.map_err(|error| self.warn(error)).ok()?.map(|kept| kept.profile)
    }

    pub fn change_profile(&self, change: &Change) -> Result<(), StoreError> {
        self.hold_profile(&change.game).change(change)
    }
}

impl HeldProfile<'_> {
    /// Like [`Store::profile`].
    pub fn read(&self) -> Option<Value> {
        let kept = self.store.set_aside_if_damaged::<Kept>(&self.path);
        kept.map_err(|error| self.store.warn(error)).ok()?.map(|kept| kept.profile)
    }

    /// Only the fields that changed are written, so those that another window has changed stand.
    pub fn change(&self, Change { from, to, .. }: &Change) -> Result<(), StoreError> {
        if let Err(error) = &self.lock {
            return Err(Cause::Write(io::Error::new(error.kind(), error.to_string())).at(&self.path));
        }
        let kept = self.store.set_aside_if_damaged::<Kept>(&self.path)?;
        let profile = kept.map_or_else(|| to.clone(), |kept| profile::merge(from, to, &kept.profile));
        self.store.write(&self.path, &Kept { profile })
    }
}
