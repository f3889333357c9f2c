//! Risks that can't be avoided. Two layouts are twins if they differ in a few cells, and no number elsewhere could
//! ever tell them apart. One of them must be guessed sooner or later, so that much of a guess there costs nothing.

use rustc_hash::FxHashMap;

use super::doubt::{Doubt, holding};
use crate::grid::{Budget, OverBudget};

/// Twins that need more mines around them than this are too rare to matter.
const MOST_TELLERS: usize = 2;
/// Twins overlap, so not all of their risk is saved.
const CREDIT: f64 = 0.9;
const STEPS_PER_CELL: usize = 60;
const ROUNDING: f64 = 1e-9;

/// For a cell, the chance of losing to twins that a safe dig there would rule out.
pub(super) struct Twins {
    /// Where the cell is one of those that differ.
    own: FxHashMap<usize, f64>,
    /// Where it is one of the mines that hide the difference.
    hidden: FxHashMap<usize, f64>,
}

/// The cells that only the one layout has mined, and those that only the other has.
type Swap = (Vec<usize>, Vec<usize>);

impl Twins {
    pub fn find(doubt: &Doubt, budget: &mut Budget) -> Result<Self, OverBudget> {
        let mut twins = Self { own: FxHashMap::default(), hidden: FxHashMap::default() };
        budget.spend(STEPS_PER_CELL * doubt.cells.len())?;
        for (one, other) in doubt.cells.iter().flat_map(|&cell| swaps_from(doubt, cell)) {
            budget.spend(STEPS_PER_CELL)?;
            let Some(tellers) = tellers(doubt, &one, &other) else { continue };
            let mined = [&one[..], &tellers].concat();
            let supposed = [holding(mined.len(), mined), holding(0, other.clone())];
            let Some((chance, _)) = doubt.supposing(&supposed, budget)? else { continue };
            for (risks, cells) in [(&mut twins.own, [one, other].concat()), (&mut twins.hidden, tellers)] {
                for cell in cells {
                    let risk = risks.entry(cell).or_default();
                    *risk = risk.max(chance);
                }
            }
        }
        Ok(twins)
    }

    /// A cell that is mined only where it has a twin. Nothing is lost by digging it at once.
    pub fn free_guess(&self, doubt: &Doubt) -> Option<usize> {
        let is_free = |cell: &usize| self.own.get(cell).is_some_and(|risk| doubt.chances[*cell] <= risk + ROUNDING);
        doubt.cells.iter().copied().find(is_free)
    }

    /// How much more a safe dig of the cell is worth than one elsewhere.
    pub fn credit(&self, cell: usize) -> f64 {
        let risk = [&self.own, &self.hidden].map(|risks| risks.get(&cell).copied().unwrap_or(0.0));
        1.0 + CREDIT * risk[0].max(risk[1])
    }
}

/// The cell with each later neighbour, and the diagonals of the square that it begins.
fn swaps_from(doubt: &Doubt, cell: usize) -> Vec<Swap> {
    let neighbours: Vec<usize> = doubt.around(cell).collect();
    if neighbours.len() == doubt.topology.offsets(0).len() {
        return Vec::new();
    }
    let mut swaps: Vec<Swap> =
        neighbours.iter().filter(|&&next| next > cell).map(|&next| (vec![cell], vec![next])).collect();
    let below = cell + doubt.seen.cols();
    if [cell + 1, below, below + 1].iter().all(|corner| neighbours.contains(corner)) {
        swaps.push((vec![cell, below + 1], vec![cell + 1, below]));
    }
    swaps
}

/// The cells in doubt whose numbers would tell the two apart, unless they are too many or one is open already.
fn tellers(doubt: &Doubt, one: &[usize], other: &[usize]) -> Option<Vec<usize>> {
    let beside = |cells: &[usize]| Vec::from_iter(cells.iter().flat_map(|&cell| doubt.topology.around(cell)));
    let (beside_one, beside_other) = (beside(one), beside(other));
    let times = |cells: &[usize], cell: usize| cells.iter().filter(|&&listed| listed == cell).count();
    let mut tellers = Vec::new();
    for &cell in beside_one.iter().chain(&beside_other) {
        let is_listed = one.contains(&cell) || other.contains(&cell) || tellers.contains(&cell);
        if is_listed || doubt.chances[cell] == 1.0 || times(&beside_one, cell) == times(&beside_other, cell) {
            continue;
        }
        if !doubt.has(cell) || tellers.len() == MOST_TELLERS {
            return None;
        }
        tellers.push(cell);
    }
    Some(tellers)
}
