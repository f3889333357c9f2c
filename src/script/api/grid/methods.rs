//! `Grid`: making grids, and reading and writing their cells.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::Table;

use super::routines::{ROUTINES, slides};
use super::runs::RUNS;
use super::walks::{WALKS, shortest_path};
use super::{edges, layers};
use crate::grid::{Cell, Grid, Neighbourhood, Shape};
use crate::model::manifest::map::{self, Legend};
use crate::model::text::unknown;
use crate::model::value::Value;
use crate::model::value::reads::Part;
use crate::script::api::binding::{Method, Namespace, Returns, call_plain, plain_args, value_of};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::Args;
use crate::script::vm::chunk::names;
use crate::script::vm::slot::Slot;
use crate::script::vm::stack::{At, Heap, Item, Stack};

const STEPS_PER_CELL_OF_PATH: usize = 16;
/// It also keeps a list within the memory that a script may have.
const STEPS_PER_FOUND_CELL: usize = 80;

const METHODS: [Method; 4] = [
    ("copy", |host, grid, _| {
        host.meter.charge(grid.rows() / 8 + grid.cols() / 4).map(|()| vec![value_of(grid.clone())])
    }),
    ("replace", |host, grid, args| stamp(host, grid, &grid.clone(), args.next("old")?, args.next("new")?)),
    ("stamp", |host, grid, args| stamp(host, grid, &args.next("mask")?, args.next("wanted")?, args.next("value")?)),
    ("text", text),
];

pub fn install(grids: &Namespace) -> mlua::Result<()> {
    grids.plain("new", |host, args| {
        let grid = Grid::new(args.next("rows")?, args.next("cols")?, args.next::<Option<i32>>("fill")?.unwrap_or(0))?;
        host.meter.charge(grid.rows() + grid.cols())?;
        Ok(vec![value_of(grid)])
    })?;
    grids.plain("edges", edges::new)?;
    grids.plain("layers", layers::from_map)?;
    grids.plain("from_map", from_map)
}

fn from_map(host: &Host, args: &mut Args) -> Returns {
    let text: String = args.next("map")?;
    let legend: Legend = match (args.next::<Option<BTreeMap<String, i32>>>("legend")?, host.manifest.get()) {
        (Some(own), _) => {
            let entry = |(key, value): (String, i32)| {
                Ok((
                    key.parse().map_err(|_| format!("Grid.from_map: the legend's key `{key}` is not one character"))?,
                    value,
                ))
            };
            own.into_iter().map(entry).collect::<Result<_, ScriptError>>()?
        }
        (None, Some(manifest)) if !manifest.layers.is_flat() => {
            let board = layers::grids_of_map(manifest, &text)?.swap_remove(0);
            host.meter.charge(8 * text.len() + 4 * manifest.layers.len() * board.area())?;
            return Ok(vec![value_of(board)]);
        }
        (None, Some(manifest)) => map::legend(&manifest.cells),
        (None, None) => {
            return Err("Grid.from_map needs a legend while a script loads, since game.cells is not final yet".into());
        }
    };
    host.meter.charge(4 * text.len() + 20 * legend.len())?;
    let grid = map::to_grid(&text, &legend).map_err(|error| ScriptError::Map(error, text))?;
    host.meter.charge(grid.area())?;
    Ok(vec![value_of(grid)])
}

fn stamp(host: &Host, grid: &mut Grid, mask: &Grid, wanted: i32, value: i32) -> Returns {
    host.meter.charge(grid.area() / 2 + 30 * grid.rows())?;
    grid.stamp(mask, wanted, value)?;
    Ok(Vec::new())
}

fn text(host: &Host, grid: &mut Grid, _: &mut Args) -> Returns {
    host.meter.charge(4 * grid.area())?;
    let manifest =
        host.manifest.get().ok_or("Grid:text can't be used while a script loads, since game.cells is not final yet")?;
    Ok(vec![Value::list(map::board_text(&manifest.cells, grid).iter().map(|row| row.as_str().into()))])
}

/// A row, column or value, read without the copying that other arguments get.
#[inline]
fn quick_whole(stack: &Stack, at: At, method: &str, name: &str) -> Result<i64, ScriptError> {
    stack.whole(at).map_or_else(|| whole_from_number(stack, at, method, name), Ok)
}

#[cold]
fn whole_from_number(stack: &Stack, at: At, method: &str, name: &str) -> Result<i64, ScriptError> {
    match stack.item(at) {
        Item::Number(number) if number.fract() == 0.0 => Ok(number as i64),
        Item::Number(number) => Err(format!("Grid:{method}: `{name}` must be a whole number, not {number}").into()),
        _ => Err(format!("Grid:{method}: `{name}` must be a whole number, not {}", stack.type_name(at)).into()),
    }
}

#[inline(always)]
fn quick_cell(stack: &Stack, at: At, method: &str) -> Result<Cell, ScriptError> {
    let narrow = |whole: i64| whole.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Ok((narrow(quick_whole(stack, at, method, "row")?), narrow(quick_whole(stack, at + 1, method, "col")?)))
}

/// The grid that a method was called on.
#[inline]
fn this(stack: &Stack) -> Result<Rc<Slot>, ScriptError> {
    stack.held(1).ok_or_else(|| "a Grid's methods are called with a colon, as in `board:get(row, col)`".into())
}

#[inline]
fn get(stack: &Stack, _: &Host) -> Result<usize, ScriptError> {
    let (slot, cell) = (this(stack)?, quick_cell(stack, 2, "get")?);
    slot.note(Part::Cell(cell));
    stack.push_whole_or_nil(slot.peek(|grid| grid.get(cell))?);
    Ok(1)
}

#[inline]
fn set(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let (slot, cell) = (this(stack)?, quick_cell(stack, 2, "set")?);
    let value =
        i32::try_from(quick_whole(stack, 4, "set", "value")?).map_err(|_| "Grid:set: `value` must fit in 32 bits")?;
    slot.note(Part::Cell(cell));
    slot.write(host.status.phase.get(), |grid| grid.set(cell, value))??;
    Ok(0)
}

fn move_thing(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let (slot, from, to) = (this(stack)?, quick_cell(stack, 2, "move")?, quick_cell(stack, 4, "move")?);
    layers::move_thing(host, &slot, stack.address(1), from, to).map(|()| 0)
}

/// For a method that looks through a grid for one value.
fn scan<T>(
    stack: &Stack,
    host: &Host,
    function: &str,
    part: fn(i32) -> Part,
    look: fn(&Grid, i32) -> T,
) -> Result<T, ScriptError> {
    let slot = this(stack)?;
    let value = match stack.whole(2).and_then(|whole| i32::try_from(whole).ok()) {
        Some(value) => value,
        None => plain_args(stack, host, function, 2)?.next("value")?,
    };
    slot.note(part(value));
    slot.peek(|grid| host.meter.charge(30 + grid.area() / 12 + 4 * grid.rows()).map(|()| look(grid, value)))?
}

/// A list may be millions long, so it is paid for first, and goes straight to Lua.
fn push_cells(
    stack: &Stack,
    host: &Host,
    cells: &[Cell],
    room: usize,
    steps_each: usize,
) -> Result<usize, ScriptError> {
    host.meter.charge(steps_each * cells.len())?;
    stack.allocating(|heap| {
        heap.push_table(room, 0);
        for (&cell, place) in cells.iter().zip(1..) {
            push_cell(heap, cell);
            heap.set_at(-2, place);
        }
        Ok(1)
    })
}

fn neighbours(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let (slot, mut args) = (this(stack)?, plain_args(stack, host, "Grid:neighbours", 2)?);
    let cell = args.point()?;
    let shape = args.next::<Option<Shape>>("shape")?.unwrap_or(Shape::FOUR);
    let around = Neighbourhood { shape, wrap: args.next::<Option<bool>>("wrap")?.unwrap_or(false) };
    host.meter.charge(around.shape.offsets().len().pow(2) / 4 + 12 * around.shape.offsets().len())?;
    let found = slot.peek(|grid| grid.neighbours(cell, &around))??;
    stack.allocating(|heap| {
        heap.push_kept(&host.registry.hidden);
        heap.push_walk(found);
        Ok(1)
    })
}

fn path(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let (slot, mut args) = (this(stack)?, plain_args(stack, host, "Grid:path", 2)?);
    let Some(path) = slot.read(|grid| shortest_path(host, grid, &mut args))?? else {
        stack.push_nil();
        return Ok(1);
    };
    push_cells(stack, host, &path, path.len().next_power_of_two(), STEPS_PER_CELL_OF_PATH)
}

/// Many games collapse a board several times a move, so the slides go straight to Lua too.
fn collapse(stack: &Stack, host: &Host) -> Result<usize, ScriptError> {
    let (slot, mut args) = (this(stack)?, plain_args(stack, host, "Grid:collapse", 2)?);
    let slides = slot.update(host.status.phase.get(), |grid| slides(host, grid, &mut args))?;
    stack.allocating(|heap| {
        let list = stack.top() + 4;
        for name in ["from", "to", "value"] {
            heap.push_text(name.as_bytes());
        }
        heap.push_table(slides.len(), 0);
        for (slide, place) in slides.iter().zip(1..) {
            heap.push_table(0, 3);
            for (name, cell) in [(list - 3, slide.from), (list - 2, slide.to)] {
                heap.push_copy(name);
                push_cell(heap, cell);
                heap.set(-3);
            }
            heap.push_copy(list - 1);
            heap.push_whole(slide.value.into());
            heap.set(-3);
            heap.set_at(list, place);
        }
        Ok(1)
    })
}

fn push_cell(heap: &Heap, (row, col): Cell) {
    heap.push_table(2, 0);
    for (part, place) in [(row, 1), (col, 2)] {
        heap.push_whole(part.into());
        heap.set_at(-2, place);
    }
}

/// Fills in what the metatable of every grid is made from.
pub fn install_members(natives: &Namespace) -> mlua::Result<()> {
    let (lua, registry) = (natives.lua, &natives.host.registry);
    let common = Namespace { name: "Grid", table: lua.create_table()?, ..*natives };
    common.on_stack("get", get)?;
    common.on_stack("set", set)?;

    let others = Namespace { table: lua.create_table()?, ..common };
    others.on_stack("count", |stack, host| {
        stack.push_whole(scan(stack, host, "Grid:count", Part::Count, Grid::count)? as i64);
        Ok(1)
    })?;
    others.on_stack("find", |stack, host| {
        let found = scan(stack, host, "Grid:find", Part::Find, Grid::find)?;
        push_cells(stack, host, &found, found.len(), STEPS_PER_FOUND_CELL)
    })?;
    others.on_stack("move", move_thing)?;
    edges::install_methods(&others)?;
    others.on_stack("neighbours", neighbours)?;
    others.on_stack("path", path)?;
    others.on_stack("collapse", collapse)?;
    for (name, method) in METHODS.into_iter().chain(ROUTINES).chain(WALKS).chain(RUNS) {
        let full_name = format!("Grid:{name}");
        others.on_stack(name, move |stack, host| {
            let slot = this(stack)?;
            call_plain(stack, host, &full_name, 2, |args| {
                slot.update(host.status.phase.get(), |grid| method(host, grid, args))
            })
        })?;
    }
    let mut known: Vec<String> = names(&others.table).into_iter().chain(names(&common.table)).collect();
    known.sort();
    known.extend(["rows".into(), "cols".into()]);
    let missing = Namespace { table: lua.create_table()?, ..common };
    missing.on_stack("__index", move |stack, _| match stack.item(2) {
        Item::Text(name) => Err(unknown("field of a Grid:", &String::from_utf8_lossy(&name), &known).into()),
        _ => Err("a Grid's cells are read with :get(row, col)".into()),
    })?;
    others.table.set_metatable(Some(missing.table))?;
    lua.registry_value::<Table>(&registry.grid_others)?.raw_set("__index", others.table)?;

    let pattern = Namespace { table: lua.registry_value(&registry.grid_pattern)?, ..common };
    pattern.table.raw_set("__index", common.table)?;
    pattern.table.raw_set("__name", "Grid")?;
    pattern.table.raw_set("__metatable", false)?;
    pattern.on_stack("__tostring", |stack, _| {
        let name = this(stack)?.read(|grid| format!("a {} by {} grid", grid.rows(), grid.cols()))?;
        stack.allocating(|heap| {
            heap.push_text(name.as_bytes());
            Ok(1)
        })
    })
}
