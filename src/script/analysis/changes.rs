//! Watches a level or a mod run, and records what it changed of the game that was there before it.

use std::collections::BTreeMap;

use mlua::{Table as LuaTable, Value as LuaValue};

use super::layer::{Declarations, Layer};
use super::objects::Objects;
use super::staleness;
use crate::model::manifest::Manifest;
use crate::model::value::{Key, Value};
use crate::script::error::ScriptError;
use crate::script::plain::Plain;
use crate::script::transfer;
use crate::script::vm::Vm;
use crate::script::vm::chunk::names;

/// What is on `game` and has no part in what a command does.
const NO_RULES: [&str; 18] = [
    "about",
    "actions",
    "cells",
    "clipboard",
    "clock",
    "draw",
    "formats",
    "hide_paused",
    "layout",
    "levels",
    "music",
    "options",
    "restart",
    "score",
    "search",
    "title",
    "translations",
    "undo",
];

pub struct Audit<'a> {
    vm: &'a Vm,
    game: &'a LuaTable,
    layers: Vec<Layer>,
}

impl<'a> Audit<'a> {
    pub fn new(vm: &'a Vm, game: &'a LuaTable) -> Self {
        Self { vm, game, layers: Vec::new() }
    }

    /// Runs a level's script, and tells whether it changed anything that `game` holds.
    pub fn watch_level<T>(&mut self, run: impl FnOnce() -> Result<T, ScriptError>) -> Result<(T, bool), ScriptError> {
        let (vm, game) = (self.vm, LuaValue::Table(self.game.clone()));
        let closed = [vm.api.raw_get("level")?, vm.api.clone(), vm.lua.globals()];
        let objects = Objects::reached(vm, vec![game], &closed, Vec::new())?;
        Ok((self.watch(run)?, objects.have_changed(vm)?))
    }

    /// Runs a level or a mod.
    pub fn watch<T>(&mut self, run: impl FnOnce() -> Result<T, ScriptError>) -> Result<T, ScriptError> {
        let inherited = self.declarations()?;
        if inherited.is_empty() {
            return run();
        }
        let (first_source, fields, actions) = (self.vm.host.sources.borrow().len(), self.fields()?, self.actions());
        let objects = self.objects(&fields)?;
        let result = run()?;
        let now = self.fields()?;
        let field = |fields: &BTreeMap<String, LuaValue>, name: &String| fields.get(name).cloned().unwrap_or_default();
        let both = |name: &String| (name.clone(), (field(&fields, name), field(&now, name)));
        let is_new = |(name, how): &(Key, Vec<Value>)| actions.get(name) != Some(how);
        self.layers.push(Layer {
            first_source,
            inherited,
            fields: fields.keys().chain(now.keys()).map(both).filter(|(_, (old, new))| old != new).collect(),
            has_changed_data: objects.have_changed(self.vm)?
                || actions.keys().any(|name| !self.actions().contains_key(name)),
            new_actions: self.actions().into_iter().filter(is_new).map(|(name, _)| name.to_string()).collect(),
        });
        Ok(result)
    }

    /// Marks what of `game.search` was written for other rules than those that there are now.
    pub fn finish(self, manifest: &mut Manifest, options: &staleness::Options) -> Result<(), ScriptError> {
        if self.layers.iter().all(Layer::is_empty) {
            return Ok(());
        }
        staleness::mark(self.vm, self.game, &self.layers, &self.declarations()?, manifest, options)
    }

    fn declarations(&self) -> Result<Declarations, ScriptError> {
        let LuaValue::Table(search) = self.game.raw_get("search")? else { return Ok(Declarations::default()) };
        let ignore = transfer::take(&self.vm.lua, &self.vm.host, &search.raw_get("ignore")?).unwrap_or_default();
        Ok(Declarations {
            moves: search.raw_get("moves")?,
            estimate: search.raw_get("estimate")?,
            ignore: Vec::read(&ignore).unwrap_or_default(),
        })
    }

    /// A function under the name of a declaration is a rule, but for `draw`.
    fn fields(&self) -> Result<BTreeMap<String, LuaValue>, ScriptError> {
        let mut fields = BTreeMap::new();
        for name in names(self.game) {
            let value: LuaValue = self.game.raw_get(&*name)?;
            if !NO_RULES.contains(&&*name) || (value.is_function() && name != "draw") {
                fields.insert(name, value);
            }
        }
        Ok(fields)
    }

    fn objects(&self, fields: &BTreeMap<String, LuaValue>) -> Result<Objects, ScriptError> {
        let (lua, api) = (&self.vm.lua, &self.vm.api);
        let helpers: LuaTable = lua.named_registry_value("helpers")?;
        let (modules, library_globals): (LuaTable, LuaTable) =
            (helpers.raw_get("modules")?, helpers.raw_get("library_globals")?);
        let shared = [&modules, api, &library_globals]
            .into_iter()
            .flat_map(|table| table.pairs::<LuaValue, LuaValue>().flatten());
        let roots = fields.values().cloned().chain(shared.map(|(_, value)| value)).collect();
        let closed = [self.game.clone(), api.raw_get("level")?, api.clone(), lua.globals(), library_globals, modules];
        let ignored = NO_RULES.iter().map(|name| self.game.raw_get(*name)).collect::<Result<_, _>>()?;
        Objects::reached(self.vm, roots, &closed, ignored)
    }

    /// By action, all that decides which commands a player can make of it.
    fn actions(&self) -> BTreeMap<Key, Vec<Value>> {
        let declared = self.game.raw_get("actions").unwrap_or_default();
        let declared = transfer::take(&self.vm.lua, &self.vm.host, &declared).unwrap_or_default();
        let commands = |action: &Value| {
            let field = |name| action.as_table().and_then(|table| table.field(name)).cloned().unwrap_or_default();
            let on = field("on");
            let inputs =
                on.as_table().map_or(vec![on.clone()], |on| on.entries().map(|(_, input)| input.clone()).collect());
            let is_plain_key = |input: &Value| {
                field("args") == Value::Nil
                    && !input.as_str().is_some_and(|name| name == "drag" || name.ends_with("sweep"))
            };
            let inputs = inputs.into_iter().filter(|input| !is_plain_key(input));
            ["cell", "edge", "corner", "values", "args", "held", "reach", "after_win", "people_only"]
                .map(field)
                .into_iter()
                .chain(inputs)
                .collect()
        };
        let entries = declared.as_table().into_iter().flat_map(|table| table.entries());
        entries.map(|(name, action)| (name.clone(), commands(action))).collect()
    }
}
