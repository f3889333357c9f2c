//! Choosing by `value` where something is hidden: each move is searched in many deals that the player can't tell from
//! the real one, and the best on average is taken.

use super::alpha_beta::{AlphaBeta, Findings, Judge, Line, Worth};
use super::deepening::Root;
use super::simulator::{Move, Simulator, mix};
use super::tables::{Tables, Window};
use super::thinker::{JOBS, Jobs, Thinker, unless_spent};
use crate::model::run::snapshot::Snapshot;
use crate::search::error::SearchError;

/// The deals are samples already, so each later chance gets one.
const JUDGE: Judge = Judge::Value { samples: &[1, 1, 1], times: 1 };

struct Deals {
    run: Snapshot,
    player: u32,
    moves: Vec<Move>,
    depth: usize,
    lucks: Vec<u64>,
    steps_each: u64,
}

impl Jobs for Deals {
    type Output = Result<Vec<Worth>, SearchError>;

    fn count(&self) -> usize {
        self.lucks.len()
    }

    fn steps_each(&self) -> u64 {
        self.steps_each
    }

    async fn run(&self, job: usize, simulator: &mut Simulator<'_>) -> Self::Output {
        let (player, luck, known) = (self.player, self.lucks[job], &Tables::default());
        let dealt = simulator.call(|rules| rules.redeal(&self.run, player, luck))?;
        let mut search =
            AlphaBeta { simulator, player, judge: JUDGE, known, found: Findings::default(), subtrees: None };
        let mut worths = Vec::new();
        for tried in &self.moves {
            worths.push(search.worth_of_move(&dealt, tried, Line::new(self.depth, luck, false), Window::ALL).await?);
        }
        Ok(worths)
    }
}

/// Sorts the moves, the best first. It looks deeper only where it can afford all the deals, and a shallower look
/// decides between moves that then seem as good.
pub async fn rank(
    thinker: &mut Thinker<'_>,
    root: &mut Root,
    deals: usize,
    deepest: usize,
    until: u64,
) -> Result<(), SearchError> {
    let lucks: Vec<u64> = (1..=deals as u64).map(|deal| mix(root.luck, deal)).collect();
    for depth in 1..=deepest {
        let (began, mut totals, mut is_cut) = (thinker.work(), vec![(0.0, 0.0); root.moves.len()], false);
        let steps_each = if depth == 1 { u64::MAX } else { until.saturating_sub(began) / JOBS as u64 };
        for lucks in lucks.chunks(JOBS).map(<[u64]>::to_vec) {
            let (run, moves) = (root.run.clone(), root.moves.clone());
            for worths in thinker.share(Deals { run, player: root.player, moves, depth, lucks, steps_each }).await?.1 {
                let Some(worths) = unless_spent(worths)? else { return Ok(()) };
                for (total, worth) in totals.iter_mut().zip(worths) {
                    if let Worth::Known(worth, was_cut) = worth {
                        (*total, is_cut) = ((total.0 + worth, total.1 + 1.0), is_cut || was_cut);
                    }
                }
            }
            match thinker.work() > until {
                true if depth > 1 => return Ok(()),
                true => break,
                false => {}
            }
        }
        let means = totals.into_iter().map(|(sum, count)| if count > 0.0 { sum / count } else { f64::NEG_INFINITY });
        let mut ranked: Vec<(f64, Move)> = means.zip(root.moves.drain(..)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        root.moves.extend(ranked.into_iter().map(|ranked| ranked.1));
        let next_cost = (thinker.work() - began).saturating_mul(root.moves.len().div_ceil(2).max(2) as u64);
        if !is_cut || next_cost > until.saturating_sub(thinker.work()) {
            break;
        }
    }
    Ok(())
}
