//! Brings a copy made under old scripts up to new ones, by what changed between their two `start`s.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::run::profile;
use crate::model::run::snapshot::Snapshot;
use crate::model::run::timers::Timer;
use crate::model::value::{Key, Table, Value};

pub struct Migration<'a> {
    old_start: &'a Snapshot,
    new_start: &'a Snapshot,
    /// The rules that the new scripts have.
    rules: &'a [String],
    /// Each table that has grown, with the old one, which is kept so that its address stays its own.
    grown: FxHashMap<*const Table, (Arc<Table>, Value)>,
}

impl<'a> Migration<'a> {
    pub fn new(old_start: &'a Snapshot, new_start: &'a Snapshot, rules: &'a [String]) -> Self {
        Self { old_start, new_start, rules, grown: FxHashMap::default() }
    }

    pub fn apply(&mut self, snapshot: &mut Snapshot) {
        let (mut additions, mut twins) = (FxHashMap::default(), FxHashMap::default());
        find_additions(&snapshot.state, &self.old_start.state, &self.new_start.state, &mut additions, &mut twins);
        if !additions.is_empty() {
            snapshot.state = self.grow(&snapshot.state, &additions, &twins);
        }
        snapshot.profile = profile::with_defaults(&snapshot.profile, &self.new_start.profile);
        self.carry_timers(snapshot);
    }

    /// Rebuilds each table once, so one that stands in two places still does.
    fn grow(&mut self, value: &Value, additions: &Additions, twins: &Twins) -> Value {
        let Value::Table(table) = value else { return value.clone() };
        if let Some((_, grown)) = self.grown.get(&Arc::as_ptr(table)) {
            return grown.clone();
        }
        // A new field that leads back here would make a cycle, so it gets the table as it was.
        self.grown.insert(Arc::as_ptr(table), (table.clone(), value.clone()));
        let added = additions.get(&Arc::as_ptr(table)).map_or(&[][..], Vec::as_slice);
        let live_twin =
            |value: &'_ Value| address(value).and_then(|address| twins.get(&address)).unwrap_or(value).clone();
        let entries = table.entries().cloned().chain(added.iter().map(|(key, value)| (key.clone(), live_twin(value))));
        let entries: Vec<(Key, Value)> =
            entries.map(|(key, value)| (key, self.grow(&value, additions, twins))).collect();
        let is_unchanged =
            added.is_empty() && entries.iter().zip(table.entries()).all(|(new, old)| new.1.is_same(&old.1));
        let grown = if is_unchanged { value.clone() } else { table.with_entries(entries) };
        self.grown.insert(Arc::as_ptr(table), (table.clone(), grown.clone()));
        grown
    }

    fn carry_timers(&self, snapshot: &mut Snapshot) {
        let (old, new) = (&self.old_start.timers, &self.new_start.timers);
        let is_gone = |timer: &Timer| {
            let was_dropped =
                old.find(&timer.rule, &timer.args).is_some() && new.find(&timer.rule, &timer.args).is_none();
            (was_dropped && timer.repeats) || !self.rules.iter().any(|rule| **rule == *timer.rule)
        };
        if old == new && !snapshot.timers.0.iter().any(is_gone) {
            return;
        }
        let (now_ms, timers) = (snapshot.clock_ms, Arc::make_mut(&mut snapshot.timers.0));
        timers.retain(|timer| !is_gone(timer));
        for wanted in new.0.iter() {
            let live = timers.iter_mut().find(|timer| timer.is_for(&wanted.rule, &wanted.args));
            match (old.find(&wanted.rule, &wanted.args), live) {
                (None, None) => timers.push(Timer { due_ms: now_ms + wanted.period_ms, ..wanted.clone() }),
                // A period that the game has set since is the game's business.
                (Some(before), Some(live)) if live.period_ms == before.period_ms && live.repeats == before.repeats => {
                    let due_ms = (live.due_ms + wanted.period_ms).saturating_sub(before.period_ms).max(now_ms);
                    *live = Timer { due_ms, ..wanted.clone() };
                }
                _ => {}
            }
        }
    }
}

/// The fields to add to each live table.
type Additions = FxHashMap<*const Table, Vec<(Key, Value)>>;
/// For a table or grid of the new `start`, the live one in its place.
type Twins = FxHashMap<*const (), Value>;

fn address(value: &Value) -> Option<*const ()> {
    match value {
        Value::Table(table) => Some(Arc::as_ptr(table).cast()),
        Value::Grid(grid) => Some(Arc::as_ptr(grid).cast()),
        _ => None,
    }
}

/// Only keys that the old `start` lacked are added: the game may have set others to nil on purpose.
fn find_additions(live: &Value, old: &Value, new: &Value, additions: &mut Additions, twins: &mut Twins) {
    if let (Some(address), Some(_)) = (address(new), address(live)) {
        twins.insert(address, live.clone());
    }
    let (Value::Table(live), Value::Table(old), Value::Table(new)) = (live, old, new) else { return };
    for (key, value) in new.entries() {
        match (live.get(key), old.get(key), key) {
            (None, None, Key::Text(_)) => {
                additions.entry(Arc::as_ptr(live)).or_default().push((key.clone(), value.clone()))
            }
            (Some(live), Some(old), _) => find_additions(live, old, value, additions, twins),
            _ => {}
        }
    }
}
