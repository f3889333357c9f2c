//! The native halves of the standard functions that the prelude replaces.

use mlua::{Lua, LuaString, Table, Value as LuaValue};

use super::binding::Namespace;
use crate::model::limits;
use crate::model::text::{did_you_mean, harmless};
use crate::script::error::ScriptError;
use crate::script::fault::{PRELUDE, unwind};
use crate::script::host::{Host, not_while_loading};
use crate::script::phase::Phase;
use crate::script::transfer::fill_table;

/// Building an error's traceback is slow.
const STEPS_PER_CAUGHT_ERROR: usize = 1500;

pub fn install(natives: &Namespace) -> mlua::Result<()> {
    natives.raw("charge", |_, host, steps: f64| host.meter.charge(steps as usize))?;
    natives.raw("reserve", |_, _, bytes: f64| {
        if bytes > limits::LUA_BYTES as f64 { Err(ScriptError::out_of_memory()) } else { Ok(()) }
    })?;
    natives.raw("metafield", |lua, host, (table, name): (Table, LuaString)| {
        // A lazy object gets its class back.
        fill_table(lua, host, &table)?;
        Ok(table.metatable().map_or(Ok(LuaValue::Nil), |meta| meta.raw_get(name))?)
    })?;
    natives.raw("caught", caught)?;
    natives.raw("print", print)?;
    natives.raw("call_number", |_, host, ()| Ok(host.calls_made.get()))?;
    natives.raw(
        "unknown",
        |_, host, (kind, name, known): (String, LuaString, Vec<String>)| -> Result<(), ScriptError> {
            if kind == "global" && name == "profile" {
                return Err(no_profile(host));
            }
            Err(unknown(&kind, &name.to_string_lossy(), known))
        },
    )?;
    natives.raw("bad_assignment", |_, _, (name, known): (LuaString, Vec<String>)| {
        Err::<(), _>(bad_assignment(&name.to_string_lossy(), &known))
    })
}

/// The error as a script's `pcall` sees it. A limit or a refusal goes on up instead.
fn caught(lua: &Lua, host: &Host, fault: LuaValue) -> Result<LuaValue, ScriptError> {
    if let Some((stop, _)) = &*host.status.fatal.borrow() {
        return Err(stop.clone());
    }
    host.meter.charge(STEPS_PER_CAUGHT_ERROR)?;
    let stop = match fault {
        LuaValue::String(text) if text == "not enough memory" => ScriptError::out_of_memory(),
        LuaValue::String(text) if text.as_bytes().starts_with(PRELUDE.as_bytes()) => {
            unwind(ScriptError::Lua(mlua::Error::runtime(text.display())), host).0
        }
        LuaValue::Error(error) => unwind(ScriptError::Lua(*error), host).0,
        other => return Ok(other),
    };
    match stop {
        ScriptError::Limit(_) => Err(stop),
        _ => Ok(LuaValue::String(lua.create_string(stop.to_string())?)),
    }
}

fn print(_: &Lua, host: &Host, text: LuaString) -> Result<(), ScriptError> {
    let mut call = host.call.borrow_mut();
    call.printed_bytes += text.as_bytes().len();
    if call.printed_bytes > limits::PRINTED_BYTES {
        return Err(ScriptError::too_many("bytes of `print` output at once", limits::PRINTED_BYTES));
    }
    for line in text.to_string_lossy().split('\n') {
        call.printed_lines += 1;
        if call.printed_lines > limits::PRINTED_LINES {
            return Err(ScriptError::too_many("lines of `print` output at once", limits::PRINTED_LINES));
        }
        host.meter.charge(2000 + 10 * line.len())?;
        host.printer.print(&line.chars().map(|c| if c == '\t' { c } else { harmless(c) }).collect::<String>());
    }
    Ok(())
}

fn unknown(kind: &str, name: &str, known: Vec<String>) -> ScriptError {
    const LEFT_OUT: [&str; 5] = ["io", "os", "debug", "dofile", "loadfile"];
    match kind {
        "global" if name == "state" => not_while_loading(name),
        "global" if LEFT_OUT.contains(&name) => {
            format!("unknown global `{name}`: scripts reach no files, processes or outside clocks").into()
        }
        "global" => {
            format!("unknown global `{name}`{}", did_you_mean(name, known.iter().map(String::as_str).chain(["state"])))
                .into()
        }
        _ => crate::model::text::unknown(kind, name, known).into(),
    }
}

fn no_profile(host: &Host) -> ScriptError {
    if host.status.phase.get() == Phase::Loading {
        return not_while_loading("profile");
    }
    "there is no `profile` unless the game declares one, as in `game.profile = { gold = 0 }`, with named fields of plain data"
        .into()
}

fn bad_assignment(name: &str, known: &[String]) -> ScriptError {
    if name == "state" || name == "profile" || known.iter().any(|global| global == name) {
        return format!("the global `{name}` can't be replaced; set its fields instead").into();
    }
    format!("can't set the global `{name}`: make it `local`, or keep it in `state`{}", did_you_mean(name, known)).into()
}
