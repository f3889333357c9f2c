//! The easiest next step, with the fewest rules that force it.

use super::network::Network;
use super::rule::Mask;
use super::search::WorkMeter;
use super::short_steps::{MOST_HELPERS, ShortSteps};
use super::solver::{ASSUMED, Solver};

/// Of the steps that need a chain of rules, this many are trimmed, to find the shortest.
const CHAINS_TRIED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub unknown: usize,
    pub entry: Mask,
    /// None of them can be left out, unless the work ran short.
    pub rules: Vec<usize>,
    /// Whether it is proved only by trying values within the first assumption.
    pub is_nested: bool,
}

/// `solution` fits `board`. There is no step if none that it can find is forced.
pub async fn next_step(
    network: &Network,
    board: &[Mask],
    solution: &[Mask],
    meter: &mut impl WorkMeter,
) -> Option<Step> {
    let mut solver = Solver::new(network);
    let advances =
        |unknown: usize| network.advances(board[unknown], solution[unknown]).map(move |entry| (unknown, entry));
    let mut claims: Vec<(usize, Mask)> = (0..board.len()).flat_map(advances).collect();
    let effort = |step: &Step| {
        let cells: usize = step.rules.iter().map(|&rule| network.rules[rule].scope.len()).sum();
        (step.rules.len(), step.entry == network.blank, step.entry.count_ones(), cells)
    };
    let mut short = ShortSteps::new(network, &solver.is_enabled, board);
    for helpers in 0..=MOST_HELPERS {
        let step = |&(unknown, entry): &(usize, Mask)| {
            Some(Step { unknown, entry, rules: short.prove(unknown, entry, helpers)?, is_nested: false })
        };
        let easiest = claims.iter().filter_map(step).min_by_key(effort);
        meter(std::mem::take(&mut short.scratch.work)).await;
        if easiest.is_some() {
            return easiest;
        }
    }

    solver.reset(board);
    solver.propagate();
    let mut chains = Vec::new();
    for &(unknown, entry) in &claims {
        let rules = chain(&mut solver, unknown, entry);
        chains.extend(rules.map(|rules| Step { unknown, entry, rules, is_nested: false }));
        meter(solver.take_work()).await;
    }
    claims.sort_by_key(|&(unknown, _)| solver.domains[unknown].count_ones());
    chains.sort_by_key(effort);
    chains.truncate(CHAINS_TRIED);
    if chains.is_empty() {
        chains.extend(nested_step(&mut solver, board, &claims, meter).await);
    }
    for step in &mut chains {
        trim(&mut solver, board, step, meter).await;
    }
    chains.into_iter().min_by_key(effort)
}

/// The rules on the way to a broken one, once `unknown` is assumed not to be in `entry`.
fn chain(solver: &mut Solver, unknown: usize, entry: Mask) -> Option<Vec<usize>> {
    let (mark, rules) = (solver.trail.len(), &solver.network.rules);
    let mut used = Vec::new();
    let is_refuted = !solver.narrow(unknown, !entry, ASSUMED) || {
        let holds = solver.propagate();
        used.push(solver.failed as usize);
        !holds
    };
    if is_refuted {
        solver.scratch.work += solver.domains.len() as u64;
        let mut is_needed = vec![false; solver.domains.len()];
        used.iter().flat_map(|&rule| rules[rule].scope.iter()).chain([&unknown]).for_each(|&at| is_needed[at] = true);
        for change in solver.trail.iter().rev().filter(|change| change.rule != ASSUMED) {
            if is_needed[change.unknown as usize] && !used.contains(&(change.rule as usize)) {
                used.push(change.rule as usize);
                rules[change.rule as usize].scope.iter().for_each(|&at| is_needed[at] = true);
            }
        }
    }
    solver.undo(mark);
    is_refuted.then_some(used)
}

async fn nested_step(
    solver: &mut Solver<'_>,
    board: &[Mask],
    claims: &[(usize, Mask)],
    meter: &mut impl WorkMeter,
) -> Option<Step> {
    for &(unknown, entry) in claims {
        let step = Step { unknown, entry, rules: nearest_first(solver.network, unknown), is_nested: true };
        if is_proved(solver, board, &step, &step.rules) {
            return Some(step);
        }
        if !meter(solver.take_work()).await {
            break;
        }
    }
    None
}

/// The stated rules that are linked to `unknown`.
fn nearest_first(network: &Network, unknown: usize) -> Vec<usize> {
    let (mut rules, mut is_listed) = (Vec::new(), vec![false; network.stated]);
    let mut reach = |rules: &mut Vec<usize>, unknown: usize| {
        let watchers = network.watchers[unknown].iter().map(|&rule| rule as usize);
        rules.extend(watchers.filter(|&rule| rule < network.stated && !std::mem::replace(&mut is_listed[rule], true)));
    };
    reach(&mut rules, unknown);
    let mut next = 0;
    while let Some(&rule) = rules.get(next) {
        network.rules[rule].scope.iter().for_each(|&other| reach(&mut rules, other));
        next += 1;
    }
    rules
}

fn is_proved(solver: &mut Solver, board: &[Mask], step: &Step, rules: &[usize]) -> bool {
    solver.is_enabled.fill(false);
    rules.iter().for_each(|&rule| solver.is_enabled[rule] = true);
    solver.reset(board);
    solver.narrow(step.unknown, !step.entry, ASSUMED);
    !solver.propagate() || (step.is_nested && !solver.probe(None, None))
}

/// Leaves out each rule that the step can do without, the last ones first.
async fn trim(solver: &mut Solver<'_>, board: &[Mask], step: &mut Step, meter: &mut impl WorkMeter) {
    for run in std::iter::successors(Some(step.rules.len().div_ceil(4).max(1)), |&run| (run > 1).then_some(run / 2)) {
        let mut end = step.rules.len();
        while end > 0 && meter(solver.take_work()).await {
            let start = end.saturating_sub(run);
            let fewer = [&step.rules[..start], &step.rules[end..]].concat();
            if is_proved(solver, board, step, &fewer) {
                step.rules = fewer;
            }
            end = start;
        }
    }
}
