//! What every binding is made of: adding a function to a global, and converting its arguments.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table};

use crate::grid::Grid;
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::fault::raise;
use crate::script::host::Host;
use crate::script::plain::Args;
use crate::script::transfer::{FromLua, ToLua};
use crate::script::vm::stack::{self, At, Exit, Stack};

/// What crossing from Lua to Rust and back costs.
const STEPS_PER_CALL: usize = 20;
/// The same, when the arguments are copied as plain data.
const STEPS_PER_PLAIN_CALL: usize = 80;

pub type Returns = Result<Vec<Value>, ScriptError>;
/// A method over plain data. It gets a clone of the grid, which is written back if it changed.
pub type Method = (&'static str, fn(&Host, &mut Grid, &mut Args) -> Returns);

pub struct Namespace<'a> {
    pub lua: &'a Lua,
    pub host: &'a Rc<Host>,
    pub name: &'static str,
    pub table: Table,
    /// From [`raiser`].
    pub raiser: &'a Function,
}

impl Namespace<'_> {
    /// Adds a function that takes and returns plain data.
    pub fn plain(&self, name: &str, body: impl Fn(&Host, &mut Args) -> Returns + 'static) -> mlua::Result<()> {
        let full_name = format!("{}.{name}", self.name);
        self.on_stack(name, move |stack, host| call_plain(stack, host, &full_name, 1, |args| body(host, args)))
    }

    /// Adds a function that finds its arguments on the stack, and returns how many results it has pushed.
    pub fn on_stack(
        &self,
        name: &str,
        body: impl Fn(&Stack, &Host) -> Result<usize, ScriptError> + 'static,
    ) -> mlua::Result<()> {
        self.unpaid(name, move |stack, host| host.meter.charge(STEPS_PER_CALL).and_then(|()| body(stack, host)))
    }

    /// The same, for work that the script did not ask for.
    pub fn unpaid(
        &self,
        name: &str,
        body: impl Fn(&Stack, &Host) -> Result<usize, ScriptError> + 'static,
    ) -> mlua::Result<()> {
        let host = self.host.clone();
        let function = move |stack: &Stack| body(stack, &host).map_or_else(|stop| fail(stop, &host), Exit::Return);
        self.table.raw_set(name, stack::native(self.lua, self.raiser, function)?)
    }

    /// Adds a function that works on mlua's values.
    pub fn raw<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &Host, A) -> Result<R, ScriptError> + 'static,
    ) -> mlua::Result<()> {
        let host = self.host.clone();
        let function = move |lua: &Lua, args| {
            host.meter
                .charge(STEPS_PER_CALL)
                .and_then(|()| body(lua, &host, args))
                .map_err(|stop| raise(stop, lua, &host))
        };
        self.table.raw_set(name, self.lua.create_function(function)?)
    }
}

/// The function that raises what a native one has failed with.
pub fn raiser(lua: &Lua, host: Rc<Host>) -> mlua::Result<Function> {
    lua.create_function(move |lua, ()| host.status.failing.take().map_or(Ok(()), |stop| Err(raise(stop, lua, &host))))
}

#[cold]
pub fn fail(stop: ScriptError, host: &Host) -> Exit {
    if matches!(stop, ScriptError::Refusal(_)) && host.call.borrow().may_refuse {
        host.status.fatal.borrow_mut().get_or_insert((stop, None));
        return Exit::Abandon;
    }
    host.status.failing.set(Some(stop));
    Exit::Fail
}

/// Runs `body` on the arguments from `first` on, and pushes its results.
pub fn call_plain(
    stack: &Stack,
    host: &Host,
    function: &str,
    first: At,
    body: impl FnOnce(&mut Args) -> Returns,
) -> Result<usize, ScriptError> {
    let results = body(&mut plain_args(stack, host, function, first)?)?;
    if results.is_empty() {
        return Ok(0);
    }
    stack.allocating(|heap| {
        let to_lua = ToLua::loose(heap, host);
        results.iter().try_for_each(|result| to_lua.give(result)).map(|()| results.len())
    })
}

pub fn plain_args<'a>(stack: &Stack, host: &Host, function: &'a str, first: At) -> Result<Args<'a>, ScriptError> {
    let count = (stack.top() + 1 - first).max(0) as usize;
    host.meter.charge(STEPS_PER_PLAIN_CALL + 10 * count)?;
    let (mut from_lua, mut values) = (FromLua::loose(stack, host), Vec::with_capacity(count));
    for (at, number) in (first..).zip(1..=count) {
        values.push(from_lua.take(at).map_err(|error| error.under(&format!("{function}: argument {number}")))?);
    }
    Ok(Args { function, values: values.into_iter() })
}

/// The host of the VM that `lua` is.
pub fn host_of(lua: &Lua) -> mlua::Result<Rc<Host>> {
    lua.app_data_ref::<Rc<Host>>().map(|host| host.clone()).ok_or_else(|| mlua::Error::runtime("this VM has no host"))
}

pub fn whole(number: impl TryInto<i64>) -> Value {
    Value::Int(number.try_into().unwrap_or(i64::MAX))
}

pub fn record<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Table(Arc::new(crate::model::value::Table::new(fields.map(|(name, value)| (name.into(), value)).into())))
}

pub fn value_of(grid: Grid) -> Value {
    Value::Grid(Arc::new(grid))
}
