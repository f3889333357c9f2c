//! From clues over covered cells to each cell's chance of a mine. It knows nothing of grids.

use rustc_hash::FxHashMap;

use super::component::{Bunch, Component};
use super::weight::{ByMines, Weight};
use crate::grid::Budget;

/// No layout of mines fits the numbers and the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no layout of mines fits these numbers and this total")]
pub struct Contradiction;

/// A number, and the covered cells that it counts.
#[derive(Clone)]
pub(super) struct Clue {
    /// Where the number is.
    pub at: usize,
    pub need: i32,
    pub cells: Vec<usize>,
}

/// The mine total, and the covered cells that share it.
#[derive(Clone, Copy)]
pub(super) struct Total {
    pub mines: usize,
    pub covered: usize,
}

/// A chance is exactly 0 or 1 only where that is proved.
pub(super) struct Solution {
    /// The cells that clues decide or weigh, those that a single clue settles first.
    pub chances: Vec<(usize, f64)>,
    /// The chance of every other covered cell.
    pub elsewhere: f64,
    pub complete: bool,
    /// Known only with a total, and if the work was complete.
    pub layouts: Option<Layouts>,
}

impl Solution {
    /// The chance of every cell of a board, with 0 for those that are not `covered`.
    pub fn for_each_cell(&self, covered: &[usize], area: usize) -> Vec<f64> {
        let mut chances = vec![0.0; area];
        covered.iter().for_each(|&index| chances[index] = self.elsewhere);
        self.chances.iter().for_each(|&(index, chance)| chances[index] = chance);
        chances
    }
}

/// How many layouts fit: `factor` times the ways to put `mines` in `free` cells.
#[derive(Clone, Copy)]
pub(super) struct Layouts {
    factor: Weight,
    free: usize,
    mines: usize,
}

impl Layouts {
    pub fn count(self) -> Weight {
        let picks = self.mines.min(self.free - self.mines);
        (0..picks).fold(self.factor, |count, at| count * Weight::new((self.free - at) as f64 / (at + 1) as f64))
    }
}

/// The clues with their cells renumbered from 0, and what is left of them.
struct Puzzle {
    cells: Vec<usize>,
    cells_of_clue: Vec<Vec<usize>>,
    clues_of_cell: Vec<Vec<usize>>,
    needs: Vec<i32>,
    room: Vec<i32>,
    is_settled: Vec<bool>,
}

pub(super) fn solve(clues: &[&Clue], total: Option<Total>, budget: &mut Budget) -> Result<Solution, Contradiction> {
    let mut puzzle = Puzzle::new(clues);
    let mut chances = puzzle.settle_simple_clues()?;
    let settled_mines = chances.iter().filter(|(_, chance)| *chance == 1.0).count();
    let mut weighed = chances.len();
    let mut components = Vec::new();
    let mut complete = true;
    for bunches in puzzle.groups() {
        // A group left out only allows more layouts, so what is proved without it still holds.
        let cells: usize = bunches.iter().map(|bunch| bunch.cells.len()).sum();
        match Component::count(bunches, &puzzle.needs, &mut puzzle.room, budget) {
            Ok(component) => {
                weighed += cells;
                components.push(component);
            }
            Err(_) => complete = false,
        }
    }
    let layouts: Vec<&ByMines> =
        components.iter().map(Component::layouts).collect::<Option<_>>().ok_or(Contradiction)?;
    let mut counted = None;
    let (rests, elsewhere) = match total {
        None => (weigh_by_odds(&layouts, 0.5), 0.5),
        Some(total) => {
            let mines = total.mines.checked_sub(settled_mines).ok_or(Contradiction)?;
            let free = total.covered - weighed;
            let spread: usize = layouts.iter().map(|layouts| layouts.weights.len()).sum();
            if budget.spend((spread - layouts.len()).saturating_mul(spread)).is_ok() || layouts.is_empty() {
                let (rests, elsewhere, all) = weigh_by_total(&layouts, mines, free)?;
                counted = complete.then_some(all);
                (rests, elsewhere)
            } else {
                complete = false;
                let density = (mines as f64 / (total.covered - chances.len()) as f64).clamp(0.001, 0.999);
                (weigh_by_odds(&layouts, density), density)
            }
        }
    };
    for (component, rest) in components.iter().zip(rests) {
        for (bunch, chance) in component.bunches.iter().zip(component.chances(rest)) {
            chances.extend(bunch.cells.iter().map(|&cell| (cell, chance)));
        }
    }
    chances.iter_mut().for_each(|(cell, _)| *cell = puzzle.cells[*cell]);
    Ok(Solution { chances, elsewhere, complete, layouts: counted })
}

/// Weighs each component as if every mine were placed on its own, with chance `density`.
fn weigh_by_odds(layouts: &[&ByMines], density: f64) -> Vec<ByMines> {
    let odds = Weight::new(density / (1.0 - density));
    let weigh = |layouts: &&ByMines| {
        let mut weight = Weight::ONE;
        layouts.reweighed(|_| {
            weight = weight * odds;
            weight
        })
    };
    layouts.iter().map(weigh).collect()
}

/// For each component, the ways to finish the board for each number of mines in it; the chance
/// of a mine in each of the `free` cells, which no clue touches; and the layouts of the whole.
fn weigh_by_total(
    layouts: &[&ByMines],
    mines: usize,
    free: usize,
) -> Result<(Vec<ByMines>, f64, Layouts), Contradiction> {
    let mut earlier = Vec::with_capacity(layouts.len());
    let mut all = ByMines::unit();
    for own in layouts {
        let mut joined = ByMines::default();
        own.weights.iter().enumerate().for_each(|(extra, &weight)| joined.add_shifted(&all, own.low + extra, weight));
        earlier.push(std::mem::replace(&mut all, joined));
    }
    // The ways to put the other mines in the free cells, up to a common factor.
    let mut ways = Weight::ONE;
    let (mut mined, mut safe) = (Weight::ZERO, Weight::ZERO);
    let mut later = all.reweighed(|placed| {
        let Some(left) = mines.checked_sub(placed).filter(|&left| left <= free) else { return Weight::ZERO };
        let here = ways;
        ways = ways * Weight::new(left as f64 / (free - left + 1) as f64);
        mined += here * all.weights[placed - all.low] * Weight::new(left as f64);
        safe += here * all.weights[placed - all.low] * Weight::new((free - left) as f64);
        here
    });
    let factor = all.dot(&later, 0);
    if factor.is_zero() {
        return Err(Contradiction);
    }
    let mut rests = Vec::with_capacity(layouts.len());
    for (own, earlier) in layouts.iter().zip(&earlier).rev() {
        rests.push(own.reweighed(|placed| earlier.dot(&later, placed)));
        later = earlier.reweighed(|placed| own.dot(&later, placed));
    }
    rests.reverse();
    Ok((rests, mined.share(safe), Layouts { factor, free, mines: (mines - all.low).min(free) }))
}

impl Puzzle {
    fn new(clues: &[&Clue]) -> Self {
        let mut numbers: FxHashMap<usize, usize> = FxHashMap::default();
        let (mut cells, mut clues_of_cell, mut cells_of_clue) = (Vec::new(), Vec::<Vec<usize>>::new(), Vec::new());
        for (at, clue) in clues.iter().enumerate() {
            let renumber = |&cell: &usize| {
                let number = *numbers.entry(cell).or_insert(cells.len());
                if number == cells.len() {
                    cells.push(cell);
                    clues_of_cell.push(Vec::new());
                }
                clues_of_cell[number].push(at);
                number
            };
            cells_of_clue.push(clue.cells.iter().map(renumber).collect());
        }
        let needs = clues.iter().map(|clue| clue.need).collect();
        let room = clues.iter().map(|clue| clue.cells.len() as i32).collect();
        Self { is_settled: vec![false; cells.len()], cells, cells_of_clue, clues_of_cell, needs, room }
    }

    /// Settles the cells of every clue that needs none of them, or all, until no such clue is left.
    fn settle_simple_clues(&mut self) -> Result<Vec<(usize, f64)>, Contradiction> {
        let mut settled = Vec::new();
        let mut waiting: std::collections::VecDeque<usize> = (0..self.needs.len()).collect();
        while let Some(clue) = waiting.pop_front() {
            let (need, room) = (self.needs[clue], self.room[clue]);
            if !(0..=room).contains(&need) {
                return Err(Contradiction);
            }
            if need != 0 && need != room {
                continue;
            }
            for &cell in &self.cells_of_clue[clue] {
                if std::mem::replace(&mut self.is_settled[cell], true) {
                    continue;
                }
                settled.push((cell, f64::from(need != 0)));
                for &other in &self.clues_of_cell[cell] {
                    self.room[other] -= 1;
                    self.needs[other] -= i32::from(need != 0);
                    waiting.push_back(other);
                }
            }
        }
        Ok(settled)
    }

    /// The unsettled cells as connected groups of bunches, smallest first, each in order from one
    /// of its ends.
    fn groups(&self) -> Vec<Vec<Bunch>> {
        let (mut found, mut ordered) = (self.is_settled.clone(), self.is_settled.clone());
        let mut groups = Vec::new();
        for start in 0..self.cells.len() {
            let Some(&far_end) = self.spread(start, &mut found).last() else { continue };
            let mut bunches: Vec<Bunch> = Vec::new();
            let mut places: FxHashMap<&[usize], usize> = FxHashMap::default();
            for cell in self.spread(far_end, &mut ordered) {
                let clues = &self.clues_of_cell[cell];
                let place = *places.entry(clues).or_insert(bunches.len());
                if place == bunches.len() {
                    bunches.push(Bunch { cells: Vec::new(), clues: clues.clone() });
                }
                bunches[place].cells.push(cell);
            }
            groups.push(bunches);
        }
        groups.sort_by_key(Vec::len);
        groups
    }

    /// The cells not yet `seen` that clues join to `start`, nearest first.
    fn spread(&self, start: usize, seen: &mut [bool]) -> Vec<usize> {
        if seen[start] {
            return Vec::new();
        }
        seen[start] = true;
        let mut order = vec![start];
        let mut next = 0;
        while let Some(&cell) = order.get(next) {
            let joined = self.clues_of_cell[cell].iter().flat_map(|&clue| &self.cells_of_clue[clue]);
            order.extend(joined.filter(|&&other| !std::mem::replace(&mut seen[other], true)));
            next += 1;
        }
        order
    }
}
