//! The native routines beside plain Rust. Ours start from a `Grid`; the peers get their bytes ready.

use gridling::grid::{Budget, Cell, Dice, Grid, LinkRules, Neighbourhood, Values};

use crate::dice::Seeded;
use crate::plain::{self, Probe};
use crate::table::{faster, time_both};

const KINDS: usize = 25;
pub const FIELD_SIDE: usize = 1000;
pub const MAZE_SIDE: usize = 512;

pub fn run() {
    for (side, boards) in [(10, 256), (30, 16), (60, 4)] {
        pairs(side, boards);
    }
    counts();
    reveal();
    path();
}

fn bytes(grid: &Grid) -> Vec<u8> {
    grid.values().into_iter().map(|value| value as u8).collect()
}

/// A shuffled board with half its pairs played off it, as they would be in a game.
fn half_cleared(side: usize, dice: &mut Seeded) -> Option<Grid> {
    let mut values: Vec<i32> = (0..side * side).map(|at| (at / 2 % KINDS + 1) as i32).collect();
    dice.shuffle(&mut values);
    let mut grid = Grid::from_values(side, side, &values).unwrap();
    for _ in 0..side * side / 4 {
        let pairs = grid.links(LinkRules::default(), &mut Budget::unlimited()).unwrap();
        let &(first, second) = pairs.get(dice.below(pairs.len().max(1)))?;
        [first, second].into_iter().for_each(|cell| grid.set(cell, 0).unwrap());
    }
    Some(grid)
}

/// Many boards, so that neither side has its branches learnt by heart.
fn pairs(side: usize, boards: usize) {
    let mut dice = Seeded::new(1);
    let grids: Vec<Grid> = std::iter::repeat_with(|| half_cleared(side, &mut dice)).flatten().take(boards).collect();
    let probes: Vec<Probe> = grids.iter().map(|grid| Probe::new(side, &grid.values())).collect();
    let ours = || {
        grids
            .iter()
            .map(|grid| grid.links(LinkRules::default(), &mut Budget::unlimited()).unwrap().len())
            .sum::<usize>()
    };
    let theirs = || probes.iter().map(|probe| probe.pairs(KINDS).len()).sum::<usize>();
    assert_eq!(ours(), theirs());
    let (ours, theirs) = time_both(ours, theirs);
    faster(
        &format!("All linkable pairs, half-cleared {side}×{side}"),
        "the textbook probe",
        (ours / boards as f64, theirs / boards as f64),
    );
}

fn counts() {
    let mines = Seeded::new(2).sprinkled(FIELD_SIDE, FIELD_SIDE, 10);
    let plain_mines = bytes(&mines);
    let (ours, theirs) =
        (|| mines.counts(1, &Neighbourhood::EIGHT), || plain::counts(&plain_mines, std::hint::black_box(FIELD_SIDE)));
    assert!(bytes(&ours()) == theirs());
    faster("Counts, 1000×1000, 10% mines", "a plain Rust loop", time_both(ours, theirs));
}

/// The numbers of a field with 1% mines, and a zero near its middle.
pub fn sparse_field() -> (Grid, Cell) {
    let mines = Seeded::new(3).sprinkled(FIELD_SIDE, FIELD_SIDE, 1);
    let mut numbers = mines.counts(1, &Neighbourhood::EIGHT);
    numbers.stamp(&mines, 1, 9).unwrap();
    let start = (500..).map(|col| (500, col)).find(|&cell| numbers.get(cell) == Some(0)).unwrap();
    (numbers, start)
}

fn reveal() {
    let (numbers, start) = sparse_field();
    let plain_numbers = bytes(&numbers);
    let ours =
        || Grid::new(FIELD_SIDE, FIELD_SIDE, -1).unwrap().reveal(&numbers, start, &Neighbourhood::EIGHT).unwrap();
    let theirs = || plain::reveal(&plain_numbers, FIELD_SIDE, (start.0 as usize - 1, start.1 as usize - 1));
    assert_eq!(ours(), theirs());
    faster("Reveal, 1000×1000, 1% mines", "a Rust stack of cells", time_both(ours, theirs));
}

fn corner_to_corner(walls: &Grid) -> Option<usize> {
    walls
        .path((1, 1), (MAZE_SIDE as i32, MAZE_SIDE as i32), &Values::one(0), &Neighbourhood::FOUR)
        .unwrap()
        .map(|path| path.len())
}

/// Boards with 25% walls whose corners are open and joined.
pub fn mazes() -> Vec<Grid> {
    let mut dice = Seeded::new(4);
    let is_open = |walls: &Grid| {
        [1, MAZE_SIDE as i32].iter().all(|&at| walls.get((at, at)) == Some(0)) && corner_to_corner(walls).is_some()
    };
    std::iter::repeat_with(|| dice.sprinkled(MAZE_SIDE, MAZE_SIDE, 25)).filter(is_open).take(8).collect()
}

fn path() {
    let mazes = mazes();
    let plain_mazes: Vec<Vec<u8>> = mazes.iter().map(bytes).collect();
    let ours = || mazes.iter().map(corner_to_corner).collect::<Vec<_>>();
    let theirs = || plain_mazes.iter().map(|walls| plain::path(walls, MAZE_SIDE)).collect::<Vec<_>>();
    assert_eq!(ours(), theirs());
    let (ours, theirs) = time_both(ours, theirs);
    faster(
        "Shortest path, 512×512, 25% walls",
        "`pathfinding`'s A*",
        (ours / mazes.len() as f64, theirs / mazes.len() as f64),
    );
}
