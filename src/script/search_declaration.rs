//! Reads `game.search`. It counts only if it has the right shape, since a script may keep data of its own there.

use std::collections::BTreeMap;

use mlua::{Table as LuaTable, Value as LuaValue};

use super::plain::Plain;
use super::stop::Stop;
use super::transfer::{self, Unfit};
use super::vm::Vm;
use crate::model::manifest::Manifest;
use crate::model::search::{MOST_PLAYERS, Search, Seat, Strength, plain_name, seat_option_name};
use crate::model::text::Text;
use crate::model::value::{Key, Value};

const FUNCTIONS: [&str; 4] = ["moves", "estimate", "turn", "value"];
const LISTS: [&str; 3] = ["ignore", "computer", "players"];

/// Adds it to `manifest`, with an option for each seat.
pub fn read(vm: &Vm, game: &LuaTable, manifest: &mut Manifest) -> Result<(), Stop> {
    let LuaValue::Table(declared) = game.raw_get("search")? else { return Ok(()) };
    let (mut functions, mut lists) = (BTreeMap::new(), BTreeMap::new());
    for entry in declared.pairs::<LuaValue, LuaValue>() {
        let (LuaValue::String(name), value) = entry? else { return Ok(()) };
        let name = name.to_string_lossy();
        if FUNCTIONS.contains(&&*name) && value.is_function() {
            functions.insert(name, value);
            continue;
        }
        match transfer::take(&vm.lua, &vm.host, &value) {
            Ok(list) if LISTS.contains(&&*name) => lists.insert(name, list),
            Ok(_) | Err(Unfit::At(..)) => return Ok(()),
            Err(Unfit::Stopped(stop)) => return Err(stop),
        };
    }
    let Some(search) = interpret(|name| functions.contains_key(name), &lists) else { return Ok(()) };

    let kept: LuaTable = vm.lua.registry_value(&vm.host.shelf.search)?;
    for (name, function) in functions {
        kept.raw_set(format!("search.{name}"), function)?;
    }
    for (seat, player) in search.seats.iter().zip(1..) {
        let option = seat.option(player);
        if manifest.options.iter().all(|own| own.name != option.name) {
            manifest.options.push(option);
        }
    }
    manifest.search = search;
    manifest.shaped.push("search");
    Ok(())
}

/// Puts the computer where the level's options say.
pub fn seat_players(search: &mut Search, options: &BTreeMap<String, Value>) {
    for (seat, player) in search.seats.iter_mut().zip(1..) {
        seat.computer = options.get(&seat_option_name(player)).and_then(Value::as_str).and_then(Strength::named);
    }
}

fn interpret(has: impl Fn(&str) -> bool, lists: &BTreeMap<String, Value>) -> Option<Search> {
    let ignore: Vec<String> = list(lists, "ignore")?;
    let computer: Vec<usize> = list(lists, "computer")?;
    let names: Vec<Text> = list(lists, "players")?;
    let players = computer.iter().copied().chain([2, names.len()]).max()?;
    if players > MOST_PLAYERS || computer.contains(&0) {
        return None;
    }
    let seat = |player: usize| Seat {
        name: names.get(player - 1).cloned().unwrap_or_else(|| plain_name(player)),
        computer: computer.contains(&player).then_some(Strength::Normal),
    };
    Some(Search {
        is_declared: true,
        has_moves: has("moves"),
        has_estimate: has("estimate"),
        has_value: has("value"),
        ignore: ignore.iter().map(|name| Key::from(name.as_str())).collect(),
        seats: if has("turn") { (1..=players).map(seat).collect() } else { Vec::new() },
    })
}

fn list<T: Plain>(lists: &BTreeMap<String, Value>, name: &str) -> Option<Vec<T>> {
    lists.get(name).map_or(Some(Vec::new()), |value| Vec::read(value).ok())
}
