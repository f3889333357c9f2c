//! Choosing a move where there is no solution to follow: against other players, or against chance.

use super::alpha_beta::Judge;
use super::deepening::{Deepening, Root};
use super::endgame::{self, Remainder};
use super::simulator::{Move, Simulator, mix};
use super::tables::{DEEPEST, is_win};
use super::thinker::{Thinker, unless_spent};
use super::{mcts, sampling};
use crate::grid::Dice;
use crate::model::manifest::search::Strength;
use crate::model::run::command::Command;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Snapshot;
use crate::search::error::SearchError;

const MILLION: u64 = 1_000_000;
/// A hint must not throw a win away, so where the lines are few it may look this long for one.
const NARROW_PROOF_STEPS: u64 = 400 * MILLION;
/// An endgame with no more lines than this is likely to be solved, so it gets more work.
const FEW_LINES: f64 = 1e12;
/// What a move's record in random games counts for, in ordering the search for forced wins.
const MERIT_OF_WINNING: f32 = 50.0;

/// The search limits of one strength.
struct Effort {
    /// For finding the move that seems best.
    steps: u64,
    search_moves: usize,
    /// For finding a forced win, and as much again for avoiding a forced loss.
    proof_steps: u64,
    proof_moves: usize,
    /// For looking to the end of the game.
    endgame_steps: u64,
    /// Samples for the first chance move in a line, the second, and so on. Equal outcomes are searched once.
    samples: &'static [u64],
    resampling_steps: u64,
    /// How many deals of the hidden state are sampled with `redeal`.
    deals: usize,
    /// One move in this many is made at random.
    slips: Option<usize>,
}

const EASY: Effort = Effort {
    steps: 3 * MILLION,
    search_moves: 2,
    proof_steps: 100 * MILLION,
    proof_moves: 1,
    endgame_steps: 0,
    samples: &[2],
    resampling_steps: 0,
    deals: 2,
    slips: Some(4),
};
const NORMAL: Effort = Effort {
    steps: 40 * MILLION,
    search_moves: 4,
    proof_steps: 60 * MILLION,
    proof_moves: 4,
    endgame_steps: 0,
    samples: &[16, 1],
    resampling_steps: MILLION / 2,
    deals: 16,
    slips: None,
};
const HARD: Effort = Effort {
    steps: 400 * MILLION,
    search_moves: DEEPEST - 1,
    proof_steps: 70 * MILLION,
    proof_moves: DEEPEST - 1,
    endgame_steps: 250 * MILLION,
    samples: &[32, 1, 1],
    resampling_steps: 2 * MILLION,
    deals: 400,
    slips: None,
};

/// `None` if there is no move. `variation` decides between moves that seem as good, and when a weak player slips.
pub async fn think(
    mut thinker: Thinker<'_>,
    strength: Strength,
    variation: Option<u64>,
) -> Result<Option<Command>, SearchError> {
    let mut effort = match strength {
        Strength::Easy => EASY,
        Strength::Normal => NORMAL,
        Strength::Hard => HARD,
    };
    // A game for one has a move to choose every few moments, but an opponent may take its time.
    if thinker.declared().has_turns() {
        effort.resampling_steps = effort.steps / 4;
    } else {
        (effort.steps, effort.proof_steps, effort.endgame_steps) = (effort.steps / 4, effort.proof_steps / 4, 0);
    }
    let run = thinker.session().snapshot().clone();
    let mut root = thinker.alone(u64::MAX, async |simulator| survey(simulator, run).await).await?;
    let mut dice = variation.map(|variation| RunRng::new(mix(root.luck, variation)));
    if let Some(dice) = &mut dice {
        dice.shuffle(&mut root.moves);
    }
    let slips = dice.zip(effort.slips).is_some_and(|(mut dice, one_in)| dice.below(one_in) == 0);
    let is_hint = variation.is_none() && thinker.declared().has_turns();
    let mut choice = Choice { thinker, root, effort, proofs: Deepening::new(Judge::Endings) };
    if choice.root.moves.len() > 1 {
        choice.make(slips, is_hint).await?;
    }
    Ok(choice.root.moves.first().map(|best| Command::clone(&best.command)))
}

/// Finds the moves that there are.
async fn survey(simulator: &mut Simulator<'_>, run: Snapshot) -> Result<Root, SearchError> {
    let player = simulator.turn(&run)?;
    // The search's random seed must not depend on hidden state either.
    let is_hidden = simulator.rules().manifest().search.has_redeal;
    let seen = if is_hidden { simulator.call(|rules| rules.redeal(&run, player, 0))? } else { run.clone() };
    let (luck, mut moves) = (simulator.fingerprint(&seen), Vec::new());
    for tried in simulator.call(|rules| rules.candidates(&run))?.into_iter().map(Move::from) {
        if simulator.make(&run, &tried, mix(luck, 0)).await?.is_some() {
            moves.push(tried);
        }
    }
    Ok(Root { run: seen, player, luck, moves })
}

struct Choice<'a> {
    thinker: Thinker<'a>,
    root: Root,
    effort: Effort,
    /// The search in which only endings count.
    proofs: Deepening,
}

impl Choice<'_> {
    /// Brings the best move to the front.
    async fn make(&mut self, slips: bool, is_hint: bool) -> Result<(), SearchError> {
        let Effort { steps, proof_steps, proof_moves, search_moves, deals, .. } = self.effort;
        let (has_value, until) = (self.thinker.declared().has_value, self.after(steps));
        if self.thinker.declared().has_redeal {
            return match (slips, has_value) {
                (true, _) => Ok(()),
                (false, true) => sampling::rank(&mut self.thinker, &mut self.root, deals, search_moves, until).await,
                (false, false) => mcts::rank(&mut self.thinker, &mut self.root, until).await.map(drop),
            };
        }
        // A search by value finds a win within its depth anyway.
        let is_proof_needed = !has_value || self.effort.endgame_steps > 0 || !self.thinker.declared().has_turns();
        let when_narrow = if is_hint { NARROW_PROOF_STEPS } else { 0 };
        let first_moves = if is_proof_needed && has_value { proof_moves } else { 1 };
        if self.find_win(first_moves, when_narrow).await? || slips {
            return Ok(());
        }
        let remainder = self.measure_endgame().await?;
        let until = self.after(remainder.map_or(steps, |left| steps / if left.lines <= FEW_LINES { 8 } else { 2 }));
        if has_value {
            self.rank_by_value(until).await?;
        } else {
            self.rank_by_playouts(until).await?;
            if self.find_win(proof_moves, when_narrow).await? {
                return Ok(());
            }
        }
        if let Some(Remainder { length, lines }) = remainder {
            let until = self.after(self.effort.endgame_steps * if lines <= FEW_LINES { 4 } else { 1 });
            let worth = self.proofs.solve(&mut self.thinker, &mut self.root, length, until).await?;
            if worth.is_some_and(|worth| is_win(worth) || worth == 0.0) {
                return Ok(());
            }
        }
        if !has_value {
            let until = self.after(proof_steps);
            self.proofs.avoid_losses(&mut self.thinker, &mut self.root, proof_moves, until).await?;
        }
        Ok(())
    }

    fn after(&self, steps: u64) -> u64 {
        self.thinker.work() + steps
    }

    async fn find_win(&mut self, deepest: usize, when_narrow: u64) -> Result<bool, SearchError> {
        let limits = (self.after(self.effort.proof_steps), self.after(when_narrow));
        self.proofs.find_win(&mut self.thinker, &mut self.root, deepest, limits).await
    }

    async fn measure_endgame(&mut self) -> Result<Option<Remainder>, SearchError> {
        let (until, Root { run, luck, .. }) = (self.after(self.effort.endgame_steps / 20), &self.root);
        let measure = async |simulator: &mut Simulator<'_>| endgame::measure(simulator, run, *luck).await;
        Ok(unless_spent(self.thinker.alone(until, measure).await)?.flatten())
    }

    /// Where chance ends the lines and that was cheap, it takes more samples.
    async fn rank_by_value(&mut self, until: u64) -> Result<(), SearchError> {
        let began = self.thinker.work();
        for times in std::iter::successors(Some(1), |times| Some(2 * times)) {
            let mut search = Deepening::new(Judge::Value { samples: self.effort.samples, times });
            search.rank(&mut self.thinker, &mut self.root, self.effort.search_moves, until).await?;
            if !search.found.has_sampled || self.thinker.work() - began > self.effort.resampling_steps {
                break;
            }
        }
        Ok(())
    }

    async fn rank_by_playouts(&mut self, until: u64) -> Result<(), SearchError> {
        let tree = mcts::rank(&mut self.thinker, &mut self.root, until).await?;
        for (&(player, key), tally) in &tree.overall {
            let merit = self.proofs.found.tables.merits.entry((player == self.root.player, key)).or_default();
            *merit += (MERIT_OF_WINNING * tally.mean(0.5)) as u64;
        }
        // With no value to go by, a threat is worth looking for however far off the end is.
        self.proofs.found.has_met_ending |= self.thinker.declared().has_turns();
        Ok(())
    }
}
