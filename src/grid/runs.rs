//! Lines that are described by the lengths of their runs, as in a nonogram. A cell above 0 is filled, one below 0 is
//! empty, and 0 is undecided.
//!
//! A set of places is a number with bit N for place N, so one shift moves a run to all its places at once. Places 0 and
//! `length + 1` are empty cells just outside the line.

use super::{Budget, Grid, OverBudget};

/// The most cells that a line of runs may have.
pub const LONGEST_LINE: usize = 126;
const STEPS_PER_LINE: usize = 12;
const STEPS_PER_RUN: usize = 12;

type Places = u128;

/// What all the ways of fitting some runs to a line have in common. Places count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The undecided places that must be filled.
    pub filled: Vec<usize>,
    /// Those that must be empty.
    pub empty: Vec<usize>,
    /// For each run, whether it has one place left and is filled in there.
    pub placed: Vec<bool>,
}

/// How many grids have some runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// The runs contradict each other.
    None,
    /// The grid that comes with this is it.
    One,
    /// The grid has 0 where two of them differ.
    Several,
    /// The grid has what is certain so far.
    Unknown,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Marks {
    filled: Places,
    empty: Places,
}

fn inside(length: usize) -> Places {
    (1 << (length + 1)) - 2
}

fn each(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (places != 0).then(|| places.trailing_zeros() as usize);
        places &= places.wrapping_sub(1);
        first
    })
}

/// All that `places` lead to by steps up through `open`. A carry runs through just those.
fn spread_up(places: Places, open: Places) -> Places {
    let places = places & open;
    ((open.wrapping_add(places) ^ open) | places) & open
}

fn spread_down(places: Places, open: Places) -> Places {
    spread_up(places.reverse_bits(), open.reverse_bits()).reverse_bits()
}

/// Joins `places` with itself at each of `size` shifts, by doubling.
fn smear(mut places: Places, size: usize, join: impl Fn(Places, usize) -> Places) -> Places {
    let mut done = 1;
    while done < size {
        let more = done.min(size - done);
        (places, done) = (join(places, more), done + more);
    }
    places
}

/// The places where `size` cells in a row are all `open`.
fn room_for(open: Places, size: usize) -> Places {
    smear(open, size, |places, by| places & places >> by)
}

/// The marks with all that the runs decide, and in `starts` where each can start. `None` if they can't be met.
fn fit(runs: &[usize], length: usize, marks: Marks, starts: &mut Vec<Places>) -> Option<Marks> {
    let (ends, may_fill) = (1 | 1 << (length + 1), inside(length) & !marks.empty);
    let may_skip = ends | inside(length) & !marks.filled;
    if runs.len() > length || runs.iter().any(|&size| size > length) {
        return None;
    }
    // Going forwards finds what the runs before each one allow.
    let mut gaps = [0; LONGEST_LINE + 1];
    gaps[0] = spread_up(1, may_skip);
    starts.clear();
    for (at, &size) in runs.iter().enumerate() {
        starts.push(gaps[at] << 1 & room_for(may_fill, size));
        gaps[at + 1] = spread_up(starts[at] << size, may_skip);
    }
    // Coming back keeps only what the runs after it allow too.
    let mut gap = spread_down(1 << (length + 1), gaps[runs.len()]);
    let (mut skipped, mut covered) = (gap, 0);
    for (at, &size) in runs.iter().enumerate().rev() {
        starts[at] &= gap >> size;
        gap = spread_down(starts[at] >> 1, gaps[at]);
        skipped |= gap;
        covered |= smear(starts[at], size, |places, by| places | places << by);
    }
    (skipped != 0).then_some(Marks { filled: inside(length) & !skipped, empty: inside(length) & !covered })
}

fn marks_of(values: impl Iterator<Item = i32>) -> Marks {
    values.zip(1..).fold(Marks::default(), |marks, (value, place): (_, usize)| Marks {
        filled: marks.filled | Places::from(value > 0) << place,
        empty: marks.empty | Places::from(value < 0) << place,
    })
}

impl Fit {
    /// `None` if `runs`, which are each at least 1, can't be fitted to `line`, or that is longer than [`LONGEST_LINE`].
    pub fn of(runs: &[usize], line: &[i32]) -> Option<Self> {
        let (line, mut starts) = ((line.len() <= LONGEST_LINE).then_some(line)?, Vec::new());
        let before = marks_of(line.iter().copied());
        let after = fit(runs, line.len(), before, &mut starts)?;
        let is_placed =
            |(starts, &size): (&Places, _)| starts.is_power_of_two() && starts & room_for(before.filled, size) != 0;
        Some(Self {
            filled: each(after.filled & !before.filled).collect(),
            empty: each(after.empty & !before.empty).collect(),
            placed: starts.iter().zip(runs).map(is_placed).collect(),
        })
    }
}

/// The rows' marks, and then the columns'.
type Board = [Vec<Marks>; 2];

struct Solver<'a> {
    runs: [&'a [Vec<usize>]; 2],
    budget: &'a mut Budget,
    starts: Vec<Places>,
    found: Vec<Board>,
}

impl Solver<'_> {
    /// Works on each of the `stale` lines until none has more to give. Returns how many cells that decides, or `None`
    /// at a contradiction.
    fn settle(&mut self, board: &mut Board, mut stale: [Places; 2]) -> Result<Option<usize>, OverBudget> {
        let (mut decided, mut axis) = (0, 0);
        while stale != [0, 0] {
            for line in each(std::mem::take(&mut stale[axis])) {
                let (runs, before) = (&self.runs[axis][line - 1], board[axis][line - 1]);
                self.budget.spend(STEPS_PER_LINE + STEPS_PER_RUN * runs.len())?;
                let Some(after) = fit(runs, board[1 - axis].len(), before, &mut self.starts) else { return Ok(None) };
                for place in each((after.filled ^ before.filled) | (after.empty ^ before.empty)) {
                    mark(board, axis, line, place, after.filled >> place & 1 == 1);
                    (stale[1 - axis], decided) = (stale[1 - axis] | 1 << place, decided + 1);
                }
            }
            axis = 1 - axis;
        }
        Ok(Some(decided))
    }

    /// The board with one cell guessed and all that follows, and how much that is.
    fn guess(
        &mut self,
        board: &Board,
        row: usize,
        col: usize,
        is_filled: bool,
    ) -> Result<Option<(Board, usize)>, OverBudget> {
        self.budget.spend(board[0].len() / 2 + board[1].len() / 2)?;
        let mut next = board.clone();
        mark(&mut next, 0, row, col, is_filled);
        Ok(self.settle(&mut next, [1 << row, 1 << col])?.map(|decided| (next, decided)))
    }

    /// Tries both values in each cell that is beside a decided one, and keeps what can't be otherwise. It returns the
    /// two boards of the cell that decides most, or none if the board is done or contradicts itself.
    fn probe(&mut self, board: &mut Board) -> Result<Vec<Board>, OverBudget> {
        let all = inside(board[1].len());
        loop {
            let (mut best, mut has_learnt) = (None, false);
            let open = |board: &Board, row: usize| {
                board[0].get(row.wrapping_sub(1)).map_or(0, |marks| all & !(marks.filled | marks.empty))
            };
            for row in 1..=board[0].len() {
                let own = open(board, row);
                for col in each(own & !(own << 1 & own >> 1 & open(board, row - 1) & open(board, row + 1))) {
                    if open(board, row) >> col & 1 == 0 {
                        continue;
                    }
                    match (self.guess(board, row, col, true)?, self.guess(board, row, col, false)?) {
                        (None, None) => return Ok(Vec::new()),
                        (Some((only, _)), None) | (None, Some((only, _))) => (*board, has_learnt) = (only, true),
                        (Some((one, many)), Some((other, more))) => {
                            let worth = (many + 1) * (more + 1);
                            if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                                best = Some((worth, if many < more { vec![one, other] } else { vec![other, one] }));
                            }
                        }
                    }
                }
            }
            match best {
                _ if has_learnt => {}
                Some((_, branches)) => return Ok(branches),
                None => {
                    self.found.push(board.clone());
                    return Ok(Vec::new());
                }
            }
        }
    }

    /// Looks for two solutions. What it proves on the way is left in `board`.
    fn search(&mut self, board: &mut Board) -> Result<(), OverBudget> {
        let mut waiting = self.probe(board)?;
        while self.found.len() < 2
            && let Some(mut next) = waiting.pop()
        {
            waiting.extend(self.probe(&mut next)?);
        }
        Ok(())
    }
}

fn mark(board: &mut Board, axis: usize, line: usize, place: usize, is_filled: bool) {
    for (marks, bit) in [((axis, line), place), ((1 - axis, place), line)] {
        let marks = &mut board[marks.0][marks.1 - 1];
        *(if is_filled { &mut marks.filled } else { &mut marks.empty }) |= 1 << bit;
    }
}

impl Grid {
    /// Completes this grid so that its rows and columns have these runs, a line at a time, and then if it `may_guess`
    /// by trial. `None` if there is not a list for each line, or a line is longer than [`LONGEST_LINE`].
    pub fn solve_runs(
        &self,
        runs: [&[Vec<usize>]; 2],
        may_guess: bool,
        budget: &mut Budget,
    ) -> Option<(Self, Solutions)> {
        let (rows, cols) = (self.rows(), self.cols());
        if runs.map(<[_]>::len) != [rows, cols] || rows.max(cols) > LONGEST_LINE {
            return None;
        }
        let values = self.values();
        let across = values.chunks(cols).map(|row| marks_of(row.iter().copied())).collect();
        let mut board = [across, (0..cols).map(|col| marks_of(values[col..].iter().step_by(cols).copied())).collect()];
        let mut solver = Solver { runs, budget, starts: Vec::new(), found: Vec::new() };
        let is_done = |board: &Board| board[0].iter().all(|marks| marks.filled | marks.empty == inside(cols));
        let solutions = match solver.settle(&mut board, [inside(rows), inside(cols)]) {
            Ok(None) => Solutions::None,
            Ok(Some(_)) if is_done(&board) => Solutions::One,
            Ok(Some(_)) if may_guess && solver.search(&mut board).is_ok() => {
                [Solutions::None, Solutions::One, Solutions::Several][solver.found.len()]
            }
            _ => Solutions::Unknown,
        };
        let shown = if solutions == Solutions::Unknown || solver.found.is_empty() { vec![board] } else { solver.found };
        let value = |at: usize| {
            let all = |bits: fn(Marks) -> Places| {
                shown.iter().all(|board| bits(board[0][at / cols]) >> (at % cols + 1) & 1 == 1)
            };
            i32::from(all(|marks| marks.filled)) - i32::from(all(|marks| marks.empty))
        };
        Some((Self::from_values(rows, cols, &Vec::from_iter((0..rows * cols).map(value))).ok()?, solutions))
    }
}
