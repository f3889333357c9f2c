//! A map being painted: its cells, its undo steps, and the TOML file that it belongs to.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::content::disk::{absolute, display_path};
use crate::content::files::FOLDERS;
use crate::content::level_file;
use crate::content::library::{Library, Origin};
use crate::content::source::Source;
use crate::grid::{Cell, Grid};
use crate::model::manifest::options::MAP;
use crate::model::manifest::{Manifest, map};
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::model::value::Value;
use crate::session::{Printer, Session};
use crate::store::Store;

const MOST_UNDO_STEPS: usize = 200;
const LONGEST_SIDE: usize = 1000;

pub struct MapDraft {
    pub spec: RunSpec,
    pub manifest: Rc<Manifest>,
    pub grid: Grid,
    pub path: PathBuf,
    /// The one that the map is solved with.
    pub seed: u64,
    /// Whether the game is one for one, with no timers.
    pub may_be_solved: bool,
    /// The level's script changes rules, which a TOML file can't hold.
    pub loses_rules: bool,
    is_new_level: bool,
    /// Until it has been saved, another window may take the new file's name.
    has_file: bool,
    /// What the file starts from if it does not exist yet.
    template: String,
    /// The map as the file last held it.
    saved: Grid,
    undone: Vec<Grid>,
    done: Vec<Grid>,
}

impl MapDraft {
    /// A TOML level on disk is edited in place. Any other level becomes a new file.
    pub fn open(library: &Library, store: &Store, spec: &RunSpec) -> Result<Self, Problem> {
        let session = Session::start_with(library, spec.clone(), Printer::quiet())?;
        let manifest = session.manifest().clone();
        let legend = map::legend(&manifest.cells);
        if legend.is_empty() || !manifest.has_map() {
            return Err(Problem::new("The map painter needs a game with a `map` option and game.cells"));
        }
        let (rows, cols) = session.board().map_or((10, 10), |board| (board.rows(), board.cols()));
        let grid = match session.rules().level_map() {
            Some(text) => map::to_grid(text, &legend).map_err(Problem::new)?,
            None => Grid::new(rows, cols, map::blank(&manifest.cells)).map_err(Problem::new)?,
        };
        let toml = session.rules().level_source().filter(|source| source.extension() == "toml");
        let own_path = toml.and_then(|source| source.path.clone());
        let is_new_level = own_path.is_none();
        let path = own_path.unwrap_or_else(|| new_path(library, store, &session.spec().game));
        let template = toml.map_or_else(String::new, |source| source.text.clone());
        let template = level_file::with_settings(&template, settings_to_copy(&session, toml.is_none(), is_new_level));
        let script = session.rules().level_source().filter(|source| source.extension() == "lua");
        Ok(Self {
            spec: session.spec().clone(),
            seed: session.seed(),
            may_be_solved: session.may_be_solved(session.snapshot()),
            manifest,
            saved: grid.clone(),
            grid,
            path,
            loses_rules: script.is_some_and(|source| source.text.contains("function game.")),
            is_new_level,
            has_file: !is_new_level,
            template,
            undone: Vec::new(),
            done: Vec::new(),
        })
    }

    /// The values that a map can hold.
    pub fn palette(&self) -> Vec<i32> {
        let mut values: Vec<i32> = map::legend(&self.manifest.cells).into_values().collect();
        let blank = map::blank(&self.manifest.cells);
        values.sort_by_key(|&value| (value != blank, value > 0, value.unsigned_abs()));
        values.dedup();
        values
    }

    pub fn has_changes(&self) -> bool {
        self.grid != self.saved
    }

    /// Marks the start of a change that one undo takes back.
    pub fn begin_change(&mut self) {
        self.undone.clear();
        self.done.push(self.grid.clone());
        self.done.drain(..self.done.len().saturating_sub(MOST_UNDO_STEPS));
    }

    pub fn paint(&mut self, cell: Cell, value: Option<i32>) {
        // A stroke may run off the map.
        self.grid.set(cell, value.unwrap_or_else(|| map::blank(&self.manifest.cells))).ok();
    }

    pub fn resize(&mut self, more_rows: isize, more_cols: isize) {
        let [rows, cols] = [(self.grid.rows(), more_rows), (self.grid.cols(), more_cols)]
            .map(|(side, more)| side.saturating_add_signed(more).clamp(1, LONGEST_SIDE.max(side)));
        if (rows, cols) == (self.grid.rows(), self.grid.cols()) {
            return;
        }
        let cells = (1..=rows as i32).flat_map(|row| (1..=cols as i32).map(move |col| (row, col)));
        let empty = map::blank(&self.manifest.cells);
        let values: Vec<i32> = cells.map(|cell| self.grid.get(cell).unwrap_or(empty)).collect();
        if let Ok(resized) = Grid::from_values(rows, cols, &values) {
            self.begin_change();
            self.grid = resized;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.done.pop() {
            self.undone.push(std::mem::replace(&mut self.grid, earlier));
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.done.push(std::mem::replace(&mut self.grid, later));
        }
    }

    fn rows(&self) -> Vec<String> {
        map::write(&self.manifest.cells, &self.grid)
    }

    /// The run that tries the map as it stands.
    pub fn trial(&self) -> RunSpec {
        // By name, so that a test recorded from it holds in a copy of the project.
        let spec = match self.path.file_stem() {
            Some(name) if self.is_new_level && self.has_file => self.spec.clone().level(&name.to_string_lossy()),
            _ => self.spec.clone(),
        };
        spec.set(MAP, self.rows().join("\n"))
    }

    /// Puts the map into the file as it is now, so that edits to its other keys are kept. If its map has been edited
    /// too, a copy of the file is kept, and its name returned.
    pub fn save(&mut self, library: &Library, store: &Store) -> Result<Option<PathBuf>, String> {
        let mut copy = None;
        if !self.has_file && store.has(&self.path) {
            self.path = new_path(library, store, &self.spec.game);
        } else if !self
            .map_in_file(store)
            .is_ok_and(|grid| grid.is_none_or(|grid| grid == self.saved || grid == self.grid))
        {
            self.text_with_map(store, &self.path)?;
            let old = store.read_bytes(&self.path).map_err(|error| error.to_string())?.unwrap_or_default();
            copy = Some(store.keep_copy(&self.path, &old).map_err(|error| error.to_string())?);
        }
        self.save_to(store, &self.path)?;
        (self.saved, self.has_file) = (self.grid.clone(), true);
        Ok(copy)
    }

    pub fn save_to(&self, store: &Store, path: &Path) -> Result<(), String> {
        store.write_text(&absolute(path), &self.text_with_map(store, path)?).map_err(|error| error.to_string())
    }

    fn text_with_map(&self, store: &Store, path: &Path) -> Result<String, String> {
        let text = match self.read_file(store).map_err(|problem| problem.to_string())? {
            // Writing it back would lose the bytes that were replaced.
            Some(source) if path == self.path && source.warning().is_some() => {
                return Err(format!("{} is not UTF-8, so it is left alone; save it as UTF-8 first", source.name));
            }
            Some(source) => source.text,
            None => self.template.clone(),
        };
        let of_old_map = self.manifest.options.iter().filter(|option| option.is_of_map && self.has_changes());
        let stale: Vec<&str> = of_old_map.map(|option| option.name.as_str()).collect();
        level_file::with_map(&text, &self.rows(), &stale).map_err(|fault| format!("{}: {fault}", self.path.display()))
    }

    fn read_file(&self, store: &Store) -> Result<Option<Source>, Problem> {
        let bytes = if self.has_file { store.read_bytes(&self.path).map_err(Problem::new)? } else { None };
        Ok(bytes.map(|bytes| Source::decode(display_path(&self.path), Some(self.path.clone()), &bytes)))
    }

    fn map_in_file(&self, store: &Store) -> Result<Option<Grid>, Problem> {
        let Some(source) = self.read_file(store)? else { return Ok(None) };
        let setting = level_file::read(&source)?.into_iter().find(|setting| setting.name.eq_ignore_ascii_case(MAP));
        let Some(setting) = setting else { return Ok(None) };
        let read = map::to_grid(setting.value.as_str().unwrap_or_default(), &map::legend(&self.manifest.cells));
        read.map(Some).map_err(|error| source.problem(Some(setting.line + error.row), error))
    }

    /// Takes the file's map if something else has changed it, as a step that can be undone.
    pub fn follow_file(&mut self, store: &Store) -> Result<bool, Problem> {
        let Some(grid) = self.map_in_file(store)? else { return Ok(false) };
        let is_changed = grid != self.saved && grid != self.grid;
        if is_changed {
            self.begin_change();
            self.grid = grid.clone();
        }
        self.saved = grid;
        Ok(is_changed)
    }
}

/// What a new file needs, besides its map, to be the level that is open: its title and options.
fn settings_to_copy(session: &Session, has_no_text: bool, is_new_level: bool) -> Vec<(String, Value)> {
    let (rules, options) = (session.rules(), &session.manifest().options);
    let written = rules.level_settings().clone().into_iter().filter(|_| has_no_text);
    let is_set = |name: &str| session.spec().set.iter().any(|(own, _)| own.trim().eq_ignore_ascii_case(name));
    let set = options.iter().filter(|option| is_new_level && is_set(&option.name));
    // The level page offers presets for every level.
    let set = set.filter(|option| !option.is_personal && option.presets.is_empty());
    let set = set.filter_map(|option| Some((option.name.clone(), rules.level_options().get(&option.name)?.clone())));
    written.chain(set).filter(|(name, _)| !name.eq_ignore_ascii_case(MAP)).collect()
}

/// In the project if the folder is one, and otherwise among the user's own content.
fn new_path(library: &Library, store: &Store, game: &str) -> PathBuf {
    let project =
        library.root(Origin::Project).filter(|root| FOLDERS.iter().any(|folder| store.has(&root.join(folder))));
    let folder = project.or(library.root(Origin::User)).unwrap_or(".".as_ref()).join("levels").join(game);
    let taken = library.levels(game, &[]);
    let is_free = |name: &String| taken.iter().all(|entry| !entry.name.eq_ignore_ascii_case(name));
    let name = (1..).map(|number| format!("painted-{number}")).find(is_free);
    folder.join(name.unwrap_or_default() + ".toml")
}
