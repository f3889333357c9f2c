//! A board with no safe cell, less the mines that are proved, and what would follow from supposing more.

use crate::grid::deduce::solve::{Clue, Solution, Total, solve};
use crate::grid::deduce::weight::Weight;
use crate::grid::shape::Topology;
use crate::grid::{Budget, Grid, OverBudget};

/// What setting up costs for each clue, which `solve` does not count.
const STEPS_PER_CLUE: usize = 200;

pub(super) struct Doubt<'a> {
    pub seen: &'a Grid,
    pub topology: Topology,
    /// The cells that may or may not be mined.
    pub cells: Vec<usize>,
    /// The clues over those cells alone.
    pub clues: Vec<Clue>,
    /// The mines among them.
    pub mines: usize,
    /// For every cell of the board.
    pub chances: Vec<f64>,
    pub layouts: Weight,
}

impl<'a> Doubt<'a> {
    pub fn new(
        seen: &'a Grid,
        topology: Topology,
        clues: &[Clue],
        chances: Vec<f64>,
        mines: usize,
        layouts: Weight,
    ) -> Self {
        let in_doubt = |cell: &usize| chances[*cell] > 0.0 && chances[*cell] < 1.0;
        let reduced = |clue: &Clue| {
            let cells: Vec<usize> = clue.cells.iter().copied().filter(in_doubt).collect();
            Clue { at: clue.at, need: clue.need - (clue.cells.len() - cells.len()) as i32, cells }
        };
        let mut clues: Vec<Clue> = clues.iter().map(reduced).filter(|clue| !clue.cells.is_empty()).collect();
        clues.iter_mut().for_each(|clue| clue.cells.sort_unstable());
        clues.sort_by(|a, b| a.cells.cmp(&b.cells));
        clues.dedup_by(|a, b| a.cells == b.cells);
        let cells = (0..chances.len()).filter(in_doubt).collect();
        let mines = mines - chances.iter().filter(|&&chance| chance == 1.0).count();
        Self { seen, topology, cells, clues, mines, chances, layouts }
    }

    pub fn has(&self, cell: usize) -> bool {
        self.chances[cell] > 0.0 && self.chances[cell] < 1.0
    }

    /// The neighbours that are in doubt.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        self.topology.around(cell).filter(|&next| self.has(next))
    }

    pub fn safety(&self, cell: usize) -> f64 {
        1.0 - self.chances[cell]
    }

    /// The chance that the `supposed` clues all hold, and what would then be known. `None` if they can't.
    pub fn supposing(&self, supposed: &[Clue], budget: &mut Budget) -> Result<Option<(f64, Solution)>, OverBudget> {
        let clues: Vec<&Clue> = self.clues.iter().chain(supposed).collect();
        budget.spend(STEPS_PER_CLUE * clues.len() + self.mines)?;
        let Ok(solution) = solve(&clues, Some(Total { mines: self.mines, covered: self.cells.len() }), budget) else {
            return Ok(None);
        };
        let layouts = solution.layouts.ok_or(OverBudget)?;
        Ok(Some((layouts.count().over(self.layouts), solution)))
    }
}

/// The supposition that `need` of these cells are mined.
pub(super) fn holding(need: usize, cells: Vec<usize>) -> Clue {
    Clue { at: 0, need: need as i32, cells }
}
