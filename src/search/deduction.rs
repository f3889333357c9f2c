//! Verdicts and hints for a logic puzzle, which come from its stated rules and not from trying commands.

use super::solve::solution::{Solution, Uniqueness, Verdict};
use super::task::TaskContext;
use crate::logic::{self, Mask, Solutions, find_solutions};
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::puzzle::{Puzzle, Reason};
use crate::model::run::command::Command;
use crate::model::value::Value;
use crate::session::Session;

/// The solver's units of work that take as long as one step of a script.
const WORK_PER_STEP: u64 = 4;
const NO_SOLUTION: &str = "This puzzle has no solution";
const TOO_LONG: &str = "the limit on work came first";

/// A command with its reasons, or why there is none.
type Hint = Result<(Command, Vec<Reason>), &'static str>;

/// Yields now and then, and stops after `most_steps`.
fn meter(context: &TaskContext, most_steps: u64) -> impl AsyncFnMut(u64) -> bool {
    let end = context.work().saturating_add(most_steps.min(limits::DEDUCING_STEPS));
    async move |work| {
        context.spend(1 + work / WORK_PER_STEP);
        context.yield_now().await;
        context.work() < end
    }
}

/// The command that writes `entry`. An `entry` with every value set erases the place.
fn command(puzzle: &Puzzle, unknown: usize, entry: Mask) -> Command {
    let (site, at) = puzzle.place(unknown);
    let mut args = site.arguments(at, puzzle.board_size());
    args.push(Value::Int(puzzle.logic().entry_for(entry).into()));
    Command::Action { name: puzzle.logic().action.clone(), args }
}

/// Solves the puzzle from its givens. The commands returned win from the run's current position.
pub async fn solve(
    session: &Session,
    most_states: usize,
    most_steps: u64,
    wants_grade: bool,
    context: &TaskContext,
) -> Result<Solution, Problem> {
    let (puzzle, layer) = session.rules().puzzle(session.snapshot())?;
    let (givens, mut states, mut may_go_on) = (puzzle.givens(), 0, meter(context, most_steps));
    let mut counted = async |work| {
        states += 1;
        states <= most_states && may_go_on(work).await
    };
    let Solutions { found, is_complete, guesses } = find_solutions(&puzzle.network, &givens, 2, &mut counted).await;
    let states = guesses + 1;
    let Some(first) = found.first() else {
        let unsolvable = Solution { states, uniqueness: Uniqueness::NoSolution, ..Solution::of_ended_run(false) };
        return Ok(if is_complete { unsolvable } else { Solution::unknown(states, Problem::new(TOO_LONG)) });
    };
    let finals = puzzle.finals(&layer);
    let mut wrong: Vec<usize> = (0..first.len()).filter(|&at| finals[at] != first[at]).collect();
    wrong.sort_by_key(|&at| puzzle.place(at).1);
    let (mut run, mut commands) = (session.snapshot().clone(), Vec::new());
    // A mod may refuse an entry, or end the run at one.
    for next in wrong.into_iter().map(|at| command(&puzzle, at, first[at])) {
        if run.ending.is_none() {
            run = session.rules().attempt(&run, &next)?.unwrap_or(run);
            commands.push(next);
        }
        context.spend(session.rules().latest_steps());
        context.yield_now().await;
    }
    if !run.ending.is_some_and(|ending| ending.won) {
        let message =
            format!("the rules have a solution, but writing it with `{}` does not win", puzzle.logic().action);
        return Ok(Solution::unknown(states, Problem::new(message)));
    }
    let uniqueness = match found.get(1) {
        Some(other) => Uniqueness::Several(
            (0..first.len()).filter(|&at| first[at] != other[at]).map(|at| puzzle.place(at)).collect(),
        ),
        None if !is_complete => Uniqueness::Unknown,
        None if wants_grade => {
            Uniqueness::Unique(logic::grade(&puzzle.network, &givens, first, &mut meter(context, most_steps)).await)
        }
        None => Uniqueness::Unique(None),
    };
    let reason = (!is_complete).then(|| Problem::new(TOO_LONG));
    Ok(Solution { verdict: Verdict::Solved, commands, states, uniqueness, reason, ..Solution::of_ended_run(false) })
}

/// What a player should know of a puzzle before they begin it.
pub async fn flaw(session: &Session, most_steps: u64, context: &TaskContext) -> Result<Option<&'static str>, Problem> {
    let (puzzle, _) = session.rules().puzzle(session.snapshot())?;
    let solutions = find_solutions(&puzzle.network, &puzzle.givens(), 2, &mut meter(context, most_steps)).await;
    Ok([Some(NO_SOLUTION), None, Some("This puzzle has several solutions")][solutions.found.len()]
        .filter(|_| solutions.is_complete))
}

/// Points out a wrong entry if there is one, or else gives the easiest next step.
pub async fn hint(session: &Session, most_steps: u64, context: &TaskContext) -> Result<Hint, Problem> {
    let ((puzzle, layer), meter) = (session.rules().puzzle(session.snapshot())?, &mut meter(context, most_steps));
    let (network, board) = (&puzzle.network, puzzle.domains(&layer));
    let of_host = |text: &str, unknown: usize| Reason { text: text.into(), places: vec![puzzle.place(unknown)] };
    let mut solutions = find_solutions(network, &board, 1, meter).await;
    if solutions.found.is_empty() && solutions.is_complete {
        solutions = find_solutions(network, &puzzle.givens(), 1, meter).await;
    }
    let Some(solution) = solutions.found.first() else {
        return Ok(Err(if solutions.is_complete { NO_SOLUTION } else { "No answer was found" }));
    };
    let wrong = || (0..board.len()).filter(|&at| board[at] & solution[at] == 0);
    if let Some(first) = wrong().next() {
        let blame = |rule| wrong().find(|&at| network.is_about(rule, at)).map(|at| (at, Some(puzzle.reason(rule, at))));
        let (at, broken) = network.broken(&board).find_map(blame).unwrap_or((first, None));
        let because = [of_host("This is a mistake", at)].into_iter().chain(broken).collect();
        return Ok(Ok((command(&puzzle, at, network.full), because)));
    }
    Ok(match logic::next_step(network, &board, solution, meter).await {
        Some(step) => {
            let because = step.rules.iter().map(|&rule| puzzle.reason(rule, step.unknown)).collect();
            Ok((command(&puzzle, step.unknown, step.entry), because))
        }
        None => match board.iter().position(|domain| !domain.is_power_of_two()) {
            Some(at) => Ok((
                command(&puzzle, at, solution[at]),
                vec![of_host("No rule forces a step, but this fits a solution", at)],
            )),
            None => Err("There is no move to make"),
        },
    })
}
