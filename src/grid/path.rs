//! Shortest paths, where every step costs the same.

use super::shape::Topology;
use super::{Cell, Grid, GridError, Neighbourhood, Values};

const BLOCKED: i8 = 0;
const OPEN: i8 = 1;
/// A reached cell holds this plus the direction that entered it.
const REACHED: i8 = 2;

impl Grid {
    /// A shortest path, both ends included, whose cells between the ends are all among `over`.
    pub fn path(
        &self,
        from: Cell,
        to: Cell,
        over: &Values,
        around: &Neighbourhood,
    ) -> Result<Option<Vec<Cell>>, GridError> {
        let (start, goal) = (self.index_of(from)?, self.index_of(to)?);
        Ok(if *around == Neighbourhood::FOUR {
            self.path_of_four(from, to, over)
        } else {
            self.path_by_breadth(start, goal, over, around)
        })
    }

    /// A*. A step towards the goal keeps the estimate and any other adds two, so two stacks
    /// replace the priority queue.
    fn path_of_four(&self, from: Cell, to: Cell, over: &Values) -> Option<Vec<Cell>> {
        const STEPS: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        // A blocked border saves the bounds checks; one column of it serves both sides.
        let stride = self.cols() + 1;
        let index = |(row, col): Cell| row as usize * stride + col as usize;
        let mut cells = vec![BLOCKED; (self.rows() + 2) * stride + 1];
        for (row, out) in self.all_rows().zip(cells[stride + 1..].chunks_mut(stride)) {
            row.mark(over, &mut out[..stride - 1]);
        }
        cells[index(from)] = OPEN;
        cells[index(to)] = OPEN;

        let (mut now, mut later) = (vec![(from.0 as i16, from.1 as i16, 0)], Vec::new());
        while cells[index(to)] == OPEN {
            let Some((row, col, entered_by)) = now.pop() else {
                if later.is_empty() {
                    return None;
                }
                std::mem::swap(&mut now, &mut later);
                continue;
            };
            let here = (i32::from(row), i32::from(col));
            if cells[index(here)] != OPEN {
                continue;
            }
            cells[index(here)] = REACHED + entered_by;
            let (rows_left, cols_left) = (to.0 - here.0, to.1 - here.1);
            // The longer way to go is pushed last and so tried first, which leaves room to dodge walls.
            let order = if rows_left.abs() > cols_left.abs() { [1, 2, 0, 3] } else { [0, 3, 1, 2] };
            for direction in order {
                let (down, right) = STEPS[direction];
                let next = (here.0 + down, here.1 + right);
                if cells[index(next)] == OPEN {
                    let stack = if down * rows_left + right * cols_left > 0 { &mut now } else { &mut later };
                    stack.push((next.0 as i16, next.1 as i16, direction as i8));
                }
            }
        }
        let step_back = |&cell: &Cell| {
            let (down, right) = STEPS[(cells[index(cell)] - REACHED) as usize];
            (cell != from).then_some((cell.0 - down, cell.1 - right))
        };
        let mut path: Vec<Cell> = std::iter::successors(Some(to), step_back).collect();
        path.reverse();
        Some(path)
    }

    /// Searches back from the goal, so that following the links gives the path in order.
    fn path_by_breadth(&self, start: usize, goal: usize, over: &Values, around: &Neighbourhood) -> Option<Vec<Cell>> {
        let topology = Topology::new(self, around).reversed();
        let mut cells = self.marks(over);
        cells[start] = OPEN;
        cells[goal] = REACHED;
        // Each reached cell, with the place in this list of the one after it on the way.
        let mut reached = vec![(goal as u32, 0u32)];
        let mut next = 0;
        while cells[start] != REACHED {
            for before in topology.around(reached.get(next)?.0 as usize) {
                if cells[before] == OPEN {
                    cells[before] = REACHED;
                    reached.push((before as u32, next as u32));
                }
            }
            next += 1;
        }
        let first = reached.iter().rposition(|&(index, _)| index as usize == start);
        let places = std::iter::successors(first, |&place| (place != 0).then(|| reached[place].1 as usize));
        Some(places.map(|place| self.cell_at(reached[place].0 as usize)).collect())
    }
}
