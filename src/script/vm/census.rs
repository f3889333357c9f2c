//! Takes a [`Census`], by walking the tables and variables of the scripts.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::slot::Slot;
use super::stack::{At, Heap, Item};
use crate::model::value::census::Census;
use crate::script::fault::PRELUDE;

/// Starts from the fields of three tables.
pub fn take(heap: &Heap, game: At, modules: At, globals: At, watch_address: usize) -> Census {
    heap.push_table(0, 0);
    let mut walk = Walk {
        heap,
        watch_address,
        holders: Vec::new(),
        size: 0,
        queue: heap.top(),
        holder_of_queued: Vec::new(),
        seen: FxHashSet::from_iter([heap.address(game), heap.address(globals)]),
    };
    walk.add_roots(game, "game.");
    walk.add_roots(modules, "");
    walk.add_roots(globals, "");
    walk.finish()
}

/// Returns whether it is a table or a function, of which only the address is hashed.
pub fn hash_item(heap: &Heap, at: At, digest: &mut FxHasher) -> bool {
    match heap.item(at) {
        Item::Nil => 0u8.hash(digest),
        Item::Flag(flag) => (1u8, flag).hash(digest),
        Item::Whole(whole) => (2u8, whole).hash(digest),
        Item::Number(number) => (3u8, number.to_bits()).hash(digest),
        Item::Text(bytes) => (4u8, &*bytes).hash(digest),
        Item::Table | Item::Other => {
            heap.address(at).hash(digest);
            let Some(slot) = heap.held::<Slot>(at) else { return true };
            slot.peek(|grid| grid.hash(digest)).ok();
        }
    }
    false
}

struct Walk<'a> {
    heap: &'a Heap<'a>,
    /// Of a metatable that no script sees.
    watch_address: usize,
    holders: Vec<(String, FxHasher)>,
    size: usize,
    /// A Lua list of the tables and functions that have been met.
    queue: At,
    holder_of_queued: Vec<usize>,
    seen: FxHashSet<usize>,
}

impl Walk<'_> {
    fn add_roots(&mut self, table: At, prefix: &str) {
        let heap = self.heap;
        heap.push_nil();
        while heap.next(table) {
            let name = match heap.item(-2) {
                Item::Text(name) => format!("{prefix}{}", String::from_utf8_lossy(&name)),
                _ => format!("{prefix}?"),
            };
            if name != "state" && name != "profile" {
                let holder = self.add_holder(name);
                self.add(-1, holder);
            }
            heap.pop(1);
        }
    }

    fn add_holder(&mut self, name: String) -> usize {
        self.holders.push((name, FxHasher::default()));
        self.holders.len() - 1
    }

    fn add(&mut self, at: At, holder: usize) {
        let heap = self.heap;
        self.size += 1;
        if hash_item(heap, at, &mut self.holders[holder].1) && self.seen.insert(heap.address(at)) {
            self.holder_of_queued.push(holder);
            heap.push_copy(at);
            heap.set_at(self.queue, self.holder_of_queued.len() as i64);
        }
    }

    fn finish(mut self) -> Census {
        let (heap, mut done) = (self.heap, 0);
        while let Some(&holder) = self.holder_of_queued.get(done) {
            done += 1;
            heap.get_at(self.queue, done as i64);
            if heap.is_table(-1) {
                self.add_entries(heap.top(), holder);
            } else if heap.chunk_of(-1).is_some_and(|chunk| !chunk.ends_with(PRELUDE.as_bytes())) {
                self.add_variables(heap.top());
            }
            heap.pop(1);
        }
        let holders = self.holders.into_iter().map(|(name, digest)| (name, digest.finish())).collect();
        Census { holders, size: self.size }
    }

    fn add_entries(&mut self, table: At, holder: usize) {
        let heap = self.heap;
        heap.push_nil();
        while heap.next(table) {
            self.add(-2, holder);
            self.add(-1, holder);
            heap.pop(1);
        }
        if heap.metatable_address(table) != Some(self.watch_address) && heap.push_metatable(table) {
            self.add(-1, holder);
            heap.pop(1);
        }
    }

    fn add_variables(&mut self, function: At) {
        let heap = self.heap;
        for name in (1..).map_while(|number| heap.push_variable(function, number)) {
            let holder = self.add_holder(name);
            self.add(-1, holder);
            heap.pop(1);
        }
    }
}
