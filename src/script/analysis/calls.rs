//! Finds calls of functions that the host does not have, wherever they are. Random play would reach only some of them.

use std::collections::BTreeSet;

use mlua::Table as LuaTable;

use super::dataflow::{Kind, SideEffect};
use super::graph::Graph;
use crate::model::problem::Problem;
use crate::model::text::did_you_mean;
use crate::script::error::ScriptError;
use crate::script::vm::Vm;
use crate::script::vm::chunk::names;

const NAMESPACES: [&str; 8] = ["Grid", "assets", "draw", "effect", "random", "run", "sound", "timer"];

pub fn unknown_calls(vm: &Vm) -> Result<Vec<Problem>, ScriptError> {
    let graph = Graph::of_scripts(vm)?;
    let mut calls = BTreeSet::new();
    for function in &graph.functions {
        for effect in function.effects.keys() {
            if let SideEffect::Call(Kind::Library(table, name)) = effect
                && NAMESPACES.contains(&&**table)
            {
                calls.insert((function.source, table, name));
            }
        }
    }
    let mut found = Vec::new();
    for (source, table, name) in calls {
        let (source, namespace) = (vm.host.sources.borrow()[source].1.clone(), vm.api.raw_get::<LuaTable>(&**table)?);
        // A library may have globals of its own with these names.
        let is_library = source.name.split(['/', '\\']).any(|folder| folder == "lib");
        if !is_library && !namespace.get(&**name).is_ok_and(|value: mlua::Value| !value.is_nil()) {
            let (call, advice) = (format!("{table}.{name}"), did_you_mean(name, names(&namespace)));
            found.push(
                source.problem(source.line_of(&[&call]), format!("warning: there is no function `{call}`{advice}")),
            );
        }
    }
    Ok(found)
}
