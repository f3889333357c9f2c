//! Mine layouts that can be solved without a guess.
//!
//! A quick solver plays a random layout with the rules that people use. Where it sticks, the mines
//! around one number are moved until that number settles its cells, and play goes on. A move can
//! spoil an earlier step, so the layout is played again until one pass needs no move.

use crate::grid::row::Row;
use crate::grid::shape::Topology;
use crate::grid::{Budget, Cell, Dice, Grid, GridError, Neighbourhood};

/// Stuck numbers to compare, so that the one needing the fewest moves is mended.
const CANDIDATES: usize = 4;
const RANDOM_TRIES: usize = 48;
/// Repairs can undo each other for ever, so after this many passes with no progress the layout is dropped.
const PATIENCE: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Covered,
    Open,
    Flagged,
}

#[derive(Clone, Copy)]
struct Square {
    status: Status,
    mine: bool,
    /// Covered neighbours, and the mines among them.
    covered: u8,
    need: u8,
    /// Whether it waits in `to_compare`.
    queued: bool,
    /// Scratch: covered cells in common with the number being compared.
    shared: u8,
    /// Whether it must stay safe, for the first dig to open a region.
    reserved: bool,
}

/// Every cell's neighbours, listed once because each pass walks them many times.
struct Adjacency {
    starts: Vec<u32>,
    cells: Vec<u32>,
}

impl Adjacency {
    fn new(topology: &Topology, area: usize) -> Self {
        let mut list = Self { starts: vec![0], cells: Vec::with_capacity(area * topology.offsets(0).len()) };
        for index in 0..area {
            list.cells.extend(topology.around(index).map(|next| next as u32));
            list.starts.push(list.cells.len() as u32);
        }
        list
    }

    #[inline]
    fn of(&self, index: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.cells[self.starts[index] as usize..self.starts[index + 1] as usize].iter().map(|&next| next as usize)
    }
}

impl Grid {
    /// A grid of this one's size with 1 on `mines` cells, which opens a region at `first` and can
    /// then be solved without a guess. `None` if none is found within `budget`.
    pub fn no_guess(
        &self,
        mines: usize,
        first: Cell,
        around: &Neighbourhood,
        dice: &mut impl Dice,
        budget: &mut Budget,
    ) -> Result<Option<Self>, GridError> {
        let start = self.index_of(first)?;
        let topology = Topology::new(self, around);
        let pass_cost = self.area() * (1 + topology.offsets(0).len());
        if budget.spend(2 * pass_cost).is_err() {
            return Ok(None);
        }
        let neighbours = Adjacency::new(&topology, self.area());
        let watchers = (!topology.is_symmetric()).then(|| Adjacency::new(&topology.reversed(), self.area()));
        let watchers = watchers.as_ref().unwrap_or(&neighbours);
        while let Some(mut field) = Field::scatter(&neighbours, watchers, start, mines, dice) {
            let (mut fewest_repairs, mut stale_passes) = (usize::MAX, 0);
            while stale_passes < PATIENCE {
                if budget.spend(pass_cost).is_err() {
                    return Ok(None);
                }
                match field.play(start, dice, budget) {
                    Some(0) => return Ok(Some(field.to_grid(self.rows(), self.cols()))),
                    Some(repairs) if repairs < fewest_repairs => (fewest_repairs, stale_passes) = (repairs, 0),
                    _ => stale_passes += 1,
                }
            }
        }
        Ok(None)
    }
}

struct Field<'a> {
    neighbours: &'a Adjacency,
    /// For each cell, those that have it as a neighbour.
    watchers: &'a Adjacency,
    squares: Vec<Square>,
    mines: usize,
    covered: usize,
    covered_mines: usize,
    /// Numbers that settle all their covered neighbours.
    to_settle: Vec<usize>,
    /// Numbers that changed since they were last compared with those nearby.
    to_compare: Vec<usize>,
    /// Numbers that were compared in vain, some of them settled since.
    stuck: Vec<usize>,
    nearby: Vec<usize>,
}

impl<'a> Field<'a> {
    fn scatter(
        neighbours: &'a Adjacency,
        watchers: &'a Adjacency,
        start: usize,
        mines: usize,
        dice: &mut impl Dice,
    ) -> Option<Self> {
        let blank = Square {
            status: Status::Covered,
            mine: false,
            covered: 0,
            need: 0,
            queued: false,
            shared: 0,
            reserved: false,
        };
        let mut squares = vec![blank; neighbours.starts.len() - 1];
        neighbours.of(start).chain([start]).for_each(|index| squares[index].reserved = true);
        let mut free: Vec<usize> = (0..squares.len()).filter(|&index| !squares[index].reserved).collect();
        if mines > free.len() {
            return None;
        }
        for _ in 0..mines {
            squares[free.swap_remove(dice.below(free.len()))].mine = true;
        }
        Some(Self {
            neighbours,
            watchers,
            squares,
            mines,
            covered: 0,
            covered_mines: 0,
            to_settle: Vec::new(),
            to_compare: Vec::new(),
            stuck: Vec::new(),
            nearby: Vec::new(),
        })
    }

    fn to_grid(&self, rows: usize, cols: usize) -> Grid {
        Grid::build(rows, cols, |row| {
            Row::Narrow(self.squares[row * cols..][..cols].iter().map(|square| square.mine.into()).collect())
        })
    }

    /// Plays from the first dig to the end, and returns how often mines had to move.
    fn play(&mut self, start: usize, dice: &mut impl Dice, budget: &mut Budget) -> Option<usize> {
        self.cover_all();
        self.settle(start);
        let mut repairs = 0;
        // With no mine left, or nothing else, the mine total settles the rest.
        while self.covered_mines != 0 && self.covered_mines != self.covered {
            if let Some(number) = self.to_settle.pop() {
                if self.is_decisive(number) {
                    self.settle_around(number, |_| true);
                }
            } else if let Some(number) = self.to_compare.pop() {
                self.compare(number);
            } else {
                repairs += 1;
                budget.spend(100).ok()?;
                self.repair(dice, budget)?;
            }
        }
        Some(repairs)
    }

    fn cover_all(&mut self) {
        for (index, square) in self.squares.iter_mut().enumerate() {
            *square = Square {
                status: Status::Covered,
                covered: self.neighbours.of(index).len() as u8,
                need: 0,
                queued: false,
                ..*square
            };
        }
        for index in 0..self.squares.len() {
            if self.squares[index].mine {
                self.watchers.of(index).for_each(|watcher| self.squares[watcher].need += 1);
            }
        }
        (self.covered, self.covered_mines) = (self.squares.len(), self.mines);
        self.to_settle.clear();
        self.to_compare.clear();
        self.stuck.clear();
    }

    fn is_live_number(&self, index: usize) -> bool {
        self.squares[index].status == Status::Open && self.squares[index].covered != 0
    }

    fn is_decisive(&self, number: usize) -> bool {
        let Square { need, covered, .. } = self.squares[number];
        self.is_live_number(number) && (need == 0 || need == covered)
    }

    #[inline]
    fn review(&mut self, index: usize) {
        if !self.is_live_number(index) {
            return;
        }
        if self.is_decisive(index) {
            self.to_settle.push(index);
        } else if !std::mem::replace(&mut self.squares[index].queued, true) {
            self.to_compare.push(index);
        }
    }

    /// Opens or flags a cell that a rule has proved.
    fn settle(&mut self, index: usize) {
        let mine = self.squares[index].mine;
        self.squares[index].status = if mine { Status::Flagged } else { Status::Open };
        self.covered -= 1;
        self.covered_mines -= usize::from(mine);
        for watcher in self.watchers.of(index) {
            self.squares[watcher].covered -= 1;
            self.squares[watcher].need -= u8::from(mine);
            self.review(watcher);
        }
        self.review(index);
    }

    fn settle_around(&mut self, number: usize, is_proved: impl Fn(usize) -> bool) {
        for index in self.neighbours.of(number) {
            if self.squares[index].status == Status::Covered && is_proved(index) {
                self.settle(index);
            }
        }
    }

    /// If one number needs as many more mines than another as it has cells of its own, those cells
    /// are mines and the other's own cells are safe.
    fn compare(&mut self, number: usize) {
        self.squares[number].queued = false;
        if !self.is_live_number(number) {
            return;
        }
        for cell in self.neighbours.of(number) {
            if self.squares[cell].status != Status::Covered {
                continue;
            }
            for other in self.watchers.of(cell) {
                if self.squares[other].status == Status::Open && other != number {
                    self.nearby.extend((self.squares[other].shared == 0).then_some(other));
                    self.squares[other].shared += 1;
                }
            }
        }
        let ours = self.squares[number];
        let mut partner = None;
        for other in self.nearby.drain(..) {
            let theirs = self.squares[other];
            self.squares[other].shared = 0;
            let (our_own, their_own) = (ours.covered - theirs.shared, theirs.covered - theirs.shared);
            if our_own + their_own > 0 && (ours.need == theirs.need + our_own || theirs.need == ours.need + their_own) {
                partner = Some(other);
            }
        }
        let Some(other) = partner else {
            self.stuck.push(number);
            return;
        };
        let neighbours = self.neighbours;
        self.settle_around(number, |cell| neighbours.of(other).all(|theirs| theirs != cell));
        self.settle_around(other, |cell| neighbours.of(number).all(|ours| ours != cell));
        self.review(number);
    }

    fn repair(&mut self, dice: &mut impl Dice, budget: &mut Budget) -> Option<()> {
        // Filling when the covered part is the denser, and clearing otherwise, keeps mines even.
        let fill = self.covered_mines * self.squares.len() > self.mines * self.covered;
        let Some(number) = self.stuck_number(fill, dice) else {
            return self.open_a_door(dice, budget);
        };
        let neighbours = self.neighbours;
        for cell in neighbours.of(number) {
            if self.squares[cell].status == Status::Covered && self.squares[cell].mine != fill {
                let is_elsewhere = |other: usize| other != number && neighbours.of(number).all(|near| near != other);
                let other = self.trade_partner(fill, is_elsewhere, dice, budget)?;
                self.toggle(cell);
                self.toggle(other);
            }
        }
        Some(())
    }

    fn stuck_number(&mut self, fill: bool, dice: &mut impl Dice) -> Option<usize> {
        let mut best: Option<(u8, usize)> = None;
        let mut compared = 0;
        while compared < CANDIDATES && !self.stuck.is_empty() {
            let at = dice.below(self.stuck.len());
            let number = self.stuck[at];
            if !self.is_live_number(number) {
                self.stuck.swap_remove(at);
                continue;
            }
            let Square { covered, need, .. } = self.squares[number];
            let candidate = (if fill { covered - need } else { need }, number);
            best = best.filter(|best| best.0 <= candidate.0).or(Some(candidate));
            compared += 1;
        }
        best.map(|(_, number)| number)
    }

    /// The covered cells are walled in by mines: moves one mine of the wall.
    fn open_a_door(&mut self, dice: &mut impl Dice, budget: &mut Budget) -> Option<()> {
        let is_door = |index: usize| {
            self.squares[index].status == Status::Flagged
                && self.neighbours.of(index).any(|next| self.squares[next].status == Status::Covered)
        };
        let door = self.find(is_door, dice, budget)?;
        let other = self.trade_partner(false, |_| true, dice, budget)?;
        self.toggle(door);
        self.toggle(other);
        Some(())
    }

    /// A cell that holds a mine (or not), as far out of the solver's sight as can be found.
    fn trade_partner(
        &self,
        mine: bool,
        is_allowed: impl Fn(usize) -> bool,
        dice: &mut impl Dice,
        budget: &mut Budget,
    ) -> Option<usize> {
        let fits =
            |index: usize| self.squares[index].mine == mine && !self.squares[index].reserved && is_allowed(index);
        let is_covered = |index: usize| self.squares[index].status == Status::Covered && fits(index);
        let is_unseen = |index: usize| {
            is_covered(index) && self.watchers.of(index).all(|near| self.squares[near].status != Status::Open)
        };
        self.find(is_unseen, dice, budget)
            .or_else(|| self.find(is_covered, dice, budget))
            .or_else(|| self.find(fits, dice, budget))
    }

    /// A random cell that passes `test`. When few do, the first after a random place.
    fn find(&self, test: impl Fn(usize) -> bool, dice: &mut impl Dice, budget: &mut Budget) -> Option<usize> {
        let area = self.squares.len();
        if let Some(found) = (0..RANDOM_TRIES).map(|_| dice.below(area)).find(|&index| test(index)) {
            return Some(found);
        }
        let from = dice.below(area);
        let found = (from..area).chain(0..from).find(|&index| test(index));
        budget.spend(found.map_or(area, |found| (found + area - from) % area) / 4).ok()?;
        found
    }

    /// Adds or takes away a mine. A settled cell stays settled: the next pass is the judge of that.
    fn toggle(&mut self, index: usize) {
        let square = &mut self.squares[index];
        square.mine = !square.mine;
        let change: i8 = if square.mine { 1 } else { -1 };
        if square.status != Status::Covered {
            square.status = if square.mine { Status::Flagged } else { Status::Open };
            return self.review(index);
        }
        self.covered_mines = self.covered_mines.wrapping_add_signed(change.into());
        for watcher in self.watchers.of(index) {
            self.squares[watcher].need = self.squares[watcher].need.wrapping_add_signed(change);
            self.review(watcher);
        }
    }
}
