//! What the host keeps in Lua's registry and beside it, so that copying plain data finds it quickly.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Lua, RegistryKey, Table};
use rustc_hash::FxHashMap;

use super::slot::Slot;
use super::stack::finaliser;
use crate::model::value::{Key, Value};

const RECENT_TEXTS: usize = 256;
/// Lists that are used again keep room for this many.
const ROOM_KEPT: usize = 100;
const LONGEST_RECENT_TEXT: usize = 40;

pub struct Registry {
    /// The metatable of every lazy table, and its address.
    pub lazy: RegistryKey,
    pub lazy_address: usize,
    /// By a lazy table's address, what it stands for, until it is filled or collected. A table of Lua's would be slow:
    /// each call's `state` has the same serial number, and so the same hash.
    pub lazy_records: RefCell<FxHashMap<usize, Rc<dyn Any>>>,
    /// The metatable of a table that has gained no key since `next` put its keys in order, and its address.
    pub watch: RegistryKey,
    pub watch_address: usize,
    /// The metatable of a Rust value that no script sees.
    pub hidden: RegistryKey,
    /// By size, the metatable of grids. Its values are weak.
    pub grid_metatables: RegistryKey,
    /// What each of those starts as a copy of. Its `__index` holds the commonest methods.
    pub grid_pattern: RegistryKey,
    /// The metatable of that `__index`, which finds the other methods.
    pub grid_others: RegistryKey,
    /// `game.classes`, as it was when loading ended.
    pub classes: RegistryKey,
    /// The functions that only look, as they were then, by names such as `search.moves` and `clipboard.copy`.
    pub search: RegistryKey,
    pub scope: RefCell<CallScope>,
    pub notes: RefCell<Notes>,
    recent_texts: RefCell<[Option<Arc<[u8]>>; RECENT_TEXTS]>,
}

/// What the call under way has been given of the run.
#[derive(Default)]
pub struct CallScope {
    /// By its address, what each Lua table or grid was made from.
    pub origins: FxHashMap<usize, Value>,
    pub grids: Vec<Rc<Slot>>,
}

/// A place at which a table or grid was met, by its number in [`Notes::places`]. `None` is outside any table.
pub type TableOrigin = Option<usize>;

/// What is noted while data is taken out of Lua.
#[derive(Default)]
pub struct Notes {
    /// What has come out, which is nil while its inside is still being read, and where it was first met.
    pub taken: FxHashMap<usize, (Value, TableOrigin)>,
    /// Each is a key in the table at another place.
    pub places: Vec<(TableOrigin, Key)>,
    /// The places of what was met twice.
    pub shared: Vec<TableOrigin>,
    /// Those of the tables that are being read, the innermost last.
    pub entries: Vec<(Key, Value)>,
}

impl Notes {
    pub fn clear(&mut self) {
        if self.taken.len().max(self.shared.len()).max(self.entries.capacity()) > ROOM_KEPT {
            *self = Self::default();
        }
        self.taken.clear();
        self.places.clear();
        self.shared.clear();
        self.entries.clear();
    }
}

impl Registry {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let keep = |table: Table| lua.create_registry_value(table);
        let weak = |mode: &str| {
            let table = lua.create_table()?;
            table.set_metatable(Some(lua.create_table_from([("__mode", mode)])?))?;
            keep(table)
        };
        let finalising = || keep(lua.create_table_from([("__gc", finaliser(lua)?)])?);
        let (lazy, watch) = (lua.create_table()?, lua.create_table()?);
        Ok(Self {
            lazy_address: lazy.to_pointer() as usize,
            lazy: keep(lazy)?,
            lazy_records: RefCell::default(),
            watch_address: watch.to_pointer() as usize,
            watch: keep(watch)?,
            hidden: finalising()?,
            grid_metatables: weak("v")?,
            grid_pattern: finalising()?,
            grid_others: keep(lua.create_table()?)?,
            classes: keep(lua.create_table()?)?,
            search: keep(lua.create_table()?)?,
            scope: RefCell::default(),
            notes: RefCell::default(),
            recent_texts: RefCell::new([const { None }; RECENT_TEXTS]),
        })
    }

    /// A copy of a Lua string. Lua keeps one of each short string, and most are names, so the last copy often does.
    pub fn text(&self, bytes: &[u8]) -> Arc<[u8]> {
        if bytes.len() > LONGEST_RECENT_TEXT {
            return bytes.into();
        }
        let address = bytes.as_ptr() as usize;
        match &mut self.recent_texts.borrow_mut()[(address >> 4 ^ address >> 12) % RECENT_TEXTS] {
            Some(recent) if **recent == *bytes => recent.clone(),
            other => other.insert(bytes.into()).clone(),
        }
    }

    /// The next call gets new grids, so writing to this one's would be lost without a word.
    pub fn end_call(&self) {
        let mut scope = self.scope.borrow_mut();
        for slot in scope.grids.drain(..) {
            slot.retire();
        }
        scope.origins.clear();
        scope.origins.shrink_to(ROOM_KEPT);
    }
}
