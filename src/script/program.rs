//! A game with its level and mods, loaded in a VM of their own and ready to be called.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, RegistryKey, Table as LuaTable};

use super::analysis;
use super::api::grid::layers::table_of_map;
use super::error::{Failure, ScriptError};
use super::fault::missing_field;
use super::host::{Call, SourceLine};
use super::load::level::Level;
use super::load::scripts::{format_readers, load_scripts};
use super::load::{logic, packs};
use super::phase::Phase;
use super::plain::Plain;
use super::printer::Printer;
use super::referee::{Referee, Script};
use super::transfer::{FromLua, lend, push_key};
use super::vm::Vm;
use super::vm::chunk::names;
use super::vm::slot::Slot;
use super::vm::stack::{At, Heap, Stack};
use crate::content::library::Library;
use crate::content::source::Source;
use crate::grid::Grid;
use crate::logic::Difficulty;
use crate::model::frame::view::View;
use crate::model::frame::{Cues, Frame, Look, Scene, board};
use crate::model::limits;
use crate::model::manifest::Manifest;
use crate::model::manifest::logic::{DEAL, DIFFICULTY};
use crate::model::manifest::options::MAP;
use crate::model::problem::{Problem, ProblemKind};
use crate::model::puzzle::{Puzzle, Stating};
use crate::model::run::profile;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Snapshot;
use crate::model::run::spec::RunSpec;
use crate::model::text::{did_you_mean, harmless};
use crate::model::value::census::Census;
use crate::model::value::reads::{Part, Read};
use crate::model::value::{Key, Sharing, Value};

/// What entering and leaving the VM costs, so that many tiny calls add up.
const STEPS_PER_CALL: usize = 600;
/// A larger pack is loaded, so that it is remembered for when its levels are opened.
const MOST_BYTES_SURVEYED: usize = 20_000;

const REDEAL: &str = "search.redeal";

pub struct Program {
    vm: Vm,
    /// What `game` held when it was frozen.
    game: LuaTable,
    kept_game: RegistryKey,
    pub manifest: Rc<Manifest>,
    pub level: Level,
    /// The level's, unless another has been swapped in.
    map: RefCell<Option<String>>,
    /// A fingerprint of the files that were loaded.
    pub hash: String,
    /// There in a logic puzzle.
    referee: Option<Referee>,
}

/// What one successful rule did.
pub struct Turn {
    pub after: Snapshot,
    pub result: Value,
    pub cues: Cues,
    pub unranked: Option<String>,
    /// Whether the rule asked to make no step of undo.
    pub joins_undo: bool,
}

impl Program {
    pub fn load(library: &Library, spec: &RunSpec, printer: Rc<Printer>) -> Result<Self, Problem> {
        let entry = library.game(&spec.game)?;
        let vm = Vm::new(library.remembering(), entry.name, printer).map_err(Problem::new)?;
        let loaded = vm.enter(Phase::Loading, Call::default(), limits::STEPS, || load_scripts(&vm, spec, &entry.file));
        let (game, manifest, level) = loaded.map_err(|(stop, place)| match stop {
            ScriptError::Located(problem) => *problem,
            // A fault with no line of its own, such as a file that is not text, is in the latest file.
            other => {
                let kind =
                    if matches!(other, ScriptError::Limit(_)) { ProblemKind::Limit } else { ProblemKind::Content };
                vm.host
                    .problem(place.or_else(|| Some((vm.host.sources.borrow().len().checked_sub(1)?, 1))), other)
                    .of_kind(kind)
            }
        })?;
        let hash = vm.host.fingerprint()?;
        let kept_game = vm.lua.create_registry_value(&game).map_err(Problem::new)?;
        let map = RefCell::new(level.map().map(str::to_owned));
        let referee = manifest.logic.clone().map(Referee::new);
        Ok(Self { vm, game, kept_game, map, manifest, level, hash, referee })
    }

    /// What another level's file holds, where that is quick to find out with no new VM, and nothing is wrong with it.
    pub fn survey(&self, source: &Source) -> Option<Level> {
        let extension = source.extension();
        let Some(reader) = format_readers(&self.vm, &self.game).ok()?.raw_get::<Option<Function>>(&*extension).ok()?
        else {
            return if extension == "toml" { Level::of_toml(source, &self.manifest) } else { None };
        };
        if source.text.len() > MOST_BYTES_SURVEYED {
            return None;
        }
        let read = || packs::of_results(&self.vm, reader.call(&*source.text)?);
        self.vm
            .enter(Phase::Loading, Call::default(), limits::STEPS, read)
            .ok()
            .and_then(|pack| Level::of_pack(pack, &self.manifest))
    }

    /// The game's name as the library has it.
    pub fn game_name(&self) -> &str {
        &self.vm.host.game
    }

    /// It gives the texts that this was loaded from, whatever has been saved since.
    pub fn library(&self) -> &Library {
        &self.vm.host.library
    }

    /// Every file read so far. A rule may `require` more after loading.
    pub fn sources(&self) -> Vec<Rc<Source>> {
        self.vm.host.sources.borrow().iter().map(|(_, source)| source.clone()).collect()
    }

    pub fn source_count(&self) -> usize {
        self.vm.host.sources.borrow().len()
    }

    /// The data files that have been read so far.
    pub fn data_files(&self) -> Vec<Rc<Source>> {
        self.vm.host.data_files.borrow().values().cloned().collect()
    }

    pub fn rules(&self) -> &[String] {
        self.vm.host.rules.get().map_or(&[], Vec::as_slice)
    }

    pub fn has_rule(&self, name: &str) -> bool {
        self.rules().iter().any(|rule| rule == name)
    }

    /// The names on `game` that are not functions.
    pub fn data_names(&self) -> Vec<String> {
        names(&self.game).into_iter().filter(|name| !self.has_rule(name)).collect()
    }

    /// The steps that the latest call took.
    pub fn steps_used(&self) -> u64 {
        self.vm.host.meter.used()
    }

    /// Runs `work`, whose effects nobody will show.
    pub fn unseen<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.vm.host.drops_cues.replace(true);
        let result = work();
        self.vm.host.drops_cues.set(before);
        result
    }

    /// Runs `work`, whose calls are all on a `state` that has no class and shares nothing, and says what they read of it.
    pub fn traced<T>(&self, state: &Value, work: impl FnOnce() -> T) -> (T, Option<Vec<Read>>) {
        self.vm.host.tracer.begin(state);
        (work(), self.vm.host.tracer.end())
    }

    /// Changes `level.map` for the calls to come, and nothing that was worked out from it while loading.
    pub fn swap_map(&self, map: &str) -> Result<(), Problem> {
        self.map.replace(Some(map.to_owned()));
        let options =
            self.vm.lua.named_registry_value::<LuaTable>("helpers").and_then(|helpers| helpers.raw_get("options"));
        options.and_then(|options: LuaTable| options.raw_set(MAP, map)).map_err(Problem::new)
    }

    pub fn census(&self) -> Result<Census, Problem> {
        self.vm.census(&self.kept_game).map_err(Problem::new)
    }

    pub fn has_read_clock(&self) -> bool {
        self.vm.host.status.has_read_clock.get()
    }

    /// The generator as the latest call left it, if that call failed.
    pub fn generator_of_failed_call(&self) -> Option<RunRng> {
        self.vm.host.call.borrow().run.as_ref().map(|run| run.generator.clone())
    }

    /// A function, such as `run.time`, on whose result it may depend what `game.draw` offers to be clicked.
    pub fn what_varies_targets(&self) -> Result<Option<&'static str>, Problem> {
        analysis::what_varies_targets(&self.vm).map_err(Problem::new)
    }

    pub fn unknown_calls(&self) -> Result<Vec<Problem>, Problem> {
        analysis::unknown_calls(&self.vm).map_err(Problem::new)
    }

    /// A fault at the line where `rule` is defined.
    pub fn problem_in(&self, rule: &str, message: impl std::fmt::Display) -> Problem {
        self.vm.host.problem(self.place_of(rule), message)
    }

    /// A fault at the first line that has `words`.
    pub fn problem_near(&self, words: &[&str], message: impl std::fmt::Display) -> Problem {
        self.vm.host.problem(self.vm.host.search(words), message)
    }

    /// Runs `game.start`, and deals a logic puzzle if that asks for one.
    pub fn start(&self, seed: u64, kept: &Value) -> Result<Turn, Problem> {
        let blank = |seed| Snapshot::blank(seed, self.whole_profile(kept));
        let Some(referee) = &self.referee else { return self.call_start(blank(seed)) };
        let option = |name: &str| self.level.options.get(name);
        let mut turn =
            self.call_start(blank(option(DEAL).and_then(Value::as_whole).map_or(seed, |deal| deal as u64)))?;
        if self.vm.host.call.borrow().wants_deal && !referee.skips_dealing.get() {
            let is_chosen = |level: &Difficulty| option(DIFFICULTY).and_then(Value::as_str) == Some(level.name());
            let difficulty = Difficulty::ALL.into_iter().find(is_chosen).unwrap_or(Difficulty::Normal);
            let lay_out = |generator| self.call_start(Snapshot { generator, ..blank(seed) }).map(|turn| turn.after);
            turn.after = self.vm.host.printer.quietly(|| referee.deal(self, turn.after, difficulty, lay_out))?;
        }
        referee.judge(self, &mut turn.after).map_err(Failure::into_problem)?;
        Ok(turn)
    }

    /// From now on a start is only good for being replaced.
    pub fn skip_dealing(&self) {
        self.referee.iter().for_each(|referee| referee.skips_dealing.set(true));
    }

    /// A logic puzzle's rules, and the layer that has the player's entries.
    pub fn puzzle(&self, run: &Snapshot) -> Result<(Rc<Puzzle>, Grid), Problem> {
        let referee = self.referee.as_ref().ok_or_else(|| Problem::new("this game is no logic puzzle"))?;
        Ok((referee.puzzle(self, run)?, referee.layer(self, run)?.clone()))
    }

    /// There a refusal means a bad level. A game with layers finds those of its map in `state`.
    fn call_start(&self, mut blank: Snapshot) -> Result<Turn, Problem> {
        if let Some(map) = self.map.borrow().as_ref().filter(|_| !self.manifest.layers.is_flat()) {
            blank.state = table_of_map(&self.manifest, map).map_err(|error| {
                self.explain(error, self.vm.host.search(&["game.options", MAP]), "start").into_problem()
            })?;
        }
        self.call_script(blank, "start", &[]).map_err(|failure| match failure {
            Failure::Refused(problem) if self.level.source.is_some() => {
                let number = self.level.name.rsplit_once(':').filter(|_| self.level.pack.is_some());
                let which = number.map(|(_, number)| format!("level {number}: ")).unwrap_or_default();
                self.level.problem(self.level.map().map(|_| MAP), which + &problem.message)
            }
            other => other.into_problem(),
        })
    }

    /// `kept`, with the declared values that it lacks. It is nil in a game that has no profile.
    pub fn whole_profile(&self, kept: &Value) -> Value {
        if self.manifest.has_profile() { profile::with_defaults(kept, &self.manifest.profile) } else { Value::Nil }
    }

    /// Calls one rule on a copy of `before`, all or nothing.
    pub fn call(&self, before: Snapshot, rule: &str, args: &[Value]) -> Result<Turn, Failure> {
        let mut turn = self.call_script(before, rule, args)?;
        if let Some(referee) = &self.referee {
            referee.judge(self, &mut turn.after)?;
        }
        Ok(turn)
    }

    #[inline]
    fn call_script(&self, before: Snapshot, rule: &str, args: &[Value]) -> Result<Turn, Failure> {
        let is_command = rule != "start" && rule != REDEAL;
        let call = Call { run: Some(before), may_refuse: is_command, ..Call::default() };
        let ((state, profile, sharing), result) = self.with_state(Phase::Rule, call, rule, args, |stack, memory| {
            let mut from_lua = FromLua::for_run(stack, &self.vm.host);
            let result = stack.top();
            if self.vm.host.tracer.is_on() {
                self.note_replaced_grids(stack, memory)?;
            }
            let memory = self.take_memory(&mut from_lua, memory)?;
            let result = if rule == "start" { Ok(Value::Nil) } else { from_lua.take(result) };
            Ok((memory, result.map_err(|error| error.under(&format!("the result of game.{rule}")))?))
        })?;
        let mut call = self.vm.host.call.borrow_mut();
        let run = call.run.take().ok_or_else(|| Failure::Broken(Problem::new("the call has lost its run")))?;
        Ok(Turn {
            after: Snapshot { state: state.with_sharing(sharing), profile, ..run },
            result,
            cues: std::mem::take(&mut call.cues),
            unranked: call.unranked.take(),
            joins_undo: call.joins_undo,
        })
    }

    /// `run`, with all that `player` can't know dealt afresh from its generator. Only `state` is changed.
    pub fn redeal(&self, run: &Snapshot, player: u32) -> Result<Snapshot, Problem> {
        let turn = self.unseen(|| self.call_script(run.clone(), REDEAL, &[Value::Int(player.into())]));
        let turn = turn.map_err(Failure::into_problem)?;
        // If the new deal were dropped, the computer would play on with the real one in sight.
        if matches!(turn.result, Value::Table(_)) {
            return Err(self.problem_in(REDEAL, "game.search.redeal must change `state` itself, not return a table"));
        }
        Ok(Snapshot { state: turn.after.state, ..run.clone() })
    }

    /// Calls a function that only looks, by a name such as `search.turn`.
    pub fn ask(&self, run: &Snapshot, function: &str, args: &[Value]) -> Result<Value, Problem> {
        let call = Call { run: Some(run.clone()), ..Call::default() };
        let answer = self.with_state(Phase::Search, call, function, args, |stack, _| {
            let answer = FromLua::loose(stack, &self.vm.host).take(stack.top());
            answer.map_err(|error| error.under(&format!("the result of game.{function}")))
        });
        answer.map_err(Failure::into_problem)
    }

    pub fn draw(&self, run: &Snapshot, is_paused: bool, scene: &Scene) -> Result<Frame, Problem> {
        let mut frame = Frame { view: View::of_game(run.board(), &self.manifest), ..Frame::default() };
        if self.has_rule("draw") {
            let call = Call { run: Some(run.clone()), is_paused, scene: scene.clone(), frame, ..Call::default() };
            self.with_state(Phase::Draw, call, "draw", &[], |_, _| Ok(())).map_err(Failure::into_problem)?;
            frame = self.vm.host.call.take().frame;
        } else {
            for (index, layer) in self.manifest.layers.iter().enumerate() {
                let Some(grid) = layer.grid_in(&run.state) else { continue };
                frame.items.extend(board::layer(
                    &self.manifest,
                    index,
                    grid,
                    &scene.motions,
                    (1.0, 1.0),
                    Look::sized(1.0),
                ));
            }
        }
        frame.items.extend(board::marks(&self.manifest, run));
        if self.referee.is_some() {
            let (puzzle, layer) = self.puzzle(run)?;
            frame.items.extend(board::faults(puzzle.broken(&layer).into_iter().flat_map(|rule| rule.places)));
        }
        Ok(frame)
    }

    /// The board as rows of text.
    pub fn text(&self, run: &Snapshot, is_paused: bool, viewer: Option<u32>) -> Result<Vec<String>, Problem> {
        if !self.has_rule("text") {
            return Ok(self.manifest.board_text(&run.state));
        }
        let scene = Scene { viewer, ..Scene::default() };
        let call = Call { run: Some(run.clone()), is_paused, scene, ..Call::default() };
        let rows = self.with_state(Phase::Text, call, "text", &[], |stack, _| {
            let rows = FromLua::loose(stack, &self.vm.host)
                .take(stack.top())
                .map_err(|error| error.under("the result of game.text"))?;
            let listed =
                rows.as_str().map_or_else(|| Vec::read(&rows), |text| Ok(text.lines().map(str::to_owned).collect()));
            Ok(listed.map_err(|fault| format!("the result of game.text {fault}"))?)
        });
        Ok(rows
            .map_err(Failure::into_problem)?
            .iter()
            .map(|row: &String| row.chars().map(harmless).collect())
            .collect())
    }

    /// The path to what `rule`, which is `draw` or `text`, changes in its copy of `state` or `profile`.
    pub fn change_made_by(&self, rule: &str, run: &Snapshot, scene: &Scene) -> Result<Option<String>, Problem> {
        let call = Call { run: Some(run.clone()), scene: scene.clone(), ..Call::default() };
        let phase = if rule == "draw" { Phase::Draw } else { Phase::Text };
        let after = self.with_state(phase, call, rule, &[], |stack, memory| {
            self.take_memory(&mut FromLua::for_run(stack, &self.vm.host), memory)
        });
        let (state, profile, _) = after.map_err(Failure::into_problem)?;
        Ok(Snapshot { state, profile, ..run.clone() }.first_difference(run))
    }

    /// Calls a rule. `read` gets the stack with its result on top, and the place of `state`, which `profile` follows.
    fn with_state<T>(
        &self,
        phase: Phase,
        call: Call,
        rule: &str,
        args: &[Value],
        read: impl FnOnce(&Stack, At) -> Result<T, ScriptError>,
    ) -> Result<T, Failure> {
        let result = self.vm.enter(phase, call, limits::STEPS, || {
            self.vm.host.meter.charge(STEPS_PER_CALL)?;
            Stack::of(&self.vm.lua, |stack| {
                let state = stack.allocating(|heap| self.push_call(heap, rule, args))?;
                stack.call(args.len())?;
                read(stack, state)
            })
        });
        result.map_err(|(stop, place)| self.explain(stop, place, rule))
    }

    /// Pushes the rule's function and arguments, above `state` and `profile`. Returns the place of `state`.
    fn push_call(&self, heap: &Heap, rule: &str, args: &[Value]) -> Result<At, ScriptError> {
        let host = &self.vm.host;
        let state = lend(heap, host, host.call.borrow().run.as_ref().ok_or("the call has no run")?, args)?;
        self.vm.set_memory(heap, state, self.manifest.has_profile().then_some(state + 1));
        heap.push_kept(if host.status.phase.get() == Phase::Search || rule == REDEAL {
            &host.registry.search
        } else {
            &self.kept_game
        });
        heap.push_text(rule.as_bytes());
        if !heap.get(-2) || heap.type_name(-1) != "function" {
            return Err(format!("there is no function game.{rule}").into());
        }
        for number in 0..args.len() {
            heap.push_copy(state + 2 + number as At);
        }
        Ok(state)
    }

    /// To put anything else in a grid's field is to write all of its cells.
    fn note_replaced_grids(&self, stack: &Stack, state: At) -> Result<(), ScriptError> {
        let tracer = &self.vm.host.tracer;
        stack.allocating(|heap| {
            for field in tracer.grid_fields() {
                push_key(heap, &field);
                heap.get(state);
                let is_own = |slot: Rc<Slot>| slot.watch.as_ref().is_some_and(|watch| watch.0 == field);
                if tracer.has_read(&field) && !heap.held(-1).is_some_and(is_own) {
                    tracer.note(Read::Grid(field, Part::Whole));
                }
                heap.pop(1);
            }
            Ok(())
        })
    }

    /// `state` and `profile`, as a call has left them.
    fn take_memory(&self, from_lua: &mut FromLua, at: At) -> Result<(Value, Value, Sharing), ScriptError> {
        let state = self.take_global(from_lua, "state", at)?;
        let places = from_lua.places_met();
        let profile = self.take_global(from_lua, "profile", at + 1)?;
        Ok((state, profile, from_lua.sharing(places)))
    }

    fn take_global(&self, from_lua: &mut FromLua, name: &str, at: At) -> Result<Value, ScriptError> {
        from_lua.take(at).map_err(|error| {
            let (host, fields) = (&self.vm.host, error.fields());
            let path = format!("{name}{fields}");
            let mut place = host.search(&[&format!("{path} =")]);
            if place.is_none() && !fields.is_empty() {
                place = host.search(&[&path]);
            }
            match error.under(name) {
                ScriptError::Error(message) if place.is_some() => host.problem(place, message).into(),
                other => other,
            }
        })
    }

    fn explain(&self, stop: ScriptError, place: Option<SourceLine>, rule: &str) -> Failure {
        if let (ScriptError::Refusal(message), true) = (&stop, self.vm.host.call.borrow().may_refuse) {
            return Failure::Refused(Problem::new(message));
        }
        let place = place.or_else(|| self.place_of(rule));
        let at_place = |message: &dyn std::fmt::Display| self.vm.host.problem(place, message);
        Failure::Broken(match stop {
            ScriptError::Refusal(message) => return Failure::Refused(at_place(&message)),
            ScriptError::Located(problem) => *problem,
            ScriptError::Limit(message) => at_place(&message).of_kind(ProblemKind::Limit),
            ScriptError::Map(error, text) => self.level.map_problem(&error, &text).unwrap_or_else(|| at_place(&error)),
            other => {
                let message = other.to_string();
                let tables =
                    ["state", "string", "table", "math"].map(|name| self.vm.api.raw_get::<LuaTable>(name).ok());
                let run = self.vm.host.call.borrow().run.clone();
                let keys = run.iter().flat_map(|run| run.state.as_table()).flat_map(|state| state.entries());
                let unread = keys.filter(|(key, _)| matches!(key, Key::Text(_))).map(|(key, _)| key.to_string());
                let known = tables.iter().flatten().chain([&self.game]).flat_map(names).chain(unread);
                let advice = missing_field(&message).map(|field| did_you_mean(field, known)).unwrap_or_default();
                at_place(&(message + &advice))
            }
        })
    }

    fn place_of(&self, rule: &str) -> Option<SourceLine> {
        let of_search = || self.vm.lua.registry_value::<LuaTable>(&self.vm.host.registry.search)?.raw_get(rule);
        let info = self.game.raw_get::<Function>(rule).or_else(|_| of_search()).ok()?.info();
        self.vm.host.place(&info.short_src?, info.line_defined?)
    }
}

impl Script for Program {
    fn state_rules(&self, run: Snapshot, stating: Stating) -> Result<Stating, Problem> {
        let call = Call { run: Some(run), stating: Some(Box::new(stating)), ..Call::default() };
        self.with_state(Phase::Search, call, logic::RULES, &[], |_, _| Ok(())).map_err(Failure::into_problem)?;
        let stated = self.vm.host.call.borrow_mut().stating.take();
        stated.map(|stated| *stated).ok_or_else(|| Problem::new("the call has lost its rules"))
    }

    fn fault_in(&self, rule: &str, message: String) -> Problem {
        self.problem_in(rule, message)
    }
}
