//! The metatables of objects in `state`.

use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::vm::stack::{At, Heap};

/// Lua would look for these in the metatable that a lazy table has in place of its class.
const OPERATORS: [&str; 24] = [
    "__newindex",
    "__len",
    "__eq",
    "__lt",
    "__le",
    "__call",
    "__concat",
    "__close",
    "__unm",
    "__add",
    "__sub",
    "__mul",
    "__div",
    "__mod",
    "__pow",
    "__idiv",
    "__band",
    "__bor",
    "__bxor",
    "__shl",
    "__shr",
    "__bnot",
    "__gc",
    "__mode",
];
const DEEPEST_INHERITANCE: usize = 32;

pub fn push(heap: &Heap, host: &Host, class: &str) -> Result<(), ScriptError> {
    heap.push_kept(&host.registry.classes);
    heap.push_text(class.as_bytes());
    if !heap.get(-2) {
        return Err(format!("an object is of the class `{class}`, which game.classes no longer lists").into());
    }
    heap.replace(-2);
    Ok(())
}

/// Of the table on top.
fn has_field(heap: &Heap, name: &str) -> bool {
    heap.push_text(name.as_bytes());
    let is_there = heap.get(-2);
    heap.pop(1);
    is_there
}

pub fn set(heap: &Heap, host: &Host, table: At, class: &str) -> Result<(), ScriptError> {
    push(heap, host, class)?;
    if let Some(field) = ["__gc", "__mode"].into_iter().find(|field| has_field(heap, field)) {
        let why = "as a run may not depend on when garbage is collected";
        return Err(format!("the class `{class}` is wrong: {field} is not allowed, {why}").into());
    }
    heap.set_metatable(table);
    Ok(())
}

/// Whether it only lends its objects fields, from tables. Then a large object can be lazy.
pub fn is_plain(heap: &Heap, host: &Host, class: &str) -> Result<bool, ScriptError> {
    let top = heap.top();
    push(heap, host, class)?;
    let is_plain = !OPERATORS.iter().any(|name| has_field(heap, name)) && climb(heap, || false);
    heap.set_top(top);
    Ok(is_plain)
}

/// Pushes what an object of a plain class inherits for the key at `key`, above some other values.
pub fn push_inherited(heap: &Heap, host: &Host, class: &str, key: At) -> Result<(), ScriptError> {
    push(heap, host, class)?;
    let mut is_found = false;
    climb(heap, || {
        heap.push_copy(key);
        is_found = heap.get(-2);
        heap.pop((!is_found).into());
        is_found
    });
    if !is_found {
        heap.push_nil();
    }
    Ok(())
}

/// From the metatable on top, puts each table of its `__index` chain there in turn, until `stops` says so. Returns
/// false if the chain has anything else in it.
fn climb(heap: &Heap, mut stops: impl FnMut() -> bool) -> bool {
    for _ in 0..DEEPEST_INHERITANCE {
        heap.push_text(b"__index");
        let has_index = heap.get(-2);
        heap.replace(-2);
        if !heap.is_table(heap.top()) {
            return !has_index;
        }
        if stops() || !heap.push_metatable(heap.top()) {
            return true;
        }
        heap.replace(-2);
    }
    false
}
