//! Counts the layouts of one connected group of clues.
//!
//! Cells under the same clues form a bunch. Bunches are decided in order along the frontier, and
//! partial layouts that leave the same needs are merged, so the cost follows the frontier's width,
//! not its length.

use rustc_hash::FxHashMap;

use super::weight::{ByMines, Weight};
use crate::grid::{Budget, OverBudget};

/// Covered cells that the same clues touch.
pub(super) struct Bunch {
    pub cells: Vec<usize>,
    pub clues: Vec<usize>,
}

/// One way to decide a bunch: from a partial layout before it to one after it.
struct Choice {
    from: usize,
    to: usize,
    mines: usize,
    ways: Weight,
}

pub(super) struct Component {
    pub bunches: Vec<Bunch>,
    /// The partial layouts before each bunch, and after the last.
    layers: Vec<Vec<ByMines>>,
    choices: Vec<Vec<Choice>>,
}

impl Component {
    /// `needs` and `room` give each clue's mines and cells; `room` is used up.
    pub fn count(
        bunches: Vec<Bunch>,
        needs: &[i32],
        room: &mut [i32],
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
        let mut component = Self { bunches: Vec::new(), layers: vec![vec![ByMines::unit()]], choices: Vec::new() };
        // The clues that are begun and not finished, and what each partial layout still owes them.
        let mut active: Vec<usize> = Vec::new();
        let mut owed: Vec<Vec<u8>> = vec![Vec::new()];
        for (at, bunch) in bunches.iter().enumerate() {
            let size = bunch.cells.len();
            let fresh: Vec<usize> = bunch.clues.iter().copied().filter(|clue| !active.contains(clue)).collect();
            active.extend(&fresh);
            bunch.clues.iter().for_each(|&clue| room[clue] -= size as i32);
            let touched: Vec<bool> = active.iter().map(|clue| bunch.clues.contains(clue)).collect();
            let mut places: FxHashMap<Vec<u8>, usize> = FxHashMap::default();
            let (mut next_owed, mut layer, mut choices) = (Vec::new(), Vec::<ByMines>::new(), Vec::new());
            for (from, before) in owed.iter_mut().enumerate() {
                before.extend(fresh.iter().map(|&clue| needs[clue] as u8));
                let mut ways = 1.0;
                for mines in 0..=size {
                    let layouts = &component.layers[at][from];
                    budget.spend(8 + active.len() / 4)?;
                    if let Some(after) = pay(before, mines, &active, &touched, room) {
                        budget.spend(24 + 4 * layouts.weights.len())?;
                        let to = *places.entry(after).or_insert_with_key(|after| {
                            next_owed.push(after.clone());
                            layer.push(ByMines::default());
                            layer.len() - 1
                        });
                        layer[to].add_shifted(layouts, mines, Weight::new(ways));
                        choices.push(Choice { from, to, mines, ways: Weight::new(ways) });
                    }
                    ways *= (size - mines) as f64 / (mines + 1) as f64;
                }
            }
            active.retain(|&clue| room[clue] > 0);
            owed = next_owed;
            component.layers.push(layer);
            component.choices.push(choices);
        }
        component.bunches = bunches;
        Ok(component)
    }

    /// The whole layouts, or `None` if the clues allow none.
    pub fn layouts(&self) -> Option<&ByMines> {
        self.layers.last()?.first()
    }

    /// Each bunch's chance of a mine, where `rest` weighs the rest of the board for each number of
    /// mines here.
    pub fn chances(&self, rest: ByMines) -> Vec<f64> {
        let mut chances = vec![0.0; self.bunches.len()];
        let mut after = vec![rest];
        for (at, bunch) in self.bunches.iter().enumerate().rev() {
            let layer = &self.layers[at];
            let mut before: Vec<ByMines> = layer.iter().map(|layouts| layouts.reweighed(|_| Weight::ZERO)).collect();
            let (mut mined, mut safe) = (Weight::ZERO, Weight::ZERO);
            for choice in &self.choices[at] {
                let (earlier, later) = (&mut before[choice.from], &after[choice.to]);
                let endings = &later.weights[earlier.low + choice.mines - later.low..];
                earlier.weights.iter_mut().zip(endings).for_each(|(sum, &ending)| *sum += ending * choice.ways);
                let weight = layer[choice.from].dot(later, choice.mines) * choice.ways;
                mined += weight * Weight::new(choice.mines as f64);
                safe += weight * Weight::new((bunch.cells.len() - choice.mines) as f64);
            }
            chances[at] = mined.share(safe);
            after = before;
        }
        chances
    }
}

/// What the unfinished clues are owed once the bunch has `mines`, unless that breaks one.
fn pay(owed: &[u8], mines: usize, active: &[usize], touched: &[bool], room: &[i32]) -> Option<Vec<u8>> {
    let left = |at: usize| i32::from(owed[at]) - if touched[at] { mines as i32 } else { 0 };
    let fits = (0..active.len()).all(|at| (0..=room[active[at]]).contains(&left(at)));
    fits.then(|| (0..active.len()).filter(|&at| room[active[at]] > 0).map(|at| left(at) as u8).collect())
}
