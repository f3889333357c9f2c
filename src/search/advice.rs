//! The best thing to do next in any game, with no look at the run's generator.

use super::deduction;
use super::error::SearchError;
use super::opponent::choice::think;
use super::opponent::thinker::Thinker;
use super::solve::astar::Goal;
use super::solve::fallback::greedy;
use super::solve::proof::open;
use super::solve::solution::{Limits, Verdict};
use super::solve::solver::solve;
use super::task::TaskContext;
use crate::model::manifest::search::Strength;
use crate::model::problem::Problem;
use crate::model::puzzle::Reason;
use crate::model::run::command::Command;
use crate::session::Checkpoint;

/// The memory limit of a hint. It must fit in a web page.
const MEGABYTES: u64 = 200;
/// With `value` to fall back on, a solution gets one part in this many of the work.
const SHARE_WITH_VALUE: u64 = 16;

/// What the host would do.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Advice {
    /// Commands that win from here.
    Solution(Vec<Command>),
    Move(Command),
    /// In a logic puzzle, with the rules that force it.
    Step(Command, Vec<Reason>),
    /// It is proved that nothing wins.
    Hopeless,
    /// With why no move can be given.
    None(Problem),
}

impl Advice {
    pub fn reasons(&self) -> &[Reason] {
        if let Self::Step(_, because) = self { because } else { &[] }
    }

    pub fn into_move(self) -> Result<Command, Problem> {
        match self {
            Self::Solution(commands) => commands.into_iter().next().ok_or_else(no_move),
            Self::Move(command) | Self::Step(command, _) => Ok(command),
            Self::Hopeless => Err(Problem::new("This can no longer be won")),
            Self::None(why) => Err(why),
        }
    }
}

/// A search on one thread that ends at the same place on every machine.
pub fn modest_goal(strength: Strength) -> Goal {
    let most_steps = match strength {
        Strength::Easy => 150_000_000,
        Strength::Normal => 600_000_000,
        Strength::Hard => 2_000_000_000,
    };
    let limits = Limits { states: usize::MAX, megabytes: MEGABYTES, threads: 1 };
    Goal { most_steps, avoids_chance: true, takes_any: true, ..limits.into() }
}

/// Without `varies_with_seed`, the advice depends on the position alone. With it, an opponent varies with the seed.
pub async fn advise(
    from: &Checkpoint,
    strength: Strength,
    varies_with_seed: bool,
    threads: usize,
    context: &TaskContext,
) -> Result<Advice, Problem> {
    let session = open(from, context).await?;
    let search = session.manifest().search.clone();
    if session.snapshot().ending.is_some() {
        return Ok(Advice::None(Problem::new("The game is over")));
    }
    if session.manifest().logic.is_some() {
        return Ok(match deduction::hint(&session, modest_goal(strength).most_steps, context).await? {
            Ok((command, because)) => Advice::Step(command, because),
            Err(why) => Advice::None(Problem::new(why)),
        });
    }
    if !search.has_turns() && !search.has_redeal {
        let mut goal = modest_goal(strength);
        if search.has_value {
            goal.most_steps /= SHARE_WITH_VALUE;
        }
        let mut found = solve(from, goal, context).await;
        if search.has_estimate && found.as_ref().is_ok_and(|found| found.verdict == Verdict::Unknown) {
            found = solve(from, greedy(goal), context).await;
        }
        match found {
            Ok(found) if found.verdict == Verdict::Solved => return Ok(Advice::Solution(found.commands)),
            Ok(found) if !search.has_value => return Ok(found.reason.map_or(Advice::Hopeless, Advice::None)),
            Err(SearchError::Fault(problem)) => return Err(problem),
            _ => {}
        }
    }
    let variation = (varies_with_seed && search.has_turns()).then(|| session.seed());
    let chosen = think(Thinker::new(from, session, threads, context), strength, variation)
        .await
        .map_err(SearchError::into_problem)?;
    Ok(chosen.map_or_else(|| Advice::None(no_move()), Advice::Move))
}

fn no_move() -> Problem {
    Problem::new("There is no move to make")
}
