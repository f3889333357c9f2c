//! What there is to play. A broken game or level is listed with its fault, and hides no other.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::naming::{self, level_title};
use super::rules::Rules;
use super::rules::identity::{level_id, script_name};
use super::session::Session;
use crate::content::library::{Entry, Library, level_name};
use crate::model::manifest::Manifest;
use crate::model::manifest::pack::{Label, Pack};
use crate::model::problem::Problem;
use crate::model::run::daily;
use crate::model::run::identity::{Conditions, LevelId};
use crate::model::run::spec::{CLASSIC, RunSpec, is_path};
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
    /// With the place of this one in it, if it is a pack.
    loaded: Option<(Rc<Level>, usize)>,
}

impl LevelInfo {
    /// A broken level's matches none.
    pub fn id(&self, manifest: &Manifest) -> LevelId {
        match &self.loaded {
            Some((level, at)) => level_id(&self.name, &level.written_at(*at), script_name(level).is_some(), manifest),
            None => LevelId { name: self.name.clone(), ..LevelId::default() },
        }
    }

    /// Whether it opens only once the level before it is won.
    pub fn is_locked(&self, manifest: &Manifest) -> bool {
        self.loaded.as_ref().is_some_and(|(level, at)| level.is_locked_at(*at, manifest))
    }

    /// Those of its score table when it is played with no mods or presets.
    pub fn conditions(&self, manifest: &Manifest) -> Option<Conditions> {
        let (level, at) = self.loaded.as_ref()?;
        let options = Level::options_of(&level.written_at(*at), manifest);
        Some(Conditions::new(manifest, &options, script_name(level), Vec::new(), false))
    }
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

fn files(library: &Library, game: &str, manifest: &Manifest) -> Vec<Option<Entry>> {
    library.levels_in_order(game, manifest.level_order.as_deref(), &manifest.formats)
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
        let name = level_name(&file).to_owned();
        let plain = LevelInfo {
            title: level_title(&name, None),
            name,
            entry: file,
            pack: None,
            is_endless: false,
            problem: None,
            loaded: None,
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
        let level = Rc::new(level);
        let Some(pack) = &level.pack else {
            let title = level_title(&plain.name, level.label.title.clone());
            let is_endless = manifest.is_endless(&level.options);
            return vec![LevelInfo { title, is_endless, loaded: Some((level, 0)), ..plain }];
        };
        let describe = |((options, title), number): (&(_, Option<Text>), usize)| {
            let name = format!("{}:{number}", plain.name);
            let (title, is_endless) = (level_title(&name, title.clone()), manifest.is_endless(options));
            let loaded = Some((level.clone(), number - 1));
            LevelInfo { name, title, is_endless, pack: Some(pack.clone()), loaded, ..plain.clone() }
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
            let is_twin =
                |other: usize| files.get(other).is_some_and(|other| level_name(other) == level_name(&files[at]));
            self.open(files[at].clone(), is_twin(at.wrapping_sub(1)) || is_twin(at + 1))
        })
    }
}

/// In the order that they are offered, with each pack opened out.
pub fn levels(library: &Library, game: &str, manifest: &Manifest) -> Vec<LevelInfo> {
    let opener = Opener::new(library, game, manifest);
    opener.open_from(&files(&opener.library, game, manifest), 0).collect()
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
    let at = files.iter().rposition(|file| level_name(file).eq_ignore_ascii_case(name))?;
    opener.open_from(&files, at + 1).find(|level| level.problem.is_none()).map(|level| level.name)
}

/// The run that everyone gets on `day`: the classic level if chance deals it, or else one of those that came with the game.
pub fn daily(library: &Library, game: &str, day: u64) -> Result<RunSpec, Problem> {
    let spec = RunSpec { daily: Some(day), has_guest_profile: true, ..RunSpec::new(game) };
    let (classic, origin) = (Session::start_with(library, spec.clone(), Printer::quiet())?, library.game(game)?.origin);
    if classic.begins_with_chance() {
        return Ok(spec);
    }
    let mut levels = levels(library, game, classic.manifest());
    levels.retain(|level| level.problem.is_none() && level.entry.as_ref().is_none_or(|entry| entry.origin == origin));
    let chosen = daily::seed(game, day).checked_rem(levels.len() as u64).map(|at| &levels[at as usize].name);
    Ok(spec.level(chosen.map_or(CLASSIC, String::as_str)))
}
