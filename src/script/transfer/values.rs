//! The same copying, for code that holds mlua's values.

use mlua::{Lua, Value as LuaValue};

use super::error::Unfit;
use super::filling::fill;
use super::from_lua::Taker;
use super::to_lua::Giver;
use super::watching::unwatch;
use crate::model::value::Value;
use crate::script::error::Stop;
use crate::script::host::Host;
use crate::script::vm::stack::Stack;

pub fn give(lua: &Lua, host: &Host, value: &Value) -> Result<LuaValue, Stop> {
    Stack::of(lua, |stack| {
        stack.allocating(|heap| Giver::loose(heap, host).give(value))?;
        Ok(stack.pop_value())
    })
}

pub fn take(lua: &Lua, host: &Host, value: &LuaValue) -> Result<Value, Unfit> {
    Stack::of(lua, |stack| {
        stack.push_value(value)?;
        Ok(Taker::loose(stack, host).take(stack.top()))
    })?
}

/// `value`, which may then be read and written raw.
pub fn filled<'a>(lua: &Lua, host: &Host, value: &'a LuaValue) -> Result<&'a LuaValue, Stop> {
    Stack::of(lua, |stack| {
        stack.push_value(value)?;
        unwatch(stack, host, stack.top());
        fill(stack, host, stack.top()).map(|()| value)
    })
}
