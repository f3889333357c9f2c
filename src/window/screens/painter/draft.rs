//! A map being painted: its stacks, and its undo steps.

use std::rc::Rc;

use super::file::MapFile;
use crate::content::library::Library;
use crate::grid::{Cell, Grid};
use crate::model::manifest::options::MAP;
use crate::model::manifest::site::{Site, Size, size_of_grid};
use crate::model::manifest::{Manifest, map};
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::session::{Printer, Session};
use crate::store::Store;

const MOST_UNDO_STEPS: usize = 200;
const LONGEST_SIDE: i32 = 1000;

pub struct MapDraft {
    pub spec: RunSpec,
    pub manifest: Rc<Manifest>,
    pub grid: Grid,
    pub file: MapFile,
    /// The one that the map is solved with.
    pub seed: u64,
    /// Whether the game is one for one, with no timers.
    pub may_be_solved: bool,
    undone: Vec<Grid>,
    done: Vec<Grid>,
}

impl MapDraft {
    pub fn open(library: &Library, store: &Store, spec: &RunSpec) -> Result<Self, Problem> {
        let session = Session::start_with(library, spec.clone(), Printer::quiet())?;
        let manifest = session.manifest().clone();
        if map::legend(&manifest.cells).is_empty() || !manifest.has_map() {
            return Err(Problem::new("The map painter needs a game with a `map` option and game.cells"));
        }
        let (rows, cols) = manifest.layers.map_size(session.board().map_or((10, 10), size_of_grid));
        let dealt = session.puzzle_as_map().and_then(|rows| manifest.read_map(&rows.join("\n")).ok());
        let grid = match (session.rules().level_map(), dealt) {
            (Some(text), _) => manifest.read_map(text).map_err(Problem::new)?,
            (None, Some(dealt)) => dealt,
            (None, None) => {
                Grid::new(rows as usize, cols as usize, manifest.layers.empty_stack()).map_err(Problem::new)?
            }
        };
        Ok(Self {
            spec: session.spec().clone(),
            seed: session.seed(),
            may_be_solved: session.may_be_solved(session.snapshot()),
            file: MapFile::open(library, store, &session, grid.clone()),
            manifest,
            grid,
            undone: Vec::new(),
            done: Vec::new(),
        })
    }

    /// The values that a map can hold, layer by layer.
    pub fn palette(&self) -> Vec<i32> {
        let mut values: Vec<i32> = map::legend(&self.manifest.cells).into_values().collect();
        let layers = &self.manifest.layers;
        values.sort_by_key(|&value| {
            (layers.index_of(value), value != layers[0].empty(), value > 0, value.unsigned_abs())
        });
        values.dedup();
        values
    }

    pub fn site_of(&self, value: i32) -> Site {
        self.manifest.layers[self.manifest.layers.index_of(value)].site
    }

    pub fn board_size(&self) -> Size {
        self.manifest.layers.board_size(size_of_grid(&self.grid))
    }

    pub fn has_changes(&self) -> bool {
        self.grid != self.file.saved
    }

    /// Marks the start of a change that one undo takes back.
    pub fn begin_change(&mut self) {
        self.undone.clear();
        self.done.push(self.grid.clone());
        self.done.drain(..self.done.len().saturating_sub(MOST_UNDO_STEPS));
    }

    /// Puts `value` on its layer, at a place of the map. With none, it erases what was on top when the change began.
    pub fn paint(&mut self, place: Cell, value: Option<i32>) {
        let layers = &self.manifest.layers;
        // A stroke may run off the map.
        let Some(stack) = self.grid.get(place) else { return };
        let top = || layers.used_in(self.done.last().and_then(|before| before.get(place)).unwrap_or(stack)).next();
        let layer = value.map(|value| layers.index_of(value)).or_else(top);
        if let Some(layer) = layer.filter(|&layer| layers[layer].site == layers.site_at(place).0) {
            self.grid.set(place, layers.with(stack, layer, value.unwrap_or(layers[layer].empty()))).ok();
        }
    }

    pub fn resize(&mut self, more_rows: i32, more_cols: i32) {
        let (layers, old) = (&self.manifest.layers, self.board_size());
        let side = |side: i32, more: i32| (side + more).clamp(1, LONGEST_SIDE.max(side));
        let size = layers.map_size((side(old.0, more_rows), side(old.1, more_cols)));
        let values: Vec<i32> =
            Site::Cell.all(size).map(|at| self.grid.get(at).unwrap_or(layers.empty_stack())).collect();
        if let Ok(resized) = Grid::from_values(size.0 as usize, size.1 as usize, &values)
            && resized != self.grid
        {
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

    /// The run that tries the map as it stands.
    pub fn trial(&self) -> RunSpec {
        // By name, so that a test recorded from it holds in a copy of the project.
        let name = self.file.level_name().unwrap_or_else(|| self.spec.level.clone());
        self.spec.clone().level(&name).set(MAP, self.manifest.write_map(&self.grid).join("\n"))
    }

    /// Takes the file's map if something else has changed it, as a step that can be undone.
    pub fn follow_file(&mut self, store: &Store) -> Result<bool, Problem> {
        let Some(grid) = self.file.read_map(store)? else { return Ok(false) };
        let is_changed = grid != self.file.saved && grid != self.grid;
        if is_changed {
            self.begin_change();
            self.grid = grid.clone();
        }
        self.file.saved = grid;
        Ok(is_changed)
    }
}
