//! The Rust peers: what a careful programmer would write first, on flat arrays of bytes.

/// A board of tiles with an empty ring around it, which paths may use.
pub struct Probe {
    side: usize,
    cells: Vec<u8>,
}

type Place = (usize, usize);

impl Probe {
    pub fn new(side: usize, values: &[i32]) -> Self {
        let mut cells = vec![0; (side + 2) * (side + 2)];
        values
            .iter()
            .enumerate()
            .for_each(|(at, &value)| cells[(at / side + 1) * (side + 2) + at % side + 1] = value as u8);
        Self { side: side + 2, cells }
    }

    fn is_empty(&self, (row, col): Place) -> bool {
        self.cells[row * self.side + col] == 0
    }

    fn straight(&self, from: Place, to: Place) -> bool {
        if from.0 == to.0 {
            (from.1.min(to.1) + 1..from.1.max(to.1)).all(|col| self.is_empty((from.0, col)))
        } else {
            from.1 == to.1 && (from.0.min(to.0) + 1..from.0.max(to.0)).all(|row| self.is_empty((row, from.1)))
        }
    }

    fn by_corner(&self, from: Place, corner: Place, to: Place) -> bool {
        self.is_empty(corner) && self.straight(from, corner) && self.straight(corner, to)
    }

    /// A straight line, one corner, and then a scan along each ray for the first of two corners.
    fn links(&self, from: Place, to: Place) -> bool {
        let across = |col: usize| self.by_corner((from.0, col), (to.0, col), to);
        let down = |row: usize| self.by_corner((row, from.1), (row, to.1), to);
        self.straight(from, to)
            || self.by_corner(from, (from.0, to.1), to)
            || self.by_corner(from, (to.0, from.1), to)
            || (from.1 + 1..self.side).take_while(|&col| self.is_empty((from.0, col))).any(across)
            || (0..from.1).rev().take_while(|&col| self.is_empty((from.0, col))).any(across)
            || (from.0 + 1..self.side).take_while(|&row| self.is_empty((row, from.1))).any(down)
            || (0..from.0).rev().take_while(|&row| self.is_empty((row, from.1))).any(down)
    }

    pub fn pairs(&self, kinds: usize) -> Vec<(Place, Place)> {
        let mut by_kind: Vec<Vec<Place>> = (0..=kinds).map(|_| Vec::with_capacity(self.cells.len() / kinds)).collect();
        for (row, line) in self.cells.chunks(self.side).enumerate() {
            line.iter()
                .enumerate()
                .filter(|(_, kind)| **kind != 0)
                .for_each(|(col, &kind)| by_kind[usize::from(kind)].push((row, col)));
        }
        let mut pairs = Vec::new();
        for tiles in &by_kind {
            for (at, &first) in tiles.iter().enumerate() {
                pairs.extend(
                    tiles[at + 1..].iter().filter(|&&second| self.links(first, second)).map(|&second| (first, second)),
                );
            }
        }
        pairs
    }
}

const AROUND: [(isize, isize); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[inline(always)]
fn for_neighbours((row, col): Place, side: usize, mut visit: impl FnMut(Place)) {
    for (down, right) in AROUND {
        let near = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        if near.0 < side && near.1 < side {
            visit(near);
        }
    }
}

pub fn counts(mines: &[u8], side: usize) -> Vec<u8> {
    let mut counts = vec![0; mines.len()];
    for row in 0..side {
        for col in 0..side {
            let mut count = 0;
            for_neighbours((row, col), side, |near| count += mines[near.0 * side + near.1]);
            counts[row * side + col] = count;
        }
    }
    counts
}

/// Returns how many cells open.
pub fn reveal(numbers: &[u8], side: usize, start: Place) -> usize {
    let (mut seen, mut waiting, mut opened) = (vec![-1i8; numbers.len()], vec![(start.0 as u16, start.1 as u16)], 1);
    seen[start.0 * side + start.1] = 0;
    while let Some((row, col)) = waiting.pop() {
        for_neighbours((row.into(), col.into()), side, |(row, col)| {
            let at = row * side + col;
            if seen[at] < 0 {
                seen[at] = numbers[at] as i8;
                opened += 1;
                if numbers[at] == 0 {
                    waiting.push((row as u16, col as u16));
                }
            }
        });
    }
    opened
}

/// The cells in a shortest path from the top left to the bottom right.
pub fn path(walls: &[u8], side: usize) -> Option<usize> {
    let last = side as i32 - 1;
    let is_open = |&(row, col): &(i32, i32)| {
        (0..=last).contains(&row) && (0..=last).contains(&col) && walls[row as usize * side + col as usize] == 0
    };
    let steps = |&(row, col): &(i32, i32)| {
        [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]
            .into_iter()
            .filter(is_open)
            .map(|cell| (cell, 1))
    };
    let found =
        pathfinding::prelude::astar(&(0, 0), steps, |&(row, col)| 2 * last - row - col, |&cell| cell == (last, last));
    found.map(|(path, _)| path.len())
}
