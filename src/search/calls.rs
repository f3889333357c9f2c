//! The searches as plain calls, for those who can wait.

use std::cell::RefCell;

use super::advice::{Advice, advise};
use super::error::SearchError;
use super::generate::level_generator::{Level, LevelGenerator};
use super::solve::astar::Goal;
use super::solve::count;
use super::solve::fallback::solve_somehow;
use super::solve::solution::{Limits, Solution};
use super::task::{Progress, SearchTask};
use crate::model::manifest::search::Strength;
use crate::model::problem::Problem;
use crate::session::Session;

/// Finds a shortest way to win from where `session` stands, with its real seed, or proves that there is none.
/// If a limit comes first and the game has an `estimate`, it may still give a solution that is not proved shortest.
/// It is an error if a script fails, or if the game is one of turns or of timers.
pub fn solve(session: &Session, limits: Limits) -> Result<Solution, Problem> {
    solve_watched(session, limits, |_| true)
}

/// The same, asking `may_go_on` every millisecond or so. If it says no, that is like a limit.
pub fn solve_watched(
    session: &Session,
    limits: Limits,
    may_go_on: impl FnMut(Progress) -> bool,
) -> Result<Solution, Problem> {
    let from = session.checkpoint();
    let (goal, has_estimate) = (Goal { wants_grade: true, ..limits.into() }, session.manifest().search.has_estimate);
    let so_far = RefCell::new(None);
    let task = SearchTask::new(async |context| solve_somehow(&from, goal, has_estimate, &so_far, context).await);
    match task.run(may_go_on) {
        Ok(found) => found.map_err(SearchError::into_problem),
        Err(progress) => {
            let unknown = Solution::unknown(progress.states.max(1), stopped());
            let Some(any) = so_far.take() else { return Ok(unknown) };
            Ok(Solution { states: unknown.states, reason: unknown.reason, is_shortest: false, ..any })
        }
    }
}

/// How many sequences of `depth` moves there are. A game that has ended goes no further.
pub fn count(session: &Session, depth: usize, limits: Limits) -> Result<u64, Problem> {
    count_watched(session, depth, limits, |_| true).map(|count| count.paths)
}

pub(crate) fn count_watched(
    session: &Session,
    depth: usize,
    limits: Limits,
    may_go_on: impl FnMut(Progress) -> bool,
) -> Result<count::Count, Problem> {
    let from = session.checkpoint();
    let counted = SearchTask::new(async |context| count::count(&from, depth, limits, context).await).run(may_go_on);
    counted.map_err(|_| stopped())?.map_err(SearchError::into_problem)
}

/// The best move that the host can find. It depends on the position alone, and samples any chance.
pub fn hint(session: &Session) -> Result<String, Problem> {
    Ok(explained_hint(session)?.into_move()?.to_string())
}

pub(crate) fn explained_hint(session: &Session) -> Result<Advice, Problem> {
    choose(session, Strength::Hard, false, Limits::default().threads)
}

/// The move that the computer would make. In a game of turns, the seed decides between moves that seem as good.
pub fn think(session: &Session, strength: Strength) -> Result<String, Problem> {
    think_on(session, strength, Limits::default().threads)
}

/// The same move, found on at most this many threads.
pub fn think_on(session: &Session, strength: Strength, threads: usize) -> Result<String, Problem> {
    Ok(choose(session, strength, true, threads)?.into_move()?.to_string())
}

fn choose(session: &Session, strength: Strength, varies_with_seed: bool, threads: usize) -> Result<Advice, Problem> {
    let from = session.checkpoint();
    SearchTask::new(async |context| advise(&from, strength, varies_with_seed, threads, context).await).finish()
}

/// What [`generate`] makes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// They are fewer than were asked for if no more could be found.
    pub levels: Vec<Level>,
    /// The most moves that any map needed.
    pub most_moves: usize,
}

/// Makes `count` levels that each need at least `moves`, by rearranging the map of `session`'s level. Its seed decides
/// the result, and `limits` hold for each map that is tried.
pub fn generate(session: &Session, moves: usize, count: usize, limits: Limits) -> Result<Generated, Problem> {
    generate_watched(session, moves, count, limits, |_, _| true)
}

/// `may_go_on` also gets the number of levels so far, which are kept if it says no.
pub(crate) fn generate_watched(
    session: &Session,
    moves: usize,
    count: usize,
    limits: Limits,
    mut may_go_on: impl FnMut(Progress, usize) -> bool,
) -> Result<Generated, Problem> {
    if session.manifest().logic.is_some() {
        return Err(Problem::new("a logic puzzle is not made by rearranging a map; each seed deals one"));
    }
    let (library, spec) = (session.rules().library(), session.spec().clone().seed(session.seed()));
    let mut generator =
        SearchTask::new(async |context| LevelGenerator::open(library, spec, limits, context).await).finish()?;
    let mut levels = Vec::new();
    while levels.len() < count {
        let making = SearchTask::new(async |context| generator.make(moves, context).await);
        let Ok(Some(level)) = making.run(|progress| may_go_on(progress, levels.len())) else { break };
        levels.push(level);
    }
    Ok(Generated { levels, most_moves: generator.best() })
}

fn stopped() -> Problem {
    Problem::new("the search was stopped")
}
