//! Runs a game's scripts, level and mods in order, and reads what they declare.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, Table as LuaTable, Value as LuaValue};

use super::declarations::Reader;
use super::extras::Extras;
use super::level::Level;
use super::packs::read_label;
use super::{logic, search};
use crate::content::names::is_level_format;
use crate::content::source::Source;
use crate::model::manifest::Manifest;
use crate::model::manifest::layout::Layout;
use crate::model::run::spec::RunSpec;
use crate::script::analysis::Audit;
use crate::script::error::ScriptError;
use crate::script::plain::Plain;
use crate::script::transfer;
use crate::script::vm::Vm;
use crate::script::vm::chunk::{compile, helper, names};

/// Returns what `game` held when it was frozen, and what was read from it.
pub fn load_scripts(vm: &Vm, spec: &RunSpec, game_file: &str) -> Result<(LuaTable, Rc<Manifest>, Level), ScriptError> {
    let Vm { lua, host, api, .. } = vm;
    let (library, game_table, level_table): (_, LuaTable, LuaTable) =
        (&host.library, api.raw_get("game")?, api.raw_get("level")?);
    let declared = |name: &str| {
        transfer::take(lua, host, &game_table.raw_get(name)?).map_err(|error| error.under(&format!("game.{name}")))
    };
    let reader = Reader { host, declared: &declared };

    compile(lua, host, library.read(game_file)?)?.call::<()>(())?;
    let own_bindings = reader.bindings();
    let readers = format_readers(vm, &game_table)?;
    let order = declared("levels").ok().and_then(|order| Vec::<String>::read(&order).ok());
    let spec =
        &RunSpec { level: library.level_meant(&host.game, spec, order.as_deref(), &names(&readers)), ..spec.clone() };
    let level_name = spec.level_and_number().0;
    let found = library.read_level(&host.game, level_name, &names(&readers));
    let is_readable = |source: &Source| is_level_format(&source.extension(), &names(&readers));
    let run_mod = |name: &String| {
        let returned = compile(lua, host, library.read_mod(&host.game, name)?)?.call(())?;
        Ok((name.clone(), read_label(vm, &returned)))
    };
    let run_mods = |audit: &mut Audit| {
        spec.mods.iter().map(|name| audit.watch(|| run_mod(name))).collect::<Result<Vec<_>, ScriptError>>()
    };
    let run_level = |audit: &mut Audit, source: Option<Source>, readers: &LuaTable| {
        let is_script = source.as_ref().is_some_and(|source| source.extension() == "lua");
        let apply = || Level::apply(vm, spec, source, &reader.options()?, readers);
        let (mut level, has_changed_game) = if is_script { audit.watch_level(apply)? } else { (apply()?, false) };
        level.has_changed_game = has_changed_game;
        Ok::<_, ScriptError>(level)
    };
    let mut audit = Audit::new(vm, &game_table);
    let (mut level, mods);
    if spec.mods.is_empty() || found.as_ref().is_ok_and(|source| source.as_ref().is_none_or(is_readable)) {
        level = run_level(&mut audit, found?, &readers)?;
        mods = run_mods(&mut audit)?;
    } else {
        // A mod may bring the level's reader. What it sets must still come on top.
        mods = run_mods(&mut audit)?;
        let set_by_mods: Vec<(LuaValue, LuaValue)> = level_table.pairs().collect::<Result<_, _>>()?;
        let readers = format_readers(vm, &game_table)?;
        level = run_level(&mut audit, library.read_level(&host.game, level_name, &names(&readers))?, &readers)?;
        set_by_mods.into_iter().try_for_each(|(name, value)| level_table.raw_set(name, value))?;
    }
    let readers = format_readers(vm, &game_table).unwrap_or(readers);

    let is_rule = |name: &String| matches!(game_table.raw_get(name.as_str()), Ok(LuaValue::Function(_)));
    let rules = host.rules.get_or_init(|| names(&game_table).into_iter().filter(is_rule).collect());
    let mut manifest = Manifest { mods, ..reader.manifest(rules, &own_bindings, names(&readers))? };
    let mut extras = Extras::new(vm, &game_table);
    extras.read("search", |declared| search::read(vm, &declared, &mut manifest))?;
    // Without that rule, `game.logic` may be the game's own data.
    if rules.iter().any(|rule| rule == logic::RULES) {
        extras.read("logic", |declared| logic::read(vm, &declared, &mut manifest))?;
    }
    manifest.kind =
        declared("kind").ok().filter(|kind| kind.as_str().is_some()).and_then(|kind| Plain::read(&kind).ok());
    extras.add_to(&mut manifest)?;
    extras.finish()?;
    level_table.set_metatable(None)?;
    let written = transfer::take(lua, host, &LuaValue::Table(level_table)).map_err(|error| error.under("level"))?;
    level.settle(vm, spec, &manifest, BTreeMap::read(&written)?)?;
    audit.finish(&mut manifest, &level.options)?;
    search::seat_players(&mut manifest.search, &level.options);
    if manifest.layout_option.as_ref().and_then(|name| level.options.get(name)?.as_str()) == Some("hex") {
        manifest.layout = Layout::Hex;
    }
    if manifest.layout == Layout::Hex && manifest.needs_margin() {
        return Err(host.problem(host.search(&["game.layout"]), "edges and corners need square cells").into());
    }
    let manifest = host.manifest.get_or_init(|| Rc::new(manifest)).clone();

    let values = lua.create_table()?;
    for (name, value) in &level.options {
        values.raw_set(name.as_str(), transfer::give(lua, host, value)?)?;
    }
    values.raw_set("title", level.label.title.as_ref().map(|title| title.english.as_str()))?;
    let known: Vec<&str> = level.options.keys().map(String::as_str).chain(["title"]).collect();
    let game = helper(lua, "freeze")?.call((values, known))?;
    Ok((game, manifest, level))
}

/// `game.formats`, by extension in lower case.
pub fn format_readers(vm: &Vm, game: &LuaTable) -> Result<LuaTable, ScriptError> {
    let readers = vm.lua.create_table()?;
    let copy = |formats: LuaTable| {
        formats.for_each(|name: String, reader: Function| {
            readers.raw_set(name.trim_start_matches('.').to_lowercase(), reader)
        })
    };
    let copied = game.raw_get::<Option<LuaTable>>("formats").and_then(|formats| formats.map_or(Ok(()), copy));
    copied.map_err(|_| {
        vm.host
            .problem(vm.host.search(&["game.formats"]), "game.formats must be a table of functions, by file extension")
    })?;
    Ok(readers)
}
