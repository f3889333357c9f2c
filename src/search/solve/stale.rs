//! Solving where a level or a mod has outdated `game.search`. The old declaration still finds solutions quickly, but
//! only a search that does without it can prove anything.

use std::collections::BTreeSet;

use super::astar::Goal;
use super::plan::Plan;
use super::proof::{open, prove, search};
use super::solution::{Solution, Verdict};
use crate::model::manifest::search::{Counter, Search};
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::search::error::SearchError;
use crate::search::task::TaskContext;
use crate::session::Checkpoint;

/// Any of the searches may be endless, so they take turns, with this many positions and then some times more.
const FIRST_STATES: usize = 50_000;
const GROWTH: usize = 6;
/// Trying every command is slow, so it gets one part in this many of the positions while a quicker search may succeed.
const EXACT_SHARE: usize = 500;
/// For proving that a solution is the shortest.
const STEPS_TO_PROVE_SHORTEST: u64 = 60_000_000;
/// A stale key may count moves, and then positions never run out. Once a search that ignores it has found no solution,
/// the rest get this much work, unless a limit was given.
const STEPS_WITH_STALE_KEY: u64 = 2_000_000_000;

pub async fn solve(
    from: &Checkpoint,
    declared: &Search,
    goal: Goal,
    context: &TaskContext,
) -> Result<Solution, SearchError> {
    let Some(counter) = &declared.stale.counter else { return take_turns(from, declared, None, goal, context).await };
    match take_turns(from, declared, Some(counter), goal, context).await {
        Err(SearchError::Fault(_)) => take_turns(from, declared, None, goal, context).await,
        other => other,
    }
}

async fn take_turns(
    from: &Checkpoint,
    declared: &Search,
    counter: Option<&Counter>,
    mut goal: Goal,
    context: &TaskContext,
) -> Result<Solution, SearchError> {
    let wrapping = |plan: Plan| Plan { wraps: counter.cloned(), ..plan };
    let (exact, hopeful, began) = (wrapping(Plan::exact(declared)), Plan::hopeful(declared), context.work());
    let mut guides = vec![wrapping(Plan::listed(declared)), hopeful.clone()];
    guides.dedup();
    guides.retain(|plan| *plan != exact);
    let turn = |goal: Goal, states: usize| Goal {
        limits: goal.limits.states(states.min(goal.limits.states)),
        most_steps: goal.most_steps.saturating_sub(context.work() - began),
        ..goal
    };
    let mut states = FIRST_STATES;
    loop {
        for plan in std::mem::take(&mut guides) {
            let found = match search(from, open(from, context).await?, &plan, turn(goal, states), context).await {
                Ok(found) if found.verdict == Verdict::Solved => {
                    return shorten(from, declared, found, goal, context).await;
                }
                Ok(found) => found,
                // A stale function may fail under the new rules.
                Err(SearchError::Fault(_)) => continue,
                Err(error) => return Err(error),
            };
            let may_be_endless = plan == hopeful && !declared.stale.ignore.is_empty() && counter.is_none();
            if may_be_endless && !found.is_cut_short && goal.limits.states == usize::MAX {
                goal.most_steps = goal.most_steps.min(STEPS_WITH_STALE_KEY);
            }
            guides
                .extend((found.is_cut_short && found.states >= states && states < goal.limits.states).then_some(plan));
        }
        let share = if declared.stale.moves { states / EXACT_SHARE } else { states };
        let own_turn = turn(goal, if guides.is_empty() { usize::MAX } else { share });
        let mut found = prove(from, open(from, context).await?, &exact, own_turn, context).await?;
        if !found.is_cut_short {
            return Ok(found);
        }
        if guides.is_empty() {
            if let (Some(key), Some(reason), None) = (declared.stale.ignore.first(), &mut found.reason, counter) {
                reason.message += &format!("; a level or mod reads state.{key}, so it can't be ignored");
            }
            return Ok(found);
        }
        states = states.saturating_mul(GROWTH);
    }
}

/// `found` is real, and this is a short try at proving that it is the shortest.
async fn shorten(
    from: &Checkpoint,
    declared: &Search,
    found: Solution,
    goal: Goal,
    context: &TaskContext,
) -> Result<Solution, SearchError> {
    let mut why = "a level or mod has changed the rules that game.search was written for".to_owned();
    if !goal.takes_any && found.reason.is_none() {
        let most_steps = if declared.stale.moves { STEPS_TO_PROVE_SHORTEST } else { 10 * STEPS_TO_PROVE_SHORTEST };
        let goal = Goal { limits: goal.limits.threads(1), most_steps: most_steps.min(goal.most_steps), ..goal };
        let exact = search(from, open(from, context).await?, &Plan::exact(declared), goal, context).await?;
        let session = from.open()?;
        let listed = session.rules().likely_candidates(session.snapshot())?;
        let usual: BTreeSet<_> = found.commands.iter().chain(&listed).filter_map(Command::action_name).collect();
        let is_usual = |name: &&str| usual.contains(name) || declared.stale.new_actions.iter().any(|own| own == name);
        match exact.commands.iter().filter_map(Command::action_name).find(|name| !is_usual(name)) {
            _ if exact.verdict != Verdict::Solved => {}
            _ if exact.commands.len() == found.commands.len() => {
                return Ok(Solution { commands: found.commands, ..exact });
            }
            // An action that `moves` leaves out is as a rule several of its moves in one, such as a walk.
            Some(other) if declared.stale.moves => {
                why = format!("`{other}` wins in fewer, and game.search.moves leaves it out")
            }
            _ => return Ok(exact),
        }
    }
    Ok(Solution { is_shortest: false, reason: Some(Problem::new(why)), ..found })
}
