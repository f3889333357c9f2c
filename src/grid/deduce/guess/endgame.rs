//! Perfect play where few layouts are left: in the whole board, or in a region that nothing else bears on.

use rustc_hash::FxHashMap;

use super::doubt::Doubt;
use super::layouts::{self, Cells, MOST_CELLS};
use crate::grid::deduce::weight::Weight;
use crate::grid::{Budget, OverBudget};

const MOST_LAYOUTS: usize = 2000;
/// What a mined cell shows.
const MINE: u8 = u8::MAX;

/// `None` if there are too many layouts.
pub(super) fn best_dig(doubt: &Doubt, budget: &mut Budget) -> Result<Option<usize>, OverBudget> {
    let regions = regions(doubt);
    for region in regions.iter().filter(|region| region.len() <= MOST_CELLS && regions.len() > 1) {
        if let Some(layouts) = layouts::list(doubt, region, None, MOST_LAYOUTS, budget)? {
            return best_in(doubt, region, &layouts, budget);
        }
    }
    if doubt.cells.len() > MOST_CELLS || doubt.layouts.over(Weight::ONE) > MOST_LAYOUTS as f64 {
        return Ok(None);
    }
    let all = regions.concat();
    let Some(layouts) = layouts::list(doubt, &all, Some(doubt.mines), MOST_LAYOUTS, budget)? else { return Ok(None) };
    best_in(doubt, &all, &layouts, budget)
}

/// The cells in doubt, in groups that share no clue and have no neighbours in each other. In each, the cells that
/// clues count come first.
fn regions(doubt: &Doubt) -> Vec<Vec<usize>> {
    let mut joined: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for clue in &doubt.clues {
        clue.cells.iter().for_each(|&cell| joined.entry(cell).or_default().extend(&clue.cells));
    }
    let seen_from = doubt.topology.reversed();
    let mut is_taken = vec![false; doubt.chances.len()];
    let mut regions = Vec::new();
    for &start in &doubt.cells {
        let (mut region, mut waiting) = (Vec::new(), vec![start]);
        while let Some(cell) = waiting.pop() {
            if doubt.has(cell) && !std::mem::replace(&mut is_taken[cell], true) {
                region.push(cell);
                waiting.extend(doubt.topology.around(cell).chain(seen_from.around(cell)));
                waiting.extend(joined.get(&cell).into_iter().flatten());
            }
        }
        region.sort_by_key(|cell| !joined.contains_key(cell));
        if !region.is_empty() {
            regions.push(region);
        }
    }
    regions
}

fn best_in(
    doubt: &Doubt,
    region: &[usize],
    layouts: &[Cells],
    budget: &mut Budget,
) -> Result<Option<usize>, OverBudget> {
    budget.spend(region.len() * layouts.len())?;
    let shown = |(at, &cell): (usize, &usize)| {
        let around = layouts::bits(region, doubt.around(cell));
        layouts
            .iter()
            .map(|mined| if mined >> at & 1 == 1 { MINE } else { (mined & around).count_ones() as u8 })
            .collect()
    };
    let shows: Vec<Vec<u8>> = region.iter().enumerate().map(shown).collect();
    let mut search = Search { shows: &shows, known: FxHashMap::default(), budget };
    let (all, cells) = (Vec::from_iter(0..layouts.len() as u16), Vec::from_iter(0..region.len()));
    let best = search.best(&all, &cells)?.1;
    // Where no number can tell anything, any cell that is safe in some layout is as good.
    Ok(Some(region[best.unwrap_or(0)]))
}

struct Search<'a> {
    /// What each cell shows in each layout.
    shows: &'a [Vec<u8>],
    known: FxHashMap<Vec<u16>, usize>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    /// In how many of these layouts the best play wins.
    fn wins(&mut self, layouts: &[u16], cells: &[usize]) -> Result<usize, OverBudget> {
        if layouts.len() == 1 {
            return Ok(1);
        }
        self.budget.spend(20 + layouts.len() / 4)?;
        if let Some(&wins) = self.known.get(layouts) {
            return Ok(wins);
        }
        let wins = self.best(layouts, cells)?.0;
        self.known.insert(layouts.to_vec(), wins);
        Ok(wins)
    }

    /// The same, with the cell to dig, unless none would tell the layouts apart.
    fn best(&mut self, layouts: &[u16], cells: &[usize]) -> Result<(usize, Option<usize>), OverBudget> {
        self.budget.spend(40 + cells.len() * (2 + layouts.len()) / 2)?;
        let mut telling: Vec<(usize, usize)> =
            cells.iter().filter_map(|&cell| Some((cell, self.safe_layouts_if_telling(cell, layouts)?))).collect();
        telling.sort_by_key(|&(_, safe)| std::cmp::Reverse(safe));
        let cells: Vec<usize> = telling.iter().map(|&(cell, _)| cell).collect();
        let (mut most, mut best) = (1, None);
        for &(cell, safe) in &telling {
            if safe <= most {
                break;
            }
            let wins = self.wins_by(cell, layouts, &cells, most)?;
            if wins > most {
                most = wins;
                best = Some(cell);
            }
            // A dig that risks nothing is never wrong.
            if safe == layouts.len() {
                break;
            }
        }
        Ok((most, best))
    }

    fn safe_layouts_if_telling(&self, cell: usize, layouts: &[u16]) -> Option<usize> {
        let (mut safe, mut least, mut greatest) = (0, MINE, 0);
        for &layout in layouts {
            let shown = self.shows[cell][usize::from(layout)];
            safe += usize::from(shown != MINE);
            least = least.min(shown);
            // One more than a mine is 0.
            greatest = greatest.max(shown.wrapping_add(1));
        }
        (greatest > least.saturating_add(1)).then_some(safe)
    }

    /// The wins after digging `cell`, or no more than `to_beat` once they can't be more.
    fn wins_by(&mut self, cell: usize, layouts: &[u16], cells: &[usize], to_beat: usize) -> Result<usize, OverBudget> {
        self.budget.spend(20 + 4 * layouts.len())?;
        let shows = &self.shows[cell];
        let shown = |layout: &u16| shows[usize::from(*layout)];
        let mut safe: Vec<u16> = layouts.iter().copied().filter(|layout| shown(layout) != MINE).collect();
        safe.sort_by_key(shown);
        let mut most = safe.len();
        for alike in safe.chunk_by(|a, b| shown(a) == shown(b)) {
            most -= alike.len() - self.wins(alike, cells)?;
            if most <= to_beat {
                break;
            }
        }
        Ok(most)
    }
}
