//! Notices when a script changes a table or a variable that earlier scripts made.

use std::hash::{Hash, Hasher};

use mlua::{Table as LuaTable, Value as LuaValue};
use rustc_hash::{FxHashSet, FxHasher};

use crate::script::error::ScriptError;
use crate::script::fault::PRELUDE;
use crate::script::vm::Vm;
use crate::script::vm::census::hash_item;
use crate::script::vm::stack::{At, Heap, Item, Stack};

/// Tables, functions and grids, each with a digest of what it held.
pub struct Objects {
    /// It keeps them alive, so that no other takes the address of one.
    list: LuaTable,
    digests: Vec<u64>,
}

impl Objects {
    /// All that can be reached from `roots`, but not through `closed`, nor through any table inside `ignored`.
    pub fn reached(
        vm: &Vm,
        roots: Vec<LuaValue>,
        closed: &[LuaTable],
        mut ignored: Vec<LuaValue>,
    ) -> Result<Self, ScriptError> {
        let mut seen: FxHashSet<usize> = closed.iter().map(|table| table.to_pointer().addr()).collect();
        while let Some(value) = ignored.pop() {
            if let Some(table) = value.as_table().filter(|table| seen.insert(table.to_pointer().addr())) {
                ignored.extend(table.pairs::<LuaValue, LuaValue>().flatten().map(|(_, inside)| inside));
            }
        }
        let list = vm.lua.create_sequence_from([vm.lua.create_sequence_from(roots)?])?;
        let digests = with_list(vm, &list, |heap, list| {
            let (mut digests, mut count) = (Vec::new(), 1);
            while digests.len() < count {
                heap.get_at(list, digests.len() as i64 + 1);
                digests.push(digest(heap, vm, &mut |at| {
                    if seen.insert(heap.address(at)) {
                        count += 1;
                        heap.push_copy(at);
                        heap.set_at(list, count as i64);
                    }
                }));
            }
            digests
        })?;
        Ok(Self { list, digests })
    }

    pub fn have_changed(&self, vm: &Vm) -> Result<bool, ScriptError> {
        with_list(vm, &self.list, |heap, list| {
            self.digests.iter().zip(1..).any(|(&before, place)| {
                heap.get_at(list, place);
                digest(heap, vm, &mut |_| ()) != before
            })
        })
    }
}

/// The place, from 0, of the upvalue of `function` that holds `wanted`.
pub fn upvalue_holding(vm: &Vm, function: &LuaValue, wanted: &LuaValue) -> Result<Option<usize>, ScriptError> {
    Stack::of(&vm.lua, |stack| {
        stack.push_value(function)?;
        let function = stack.top();
        let mut addresses = (1..).map_while(|number| {
            stack.push_variable(function, number)?;
            let address = stack.address(-1);
            stack.pop(1);
            Some(address)
        });
        Ok(addresses.position(|address| address == wanted.to_pointer().addr()))
    })
}

fn with_list<T>(vm: &Vm, list: &LuaTable, work: impl FnOnce(&Heap, At) -> T) -> Result<T, ScriptError> {
    let kept = vm.lua.create_registry_value(list)?;
    Stack::of(&vm.lua, |stack| {
        stack.allocating(|heap| {
            heap.push_kept(&kept);
            Ok(work(heap, heap.top()))
        })
    })
}

/// Pops an object, and gives `meet` each object that it holds. The order of a table's entries plays no part.
fn digest(heap: &Heap, vm: &Vm, meet: &mut dyn FnMut(At)) -> u64 {
    let (object, mut sum) = (heap.top(), 0u64);
    let mut add = |number: i32, count: At| {
        let mut hasher = FxHasher::default();
        number.hash(&mut hasher);
        for at in heap.top() - count + 1..=heap.top() {
            if hash_item(heap, at, &mut hasher) {
                meet(at);
            }
        }
        sum = sum.wrapping_add(hasher.finish());
        heap.pop(1);
    };
    if let Item::Table = heap.item(object) {
        heap.push_nil();
        while heap.next(object) {
            add(0, 2);
        }
        if heap.metatable_address(object) != Some(vm.host.registry.watch_address) && heap.push_metatable(object) {
            add(-1, 1);
        }
    } else if heap.chunk_of(object).is_some_and(|chunk| !chunk.ends_with(PRELUDE.as_bytes())) {
        (1..).take_while(|&number| heap.push_variable(object, number).is_some()).for_each(|number| add(number, 1));
    }
    heap.pop(1);
    sum
}
