//! One search under one plan, with nothing reported that a real run has not borne out.

use super::astar::{Aim, Frontier};
use super::plan::Plan;
use super::solution::{Solution, Verdict};
use crate::model::problem::Problem;
use crate::model::run::snapshot::Status;
use crate::search::error::{Halt, refuse_timers};
use crate::search::task::Pace;
use crate::session::{CommandError, Session, Standpoint};

/// What loading a VM costs.
const STEPS_PER_OPENING: u64 = 1_000_000;
const STATES_FOR_SECOND_OPINION: usize = 5000;

pub async fn open(from: &Standpoint, pace: &Pace) -> Result<Session, Problem> {
    let session = from.open()?;
    refuse_timers(session.rules(), session.snapshot())?;
    pace.spend(STEPS_PER_OPENING);
    pace.breathe().await;
    Ok(session)
}

/// `session` is `from`, opened.
pub async fn search(from: &Standpoint, session: Session, plan: &Plan, aim: Aim, pace: &Pace) -> Result<Solution, Halt> {
    let found = Frontier::new(from, session, plan, aim, pace)?.search().await?;
    if found.verdict == Verdict::Solved { Ok(replay(from, plan, found, pace).await?) } else { Ok(found) }
}

/// The same, but where the rules turn out to depend on a key that they were said to ignore, as with a limit on moves, it
/// searches again with none ignored.
pub async fn prove(from: &Standpoint, session: Session, plan: &Plan, aim: Aim, pace: &Pace) -> Result<Solution, Halt> {
    let heeding = Plan { ignore: Vec::new(), ..plan.clone() };
    if *plan == heeding {
        return search(from, session, plan, aim, pace).await;
    }
    let is_stale = session.manifest().search.stale.moves;
    let found = async { Frontier::new(from, session, plan, aim, pace)?.search().await };
    match found.await {
        Ok(found) if found.verdict == Verdict::Unsolvable => {
            // A stale `moves` has been doubted already, and trying every command again would take as long.
            let (second, limits) =
                (Plan { trusts_moves: true, ..heeding }, aim.limits.states(STATES_FOR_SECOND_OPINION));
            let opinion = search(from, from.open()?, &second, Aim { limits: limits.threads(1), ..aim }, pace).await;
            let opinion = opinion.ok().filter(|opinion| opinion.verdict == Verdict::Solved);
            return Ok(
                opinion.map_or(found, |opinion| Solution { is_shortest: opinion.is_shortest && !is_stale, ..opinion })
            );
        }
        Ok(found) if found.verdict == Verdict::Unknown => return Ok(found),
        Ok(found) => {
            let replayed = replay(from, plan, found, pace).await?;
            if replayed.verdict == Verdict::Solved {
                return Ok(replayed);
            }
        }
        Err(Halt::Fault(_)) => {}
        Err(halt) => return Err(halt),
    }
    search(from, from.open()?, &heeding, aim, pace).await
}

/// Plays a solution in a new run. One that does not win there is none.
async fn replay(from: &Standpoint, plan: &Plan, mut found: Solution, pace: &Pace) -> Result<Solution, Problem> {
    let mut session = open(from, pace).await?;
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
        pace.spend(session.rules().steps() - steps);
        pace.breathe().await;
    }
    let failed = || Problem::new("a solution was found but does not win in a real run; is state kept outside `state`?");
    Ok(Solution::unknown(found.states, found.reason.unwrap_or_else(failed)))
}
