//! The Lua API, a file for each global. A binding converts its arguments and calls `grid` or
//! `model`; it holds no logic of its own.

mod base;
pub mod cues;
pub mod draw;
pub mod grid;
mod random;
mod routines;
mod run;
mod strings;
mod timer;

use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Table};

use super::fault::Stop;
use super::host::Host;
use super::plain::Args;
use super::transfer::Transfer;
use crate::model::value::Value;

/// What crossing from Lua to Rust and back costs.
const STEPS_PER_CALL: usize = 20;
/// The same, when the arguments are copied as plain data.
const STEPS_PER_PLAIN_CALL: usize = 80;

type Returns = Result<Vec<Value>, Stop>;
type Install = fn(&Namespace) -> mlua::Result<()>;

const NAMESPACES: [(&str, Install); 7] = [
    ("Grid", grid::install),
    ("draw", draw::install),
    ("effect", cues::install_effect),
    ("random", random::install),
    ("run", run::install),
    ("sound", cues::install_sound),
    ("timer", timer::install),
];

/// A table of Gridling's own globals.
pub fn namespaces(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let api = lua.create_table()?;
    for (name, install) in NAMESPACES {
        let namespace = Namespace { lua, host, name, table: lua.create_table()? };
        install(&namespace)?;
        api.raw_set(name, namespace.table)?;
    }
    Ok(api)
}

/// What the prelude builds the standard functions from.
pub fn natives(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let natives = Namespace { lua, host, name: "math", table: lua.create_table()? };
    base::install(&natives)?;
    grid::install_members(&natives)?;
    strings::install(&natives)?;
    random::install_math(&natives)?;
    Ok(natives.table)
}

pub struct Namespace<'a> {
    lua: &'a Lua,
    host: &'a Rc<Host>,
    name: &'static str,
    table: Table,
}

impl Namespace<'_> {
    /// Adds a function that takes and returns plain data.
    fn plain(&self, name: &str, body: impl Fn(&Host, &mut Args) -> Returns + 'static) -> mlua::Result<()> {
        let full_name = format!("{}.{name}", self.name);
        self.raw(name, move |lua, host, args| call_plain(lua, host, &full_name, args, |args| body(host, args)))
    }

    /// Adds a function that works on Lua's own values.
    fn raw<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &Host, A) -> Result<R, Stop> + 'static,
    ) -> mlua::Result<()> {
        let host = self.host.clone();
        let function = move |lua: &Lua, args| {
            host.meter
                .charge(STEPS_PER_CALL)
                .and_then(|()| body(lua, &host, args))
                .map_err(|stop| stop.raise(lua, &host))
        };
        self.table.raw_set(name, self.lua.create_function(function)?)
    }
}

fn call_plain(
    lua: &Lua,
    host: &Host,
    function: &str,
    args: MultiValue,
    body: impl FnOnce(&mut Args) -> Returns,
) -> Result<MultiValue, Stop> {
    let results = body(&mut plain_args(lua, host, function, args)?)?;
    let mut transfer = Transfer::new(lua, host);
    results.iter().map(|result| transfer.give(result)).collect()
}

fn plain_args<'a>(lua: &Lua, host: &Host, function: &'a str, args: MultiValue) -> Result<Args<'a>, Stop> {
    host.meter.charge(STEPS_PER_PLAIN_CALL + 10 * args.len())?;
    let mut transfer = Transfer::new(lua, host);
    let take = |(arg, place)| transfer.take(arg).map_err(|unfit| unfit.under(&format!("{function}: argument {place}")));
    Ok(Args { function, values: args.iter().zip(1..).map(take).collect::<Result<Vec<_>, _>>()?.into_iter() })
}

/// The host of the VM that `lua` is.
fn host_of(lua: &Lua) -> mlua::Result<Rc<Host>> {
    lua.app_data_ref::<Rc<Host>>().map(|host| host.clone()).ok_or_else(|| mlua::Error::runtime("this VM has no host"))
}

fn whole(number: impl TryInto<i64>) -> Value {
    Value::Int(number.try_into().unwrap_or(i64::MAX))
}

fn record<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Table(Rc::new(crate::model::value::Table::new(fields.map(|(name, value)| (name.into(), value)).into())))
}
