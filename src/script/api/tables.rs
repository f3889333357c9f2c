//! The native halves of `pairs`, `next`, `table.insert` and `table.remove`.

use std::cmp::Ordering;
use std::sync::Arc;

use super::binding::Namespace;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::transfer::{fill, first_entry, is_watched, unwatch, watch};
use crate::script::vm::serial;
use crate::script::vm::stack::{At, Heap, Item, Stack};

const TABLE: At = 1;
/// The keys that are objects wait in a list here, which is nil until there is one.
const OBJECTS: At = 3;
const STEPS_PER_SORTED_KEY: usize = 40;
const STEPS_PER_SEEN_KEY: usize = 3;
const ITEMS_SLID_PER_STEP: usize = 4;

pub fn install(natives: &Namespace) -> mlua::Result<()> {
    natives.on_stack("sorted_keys", sorted_keys)?;
    natives.on_stack("first_key", first_key)?;
    natives.on_stack("first_of_lazy", first_entry)?;
    natives.on_stack("precedes", |stack, host| {
        stack.set_top(OBJECTS);
        stack.push_flag(SortKey::at(stack, host, 1)?.compare(&SortKey::at(stack, host, 2)?).is_lt());
        Ok(1)
    })?;
    natives.unpaid("unwatch", |stack, host| {
        unwatch(stack, host, TABLE);
        Ok(0)
    })?;
    natives.on_stack("slide", slide)?;
    natives.unpaid("watch", |stack, host| {
        watch(stack, host, TABLE);
        Ok(0)
    })?;
    natives.unpaid("is_watched", |stack, host| {
        stack.push_flag(is_watched(stack, host, TABLE));
        Ok(1)
    })
}

/// Numbers ascending, then strings, then `false` and `true`, then objects by serial number.
enum SortKey {
    Whole(i64),
    Number(f64),
    Text(Arc<[u8]>),
    Flag(bool),
    /// With its place in the list at [`OBJECTS`].
    Object(u32, i64),
}

impl SortKey {
    fn at(stack: &Stack, host: &Host, at: At) -> Result<Self, ScriptError> {
        match stack.item(at) {
            Item::Whole(whole) => Ok(Self::Whole(whole)),
            Item::Number(number) => Ok(Self::Number(number)),
            Item::Text(bytes) => Ok(Self::Text(host.registry.text(&bytes))),
            Item::Flag(flag) => Ok(Self::Flag(flag)),
            Item::Nil | Item::Table | Item::Other => stack.allocating(|heap| {
                if !heap.is_table(OBJECTS) {
                    heap.push_table(0, 0);
                    heap.replace(OBJECTS);
                }
                let place = heap.length(OBJECTS) as i64 + 1;
                heap.push_copy(at);
                heap.set_at(OBJECTS, place);
                Ok(Self::Object(heap.serial(at).unwrap_or_else(|| serial::of_stock_function(heap.address(at))), place))
            }),
        }
    }

    fn compare(&self, other: &Self) -> Ordering {
        let rank = |key: &Self| match *key {
            Self::Whole(whole) => (0, whole as f64, whole),
            Self::Number(number) => (0, number, if number > 0.0 { i64::MAX } else { i64::MIN }),
            Self::Text(_) => (1, 0.0, 0),
            Self::Flag(flag) => (2, 0.0, flag.into()),
            Self::Object(serial, _) => (3, 0.0, serial.into()),
        };
        match (self, other) {
            (Self::Text(ours), Self::Text(theirs)) => ours.cmp(theirs),
            _ => rank(self).partial_cmp(&rank(other)).unwrap_or(Ordering::Equal),
        }
    }

    fn bytes(&self) -> usize {
        if let Self::Text(bytes) = self { bytes.len() } else { 0 }
    }

    fn push(self, heap: &Heap) {
        match self {
            Self::Whole(whole) => heap.push_whole(whole),
            Self::Number(number) => heap.push_number(number),
            Self::Text(bytes) => heap.push_text(&bytes),
            Self::Flag(flag) => heap.push_flag(flag),
            Self::Object(_, place) => _ = heap.get_at(OBJECTS, place),
        }
    }
}

fn each_key(
    stack: &Stack,
    host: &Host,
    mut visit: impl FnMut(SortKey) -> Result<(), ScriptError>,
) -> Result<(), ScriptError> {
    if !matches!(stack.item(TABLE), Item::Table) {
        return Err("only a table has keys".into());
    }
    fill(stack, host, TABLE)?;
    stack.push_nil();
    while stack.next(TABLE) {
        stack.pop(1);
        visit(SortKey::at(stack, host, -1)?)?;
    }
    Ok(())
}

/// A second argument is a key that the table no longer has, to be listed in its place.
fn sorted_keys(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    stack.set_top(OBJECTS);
    let mut keys = if matches!(stack.item(2), Item::Nil) { Vec::new() } else { vec![SortKey::at(stack, host, 2)?] };
    each_key(stack, host, |key| {
        let steps = STEPS_PER_SORTED_KEY + key.bytes();
        keys.push(key);
        host.meter.charge(steps)
    })?;
    keys.sort_by(SortKey::compare);
    stack.allocating(|heap| {
        heap.push_table(keys.len(), 0);
        for (key, place) in keys.into_iter().zip(1..) {
            key.push(heap);
            heap.set_at(-2, place);
        }
        Ok(1)
    })
}

/// Returns the first in order, and how many there are.
fn first_key(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    stack.set_top(OBJECTS);
    let (mut first, mut count): (Option<SortKey>, i64) = (None, 0);
    each_key(stack, host, |key| {
        count += 1;
        let steps = STEPS_PER_SEEN_KEY + key.bytes() / 16;
        if first.as_ref().is_none_or(|first| key.compare(first).is_lt()) {
            first = Some(key);
        }
        host.meter.charge(steps)
    })?;
    stack.allocating(|heap| {
        first.map_or_else(|| heap.push_nil(), |first| first.push(heap));
        heap.push_whole(count);
        Ok(2)
    })
}

/// Takes what `table.move` does, for one table. Returns false if it has done nothing, and that is needed after all.
fn slide(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let ([Some(first), Some(last), Some(to)], Item::Table) = ([2, 3, 4].map(|at| stack.whole(at)), stack.item(TABLE))
    else {
        return Ok(0);
    };
    unwatch(stack, host, TABLE);
    fill(stack, host, TABLE)?;
    let is_done = stack.metatable_address(TABLE).is_none() && stack.slide(TABLE, first..=last, to);
    if is_done {
        host.meter.charge((last - first) as usize / ITEMS_SLID_PER_STEP)?;
    }
    stack.push_flag(is_done);
    Ok(1)
}
