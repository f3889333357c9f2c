//! Tiles sliding over empty cells until a wall, an edge or another tile stops them.

use super::{EMPTY, Tiles};
use crate::grid::{Cell, Grid};

/// Where tiles slide to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards row 1.
    Up,
    /// Towards the last row.
    Down,
    /// Towards column 1.
    Left,
    /// Towards the last column.
    Right,
    /// Each half of a row towards the middle. An odd middle column belongs to the left half.
    Centre,
    /// Each half of a row away from the middle.
    Edges,
}

/// One tile's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// Where it was.
    pub from: Cell,
    /// Where it is.
    pub to: Cell,
    /// Its kind.
    pub value: i32,
}

impl Grid {
    /// Slides every tile as far as it goes, and returns those that moved.
    pub fn collapse(&mut self, direction: Direction) -> Vec<Slide> {
        let mut tiles = Tiles::new(self, false);
        let mut moves = Vec::new();
        tiles.collapse(direction, |from, to| moves.push((from, to)));
        tiles.write_to(self);
        moves
            .into_iter()
            .map(|(from, to)| Slide { from: tiles.cell(from), to: tiles.cell(to), value: tiles.cells[to] })
            .collect()
    }
}

impl Tiles {
    pub fn collapse(&mut self, direction: Direction, mut moved: impl FnMut(usize, usize)) {
        let (rows, cols, down) = (self.rows as i32, self.cols as i32, self.stride as isize);
        let half = (cols + 1) / 2;
        let lines = if matches!(direction, Direction::Up | Direction::Down) { cols } else { rows };
        for line in 1..=lines {
            let mut pack =
                |floor: Cell, step: isize, length: i32| self.pack(self.index(floor), step, length, &mut moved);
            match direction {
                Direction::Up => pack((1, line), down, rows),
                Direction::Down => pack((rows, line), -down, rows),
                Direction::Left => pack((line, 1), 1, cols),
                Direction::Right => pack((line, cols), -1, cols),
                Direction::Centre => {
                    pack((line, half), -1, half);
                    pack((line, half + 1), 1, cols - half);
                }
                Direction::Edges => {
                    pack((line, 1), 1, half);
                    pack((line, cols), -1, cols - half);
                }
            }
        }
    }

    /// Packs `length` cells, `step` apart, against the first of them.
    fn pack(&mut self, floor: usize, step: isize, length: i32, moved: &mut impl FnMut(usize, usize)) {
        let (mut index, mut rest) = (floor, floor);
        for _ in 0..length {
            let next = index.wrapping_add_signed(step);
            if self.cells[index] < EMPTY {
                rest = next;
            } else if self.cells[index] > EMPTY {
                if rest != index {
                    self.cells.swap(rest, index);
                    moved(index, rest);
                }
                rest = rest.wrapping_add_signed(step);
            }
            index = next;
        }
    }
}
