//! Solving where a proof may be out of reach: beside the exact search, a greedy one looks for any solution.

use std::cell::RefCell;

use super::astar::Goal;
use super::solution::{Solution, Verdict};
use super::solver::solve;
use crate::search::error::SearchError;
use crate::search::task::{SearchTask, TaskContext};
use crate::session::Checkpoint;

const GREED: u32 = 30;
/// Most proofs are done by then.
const STEPS_BEFORE_GREED: u64 = 1_000_000_000;
/// From then on, the greedy search does this part of what the exact one does.
const GREEDY_SHARE: u64 = 3;

pub fn greedy(goal: Goal) -> Goal {
    Goal { greed: GREED, takes_any: true, limits: goal.limits.threads(1), ..goal }
}

/// `so_far` gets any solution as soon as there is one, for a caller that may stop the search.
pub async fn solve_somehow(
    from: &Checkpoint,
    goal: Goal,
    has_estimate: bool,
    so_far: &RefCell<Option<Solution>>,
    context: &TaskContext,
) -> Result<Solution, SearchError> {
    if !has_estimate {
        return solve(from, goal, context).await;
    }
    let begin_greedy = || {
        SearchTask::new(async |context| {
            let found = solve(from, greedy(goal), context).await.ok();
            so_far.replace(found.filter(|found| found.verdict == Verdict::Solved));
        })
    };
    let mut exact = SearchTask::new(async |context| solve(from, goal, context).await);
    let (mut beside, mut has_tried) = (Some(begin_greedy()), false);
    let found = loop {
        if let Some(found) = exact.advance() {
            break found?;
        }
        let progress = exact.context().progress.get();
        let share = exact.context().work().saturating_sub(STEPS_BEFORE_GREED) / GREEDY_SHARE;
        while let Some(task) = beside.as_mut().filter(|task| task.context().work() < share) {
            has_tried = task.advance().is_some();
            // They share the memory, and the proof comes first.
            if has_tried || (progress.bytes + task.context().progress.get().bytes) >> 20 >= goal.limits.megabytes {
                beside = None;
            }
            context.pause().await;
        }
        context.progress.set(progress);
        context.pause().await;
    };
    drop(exact);
    if !found.is_cut_short {
        return Ok(found);
    }
    if !has_tried {
        beside.unwrap_or_else(begin_greedy).within(context).await;
    }
    Ok(match so_far.take() {
        Some(any) => Solution { states: found.states, reason: found.reason, is_shortest: false, ..any },
        None => found,
    })
}
