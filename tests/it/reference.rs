//! Plain versions of the native routines: slow, and easy to believe.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use gridling::grid::{Cell, Direction, Grid, LinkRules, Neighbourhood, Shape, Values};

pub fn cells(grid: &Grid) -> Vec<Cell> {
    (1..=grid.rows() as i32).flat_map(|row| (1..=grid.cols() as i32).map(move |col| (row, col))).collect()
}

/// The middle of a hexagon, as (down, across).
pub fn hex_middle((row, col): Cell) -> (f64, f64) {
    (f64::from(row) * 0.75f64.sqrt(), f64::from(col) + if row % 2 == 0 { 0.5 } else { 0.0 })
}

/// Those whose middles are one cell away.
fn hex_neighbours(grid: &Grid, cell: Cell, wrap: bool) -> BTreeSet<Cell> {
    let nearby = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (cell.0 + down, cell.1 + right)));
    let touches = |&near: &Cell| {
        let (one, other) = (hex_middle(cell), hex_middle(near));
        ((one.0 - other.0).hypot(one.1 - other.1) - 1.0).abs() < 0.01
    };
    let fold = |at: i32, side: usize, wraps: bool| if wraps { (at - 1).rem_euclid(side as i32) + 1 } else { at };
    let wraps_down = wrap && grid.rows().is_multiple_of(2);
    let folded =
        nearby.filter(touches).map(|(row, col)| (fold(row, grid.rows(), wraps_down), fold(col, grid.cols(), wrap)));
    folded.filter(|&near| near != cell && grid.contains(near)).collect()
}

pub fn neighbours(grid: &Grid, cell: Cell, around: &Neighbourhood) -> BTreeSet<Cell> {
    if around.shape == Shape::SIX {
        return hex_neighbours(grid, cell, around.wrap);
    }
    let wrap = |at: i32, side: usize| if around.wrap { (at - 1).rem_euclid(side as i32) + 1 } else { at };
    let all = around
        .shape
        .offsets()
        .iter()
        .map(|(down, right)| (wrap(cell.0 + down, grid.rows()), wrap(cell.1 + right, grid.cols())));
    all.filter(|&near| near != cell && grid.contains(near)).collect()
}

pub fn counts(grid: &Grid, value: i32, around: &Neighbourhood) -> Vec<i32> {
    cells(grid)
        .into_iter()
        .map(|cell| {
            neighbours(grid, cell, around).into_iter().filter(|&near| grid.get(near) == Some(value)).count() as i32
        })
        .collect()
}

pub fn reveal(seen: &mut Grid, numbers: &Grid, start: Cell, around: &Neighbourhood) -> usize {
    let (mut waiting, mut opened) = (vec![start], 0);
    while let Some(cell) = waiting.pop() {
        if seen.get(cell) < Some(0) {
            seen.set(cell, numbers.get(cell).unwrap()).unwrap();
            opened += 1;
            if numbers.get(cell) == Some(0) {
                waiting.extend(neighbours(seen, cell, around));
            }
        }
    }
    opened
}

/// The steps from `start` to each cell that it reaches, where `goal` is always open.
pub fn distances(grid: &Grid, start: Cell, goal: Cell, over: &Values, around: &Neighbourhood) -> BTreeMap<Cell, usize> {
    let (mut found, mut waiting) = (BTreeMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(cell) = waiting.pop_front() {
        for near in neighbours(grid, cell, around) {
            if !found.contains_key(&near) && (near == goal || over.contains(grid.get(near).unwrap())) {
                found.insert(near, found[&cell] + 1);
                waiting.push_back(near);
            }
        }
    }
    found
}

pub fn is_passable(grid: &Grid, (row, col): Cell, rules: LinkRules) -> bool {
    let is_on_ring = (0..=grid.rows() as i32 + 1).contains(&row) && (0..=grid.cols() as i32 + 1).contains(&col);
    grid.get((row, col)).map_or(rules.outside && is_on_ring, |value| value == 0)
}

/// The turns and length of the best link.
pub fn link(grid: &Grid, from: Cell, to: Cell, rules: LinkRules) -> Option<(u32, i32)> {
    let (mut waiting, mut seen) = (BTreeSet::from([(0, 0, from, (0, 0))]), BTreeSet::new());
    while let Some((turns, length, cell, heading)) = waiting.pop_first() {
        if cell == to {
            return (from != to).then_some((turns, length));
        }
        if seen.contains(&(cell, heading)) {
            continue;
        }
        for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (next, turns) = ((cell.0 + step.0, cell.1 + step.1), turns + u32::from(length > 0 && step != heading));
            if turns <= rules.turns && (next == to || is_passable(grid, next, rules)) {
                waiting.insert((turns, length + 1, next, step));
            }
        }
        seen.insert((cell, heading));
    }
    None
}

/// Moves tiles a cell at a time until none can move.
pub fn collapse(grid: &mut Grid, direction: Direction) {
    let is_left = |col: i32, cols: usize| col <= (cols as i32 + 1) / 2;
    let cols = grid.cols();
    let next = |(row, col): Cell| match direction {
        Direction::Up => (row - 1, col),
        Direction::Down => (row + 1, col),
        Direction::Left => (row, col - 1),
        Direction::Right => (row, col + 1),
        Direction::Edges => (row, if is_left(col, cols) { col - 1 } else { col + 1 }),
        Direction::Centre if is_left(col, cols) => (row, if is_left(col + 1, cols) { col + 1 } else { col }),
        Direction::Centre => (row, if is_left(col - 1, cols) { col } else { col - 1 }),
    };
    while let Some(cell) =
        cells(grid).into_iter().find(|&cell| grid.get(cell) > Some(0) && grid.get(next(cell)) == Some(0))
    {
        grid.set(next(cell), grid.get(cell).unwrap()).unwrap();
        grid.set(cell, 0).unwrap();
    }
}

/// Every layout of the covered cells that fits `numbers`, and `total` if it is given, as bits.
pub fn layouts(seen: &Grid, numbers: &[Cell], total: Option<usize>, around: &Neighbourhood) -> Vec<u32> {
    let covered = seen.find(-1);
    let mask = |cell: Cell| {
        neighbours(seen, cell, around)
            .iter()
            .filter_map(|near| covered.binary_search(near).ok())
            .fold(0u32, |mask, at| mask | 1 << at)
    };
    let clues: Vec<(u32, u32)> = numbers.iter().map(|&cell| (mask(cell), seen.get(cell).unwrap() as u32)).collect();
    let fits = |layout: &u32| {
        total.is_none_or(|total| layout.count_ones() as usize == total)
            && clues.iter().all(|(mask, need)| (layout & mask).count_ones() == *need)
    };
    (0..1 << covered.len()).filter(fits).collect()
}
