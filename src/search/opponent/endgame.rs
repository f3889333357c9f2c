//! Tells whether the end of a game is near enough to look all the way there.

use super::simulator::{Simulator, mix};
use crate::grid::Dice;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Snapshot;
use crate::search::error::SearchError;

const PROBES: u64 = 3;
const LONGEST: usize = 40;
/// Alpha-beta visits about the square root of this, and far fewer where lines meet.
const MOST_LINES: f64 = 1e17;

#[derive(Clone, Copy, Default)]
pub struct Remainder {
    /// In moves.
    pub length: usize,
    /// About how many ways there are to play it.
    pub lines: f64,
}

/// Plays at random, and avoids ending the game for as long as it can. `None` if the end is far, or chance has a part.
pub async fn measure(
    simulator: &mut Simulator<'_>,
    run: &Snapshot,
    luck: u64,
) -> Result<Option<Remainder>, SearchError> {
    let mut most = Remainder::default();
    for probe in 0..PROBES {
        let (mut dice, mut run) = (RunRng::new(mix(luck, probe)), run.clone());
        let mut own = Remainder { length: 1, lines: 1.0 };
        loop {
            let mut going_on = Vec::new();
            for tried in simulator.candidates(&run)?.iter() {
                match simulator.make(&run, tried, luck).await? {
                    Some(trial) if trial.was_chance => return Ok(None),
                    Some(trial) if trial.after.ending.is_none() => going_on.push(trial.after),
                    _ => {}
                }
            }
            if going_on.is_empty() {
                break;
            }
            own = Remainder { length: own.length + 1, lines: own.lines * going_on.len() as f64 };
            if own.length > LONGEST || own.lines > MOST_LINES {
                return Ok(None);
            }
            run = going_on.swap_remove(dice.below(going_on.len()));
        }
        most = Remainder { length: most.length.max(own.length), lines: most.lines + own.lines / PROBES as f64 };
    }
    Ok(Some(most))
}
