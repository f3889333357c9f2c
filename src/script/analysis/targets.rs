//! Whether `game.draw` offers the same things to click whenever and wherever a player looks.

use super::dataflow::{Kind, SideEffect, Sources, Taint};
use super::graph::{Function, Graph};
use crate::script::error::ScriptError;
use crate::script::vm::Vm;

/// What a frame can learn that is no part of a position.
const SCENE: [&str; 9] = [
    "run.time",
    "draw.pointer",
    "draw.selected",
    "draw.drag",
    "draw.effects",
    "draw.best",
    "draw.view",
    "draw.aspect",
    "draw.seen",
];

struct Scene;

impl Sources for Scene {
    fn of_state(&self, _: &str) -> Taint {
        0
    }

    fn of_result(&self, callee: &Kind) -> Taint {
        let Kind::Library(table, name) = callee else { return 0 };
        SCENE.iter().position(|own| own.split_once('.') == Some((table, name))).map_or(0, |at| 1 << at)
    }
}

/// A function, such as `run.time`, on whose result it may depend which things are drawn with an `action`.
pub fn what_varies_targets(vm: &Vm) -> Result<Option<&'static str>, ScriptError> {
    let graph = Graph::of_scripts(vm)?;
    let is_action =
        |effect: &SideEffect| matches!(effect, SideEffect::Store { key: Some(key), .. } if &**key == "action");
    let draws_target = |function: &Function| function.effects.keys().any(is_action);
    if !graph.functions.iter().any(draws_target) {
        return Ok(None);
    }
    let leads_to_target =
        |kind: &Kind| graph.known_reach([kind.clone()]).into_iter().any(|id| draws_target(&graph.functions[id]));
    // A call that can't be followed can only be of a function that has been handed on or stored.
    let escapes = graph.functions.iter().flat_map(|function| function.effects.keys()).any(|effect| match effect {
        SideEffect::Store { key, value, .. } => key.as_deref() != Some("draw") && leads_to_target(value),
        SideEffect::Pass(value) => leads_to_target(value),
        _ => false,
    });
    let decides = |effect: &SideEffect| match effect {
        SideEffect::Call(callee) if escapes => graph.may_run(callee, draws_target),
        SideEffect::Call(callee) => leads_to_target(callee),
        other => is_action(other),
    };
    let flows = graph.follow(&Scene);
    let taint =
        flows.iter().flatten().filter(|(effect, taint)| **taint != 0 && decides(effect)).map(|(_, taint)| taint).next();
    Ok(taint.map(|taint| SCENE[taint.trailing_zeros() as usize]))
}
