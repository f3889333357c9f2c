//! Notes what a call reads of `state`. A call is a pure function, so it does the same wherever those reads agree.

use std::cell::{Cell, RefCell};

use crate::grid::Grid;
use crate::model::value::reads::Read;
use crate::model::value::{Key, Value};

/// A call that reads more than this is not worth remembering.
const MOST_READS: usize = 400;

#[derive(Default)]
pub struct Tracer {
    is_on: Cell<bool>,
    /// The address in Lua of `state`.
    state: Cell<usize>,
    /// The grids that are fields of `state`, each with its address.
    grids: RefCell<Vec<(Key, usize)>>,
    reads: RefCell<Vec<Read>>,
}

impl Tracer {
    pub fn begin(&self, state: &Value) {
        let fields = state.as_table().into_iter().flat_map(|table| table.entries());
        let grids = fields.filter_map(|(key, value)| Some((key.clone(), std::ptr::from_ref(value.as_grid()?).addr())));
        self.grids.replace(grids.collect());
        self.is_on.set(true);
    }

    /// The reads in order, unless there were too many.
    pub fn end(&self) -> Option<Vec<Read>> {
        self.is_on.set(false);
        self.state.set(0);
        self.grids.take();
        Some(self.reads.take()).filter(|reads| reads.len() <= MOST_READS)
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on.get()
    }

    pub fn watch_state(&self, address: usize) {
        self.state.set(address);
    }

    /// The field of `state` that `grid` is, while a call is traced.
    pub fn field_of(&self, grid: &Grid) -> Option<Key> {
        let address = std::ptr::from_ref(grid).addr();
        self.grids.borrow().iter().find(|known| known.1 == address).map(|known| known.0.clone())
    }

    pub fn grid_fields(&self) -> Vec<Key> {
        self.grids.borrow().iter().map(|known| known.0.clone()).collect()
    }

    pub fn has_read(&self, field: &Key) -> bool {
        let reads = self.reads.borrow();
        reads.contains(&Read::EveryField) || reads.contains(&Read::Field(field.clone()))
    }

    /// Notes a read of the table at `address`, if that is `state`.
    #[inline]
    pub fn note_of_table(&self, address: usize, read: impl FnOnce() -> Read) {
        if address == self.state.get() {
            self.note(read());
        }
    }

    #[cold]
    pub fn note(&self, read: Read) {
        let mut reads = self.reads.borrow_mut();
        if reads.len() <= MOST_READS {
            reads.push(read);
        }
    }
}
