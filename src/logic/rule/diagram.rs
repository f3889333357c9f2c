//! The allowed sequences of values along a scope, as a decision diagram. Sums, lines of sight, runs and a script's own
//! tests all become one.

use rustc_hash::FxHashMap;

use super::domain::{Mask, Scratch, Strike, refill};

const MOST_STATES: usize = 400_000;
const FEWEST_EDGES_OF_LARGE: usize = 64;
const END: u32 = 0;

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    /// In the scope.
    place: u32,
    values: Mask,
}

pub struct Diagram {
    /// A node's edges come after all those below it.
    edges: Vec<Edge>,
    /// `None` if no sequence is allowed.
    root: Option<u32>,
}

struct Builder<'a> {
    length: usize,
    values: usize,
    step: &'a dyn Fn(usize, u64, usize) -> Option<u64>,
    accepts: &'a dyn Fn(u64) -> bool,
    by_state: FxHashMap<(usize, u64), Option<u32>>,
    by_edges: FxHashMap<Vec<(u32, Mask)>, u32>,
    edges: Vec<Edge>,
}

impl Builder<'_> {
    fn node(&mut self, place: usize, state: u64) -> Option<u32> {
        if place == self.length || self.by_state.len() > MOST_STATES {
            return (self.accepts)(state).then_some(END);
        }
        if let Some(&known) = self.by_state.get(&(place, state)) {
            return known;
        }
        let mut ways: Vec<(u32, Mask)> = Vec::new();
        for value in 0..self.values {
            let Some(to) = (self.step)(place, state, value).and_then(|next| self.node(place + 1, next)) else {
                continue;
            };
            match ways.iter_mut().find(|way| way.0 == to) {
                Some(way) => way.1 |= 1 << value,
                None => ways.push((to, 1 << value)),
            }
        }
        let from = self.by_edges.len() as u32 + 1;
        let add = |ways: &Vec<(u32, Mask)>| {
            self.edges.extend(ways.iter().map(|&(to, values)| Edge { from, to, place: place as u32, values }));
            from
        };
        let node = (!ways.is_empty()).then(|| *self.by_edges.entry(ways).or_insert_with_key(add));
        self.by_state.insert((place, state), node);
        node
    }
}

impl Diagram {
    /// Of a machine that starts in state 0. `step` gets a place, a state and a value. It is `None` if that is too large.
    pub fn new(
        length: usize,
        values: usize,
        step: &dyn Fn(usize, u64, usize) -> Option<u64>,
        accepts: &dyn Fn(u64) -> bool,
    ) -> Option<Self> {
        let (by_state, by_edges) = Default::default();
        let mut builder = Builder { length, values, step, accepts, by_state, by_edges, edges: Vec::new() };
        let root = builder.node(0, 0);
        (builder.by_state.len() <= MOST_STATES).then_some(Self { edges: builder.edges, root })
    }

    pub fn is_large(&self) -> bool {
        self.edges.len() >= FEWEST_EDGES_OF_LARGE
    }

    pub fn size(&self) -> usize {
        self.edges.len()
    }

    pub(super) fn prune(
        &self,
        scope: &[usize],
        domains: &[Mask],
        scratch: &mut Scratch,
        out: &mut Vec<Strike>,
    ) -> bool {
        let Some(root) = self.root else { return false };
        const REACHED: u8 = 1;
        const ALIVE: u8 = 3;
        scratch.work += 2 * self.edges.len() as u64;
        let [own, supported, open, _] = &mut scratch.numbers;
        own.clear();
        own.extend(scope.iter().map(|&unknown| domains[unknown]));
        let flags = refill(&mut scratch.flags, root as usize + 1, 0);
        flags[root as usize] = REACHED;
        let (open, mut count) = (refill(open, self.edges.len() + 1, 0), 0);
        for (at, edge) in self.edges.iter().enumerate().rev() {
            let is_open = flags[edge.from as usize] & u8::from(own[edge.place as usize] & edge.values != 0);
            flags[edge.to as usize] |= is_open;
            open[count] = at as u32;
            count += usize::from(is_open);
        }
        if flags[END as usize] == 0 {
            return false;
        }
        flags[END as usize] = ALIVE;
        let supported = refill(supported, scope.len(), 0);
        for edge in open[..count].iter().rev().map(|&at| &self.edges[at as usize]) {
            if flags[edge.to as usize] == ALIVE {
                flags[edge.from as usize] = ALIVE;
                supported[edge.place as usize] |= edge.values;
            }
        }
        out.extend((0..scope.len()).filter(|&at| own[at] & !supported[at] != 0).map(|at| (scope[at], supported[at])));
        true
    }
}
