//! Looks one dig ahead: a good guess is likely to be safe, and to show a number that makes the next dig safe too.

use super::doubt::{Doubt, holding};
use super::twins::Twins;
use crate::grid::deduce::solve::{Clue, Solution};
use crate::grid::{Budget, OverBudget};

const MOST_CANDIDATES: usize = 40;
/// Of the cells that no number touches, only the most promising are tried.
const MOST_UNTOUCHED: usize = 12;
/// The next guess is seldom the safest cell, so the second safest counts for this much.
const SECOND_SHARE: f64 = 0.2;
/// What many safe cells are worth above one. Each after the first adds half of what is left.
const MANY_SAFE: f64 = 0.05;
const MOST_COUNTED: usize = 4;
const ROUNDING: f64 = 1e-9;

/// `None` if no cell's number would tell anything.
pub(super) fn best_dig(doubt: &Doubt, twins: &Twins, budget: &mut Budget) -> Result<Option<usize>, OverBudget> {
    let (mut best, mut best_worth) = (None, 0.0);
    for cell in candidates(doubt, twins) {
        let credit = twins.credit(cell);
        match worth(doubt, cell, best_worth / credit, budget) {
            Ok(Some(worth)) if worth * credit > best_worth + ROUNDING => {
                best = Some(cell);
                best_worth = worth * credit;
            }
            Ok(_) => {}
            Err(OverBudget) => return best.map(Some).ok_or(OverBudget),
        }
    }
    Ok(best)
}

/// The safest first.
fn candidates(doubt: &Doubt, twins: &Twins) -> Vec<usize> {
    let mut is_touched = vec![false; doubt.chances.len()];
    doubt.clues.iter().flat_map(|clue| &clue.cells).for_each(|&cell| is_touched[cell] = true);
    let (mut cells, mut untouched): (Vec<usize>, Vec<usize>) = doubt.cells.iter().partition(|&&cell| is_touched[cell]);
    // The fewer new cells a number counts, the more it tells about each.
    untouched.sort_by_cached_key(|&cell| doubt.around(cell).filter(|&next| !is_touched[next]).count());
    cells.extend(untouched.iter().take(MOST_UNTOUCHED));
    let promise = |cell: usize| doubt.safety(cell) * twins.credit(cell);
    cells.sort_by(|&a, &b| promise(b).total_cmp(&promise(a)));
    cells.truncate(MOST_CANDIDATES);
    cells
}

/// Roughly, the chance to live through this dig and the next. `None` if the cell can show only one number, or is worth
/// less than `to_beat`.
fn worth(doubt: &Doubt, cell: usize, to_beat: f64, budget: &mut Budget) -> Result<Option<f64>, OverBudget> {
    let neighbours: Vec<usize> = doubt.around(cell).collect();
    let expected: f64 = neighbours.iter().map(|&next| doubt.chances[next]).sum();
    let mut numbers: Vec<usize> = (0..=neighbours.len()).collect();
    numbers.sort_by(|&a, &b| (a as f64 - expected).abs().total_cmp(&(b as f64 - expected).abs()));
    let (mut worth, mut chance_left, mut possible) = (0.0, doubt.safety(cell), 0);
    for number in numbers {
        if chance_left < ROUNDING {
            break;
        }
        if worth + chance_left * (1.0 + MANY_SAFE) < to_beat {
            return Ok(None);
        }
        let supposed = [holding(0, vec![cell]), holding(number, neighbours.clone())];
        if let Some((chance, solution)) = doubt.supposing(&supposed, budget)? {
            worth += chance * prospect(doubt, cell, &supposed[1], &solution);
            chance_left -= chance;
            possible += 1;
        }
    }
    Ok((possible > 1).then_some(worth))
}

/// How well the game stands once `dug` has shown its number.
fn prospect(doubt: &Doubt, dug: usize, number: &Clue, solution: &Solution) -> f64 {
    let mut weighed: Vec<(usize, f64)> = solution.chances.clone();
    weighed.sort_by(|a, b| a.1.total_cmp(&b.1));
    let settled: Vec<usize> = weighed.iter().filter(|cell| cell.1 == 0.0 || cell.1 == 1.0).map(|cell| cell.0).collect();
    let clues: Vec<&Clue> = doubt.clues.iter().chain([number]).collect();
    let telling = weighed
        .iter()
        .filter(|&&(cell, chance)| cell != dug && chance < 1.0 && !is_foreseen(doubt, cell, &clues, &settled));
    let mut chances: Vec<f64> = telling.map(|cell| cell.1).take(MOST_COUNTED).collect();
    chances.extend(std::iter::repeat_n(solution.elsewhere, (doubt.cells.len() - weighed.len()).min(2)));
    chances.sort_by(f64::total_cmp);
    match chances[..] {
        // Nothing more can be learned, so what is left is down to luck.
        [] => weighed.iter().find(|cell| cell.1 > 0.0 && cell.1 < 1.0).map_or(1.0 + MANY_SAFE, |cell| 1.0 - cell.1),
        [0.0, ..] => {
            let safe = chances.iter().filter(|&&chance| chance == 0.0).count();
            1.0 + MANY_SAFE * (1.0 - 1.0 / (1 << (safe - 1)) as f64)
        }
        [only] => 1.0 - only,
        [first, second, ..] => 1.0 - first - SECOND_SHARE * (second - first),
    }
}

/// Whether the cell's number follows from the clues, as the sum of some of them, so that digging it tells nothing.
fn is_foreseen(doubt: &Doubt, cell: usize, clues: &[&Clue], settled: &[usize]) -> bool {
    let is_open = |other: &usize| *other != cell && !settled.contains(other);
    let mut uncounted: Vec<usize> = doubt.around(cell).filter(is_open).collect();
    for clue in clues {
        if clue.cells.iter().all(|other| uncounted.contains(other) || !is_open(other)) {
            uncounted.retain(|other| !clue.cells.contains(other));
        }
    }
    uncounted.is_empty()
}
