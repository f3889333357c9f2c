//! Serial numbers for Lua's objects, in place of addresses, which differ from run to run. They decide how `pairs`
//! orders such keys, and where a table keeps them. `lua_serial.h` stores them.
//!
//! What was made while loading comes first, in the order made. Then comes what a call was given of the run, numbered by
//! its path, since the order in which that is copied varies. What the call itself makes comes last.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::Hasher;
use std::sync::LazyLock;

use mlua::{Lua, Table, Value as LuaValue};

use super::chunk::names;
use crate::model::value::Key;

pub const FIRST_OF_LOADING: u32 = 1 << 10;
const FIRST_OF_RUN: u32 = 1 << 30;
pub const FIRST_OF_CALL: u32 = 1 << 31;

thread_local! {
    static NEXT: Cell<u32> = const { Cell::new(FIRST_OF_LOADING) };
}

#[expect(unsafe_code, reason = "Lua calls it by this name")]
#[unsafe(export_name = "gridling_next_serial")]
pub extern "C" fn next() -> u32 {
    NEXT.replace(NEXT.get().wrapping_add(1))
}

pub fn restart_at(first: u32) {
    NEXT.set(first);
}

/// Numbers what `work` makes from `counter`, and leaves the present count as it is.
pub fn counting<T>(counter: &Cell<u32>, work: impl FnOnce() -> T) -> T {
    let outer = NEXT.replace(counter.get());
    let result = work();
    counter.set(NEXT.replace(outer));
    result
}

/// For work that the host may or may not have to do, which must not change the numbers that follow.
#[inline]
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    counting(&Cell::new(NEXT.get()), work)
}

/// The number of what stands at `key` in the part of a run that is numbered `parent`.
#[inline]
pub fn of_entry(parent: u32, key: &Key) -> u32 {
    let mut hasher = fnv::FnvHasher::with_key(parent.into());
    match key {
        Key::Int(place) => hasher.write(&place.to_le_bytes()),
        Key::Text(bytes) => hasher.write(bytes),
    }
    FIRST_OF_RUN | ((hasher.finish() ^ (hasher.finish() >> 32)) as u32 % FIRST_OF_RUN)
}

/// Lua's own functions, such as `math.floor`, are no objects. They are numbered by name.
pub fn of_stock_function(address: usize) -> u32 {
    static NUMBERS: LazyLock<HashMap<usize, u32>> = LazyLock::new(|| {
        let values = |table: &Table| -> Vec<LuaValue> {
            names(table).into_iter().filter_map(|name| table.raw_get(name).ok()).collect()
        };
        let lua = Lua::new();
        let globals = values(&lua.globals());
        let all = globals.iter().flat_map(|value| value.as_table().map_or_else(|| vec![value.clone()], values));
        all.map(|value| value.to_pointer().addr()).zip(1..).collect()
    });
    uncounted(|| NUMBERS.get(&address).copied().unwrap_or(0))
}
