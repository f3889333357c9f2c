//! Remembers what calls did, by what they read. A rule that looked at three cells will do the same wherever those
//! three agree, so most positions of most puzzles are stepped with no Lua at all.
//!
//! It is a tree for each kind of call. A fork asks something of the position, and the answer picks the branch.

use rustc_hash::FxHashMap;

use crate::model::value::reads::{Part, Read};
use crate::search::state::codec::{REST, StateCodec};
use crate::search::state::position::{Position, Query};

/// Calls are traced until this many, and twice as many as were saved, have been in vain.
const TRIALS: u64 = 4000;
/// What the tree spends on a node, with its spare room.
const BYTES_PER_NODE: usize = 64;

type NodeId = u32;

const ROOT: NodeId = 0;

enum Node<T> {
    /// Part-way through an answer, or just made.
    Open,
    Fork(Query),
    Leaf(T),
}

pub struct Memo<T> {
    nodes: Vec<Node<T>>,
    branches: FxHashMap<(NodeId, i32), NodeId>,
    bytes: usize,
    most_bytes: usize,
    hits: u64,
    misses: u64,
}

impl<T> Memo<T> {
    pub fn new(most_bytes: usize) -> Self {
        Self { nodes: vec![Node::Open], branches: FxHashMap::default(), bytes: 0, most_bytes, hits: 0, misses: 0 }
    }

    /// Whether they save more than tracing costs.
    pub fn are_paying(&self) -> bool {
        self.misses < TRIALS + 2 * self.hits && self.most_bytes > 0
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// What the call numbered `call` gives at `position`, if that is known.
    #[inline]
    pub fn recall(&mut self, call: u32, position: &Position) -> Option<&T> {
        if !self.are_paying() {
            return None;
        }
        let found = self.follow(call, position).map(|leaf| &self.nodes[leaf as usize]);
        if let Some(Node::Leaf(result)) = found {
            self.hits += 1;
            return Some(result);
        }
        self.misses += 1;
        None
    }

    #[inline]
    fn follow(&self, call: u32, position: &Position) -> Option<NodeId> {
        let mut at = *self.branches.get(&(ROOT, call as i32))?;
        while let Node::Fork(query) = &self.nodes[at as usize] {
            position.answer(query, |word| self.branches.get(&(at, word)).map(|&next| at = next))?;
        }
        Some(at)
    }

    /// Notes that the call gave `result`, which holds `bytes`, having looked only at `queries`.
    pub fn learn(&mut self, call: u32, position: &Position, mut queries: Vec<Query>, result: T, bytes: usize) {
        if self.bytes > self.most_bytes {
            *self = Self { hits: self.hits, misses: self.misses, ..Self::new(self.most_bytes) };
        }
        self.bytes += bytes;
        let mut at = self.branch(ROOT, call as i32);
        queries.reverse();
        loop {
            let query = match &self.nodes[at as usize] {
                Node::Fork(query) => query.clone(),
                _ => match queries.pop() {
                    Some(query) => query,
                    None => return self.nodes[at as usize] = Node::Leaf(result),
                },
            };
            queries.retain(|other| *other != query);
            self.nodes[at as usize] = Node::Fork(query.clone());
            position.answer(&query, |word| {
                at = self.branch(at, word);
                Some(())
            });
        }
    }

    fn branch(&mut self, from: NodeId, word: i32) -> NodeId {
        *self.branches.entry((from, word)).or_insert_with(|| {
            self.nodes.push(Node::Open);
            self.bytes += BYTES_PER_NODE;
            self.nodes.len() as NodeId - 1
        })
    }
}

/// The encoded fields that `reads` cover. The host itself looks at the rest, and at the size of the board.
pub fn queries(codec: &StateCodec, reads: &[Read]) -> Vec<Query> {
    let mut found = vec![Query::FieldIndex(REST)];
    found.extend(codec.field(&"board".into()).map(|board| Query::FieldIndex(board.place)));
    for read in reads {
        match read {
            Read::EveryField => found.extend(codec.fields.iter().map(|field| Query::FieldIndex(field.place))),
            Read::Field(key) => found.extend(codec.field(key).map(|field| Query::FieldIndex(field.place))),
            Read::Grid(key, part) => {
                let Some(field) = codec.field(key) else { continue };
                found.extend(match *part {
                    Part::Cell(cell) => field.place_of(cell).map(Query::FieldIndex),
                    Part::Count(value) => Some(Query::Count(field.cells.clone(), value)),
                    Part::Find(value) => Some(Query::Find(field.cells.clone(), value)),
                    Part::Whole => Some(Query::All(field.cells.clone())),
                });
            }
        }
    }
    found
}
