//! Finds a puzzle's solutions, by deduction and then by trying values.

use super::network::Network;
use super::rule::Mask;
use super::solver::{ASSUMED, Solver};

/// A larger rule says little about where the trouble is.
const LARGEST_WEIGHED_SCOPE: usize = 64;

/// Is told of work as it is done, and returns whether to go on. It may yield to its caller.
pub trait WorkMeter: AsyncFnMut(u64) -> bool {}

impl<T: AsyncFnMut(u64) -> bool> WorkMeter for T {}

pub struct Solutions {
    pub found: Vec<Vec<Mask>>,
    /// Whether it ended by itself: with all that were wanted, or with all that there are.
    pub is_complete: bool,
    /// How many values were tried.
    pub guesses: usize,
}

pub async fn find_solutions(
    network: &Network,
    domains: &[Mask],
    wanted: usize,
    meter: &mut impl WorkMeter,
) -> Solutions {
    let mut solver = Solver::new(network);
    let mut solutions = Solutions { found: Vec::new(), is_complete: true, guesses: 0 };
    solver.reset(domains);
    if !(solver.propagate() && solver.probe(None, None)) {
        return solutions;
    }
    let deduced = solver.domains.clone();
    solver.is_enabled.fill(true);
    solver.reset(&deduced);
    // How often each unknown has been in a broken rule. The search goes where the trouble is.
    let mut weights = vec![1.0f32; domains.len()];
    let mut untried: Vec<(usize, usize, Mask)> = Vec::new();
    loop {
        if !meter(solver.take_work() + 2 * domains.len() as u64).await {
            return Solutions { is_complete: false, ..solutions };
        }
        if solver.propagate() {
            let urgency = |&unknown: &usize| weights[unknown] / solver.domains[unknown].count_ones() as f32;
            let open = (0..domains.len()).rev().filter(|&unknown| !solver.is_decided(unknown));
            if let Some(unknown) = open.max_by(|one, other| urgency(one).total_cmp(&urgency(other))) {
                let domain = solver.domains[unknown];
                let value = if domain & network.blank != 0 { network.blank } else { 1 << domain.trailing_zeros() };
                untried.push((solver.trail.len(), unknown, !value));
                solutions.guesses += 1;
                solver.narrow(unknown, value, ASSUMED);
                continue;
            }
            solutions.found.push(solver.domains.clone());
        } else if let scope = &network.rules[solver.failed as usize].scope
            && scope.len() <= LARGEST_WEIGHED_SCOPE
        {
            scope.iter().for_each(|&unknown| weights[unknown] += 1.0);
        }
        let Some((mark, unknown, others)) = untried.pop().filter(|_| solutions.found.len() < wanted) else {
            return solutions;
        };
        solver.undo(mark);
        solver.narrow(unknown, others, ASSUMED);
    }
}
