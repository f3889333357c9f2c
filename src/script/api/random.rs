//! `random` and `math.random`, both drawing from the run's generator.

use mlua::{Lua, Table, Value as LuaValue};

use super::binding::{Namespace, Returns, call_plain, whole};
use crate::grid::{Dice, Grid};
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::transfer::filled;
use crate::script::vm::slot::Slot;
use crate::script::vm::stack::Stack;

pub fn install(random: &Namespace) -> mlua::Result<()> {
    random.plain("int", |host, args| between(host, args.function, args.next("low")?, args.next("high")?))?;
    random.plain("float", |host, args| fraction(host, args.function))?;
    random.plain("chance", |host, args| {
        let chance: f64 = args.next("chance")?;
        host.change_run(args.function, |run| vec![Value::Bool(run.generator.fraction() < chance)])
    })?;
    random.raw("pick", |lua, host, list: LuaValue| {
        let list = as_list(lua, host, &list, "random.pick")?;
        let place = host.change_run("random.pick", |run| 1 + run.generator.below(list.raw_len().max(1)))?;
        Ok(list.raw_get::<LuaValue>(place)?)
    })?;
    random.raw("shuffle", |lua, host, list: LuaValue| {
        shuffle(host, as_list(lua, host, &list, "random.shuffle")?).map(|()| list.clone())
    })?;
    random.plain("cell", |host, args| {
        let (grid, value): (Grid, i32) = (args.next("grid")?, args.next("value")?);
        host.meter.charge(grid.area())?;
        let cells = grid.find(value);
        let chosen = host.change_run(args.function, |run| cells.get(run.generator.below(cells.len().max(1))))?;
        Ok(chosen.map_or(vec![Value::Nil], |&(row, col)| vec![whole(row), whole(col)]))
    })?;
    random.on_stack("scatter", scatter)
}

pub fn install_math(natives: &Namespace) -> mlua::Result<()> {
    natives.plain("random", |host, args| match (args.next("m")?, args.next("n")?) {
        (None, _) => fraction(host, args.function),
        (Some(0), None) => between(host, args.function, i64::MIN, i64::MAX),
        (Some(high), None) => between(host, args.function, 1, high),
        (Some(low), Some(high)) => between(host, args.function, low, high),
    })
}

fn between(host: &Host, function: &str, low: i64, high: i64) -> Returns {
    host.require_rule(function)?;
    if low > high {
        return Err(format!("{function}: there is no number from {low} to {high}").into());
    }
    host.change_run(function, |run| vec![Value::Int(run.generator.between(low, high))])
}

fn fraction(host: &Host, function: &str) -> Returns {
    host.change_run(function, |run| vec![Value::Float(run.generator.fraction())])
}

fn as_list<'a>(lua: &Lua, host: &Host, value: &'a LuaValue, function: &str) -> Result<&'a Table, ScriptError> {
    filled(lua, host, value)?
        .as_table()
        .ok_or_else(|| format!("{function}: `list` must be a table, not {}", value.type_name()).into())
}

fn shuffle(host: &Host, list: &Table) -> Result<(), ScriptError> {
    host.require_rule("random.shuffle")?;
    host.meter.charge(list.raw_len().saturating_mul(40))?;
    for last in (2..=list.raw_len()).rev() {
        let other = host.change_run("random.shuffle", |run| 1 + run.generator.below(last))?;
        let moved: LuaValue = list.raw_get(last)?;
        list.raw_seti(last, list.raw_get::<LuaValue>(other)?)?;
        list.raw_seti(other, moved)?;
    }
    Ok(())
}

fn scatter(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let slot = stack.held::<Slot>(1).ok_or("random.scatter: `grid` must be a Grid")?;
    call_plain(stack, host, "random.scatter", 2, |args| {
        let (count, value, over): (usize, i32, Option<i32>) =
            (args.next("count")?, args.next("value")?, args.next("over")?);
        slot.update(host.status.phase.get(), |grid| {
            host.meter.charge(grid.area() + 8 * count.min(grid.area()))?;
            host.change_run(args.function, |run| {
                vec![whole(grid.scatter(count, value, over.unwrap_or(0), &mut run.generator).len())]
            })
        })
    })
}
