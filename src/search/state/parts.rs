//! Numbers for the parts of positions that are no small whole numbers. Each is kept once, for all threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::model::run::snapshot::Snapshot;
use crate::model::value::{Sharing, Value};

/// What the set spends on an entry, with its spare room.
const BYTES_PER_ENTRY: usize = 96;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Part {
    Field(Value),
    Rest(Arc<Rest>),
}

/// All of a position that has no place of its own.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rest {
    /// Its `state` has the fields that the first position lacks.
    pub run: Snapshot,
    /// Given for a `state` that can't be taken apart, since it has a class or holds one table in two places.
    /// Then `run` has all of it.
    pub whole: Option<Sharing>,
}

#[derive(Default)]
pub struct Parts(Mutex<PartTable>);

#[derive(Default)]
struct PartTable {
    parts: IndexSet<Part, FxBuildHasher>,
    bytes: u64,
}

impl Parts {
    /// `weigh` gives the bytes that a new part does not share with a known one.
    pub fn number(&self, part: Part, weigh: impl FnOnce() -> usize) -> usize {
        let mut store = self.store();
        let (number, is_new) = store.parts.insert_full(part);
        if is_new {
            store.bytes += (BYTES_PER_ENTRY + weigh()) as u64;
        }
        number
    }

    pub fn get(&self, number: usize) -> Part {
        self.store().parts[number].clone()
    }

    pub fn bytes(&self) -> u64 {
        self.store().bytes
    }

    fn store(&self) -> MutexGuard<'_, PartTable> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A copy in which no table or grid stands in two places.
pub fn as_tree(value: &Value) -> Value {
    match value {
        Value::Grid(grid) => Value::Grid(Arc::new((**grid).clone())),
        Value::Table(table) => {
            table.with_entries(table.entries().map(|(key, inside)| (key.clone(), as_tree(inside))).collect())
        }
        plain => plain.clone(),
    }
}
