//! What a lazy table stands for, and what a script has done to it so far.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::model::value::{Key, Table};
use crate::script::host::Host;
use crate::script::vm::stack::{At, Heap, Stack};

pub struct Lazy {
    pub origin: Arc<Table>,
    /// The call that it was made for.
    call: u64,
    /// The keys for which the Lua table is right, whether it holds them or not.
    pub touched: RefCell<FxHashSet<Key>>,
    /// What would have shaped a whole table, in order.
    pub events: RefCell<Vec<Event>>,
    /// How many items have been added to the end of a list.
    pub appended: Cell<usize>,
    /// Whether a number has been added that does not follow the last.
    pub has_gap: Cell<bool>,
    /// The keys whose latest event is their removal.
    pub removed: RefCell<FxHashSet<Key>>,
    effort: Cell<usize>,
}

pub enum Event {
    Added(Key),
    Removed(Key),
    Measured,
}

impl Lazy {
    pub fn push(heap: &Heap, host: &Host, origin: Arc<Table>, call: u64, serial: u32) {
        let (touched, events, appended, has_gap, removed, effort) = Default::default();
        heap.push_table(0, 0);
        heap.set_serial(-1, serial);
        heap.push_kept(&host.registry.lazy);
        heap.set_metatable(-2);
        let lazy = Rc::new(Self { origin, call, touched, events, appended, has_gap, removed, effort });
        host.registry.lazy_records.borrow_mut().insert(heap.address(-1), lazy);
    }

    /// For a table that is filled or collected.
    pub fn forget(stack: &Stack, host: &Host, table: At) {
        host.registry.lazy_records.borrow_mut().remove(&stack.address(table));
    }

    #[inline]
    pub fn of(stack: &Stack, host: &Host, table: At) -> Option<Rc<Self>> {
        if stack.metatable_address(table)? != host.registry.lazy_address {
            return None;
        }
        host.registry.lazy_records.borrow().get(&stack.address(table))?.clone().downcast().ok()
    }

    pub fn call(&self) -> u64 {
        self.call
    }

    /// Counts slow work. Returns whether there has been so much that filling the table is better.
    pub fn is_worn_by(&self, effort: usize) -> bool {
        self.effort.update(|before| before + effort);
        self.effort.get() > 8 + self.origin.len() / 8
    }
}
