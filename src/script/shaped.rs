//! Reads the declarations that count only if they have the right shape. A script may keep data of its own under
//! these names, so a wrong shape is no error.

use std::collections::{BTreeMap, HashMap};

use mlua::{Table as LuaTable, Value as LuaValue};

use super::chunk::helper;
use super::plain::Plain;
use super::stop::Stop;
use super::transfer::{self, Unfit};
use super::vm::Vm;
use crate::model::layout::Layout;
use crate::model::manifest::{Manifest, Undo};
use crate::model::value::{Key, Value};

/// Adds them to `manifest`. `options` are the level's.
pub fn read(vm: &Vm, game: &LuaTable, options: &BTreeMap<String, Value>, manifest: &mut Manifest) -> Result<(), Stop> {
    // First, since a profile may hold objects.
    if read_classes(vm, &game.raw_get("classes")?)? {
        manifest.shaped.push("classes");
    }
    let plain = |name: &str| match transfer::take(&vm.lua, &vm.host, &game.raw_get(name)?) {
        Ok(value) => Ok(value),
        Err(Unfit::At(..)) => Ok(Value::Nil),
        Err(Unfit::Stopped(stop)) => Err(stop),
    };
    if let Some(layout) = layout(&plain("layout")?, options) {
        manifest.layout = layout;
        manifest.shaped.push("layout");
    }
    if let Some(undo) = undo(&plain("undo")?) {
        manifest.undo = undo;
        manifest.shaped.push("undo");
    }
    let profile = plain("profile")?;
    if profile.as_table().is_some_and(|table| table.entries().all(|(key, _)| matches!(key, Key::Text(_)))) {
        manifest.profile = profile;
        manifest.shaped.push("profile");
    }
    if let Ok(names) = Vec::<Value>::read(&plain("levels")?)
        && let Some(names) = names.iter().map(|name| name.as_str().map(str::to_owned)).collect()
    {
        manifest.level_order = names;
        manifest.shaped.push("levels");
    }
    read_clipboard(vm, game, manifest)?;
    if let Some(restart) = only_with(game, "restart", &["command"])?
        && keep_function(vm, "restart.command", restart.raw_get("command")?)?
    {
        manifest.has_restart_command = true;
        manifest.shaped.push("restart");
    }
    Ok(())
}

fn read_clipboard(vm: &Vm, game: &LuaTable, manifest: &mut Manifest) -> Result<(), Stop> {
    let Some(clipboard) = only_with(game, "clipboard", &["copy", "paste"])? else { return Ok(()) };
    let (copy, paste): (LuaValue, LuaValue) = (clipboard.raw_get("copy")?, clipboard.raw_get("paste")?);
    let action =
        paste.as_string().and_then(|name| manifest.action(&name.to_string_lossy())).map(|action| action.name.clone());
    if (copy.is_nil() || copy.is_function()) && (paste.is_nil() || action.is_some()) {
        manifest.can_copy = keep_function(vm, "clipboard.copy", copy)?;
        manifest.paste = action;
        manifest.shaped.push("clipboard");
    }
    Ok(())
}

/// The table `name` of `game`, if it has no fields but these.
fn only_with(game: &LuaTable, name: &str, fields: &[&str]) -> Result<Option<LuaTable>, Stop> {
    let LuaValue::Table(table) = game.raw_get(name)? else { return Ok(None) };
    let is_known = |key: &LuaValue| key.as_string().is_some_and(|key| fields.contains(&&*key.to_string_lossy()));
    let has_others = table.pairs::<LuaValue, LuaValue>().flatten().any(|(key, _)| !is_known(&key));
    Ok((!has_others).then_some(table))
}

/// Returns whether `value` is one.
fn keep_function(vm: &Vm, name: &str, value: LuaValue) -> Result<bool, Stop> {
    if value.is_function() {
        vm.lua.registry_value::<LuaTable>(&vm.host.shelf.search)?.raw_set(name, &value)?;
    }
    Ok(value.is_function())
}

fn layout(declared: &Value, options: &BTreeMap<String, Value>) -> Option<Layout> {
    let name = match declared.as_table() {
        Some(table) if table.len() == 1 => options.get(table.field("option")?.as_str()?)?,
        _ => declared,
    };
    match name.as_str()? {
        "hex" => Some(Layout::Hex),
        "square" => Some(Layout::Square),
        _ => None,
    }
}

fn undo(declared: &Value) -> Option<Undo> {
    match declared.as_str()? {
        "never" => Some(Undo::Never),
        "unranked" => Some(Undo::Unranked),
        "ranked" => Some(Undo::Ranked),
        _ => None,
    }
}

/// The host keeps a copy, so that a rule can't change which class a name means.
fn read_classes(vm: &Vm, declared: &LuaValue) -> Result<bool, Stop> {
    let Some(declared) = declared.as_table() else { return Ok(false) };
    let (mut by_name, mut classes) = (BTreeMap::new(), Vec::new());
    for entry in declared.pairs::<LuaValue, LuaValue>() {
        let (LuaValue::String(name), LuaValue::Table(class)) = entry? else { return Ok(false) };
        vm.host.meter.charge(200 + name.as_bytes().len())?;
        by_name.insert(name.to_string_lossy(), class.to_pointer() as usize);
        classes.push((name.to_string_lossy(), class));
    }
    let kept: LuaTable = vm.lua.registry_value(&vm.host.shelf.classes)?;
    for (name, class) in classes {
        kept.raw_set(name, &class)?;
        helper(&vm.lua, "note_class")?.call::<()>(class)?;
    }
    // Of two names for one class, the first in order is used.
    let names: HashMap<_, _> = by_name.into_iter().rev().map(|(name, address)| (address, name.into())).collect();
    vm.host.classes.get_or_init(|| names);
    Ok(true)
}
