//! A puzzle's grade: a number that rises with the effort that a person needs to solve it.

use super::deduce::Difficulty;
use super::explain::next_step;
use super::network::Network;
use super::rule::{Kind, Mask, Strike};
use super::search::WorkMeter;
use super::solver::Solver;

/// What a grade adds for each open place, and for each step by one rule about the whole. A step of two rules adds 1.
const EFFORT_OF_PLACE: f64 = 0.02;
const EFFORT_OF_GLOBAL_STEP: f64 = 0.5;
/// What a step that can't be explained adds to a grade, as a number of rules.
const RULES_OF_GUESS: usize = 60;
/// What a step that keeps the board joined adds, each time that the part which it saves doubles in size.
const EFFORT_OF_CUT: f64 = 4.0;
/// For each node, in finding the parts of a graph.
const WORK_OF_NODE: u64 = 30;

/// How hard it is to get from `givens` to the only `solution`, by the steps that hints would give.
pub async fn grade(network: &Network, givens: &[Mask], solution: &[Mask], meter: &mut impl WorkMeter) -> Option<f64> {
    let (mut board, mut sizes, mut global_steps) = (givens.to_vec(), Vec::new(), 0);
    let mut solver = Solver::new(network);
    while meter(solver.take_work()).await {
        // The steps of one rule add little, and with two values they can all be taken at once.
        if network.full.count_ones() == 2 {
            solver.reset(&board);
            solver.propagate();
            board.clone_from(&solver.domains);
            let by_one_rule = solver.trail.chunk_by(|one, other| one.rule == other.rule);
            for changes in by_one_rule {
                global_steps += usize::from(network.rules[changes[0].rule as usize].is_global());
            }
        }
        let Some(open) = board.iter().position(|domain| !domain.is_power_of_two()) else {
            let effort = effort_of_steps(&sizes, global_steps, givens)
                + effort_of_cuts(network, givens, solution, meter).await?;
            return Some((100.0 * (2.0 + effort).log2()).round() / 100.0);
        };
        let step = next_step(network, &board, solution, meter).await;
        let (unknown, entry) = step.as_ref().map_or((open, solution[open]), |step| (step.unknown, step.entry));
        board[unknown] = entry;
        sizes.push(step.map_or(RULES_OF_GUESS, |step| step.rules.len() * if step.is_nested { 2 } else { 1 }));
    }
    None
}

/// `sizes` are the numbers of rules that the steps cite.
fn effort_of_steps(sizes: &[usize], global_steps: usize, givens: &[Mask]) -> f64 {
    let open = givens.iter().filter(|domain| !domain.is_power_of_two()).count();
    let of_steps: usize = sizes.iter().map(|size| (size - 1).pow(2)).sum();
    of_steps as f64 + EFFORT_OF_GLOBAL_STEP * global_steps as f64 + EFFORT_OF_PLACE * open as f64
}

/// One `connected` rule proves both that a cell must not be boxed in and that a wall must not cross the board, but the
/// second is far harder to see. So this solves by the other rules, and wherever they stop takes the smallest cut.
async fn effort_of_cuts(
    network: &Network,
    givens: &[Mask],
    solution: &[Mask],
    meter: &mut impl WorkMeter,
) -> Option<f64> {
    let is_connected = |&rule: &usize| matches!(network.rules[rule].kind, Kind::Connected(..));
    let connected: Vec<usize> = (0..network.stated).filter(is_connected).collect();
    let (mut solver, mut board, mut effort) = (Solver::new(network), givens.to_vec(), 0.0);
    connected.iter().for_each(|&rule| solver.is_enabled[rule] = false);
    while !connected.is_empty() && !solver.deduces(&board, solution, Difficulty::Normal) {
        board.clone_from(&solver.domains);
        let cuts = connected.iter().flat_map(|&rule| cuts(&mut solver, rule));
        let Some((size, (unknown, keep))) = cuts.min() else { break };
        board[unknown] &= keep;
        effort += EFFORT_OF_CUT * f64::from(size.max(1).ilog2());
        meter(solver.take_work()).await.then_some(())?;
    }
    Some(effort)
}

/// Each strike of a `connected` rule, with the size of the smallest part that would be cut off without it.
fn cuts(solver: &mut Solver, rule: usize) -> Vec<(usize, Strike)> {
    let (rule, mut strikes) = (&solver.network.rules[rule], Vec::new());
    let Kind::Connected(of, graph) = &rule.kind else { return Vec::new() };
    rule.prune(&solver.domains, &mut solver.scratch, &mut strikes);
    solver.scratch.work += WORK_OF_NODE * (strikes.len() * rule.scope.len()) as u64;
    let with_size = |(unknown, keep): Strike| {
        let mut assumed = solver.domains.clone();
        assumed[unknown] &= !keep;
        (graph.smallest_part(&rule.scope, *of, &assumed), (unknown, keep))
    };
    strikes.into_iter().map(with_size).collect()
}
