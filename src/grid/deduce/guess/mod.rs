//! Which cell to dig when none is sure to be safe. The safest is often not the one that wins most.

mod doubt;
mod endgame;
mod layouts;
mod outlook;
mod twins;

use super::Contradiction;
use super::solve::{Total, solve};
use crate::grid::shape::Topology;
use crate::grid::{Budget, Cell, Grid, Neighbourhood, OverBudget};
use doubt::Doubt;
use twins::Twins;

/// The share of the budget that is kept from the exact search, which may well not finish.
const KEPT_FOR_OUTLOOK: u64 = 3;

impl Grid {
    /// The covered cell to dig for the best chance of clearing the whole board, or `None` if all are mines. That is a
    /// safe cell if there is one. With few layouts left the choice is exact, and otherwise it looks one dig ahead.
    /// If the budget runs out, it is the safest cell.
    pub fn best_dig(
        &self,
        mines: usize,
        around: &Neighbourhood,
        budget: &mut Budget,
    ) -> Result<Option<Cell>, Contradiction> {
        let (covered, clues) = self.clues(around);
        let solution = solve(&Vec::from_iter(&clues), Some(Total { mines, covered: covered.len() }), budget)?;
        let chances = solution.for_each_cell(&covered, self.area());
        let unproved = covered.iter().copied().filter(|&cell| chances[cell] < 1.0);
        let Some(safest) = unproved.min_by(|&a, &b| chances[a].total_cmp(&chances[b])) else { return Ok(None) };
        let Some(layouts) = solution.layouts.filter(|_| chances[safest] > 0.0) else {
            return Ok(Some(self.cell_at(safest)));
        };
        let doubt = Doubt::new(self, Topology::new(self, around), &clues, chances, mines, layouts.count());
        Ok(Some(self.cell_at(guess(&doubt, budget).ok().flatten().unwrap_or(safest))))
    }
}

fn guess(doubt: &Doubt, budget: &mut Budget) -> Result<Option<usize>, OverBudget> {
    let allowed = budget.left() - budget.left() / KEPT_FOR_OUTLOOK;
    let mut part = Budget::new(allowed);
    let exact = endgame::best_dig(doubt, &mut part);
    budget.spend((allowed - part.left()) as usize)?;
    if let Ok(Some(cell)) = exact {
        return Ok(Some(cell));
    }
    let twins = Twins::find(doubt, budget)?;
    match twins.free_guess(doubt) {
        Some(cell) => Ok(Some(cell)),
        None => outlook::best_dig(doubt, &twins, budget),
    }
}
