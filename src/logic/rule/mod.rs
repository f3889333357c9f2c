//! A rule, ready to run. Given the values that its unknowns may still have, it strikes out those that it forbids.
//!
//! Every kind but the loop strikes out exactly the values that are in none of its own solutions.

mod connected;
mod diagram;
mod different;
mod domain;
mod looping;
mod matching;

use std::rc::Rc;

pub use connected::Graph;
pub use diagram::Diagram;
pub use domain::{Mask, Scratch, Strike, bits};
use domain::{Member, member};
pub use looping::Loop;
pub use matching::Matching;

#[derive(Clone)]
pub struct Rule {
    pub scope: Rc<[usize]>,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    /// Its clue is blank.
    Free,
    /// For each number, `next` has the least allowed count that is not below it.
    Count {
        of: Mask,
        next: Rc<[u32]>,
    },
    Different,
    Diagram(Rc<Diagram>),
    Connected(Mask, Rc<Graph>),
    Loop(Mask, Rc<Loop>),
    Matching(Mask, Rc<Matching>),
}

impl Rule {
    /// Adds each strike that narrows an unknown to `out`. Returns false if the rule can no longer be met.
    #[inline]
    pub fn prune(&self, domains: &[Mask], scratch: &mut Scratch, out: &mut Vec<Strike>) -> bool {
        let scope = &*self.scope;
        scratch.work += 8 + 2 * scope.len() as u64;
        match &self.kind {
            Kind::Free => true,
            Kind::Count { of, next } => count(scope, *of, next, domains, out),
            Kind::Different => different::prune(scope, domains, scratch, out),
            Kind::Diagram(diagram) => diagram.prune(scope, domains, scratch, out),
            Kind::Connected(of, graph) => graph.prune(scope, *of, domains, scratch, out),
            Kind::Loop(of, edges) => edges.prune(scope, *of, domains, scratch, out),
            Kind::Matching(of, groups) => groups.prune(scope, *of, domains, scratch, out),
        }
    }

    /// Whether it costs so much that the other rules should go first.
    pub fn is_slow(&self) -> bool {
        self.is_global() || matches!(&self.kind, Kind::Diagram(diagram) if diagram.is_large())
    }

    /// Whether it is about the shape of the whole.
    pub fn is_global(&self) -> bool {
        matches!(self.kind, Kind::Connected(..) | Kind::Loop(..) | Kind::Matching(..))
    }

    /// Where a broken rule shows, as places in its scope. A graph's own nodes follow those.
    pub fn culprits(&self, domains: &[Mask]) -> Vec<usize> {
        let domain = |at: usize| domains[self.scope[at]];
        let places =
            |is_wanted: &dyn Fn(usize) -> bool| Vec::from_iter((0..self.scope.len()).filter(|&at| is_wanted(at)));
        let is_repeated = |at: usize| (0..self.scope.len()).any(|other| other != at && domain(other) == domain(at));
        let found = match &self.kind {
            Kind::Different => places(&|at| domain(at).is_power_of_two() && is_repeated(at)),
            Kind::Count { of, .. } | Kind::Matching(of, _) => places(&|at| member(domain(at), *of) == Member::Yes),
            Kind::Connected(of, graph) => graph.cut_off(&self.scope, *of, domains),
            Kind::Loop(of, edges) => edges.closed(&self.scope, *of, domains),
            Kind::Free | Kind::Diagram(_) => Vec::new(),
        };
        if found.is_empty() { places(&|at| domain(at).is_power_of_two()) } else { found }
    }
}

#[inline]
fn count(scope: &[usize], of: Mask, next: &[u32], domains: &[Mask], out: &mut Vec<Strike>) -> bool {
    let (mut least, mut most) = (0, 0);
    for &unknown in scope {
        least += u32::from(domains[unknown] & !of == 0);
        most += u32::from(domains[unknown] & of != 0);
    }
    let first = next[least as usize];
    if first > most || least == most {
        return first <= most;
    }
    let keep = match first {
        _ if first == most => of,
        _ if next[least as usize + 1] > most => !of,
        _ => return true,
    };
    out.extend(scope.iter().filter(|&&at| member(domains[at], of) == Member::Maybe).map(|&at| (at, keep)));
    true
}
