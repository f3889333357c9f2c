//! A grid as a script holds it: who may write to it, and what it costs against the memory limit.

use std::cell::{Cell as Shared, RefCell};
use std::rc::Rc;

use super::tracer::Tracer;
use crate::grid::Grid;
use crate::model::limits;
use crate::model::value::Key;
use crate::model::value::reads::{Part, Read};
use crate::script::error::ScriptError;
use crate::script::phase::Phase;

/// Where a script's grid lives. It counts against the memory limit until it is collected.
pub struct Slot {
    grid: RefCell<Option<Grid>>,
    belongs_to_run: bool,
    /// Made while loading, so it may be a constant that the script keeps.
    is_constant: bool,
    cells_held: Rc<Shared<usize>>,
    /// In a traced call, the field of `state` that it was given as.
    pub watch: Option<(Key, Rc<Tracer>)>,
}

/// A row costs its allocation, however short it is.
fn footprint(grid: &Grid) -> usize {
    grid.area() + 16 * grid.rows()
}

impl Slot {
    pub fn new(grid: Grid, belongs_to_run: bool, phase: Phase, cells_held: Rc<Shared<usize>>) -> Self {
        cells_held.set(cells_held.get() + footprint(&grid));
        Self { grid: Some(grid).into(), belongs_to_run, is_constant: phase == Phase::Loading, cells_held, watch: None }
    }

    pub fn has_room_for(grid: &Grid, cells_held: usize) -> bool {
        cells_held + footprint(grid) <= limits::GRID_CELLS
    }

    #[inline]
    pub fn note(&self, part: Part) {
        if let Some((field, tracer)) = &self.watch {
            tracer.note(Read::Grid(field.clone(), part));
        }
    }

    #[inline]
    pub fn read<T>(&self, read: impl FnOnce(&Grid) -> T) -> Result<T, ScriptError> {
        self.note(Part::Whole);
        self.peek(read)
    }

    /// For a caller that notes the part which the script learns of, if any.
    #[inline]
    pub fn peek<T>(&self, read: impl FnOnce(&Grid) -> T) -> Result<T, ScriptError> {
        self.grid.borrow().as_ref().map(read).ok_or_else(kept_too_long)
    }

    /// The caller notes what it writes to.
    #[inline]
    pub fn write<T>(&self, phase: Phase, write: impl FnOnce(&mut Grid) -> T) -> Result<T, ScriptError> {
        if self.belongs_to_run && !matches!(phase, Phase::Rule | Phase::Search) {
            return Err("game.draw and game.text can't write to the run's grids; write to a `:copy()`".into());
        }
        if self.is_constant && phase != Phase::Loading {
            return Err(
                "this grid was made while loading, so it is outside `state` and must not change; write to a `:copy()`"
                    .into(),
            );
        }
        self.grid.borrow_mut().as_mut().map(write).ok_or_else(kept_too_long)
    }

    pub fn retire(&self) {
        if !self.is_constant {
            self.release();
        }
    }

    fn release(&self) {
        self.cells_held.set(self.cells_held.get() - self.grid.take().as_ref().map_or(0, footprint));
    }

    /// Runs `method` on a clone, so that it can take this very grid as an argument.
    pub fn update<T>(
        &self,
        phase: Phase,
        method: impl FnOnce(&mut Grid) -> Result<T, ScriptError>,
    ) -> Result<T, ScriptError> {
        let before = self.read(Grid::clone)?;
        let mut grid = before.clone();
        let result = method(&mut grid)?;
        if !grid.is_clone_of(&before) {
            self.write(phase, |held| *held = grid)?;
        }
        Ok(result)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.release();
    }
}

#[cold]
fn kept_too_long() -> ScriptError {
    "this grid was kept outside `state` since an earlier command; read it from `state` each time".into()
}
