//! `string.find`, `match`, `gmatch` and `gsub`, on the matcher that counts its steps.

use mlua::{Function, Lua, LuaString, MultiValue, Value as LuaValue};

use super::binding::Namespace;
use crate::model::limits;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::vm::pattern::{Capture, Matcher};

const UNFINISHED: &str = "unfinished capture";
const SPECIAL: &[u8] = b"^$*+?.([%-";

pub fn install(natives: &Namespace) -> mlua::Result<()> {
    natives.raw("find", find)?;
    natives.raw("match", |lua, host, (text, pattern, from): (LuaString, LuaString, Option<i64>)| {
        let found = Search { text: &text.as_bytes(), pattern: &pattern.as_bytes(), can_anchor: true }
            .first(host, from, None)?;
        found.map_or_else(|| Ok(nothing()), |found| found.values(lua, host, &text.as_bytes()))
    })?;
    natives.raw(
        "next_match",
        |lua, host, (text, pattern, from, last): (LuaString, LuaString, Option<i64>, Option<usize>)| {
            let search = Search { text: &text.as_bytes(), pattern: &pattern.as_bytes(), can_anchor: false };
            let Some(found) = search.first(host, from, last)? else { return Ok((None, MultiValue::new())) };
            Ok((Some(found.end), found.values(lua, host, search.text)?))
        },
    )?;
    natives.raw("gsub", substitute)?;
    natives.raw("shows_address", |_, host, template: LuaString| {
        let template = template.as_bytes();
        host.meter.charge(template.len() / 4)?;
        let mut bytes = template.iter();
        while bytes.any(|&byte| byte == b'%') {
            if bytes.find(|byte| !b"-+ #.0123456789".contains(byte)) == Some(&b'p') {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

struct Search<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    can_anchor: bool,
}

struct Found {
    start: usize,
    end: usize,
    captures: Vec<Capture>,
}

fn nothing() -> MultiValue {
    MultiValue::from_iter([LuaValue::Nil])
}

/// Lua's `init` argument as an offset.
fn offset(from: Option<i64>, length: usize) -> usize {
    match from.unwrap_or(1) {
        place @ 1.. => place as usize - 1,
        0 => 0,
        back => length.saturating_sub(back.unsigned_abs() as usize),
    }
}

impl Search<'_> {
    /// The first match at or after `from` that does not end at `last`, where the one before did.
    fn first(&self, host: &Host, from: Option<i64>, last: Option<usize>) -> Result<Option<Found>, ScriptError> {
        let anchored = if self.can_anchor { self.pattern.strip_prefix(b"^") } else { None };
        let mut matcher = Matcher::new(self.text, anchored.unwrap_or(self.pattern), &host.meter);
        for start in
            (offset(from, self.text.len())..=self.text.len()).take(if anchored.is_some() { 1 } else { usize::MAX })
        {
            if let Some(end) = matcher.match_at(start)?.filter(|&end| Some(end) != last) {
                return Ok(Some(Found { start, end, captures: matcher.captures }));
            }
        }
        Ok(None)
    }
}

impl Found {
    /// The captures, or the whole match if there are none.
    fn captures(&self) -> impl Iterator<Item = Capture> {
        self.captures.iter().copied().chain(self.captures.is_empty().then_some(Capture::Text(self.start, self.end)))
    }

    fn values(&self, lua: &Lua, host: &Host, text: &[u8]) -> Result<MultiValue, ScriptError> {
        let value = |capture| match capture {
            Capture::Text(start, end) => {
                host.meter.charge(20 + (end - start) / 8)?;
                Ok(LuaValue::String(lua.create_string(&text[start..end])?))
            }
            Capture::Open(_) => Err(UNFINISHED.into()),
            Capture::Position(at) => Ok(LuaValue::Integer(at as i64 + 1)),
        };
        self.captures().map(value).collect()
    }

    /// Appends `template` with its `%0` to `%9` filled in.
    fn expand(&self, host: &Host, text: &[u8], template: &[u8], out: &mut Vec<u8>) -> Result<(), ScriptError> {
        host.meter.charge(template.len())?;
        let mut bytes = template.iter().copied();
        while let Some(byte) = bytes.next() {
            let capture = match if byte == b'%' { bytes.next().unwrap_or(b' ') } else { b'%' } {
                b'%' => {
                    out.push(byte);
                    continue;
                }
                b'0' => Some(Capture::Text(self.start, self.end)),
                digit @ b'1'..=b'9' => self.captures().nth(usize::from(digit - b'1')),
                _ => return Err("invalid use of '%' in replacement string".into()),
            };
            match capture.ok_or("invalid capture index in replacement string")? {
                Capture::Text(start, end) => append(host, out, &text[start..end])?,
                Capture::Open(_) => return Err(UNFINISHED.into()),
                Capture::Position(at) => out.extend((at + 1).to_string().bytes()),
            }
        }
        Ok(())
    }
}

fn append(host: &Host, out: &mut Vec<u8>, bytes: &[u8]) -> Result<(), ScriptError> {
    if out.len() + bytes.len() > limits::LUA_BYTES {
        return Err(ScriptError::out_of_memory());
    }
    out.extend(bytes);
    host.meter.charge(bytes.len() / 2)
}

fn find(
    lua: &Lua,
    host: &Host,
    (text, pattern, from, is_plain): (LuaString, LuaString, Option<i64>, bool),
) -> Result<MultiValue, ScriptError> {
    let (text, pattern) = (&text.as_bytes()[..], &pattern.as_bytes()[..]);
    host.meter.charge(pattern.len())?;
    let found = if is_plain || !pattern.iter().any(|byte| SPECIAL.contains(byte)) {
        let from = offset(from, text.len());
        let start = text.get(from..).and_then(|rest| memchr::memmem::find(rest, pattern)).map(|at| from + at);
        host.meter.charge(start.unwrap_or(text.len()).saturating_sub(from) / 2)?;
        start.map(|start| Found { start, end: start + pattern.len(), captures: Vec::new() })
    } else {
        Search { text, pattern, can_anchor: true }.first(host, from, None)?
    };
    let Some(found) = found else { return Ok(nothing()) };
    let captures = if found.captures.is_empty() { MultiValue::new() } else { found.values(lua, host, text)? };
    Ok([found.start + 1, found.end].map(|place| LuaValue::Integer(place as i64)).into_iter().chain(captures).collect())
}

type Substitution = (LuaString, LuaString, LuaValue, Option<i64>, Function, bool);

/// Returns the text and the count, or else nil and what `with` raised.
fn substitute(
    lua: &Lua,
    host: &Host,
    (text, pattern, with, most, pcall, takes_one_capture): Substitution,
) -> Result<(Option<LuaString>, LuaValue), ScriptError> {
    let search = Search { text: &text.as_bytes(), pattern: &pattern.as_bytes(), can_anchor: true };
    let template = lua.coerce_string(with.clone())?;
    if template.is_none() && !with.is_function() {
        return Err(
            format!("bad argument #3 to 'gsub' (string/function/table expected, got {})", with.type_name()).into()
        );
    }
    let most = most.unwrap_or(i64::MAX).min(if search.pattern.starts_with(b"^") { 1 } else { i64::MAX });
    let (mut out, mut last, mut count) = (Vec::new(), None, 0);
    while count < most
        && let Some(mut found) = search.first(host, last.map(|last| last as i64 + 1), last)?
    {
        host.meter.charge(if template.is_some() { 8 } else { 60 })?;
        append(host, &mut out, &search.text[last.unwrap_or(0)..found.start])?;
        last = Some(found.end);
        count += 1;
        if let Some(template) = &template {
            found.expand(host, search.text, &template.as_bytes(), &mut out)?;
            continue;
        }
        if takes_one_capture {
            found.captures.truncate(1);
        }
        let (is_fine, replacement): (bool, LuaValue) = pcall.call((&with, found.values(lua, host, search.text)?))?;
        if !is_fine {
            return Ok((None, replacement));
        }
        if matches!(replacement, LuaValue::Nil | LuaValue::Boolean(false)) {
            append(host, &mut out, &search.text[found.start..found.end])?;
        } else {
            let wrong = format!("invalid replacement value (a {})", replacement.type_name());
            append(host, &mut out, &lua.coerce_string(replacement)?.ok_or(wrong)?.as_bytes())?;
        }
    }
    append(host, &mut out, &search.text[last.unwrap_or(0)..])?;
    Ok((Some(lua.create_string(out)?), LuaValue::Integer(count)))
}
