//! What there is to play. A broken game or level is listed with its fault, and hides no other.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::naming::{self, level_title};
use super::rules::Rules;
use super::run::Session;
use crate::content::library::{Entry, Library, Origin};
use crate::model::daily;
use crate::model::manifest::Manifest;
use crate::model::pack::{Label, Pack};
use crate::model::problem::Problem;
use crate::model::spec::{CLASSIC, RunSpec, is_path};
use crate::model::text::Text;
use crate::model::value::Value;
use crate::script::{Level, Printer, Program};

#[derive(Clone, Debug)]
pub struct LevelInfo {
    /// As `--level` takes it.
    pub name: String,
    pub title: Text,
    /// `None` when the defaults are the level.
    pub entry: Option<Entry>,
    pub pack: Option<Arc<Pack>>,
    pub is_endless: bool,
    pub problem: Option<Problem>,
}

/// What a level comes to, with some mods and options.
#[derive(Clone, Debug)]
pub struct Resolved {
    pub manifest: Rc<Manifest>,
    pub options: BTreeMap<String, Value>,
}

pub fn resolve(library: &Library, spec: &RunSpec) -> Result<Resolved, Problem> {
    let rules = Rules::load_with(library, spec, Printer::quiet())?;
    Ok(Resolved { manifest: rules.program.manifest, options: rules.program.level.options })
}

/// What the header of such a run says.
pub fn run_title(library: &Library, spec: &RunSpec) -> Text {
    let rules = Rules::load_with(library, spec, Printer::quiet());
    rules.map_or_else(|_| level_title(&spec.level, None), |rules| naming::run_title(&rules, spec))
}

/// What a game declares by itself, with no level.
pub fn manifest(library: &Library, game: &str) -> Result<Rc<Manifest>, Problem> {
    resolve(library, &RunSpec::new(game).level("")).map(|resolved| resolved.manifest)
}

/// Each mod's name, and what it says of itself. One that fails says nothing.
pub fn mods(library: &Library, game: &str) -> Vec<(String, Label)> {
    let describe = |entry: Entry| {
        let resolved = resolve(library, &RunSpec::new(game).level("").with_mod(&entry.name));
        resolved
            .ok()
            .and_then(|resolved| resolved.manifest.mods.first().cloned())
            .unwrap_or((entry.name, Label::default()))
    };
    library.mods(game).into_iter().map(describe).collect()
}

/// What the game declares with each of its mods that loads.
pub fn with_each_mod(library: &Library, game: &str) -> Vec<Rc<Manifest>> {
    let with = |entry: Entry| resolve(library, &RunSpec::new(game).level("").with_mod(&entry.name)).ok();
    library.mods(game).into_iter().filter_map(with).map(|resolved| resolved.manifest).collect()
}

/// The level files in the order that they are offered: those of `game.levels`, then the classic level, then the
/// others by name. `None` is a classic level that has no file.
fn files(library: &Library, game: &str, manifest: &Manifest) -> Vec<Option<Entry>> {
    let mut files: Vec<Option<Entry>> = library.levels(game, &manifest.formats).iter().cloned().map(Some).collect();
    if !files.iter().any(|file| name_of(file).eq_ignore_ascii_case(CLASSIC)) {
        files.push(None);
    }
    let order: Vec<&str> = manifest.level_order.iter().map(String::as_str).chain([CLASSIC]).collect();
    let place = |file: &Option<Entry>| order.iter().position(|name| name.eq_ignore_ascii_case(name_of(file)));
    files.sort_by_cached_key(|file| place(file).unwrap_or(usize::MAX));
    files
}

fn name_of(file: &Option<Entry>) -> &str {
    file.as_ref().map_or(CLASSIC, |entry| &entry.name)
}

/// Opens one game's level files in turn.
struct Opener {
    library: Library,
    /// The game with no level, and with the mods if they bring readers.
    spec: RunSpec,
    program: Option<Program>,
}

impl Opener {
    fn new(library: &Library, game: &str, manifest: &Manifest) -> Self {
        let (library, mut spec) = (library.listing_once(), RunSpec::new(game).level(""));
        let mut program = Program::load(&library, &spec, Printer::quiet()).ok();
        if program.as_ref().is_some_and(|plain| plain.manifest.formats != manifest.formats) {
            spec.mods = manifest.mods.iter().map(|(name, _)| name.clone()).collect();
            program = Program::load(&library, &spec, Printer::quiet()).ok();
        }
        Self { library, spec, program }
    }

    /// A file's one level, or those of its pack.
    fn open(&self, file: Option<Entry>, has_twin: bool) -> Vec<LevelInfo> {
        let name = name_of(&file).to_owned();
        let plain = LevelInfo {
            title: level_title(&name, None),
            name,
            entry: file,
            pack: None,
            is_endless: false,
            problem: None,
        };
        let surveyed = if has_twin { None } else { self.survey(&plain) };
        let load = || {
            let program = Program::load(&self.library, &self.spec.clone().level(&plain.name), Printer::quiet())?;
            Ok((program.manifest, program.level))
        };
        let (manifest, level) = match surveyed.map_or_else(load, Ok) {
            Ok(found) => found,
            Err(problem) => return vec![LevelInfo { problem: Some(problem), ..plain }],
        };
        let Some(pack) = level.pack else {
            let title = level_title(&plain.name, level.label.title);
            return vec![LevelInfo { title, is_endless: manifest.is_endless(&level.options), ..plain }];
        };
        let describe = |((options, title), number): (&(_, Option<Text>), usize)| {
            let name = format!("{}:{number}", plain.name);
            let (title, is_endless) = (level_title(&name, title.clone()), manifest.is_endless(options));
            LevelInfo { name, title, is_endless, pack: Some(pack.clone()), ..plain.clone() }
        };
        pack.levels.iter().zip(1..).map(describe).collect()
    }

    fn survey(&self, level: &LevelInfo) -> Option<(Rc<Manifest>, Level)> {
        let (program, source) = (self.program.as_ref()?, self.library.read(&level.entry.as_ref()?.file).ok()?);
        Some((program.manifest.clone(), program.survey(&source)?))
    }

    /// The levels of `files` from the one at `first` on. Two files of one name stand side by side.
    fn open_from<'a>(&'a self, files: &'a [Option<Entry>], first: usize) -> impl Iterator<Item = LevelInfo> + 'a {
        (first..files.len()).flat_map(move |at| {
            let is_twin = |other: usize| files.get(other).is_some_and(|other| name_of(other) == name_of(&files[at]));
            self.open(files[at].clone(), is_twin(at.wrapping_sub(1)) || is_twin(at + 1))
        })
    }
}

/// In the order that they are offered, with each pack opened out.
pub fn levels(library: &Library, game: &str, manifest: &Manifest) -> Vec<LevelInfo> {
    let opener = Opener::new(library, game, manifest);
    let has_own_script = library.game(game).is_ok_and(|game| game.origin != Origin::BuiltIn)
        || opener.program.as_ref().is_some_and(|program| program.library().is_fitted(game));
    // A bundled level may need more than a person's copy of the game has.
    let is_for_other_script = |level: &LevelInfo| {
        has_own_script
            && level.problem.is_some()
            && level.entry.as_ref().is_some_and(|entry| entry.origin == Origin::BuiltIn)
    };
    opener.open_from(&files(&opener.library, game, manifest), 0).filter(|level| !is_for_other_script(level)).collect()
}

/// The level after the one in `spec`, if there is one.
pub fn next_level(rules: &Rules, library: &Library, spec: &RunSpec) -> Option<String> {
    let (name, number) = spec.level_and_number();
    let number = number.unwrap_or(1);
    if rules.pack_size().is_some_and(|size| number < size) {
        return Some(format!("{name}:{}", number + 1));
    }
    if is_path(name) {
        return None;
    }
    let opener = Opener::new(library, &spec.game, rules.manifest());
    let files = files(&opener.library, &spec.game, rules.manifest());
    let at = files.iter().rposition(|file| name_of(file).eq_ignore_ascii_case(name))?;
    opener.open_from(&files, at + 1).find(|level| level.problem.is_none()).map(|level| level.name)
}

/// The run that everyone gets on `day`: the classic level if chance deals it, or else one of those that came with the game.
pub fn daily(library: &Library, game: &str, day: u64) -> Result<RunSpec, Problem> {
    let spec = RunSpec { daily: Some(day), ..RunSpec::new(game) };
    let (classic, origin) = (Session::start_with(library, spec.clone(), Printer::quiet())?, library.game(game)?.origin);
    if classic.begins_with_chance() {
        return Ok(spec);
    }
    let mut levels = levels(library, game, classic.manifest());
    levels.retain(|level| level.problem.is_none() && level.entry.as_ref().is_none_or(|entry| entry.origin == origin));
    let chosen = daily::seed(game, day).checked_rem(levels.len() as u64).map(|at| &levels[at as usize].name);
    Ok(spec.level(chosen.map_or(CLASSIC, String::as_str)))
}
