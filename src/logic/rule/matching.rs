//! Each group takes a chosen unknown of its own, and every chosen unknown is taken.

use super::domain::{Mask, Member, Scratch, Strike, member, refill};

const NONE: u32 = u32::MAX;

/// A graph with two sides. Its first nodes are the rule's unknowns, and the others the groups.
pub struct Matching {
    neighbours: Vec<Vec<u32>>,
}

struct Pairing<'a> {
    neighbours: &'a [Vec<u32>],
    is_barred: &'a dyn Fn(usize) -> bool,
    partners: &'a mut [u32],
    /// The latest search to have reached each node.
    visits: &'a mut [u32],
    search: u32,
}

impl Pairing<'_> {
    fn pair(&mut self, node: usize) -> bool {
        self.search += 1;
        self.partners[node] != NONE || self.augment(node)
    }

    fn augment(&mut self, node: usize) -> bool {
        let around = self.neighbours[node].iter().map(|&other| other as usize);
        let is_barred = self.is_barred;
        let mut open = around.filter(|&other| !is_barred(other));
        let found = open.clone().find(|&other| self.partners[other] == NONE).or_else(|| {
            open.find(|&other| {
                std::mem::replace(&mut self.visits[other], self.search) != self.search
                    && self.augment(self.partners[other] as usize)
            })
        });
        found.inspect(|&other| (self.partners[node], self.partners[other]) = (other as u32, node as u32)).is_some()
    }
}

impl Matching {
    /// Each group lists places in the scope.
    pub fn new(unknowns: usize, groups: &[Vec<usize>]) -> Self {
        let mut neighbours = vec![Vec::new(); unknowns];
        for group in groups {
            let node = neighbours.len() as u32;
            group.iter().for_each(|&place| neighbours[place].push(node));
            neighbours.push(group.iter().map(|&place| place as u32).collect());
        }
        Self { neighbours }
    }

    pub(super) fn prune(
        &self,
        scope: &[usize],
        of: Mask,
        domains: &[Mask],
        scratch: &mut Scratch,
        out: &mut Vec<Strike>,
    ) -> bool {
        let (nodes, unknowns) = (self.neighbours.len(), scope.len());
        scratch.work += 20 * nodes as u64;
        let state = |place: usize| member(domains[scope[place]], of);
        let [partners, visits, waiting, _] = &mut scratch.numbers;
        let mut pairing = Pairing {
            neighbours: &self.neighbours,
            is_barred: &|node| node < unknowns && state(node) == Member::No,
            partners: refill(partners, nodes, NONE),
            visits: refill(visits, nodes, 0),
            search: 0,
        };
        // A node that has a partner keeps one, so the chosen unknowns go first.
        let mut needy = (0..unknowns).filter(|&place| state(place) == Member::Yes).chain(unknowns..nodes);
        if !needy.all(|node| pairing.pair(node)) {
            return false;
        }
        // A spare unknown can take the place of a taken one if an alternating path leads from the one to the other.
        let partner = |node: usize| partners[node] as usize;
        let around = |node: usize| self.neighbours[node].iter().map(|&other| other as usize);
        for are_spare in [true, false] {
            let is_start = |place: &usize| state(*place) == Member::Maybe && (partners[*place] == NONE) == are_spare;
            let is_reached = refill(&mut scratch.flags, unknowns, 0);
            waiting.clear();
            waiting.extend((0..unknowns).filter(is_start).map(|place| place as u32));
            while let Some(place) = waiting.pop().map(|place| place as usize) {
                let mut reach = |next: usize| {
                    if state(next) != Member::No && std::mem::replace(&mut is_reached[next], 1) == 0 {
                        waiting.push(next as u32);
                    }
                };
                if are_spare {
                    around(place).map(partner).for_each(&mut reach);
                } else if partners[place] != NONE {
                    around(partner(place)).for_each(&mut reach);
                }
            }
            let is_stuck =
                |place: &usize| state(*place) == Member::Maybe && !is_start(place) && is_reached[*place] == 0;
            out.extend((0..unknowns).filter(is_stuck).map(|place| (scope[place], if are_spare { of } else { !of })));
        }
        true
    }
}
