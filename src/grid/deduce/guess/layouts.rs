//! Lists every layout of the mines in a few cells.

use super::doubt::Doubt;
use crate::grid::{Budget, OverBudget};

/// A bit for each cell of a region.
pub(super) type Cells = u128;
pub(super) const MOST_CELLS: usize = Cells::BITS as usize;

/// The bits of those `cells` that are in `region`.
pub(super) fn bits(region: &[usize], cells: impl Iterator<Item = usize>) -> Cells {
    cells.filter_map(|cell| region.iter().position(|&own| own == cell)).fold(0, |bits, at| bits | 1 << at)
}

/// The layouts of `region`, unless there are more than `most`. With no number of `mines` given, they must all hold the
/// same number.
pub(super) fn list(
    doubt: &Doubt,
    region: &[usize],
    mines: Option<usize>,
    most: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Cells>>, OverBudget> {
    budget.spend(doubt.clues.len() * region.len())?;
    let clues = doubt.clues.iter().map(|clue| (bits(region, clue.cells.iter().copied()), clue.need as u32));
    let mut clues: Vec<(Cells, u32)> = clues.filter(|clue| clue.0 != 0).collect();
    clues.extend(mines.map(|mines| (bits(region, region.iter().copied()), mines as u32)));
    let clues_of_cell: Vec<Vec<(Cells, u32)>> =
        (0..region.len()).map(|at| clues.iter().copied().filter(|clue| clue.0 >> at & 1 == 1).collect()).collect();
    let mut layouts: Vec<Cells> = Vec::new();
    // Each is a number of cells decided, and the mines among them.
    let mut begun: Vec<(usize, Cells)> = vec![(0, 0)];
    while let Some((at, mined)) = begun.pop() {
        if at == region.len() {
            if layouts.len() == most || layouts.first().is_some_and(|first| first.count_ones() != mined.count_ones()) {
                return Ok(None);
            }
            layouts.push(mined);
            continue;
        }
        budget.spend(2 + 4 * clues_of_cell[at].len())?;
        for mined in [mined, mined | 1 << at] {
            let can_hold = |&(cells, need): &(Cells, u32)| {
                let placed = (cells & mined).count_ones();
                (placed..=placed + (cells >> at >> 1).count_ones()).contains(&need)
            };
            if clues_of_cell[at].iter().all(can_hold) {
                begun.push((at + 1, mined));
            }
        }
    }
    Ok(Some(layouts))
}
