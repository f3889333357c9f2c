//! Plain data out of Lua.

use std::cell::RefMut;
use std::rc::Rc;
use std::sync::Arc;

use super::error::ConversionError;
use super::filling::fill;
use super::lazy::Lazy;
use super::to_lua::{STEPS_PER_TABLE, STEPS_PER_VALUE};
use crate::model::limits;
use crate::model::value::reads::Part;
use crate::model::value::{Key, Sharing, Table, Value, too_deep, too_large};
use crate::script::host::Host;
use crate::script::vm::registry::{Notes, TableOrigin};
use crate::script::vm::slot::Slot;
use crate::script::vm::stack::{At, Item, Stack};

/// A `state` that shares in more places than this is copied whole.
const MOST_SHARED_PLACES: usize = 256;

type Changes = Vec<(Key, Option<Value>)>;

/// There is one at a time, since no script runs while it reads.
pub struct FromLua<'a> {
    stack: &'a Stack<'a>,
    host: &'a Host,
    /// Whether this takes back what the call was lent.
    is_for_run: bool,
    notes: RefMut<'a, Notes>,
    size: usize,
}

impl<'a> FromLua<'a> {
    pub fn loose(stack: &'a Stack<'a>, host: &'a Host) -> Self {
        Self { stack, host, is_for_run: false, notes: host.registry.notes.borrow_mut(), size: 0 }
    }

    pub fn for_run(stack: &'a Stack<'a>, host: &'a Host) -> Self {
        let mut from_lua = Self::loose(stack, host);
        from_lua.is_for_run = true;
        from_lua
    }

    /// After a fault, the stack may hold more than it did.
    #[inline]
    pub fn take(&mut self, at: At) -> Result<Value, ConversionError> {
        self.take_scalar(at)?.map_or_else(|| self.take_object(at, None, 0), Ok)
    }

    /// How many places have been met so far.
    pub fn places_met(&self) -> usize {
        self.notes.places.len()
    }

    /// What has been learnt of the sharing in the first value taken, which has the first `places`.
    pub fn sharing(&self, places: usize) -> Sharing {
        let path = |place: &TableOrigin| {
            let steps = std::iter::successors(*place, |&place| self.notes.places[place].0);
            let mut keys: Vec<Key> = steps.map(|place| self.notes.places[place].1.clone()).collect();
            keys.reverse();
            keys
        };
        match self.notes.shared.len() {
            0 => Sharing::Nowhere,
            1..=MOST_SHARED_PLACES => {
                let mut paths: Vec<_> =
                    self.notes.shared.iter().filter(|place| **place < Some(places)).map(path).collect();
                paths.sort();
                paths.dedup();
                Sharing::At(paths.into())
            }
            _ => Sharing::Unknown,
        }
    }

    #[inline]
    fn take_scalar(&mut self, at: At) -> Result<Option<Value>, ConversionError> {
        Ok(Some(match self.stack.item(at) {
            Item::Nil => Value::Nil,
            Item::Flag(flag) => Value::Bool(flag),
            Item::Whole(whole) => Value::Int(whole),
            Item::Number(number) => Value::Float(number),
            Item::Text(bytes) => Value::Text(self.take_text(&bytes)?),
            Item::Table | Item::Other => return Ok(None),
        }))
    }

    fn take_text(&mut self, bytes: &[u8]) -> Result<Arc<[u8]>, ConversionError> {
        self.grow(bytes.len() / limits::BYTES_PER_VALUE, 1)?;
        Ok(self.host.registry.text(bytes))
    }

    #[inline]
    fn grow(&mut self, values: usize, steps_each: usize) -> Result<(), ConversionError> {
        self.size += values;
        if self.size > limits::STATE_VALUES {
            return Err(ConversionError::here(too_large()));
        }
        Ok(self.host.meter.charge(values * steps_each)?)
    }

    fn take_object(&mut self, at: At, place: TableOrigin, depth: usize) -> Result<Value, ConversionError> {
        let address = self.stack.address(at);
        if let Some(class) = self.host.classes.get().and_then(|classes| classes.get(&address)) {
            return Ok(Value::Table(Arc::new(Table::reference_to(class))));
        }
        match self.notes.taken.get(&address) {
            Some((Value::Nil, _)) => return Err(ConversionError::here("contains itself; plain data has no cycles")),
            Some((earlier, first)) => {
                let (earlier, first) = (earlier.clone(), *first);
                self.notes.shared.extend([first, place]);
                return Ok(earlier);
            }
            None => {}
        }
        let made = if let Item::Table = self.stack.item(at) {
            self.notes.taken.insert(address, (Value::Nil, place));
            Value::Table(self.take_table(at, place, depth)?)
        } else if let Some(slot) = self.stack.held(at) {
            self.take_grid(slot, address)?
        } else {
            let kind = self.stack.type_name(at).replace("thread", "coroutine");
            return Err(ConversionError::here(format!(
                "is a {kind}; plain data is booleans, numbers, strings, grids and tables of them"
            )));
        };
        self.notes.taken.insert(address, (made.clone(), place));
        Ok(made)
    }

    fn origin(&self, address: usize) -> Option<Value> {
        if self.is_for_run { self.host.registry.scope.borrow_mut().origins.remove(&address) } else { None }
    }

    fn take_grid(&self, slot: Rc<Slot>, address: usize) -> Result<Value, ConversionError> {
        if !self.is_for_run {
            slot.note(Part::Whole);
        }
        let made = slot.peek(|grid| match self.origin(address) {
            Some(Value::Grid(origin)) if origin.is_clone_of(grid) => origin,
            _ => Arc::new(grid.clone()),
        });
        if self.is_for_run {
            self.host.registry.scope.borrow_mut().grids.push(slot);
        }
        made.map(Value::Grid).map_err(|_| ConversionError::here("is a grid that was kept outside `state`"))
    }

    fn take_table(&mut self, at: At, place: TableOrigin, depth: usize) -> Result<Arc<Table>, ConversionError> {
        let (stack, host) = (self.stack, self.host);
        stack.reserve(0)?;
        let (mut lazy, mut class) = (None, None);
        match stack.metatable_address(at) {
            Some(address) if address == host.registry.lazy_address => {
                // Any other copy must share nothing with `state`, or it would seem to be a part of it.
                lazy = Lazy::of(stack, host, at);
                class = lazy.as_ref().and_then(|lazy| lazy.origin.class().cloned());
                lazy = lazy.filter(|lazy| self.is_for_run && lazy.call() == host.calls_made.get());
                if lazy.is_none() {
                    fill(stack, host, at)?;
                }
            }
            Some(address) if address == host.registry.watch_address => {}
            Some(address) => class = Some(self.class_at(address)?),
            None => {}
        }
        if depth >= limits::NESTING {
            return Err(ConversionError::here(too_deep()));
        }
        host.meter.charge(STEPS_PER_TABLE)?;

        let first = self.notes.entries.len();
        stack.push_nil();
        while stack.next(at) {
            let entry = self.take_entry(place, depth)?;
            self.notes.entries.push(entry);
            stack.pop(1);
        }
        self.notes.entries[first..].sort_unstable_by(|one, other| one.0.cmp(&other.0));
        let table = match (lazy, self.origin(stack.address(at))) {
            (Some(lazy), _) => changed(&lazy.origin, lazy_changes(&lazy, &self.notes.entries[first..]), class),
            (None, Some(Value::Table(origin))) if origin.few_entries().is_none() => {
                changed(&origin, changes(&origin, &self.notes.entries[first..]), class)
            }
            (None, Some(Value::Table(origin))) if is_same(&origin, &self.notes.entries[first..], &class) => origin,
            _ => Arc::new(Table::of_sorted(self.notes.entries.drain(first..).collect()).of_class(class)),
        };
        self.notes.entries.truncate(first);
        table.check_limits().map_err(ConversionError::here)?;
        Ok(table)
    }

    fn class_at(&self, address: usize) -> Result<Arc<str>, ConversionError> {
        self.host.classes.get().and_then(|classes| classes.get(&address)).cloned().ok_or_else(|| {
            ConversionError::here(
                "has a metatable that is not in game.classes; list it there, as in `game.classes = { Rat = Rat }`",
            )
        })
    }

    /// Reads the key and the value on top of the stack.
    #[inline]
    fn take_entry(&mut self, table: TableOrigin, depth: usize) -> Result<(Key, Value), ConversionError> {
        self.grow(1, STEPS_PER_VALUE)?;
        let key = match self.stack.item(-2) {
            Item::Whole(place) => Key::Int(place),
            Item::Text(bytes) => Key::Text(self.take_text(&bytes)?),
            Item::Number(number) => {
                return Err(ConversionError::here(format!(
                    "has the key {number}; keys must be whole numbers or strings"
                )));
            }
            _ => {
                let kind = self.stack.type_name(-2);
                return Err(ConversionError::here(format!(
                    "has a key that is a {kind}; keys must be whole numbers or strings"
                )));
            }
        };
        let value = self.take_scalar(-1).transpose().unwrap_or_else(|| {
            let place = self.is_for_run.then(|| {
                self.notes.places.push((table, key.clone()));
                self.notes.places.len() - 1
            });
            self.take_object(self.stack.top(), place, depth + 1)
        });
        match value {
            Ok(value) => Ok((key, value)),
            Err(error) => Err(error.inside(key)),
        }
    }
}

impl Drop for FromLua<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.notes.taken.is_empty() {
            self.notes.clear();
        }
    }
}

fn is_same(origin: &Table, entries: &[(Key, Value)], class: &Option<Arc<str>>) -> bool {
    origin.class() == class.as_ref()
        && origin.len() == entries.len()
        && origin.entries().zip(entries).all(|(old, new)| old.0 == new.0 && old.1.is_same(&new.1))
}

fn changed(origin: &Arc<Table>, changes: Changes, class: Option<Arc<str>>) -> Arc<Table> {
    if changes.is_empty() && origin.class() == class.as_ref() {
        return origin.clone();
    }
    Arc::new(origin.changed(changes).of_class(class))
}

/// What turns `origin` into a table of `entries`.
fn changes(origin: &Table, entries: &[(Key, Value)]) -> Changes {
    let (mut found, mut old) = (Vec::new(), origin.entries().peekable());
    for (key, value) in entries {
        while let Some((gone, _)) = old.next_if(|old| old.0 < *key) {
            found.push((gone.clone(), None));
        }
        if !old.next_if(|old| old.0 == *key).is_some_and(|old| old.1.is_same(value)) {
            found.push((key.clone(), Some(value.clone())));
        }
    }
    found.extend(old.map(|(gone, _)| (gone.clone(), None)));
    found
}

/// The same, where `entries` are those that a lazy table holds.
fn lazy_changes(lazy: &Lazy, entries: &[(Key, Value)]) -> Changes {
    let change = |key: &Key| {
        let new = entries.binary_search_by(|entry| entry.0.cmp(key)).ok().map(|at| &entries[at].1);
        let is_same = lazy.origin.get(key).unwrap_or(&Value::Nil).is_same(new.unwrap_or(&Value::Nil));
        (!is_same).then(|| (key.clone(), new.cloned()))
    };
    let mut found: Changes = lazy.touched.borrow().iter().filter_map(change).collect();
    found.sort_unstable_by(|one, other| one.0.cmp(&other.0));
    found
}
