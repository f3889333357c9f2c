//! Small random changes to a map that keep all of its cells: two patches trade places, or two things on one layer.

use crate::grid::{Cell, Dice, Grid};
use crate::model::manifest::layers::Layers;

/// The rows and columns of a patch. The larger ones can carry a piece that covers several cells.
const PATCHES: [Cell; 10] = [(1, 1), (1, 1), (1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)];
const MOST_TRIES: usize = 200;
const STEPS: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub struct Rearranger {
    /// 1 on each cell that may change.
    free: Grid,
    free_cells: Vec<Cell>,
    layers: Layers,
    /// The board's values that a thing may be put on: the empty one, and those that something stands on in the map.
    grounds: Vec<i32>,
}

impl Rearranger {
    /// A wall around the map stays, with the empty cells outside it.
    pub fn new(map: &Grid, layers: Layers) -> Self {
        let inside = if layers.maps_lattice() { Some(inside_rim(map)) } else { inside_wall(map, layers.empty_stack()) };
        let mut free = inside.unwrap_or_else(|| filled(map, 1));
        let mut values: Vec<_> = free.find(1).into_iter().map(|cell| map.get(cell)).collect();
        values.dedup();
        if values.len() < 2 {
            free = filled(map, 1);
        }
        let occupied = map.values().into_iter().filter(|&stack| layers.used_in(stack).any(|layer| layer > 0));
        let mut grounds: Vec<i32> =
            occupied.map(|stack| layers.value_in(stack, 0)).chain([layers[0].empty()]).collect();
        grounds.sort_unstable();
        grounds.dedup();
        Self { free_cells: free.find(1), free, layers, grounds }
    }

    pub fn count_of_free_cells(&self) -> usize {
        self.free_cells.len()
    }

    /// `None` if no change could be found.
    pub fn change(&self, map: &Grid, dice: &mut impl Dice) -> Option<Grid> {
        (0..MOST_TRIES).find_map(|_| {
            let (rows, cols) = PATCHES[dice.below(PATCHES.len())];
            let corners = [(); 2].map(|()| self.free_cells[dice.below(self.free_cells.len())]);
            if self.layers.site_at(corners[0]).0 != self.layers.site_at(corners[1]).0 {
                return None;
            }
            let mut changed = map.clone();
            if !self.layers.is_flat() && dice.below(2) == 0 {
                let traded = self.trade([map.get(corners[0])?, map.get(corners[1])?], dice.below(self.layers.len()))?;
                changed.set(corners[0], traded[0]).and(changed.set(corners[1], traded[1])).ok()?;
                return (changed != *map).then_some(changed);
            }
            for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
                let [one, other] = corners.map(|corner| (corner.0 + row, corner.1 + col));
                if (self.free.get(one), self.free.get(other)) != (Some(1), Some(1)) {
                    return None;
                }
                if self.layers.site_at(one).0 != self.layers.site_at(other).0 {
                    return None;
                }
                let (first, second) = changed.get(one).zip(changed.get(other))?;
                changed.set(one, second).and(changed.set(other, first)).ok()?;
            }
            (changed != *map).then_some(changed)
        })
    }

    /// Two stacks with one layer exchanged, unless that would stand a thing on ground that none stood on.
    fn trade(&self, [one, other]: [i32; 2], layer: usize) -> Option<[i32; 2]> {
        let layers = &self.layers;
        let traded =
            [(one, other), (other, one)].map(|(to, from)| layers.with(to, layer, layers.value_in(from, layer)));
        let is_sound =
            |&stack: &i32| layers.used_in(stack).all(|at| at == 0) || self.grounds.contains(&layers.value_in(stack, 0));
        traded.iter().all(is_sound).then_some(traded)
    }
}

fn filled(like: &Grid, value: i32) -> Grid {
    let mut grid = like.clone();
    (0..grid.area()).for_each(|index| grid.put(index, value));
    grid
}

fn inside_rim(map: &Grid) -> Grid {
    let mut inside = filled(map, 0);
    for row in 1..map.rows() - 1 {
        (1..map.cols() - 1).for_each(|col| inside.put(row * map.cols() + col, 1));
    }
    inside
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
