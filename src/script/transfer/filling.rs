//! The metamethods of a lazy table, and turning one into a whole table.

use super::classes;
use super::lazy::{Event, Lazy};
use super::to_lua::{STEPS_PER_VALUE, ToLua, room};
use crate::model::value::reads::Read;
use crate::model::value::{Key, Value};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::vm::serial;
use crate::script::vm::stack::{At, Heap, Item, Stack};

/// Where a metamethod finds its arguments.
const TABLE: At = 1;
const KEY: At = 2;
const VALUE: At = 3;

/// The key as plain data, if it is one that a table of `state` could have.
fn plain_key(stack: &Stack, host: &Host) -> Option<Key> {
    let key = match stack.item(KEY) {
        Item::Whole(place) => Key::Int(place),
        Item::Text(bytes) if bytes.len() <= 256 => Key::Text(host.registry.text(&bytes)),
        _ => return None,
    };
    if matches!(key, Key::Int(_)) {
        // To add to a list is to learn its length.
        host.tracer.note_of_table(stack.address(TABLE), || Read::EveryField);
    }
    host.tracer.note_of_table(stack.address(TABLE), || Read::Field(key.clone()));
    Some(key)
}

pub fn push_key(heap: &Heap, key: &Key) {
    match key {
        Key::Int(place) => heap.push_whole(*place),
        Key::Text(bytes) => heap.push_text(bytes),
    }
}

/// Makes the Lua table right for one key.
pub fn fetch(to_lua: &ToLua, host: &Host, table: At, lazy: &Lazy, key: &Key) -> Result<(), ScriptError> {
    if let Some(value) = lazy.origin.get(key)
        && lazy.touched.borrow_mut().insert(key.clone())
    {
        host.meter.charge(STEPS_PER_VALUE)?;
        to_lua.give_entry(table, key, value)?;
    }
    Ok(())
}

/// `__index`
pub fn index(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let lazy = Lazy::of(stack, host, TABLE);
    let class = lazy.as_ref().and_then(|lazy| lazy.origin.class().cloned());
    match (lazy, plain_key(stack, host)) {
        (Some(lazy), Some(key)) if !lazy.is_worn_by(1) => {
            stack.allocating(|heap| fetch(&ToLua::inside(heap, host, &lazy), host, TABLE, &lazy, &key))?;
        }
        _ => fill(stack, host, TABLE)?,
    }
    stack.push_copy(KEY);
    if !stack.get(TABLE)
        && let Some(class) = class
    {
        stack.allocating(|heap| classes::push_inherited(heap, host, &class, KEY))?;
    }
    Ok(1)
}

/// `__newindex`, for a key that is neither nil nor NaN.
pub fn new_index(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let found = Lazy::of(stack, host, TABLE).zip(plain_key(stack, host));
    if !found.is_some_and(|(lazy, key)| note_write(stack, &lazy, key)) {
        fill(stack, host, TABLE)?;
    }
    stack.set_top(VALUE);
    stack.allocating(|heap| {
        heap.set(TABLE);
        Ok(0)
    })
}

/// Returns whether the table can stay lazy.
fn note_write(stack: &Stack, lazy: &Lazy, key: Key) -> bool {
    if lazy.is_worn_by(1) {
        return false;
    }
    let is_unknown = lazy.origin.get(&key).is_none() && !lazy.touched.borrow().contains(&key);
    let is_new = is_unknown || lazy.removed.borrow().contains(&key);
    if is_new && matches!(stack.item(VALUE), Item::Nil) {
        return true;
    }
    if is_new {
        if let Key::Int(place) = key {
            if unbroken_length(stack, lazy).is_some_and(|length| place == length as i64 + 1) {
                lazy.appended.update(|count| count + 1);
            } else if note_removals(stack, lazy) {
                lazy.has_gap.set(true);
            } else {
                return false;
            }
        }
        lazy.removed.borrow_mut().remove(&key);
        lazy.events.borrow_mut().push(Event::Added(key.clone()));
    }
    lazy.touched.borrow_mut().insert(key);
    true
}

/// Where a new key goes depends on which have gone, and Lua tells nobody of those. Returns false if it has not looked.
fn note_removals(stack: &Stack, lazy: &Lazy) -> bool {
    let (touched, mut removed) = (lazy.touched.borrow(), lazy.removed.borrow_mut());
    if lazy.is_worn_by(touched.len() / 8) {
        return false;
    }
    for key in touched.iter().filter(|key| matches!(key, Key::Int(_)) && !has_item(stack, key)) {
        if removed.insert(key.clone()) {
            lazy.events.borrow_mut().push(Event::Removed(key.clone()));
        }
    }
    true
}

/// Whether the Lua table has this key, if it is a number.
fn has_item(stack: &Stack, key: &Key) -> bool {
    let Key::Int(place) = key else { return true };
    let is_there = stack.get_at(TABLE, *place);
    stack.pop(1);
    is_there
}

/// For `next(t)`: pushes true, then a lazy table's first key and its value. For any other table it pushes nothing.
pub fn first_entry(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let Some(lazy) = Lazy::of(stack, host, TABLE) else { return Ok(0) };
    if lazy.is_worn_by(1 + lazy.touched.borrow().len() / 8) {
        return Ok(0);
    }
    host.tracer.note_of_table(stack.address(TABLE), || Read::EveryField);
    stack.allocating(|heap| {
        let is_there = |key: &&Key| {
            push_key(heap, key);
            let is_there = heap.get(TABLE);
            heap.pop(1);
            is_there
        };
        let first = {
            let touched = lazy.touched.borrow();
            let untouched = lazy.origin.entries().map(|(key, _): &(Key, Value)| key).find(|key| !touched.contains(key));
            touched.iter().filter(is_there).chain(untouched).min().cloned()
        };
        if let Some(key) = &first {
            fetch(&ToLua::inside(heap, host, &lazy), host, TABLE, &lazy, key)?;
        }
        heap.push_flag(true);
        let Some(key) = first else { return Ok(1) };
        push_key(heap, &key);
        heap.push_copy(-1);
        heap.get(TABLE);
        Ok(3)
    })
}

/// The length of a list that has no hole in it.
fn unbroken_length(stack: &Stack, lazy: &Lazy) -> Option<usize> {
    let touched = lazy.touched.borrow();
    let is_unbroken = lazy.origin.is_list()
        && !lazy.has_gap.get()
        && !lazy.is_worn_by(1 + touched.len() / 8)
        && touched.iter().all(|key| has_item(stack, key));
    is_unbroken.then(|| lazy.origin.len() + lazy.appended.get())
}

/// `__gc`
pub fn collect(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    Lazy::forget(stack, host, TABLE);
    Ok(0)
}

/// `__len`
pub fn length(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    host.tracer.note_of_table(stack.address(TABLE), || Read::EveryField);
    let known = Lazy::of(stack, host, TABLE).and_then(|lazy| {
        let length = unbroken_length(stack, &lazy)?;
        lazy.events.borrow_mut().push(Event::Measured);
        Some(length)
    });
    if known.is_none() {
        fill(stack, host, TABLE)?;
    }
    stack.push_whole(known.unwrap_or_else(|| stack.length(TABLE)) as i64);
    Ok(1)
}

/// If the value is a lazy table, makes it just what it would be had it been whole from the start, down to the
/// sizes of its parts, which decide what `#` makes of a hole. The tables inside it may stay lazy.
#[inline]
pub fn fill(stack: &Stack, host: &Host, table: At) -> Result<(), ScriptError> {
    let Some(lazy) = Lazy::of(stack, host, table) else { return Ok(()) };
    host.tracer.note_of_table(stack.address(table), || Read::EveryField);
    let top = stack.top();
    stack.reserve(0)?;
    let result = stack.allocating(|heap| serial::uncounted(|| rebuild(heap, host, table, &lazy)));
    stack.set_top(top);
    result
}

fn rebuild(heap: &Heap, host: &Host, table: At, lazy: &Lazy) -> Result<(), ScriptError> {
    let (to_lua, touched) = (ToLua::inside(heap, host, lazy), lazy.touched.take());
    Lazy::forget(heap, host, table);
    heap.push_nil();
    heap.set_metatable(table);
    heap.push_table(0, touched.len());
    let aside = heap.top();
    let carry = |key: &Key, from: At, to: At| {
        push_key(heap, key);
        heap.push_copy(-1);
        heap.get(from);
        heap.set(to);
    };
    let write = |key: &Key, is_there: bool| {
        push_key(heap, key);
        if is_there {
            heap.push_flag(true)
        } else {
            heap.push_nil()
        }
        heap.set(table);
    };
    for key in &touched {
        carry(key, table, aside);
        write(key, false);
    }

    let (listed, others) = room(&lazy.origin);
    heap.resize(table, listed, others);
    for (key, value) in lazy.origin.entries() {
        if touched.contains(key) {
            write(key, true);
        } else {
            host.meter.charge(STEPS_PER_VALUE)?;
            to_lua.give_entry(table, key, value)?;
        }
    }
    for event in lazy.events.take() {
        match event {
            Event::Added(key) => write(&key, true),
            Event::Removed(key) => write(&key, false),
            Event::Measured => _ = heap.length(table),
        }
    }
    for key in &touched {
        carry(key, aside, table);
    }
    lazy.origin.class().map_or(Ok(()), |class| classes::set(heap, host, table, class))
}
