//! The one error boundary: it carries a [`ScriptError`] out of a script, and finds its file and line.

use mlua::Lua;

use super::error::ScriptError;
use super::host::{Host, SourceLine};

/// The name that Lua knows the prelude by.
pub const PRELUDE: &str = "<host>";

/// The Lua error that carries `stop` out of the script.
pub fn raise(stop: ScriptError, lua: &Lua, host: &Host) -> mlua::Error {
    match stop {
        ScriptError::Lua(mlua::Error::MemoryError(_)) => return raise(ScriptError::out_of_memory(), lua, host),
        ScriptError::Lua(error) => return error,
        ScriptError::Limit(_) | ScriptError::Refusal(_) => {
            host.status.fatal.borrow_mut().get_or_insert_with(|| (stop.clone(), current_place(lua, host)));
        }
        _ => {}
    }
    mlua::Error::external(stop)
}

/// The innermost line of content that is running.
pub fn current_place(lua: &Lua, host: &Host) -> Option<SourceLine> {
    let place = |level| lua.inspect_stack(level, |frame| host.place(&frame.source().short_src?, frame.current_line()?));
    (0..16).map_while(place).flatten().next()
}

/// What stopped the script, and the innermost place that is known.
pub fn unwind(stop: ScriptError, host: &Host) -> (ScriptError, Option<SourceLine>) {
    let ScriptError::Lua(error) = stop else { return (stop, None) };
    let (mut cause, mut place) = (&error, None);
    while let mlua::Error::CallbackError { traceback, cause: inner } = cause {
        place = first_place(traceback, host).or(place);
        cause = inner;
    }
    let text = match cause {
        mlua::Error::MemoryError(_) => return (ScriptError::out_of_memory(), host.status.hungry_place.get()),
        mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => text.clone(),
        other => match other.downcast_ref::<ScriptError>() {
            Some(stop) => return (stop.clone(), place),
            None => other.to_string(),
        },
    };
    let (message, traceback) = text.split_once("\nstack traceback:").unwrap_or((&text, ""));
    let (named, message) = match split_place(message) {
        Some((chunk, line, rest)) if chunk == PRELUDE || host.place(chunk, line).is_some() => {
            (host.place(chunk, line), rest.trim_start())
        }
        _ => (None, message),
    };
    let message = if message.starts_with("table: 0x") { "the script raised a table as its error" } else { message };
    (message.into(), named.or_else(|| first_place(traceback, host)).or(place))
}

/// What was raised by `error(text, 0)`, which names no place in a script.
pub fn placeless_message(error: &mlua::Error) -> Option<&str> {
    let mlua::Error::RuntimeError(text) = error else { return None };
    let message = text.split("\nstack traceback:").next()?;
    split_place(message).is_none().then_some(message)
}

fn first_place(traceback: &str, host: &Host) -> Option<SourceLine> {
    traceback
        .lines()
        .filter_map(|line| split_place(line.trim_start_matches('\t')))
        .find_map(|(chunk, line, _)| host.place(chunk, line))
}

/// Splits `chunk:line: rest`.
fn split_place(text: &str) -> Option<(&str, usize, &str)> {
    let (chunk, rest) = text.split_once(':')?;
    let (line, rest) = rest.split_once(':')?;
    Some((chunk, line.parse().ok()?, rest))
}

/// The name in a message such as "attempt to call a nil value (field 'pionts')".
pub fn missing_field(message: &str) -> Option<&str> {
    let (_, rest) =
        message.split_once("a nil value (field '").or_else(|| message.split_once("a nil value (method '"))?;
    rest.strip_suffix("')")
}
