//! Solving a game for one.

use super::astar::Aim;
use super::plan::Plan;
use super::proof::{open, prove};
use super::solution::Solution;
use super::stale;
use crate::model::problem::Problem;
use crate::search::error::Halt;
use crate::search::task::Pace;
use crate::session::Standpoint;

pub async fn solve(from: &Standpoint, aim: Aim, pace: &Pace) -> Result<Solution, Halt> {
    let session = open(from, pace).await?;
    let manifest = session.manifest().clone();
    if manifest.search.has_turns() {
        let message = "this is a game of turns, so it has no solution; `:hint` and `:think` in the console give a move";
        return Err(Problem::new(message).into());
    }
    if let Some(ending) = &session.snapshot().ending {
        return Ok(Solution::of_ended_run(ending.won));
    }
    let exact = Plan::exact(&manifest.search);
    if exact == Plan::hopeful(&manifest.search) {
        prove(from, session, &exact, aim, pace).await
    } else {
        stale::solve(from, &manifest.search, aim, pace).await
    }
}
