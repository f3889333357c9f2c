//! Reads the declarations whose names a rule may have too: `layout`, `undo`, `profile`, `classes`, `levels`,
//! `clipboard` and `restart`. A function is the rule, and anything else must be a right declaration.

use std::collections::{BTreeMap, HashMap};

use mlua::{Table as LuaTable, Value as LuaValue};

use crate::model::manifest::layout::Layout;
use crate::model::manifest::{Manifest, Undo};
use crate::model::problem::Problem;
use crate::model::text::did_you_mean;
use crate::model::value::error::ValueError;
use crate::model::value::{Key, Value};
use crate::script::error::ScriptError;
use crate::script::plain::{Fields, Plain, choice, must_be};
use crate::script::transfer;
use crate::script::vm::Vm;
use crate::script::vm::chunk::helper;

/// Reads declarations in turn and gathers their faults, so that one save shows them all.
pub struct Extras<'a> {
    vm: &'a Vm,
    game: &'a LuaTable,
    faults: Vec<Problem>,
}

impl<'a> Extras<'a> {
    pub fn new(vm: &'a Vm, game: &'a LuaTable) -> Self {
        Self { vm, game, faults: Vec::new() }
    }

    /// `None` if `game.NAME` is missing, a rule or wrong.
    pub fn read<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(LuaValue) -> Result<T, ScriptError>,
    ) -> Result<Option<T>, ScriptError> {
        let declared: LuaValue = self.game.raw_get(name)?;
        if declared.is_nil() || declared.is_function() {
            return Ok(None);
        }
        let ValueError { message, word } = match read(declared) {
            Ok(value) => return Ok(Some(value)),
            Err(ScriptError::Error(message)) => message.into(),
            Err(ScriptError::ValueError(error)) => *error,
            Err(stop) => return Err(stop),
        };
        let root = format!("game.{name}");
        let words: Vec<&str> = std::iter::once(&*root).chain(word.as_deref()).collect();
        self.faults.push(self.vm.host.problem(self.vm.host.search(&words), message));
        Ok(None)
    }

    /// The same for one that is plain data.
    fn plain<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&Value) -> Result<T, ValueError>,
    ) -> Result<Option<T>, ScriptError> {
        let (vm, what) = (self.vm, format!("game.{name}"));
        self.read(name, |declared| {
            let value = transfer::take(&vm.lua, &vm.host, &declared).map_err(|error| error.under(&what))?;
            Ok(read(&value).map_err(|fault| fault.after(&what))?)
        })
    }

    /// The first fault, with the others after it.
    pub fn finish(mut self) -> Result<(), ScriptError> {
        self.faults.sort_by(|one, other| (&one.file, one.line).cmp(&(&other.file, other.line)));
        let mut faults = self.faults.into_iter();
        let Some(mut first) = faults.next() else { return Ok(()) };
        for other in faults {
            first.message += &format!(" (and {other})");
        }
        Err(first.into())
    }

    /// Adds them to `manifest`, but for `layout`, which waits for the level's options.
    pub fn add_to(&mut self, manifest: &mut Manifest) -> Result<(), ScriptError> {
        let vm = self.vm;
        // First, since a profile may hold objects.
        self.read("classes", |declared| read_classes(vm, &declared))?;
        manifest.undo = self.plain("undo", read_undo)?.unwrap_or_default();
        manifest.profile = self.plain("profile", read_profile)?.unwrap_or_default();
        manifest.level_order = self.plain("levels", Vec::<String>::read)?;
        manifest.layout_option = self.plain("layout", |declared| read_layout(declared, manifest))?.flatten();
        self.read("clipboard", |declared| read_clipboard(vm, &declared, manifest))?;
        let read_restart = |declared| {
            let restart = table_with("game.restart", &declared, &["command"])?;
            let needed = || "game.restart needs a function `command`".into();
            keep_function(vm, "restart", "command", &restart)?.then_some(()).ok_or_else(needed)
        };
        manifest.has_restart_command = self.read("restart", read_restart)?.is_some();
        Ok(())
    }
}

/// `declared` as a table that has no fields but these.
pub fn table_with(what: &str, declared: &LuaValue, fields: &[&str]) -> Result<LuaTable, ScriptError> {
    let wrong = || format!("{what} must be a table with any of these fields: {}", fields.join(", "));
    let table = declared.as_table().ok_or_else(wrong)?;
    let mut strays = Vec::new();
    for entry in table.pairs::<LuaValue, LuaValue>() {
        let name = entry?.0.as_string().ok_or_else(wrong)?.to_string_lossy();
        strays.extend((!fields.contains(&&*name)).then_some(name));
    }
    match strays.into_iter().min() {
        Some(stray) => Err(ValueError::unknown("field", &stray, fields).after(format!("{what}:")).into()),
        None => Ok(table.clone()),
    }
}

/// Keeps a field of `game.DECLARATION` for the host to call. Returns whether there is one.
pub fn keep_function(vm: &Vm, declaration: &str, field: &str, table: &LuaTable) -> Result<bool, ScriptError> {
    let function: LuaValue = table.raw_get(field)?;
    if !function.is_nil() && !function.is_function() {
        return Err(ValueError::about(field, format!("game.{declaration}: `{field}` must be a function")).into());
    }
    vm.lua
        .registry_value::<LuaTable>(&vm.host.registry.search)?
        .raw_set(format!("{declaration}.{field}"), &function)?;
    Ok(function.is_function())
}

fn read_clipboard(vm: &Vm, declared: &LuaValue, manifest: &mut Manifest) -> Result<(), ScriptError> {
    let clipboard = table_with("game.clipboard", declared, &["copy", "paste"])?;
    manifest.can_copy = keep_function(vm, "clipboard", "copy", &clipboard)?;
    let name = match clipboard.raw_get("paste")? {
        LuaValue::Nil => return Ok(()),
        LuaValue::String(name) => name.to_string_lossy(),
        _ => return Err(ValueError::about("paste", "game.clipboard: `paste` must be an action's name".into()).into()),
    };
    let known = manifest.actions.iter().map(|action| &action.name);
    let action =
        manifest.action(&name).ok_or_else(|| ValueError::unknown("action", &name, known).after("game.clipboard:"));
    manifest.paste = Some(action?.name.clone());
    Ok(())
}

/// The place of `value` among `names`, or a fault that gives the nearest.
fn one_of(value: &Value, names: &[&str]) -> Result<usize, ValueError> {
    let advice = || did_you_mean(value.as_str().unwrap_or_default(), names);
    choice(value, names).map_err(|fault| ValueError { message: fault.message + &advice(), ..fault })
}

fn read_undo(declared: &Value) -> Result<Undo, ValueError> {
    Ok([Undo::Never, Undo::Unranked, Undo::Ranked][one_of(declared, &["never", "unranked", "ranked"])?])
}

fn read_profile(declared: &Value) -> Result<Value, ValueError> {
    let is_named = declared.as_table().is_some_and(|table| table.entries().all(|(key, _)| matches!(key, Key::Text(_))));
    if is_named { Ok(declared.clone()) } else { Err(must_be("a table of plain data with named fields", declared)) }
}

/// Sets a layout that is fixed, or returns the option that chooses it.
fn read_layout(declared: &Value, manifest: &mut Manifest) -> Result<Option<String>, ValueError> {
    if declared.as_table().is_none() {
        manifest.layout = [Layout::Square, Layout::Hex][one_of(declared, &["square", "hex"])?];
        return Ok(None);
    }
    let name = Fields::new("has a slip", declared, &["option"])?.get::<String>("option")?;
    let name = name.ok_or_else(|| "must be \"hex\", or { option = NAME }".to_owned())?;
    let known = || manifest.options.iter().map(|option| &option.name);
    if known().any(|option| *option == name) {
        return Ok(Some(name));
    }
    Err(ValueError::unknown("option", &name, known()).after("names an"))
}

/// The host keeps a copy, so that a rule can't change which class a name means.
fn read_classes(vm: &Vm, declared: &LuaValue) -> Result<(), ScriptError> {
    const WRONG: &str = "game.classes must be a table of metatables by name";
    let (mut by_name, mut classes) = (BTreeMap::new(), Vec::new());
    for entry in declared.as_table().ok_or(WRONG)?.pairs::<LuaValue, LuaValue>() {
        let (LuaValue::String(name), LuaValue::Table(class)) = entry? else { return Err(WRONG.into()) };
        vm.host.meter.charge(200 + name.as_bytes().len())?;
        by_name.insert(name.to_string_lossy(), class.to_pointer() as usize);
        classes.push((name.to_string_lossy(), class));
    }
    let kept: LuaTable = vm.lua.registry_value(&vm.host.registry.classes)?;
    for (name, class) in classes {
        kept.raw_set(name, &class)?;
        helper(&vm.lua, "note_class")?.call::<()>(class)?;
    }
    // Of two names for one class, the first in order is used.
    let names: HashMap<_, _> = by_name.into_iter().rev().map(|(name, address)| (address, name.into())).collect();
    vm.host.classes.get_or_init(|| names);
    Ok(())
}
