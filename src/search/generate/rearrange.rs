//! Small random changes to a map that keep all of its cells: two patches trade places.

use crate::grid::{Cell, Dice, Grid};

/// The rows and columns of a patch. The larger ones can carry a piece that covers several cells.
const PATCHES: [Cell; 10] = [(1, 1), (1, 1), (1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)];
const MOST_TRIES: usize = 200;
const STEPS: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub struct Rearranger {
    /// 1 on each cell that may change.
    free: Grid,
    free_cells: Vec<Cell>,
}

impl Rearranger {
    /// A wall around the map stays, with the `blank` cells outside it.
    pub fn new(map: &Grid, blank: i32) -> Self {
        let mut free = inside_wall(map, blank).unwrap_or_else(|| filled(map, 1));
        let mut values: Vec<_> = free.find(1).into_iter().map(|cell| map.get(cell)).collect();
        values.dedup();
        if values.len() < 2 {
            free = filled(map, 1);
        }
        Self { free_cells: free.find(1), free }
    }

    pub fn count_of_free_cells(&self) -> usize {
        self.free_cells.len()
    }

    /// `None` if no change could be found.
    pub fn change(&self, map: &Grid, dice: &mut impl Dice) -> Option<Grid> {
        (0..MOST_TRIES).find_map(|_| {
            let (rows, cols) = PATCHES[dice.below(PATCHES.len())];
            let corners = [(); 2].map(|()| self.free_cells[dice.below(self.free_cells.len())]);
            let mut changed = map.clone();
            for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
                let [one, other] = corners.map(|corner| (corner.0 + row, corner.1 + col));
                if (self.free.get(one), self.free.get(other)) != (Some(1), Some(1)) {
                    return None;
                }
                let (first, second) = changed.get(one).zip(changed.get(other))?;
                changed.set(one, second).and(changed.set(other, first)).ok()?;
            }
            (changed != *map).then_some(changed)
        })
    }
}

fn filled(like: &Grid, value: i32) -> Grid {
    let mut grid = like.clone();
    (0..grid.area()).for_each(|index| grid.put(index, value));
    grid
}

/// 1 on the cells inside, if all that is met on coming in from the edges is one kind of cell.
fn inside_wall(map: &Grid, blank: i32) -> Option<Grid> {
    let (rows, cols) = (map.rows() as i32, map.cols() as i32);
    let sides = (1..=rows).flat_map(|row| [(row, 1), (row, cols)]);
    let mut waiting: Vec<Cell> = sides.chain((1..=cols).flat_map(|col| [(1, col), (rows, col)])).collect();
    let mut inside = filled(map, 1);
    let mut wall: Option<i32> = None;
    while let Some(cell) = waiting.pop() {
        let (Some(1), Some(value)) = (inside.get(cell), map.get(cell)) else { continue };
        inside.set(cell, 0).ok()?;
        if value == blank {
            waiting.extend(STEPS.map(|step| (cell.0 + step.0, cell.1 + step.1)));
        } else if wall.is_none() {
            wall = Some(value);
        } else if wall != Some(value) {
            return None;
        }
    }
    // A few cells that happen to be surrounded are no room.
    (5 * inside.count(1) >= map.area()).then_some(inside)
}
