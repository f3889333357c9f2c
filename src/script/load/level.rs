//! Works out `level`: the defaults, then the level, then mods, then `--set`, checked once.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table as LuaTable, Value as LuaValue};

use super::packs;
use crate::content::level_file;
use crate::content::source::Source;
use crate::grid::Grid;
use crate::model::manifest::Manifest;
use crate::model::manifest::map::MapError;
use crate::model::manifest::options::{MAP, OptionSpec};
use crate::model::manifest::pack::{ABOUT, AFTER, AUTHOR, ENDING, LOCKED, Label, MESSAGE, Pack, Story, TITLE};
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::model::text::{Text, find_by_name, unknown};
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::host::SourceLine;
use crate::script::plain::Plain;
use crate::script::transfer;
use crate::script::vm::Vm;
use crate::script::vm::chunk::compile;

#[derive(Clone, Debug, Default)]
pub struct Level {
    /// As `--level` takes it. It is not what was asked for where that was a classic level that the game lacks.
    pub name: String,
    pub label: Label,
    pub story: Story,
    pub options: BTreeMap<String, Value>,
    /// What the level itself sets, as it is written.
    pub written: BTreeMap<String, Value>,
    /// `None` when the defaults are the level.
    pub source: Option<Rc<Source>>,
    pub pack: Option<Arc<Pack>>,
    /// Whether its script changed the game, beyond setting options.
    pub has_changed_game: bool,
    /// What a pack's script sets for all of its levels.
    shared: BTreeMap<String, Value>,
    /// Whether `--set` has replaced the file's map.
    is_map_typed: bool,
    /// How many files were read before the level.
    game_sources: usize,
}

impl Level {
    /// Runs or reads the level's file, which leaves its options in the `level` table.
    pub(in crate::script) fn apply(
        vm: &Vm,
        spec: &RunSpec,
        source: Option<Source>,
        options: &[OptionSpec],
        readers: &LuaTable,
    ) -> Result<Self, ScriptError> {
        let table: LuaTable = vm.api.raw_get("level")?;
        let set = |name: &str, value: &Value| -> Result<(), ScriptError> {
            let name = find_by_name(options, name, |option| &option.name).map_or(name, |option| &option.name);
            Ok(table.raw_set(name, transfer::give(&vm.lua, &vm.host, value)?)?)
        };
        let mut level =
            Self { name: spec.level.clone(), game_sources: vm.host.sources.borrow().len(), ..Self::default() };
        if let Some(source) = source {
            let extension = source.extension();
            level.source = Some(Rc::new(source.clone()));
            let blame = |stop: ScriptError| level.problem(None, stop).into();
            if let Some(reader) = readers.raw_get::<Option<Function>>(extension.as_str())? {
                level.pack = packs::remembered(vm, source, |source| {
                    packs::of_results(vm, packs::call_reader(&reader, &vm.host.add_source(source).1)?)
                        .map(Some)
                        .map_err(blame)
                })?;
            } else if extension == "lua" {
                level.pack = packs::remembered(vm, source, |source| {
                    let results: (LuaValue, LuaValue) = compile(&vm.lua, &vm.host, source)?.call(())?;
                    results.0.is_table().then(|| packs::of_results(vm, results)).transpose().map_err(blame)
                })?;
                // What is wrong with a value is told when the options are checked.
                let plain =
                    |(name, value): (String, LuaValue)| Some((name, transfer::take(&vm.lua, &vm.host, &value).ok()?));
                level.written = table.pairs().flatten().filter_map(plain).collect();
            } else if extension == "toml" {
                let settings = read_toml(&vm.host.add_source(source).1)?.into_iter();
                level.written = settings.map(|setting| (setting.name, setting.value)).collect();
                level.written.iter().try_for_each(|(name, value)| set(name, value))?;
            } else {
                return Err(source.problem(None, format!("is no kind of level that `{}` reads; it reads .toml and .lua files, and those in game.formats", vm.host.game)).into());
            }
        }
        let (name, number) = spec.level_and_number();
        let Some(pack) = &level.pack else {
            let not_a_pack = || Problem::wrong_call(format!("`{name}` is one level, not a pack")).about(name).into();
            return if number.is_none() { Ok(level) } else { Err(not_a_pack()) };
        };
        let Some((chosen, _)) = pack.levels.get(number.unwrap_or(1).wrapping_sub(1)) else {
            let message = format!("has levels 1 to {}, not {}", pack.levels.len(), number.unwrap_or(1));
            return Err(Problem { is_wrong_call: true, ..level.problem(None, message) }.into());
        };
        chosen.iter().try_for_each(|(name, value)| set(name, value))?;
        level.shared = level.written.clone();
        level.written.extend(chosen.clone());
        Ok(level)
    }

    /// A TOML level with no script run, if nothing is wrong with it.
    pub(in crate::script) fn of_toml(source: &Source, manifest: &Manifest) -> Option<Self> {
        let settings = read_toml(source).ok()?.into_iter().map(|setting| (setting.name, setting.value));
        Self { source: Some(Rc::new(source.clone())), ..Self::default() }.with(manifest, settings)
    }

    /// The same for a pack's first level.
    pub(in crate::script) fn of_pack(pack: Arc<Pack>, manifest: &Manifest) -> Option<Self> {
        let first = pack.levels.first()?.0.clone();
        Self { pack: Some(pack), ..Self::default() }.with(manifest, first)
    }

    fn with(mut self, manifest: &Manifest, written: impl IntoIterator<Item = (String, Value)>) -> Option<Self> {
        self.options = defaults(manifest);
        self.written = written.into_iter().collect();
        self.written.clone().into_iter().try_for_each(|(name, value)| self.set(manifest, &name, value)).ok()?;
        self.fit_to_map(manifest).ok()?;
        Some(self)
    }

    /// The options of a level that sets `written`, before any mod or `--set`.
    pub fn options_of(written: &BTreeMap<String, Value>, manifest: &Manifest) -> BTreeMap<String, Value> {
        Self::default().with(manifest, written.clone()).map_or_else(|| written.clone(), |level| level.options)
    }

    pub fn title_of(written: &BTreeMap<String, Value>) -> Option<Text> {
        Text::read(written.iter().find(|(name, _)| name.eq_ignore_ascii_case(TITLE))?.1).ok()
    }

    /// What another level of this one's pack sets, from 0.
    pub fn written_at(&self, place: usize) -> BTreeMap<String, Value> {
        let Some(pack) = &self.pack else { return self.written.clone() };
        self.shared.clone().into_iter().chain(pack.levels[place].0.clone()).collect()
    }

    /// Whether that level opens only once the one before it is won.
    pub fn is_locked_at(&self, place: usize, manifest: &Manifest) -> bool {
        let own = self.pack.as_ref().map_or(&self.written, |pack| &pack.levels[place].0);
        let found = own.iter().chain(&self.shared).find(|(name, _)| name.eq_ignore_ascii_case(LOCKED));
        found.is_some_and(|(_, value)| *value == Value::Bool(true)) && find_option(manifest, LOCKED).is_err()
    }

    /// Checks what the level and mods left in the `level` table, with `--set` on top.
    pub(in crate::script) fn settle(
        &mut self,
        vm: &Vm,
        spec: &RunSpec,
        manifest: &Manifest,
        written: BTreeMap<String, Value>,
    ) -> Result<(), ScriptError> {
        self.options = defaults(manifest);
        for (name, value) in written {
            self.set(manifest, &name, value).map_err(|message| {
                // The game's own files read options far more often than they set them.
                let is_setter = |place: &SourceLine| place.0 >= self.game_sources || self.source.is_none();
                match vm.host.search(&[&format!("level.{name}")]).filter(is_setter) {
                    Some(place) => vm.host.problem(Some(place), message),
                    None => self.problem(Some(&name), message),
                }
            })?;
        }
        self.is_map_typed = spec.set.iter().any(|(name, _)| name.trim().eq_ignore_ascii_case(MAP));
        if self.is_map_typed {
            self.story = Story::default();
        }
        for option in manifest.options.iter().filter(|option| option.is_of_map && self.is_map_typed) {
            self.options.insert(option.name.clone(), option.default.clone());
        }
        for (name, typed) in &spec.set {
            let wrong_call = |message: String| Problem::wrong_call(message).about(name.trim());
            let option = find_option(manifest, name.trim()).map_err(wrong_call)?;
            self.options.insert(option.name.clone(), option.check(option.read(typed)).map_err(wrong_call)?);
        }
        self.fit_to_map(manifest).map_err(|message| self.problem(Some(MAP), message).into())
    }

    /// An option, or a part of the label.
    fn set(&mut self, manifest: &Manifest, name: &str, value: Value) -> Result<(), String> {
        let text = || Text::read(&value).map(Some).map_err(|fault| format!("`{name}` {fault}"));
        match (name.to_lowercase().as_str(), find_option(manifest, name)) {
            (TITLE, _) => self.label.title = text()?,
            (ABOUT, Err(_)) => self.label.about = text()?,
            (AUTHOR, Err(_)) => self.label.author = text()?,
            (MESSAGE, Err(_)) => self.story.message = text()?,
            (AFTER, Err(_)) => self.story.after = text()?,
            (ENDING, Err(_)) => self.story.ending = text()?,
            (LOCKED, Err(_)) => _ = bool::read(&value).map_err(|fault| format!("`{name}` {fault}"))?,
            (_, option) => {
                let option = option?;
                self.options.insert(option.name.clone(), option.check(value)?);
            }
        }
        Ok(())
    }

    /// Tidies the map, and lets it set the size.
    fn fit_to_map(&mut self, manifest: &Manifest) -> Result<(), String> {
        let Some(text) = self.map().map(str::to_owned) else { return Ok(()) };
        let lines = manifest.map_rows(&text);
        if lines.is_empty() {
            self.options.insert(MAP.into(), Value::Nil);
            // Such a game's `start` counts on the layers that the host makes of a map.
            let is_needed =
                !manifest.layers.is_flat() && defaults(manifest).get(MAP).is_some_and(|map| *map != Value::Nil);
            return if is_needed || (self.source.is_some() && !text.is_empty()) {
                Err("the map is empty".into())
            } else {
                Ok(())
            };
        }
        let (rows, cols) = manifest.size_of_rows(&lines);
        Grid::check_size(rows, cols).map_err(|error| format!("the map is too large: {error}"))?;
        let (rows, cols) = manifest.layers.board_size((rows as i32, cols as i32));
        for (name, size) in [("rows", rows), ("cols", cols)] {
            let most = manifest.options.iter().find(|option| option.name == name).and_then(|option| option.max);
            if let Some(most) = most.filter(|&most| f64::from(size) > most) {
                return Err(format!("the map has {size} {name}; this game allows at most {most}"));
            }
            self.options.insert(name.into(), Value::Int(size.into()));
        }
        self.options.insert(MAP.into(), lines.join("\n").as_str().into());
        Ok(())
    }

    pub fn map(&self) -> Option<&str> {
        self.options.get(MAP)?.as_str()
    }

    /// A fault of the level's, at the line that sets `option` if that can be found.
    pub(in crate::script) fn problem(&self, option: Option<&str>, message: impl std::fmt::Display) -> Problem {
        let is_of_typed_map = self.is_map_typed && option == Some(MAP);
        let (Some(source), false) = (&self.source, is_of_typed_map) else { return Problem::new(message) };
        source.problem(option.and_then(|option| line_of_option(source, option)), message)
    }

    /// The fault in the level's own file, if `text` is its map.
    pub(in crate::script) fn map_problem(&self, error: &MapError, text: &str) -> Option<Problem> {
        if self.map() != Some(text) {
            return None;
        }
        if self.is_map_typed {
            return Some(Problem::new(error));
        }
        let source = self.source.as_ref()?;
        let rows: Vec<&str> = text.lines().map(str::trim).filter(|row| !row.is_empty()).take(error.row).collect();
        let key_line = line_of_option(source, MAP);
        let lines =
            source.text.lines().zip(1..).skip(key_line.unwrap_or(1) - 1).filter(|(line, _)| !line.trim().is_empty());
        let lines: Vec<(&str, usize)> = lines.collect();
        let holds_rows = |run: &&[(&str, usize)]| {
            run.iter().zip(&rows).all(|(line, row)| line.0.trim().trim_end_matches(['"', '\'', ']']).ends_with(row))
        };
        let line = lines.windows(rows.len().max(1)).find(holds_rows).and_then(|run| Some(run.last()?.1));
        Some(source.problem(line.or(key_line), error))
    }
}

fn defaults(manifest: &Manifest) -> BTreeMap<String, Value> {
    manifest.options.iter().map(|option| (option.name.clone(), option.default.clone())).collect()
}

fn find_option<'a>(manifest: &'a Manifest, name: &str) -> Result<&'a OptionSpec, String> {
    let names = manifest.options.iter().map(|option| &*option.name).chain([TITLE, MESSAGE, AFTER, ENDING, LOCKED]);
    find_by_name(&manifest.options, name, |option| &option.name).ok_or_else(|| unknown("option", name, names))
}

fn line_of_option(source: &Source, option: &str) -> Option<usize> {
    match source.extension().as_str() {
        "toml" => level_file::read(source)
            .ok()?
            .iter()
            .find(|setting| setting.name.eq_ignore_ascii_case(option))
            .map(|setting| setting.line),
        "lua" => source.line_of(&[option]),
        _ => None,
    }
}

fn read_toml(source: &Source) -> Result<Vec<level_file::Setting>, Problem> {
    let settings = level_file::read(source)?;
    let mut seen = BTreeMap::new();
    for setting in &settings {
        if let Some(line) = seen.insert(setting.name.to_lowercase(), setting.line) {
            return Err(source.problem(
                Some(setting.line),
                format!("`{}` is also set on line {line}, in other letter case", setting.name),
            ));
        }
    }
    Ok(settings)
}
