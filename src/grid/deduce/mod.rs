//! What the numbers on a partly uncovered board prove about its mines.

mod component;
mod guess;
pub mod no_guess;
mod solve;
mod weight;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::Topology;
use super::{Budget, Cell, Grid, Neighbourhood, bits};
use solve::{Clue, Total, solve};

pub use solve::Contradiction;

/// All that can be told about the covered cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Deduction {
    /// Cells that are safe in every layout, the easiest to see first.
    pub safe: Vec<Cell>,
    /// Cells that are mined in every layout.
    pub mines: Vec<Cell>,
    /// Each cell's chance of a mine, row after row; 0 for an uncovered one.
    pub chances: Vec<f64>,
    /// False if the budget ran out. The lists are then right but may be short, and the chances are
    /// estimates.
    pub complete: bool,
}

/// Why a cell must be safe or mined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// Numbers that prove it together. Budget allowing, none can be left out.
    pub numbers: Vec<Cell>,
    /// Whether the mine total is needed too.
    pub needs_total: bool,
}

impl Grid {
    /// Works out the covered cells, given that `mines` of them are mined.
    pub fn deduce(
        &self,
        mines: usize,
        around: &Neighbourhood,
        budget: &mut Budget,
    ) -> Result<Deduction, Contradiction> {
        let (covered, clues) = self.clues(around);
        let total = Total { mines, covered: covered.len() };
        let solution = solve(&clues.iter().collect::<Vec<_>>(), Some(total), budget)?;
        let chances = solution.for_each_cell(&covered, self.area());
        let weighed: FxHashSet<usize> = solution.chances.iter().map(|&(index, _)| index).collect();
        let proved = |chance: f64| {
            let others =
                covered.iter().copied().filter(|index| solution.elsewhere == chance && !weighed.contains(index));
            let by_clues = solution.chances.iter().filter(|found| found.1 == chance).map(|found| found.0);
            by_clues.chain(others).map(|index| self.cell_at(index)).collect()
        };
        Ok(Deduction { safe: proved(0.0), mines: proved(1.0), chances, complete: solution.complete })
    }

    /// The proof that `cell` is safe or mined, or `None` if there is none within `budget`.
    pub fn prove(&self, cell: Cell, mines: usize, around: &Neighbourhood, budget: &mut Budget) -> Option<Proof> {
        let target = self.index_of(cell).ok().filter(|&index| self.at(index) < 0)?;
        let (covered, clues) = self.clues(around);
        let (mut chosen, joined) = nearest_first(&clues, target);
        let mut sizes =
            std::iter::successors(Some(joined.min(4)), |&size| (size < joined).then(|| joined.min(2 * size)));
        let local = sizes.find(|&size| proves(&chosen[..size], None, target, budget));
        let total = local.is_none().then_some(Total { mines, covered: covered.len() });
        match local {
            Some(size) => chosen.truncate(size),
            None if proves(&chosen, total, target, budget) => {}
            None => return None,
        }
        for at in (0..chosen.len()).rev() {
            if budget.left() == 0 {
                break;
            }
            let left_out = chosen.remove(at);
            if !proves(&chosen, total, target, budget) {
                chosen.insert(at, left_out);
            }
        }
        let mut numbers: Vec<Cell> = chosen.iter().map(|clue| self.cell_at(clue.at)).collect();
        numbers.sort_unstable();
        Some(Proof { numbers, needs_total: total.is_some() })
    }

    /// The covered cells, and a clue for each number that has one as a neighbour or lacks its mines.
    fn clues(&self, around: &Neighbourhood) -> (Vec<usize>, Vec<Clue>) {
        let mut covered = Vec::new();
        let mut marks = self.clone();
        let (mut words, one) = (vec![0; self.cols().div_ceil(64)], super::row::Row::new(&vec![-1; self.cols()]));
        for (at, row) in self.all_rows().enumerate() {
            row.negative_bits(&mut words);
            covered.extend(bits::ones(&words).map(|col| at * self.cols() + col));
            marks.row_mut(at).blend(&one, &words);
        }
        let (values, covered_around) = (self.values(), marks.counts(-1, around).values());
        let topology = Topology::new(self, around);
        let is_clue = |&at: &usize| values[at] > 0 || (values[at] == 0 && covered_around[at] > 0);
        let clue = |at: usize| Clue {
            at,
            need: values[at],
            cells: topology.around(at).filter(|&next| values[next] < 0).collect(),
        };
        (covered, (0..values.len()).filter(is_clue).map(clue).collect())
    }
}

/// Whether `clues` show, within `budget`, that `target` is safe or that it is mined.
fn proves(clues: &[&Clue], total: Option<Total>, target: usize, budget: &mut Budget) -> bool {
    if budget.spend(100 + 100 * clues.len()).is_err() {
        return false;
    }
    let Ok(solution) = solve(clues, total, budget) else { return false };
    let chance = solution.chances.iter().find(|found| found.0 == target).map_or(solution.elsewhere, |found| found.1);
    chance == 0.0 || chance == 1.0
}

/// All the clues, those joined to `target` first and nearest first, and how many are joined.
fn nearest_first(clues: &[Clue], target: usize) -> (Vec<&Clue>, usize) {
    let mut clues_of_cell: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (at, clue) in clues.iter().enumerate() {
        clue.cells.iter().for_each(|&cell| clues_of_cell.entry(cell).or_default().push(at));
    }
    let mut is_taken = vec![false; clues.len()];
    let mut order = Vec::new();
    let mut waiting = std::collections::VecDeque::from([target]);
    while let Some(cell) = waiting.pop_front() {
        for at in clues_of_cell.remove(&cell).unwrap_or_default() {
            if !std::mem::replace(&mut is_taken[at], true) {
                order.push(&clues[at]);
                waiting.extend(&clues[at].cells);
            }
        }
    }
    let joined = order.len();
    order.extend(clues.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(clue, _)| clue));
    (order, joined)
}
