//! Reads `game.search`. It counts only if it has the right shape, since a script may keep data of its own there.

use std::collections::BTreeMap;

use mlua::{Table as LuaTable, Value as LuaValue};

use super::plain::Plain;
use super::stop::Stop;
use super::transfer::{self, Unfit};
use super::vm::Vm;
use crate::model::manifest::Manifest;
use crate::model::search::{MOST_PLAYERS, Search, Seat, Strength, plain_name, seat_option_name};
use crate::model::text::{Text, nearest, unknown};
use crate::model::value::{Key, Value};

const FUNCTIONS: [&str; 4] = ["moves", "estimate", "turn", "value"];
const LISTS: [&str; 3] = ["ignore", "computer", "players"];

/// Adds it to `manifest`, with an option for each seat.
pub fn read(vm: &Vm, game: &LuaTable, manifest: &mut Manifest) -> Result<(), Stop> {
    let LuaValue::Table(declared) = game.raw_get("search")? else { return Ok(()) };
    let (mut functions, mut lists, mut strays) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for entry in declared.pairs::<LuaValue, LuaValue>() {
        let (key, value) = entry?;
        let name = key.as_string().map_or_else(|| "a key that is no name".into(), |name| name.to_string_lossy());
        if FUNCTIONS.contains(&&*name) && value.is_function() {
            functions.insert(name, value);
            continue;
        }
        match transfer::take(&vm.lua, &vm.host, &value) {
            Ok(list) if is_right_list(&name, &list) => _ = lists.insert(name, list),
            Ok(_) | Err(Unfit::At(..)) => strays.push(name),
            Err(Unfit::Stopped(stop)) => return Err(stop),
        }
    }
    if let Some(stray) = strays.into_iter().min() {
        let is_near =
            !functions.is_empty() || !lists.is_empty() || nearest(&stray, FUNCTIONS.iter().chain(&LISTS)).is_some();
        manifest.search.slip = is_near.then(|| (stray.clone(), describe_slip(&stray)));
        return Ok(());
    }
    let search = interpret(|name| functions.contains_key(name), &lists);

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

fn is_right_list(name: &str, list: &Value) -> bool {
    let is_player = |player: &usize| (1..=MOST_PLAYERS).contains(player);
    match name {
        "ignore" => Vec::<String>::read(list).is_ok(),
        "computer" => Vec::<usize>::read(list).is_ok_and(|seats| seats.iter().all(is_player)),
        "players" => Vec::<Text>::read(list).is_ok_and(|names| names.len() <= MOST_PLAYERS),
        _ => false,
    }
}

fn describe_slip(field: &str) -> String {
    match field {
        "ignore" => "`ignore` must be a list of names, such as { \"score\" }".into(),
        "computer" => format!("`computer` must be a list of seats from 1 to {MOST_PLAYERS}, such as {{ 2 }}"),
        "players" => format!("`players` must be a list of up to {MOST_PLAYERS} names"),
        _ if FUNCTIONS.contains(&field) => format!("`{field}` must be a function"),
        _ => format!("it has an {}", unknown("field", field, FUNCTIONS.iter().chain(&LISTS))),
    }
}

fn interpret(has: impl Fn(&str) -> bool, lists: &BTreeMap<String, Value>) -> Search {
    let ignore: Vec<String> = list(lists, "ignore");
    let computer: Vec<usize> = list(lists, "computer");
    let names: Vec<Text> = list(lists, "players");
    let players = computer.iter().copied().fold(names.len().max(2), usize::max);
    let seat = |player: usize| Seat {
        name: names.get(player - 1).cloned().unwrap_or_else(|| plain_name(player)),
        computer: computer.contains(&player).then_some(Strength::Normal),
    };
    Search {
        is_declared: true,
        has_moves: has("moves"),
        has_estimate: has("estimate"),
        has_value: has("value"),
        ignore: ignore.iter().map(|name| Key::from(name.as_str())).collect(),
        seats: if has("turn") { (1..=players).map(seat).collect() } else { Vec::new() },
        slip: None,
    }
}

fn list<T: Plain>(lists: &BTreeMap<String, Value>, name: &str) -> Vec<T> {
    lists.get(name).and_then(|value| Vec::read(value).ok()).unwrap_or_default()
}
