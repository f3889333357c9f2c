//! Decides which parts of `game.search` still hold after a level and mods. In doubt, a part does not.
//!
//! `moves` and `estimate` hold while no later script changes what a command does. A key stays in `ignore` while no
//! later code can come to depend on it.

use std::collections::{BTreeMap, BTreeSet};

use mlua::{Table as LuaTable, Value as LuaValue};

use super::dataflow::{Count, Kind, SideEffect, Sources, Taint};
use super::graph::{Function, Graph, Id, NoSources, SideEffects, is_harmless};
use super::layer::{Declarations, Layer};
use super::objects::upvalue_holding;
use crate::model::manifest::Manifest;
use crate::model::manifest::search::{Counter, Stale};
use crate::model::value::{Key, Value};
use crate::script::error::ScriptError;
use crate::script::vm::Vm;

/// What the host calls in a search, besides the actions.
const CALLED_BY_HOST: [&str; 5] = ["start", "moves", "estimate", "turn", "value"];
/// To tell more values of a counter apart would not shorten a search.
const LARGEST_COUNT: i64 = 10_000;

struct Judge<'a> {
    vm: &'a Vm,
    graph: Graph,
    /// The functions that a search may run.
    in_play: BTreeSet<Id>,
    /// The names that the host calls rules by.
    entries: Vec<String>,
    ignore: Vec<String>,
}

/// The keys of `state` in a list; those past the last bit share it. With the level's options, coarse uses are free.
struct Keys<'a>(&'a [String], Option<&'a Options>);

pub type Options = BTreeMap<String, Value>;

impl Sources for Keys<'_> {
    fn of_state(&self, key: &str) -> Taint {
        self.0.iter().position(|own| own == key).map_or(0, |at| 1 << at.min(Taint::BITS as usize - 1))
    }

    fn are_coarse_uses_free(&self) -> bool {
        self.1.is_some()
    }

    fn option(&self, name: &str) -> Option<i64> {
        self.1?.get(name).filter(|value| matches!(value, Value::Int(_)))?.as_whole()
    }

    fn of_result(&self, _: &Kind) -> Taint {
        0
    }
}

/// The results of the rule of this name.
struct Results<'a>(&'a str);

impl Sources for Results<'_> {
    fn of_state(&self, _: &str) -> Taint {
        0
    }

    fn of_result(&self, callee: &Kind) -> Taint {
        matches!(callee, Kind::Field(name) if &**name == self.0).into()
    }
}

pub fn mark(
    vm: &Vm,
    game: &LuaTable,
    layers: &[Layer],
    now: &Declarations,
    manifest: &mut Manifest,
    options: &Options,
) -> Result<(), ScriptError> {
    let mut judge = Judge::new(vm, game, manifest, &now.ignore)?;
    judge.ignore.extend(judge.keys_of_later_code(layers[0].first_source));
    let mut are_harmless = judge.which_are_harmless(layers)?;
    if are_harmless.contains(&false) && judge.ignore != now.ignore {
        judge.ignore.clone_from(&now.ignore);
        are_harmless = judge.which_are_harmless(layers)?;
    }
    // The layers that came after a declaration, if they change the rules.
    let after = |has_it: &dyn Fn(&Declarations) -> bool| {
        let first = layers.iter().rposition(|layer| !has_it(&layer.inherited)).map_or(0, |writer| writer + 1);
        are_harmless[first..].contains(&false).then(|| &layers[first..])
    };
    let search = &mut manifest.search;
    let after_moves = after(&|then| then.moves == now.moves).filter(|_| search.has_moves);
    let watched =
        now.ignore.iter().filter_map(|key| Some((key, after(&|then| then.ignore.contains(key))?[0].first_source)));
    let watched: Vec<_> = watched.collect();
    let doubted = judge.keys_that_matter(&watched, None);
    let counter = match &doubted[..] {
        [key] if judge.keys_that_matter(&watched, Some(options)).is_empty() => judge.counter(key, options),
        _ => None,
    };
    search.stale = Stale {
        counter,
        moves: after_moves.is_some(),
        new_actions: after_moves.into_iter().flatten().flat_map(|layer| layer.new_actions.clone()).collect(),
        estimate: search.has_estimate && after(&|then| then.estimate == now.estimate).is_some(),
        ignore: doubted.iter().map(|key| Key::from(key.as_str())).collect(),
    };
    search.ignore =
        judge.ignore.iter().filter(|key| !doubted.contains(key)).map(|key| Key::from(key.as_str())).collect();
    Ok(())
}

impl<'a> Judge<'a> {
    fn new(vm: &'a Vm, game: &LuaTable, manifest: &Manifest, ignore: &[String]) -> Result<Self, ScriptError> {
        let mut graph = Graph::of_scripts(vm)?;
        for name in vm.host.rules.get().into_iter().flatten() {
            graph.name(name, &game.raw_get(name.as_str())?);
        }
        let field = |name: &str| Kind::Field(name.into());
        let actions = manifest.searched_actions().map(|action| action.name.as_str());
        let entries: Vec<String> = actions.chain(CALLED_BY_HOST).map(str::to_owned).collect();
        let in_play = graph.reach(entries.iter().map(|name| field(name))).unwrap_or_else(|| {
            let pasting = manifest.paste.as_deref().map(|name| graph.resolve(&field(name))).unwrap_or_default();
            (0..graph.functions.len()).filter(|id| !graph.functions[*id].is_main && !pasting.contains(id)).collect()
        });
        Ok(Self { vm, graph, in_play, entries, ignore: ignore.to_vec() })
    }

    fn functions_in_play(&self) -> impl Iterator<Item = (Id, &Function)> {
        self.in_play.iter().map(|&id| (id, &self.graph.functions[id]))
    }

    /// The keys of `state` that only later code knows of, such as a mod's own count of points.
    fn keys_of_later_code(&self, first_source: usize) -> Vec<String> {
        let (earlier, later): (Vec<_>, Vec<_>) =
            self.functions_in_play().map(|(_, function)| function).partition(|function| function.source < first_source);
        let knows = |function: &&Function, key: &str| {
            function.mentions(key)
                || [SideEffect::LeakState, SideEffect::SetState(key.into())]
                    .iter()
                    .any(|effect| function.effects.contains_key(effect))
        };
        let written = later.iter().flat_map(|function| function.effects.keys());
        let keys = written
            .filter_map(|effect| if let SideEffect::SetState(key) = effect { Some(key.to_string()) } else { None });
        let is_new = |key: &String| !self.ignore.contains(key) && !earlier.iter().any(|function| knows(function, key));
        BTreeSet::from_iter(keys.filter(is_new)).into_iter().collect()
    }

    fn which_are_harmless(&self, layers: &[Layer]) -> Result<Vec<bool>, ScriptError> {
        let is_harmless = |layer: &Layer| {
            let mut is_harmless = !layer.has_changed_data && layer.new_actions.is_empty();
            for (name, (old, new)) in &layer.fields {
                let is_earlier = |function: &Function| !old.is_nil() || function.source < layer.first_source;
                let is_used = self.entries.contains(name)
                    || self.functions_in_play().any(|(_, function)| is_earlier(function) && may_use(function, name));
                is_harmless = is_harmless && (!is_used || self.does_the_same(name, old, new)?);
            }
            Ok(is_harmless)
        };
        layers.iter().map(is_harmless).collect()
    }

    /// Whether the rule `new` leaves every key that counts as `old` does.
    fn does_the_same(&self, name: &str, old: &LuaValue, new: &LuaValue) -> Result<bool, ScriptError> {
        let find = |value: &LuaValue| Some(&self.graph.functions[*self.graph.find(value.as_function()?).last()?]);
        let Some((wrapped, wrapper)) = find(old).zip(find(new)) else { return Ok(false) };
        let mut upvalues = wrapper.upvalues.clone();
        if let Some(upvalue) = upvalue_holding(self.vm, new, old)?.and_then(|at| upvalues.get_mut(at)) {
            *upvalue = Kind::Wrapped;
        }
        let effects = wrapper.summarise(&upvalues, &NoSources);
        let is_old_idle = self.is_idle(&wrapped.effects, &mut BTreeSet::new());
        let (own, theirs) = (&wrapper.prototype, &wrapped.prototype);
        let takes_all = own.is_vararg || (!theirs.is_vararg && own.parameters >= theirs.parameters);
        let has_result =
            wrapped.effects.keys().any(|effect| matches!(effect, SideEffect::Return { result: Some(_), .. }));
        let (mut others, mut passes_once, mut keeps_result) = (SideEffects::new(), takes_all, takes_all);
        for effect in effects.into_keys() {
            match effect {
                SideEffect::PassOn => {}
                SideEffect::Call(Kind::Wrapped) => passes_once = false,
                SideEffect::Return { result, passes } => {
                    passes_once &= passes == Count::Once;
                    keeps_result &= result.map_or(!has_result, |kind| kind == Kind::WrappedResults);
                }
                other => _ = others.insert(other, 0),
            }
        }
        Ok(self.is_idle(&others, &mut BTreeSet::new())
            && (passes_once || is_old_idle)
            && (keeps_result || self.does_result_only_score(name)))
    }

    /// Whether these side effects change nothing but the look and ignored keys.
    fn is_idle(&self, effects: &SideEffects, seen: &mut BTreeSet<Id>) -> bool {
        effects.keys().all(|effect| self.is_effect_idle(effect, seen))
    }

    fn is_effect_idle(&self, effect: &SideEffect, seen: &mut BTreeSet<Id>) -> bool {
        let mut are_idle = |all: Vec<Id>| {
            all.into_iter().all(|id| !seen.insert(id) || self.is_idle(&self.graph.functions[id].effects, seen))
        };
        match effect {
            SideEffect::SetState(key) => self.ignore.iter().any(|own| own == &**key),
            SideEffect::Store { is_local, .. } => *is_local,
            SideEffect::Call(callee) => {
                let callees = self.graph.resolve(callee);
                (is_harmless(callee) || !callees.is_empty()) && are_idle(callees)
            }
            // It may be handed to a harmless function, which calls it.
            SideEffect::Mention(kind @ Kind::Function(_)) => are_idle(self.graph.resolve(kind)),
            SideEffect::Mention(_)
            | SideEffect::Pass(_)
            | SideEffect::Return { .. }
            | SideEffect::Bound(..)
            | SideEffect::Period(..) => true,
            SideEffect::PassOn | SideEffect::LeakState => false,
        }
    }

    /// Whether what a rule returns only ever reaches the look and ignored keys.
    fn does_result_only_score(&self, rule: &str) -> bool {
        let flows = self.graph.follow(&Results(rule));
        let by_host = CALLED_BY_HOST.iter().flat_map(|name| self.graph.resolve(&Kind::Field((*name).into())));
        let is_answer = |id: Id, effect: &SideEffect| {
            matches!(effect, SideEffect::Return { .. }) && by_host.clone().any(|own| own == id)
        };
        self.functions_in_play().all(|(id, _)| {
            let mut tainted = flows[id].iter().filter(|(_, taint)| **taint != 0).map(|(effect, _)| effect);
            tainted.all(|effect| self.is_effect_idle(effect, &mut BTreeSet::new()) && !is_answer(id, effect))
        })
    }

    /// What the rules can tell of `key`, if they only compare it with numbers and take remainders of it.
    fn counter(&self, key: &str, options: &Options) -> Option<Counter> {
        let flows = self.graph.follow(&Keys(&self.ignore, Some(options)));
        let mut counter = Counter { key: key.into(), bound: 0, period: 1 };
        for effect in self.in_play.iter().flat_map(|&id| flows[id].keys()) {
            match effect {
                SideEffect::Bound(own, number) if &**own == key => counter.bound = counter.bound.max(*number),
                SideEffect::Period(own, by) if &**own == key => {
                    let mut multiples = (1..=LARGEST_COUNT).map(|times| times * counter.period);
                    counter.period = multiples.find(|multiple| multiple.checked_rem(*by) == Some(0))?;
                }
                _ => {}
            }
            if counter.bound.max(counter.period) > LARGEST_COUNT {
                return None;
            }
        }
        Some(counter)
    }

    /// `watched` has the keys that may be stale, each with the first source that came after its declaration.
    fn keys_that_matter(&self, watched: &[(&String, usize)], options: Option<&Options>) -> Vec<String> {
        let keys = Keys(&self.ignore, options);
        let (flows, mut doubted) = (self.graph.follow(&keys), Vec::<String>::new());
        let matters = |key: &str, first_source: usize, doubted: &[String]| {
            let feeds_doubted = |function: &Function| {
                doubted.iter().any(|other| function.effects.contains_key(&SideEffect::SetState(other.as_str().into())))
            };
            self.functions_in_play().any(|(id, function)| {
                let is_later = function.source >= first_source;
                flows[id].iter().any(|(effect, taint)| match effect {
                    SideEffect::LeakState => is_later,
                    _ if taint & keys.of_state(key) == 0 => false,
                    SideEffect::SetState(other) if doubted.iter().any(|own| own == &**other) => true,
                    SideEffect::Call(callee) if self.graph.may_run(callee, feeds_doubted) && !doubted.is_empty() => {
                        true
                    }
                    // The callers of later code were not written for a result that depends on the key.
                    SideEffect::Return { result, .. } => is_later && result.is_some(),
                    _ if is_later => !self.is_effect_idle(effect, &mut BTreeSet::new()),
                    SideEffect::Call(callee) => self.graph.may_run(callee, |other| other.source >= first_source),
                    _ => false,
                })
            })
        };
        while let Some((key, _)) =
            watched.iter().find(|(key, first)| !doubted.contains(key) && matters(key, *first, &doubted))
        {
            doubted.push((*key).clone());
        }
        doubted
    }
}

/// A call that can't be followed may be of any rule.
fn may_use(function: &Function, name: &str) -> bool {
    function.mentions(name) || function.effects.contains_key(&SideEffect::Call(Kind::Computed))
}
