//! The chosen nodes of a graph are all joined. A node that alone joins two chosen ones must be chosen too.

use super::domain::{Mask, Member, Scratch, Strike, member, refill};

/// Its first nodes are the rule's unknowns. The others are always chosen, or else may be passed through freely.
pub struct Graph {
    /// A node's neighbours are `neighbours[starts[node]..starts[node + 1]]`.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    are_others_chosen: bool,
}

impl Graph {
    pub fn new(nodes: usize, links: &[(usize, usize)], are_others_chosen: bool) -> Self {
        let mut both_ways: Vec<(usize, usize)> = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        both_ways.sort_unstable();
        let starts = (0..=nodes).map(|node| both_ways.partition_point(|link| link.0 < node) as u32).collect();
        Self { starts, neighbours: both_ways.iter().map(|link| link.1 as u32).collect(), are_others_chosen }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn members<'a>(&self, scope: &'a [usize], of: Mask, domains: &'a [Mask]) -> impl Iterator<Item = Member> + 'a {
        let other = if self.are_others_chosen { Member::Yes } else { Member::Maybe };
        let own = scope.iter().map(move |&unknown| member(domains[unknown], of));
        own.chain(std::iter::repeat_n(other, self.len() - scope.len()))
    }

    pub(super) fn prune(
        &self,
        scope: &[usize],
        of: Mask,
        domains: &[Mask],
        scratch: &mut Scratch,
        out: &mut Vec<Strike>,
    ) -> bool {
        const NO: u8 = Member::No as u8;
        const MAYBE: u8 = Member::Maybe as u8;
        const YES: u8 = Member::Yes as u8;
        /// An undecided node with a chosen one below it.
        const ABOVE_CHOSEN: u8 = 3;
        scratch.work += 6 * self.neighbours.len() as u64;
        let flags = &mut scratch.flags;
        flags.clear();
        flags.extend(self.members(scope, of, domains).map(|member| member as u8));
        let Some(root) = flags.iter().position(|&flag| flag == YES) else { return true };
        // Tarjan's depth-first search for cut nodes.
        let [order, lowest, next, path] = &mut scratch.numbers;
        let (order, lowest) = (refill(order, self.len(), 0), refill(lowest, self.len(), 0));
        next.clone_from(&self.starts);
        path.clear();
        let (mut node, mut count) = (root, 1);
        (order[root], lowest[root]) = (1, 1);
        loop {
            if next[node] < self.starts[node + 1] {
                let other = self.neighbours[next[node] as usize] as usize;
                next[node] += 1;
                if order[other] != 0 {
                    lowest[node] = lowest[node].min(order[other]);
                } else if flags[other] != NO {
                    path.push(node as u32);
                    (node, count) = (other, count + 1);
                    (order[node], lowest[node]) = (count, count);
                }
                continue;
            }
            let Some(parent) = path.pop().map(|parent| parent as usize) else { break };
            lowest[parent] = lowest[parent].min(lowest[node]);
            if flags[node] != MAYBE && flags[parent] != YES {
                let is_cut = lowest[node] >= order[parent];
                flags[parent] = if is_cut { YES } else { ABOVE_CHOSEN };
                out.extend(scope.get(parent).filter(|_| is_cut).map(|&unknown| (unknown, of)));
            }
            node = parent;
        }
        for node in (0..self.len()).filter(|&node| order[node] == 0 && flags[node] != NO) {
            if flags[node] == YES {
                return false;
            }
            out.extend(scope.get(node).map(|&unknown| (unknown, !of)));
        }
        true
    }

    /// The chosen nodes that are outside the largest part.
    pub(super) fn cut_off(&self, scope: &[usize], of: Mask, domains: &[Mask]) -> Vec<usize> {
        let members: Vec<Member> = self.members(scope, of, domains).collect();
        let parts = self.parts(&members).into_iter().rev().skip(1);
        parts.flatten().filter(|&node| members[node] == Member::Yes).collect()
    }

    /// The size of the smallest part that has a chosen node.
    pub(in crate::logic) fn smallest_part(&self, scope: &[usize], of: Mask, domains: &[Mask]) -> usize {
        let members: Vec<Member> = self.members(scope, of, domains).collect();
        let has_chosen = |part: &Vec<usize>| part.iter().any(|&node| members[node] == Member::Yes);
        self.parts(&members).into_iter().find(has_chosen).map_or(0, |part| part.len())
    }

    /// The groups of joined nodes that may be chosen, the smallest first.
    fn parts(&self, members: &[Member]) -> Vec<Vec<usize>> {
        let mut is_left: Vec<bool> = members.iter().map(|&member| member != Member::No).collect();
        let mut parts: Vec<Vec<usize>> = Vec::new();
        for first in 0..self.len() {
            let (mut part, mut waiting) = (Vec::new(), vec![first]);
            while let Some(node) = waiting.pop() {
                if std::mem::take(&mut is_left[node]) {
                    part.push(node);
                    let around = &self.neighbours[self.starts[node] as usize..self.starts[node + 1] as usize];
                    waiting.extend(around.iter().map(|&other| other as usize));
                }
            }
            parts.push(part);
        }
        parts.sort_by_key(Vec::len);
        parts
    }
}
