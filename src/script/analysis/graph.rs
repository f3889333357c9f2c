//! All the functions of a game's scripts, and which may call which. A field's name stands for every function that is
//! stored under that name, so the graph errs towards more calls than there are.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use mlua::Function as LuaFunction;

use super::bytecode::{self, Name, Prototype};
use super::dataflow::{Kind, METHOD, SideEffect, Sources, Taint, summarise};
use crate::script::error::ScriptError;
use crate::script::vm::Vm;
use crate::script::vm::chunk::compile_again;

pub type Id = usize;
pub type SideEffects = BTreeMap<SideEffect, Taint>;

/// What changes nothing that a rule could see. With no names, it is the whole library.
const HARMLESS: [(&str, &[&str]); 9] = [
    ("sound", &[]),
    ("effect", &[]),
    ("draw", &[]),
    ("string", &[]),
    ("utf8", &[]),
    ("math", &["abs", "ceil", "cos", "exp", "floor", "fmod", "log", "max", "min", "sin", "sqrt", "tointeger", "type"]),
    ("table", &["concat", "pack", "unpack"]),
    ("run", &["join", "status", "time", "unranked"]),
    (
        METHOD,
        &[
            "around",
            "beside",
            "copy",
            "count",
            "edge",
            "find",
            "find_edges",
            "format",
            "get",
            "lower",
            "meeting",
            "neighbours",
            "rep",
            "sub",
            "text",
            "upper",
        ],
    ),
];
const HARMLESS_GLOBALS: [&str; 7] = ["ipairs", "pairs", "print", "select", "tonumber", "tostring", "type"];

pub struct Function {
    pub prototype: Rc<Prototype>,
    pub upvalues: Vec<Kind>,
    /// Its file's place among the host's sources.
    pub source: usize,
    /// Whether it is a file's top level, which runs only while loading.
    pub is_main: bool,
    children: Vec<Id>,
    /// With no taint.
    pub effects: SideEffects,
}

#[derive(Default)]
pub struct Graph {
    pub functions: Vec<Function>,
    by_name: BTreeMap<Name, BTreeSet<Id>>,
}

/// The taint of some keys of `state` and of some calls, and of the functions whose results depend on those.
struct Flow<'a> {
    graph: &'a Graph,
    own: &'a dyn Sources,
    results: &'a [Taint],
    caller: Id,
}

pub struct NoSources;

impl Sources for NoSources {
    fn of_state(&self, _: &str) -> Taint {
        0
    }

    fn of_result(&self, _: &Kind) -> Taint {
        0
    }
}

impl Sources for Flow<'_> {
    fn of_state(&self, key: &str) -> Taint {
        self.own.of_state(key)
    }

    fn option(&self, name: &str) -> Option<i64> {
        self.own.option(name)
    }

    fn are_coarse_uses_free(&self) -> bool {
        self.own.are_coarse_uses_free()
    }

    fn of_result(&self, callee: &Kind) -> Taint {
        let callees = self.graph.resolve(&self.graph.functions[self.caller].name_child(callee.clone()));
        callees.into_iter().fold(self.own.of_result(callee), |taint, id| taint | self.results[id])
    }
}

impl Function {
    fn name_child(&self, kind: Kind) -> Kind {
        if let Kind::Child(child) = kind { Kind::Function(self.children[child]) } else { kind }
    }

    pub fn summarise(&self, upvalues: &[Kind], sources: &dyn Sources) -> SideEffects {
        let name = |(effect, taint)| match effect {
            SideEffect::Call(kind) => (SideEffect::Call(self.name_child(kind)), taint),
            SideEffect::Pass(kind) => (SideEffect::Pass(self.name_child(kind)), taint),
            SideEffect::Mention(kind) => (SideEffect::Mention(self.name_child(kind)), taint),
            SideEffect::Store { key, value, is_local } => {
                (SideEffect::Store { key, value: self.name_child(value), is_local }, taint)
            }
            other => (other, taint),
        };
        summarise(&self.prototype, upvalues, sources).effects.into_iter().map(name).collect()
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.effects.keys().any(|effect| matches!(effect, SideEffect::Mention(Kind::Field(own)) if &**own == name))
    }
}

impl Graph {
    /// Of the files that have been run so far.
    pub fn of_scripts(vm: &Vm) -> Result<Self, ScriptError> {
        let mut graph = Self::default();
        for (source, (_, text)) in vm.host.sources.borrow().iter().enumerate() {
            if text.extension() == "lua" {
                let main = prototype_of(&compile_again(&vm.lua, text)?).ok_or("compiled Lua can't be read")?;
                graph.add(Rc::new(main), vec![Kind::Globals], source, true);
            }
        }
        let effects = graph.functions.iter().flat_map(|function| function.effects.keys());
        for effect in effects {
            if let SideEffect::Store { key: Some(name), value: Kind::Function(id), .. } = effect {
                graph.by_name.entry(name.clone()).or_default().insert(*id);
            }
        }
        Ok(graph)
    }

    fn add(&mut self, prototype: Rc<Prototype>, upvalues: Vec<Kind>, source: usize, is_main: bool) -> Id {
        let (id, mut captures) = (self.functions.len(), summarise(&prototype, &upvalues, &NoSources).captures);
        let mut next = id + 1;
        let place = |child: &Rc<Prototype>| {
            let own = next;
            next += count_of_functions(child);
            own
        };
        let children = prototype.children.iter().map(place).collect();
        let mut function =
            Function { prototype: prototype.clone(), upvalues, source, is_main, children, effects: SideEffects::new() };
        function.effects = function.summarise(&function.upvalues, &NoSources);
        self.functions.push(function);
        for (at, child) in prototype.children.iter().enumerate() {
            let kinds = captures.remove(&at).unwrap_or_default();
            let kinds = kinds.into_iter().map(|kind| self.functions[id].name_child(kind)).collect();
            self.add(child.clone(), kinds, source, false);
        }
        id
    }

    /// The functions that `function` may have been made from. Files may hold the same code twice.
    pub fn find(&self, function: &LuaFunction) -> Vec<Id> {
        let wanted = prototype_of(function);
        (0..self.functions.len()).filter(|&id| wanted.as_ref() == Some(&*self.functions[id].prototype)).collect()
    }

    /// For a function that was stored under a key that was worked out.
    pub fn name(&mut self, name: &str, function: &LuaFunction) {
        let found = self.find(function);
        self.by_name.entry(name.into()).or_default().extend(found);
    }

    /// The functions of the scripts that a value may be.
    pub fn resolve(&self, kind: &Kind) -> Vec<Id> {
        let named = |name: &Name| self.by_name.get(name).into_iter().flatten().copied().collect();
        match kind {
            Kind::Function(id) => vec![*id],
            Kind::Field(name) | Kind::Global(name) => named(name),
            Kind::Library(table, name) if !is_harmless(kind) || (&**table == METHOD && &**name != "copy") => {
                named(name)
            }
            _ => Vec::new(),
        }
    }

    /// All that a call of one of `first` may run. `None` if a call can't be followed, so that it may run anything.
    pub fn reach(&self, first: impl IntoIterator<Item = Kind>) -> Option<BTreeSet<Id>> {
        let reached = self.known_reach(first);
        reached
            .iter()
            .all(|&id| !self.functions[id].effects.contains_key(&SideEffect::Call(Kind::Computed)))
            .then_some(reached)
    }

    /// The same by the calls that can be followed.
    pub fn known_reach(&self, first: impl IntoIterator<Item = Kind>) -> BTreeSet<Id> {
        let (mut reached, mut waiting) = (BTreeSet::new(), Vec::new());
        for kind in first {
            waiting.extend(self.resolve(&kind));
        }
        while let Some(id) = waiting.pop() {
            for effect in self.functions[id].effects.keys().take(if reached.insert(id) { usize::MAX } else { 0 }) {
                match effect {
                    // The host's table, which only shares its name with `game.draw`.
                    SideEffect::Mention(Kind::Global(name)) if &**name == "draw" => {}
                    SideEffect::Call(kind) | SideEffect::Mention(kind) => waiting.extend(self.resolve(kind)),
                    _ => {}
                }
            }
        }
        reached
    }

    /// Whether a call of `callee` may run a function for which `test` holds.
    pub fn may_run(&self, callee: &Kind, test: impl Fn(&Function) -> bool) -> bool {
        let is_unknown = matches!(callee, Kind::Computed | Kind::Other | Kind::Parameter(_));
        is_unknown || self.reach([callee.clone()]).is_none_or(|all| all.into_iter().any(|id| test(&self.functions[id])))
    }

    /// By function, its side effects with the taint that each gets from `sources`.
    pub fn follow(&self, sources: &dyn Sources) -> Vec<SideEffects> {
        let mut results = vec![0; self.functions.len()];
        loop {
            let of_function = |(caller, function): (Id, &Function)| {
                let flow = Flow { graph: self, own: sources, results: &results, caller };
                if function.is_main { SideEffects::new() } else { function.summarise(&function.upvalues, &flow) }
            };
            let all: Vec<SideEffects> = self.functions.iter().enumerate().map(of_function).collect();
            let of_result = |effects: &SideEffects| {
                let returns =
                    effects.iter().filter(|(effect, _)| matches!(effect, SideEffect::Return { result: Some(_), .. }));
                returns.fold(0, |all, (_, taint)| all | taint)
            };
            let next: Vec<Taint> = all.iter().map(of_result).collect();
            if next == results {
                return all;
            }
            results = next;
        }
    }
}

/// Whether it is a function of the host's that changes nothing that a rule could see.
pub fn is_harmless(callee: &Kind) -> bool {
    match callee {
        Kind::Global(name) => HARMLESS_GLOBALS.contains(&&**name),
        Kind::Library(table, name) => {
            HARMLESS.iter().any(|(own, names)| *own == &**table && (names.is_empty() || names.contains(&&**name)))
        }
        _ => false,
    }
}

fn prototype_of(function: &LuaFunction) -> Option<Prototype> {
    bytecode::read(&function.dump(true))
}

/// The function and all that are inside it.
fn count_of_functions(prototype: &Prototype) -> usize {
    1 + prototype.children.iter().map(|child| count_of_functions(child)).sum::<usize>()
}
