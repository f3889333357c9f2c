//! Reads `game.search`.

use std::collections::BTreeMap;

use mlua::{Table as LuaTable, Value as LuaValue};

use super::extras::{keep_function, table_with};
use crate::model::manifest::Manifest;
use crate::model::manifest::search::{MOST_PLAYERS, Search, Seat, Strength, plain_name, seat_option_name};
use crate::model::text::Text;
use crate::model::value::error::ValueError;
use crate::model::value::{Key, Value};
use crate::script::error::ScriptError;
use crate::script::plain::Plain;
use crate::script::transfer;
use crate::script::vm::Vm;

const FIELDS: [&str; 8] = ["moves", "estimate", "turn", "value", "redeal", "ignore", "computer", "players"];

/// Adds it to `manifest`, with an option for each seat.
pub fn read(vm: &Vm, declared: &LuaValue, manifest: &mut Manifest) -> Result<(), ScriptError> {
    let table = table_with("game.search", declared, &FIELDS)?;
    let has = |name| keep_function(vm, "search", name, &table);
    let ignore: Vec<String> = list(vm, &table, "ignore", "a list of names, such as { \"score\" }", |_| true)?;
    let wanted = format!("a list of seats from 1 to {MOST_PLAYERS}, such as {{ 2 }}");
    let are_seats = |seats: &[usize]| seats.iter().all(|seat| (1..=MOST_PLAYERS).contains(seat));
    let computer = list(vm, &table, "computer", &wanted, are_seats)?;
    let wanted = format!("a list of up to {MOST_PLAYERS} names");
    let names: Vec<Text> = list(vm, &table, "players", &wanted, |names| names.len() <= MOST_PLAYERS)?;
    let players = computer.iter().copied().fold(names.len().max(2), usize::max);
    let seat = |player: usize| Seat {
        name: names.get(player - 1).cloned().unwrap_or_else(|| plain_name(player)),
        computer: computer.contains(&player).then_some(Strength::Normal),
    };
    manifest.search = Search {
        is_declared: true,
        has_moves: has("moves")?,
        has_estimate: has("estimate")?,
        has_value: has("value")?,
        has_redeal: has("redeal")?,
        ignore: ignore.iter().map(|name| Key::from(name.as_str())).collect(),
        seats: if has("turn")? { (1..=players).map(seat).collect() } else { Vec::new() },
        ..Search::default()
    };
    for (seat, player) in manifest.search.seats.iter().zip(1..) {
        let option = seat.option(player);
        if manifest.options.iter().all(|own| own.name != option.name) {
            manifest.options.push(option);
        }
    }
    Ok(())
}

/// Puts the computer where the level's options say.
pub fn seat_players(search: &mut Search, options: &BTreeMap<String, Value>) {
    for (seat, player) in search.seats.iter_mut().zip(1..) {
        seat.computer = options.get(&seat_option_name(player)).and_then(Value::as_str).and_then(Strength::named);
    }
}

fn list<T: Plain>(
    vm: &Vm,
    table: &LuaTable,
    name: &str,
    wanted: &str,
    is_right: impl Fn(&[T]) -> bool,
) -> Result<Vec<T>, ScriptError> {
    let value = transfer::take(&vm.lua, &vm.host, &table.raw_get(name)?);
    let value = value.map_err(|error| error.under(&format!("game.search.{name}")))?;
    let list = Option::<Vec<T>>::read(&value).ok().map(Option::unwrap_or_default).filter(|list| is_right(list));
    list.ok_or_else(|| ValueError::about(name, format!("game.search: `{name}` must be {wanted}")).into())
}
