//! A puzzle's rules as they were stated, and how they become a [`Network`].

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::network::Network;
use super::rule::{Diagram, Graph, Kind, Loop, Mask, Matching, Rule};

/// A diagram is built by recursion along its scope.
const LONGEST_SEQUENCE: usize = 256;
const MOST_KEPT_EDGES: usize = 2_000_000;
/// So is a matching.
const LARGEST_MATCHING: usize = 2000;

/// Places are those in the rule's scope.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Different,
    /// Its amount is how many have one of these values.
    Count(Mask),
    /// Its amount is the sum of the values.
    Sum {
        are_different: bool,
    },
    /// The values are different. Its amount is how many are higher than all before them.
    Visible,
    /// These values come in unbroken runs of these lengths.
    Runs(Mask, Vec<usize>),
    /// The sequence is one of these, which are in order.
    Allowed(Vec<Vec<u8>>),
    /// The sequence is not this one.
    Avoid(Vec<u8>),
    /// The scope is pairs, and some pair is unequal.
    Differ,
    /// Those with these values are joined by links between places, or to further nodes, which must all be joined too.
    Connected {
        of: Mask,
        nodes: usize,
        links: Vec<(usize, usize)>,
    },
    /// Each is an edge between two corners. Those with these values make one loop.
    Loop(Mask, Vec<(u32, u32)>),
    /// Each group takes one with these values for itself, and none is left over.
    Matching(Mask, Vec<Vec<usize>>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Amount {
    #[default]
    None,
    /// The least and the most of each range.
    Within(Vec<(i64, i64)>),
    /// The number of this clue. If that is blank, the rule does not hold.
    Clue(usize),
}

#[derive(Clone, Debug)]
pub struct Stated {
    pub test: Test,
    pub scope: Rc<[usize]>,
    pub amount: Amount,
}

#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub unknowns: usize,
    /// What each value adds to a sum. The values are in order of height.
    pub worths: Vec<i64>,
    /// The sets of more than one value that a player can write down.
    pub drafts: Vec<Mask>,
    /// The value that a player need not write down, if there is one.
    pub blank: Mask,
    pub rules: Vec<Stated>,
}

/// The rule at this place has too many cases.
#[derive(Debug)]
pub struct TooLarge(pub usize);

type Ranges = Vec<(i64, i64)>;

/// Remembers diagrams, since a game states the same few again and again.
#[derive(Default)]
pub struct Compiler {
    diagrams: FxHashMap<(Test, usize, Ranges), Rc<Diagram>>,
    edges: usize,
    /// Those of the statements that the diagrams are for.
    worths: Vec<i64>,
}

impl Statement {
    /// The amount that a rule has in a solution.
    pub(super) fn measure(&self, Stated { test, scope, .. }: &Stated, solution: &[Mask]) -> i64 {
        let values = scope.iter().map(|&unknown| solution[unknown]);
        match test {
            Test::Count(of) => values.filter(|value| value & of != 0).count() as i64,
            Test::Visible => {
                let is_seen =
                    |highest: &mut Mask, value: Mask| Some(value > std::mem::replace(highest, value.max(*highest)));
                values.scan(0, is_seen).map(i64::from).sum()
            }
            _ => values.map(|value| self.worths[value.trailing_zeros() as usize]).sum(),
        }
    }
}

impl Compiler {
    /// `numbers` are those of the clues.
    pub fn network(&mut self, statement: &Statement, numbers: &[Option<i64>]) -> Result<Network, TooLarge> {
        if self.worths != statement.worths || self.edges > MOST_KEPT_EDGES {
            *self = Self { worths: statement.worths.clone(), ..Self::default() };
        }
        let (mut rules, mut for_search) = (Vec::with_capacity(statement.rules.len()), Vec::new());
        for (at, Stated { test, scope, amount }) in statement.rules.iter().enumerate() {
            let kind = match amount {
                Amount::None => self.kind(test, scope.len(), &[], &statement.worths),
                Amount::Within(ranges) => self.kind(test, scope.len(), ranges, &statement.worths),
                Amount::Clue(clue) => match numbers[*clue] {
                    Some(number) => self.kind(test, scope.len(), &[(number, number)], &statement.worths),
                    None => Some(Kind::Free),
                },
            };
            if let Some(Kind::Loop(of, edges)) = &kind {
                let links = |(at, &(a, b)): (usize, &(u32, u32))| [a, b].map(|end| (at, scope.len() + end as usize));
                let links: Vec<_> = edges.ends.iter().enumerate().flat_map(links).collect();
                let graph = Graph::new(scope.len() + edges.corners, &links, false);
                for_search.push(Rule { scope: scope.clone(), kind: Kind::Connected(*of, Rc::new(graph)) });
            }
            rules.push(Rule { scope: scope.clone(), kind: kind.ok_or(TooLarge(at))? });
        }
        rules.extend(for_search);
        let entries = (0..statement.worths.len()).map(|value| 1 << value).chain(statement.drafts.iter().copied());
        Ok(Network::new(statement.unknowns, rules, statement.rules.len(), entries.collect(), statement.blank))
    }

    fn kind(&mut self, test: &Test, length: usize, ranges: &[(i64, i64)], worths: &[i64]) -> Option<Kind> {
        Some(match test {
            Test::Different => Kind::Different,
            Test::Count(of) => {
                let next = |count: i64| {
                    ranges.iter().filter(|range| range.1 >= count.max(range.0)).map(|range| range.0.max(count)).min()
                };
                let next = (0..=length as i64)
                    .map(|count| next(count).and_then(|next| next.try_into().ok()).unwrap_or(u32::MAX));
                Kind::Count { of: *of, next: next.collect() }
            }
            Test::Connected { of, nodes, links } => Kind::Connected(*of, Rc::new(Graph::new(*nodes, links, true))),
            Test::Loop(of, ends) => {
                let corners = ends.iter().map(|&(a, b)| a.max(b) as usize + 1).max().unwrap_or(0);
                Kind::Loop(*of, Rc::new(Loop { ends: ends.clone(), corners }))
            }
            Test::Matching(_, groups) if groups.len() > LARGEST_MATCHING => return None,
            Test::Matching(of, groups) => Kind::Matching(*of, Rc::new(Matching::new(length, groups))),
            _ if length > LONGEST_SEQUENCE => return None,
            _ => {
                let key = (test.clone(), length, ranges.to_vec());
                if !self.diagrams.contains_key(&key) {
                    let diagram = diagram(test, length, ranges, worths).filter(|_| self.edges < 2 * MOST_KEPT_EDGES)?;
                    self.edges += diagram.size();
                    self.diagrams.insert(key.clone(), Rc::new(diagram));
                }
                Kind::Diagram(self.diagrams[&key].clone())
            }
        })
    }
}

/// A state has two halves.
fn halves(state: u64) -> (u32, u32) {
    ((state >> 32) as u32, state as u32)
}

fn whole(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn diagram(test: &Test, length: usize, ranges: &[(i64, i64)], worths: &[i64]) -> Option<Diagram> {
    let build = |step: &dyn Fn(usize, u64, usize) -> Option<u64>, accepts: &dyn Fn(u64) -> bool| {
        Diagram::new(length, worths.len(), step, accepts)
    };
    let has_amount = |state: u64| ranges.iter().any(|&(least, most)| (least..=most).contains(&(state as i32).into()));
    match test {
        // The values that are used, and the amount so far.
        Test::Sum { .. } | Test::Visible => {
            let are_different = *test != Test::Sum { are_different: false };
            let step = |_, state, value: usize| {
                let (used, amount) = halves(state);
                let more = if *test == Test::Visible { i64::from(used >> value == 0) } else { worths[value] };
                let amount = i32::try_from(i64::from(amount as i32) + more).ok()?;
                (used >> value & 1 == 0).then(|| whole(used | u32::from(are_different) << value, amount as u32))
            };
            build(&step, &has_amount)
        }
        // The runs that have ended, and the length of the one under way.
        Test::Runs(of, lengths) => {
            let end_run = |(ended, under_way): (u32, u32)| match under_way {
                0 => Some(ended),
                _ => (lengths[ended as usize] == under_way as usize).then_some(ended + 1),
            };
            let step = |_, state, value: usize| match halves(state) {
                run if of >> value & 1 == 0 => Some(whole(end_run(run)?, 0)),
                (ended, under_way) => ((under_way as usize) < *lengths.get(ended as usize)?).then_some(state + 1),
            };
            build(&step, &|state| end_run(halves(state)) == Some(lengths.len() as u32))
        }
        // How many sequences at each end of the list no longer fit.
        Test::Allowed(all) => {
            let step = |place: usize, state, value: usize| {
                let (before, after) = halves(state);
                let left = &all[before as usize..all.len() - after as usize];
                let [start, end] =
                    [value, value + 1].map(|bound| left.partition_point(|one| usize::from(one[place]) < bound));
                (start < end).then(|| whole(before + start as u32, after + (left.len() - end) as u32))
            };
            build(&step, &|_| !all.is_empty())
        }
        // Whether it has differed yet.
        Test::Avoid(one) => {
            build(&|place, state, value| Some(state | u64::from(usize::from(one[place]) != value)), &|state| state == 1)
        }
        // The same, and the first value of a pair.
        _ => {
            let step = |place: usize, state, value: usize| match halves(state) {
                (0, _) if place.is_multiple_of(2) => Some(value as u64),
                (0, first) if first as usize == value => Some(0),
                _ => Some(whole(1, 0)),
            };
            build(&step, &|state| halves(state).0 == 1)
        }
    }
}
