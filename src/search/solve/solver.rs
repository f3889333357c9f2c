//! Solving a game for one.

use super::astar::Goal;
use super::plan::Plan;
use super::proof::{open, prove};
use super::solution::Solution;
use super::stale;
use crate::model::problem::Problem;
use crate::search::deduction;
use crate::search::error::SearchError;
use crate::search::task::TaskContext;
use crate::session::Checkpoint;

pub async fn solve(from: &Checkpoint, goal: Goal, context: &TaskContext) -> Result<Solution, SearchError> {
    let session = open(from, context).await?;
    let manifest = session.manifest().clone();
    if manifest.logic.is_some() {
        return Ok(deduction::solve(&session, goal.limits.states, goal.most_steps, goal.wants_grade, context).await?);
    }
    if manifest.search.has_turns() {
        let message = "this is a game of turns, so it has no solution; `:hint` and `:think` in the console give a move";
        return Err(Problem::new(message).into());
    }
    if let Some(ending) = &session.snapshot().ending {
        return Ok(Solution::of_ended_run(ending.won));
    }
    let exact = Plan::exact(&manifest.search);
    if exact == Plan::hopeful(&manifest.search) {
        prove(from, session, &exact, goal, context).await
    } else {
        stale::solve(from, &manifest.search, goal, context).await
    }
}
