//! Solving a game for one, with nothing reported that a real run has not borne out.

use super::frontier::{Aim, Frontier};
use super::halt::{Halt, refuse_timers};
use super::pace::Pace;
use super::solution::{Solution, Verdict};
use crate::model::problem::Problem;
use crate::model::snapshot::Status;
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

pub async fn solve(from: &Standpoint, aim: Aim, pace: &Pace) -> Result<Solution, Halt> {
    let session = open(from, pace).await?;
    let manifest = session.manifest().clone();
    if manifest.search.has_turns() {
        let message = "this is a game of turns, so it has no solution; `:hint` and `:think` in the console give a move";
        return Err(Problem::new(message).into());
    }
    if let Some(ending) = &session.snapshot().ending {
        let verdict = if ending.won { Verdict::Solved } else { Verdict::Unsolvable };
        return Ok(Solution { verdict, commands: Vec::new(), is_shortest: ending.won, states: 1, reason: None });
    }
    let mut ignore = &manifest.search.ignore[..];
    let mut session = Some(session);
    loop {
        let session = session.take().map_or_else(|| from.open(), Ok)?;
        let result = match Frontier::new(from, session, ignore, aim, pace) {
            Ok(frontier) => frontier.search().await,
            Err(problem) => Err(problem.into()),
        };
        let found = match result {
            Ok(found) if found.verdict == Verdict::Unsolvable && !ignore.is_empty() => {
                return Ok(second_opinion(from, aim, pace).await.unwrap_or(found));
            }
            Ok(found) if found.verdict != Verdict::Solved => return Ok(found),
            Ok(found) => replay(from, found, pace).await?,
            Err(Halt::Fault(problem)) if !ignore.is_empty() => Solution::unknown(0, problem),
            Err(halt) => return Err(halt),
        };
        if found.verdict == Verdict::Solved || ignore.is_empty() {
            return Ok(found);
        }
        // The rules depend on a key that they were said to ignore, as with a limit on moves.
        ignore = &[];
    }
}

/// A solution that a short search with nothing ignored finds. There is one if `ignore` lists a key that matters.
async fn second_opinion(from: &Standpoint, aim: Aim, pace: &Pace) -> Option<Solution> {
    let aim = Aim { limits: aim.limits.states(STATES_FOR_SECOND_OPINION).threads(1), ..aim };
    let found = Frontier::new(from, from.open().ok()?, &[], aim, pace).ok()?.search().await.ok()?;
    replay(from, found, pace).await.ok().filter(|found| found.verdict == Verdict::Solved)
}

/// Plays a solution in a new run. One that does not win there is none.
async fn replay(from: &Standpoint, mut found: Solution, pace: &Pace) -> Result<Solution, Problem> {
    let mut session = open(from, pace).await?;
    for (command, left) in found.commands.iter().zip((1..=found.commands.len()).rev()) {
        let (rules, steps) = (session.rules(), session.rules().steps());
        if found.is_shortest && rules.manifest().search.has_estimate {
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
