//! Plain data into Lua.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::classes;
use super::lazy::Lazy;
use crate::grid::Grid;
use crate::model::limits;
use crate::model::value::{Key, Table, Value};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::phase::Phase;
use crate::script::vm::serial;
use crate::script::vm::slot::Slot;
use crate::script::vm::stack::{At, Heap, Item};

pub const STEPS_PER_VALUE: usize = 14;
pub const STEPS_PER_TABLE: usize = 60;
const STEPS_PER_GRID: usize = 150;
/// With fewer entries than this inside, a table is quicker to copy than to make lazy.
const FEWEST_FOR_LAZY: usize = 100;

pub struct ToLua<'a> {
    heap: &'a Heap<'a>,
    host: &'a Host,
    /// The call whose run this is a part of. Its grids are the run's own, which `draw` may not write and no variable may keep.
    call: Option<u64>,
    pub is_lazy: bool,
    /// Whether a table or grid may stand in two places.
    pub may_share: bool,
    /// The place of what has gone in, by its `Arc`'s address. It is nil until it is needed.
    given: At,
    /// In a call's run, the serial number of the next table or grid.
    serial: Cell<u32>,
}

/// The room that a table gets: for its items from 1 on, and for the rest.
pub fn room(table: &Table) -> (usize, usize) {
    let listed = table.entries().zip(1..).take_while(|((key, _), place)| *key == Key::Int(*place)).count();
    (listed, table.len() - listed)
}

impl<'a> ToLua<'a> {
    /// Like [`Self::for_call`], it leaves a value of its own below those that it gives.
    pub fn loose(heap: &'a Heap<'a>, host: &'a Host) -> Self {
        heap.push_nil();
        Self { heap, host, call: None, is_lazy: false, may_share: true, given: heap.top(), serial: Cell::new(0) }
    }

    pub fn for_call(heap: &'a Heap<'a>, host: &'a Host, call: u64) -> Self {
        Self { call: Some(call), ..Self::loose(heap, host) }
    }

    /// For what is inside a lazy table.
    pub fn inside(heap: &'a Heap<'a>, host: &'a Host, lazy: &Lazy) -> Self {
        Self { is_lazy: true, may_share: false, ..Self::for_call(heap, host, lazy.call()) }
    }

    /// Pushes one value.
    #[inline]
    pub fn give(&self, value: &Value) -> Result<(), ScriptError> {
        match value {
            Value::Nil => self.heap.push_nil(),
            Value::Bool(flag) => self.heap.push_flag(*flag),
            Value::Int(whole) => self.heap.push_whole(*whole),
            Value::Float(number) => self.heap.push_number(*number),
            Value::Text(bytes) => self.give_text(bytes)?,
            Value::Grid(grid) => self.give_object(value, grid, || self.give_grid(grid))?,
            Value::Table(table) => match table.class_referred_to() {
                Some(class) => classes::push(self.heap, self.host, class)?,
                None => self.give_object(value, table, || self.give_table(table))?,
            },
        }
        Ok(())
    }

    /// The same for a part of the run.
    #[inline]
    pub fn give_numbered(&self, value: &Value, serial: u32) -> Result<(), ScriptError> {
        self.serial.set(serial);
        self.give(value)
    }

    #[inline]
    pub fn give_key(&self, key: &Key) -> Result<(), ScriptError> {
        match key {
            Key::Int(place) => self.heap.push_whole(*place),
            Key::Text(bytes) => self.give_text(bytes)?,
        }
        Ok(())
    }

    /// Writes one entry to a table.
    #[inline]
    pub fn give_entry(&self, table: At, key: &Key, value: &Value) -> Result<(), ScriptError> {
        if self.call.is_some() && matches!(value, Value::Table(_) | Value::Grid(_)) {
            self.serial.set(serial::of_entry(self.heap.serial(table).unwrap_or_default(), key));
        }
        if let Key::Int(place) = key {
            self.give(value)?;
            self.heap.set_at(table, *place);
        } else {
            self.give_key(key)?;
            self.give(value)?;
            self.heap.set(table);
        }
        Ok(())
    }

    fn give_text(&self, bytes: &[u8]) -> Result<(), ScriptError> {
        self.host.meter.charge(bytes.len() / limits::BYTES_PER_VALUE)?;
        self.heap.push_text(bytes);
        Ok(())
    }

    fn is_for_this_call(&self) -> bool {
        self.call == Some(self.host.calls_made.get())
    }

    fn give_object<T>(
        &self,
        value: &Value,
        object: &Arc<T>,
        push: impl FnOnce() -> Result<(), ScriptError>,
    ) -> Result<(), ScriptError> {
        let heap = self.heap;
        heap.reserve(0)?;
        // Only an `Arc` with several owners can stand in two places.
        let address = (self.may_share && Arc::strong_count(object) > 1).then_some(Arc::as_ptr(object) as i64);
        if let Some(address) = address {
            if matches!(heap.item(self.given), Item::Nil) {
                heap.push_table(0, 0);
                heap.replace(self.given);
            }
            if heap.get_at(self.given, address) {
                return Ok(());
            }
            heap.pop(1);
        }
        if self.call.is_some() { serial::uncounted(push) } else { push() }?;
        if let Some(address) = address {
            heap.push_copy(-1);
            heap.set_at(self.given, address);
        }
        if self.is_for_this_call() {
            self.host.registry.scope.borrow_mut().origins.insert(heap.address(-1), value.clone());
        }
        Ok(())
    }

    fn give_table(&self, table: &Arc<Table>) -> Result<(), ScriptError> {
        if let Some(call) = self.call
            && self.is_lazy
            && table.deep_len() >= FEWEST_FOR_LAZY
            && table.class().map_or(Ok(true), |class| self.may_be_lazy(table, class))?
        {
            self.host.meter.charge(STEPS_PER_TABLE)?;
            Lazy::push(self.heap, self.host, table.clone(), call, self.serial.get());
            return Ok(());
        }
        self.host.meter.charge(STEPS_PER_TABLE + STEPS_PER_VALUE * table.len())?;
        let (listed, others) = room(table);
        self.heap.push_table(listed, others);
        let at = self.heap.top();
        if self.call.is_some() {
            self.heap.set_serial(at, self.serial.get());
        }
        table.entries().try_for_each(|(key, value)| self.give_entry(at, key, value))?;
        table.class().map_or(Ok(()), |class| classes::set(self.heap, self.host, at, class))
    }

    /// Each use of a method on a lazy object costs a call, so it must have many entries of its own.
    fn may_be_lazy(&self, object: &Table, class: &str) -> Result<bool, ScriptError> {
        Ok(object.len() >= FEWEST_FOR_LAZY && classes::is_plain(self.heap, self.host, class)?)
    }

    fn give_grid(&self, grid: &Grid) -> Result<(), ScriptError> {
        let host = self.host;
        let has_room = || Slot::has_room_for(grid, host.grid_cells.get());
        if !has_room() {
            // One pass runs the finalisers of dead grids.
            self.heap.collect_garbage();
        }
        if !has_room() {
            let most = limits::GRID_CELLS;
            return Err(ScriptError::Limit(format!(
                "the script's grids took too much memory; together they may hold {most} cells"
            )));
        }
        host.meter.charge(STEPS_PER_GRID)?;
        let phase = if self.call.is_some() { Phase::Rule } else { host.status.phase.get() };
        let mut slot = Slot::new(grid.clone(), self.call.is_some(), phase, host.grid_cells.clone());
        slot.watch = host.tracer.field_of(grid).map(|field| (field, host.tracer.clone()));
        let slot = Rc::new(slot);
        if self.is_for_this_call() {
            host.registry.scope.borrow_mut().grids.push(slot.clone());
        } else if self.call.is_some() {
            slot.retire();
        }
        serial::uncounted(|| self.push_grid_metatable(grid));
        self.heap.push_held(slot);
        self.heap.set_serial(-1, if self.call.is_some() { self.serial.get() } else { serial::next() });
        Ok(())
    }

    /// Each size has its own, so that `rows`, `cols` and the methods are all found with no call.
    fn push_grid_metatable(&self, grid: &Grid) {
        let (heap, size) = (self.heap, (grid.rows() * (Grid::MAX_SIDE + 1) + grid.cols()) as i64);
        heap.push_kept(&self.host.registry.grid_metatables);
        let by_size = heap.top();
        if !heap.get_at(by_size, size) {
            heap.pop(1);
            self.push_new_grid_metatable(grid);
            heap.push_copy(-1);
            heap.set_at(by_size, size);
        }
        heap.replace(by_size);
    }

    fn push_new_grid_metatable(&self, grid: &Grid) {
        let heap = self.heap;
        heap.push_kept(&self.host.registry.grid_pattern);
        self.copy_top();
        heap.push_text(b"__index");
        heap.push_copy(-1);
        heap.get(-3);
        self.copy_top();
        for (name, side) in [("rows", grid.rows()), ("cols", grid.cols())] {
            heap.push_text(name.as_bytes());
            heap.push_whole(side as i64);
            heap.set(-3);
        }
        heap.push_kept(&self.host.registry.grid_others);
        heap.set_metatable(-2);
        heap.set(-3);
    }

    /// Turns the table on top into a shallow copy.
    fn copy_top(&self) {
        let (heap, source) = (self.heap, self.heap.top());
        heap.push_table(0, 8);
        heap.push_nil();
        while heap.next(source) {
            heap.push_copy(-2);
            heap.push_copy(-2);
            heap.set(source + 1);
            heap.pop(1);
        }
        heap.replace(source);
    }
}
