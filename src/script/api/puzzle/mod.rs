//! The methods of the `puzzle` that `game.rules` gets.

mod places;
mod reading;
mod rules;

use std::rc::Rc;

use mlua::{Lua, Table};

use super::binding::{self, Namespace, call_plain};
use crate::script::host::Host;
pub use places::read_clue_style;

pub fn methods(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let raiser = &binding::raiser(lua, host.clone())?;
    let puzzle = Namespace { lua, host, name: "puzzle", table: lua.create_table()?, raiser };
    for (name, method) in places::METHODS.into_iter().chain(rules::METHODS) {
        let full_name = format!("puzzle:{name}");
        puzzle.on_stack(name, move |stack, host| {
            call_plain(stack, host, &full_name, 2, |args| {
                let call = &mut *host.call.borrow_mut();
                let only_there = || format!("{full_name} can be used only while game.rules runs");
                let (stating, run) = call.stating.as_mut().zip(call.run.as_ref()).ok_or_else(only_there)?;
                method(stating, &run.state, args)
            })
        })?;
    }
    Ok(puzzle.table)
}
