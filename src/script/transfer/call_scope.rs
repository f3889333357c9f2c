//! Giving a call its copy of the run.

use super::filling::{fetch, push_key};
use super::lazy::Lazy;
use super::to_lua::ToLua;
use crate::model::run::snapshot::Snapshot;
use crate::model::value::{Key, Sharing, Value};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::vm::serial;
use crate::script::vm::stack::{At, Heap};

fn serial_of_root(place: i64) -> u32 {
    serial::of_entry(0, &Key::Int(place))
}

/// Pushes `state`, `profile` and `args`, and returns the place of the first.
pub fn lend(heap: &Heap, host: &Host, run: &Snapshot, args: &[Value]) -> Result<At, ScriptError> {
    heap.reserve(2 * args.len())?;
    let mut to_lua = ToLua::for_call(heap, host, host.calls_made.get());
    // A timer's argument may be a table that an earlier firing put in `state`.
    let has_objects = args.iter().any(|arg| matches!(arg, Value::Table(_) | Value::Grid(_)));
    let sharing = match run.state.as_table() {
        Some(state) if !has_objects => state.sharing(),
        _ => &Sharing::Unknown,
    };
    to_lua.is_lazy = *sharing != Sharing::Unknown;
    to_lua.may_share = *sharing != Sharing::Nowhere;
    match run.state.as_table() {
        // A lazy table tells which of its fields are read.
        Some(state) if host.tracer.is_on() => {
            Lazy::push(heap, host, state.clone(), host.calls_made.get(), serial_of_root(0));
            host.tracer.watch_state(heap.address(-1));
        }
        _ => to_lua.give_numbered(&run.state, serial_of_root(0))?,
    }
    let state = heap.top();
    if let Sharing::At(paths) = sharing {
        for path in paths.iter() {
            heap.push_copy(state);
            for key in path {
                if let Some(lazy) = Lazy::of(heap, host, state + 1) {
                    fetch(&to_lua, host, state + 1, &lazy, key)?;
                }
                push_key(heap, key);
                heap.get(state + 1);
                heap.replace(state + 1);
            }
            heap.pop(1);
        }
    }
    to_lua.is_lazy = false;
    to_lua.may_share = true;
    for (value, place) in [&run.profile].into_iter().chain(args).zip(1..) {
        to_lua.give_numbered(value, serial_of_root(place))?;
    }
    Ok(state)
}
