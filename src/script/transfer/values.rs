//! The same copying, for code that holds mlua's values.

use mlua::{Lua, Value as LuaValue};

use super::error::ConversionError;
use super::filling::fill;
use super::from_lua::FromLua;
use super::to_lua::ToLua;
use super::watching::unwatch;
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::vm::stack::Stack;

pub fn give(lua: &Lua, host: &Host, value: &Value) -> Result<LuaValue, ScriptError> {
    Stack::of(lua, |stack| {
        stack.allocating(|heap| ToLua::loose(heap, host).give(value))?;
        Ok(stack.pop_value())
    })
}

pub fn take(lua: &Lua, host: &Host, value: &LuaValue) -> Result<Value, ConversionError> {
    Stack::of(lua, |stack| {
        stack.push_value(value)?;
        Ok(FromLua::loose(stack, host).take(stack.top()))
    })?
}

/// `value`, which may then be read and written raw.
pub fn filled<'a>(lua: &Lua, host: &Host, value: &'a LuaValue) -> Result<&'a LuaValue, ScriptError> {
    Stack::of(lua, |stack| {
        stack.push_value(value)?;
        unwatch(stack, host, stack.top());
        fill(stack, host, stack.top()).map(|()| value)
    })
}

/// The same, but it stays watched.
pub fn fill_table(lua: &Lua, host: &Host, table: &mlua::Table) -> Result<(), ScriptError> {
    Stack::of(lua, |stack| {
        stack.push_value(&LuaValue::Table(table.clone()))?;
        fill(stack, host, stack.top())
    })
}
