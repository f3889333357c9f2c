//! Brings a copy made under old scripts up to new ones, by what changed between their two `start`s.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::run::profile;
use crate::model::run::snapshot::Snapshot;
use crate::model::run::timers::Timer;
use crate::model::value::{Key, Sharing, Table, Value};

pub struct Migration<'a> {
    old_start: &'a Snapshot,
    new_start: &'a Snapshot,
    /// The rules that the new scripts have.
    rules: &'a [String],
    /// For a table of the new `start`, the keys that are new or that lead to new ones. No other needs a look.
    ways: Ways,
    /// Each table that has grown, with the old one, which is kept so that its address stays its own.
    grown: FxHashMap<*const Table, (Arc<Table>, Value)>,
}

impl<'a> Migration<'a> {
    pub fn new(old_start: &'a Snapshot, new_start: &'a Snapshot, rules: &'a [String]) -> Self {
        let (mut ways, mut added) = (Ways::default(), FxHashSet::default());
        // The second time, it also finds the older places of what has been added.
        for _ in 0..2 {
            find_ways(&old_start.state, &new_start.state, &mut ways, &mut added);
        }
        for keys in ways.values_mut() {
            keys.sort();
            keys.dedup();
        }
        Self { old_start, new_start, rules, ways, grown: FxHashMap::default() }
    }

    pub fn apply(&mut self, snapshot: &mut Snapshot) {
        let mut found = Findings::default();
        self.find_additions(&snapshot.state, &self.old_start.state, &self.new_start.state, &mut found);
        if !found.additions.is_empty() {
            let is_tree = |state: &Value| state.as_table().is_some_and(|state| *state.sharing() == Sharing::Nowhere);
            let is_tree = is_tree(&snapshot.state) && is_tree(&self.new_start.state);
            let state = self.grow(&snapshot.state, &found, is_tree);
            snapshot.state = if is_tree { state.with_sharing(Sharing::Nowhere) } else { state };
        }
        snapshot.profile = profile::with_defaults(&snapshot.profile, &self.new_start.profile);
        self.carry_timers(snapshot);
    }

    /// Only keys that the old `start` lacked are added: the game may have set others to nil on purpose.
    fn find_additions(&self, live: &Value, old: &Value, new: &Value, found: &mut Findings) {
        if let (Some(address), Some(_)) = (address(new), address(live)) {
            found.twins.insert(address, live.clone());
        }
        let (Value::Table(live), Value::Table(old), Value::Table(new)) = (live, old, new) else { return };
        for key in self.ways.get(&Arc::as_ptr(new)).into_iter().flatten() {
            match (live.get(key), old.get(key), new.get(key), key) {
                (None, None, Some(value), Key::Text(_)) => {
                    found.additions.entry(Arc::as_ptr(live)).or_default().push((key.clone(), value.clone()))
                }
                (Some(inside), Some(old), Some(value), _) => {
                    found.ways.entry(Arc::as_ptr(live)).or_default().push(key.clone());
                    self.find_additions(inside, old, value, found)
                }
                _ => {}
            }
        }
    }

    /// Rebuilds each table once, so one that stands in two places still does. In a tree none does, so only the ways
    /// to the additions are followed.
    fn grow(&mut self, value: &Value, found: &Findings, is_tree: bool) -> Value {
        let Value::Table(table) = value else { return value.clone() };
        let place = Arc::as_ptr(table);
        if let Some((_, grown)) = self.grown.get(&place) {
            return grown.clone();
        }
        // A new field that leads back here would make a cycle, so it gets the table as it was.
        self.grown.insert(place, (table.clone(), value.clone()));
        let keys: Vec<Key> = match is_tree {
            true => found.ways.get(&place).cloned().unwrap_or_default(),
            false => {
                table.entries().filter(|entry| entry.1.as_table().is_some()).map(|entry| entry.0.clone()).collect()
            }
        };
        let mut changes = Vec::new();
        for (key, inside) in keys.into_iter().filter_map(|key| table.get(&key).map(|inside| (key, inside))) {
            let grown = self.grow(inside, found, is_tree);
            changes.extend((!grown.is_same(inside)).then_some((key, Some(grown))));
        }
        for (key, added) in found.additions.get(&place).into_iter().flatten() {
            let live_twin = address(added).and_then(|address| found.twins.get(&address)).unwrap_or(added);
            changes.push((key.clone(), Some(self.grow(live_twin, found, is_tree))));
        }
        changes.sort_by(|one, other| one.0.cmp(&other.0));
        changes.dedup_by(|later, earlier| later.0 == earlier.0);
        if changes.is_empty() {
            return value.clone();
        }
        let grown = Value::Table(Arc::new(table.changed(changes).of_class(table.class().cloned())));
        self.grown.insert(place, (table.clone(), grown.clone()));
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

type Ways = FxHashMap<*const Table, Vec<Key>>;

/// What one copy of the run needs.
#[derive(Default)]
struct Findings {
    /// The fields to add to each live table.
    additions: FxHashMap<*const Table, Vec<(Key, Value)>>,
    /// The keys of live tables that may lead to those.
    ways: Ways,
    /// For a table or grid of the new `start`, the live one in its place.
    twins: FxHashMap<*const (), Value>,
}

fn address(value: &Value) -> Option<*const ()> {
    match value {
        Value::Table(table) => Some(Arc::as_ptr(table).cast()),
        Value::Grid(grid) => Some(Arc::as_ptr(grid).cast()),
        _ => None,
    }
}

/// Returns whether `new` is, or holds, anything that has been added.
fn find_ways(old: &Value, new: &Value, ways: &mut Ways, added: &mut FxHashSet<*const ()>) -> bool {
    let is_added = address(new).is_some_and(|address| added.contains(&address));
    let (Value::Table(old), Value::Table(new)) = (old, new) else { return is_added };
    for (key, value) in new.entries() {
        let is_way = match (old.get(key), key) {
            (Some(old), _) => find_ways(old, value, ways, added),
            (None, Key::Text(_)) => {
                added.extend(address(value));
                true
            }
            (None, Key::Int(_)) => false,
        };
        if is_way {
            ways.entry(Arc::as_ptr(new)).or_default().push(key.clone());
        }
    }
    is_added || ways.contains_key(&Arc::as_ptr(new))
}
