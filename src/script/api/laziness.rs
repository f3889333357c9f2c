//! Gives lazy and watched tables their metamethods, and hides them from the stock functions that look past a metatable.

use mlua::{Function, Table};

use super::binding::{Namespace, fail};
use crate::script::transfer::{collect, fill, index, length, new_index, unwatch};
use crate::script::vm::stack::{self, Exit, Item, Stack};

/// Each with how many of its arguments must be whole tables.
const RAW_FUNCTIONS: [(&str, i32); 6] =
    [("getmetatable", 1), ("next", 1), ("rawget", 1), ("rawlen", 1), ("rawset", 1), ("setmetatable", 2)];
const ENDING_A_WATCH: [&str; 3] = ["getmetatable", "rawset", "setmetatable"];

pub fn install(natives: &Namespace) -> mlua::Result<()> {
    let lua = natives.lua;
    let metatable = Namespace { table: lua.registry_value(&natives.host.registry.lazy)?, ..*natives };
    metatable.unpaid("__index", index)?;
    metatable.unpaid("__len", length)?;
    metatable.unpaid("__gc", collect)?;
    let host = natives.host.clone();
    let write = move |stack: &Stack| {
        match stack.item(2) {
            Item::Nil => return Exit::Raise(c"table index is nil"),
            Item::Number(key) if key.is_nan() => return Exit::Raise(c"table index is NaN"),
            _ => {}
        }
        new_index(stack, &host).map_or_else(|stop| fail(stop, &host), Exit::Return)
    };
    metatable.table.raw_set("__newindex", stack::native(lua, natives.raiser, write)?)?;
    // The prelude says what a watch does.
    natives.table.raw_set("watch_metatable", lua.registry_value::<Table>(&natives.host.registry.watch)?)?;
    for (name, tables) in RAW_FUNCTIONS {
        let (stock, host): (Function, _) = (lua.globals().raw_get(name)?, natives.host.clone());
        let ends_watch = ENDING_A_WATCH.contains(&name);
        let fill_first = move |stack: &Stack| {
            if ends_watch && stack.top() > 0 {
                unwatch(stack, &host, 1);
            }
            let Err(stop) = (1..=tables.min(stack.top())).try_for_each(|at| fill(stack, &host, at)) else {
                return Exit::Stock;
            };
            // Filling fails only at a limit, which no script can catch.
            host.status.fatal.borrow_mut().get_or_insert((stop, None));
            Exit::Abandon
        };
        lua.globals().raw_set(name, stack::native(lua, &stock, fill_first)?)?;
    }
    Ok(())
}
