//! What a script does with layers: making them from a map, and moving a thing on one.

use std::sync::Arc;

use crate::grid::{Cell, Grid};
use crate::model::frame::motion::Step;
use crate::model::limits;
use crate::model::manifest::Manifest;
use crate::model::manifest::map::MapError;
use crate::model::manifest::site::Site;
use crate::model::value::reads::Part;
use crate::model::value::{Table, Value};
use crate::script::api::binding::{Returns, value_of};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::phase::Phase;
use crate::script::plain::Args;
use crate::script::vm::slot::Slot;

/// A grid for each layer.
pub fn grids_of_map(manifest: &Manifest, text: &str) -> Result<Vec<Grid>, ScriptError> {
    let too_large =
        |error: crate::grid::GridError| MapError { row: 1, message: format!("the map is too large: {error}") };
    let grids = manifest.read_map(text).and_then(|stacks| manifest.layers.split(&stacks).map_err(too_large));
    grids.map_err(|error| ScriptError::Map(error, text.to_owned()))
}

/// The same in a table, by name.
pub fn table_of_map(manifest: &Manifest, text: &str) -> Result<Value, ScriptError> {
    let names = manifest.layers.iter().map(|layer| layer.name.as_str().into());
    Ok(Value::Table(Arc::new(Table::new(names.zip(grids_of_map(manifest, text)?.into_iter().map(value_of)).collect()))))
}

/// `Grid.layers`
pub fn from_map(host: &Host, args: &mut Args) -> Returns {
    let text: String = args.next("map")?;
    let manifest = host
        .manifest
        .get()
        .ok_or("Grid.layers can't be used while a script loads, since game.cells is not final yet")?;
    let layers = table_of_map(manifest, &text)?;
    host.meter.charge(8 * text.len() + 32 * layers.size())?;
    Ok(vec![layers])
}

/// `Grid:move`. `address` is the grid's in Lua.
#[inline]
pub fn move_thing(host: &Host, slot: &Slot, address: usize, from: Cell, to: Cell) -> Result<(), ScriptError> {
    slot.note(Part::Cell(from));
    slot.note(Part::Cell(to));
    let value = slot.write(host.status.phase.get(), |grid| {
        grid.index_of(from).and(grid.index_of(to))?;
        let [value, there] = [from, to].map(|cell| grid.get(cell).unwrap_or_default());
        if value == 0 || (there != 0 && from != to) {
            return Err(cannot_move(host, (from, value), (to, there)));
        }
        grid.set(from, 0).and_then(|()| grid.set(to, value))?;
        Ok(value)
    })??;
    if !host.drops_cues.get() && host.status.phase.get() == Phase::Rule && from != to {
        note_step(host, address, value, from, to);
    }
    Ok(())
}

#[cold]
fn cannot_move(host: &Host, (from, value): (Cell, i32), (to, there): (Cell, i32)) -> ScriptError {
    let name = |value: i32| {
        let style = host.manifest.get().and_then(|manifest| manifest.cells.get(&value));
        style.map_or_else(
            || value.to_string(),
            |style| style.name.as_ref().map_or_else(|| format!("`{}`", style.char), |name| name.english.clone()),
        )
    };
    if value == 0 {
        return format!("Grid:move: there is nothing at {from:?} to move").into();
    }
    let (thing, other) = (name(value), name(there));
    format!("Grid:move: {thing} can't go to {to:?}, where {other} is; a layer holds one thing in a cell").into()
}

/// Only what moves on one of the run's layers is shown.
fn note_step(host: &Host, address: usize, value: i32, from: Cell, to: Cell) {
    let (scope, mut call) = (host.registry.scope.borrow(), host.call.borrow_mut());
    let (Some(origin), Some(run), Some(manifest)) = (scope.origins.get(&address), &call.run, host.manifest.get())
    else {
        return;
    };
    let is_this = |grid: Option<&Grid>| grid.zip(origin.as_grid()).is_some_and(|(one, other)| std::ptr::eq(one, other));
    let layer = manifest.layers.iter().position(|layer| layer.site == Site::Cell && is_this(layer.grid_in(&run.state)));
    if let Some(layer) = layer.filter(|_| call.cues.steps.len() < limits::GLIDING_STEPS) {
        call.cues.steps.push(Step { layer, value, from, to });
    }
}
