//! What one level or mod did to the game that was there before it.

use std::collections::BTreeMap;

use mlua::Value as LuaValue;

pub struct Layer {
    /// The place among the host's sources of its own file. Those that it requires follow.
    pub first_source: usize,
    pub inherited: Declarations,
    /// The rules and data on `game` that it set, each as it was and as it is.
    pub fields: BTreeMap<String, (LuaValue, LuaValue)>,
    /// Whether it changed a table or a variable that a rule can reach, or removed an action.
    pub has_changed_data: bool,
    /// The actions that it added, or gave other arguments.
    pub new_actions: Vec<String>,
}

/// The parts of `game.search` that a proof rests on.
#[derive(Default)]
pub struct Declarations {
    pub moves: LuaValue,
    pub estimate: LuaValue,
    pub ignore: Vec<String>,
}

impl Layer {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && !self.has_changed_data && self.new_actions.is_empty()
    }
}

impl Declarations {
    pub fn is_empty(&self) -> bool {
        self.moves.is_nil() && self.estimate.is_nil() && self.ignore.is_empty()
    }
}
