//! Lua code as values: compiling a file, and finding what the prelude and the scripts have defined.

use mlua::chunk::{Chunk, ChunkMode};
use mlua::{Function, Lua, Table, Value as LuaValue};

use crate::content::source::Source;
use crate::model::problem::Problem;
use crate::script::error::ScriptError;
use crate::script::host::Host;

/// One of the prelude's functions for the host.
pub fn helper(lua: &Lua, name: &str) -> mlua::Result<Function> {
    lua.named_registry_value::<Table>("helpers")?.raw_get(name)
}

/// Records `source` and compiles it, as text only.
pub fn compile(lua: &Lua, host: &Host, source: Source) -> Result<Function, ScriptError> {
    if source.text.starts_with("\x1bLua") {
        return Err(Problem::in_file(
            source.name,
            Some(1),
            "this is compiled Lua bytecode, which is never loaded; use the source text",
        )
        .into());
    }
    let (chunk, source) = host.add_source(source);
    host.meter.charge(2 * source.text.len())?;
    Ok(load(lua, &source).set_name(format!("={chunk}")).into_function()?)
}

/// A file that has been compiled before, to be looked at and not run.
pub fn compile_again(lua: &Lua, source: &Source) -> mlua::Result<Function> {
    load(lua, source).into_function()
}

fn load(lua: &Lua, source: &Source) -> Chunk<'static> {
    // Lua itself skips a first line that starts with `#`, but only when it reads the file.
    let text = if source.text.starts_with("#!") { source.text.replacen("#!", "--", 1) } else { source.text.clone() };
    lua.load(text).set_mode(ChunkMode::Text)
}

/// A table's string keys, sorted.
pub fn names(table: &Table) -> Vec<String> {
    let keys = table.pairs::<LuaValue, LuaValue>().map_while(Result::ok).filter_map(|(key, _)| {
        key.as_string().filter(|name| name.as_bytes().len() <= 256).map(|name| name.to_string_lossy())
    });
    let mut names: Vec<String> = keys.collect();
    names.sort();
    names
}
