//! A map being painted: its cells, its undo steps, and the TOML file that it belongs to.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::content::disk::{absolute, display_path};
use crate::content::files::FOLDERS;
use crate::content::level_file;
use crate::content::library::{Library, Origin};
use crate::content::source::Source;
use crate::grid::{Cell, Grid};
use crate::model::manifest::Manifest;
use crate::model::map;
use crate::model::options::MAP;
use crate::model::pack::{ABOUT, AUTHOR, TITLE};
use crate::model::problem::Problem;
use crate::model::spec::RunSpec;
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
    is_new_level: bool,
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
        let keep_options = |source: &Source| {
            let mut document: toml_edit::DocumentMut = source.text.parse().unwrap_or_default();
            document.retain(|key, _| ![TITLE, ABOUT, AUTHOR].contains(&key));
            document.to_string()
        };
        let template = toml.map(keep_options).unwrap_or_default();
        Ok(Self {
            spec: session.spec().clone(),
            seed: session.seed(),
            may_be_solved: session.may_be_solved(session.snapshot()),
            manifest,
            saved: grid.clone(),
            grid,
            path,
            is_new_level,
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
    pub fn trial(&self, store: &Store) -> RunSpec {
        // By name, so that a test recorded from it holds in a copy of the project.
        let spec = match self.path.file_stem() {
            Some(name) if self.is_new_level && store.has(&self.path) => {
                self.spec.clone().level(&name.to_string_lossy())
            }
            _ => self.spec.clone(),
        };
        spec.set(MAP, self.rows().join("\n"))
    }

    /// Puts the map into the file as it is now, so that edits to its other keys are kept.
    pub fn save(&mut self, store: &Store) -> Result<(), String> {
        self.save_to(store, &self.path)?;
        self.saved = self.grid.clone();
        Ok(())
    }

    pub fn save_to(&self, store: &Store, path: &Path) -> Result<(), String> {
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
        let text = level_file::with_map(&text, &self.rows(), &stale)
            .map_err(|fault| format!("{}: {fault}", self.path.display()))?;
        store.write_text(&absolute(path), &text).map_err(|error| error.to_string())
    }

    fn read_file(&self, store: &Store) -> Result<Option<Source>, Problem> {
        let bytes = store.read_bytes(&self.path).map_err(Problem::new)?;
        Ok(bytes.map(|bytes| Source::decode(display_path(&self.path), Some(self.path.clone()), &bytes)))
    }

    /// Takes the file's map if something else has changed it, as a step that can be undone.
    pub fn follow_file(&mut self, store: &Store) -> Result<bool, Problem> {
        let Some(source) = self.read_file(store)? else { return Ok(false) };
        let Some(setting) =
            level_file::read(&source)?.into_iter().find(|setting| setting.name.eq_ignore_ascii_case(MAP))
        else {
            return Ok(false);
        };
        let read = map::to_grid(setting.value.as_str().unwrap_or_default(), &map::legend(&self.manifest.cells));
        let grid = read.map_err(|error| source.problem(Some(setting.line + error.row), error))?;
        let is_changed = grid != self.saved && grid != self.grid;
        if is_changed {
            self.begin_change();
            self.grid = grid.clone();
        }
        self.saved = grid;
        Ok(is_changed)
    }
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
