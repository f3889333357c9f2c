//! Links: paths between two tiles over empty cells, with a limit on turns.

use super::{EMPTY, Tiles};
use crate::grid::{Budget, Cell, Grid, GridError, OverBudget};

/// What a link may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkRules {
    /// The most turns.
    pub turns: u32,
    /// Whether it may run one cell outside the grid.
    pub outside: bool,
}

impl Default for LinkRules {
    fn default() -> Self {
        Self { turns: 2, outside: true }
    }
}

impl Grid {
    /// The ends and corners of the link with the fewest turns, and the shortest of those. It does
    /// not look at what the two ends hold.
    pub fn link(&self, from: Cell, to: Cell, rules: LinkRules) -> Result<Option<Vec<Cell>>, GridError> {
        self.index_of(from)?;
        self.index_of(to)?;
        let tiles = Tiles::new(self, rules.outside);
        let corners = if from == to { None } else { tiles.best_link(tiles.index(from), tiles.index(to), rules.turns) };
        Ok(corners.map(|corners| corners.into_iter().map(|index| tiles.cell(index)).collect()))
    }

    /// Every pair of tiles of one kind that link, in reading order.
    pub fn links(&self, rules: LinkRules, budget: &mut Budget) -> Result<Vec<(Cell, Cell)>, OverBudget> {
        if rules.turns == 2
            && let Some(pairs) = crate::grid::tiles::small_pairs::pairs(self, rules.outside)
        {
            return budget.spend(4 * self.area() + 8 * pairs.len() + 64).map(|()| pairs);
        }
        Tiles::new(self, rules.outside).pairs(rules.turns, budget)
    }
}

/// The best way found so far to cross a cell along one axis.
#[derive(Clone, Copy)]
struct Crossing {
    turns: u32,
    length: u32,
    /// Where this straight stretch began.
    corner: u32,
}

impl Tiles {
    fn steps(&self, axis: usize) -> [isize; 2] {
        let step = if axis == 0 { 1 } else { self.stride as isize };
        [-step, step]
    }

    /// Casts rays from the start, then from every cell that they crossed, a turn at a time.
    fn best_link(&self, start: usize, goal: usize, most_turns: u32) -> Option<Vec<usize>> {
        let mut best: Vec<[Option<Crossing>; 2]> = vec![[None; 2]; self.cells.len()];
        // Each corner, the axis to leave it by, and the length so far.
        let mut corners = vec![(0, start, 0), (0, start, 1)];
        for turns in 0..=most_turns {
            let mut crossed = Vec::new();
            for &(length_before, corner, axis) in &corners {
                for step in self.steps(axis) {
                    let (mut index, mut length) = (corner.wrapping_add_signed(step), length_before + 1);
                    while index == goal || (self.cells[index] == EMPTY && index != start) {
                        match best[index][axis] {
                            Some(known) if (known.turns, known.length) <= (turns, length) => break,
                            Some(_) => {}
                            None => crossed.push((index, axis)),
                        }
                        best[index][axis] = Some(Crossing { turns, length, corner: corner as u32 });
                        if index == goal {
                            break;
                        }
                        (index, length) = (index.wrapping_add_signed(step), length + 1);
                    }
                }
            }
            if let Some((_, axis)) = (0..2).filter_map(|axis| Some((best[goal][axis]?.length, axis))).min() {
                let back = |&(index, axis): &(usize, usize)| Some((best[index][axis]?.corner as usize, 1 - axis));
                let mut path: Vec<usize> =
                    std::iter::successors(Some((goal, axis)), back).map(|(index, _)| index).collect();
                path.reverse();
                return Some(path);
            }
            corners = crossed
                .into_iter()
                .filter_map(|(index, axis)| Some((best[index][axis]?.length, index, 1 - axis)))
                .collect();
            corners.sort_unstable();
            if corners.is_empty() {
                break;
            }
        }
        None
    }
}

/// Finds the tiles that one tile links to, of any kind, reusing its memory between searches.
pub(in crate::grid) struct Reach {
    /// For each cell and axis, the last search that crossed it.
    seen: Vec<[u32; 2]>,
    search: u32,
    corners: Vec<(usize, usize)>,
    reached: Vec<usize>,
}

impl Reach {
    pub fn new(tiles: &Tiles) -> Self {
        Self { seen: vec![[0; 2]; tiles.cells.len()], search: 0, corners: Vec::new(), reached: Vec::new() }
    }

    pub fn search(
        &mut self,
        tiles: &Tiles,
        start: usize,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<&[usize], OverBudget> {
        self.search += 1;
        self.reached.clear();
        self.corners.clear();
        self.corners.extend([(start, 0), (start, 1)]);
        self.seen[start] = [self.search; 2];
        let mut done = 0;
        for _ in 0..=turns {
            let layer = done..self.corners.len();
            if layer.is_empty() {
                break;
            }
            done = layer.end;
            for at in layer {
                let (corner, axis) = self.corners[at];
                tiles.steps(axis).into_iter().for_each(|step| self.cast(tiles, corner, axis, step));
            }
        }
        budget.spend(8 + self.corners.len())?;
        Ok(&self.reached)
    }

    fn cast(&mut self, tiles: &Tiles, corner: usize, axis: usize, step: isize) {
        let mut index = corner.wrapping_add_signed(step);
        while self.seen[index][axis] != self.search {
            if tiles.cells[index] != EMPTY {
                self.seen[index] = [self.search; 2];
                self.reached.extend((tiles.cells[index] > EMPTY).then_some(index));
                return;
            }
            self.seen[index][axis] = self.search;
            self.corners.push((index, 1 - axis));
            index = index.wrapping_add_signed(step);
        }
    }
}
