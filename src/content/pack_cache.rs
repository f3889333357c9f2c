//! The packs that were read last, so that going through a pack's levels reads it once.

use std::sync::{Arc, Mutex, PoisonError};

use crate::model::manifest::pack::Pack;

const MOST_PACKS: usize = 4;

/// Each is known by a fingerprint of its text and of the scripts that read it. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct PackCache(Arc<Mutex<Vec<Entry>>>);

type Entry = (String, Arc<Pack>);

impl PackCache {
    pub fn find(&self, fingerprint: &str) -> Option<Arc<Pack>> {
        let packs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        packs.iter().find(|known| known.0 == fingerprint).map(|known| known.1.clone())
    }

    pub fn keep(&self, fingerprint: String, pack: Arc<Pack>) {
        let mut packs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        packs.insert(0, (fingerprint, pack));
        packs.truncate(MOST_PACKS);
    }
}
