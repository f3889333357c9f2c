//! What taking a value would cost, for when nobody will look at the copy.

use super::to_lua::{STEPS_PER_TABLE, STEPS_PER_VALUE};
use crate::model::limits;
use crate::script::vm::slot::Slot;
use crate::script::vm::stack::{At, Item, Stack};

/// So few that no limit is near, and that looking through them is quick.
const MOST_OBJECTS: usize = 60;
const MOST_VALUES: usize = 1000;

pub struct Weight {
    pub steps: usize,
    /// As `Value::size` counts it.
    pub size: usize,
    met: [usize; MOST_OBJECTS],
    objects: usize,
}

/// `None` unless the value is small, plain and shares nothing. Then it must be taken to know.
pub fn weigh(stack: &Stack, at: At) -> Option<Weight> {
    let (mut weight, top) = (Weight { steps: 0, size: 0, met: [0; MOST_OBJECTS], objects: 0 }, stack.top());
    stack.reserve(2 * MOST_OBJECTS).ok()?;
    let is_plain = weight.add(stack, at).is_some();
    stack.set_top(top);
    is_plain.then_some(weight)
}

fn is_short(text: &[u8]) -> bool {
    text.len() < limits::BYTES_PER_VALUE
}

impl Weight {
    fn add(&mut self, stack: &Stack, at: At) -> Option<()> {
        self.size += 1;
        match stack.item(at) {
            Item::Text(text) if !is_short(&text) => return None,
            Item::Table => self.add_table(stack, at)?,
            Item::Other => {
                self.meet(stack.address(at))?;
                self.size += stack.held::<Slot>(at)?.peek(|grid| grid.area() / limits::CELLS_PER_VALUE).ok()?;
            }
            _ => {}
        }
        (self.size <= MOST_VALUES).then_some(())
    }

    fn add_table(&mut self, stack: &Stack, at: At) -> Option<()> {
        self.meet(stack.address(at))?;
        if stack.metatable_address(at).is_some() {
            return None;
        }
        self.steps += STEPS_PER_TABLE;
        let value = stack.top() + 2;
        stack.push_nil();
        while stack.next(at) {
            match stack.item(value - 1) {
                Item::Whole(_) => {}
                Item::Text(name) if is_short(&name) => {}
                _ => return None,
            }
            self.steps += STEPS_PER_VALUE;
            self.add(stack, value)?;
            stack.pop(1);
        }
        Some(())
    }

    fn meet(&mut self, address: usize) -> Option<()> {
        if self.met[..self.objects].contains(&address) {
            return None;
        }
        *self.met.get_mut(self.objects)? = address;
        self.objects += 1;
        Some(())
    }
}
