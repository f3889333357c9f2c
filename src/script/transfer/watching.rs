//! Notices when a table gains a key, so that `next` can keep its keys in order. The watch is a metatable, which whatever
//! could see it takes off first.

use crate::script::host::Host;
use crate::script::vm::stack::{At, Stack};

pub fn is_watched(stack: &Stack, host: &Host, table: At) -> bool {
    stack.metatable_address(table) == Some(host.registry.watch_address)
}

/// A table that has a metatable of its own can't be watched. `table` counts from the bottom of the stack.
pub fn watch(stack: &Stack, host: &Host, table: At) {
    if stack.metatable_address(table).is_none() {
        stack.push_kept(&host.registry.watch);
        stack.set_metatable(table);
    }
}

pub fn unwatch(stack: &Stack, host: &Host, table: At) {
    if is_watched(stack, host, table) {
        stack.push_nil();
        stack.set_metatable(table);
    }
}
