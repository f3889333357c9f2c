//! One search under one plan, with nothing reported that a real run has not borne out.

use super::astar::{AStar, Goal};
use super::plan::Plan;
use super::solution::{Solution, Verdict};
use crate::model::problem::Problem;
use crate::model::run::snapshot::Status;
use crate::search::error::{SearchError, refuse_timers};
use crate::search::task::TaskContext;
use crate::session::{Checkpoint, CommandError, Session};

/// What loading a VM costs.
const STEPS_PER_OPENING: u64 = 1_000_000;
const STATES_FOR_SECOND_OPINION: usize = 5000;

pub async fn open(from: &Checkpoint, context: &TaskContext) -> Result<Session, Problem> {
    let session = from.open()?;
    refuse_timers(session.rules(), session.snapshot())?;
    context.spend(STEPS_PER_OPENING);
    context.yield_now().await;
    Ok(session)
}

/// `session` is `from`, opened.
pub async fn search(
    from: &Checkpoint,
    session: Session,
    plan: &Plan,
    goal: Goal,
    context: &TaskContext,
) -> Result<Solution, SearchError> {
    let found = AStar::new(from, session, plan, goal, context)?.search().await?;
    if found.verdict == Verdict::Solved { Ok(replay(from, plan, found, context).await?) } else { Ok(found) }
}

/// The same, but where the rules turn out to depend on a key that they were said to ignore, as with a limit on moves, it
/// searches again with none ignored.
pub async fn prove(
    from: &Checkpoint,
    session: Session,
    plan: &Plan,
    goal: Goal,
    context: &TaskContext,
) -> Result<Solution, SearchError> {
    let heeding = Plan { ignore: Vec::new(), ..plan.clone() };
    if *plan == heeding {
        return search(from, session, plan, goal, context).await;
    }
    let is_stale = session.manifest().search.stale.moves;
    let found = async { AStar::new(from, session, plan, goal, context)?.search().await };
    match found.await {
        Ok(found) if found.verdict == Verdict::Unsolvable => {
            // A stale `moves` has been doubted already, and trying every command again would take as long.
            let (second, limits) =
                (Plan { trusts_moves: true, ..heeding }, goal.limits.states(STATES_FOR_SECOND_OPINION));
            let opinion =
                search(from, from.open()?, &second, Goal { limits: limits.threads(1), ..goal }, context).await;
            let opinion = opinion.ok().filter(|opinion| opinion.verdict == Verdict::Solved);
            return Ok(
                opinion.map_or(found, |opinion| Solution { is_shortest: opinion.is_shortest && !is_stale, ..opinion })
            );
        }
        Ok(found) if found.verdict == Verdict::Unknown => return Ok(found),
        Ok(found) => {
            let replayed = replay(from, plan, found, context).await?;
            if replayed.verdict == Verdict::Solved {
                return Ok(replayed);
            }
        }
        Err(SearchError::Fault(_)) => {}
        Err(error) => return Err(error),
    }
    search(from, from.open()?, &heeding, goal, context).await
}

/// Plays a solution in a new run. One that does not win there is none.
async fn replay(
    from: &Checkpoint,
    plan: &Plan,
    mut found: Solution,
    context: &TaskContext,
) -> Result<Solution, Problem> {
    let mut session = open(from, context).await?;
    for (command, left) in found.commands.iter().zip((1..=found.commands.len()).rev()) {
        let (rules, steps) = (session.rules(), session.rules().steps());
        if found.is_shortest && plan.uses_estimate {
            let estimate = rules.estimate(session.snapshot())?;
            if estimate > left as f64 {
                let message = format!(
                    "game.search.estimate gave {estimate} where the moves left were {left}; it must never be too high"
                );
                found.reason = Some(rules.problem_in("search.estimate", message));
                found.is_shortest = false;
            }
        }
        match session.apply(command) {
            Ok(_) => {}
            Err(CommandError::Refused(_)) => break,
            Err(CommandError::Script(problem)) => return Err(problem),
        }
        if left == 1 && session.status() == Status::Won {
            return Ok(found);
        }
        context.spend(session.rules().steps() - steps);
        context.yield_now().await;
    }
    let failed = || Problem::new("a solution was found but does not win in a real run; is state kept outside `state`?");
    Ok(Solution::unknown(found.states, found.reason.unwrap_or_else(failed)))
}
