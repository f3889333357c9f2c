//! `Grid`: making grids, and reading and writing their cells.

use std::cell::{Cell as Shared, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Lua, MetaMethod, MultiValue, UserData, UserDataFields, Value as LuaValue};

use super::routines::{ROUTINES, cells, packed_path};
use super::{Namespace, Returns, call_plain, plain_args, whole};
use crate::grid::{Cell, Grid, Neighbourhood, Shape};
use crate::model::limits;
use crate::model::map::{self, Legend};
use crate::model::text::unknown;
use crate::model::value::Value;
use crate::script::fault::Stop;
use crate::script::host::{Host, Phase};
use crate::script::plain::Args;
use crate::script::program::{board_text, names};
use crate::script::vm::helper;

/// A method over plain data. It gets a clone of the grid, which is written back if it changed.
pub type Method = (&'static str, fn(&Host, &mut Grid, &mut Args) -> Returns);

const METHODS: [Method; 6] = [
    ("copy", |host, grid, _| {
        host.meter.charge(grid.rows() / 8 + grid.cols() / 4).map(|()| vec![value_of(grid.clone())])
    }),
    ("count", |host, grid, args| {
        charge_scan(host, grid).and_then(|()| Ok(vec![whole(grid.count(args.next("value")?))]))
    }),
    ("find", |host, grid, args| {
        charge_scan(host, grid).and_then(|()| Ok(vec![cells(host, grid.find(args.next("value")?))?]))
    }),
    ("replace", |host, grid, args| stamp(host, grid, &grid.clone(), args.next("old")?, args.next("new")?)),
    ("stamp", |host, grid, args| stamp(host, grid, &args.next("mask")?, args.next("wanted")?, args.next("value")?)),
    ("text", text),
];

/// Where a script's grid lives. It counts against the memory limit until it is collected.
pub struct Slot {
    grid: RefCell<Option<Grid>>,
    belongs_to_run: bool,
    /// Made while loading, so it may be a constant that the script keeps.
    is_constant: bool,
    cells_held: Rc<Shared<usize>>,
}

pub struct LuaGrid(pub Rc<Slot>);

/// A row costs its allocation, however short it is.
fn footprint(grid: &Grid) -> usize {
    grid.area() + 16 * grid.rows()
}

impl Slot {
    pub fn new(lua: &Lua, host: &Host, grid: Grid, belongs_to_run: bool) -> Result<Rc<Self>, Stop> {
        let cells_held = host.grid_cells.clone();
        let is_over = || cells_held.get() + footprint(&grid) > limits::GRID_CELLS;
        if is_over() {
            // One pass runs the finalisers of dead grids.
            lua.gc_collect()?;
        }
        if is_over() {
            return Err(Stop::Limit(format!(
                "the script's grids took too much memory; together they may hold {} cells",
                limits::GRID_CELLS
            )));
        }
        host.meter.charge(150)?;
        cells_held.set(cells_held.get() + footprint(&grid));
        Ok(Rc::new(Self {
            grid: Some(grid).into(),
            belongs_to_run,
            is_constant: host.phase.get() == Phase::Loading,
            cells_held,
        }))
    }

    pub fn read<T>(&self, read: impl FnOnce(&Grid) -> T) -> Result<T, Stop> {
        self.grid.borrow().as_ref().map(read).ok_or_else(kept_too_long)
    }

    fn write<T>(&self, host: &Host, write: impl FnOnce(&mut Grid) -> T) -> Result<T, Stop> {
        if self.belongs_to_run && host.phase.get() != Phase::Rule {
            return Err("game.draw and game.text can't write to the run's grids; write to a `:copy()`".into());
        }
        if self.is_constant && host.phase.get() != Phase::Loading {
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
    pub fn update<T>(&self, host: &Host, method: impl FnOnce(&mut Grid) -> Result<T, Stop>) -> Result<T, Stop> {
        let before = self.read(Grid::clone)?;
        let mut grid = before.clone();
        let result = method(&mut grid)?;
        if !grid.is_clone_of(&before) {
            self.write(host, |held| *held = grid)?;
        }
        Ok(result)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.release();
    }
}

fn kept_too_long() -> Stop {
    "this grid was kept outside `state` since an earlier command; read it from `state` each time".into()
}

pub fn install(grids: &Namespace) -> mlua::Result<()> {
    grids.plain("new", |host, args| {
        let grid = Grid::new(args.next("rows")?, args.next("cols")?, args.next::<Option<i32>>("fill")?.unwrap_or(0))?;
        host.meter.charge(grid.rows() + grid.cols())?;
        Ok(vec![value_of(grid)])
    })?;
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
            own.into_iter().map(entry).collect::<Result<_, Stop>>()?
        }
        (None, Some(manifest)) => map::legend(&manifest.cells),
        (None, None) => {
            return Err("Grid.from_map needs a legend while a script loads, since game.cells is not final yet".into());
        }
    };
    host.meter.charge(4 * text.len() + 20 * legend.len())?;
    let grid = map::to_grid(&text, &legend).map_err(|error| Stop::Map(error, text))?;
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
    Ok(vec![Value::list(board_text(manifest, grid).iter().map(|row| row.as_str().into()))])
}

fn charge_scan(host: &Host, grid: &Grid) -> Result<(), Stop> {
    host.meter.charge(grid.area() / 12 + 4 * grid.rows())
}

pub fn value_of(grid: Grid) -> Value {
    Value::Grid(Rc::new(grid))
}

/// A row, column or value, read without the copying that other arguments get.
#[inline]
fn quick_whole(value: &LuaValue, method: &str, name: &str) -> Result<i64, Stop> {
    match *value {
        LuaValue::Integer(whole) => Ok(whole),
        LuaValue::Number(number) if number.fract() == 0.0 => Ok(number as i64),
        LuaValue::Number(number) => Err(format!("Grid:{method}: `{name}` must be a whole number, not {number}").into()),
        _ => Err(format!("Grid:{method}: `{name}` must be a whole number, not {}", value.type_name()).into()),
    }
}

#[inline]
fn quick_cell(row: &LuaValue, col: &LuaValue, method: &str) -> Result<Cell, Stop> {
    let narrow = |whole: i64| whole.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Ok((narrow(quick_whole(row, method, "row")?), narrow(quick_whole(col, method, "col")?)))
}

fn neighbours(lua: &Lua, host: &Host, slot: &Slot, args: MultiValue) -> Result<mlua::Function, Stop> {
    let mut args = plain_args(lua, host, "Grid:neighbours", args)?;
    let cell = args.point()?;
    let shape = args.next::<Option<Shape>>("shape")?.unwrap_or(Shape::FOUR);
    let around = Neighbourhood { shape, wrap: args.next::<Option<bool>>("wrap")?.unwrap_or(false) };
    host.meter.charge(around.shape.offsets().len().pow(2) / 4 + 12 * around.shape.offsets().len())?;
    let mut found = slot.read(|grid| grid.neighbours(cell, &around))??.into_iter();
    Ok(lua.create_function_mut(move |_, ()| Ok(found.next().unzip()))?)
}

fn path(lua: &Lua, host: &Host, slot: &Slot, args: MultiValue) -> Result<LuaValue, Stop> {
    let mut args = plain_args(lua, host, "Grid:path", args)?;
    let Some(packed) = packed_path(host, &slot.read(Grid::clone)?, &mut args)? else { return Ok(LuaValue::Nil) };
    Ok(helper(lua, "unpack_cells")?.call(lua.create_string(packed)?)?)
}

impl UserData for LuaGrid {
    /// mlua's own `__index` runs some twenty Lua instructions, which would double the cost of `get`.
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field_with(MetaMethod::Index, |lua| helper(lua, "grid_index"));
        fields.add_meta_field_with(MetaMethod::ToString, |lua| helper(lua, "grid_name"));
    }
}

/// The grid that a method was called on.
#[inline]
fn this(grid: &LuaValue) -> Result<Rc<Slot>, Stop> {
    let slot = grid.as_userdata().and_then(|data| data.borrow_scoped(|grid: &LuaGrid| grid.0.clone()).ok());
    slot.ok_or_else(|| "a Grid's methods are called with a colon, as in `board:get(row, col)`".into())
}

/// What the prelude's `grid_index` looks in: the methods, then `grid_field` for any other key.
pub fn install_members(natives: &Namespace) -> mlua::Result<()> {
    let methods = Namespace { name: "Grid", table: natives.lua.create_table()?, ..*natives };
    methods.raw("get", |_, _, (grid, row, col): (LuaValue, LuaValue, LuaValue)| {
        let (slot, cell) = (this(&grid)?, quick_cell(&row, &col, "get")?);
        slot.read(|grid| grid.get(cell))
    })?;
    methods.raw("set", |_, host, (grid, row, col, value): (LuaValue, LuaValue, LuaValue, LuaValue)| {
        let (slot, cell) = (this(&grid)?, quick_cell(&row, &col, "set")?);
        let value =
            i32::try_from(quick_whole(&value, "set", "value")?).map_err(|_| "Grid:set: `value` must fit in 32 bits")?;
        Ok(slot.write(host, |grid| grid.set(cell, value))??)
    })?;
    methods.raw("neighbours", |lua, host, (grid, args): (LuaValue, _)| neighbours(lua, host, &*this(&grid)?, args))?;
    methods.raw("path", |lua, host, (grid, args): (LuaValue, _)| path(lua, host, &*this(&grid)?, args))?;
    for (name, method) in METHODS.into_iter().chain(ROUTINES) {
        let full_name = format!("Grid:{name}");
        methods.raw(name, move |lua, host, (grid, args): (LuaValue, _)| {
            let slot = this(&grid)?;
            call_plain(lua, host, &full_name, args, |args| slot.update(host, |grid| method(host, grid, args)))
        })?;
    }
    let known: Vec<String> = names(&methods.table).into_iter().chain(["rows".into(), "cols".into()]).collect();
    natives.raw("grid_field", move |_, _, (grid, key): (LuaValue, LuaValue)| match key.as_string() {
        Some(name) if name == "rows" => this(&grid)?.read(Grid::rows),
        Some(name) if name == "cols" => this(&grid)?.read(Grid::cols),
        Some(name) => Err(unknown("field of a Grid:", &name.to_string_lossy(), &known).into()),
        None => Err("a Grid's cells are read with :get(row, col)".into()),
    })?;
    natives.table.raw_set("grid_methods", methods.table)
}
