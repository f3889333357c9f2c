//! Choosing a move where there is no solution to follow: against other players, or against chance.

use super::alpha_beta::{AlphaBeta, DEEPEST, Judge, Line, Window, is_loss, is_win};
use super::mcts::Mcts;
use super::simulator::{Simulator, mix};
use crate::grid::Dice;
use crate::model::manifest::search::Strength;
use crate::model::run::command::Command;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Snapshot;
use crate::search::error::SearchError;
use crate::search::task::TaskContext;
use crate::session::Rules;

const MILLION: u64 = 1_000_000;
/// Where no game ends within this much looking, the work is better spent in other ways.
const STEPS_TO_MEET_ENDING: u64 = 4 * MILLION;
/// A hint must not throw a win away. Where it could look this far ahead, the lines are few, and it may take this long.
const NARROW_DEPTH: usize = 8;
const NARROW_PROOF_STEPS: u64 = 400 * MILLION;

/// What a strength comes to.
struct Effort {
    steps: u64,
    /// The part of them that may go on finding a forced win.
    proof_steps: u64,
    proof_moves: usize,
    search_moves: usize,
    /// The first chance matters most, and its outcomes that are alike are looked into only once.
    samples: &'static [u64],
    resampling_steps: u64,
    /// One move in this many is made at random.
    slips: Option<usize>,
}

const EASY: Effort = Effort {
    steps: 3 * MILLION,
    proof_steps: 3 * MILLION,
    proof_moves: 1,
    search_moves: 2,
    samples: &[2],
    resampling_steps: 0,
    slips: Some(4),
};
const NORMAL: Effort = Effort {
    steps: 25 * MILLION,
    proof_steps: 10 * MILLION,
    proof_moves: 3,
    search_moves: 4,
    samples: &[16, 1],
    resampling_steps: MILLION / 2,
    slips: None,
};
const HARD: Effort = Effort {
    steps: 100 * MILLION,
    proof_steps: 25 * MILLION,
    proof_moves: DEEPEST,
    search_moves: DEEPEST,
    samples: &[32, 1, 1],
    resampling_steps: 2 * MILLION,
    slips: None,
};

/// `None` if there is no move. `variation` decides between moves that seem as good, and when a weak player slips.
pub async fn think(
    rules: &Rules,
    run: &Snapshot,
    strength: Strength,
    variation: Option<u64>,
    context: &TaskContext,
) -> Result<Option<Command>, SearchError> {
    let mut effort = match strength {
        Strength::Easy => EASY,
        Strength::Normal => NORMAL,
        Strength::Hard => HARD,
    };
    let (search, mut simulator) = (&rules.manifest().search, Simulator::new(rules, context));
    if search.has_turns() {
        // A game for one has a move to choose every few moments, but an opponent may take its time.
        effort.resampling_steps = effort.steps / 4;
    }
    let (player, luck) = (rules.turn(run)?, simulator.fingerprint(run));
    let mut moves = Vec::new();
    for command in rules.candidates(run)? {
        if simulator.make(run, &command, mix(luck, 0)).await?.is_some() {
            moves.push(command);
        }
    }
    let mut dice = variation.map(|variation| RunRng::new(mix(luck, variation)));
    if let Some(dice) = &mut dice {
        dice.shuffle(&mut moves);
    }
    let mut began = context.work();
    let mut choice = Choice { run, player, luck, moves };
    if choice.moves.len() > 1 {
        simulator.allow_until(began + effort.proof_steps);
        let when_narrow = (variation.is_none() && search.has_turns()).then_some(began + NARROW_PROOF_STEPS);
        unless_spent(choice.weed_out(&mut simulator, effort.proof_moves, search.has_value, when_narrow).await)?;
        if when_narrow.is_some() {
            began = began.max(context.work().saturating_sub(effort.proof_steps));
        }
    }
    let slips = dice.zip(effort.slips).is_some_and(|(mut dice, one_in)| dice.below(one_in) == 0);
    if choice.moves.len() > 1 && !slips {
        simulator.allow_until(began + effort.steps);
        if search.has_value {
            unless_spent(choice.rank(&mut simulator, &effort).await)?;
        } else {
            let best = Mcts::choose(&mut simulator, run, &choice.moves, luck).await?;
            choice.moves.swap(0, best);
        }
    }
    Ok(choice.moves.into_iter().next())
}

/// What was learnt before the work ran out still stands.
fn unless_spent(result: Result<(), SearchError>) -> Result<(), SearchError> {
    if matches!(result, Err(SearchError::Spent)) { Ok(()) } else { result }
}

struct Choice<'a> {
    run: &'a Snapshot,
    player: u32,
    luck: u64,
    /// Those that are still in question, the best so far first.
    moves: Vec<Command>,
}

impl Choice<'_> {
    /// Keeps only the quickest forced win, if there is one. Unless `only_wins`, it also drops the moves that lose by
    /// force, but for those that hold out longest. `when_narrow` is the limit on work once the lines prove few.
    async fn weed_out(
        &mut self,
        simulator: &mut Simulator<'_>,
        deepest: usize,
        only_wins: bool,
        when_narrow: Option<u64>,
    ) -> Result<(), SearchError> {
        let window = Window { low: if only_wins { 0.0 } else { -1.0 }, high: 1.0 };
        let mut search = AlphaBeta::new(simulator, self.player, Judge::Endings);
        let began = search.work();
        for depth in 1..=deepest {
            search.was_cut = false;
            let mut safe = Vec::new();
            for command in &self.moves {
                let worth = search.worth_of_move(self.run, command, Line::new(depth, self.luck), window).await?;
                if worth.is_some_and(is_win) {
                    self.moves = vec![command.clone()];
                    return Ok(());
                } else if !worth.is_some_and(is_loss) {
                    safe.push(command.clone());
                }
            }
            if safe.is_empty() {
                break;
            }
            self.moves = safe;
            if let Some(limit) = when_narrow.filter(|_| depth == NARROW_DEPTH) {
                search.allow_until(limit);
            }
            let is_end_far = !search.has_met_ending && search.work() - began > STEPS_TO_MEET_ENDING;
            if self.moves.len() == 1 || !search.was_cut || is_end_far {
                break;
            }
        }
        Ok(())
    }

    /// Brings the best move by `value` to the front. Where chance ends the lines and that was cheap, it takes more samples.
    async fn rank(&mut self, simulator: &mut Simulator<'_>, effort: &Effort) -> Result<(), SearchError> {
        let began = simulator.context.work();
        for times in std::iter::successors(Some(1), |times| Some(2 * times)) {
            let mut search = AlphaBeta::new(simulator, self.player, Judge::Value { samples: effort.samples, times });
            self.deepen(&mut search, effort.search_moves).await?;
            if !search.has_sampled || simulator.context.work() - began > effort.resampling_steps {
                break;
            }
        }
        Ok(())
    }

    /// Each depth starts with the best move of the one before, so one that is left unfinished still counts.
    async fn deepen(&mut self, search: &mut AlphaBeta<'_, '_>, deepest: usize) -> Result<(), SearchError> {
        for depth in 1..=deepest {
            search.was_cut = false;
            let (line, mut window) = (Line::new(depth, self.luck), Window::ALL);
            for at in 0..self.moves.len() {
                let worth = search.worth_of_move(self.run, &self.moves[at], line, window).await?;
                if let Some(better) = worth.filter(|&worth| worth > window.low) {
                    window.low = better;
                    self.moves[..=at].rotate_right(1);
                }
            }
            if !search.was_cut || is_win(window.low) || is_loss(window.low) {
                break;
            }
        }
        Ok(())
    }
}
