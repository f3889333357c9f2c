//! Remembers what calls did, by what they read. A rule that looked at three cells will do the same wherever those
//! three agree, so most positions of most puzzles are stepped with no Lua at all.
//!
//! It is a tree for each kind of call. A fork asks something of the position, and the answer picks the branch.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Tracing stops once the misses reach this number plus twice the hits.
const TRIALS: u64 = 4000;

/// A position that can be asked what a rule has read.
pub trait Subject<Q> {
    /// Gives `take` the answer a word at a time, until it returns `None`. No answer is the start of another.
    fn answer(&self, query: &Q, take: impl FnMut(i32) -> Option<()>) -> Option<()>;
}

type NodeId = u32;

/// No node leads to the first, so this stands for none.
const NONE: NodeId = 0;

#[derive(Clone, Copy, Default)]
enum Kind {
    /// Part-way through an answer, or just made.
    #[default]
    Open,
    Fork(u32),
    Leaf(u32),
}

/// Most nodes have one branch, to the node made next. It is kept here, so that following it needs no lookup.
#[derive(Clone, Copy, Default)]
struct Node {
    kind: Kind,
    word: i32,
    next: NodeId,
}

pub struct Memo<Q, T> {
    roots: FxHashMap<u64, NodeId>,
    nodes: Vec<Node>,
    other_branches: FxHashMap<(NodeId, i32), NodeId>,
    queries: IndexSet<Q, FxBuildHasher>,
    results: Vec<T>,
    result_bytes: usize,
    most_bytes: usize,
}

/// How often a memo has had the answer.
#[derive(Clone, Copy, Default)]
pub struct HitRate {
    pub hits: u64,
    pub misses: u64,
}

impl HitRate {
    /// Whether the memo saves more than tracing costs.
    #[inline]
    pub fn is_paying(self) -> bool {
        self.misses < TRIALS + 2 * self.hits
    }

    #[inline]
    pub fn note<T>(&mut self, found: Option<T>) -> Option<T> {
        *(if found.is_some() { &mut self.hits } else { &mut self.misses }) += 1;
        found
    }
}

impl<Q: Clone + Eq + Hash, T> Memo<Q, T> {
    /// Past `most_bytes`, it forgets everything.
    pub fn new(most_bytes: usize) -> Self {
        let (roots, other_branches, queries, results) = Default::default();
        Self { roots, nodes: vec![Node::default()], other_branches, queries, results, result_bytes: 0, most_bytes }
    }

    pub fn forget(&mut self) {
        *self = Self::new(self.most_bytes);
    }

    pub fn bytes(&self) -> usize {
        let branches = self.other_branches.capacity() + self.roots.capacity();
        size_of_val(&*self.nodes) + size_of::<Node>() * branches + size_of_val(&*self.results) + self.result_bytes
    }

    /// What the call numbered `call` gives at `position`, if that is known.
    #[inline(always)]
    pub fn recall(&self, call: u64, position: &impl Subject<Q>) -> Option<&T> {
        let mut at = *self.roots.get(&call)?;
        loop {
            match self.nodes[at as usize].kind {
                Kind::Open => return None,
                Kind::Leaf(result) => return Some(&self.results[result as usize]),
                Kind::Fork(query) => position.answer(&self.queries[query as usize], |word| {
                    let node = &self.nodes[at as usize];
                    at = if node.word == word { node.next } else { *self.other_branches.get(&(at, word))? };
                    Some(())
                })?,
            }
        }
    }

    /// Notes that the call gave `result`, which holds `bytes`, having looked only at `queries`.
    pub fn learn(&mut self, call: u64, position: &impl Subject<Q>, queries: &[Q], result: T, bytes: usize) {
        if self.bytes() > self.most_bytes {
            self.forget();
        }
        let (mut at, mut asked) = (self.roots.get(&call).copied().unwrap_or(NONE), Vec::new());
        if at == NONE {
            at = self.add_node();
            self.roots.insert(call, at);
        }
        let mut unasked = queries.iter();
        loop {
            let query = match self.nodes[at as usize].kind {
                Kind::Leaf(_) => return,
                Kind::Fork(query) => query,
                Kind::Open => {
                    let mut numbers = unasked.by_ref().map(|query| self.queries.insert_full(query.clone()).0 as u32);
                    let Some(query) = numbers.find(|query| !asked.contains(query)) else { break };
                    query
                }
            };
            asked.push(query);
            self.nodes[at as usize].kind = Kind::Fork(query);
            position.answer(&self.queries[query as usize].clone(), |word| {
                at = self.branch(at, word);
                Some(())
            });
        }
        self.nodes[at as usize].kind = Kind::Leaf(self.results.len() as u32);
        self.results.push(result);
        self.result_bytes += bytes;
    }

    fn branch(&mut self, from: NodeId, word: i32) -> NodeId {
        let node = self.nodes[from as usize];
        if node.next == NONE {
            self.nodes[from as usize] = Node { word, next: self.add_node(), ..node };
        } else if node.word != word {
            let added = self.nodes.len() as NodeId;
            let next = *self.other_branches.entry((from, word)).or_insert(added);
            return if next == added { self.add_node() } else { next };
        }
        self.nodes[from as usize].next
    }

    fn add_node(&mut self) -> NodeId {
        self.nodes.push(Node::default());
        self.nodes.len() as NodeId - 1
    }
}
