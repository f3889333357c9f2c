//! Why a search gives up.

use crate::model::manifest::Clock;
use crate::model::problem::Problem;
use crate::model::run::snapshot::Snapshot;
use crate::session::Rules;

pub enum SearchError {
    Fault(Problem),
    /// A move drew a random number, in a search that must not see what it will be.
    Chance,
    /// The work that was allowed is done.
    Spent,
}

impl From<Problem> for SearchError {
    fn from(problem: Problem) -> Self {
        Self::Fault(problem)
    }
}

impl SearchError {
    pub fn into_problem(self) -> Problem {
        match self {
            Self::Fault(problem) => problem,
            Self::Chance => Problem::new("the game has chance in it"),
            Self::Spent => Problem::new("the search ran out of work"),
        }
    }
}

/// Where time changes the run, a list of moves does not say what happens.
pub fn refuse_timers(rules: &Rules, run: &Snapshot) -> Result<(), Problem> {
    const WHY: &str = "a game on timers can't be searched, since what happens depends on when each move is made";
    if let Some(timer) = run.timers.0.first()
        && run.ending.is_none()
    {
        return Err(rules.problem_in(&timer.rule, format!("{WHY}; a timer calls game.{}", timer.rule)));
    }
    if rules.manifest().clock == Clock::Realtime {
        return Err(rules.problem_near(&["game.clock"], format!("{WHY}; this one runs in real time")));
    }
    Ok(())
}
