//! Each native routine against its plain reference, on seeded random boards.

use gridling::grid::{Budget, Cell, DealRules, Dice, Direction, Grid, LinkRules, Neighbourhood, Shape, Values};

use crate::reference::{self, cells};
use crate::support::dice::Seeded;

const DIRECTIONS: [Direction; 6] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right, Direction::Centre, Direction::Edges];
const EIGHT: Neighbourhood = Neighbourhood::EIGHT;

pub fn for_seeds(count: u64, check: impl Fn(&mut Seeded, u64)) {
    (0..count).for_each(|seed| check(&mut Seeded::new(seed), seed));
}

pub fn any_cell(dice: &mut Seeded, grid: &Grid) -> Cell {
    (1 + dice.below(grid.rows()) as i32, 1 + dice.below(grid.cols()) as i32)
}

pub fn any_neighbourhood(dice: &mut Seeded) -> Neighbourhood {
    let offsets = (0..1 + dice.below(8)).map(|_| (dice.below(7) as i32 - 3, dice.below(7) as i32 - 3)).collect();
    let shape = [Shape::FOUR, Shape::SIX, Shape::EIGHT, Shape::new(offsets).unwrap()][dice.below(4)].clone();
    Neighbourhood { shape, wrap: dice.below(4) == 0 }
}

/// Widths either side of a word's edge, and now and then a value that does not fit a byte.
fn any_field(dice: &mut Seeded, percent: usize) -> Grid {
    let (rows, cols, percent) = (1 + dice.below(40), [1, 2, 7, 63, 64, 65, 130][dice.below(7)], dice.below(percent));
    let mut grid = dice.sprinkled(rows, cols, percent);
    grid.scatter(dice.below(3), 70_000, 1, dice);
    grid
}

fn any_tiles(dice: &mut Seeded) -> (Grid, LinkRules) {
    let (rows, cols, empty) = (1 + dice.below(7), 1 + dice.below(7), dice.below(80));
    let values: Vec<i32> =
        (0..rows * cols).map(|_| if dice.below(100) < empty { 0 } else { [-1, 1, 2, 63, 65][dice.below(5)] }).collect();
    (
        Grid::from_values(rows, cols, &values).unwrap(),
        LinkRules { turns: [0, 1, 2, 2, 2, 3, 9][dice.below(7)], outside: dice.below(2) == 0 },
    )
}

#[test]
fn a_copy_never_sees_later_writes() {
    for_seeds(100, |dice, seed| {
        let mut grid = any_field(dice, 50);
        let (copy, before) = (grid.clone(), grid.values());
        let mut expected = before.clone();
        for _ in 0..30 {
            let (cell, value) = (any_cell(dice, &grid), [0, -1, 127, 128, i32::MIN][dice.below(5)]);
            grid.set(cell, value).unwrap();
            expected[(cell.0 as usize - 1) * grid.cols() + cell.1 as usize - 1] = value;
        }
        assert_eq!(grid.count(128), expected.iter().filter(|&&value| value == 128).count(), "seed {seed}");
        assert_eq!((copy.values(), grid.values()), (before, expected), "seed {seed}");
    });
}

#[test]
fn counts_match_the_reference() {
    for_seeds(300, |dice, seed| {
        let (grid, around) = (any_field(dice, 100), any_neighbourhood(dice));
        assert_eq!(grid.counts(1, &around).values(), reference::counts(&grid, 1, &around), "seed {seed}");
    });
}

#[test]
fn reveal_matches_the_reference() {
    for_seeds(300, |dice, seed| {
        let (mines, around) = (any_field(dice, 20), any_neighbourhood(dice));
        let mut numbers = mines.counts(1, &around);
        numbers.stamp(&mines, 70_000, 70_000).unwrap();
        let mut seen = Grid::new(mines.rows(), mines.cols(), -1).unwrap();
        seen.scatter(5, [-2, -70_000, 0][dice.below(3)], -1, dice);
        let mut expected = seen.clone();
        for _ in 0..4 {
            let cell = any_cell(dice, &seen);
            assert_eq!(
                seen.reveal(&numbers, cell, &around).unwrap(),
                reference::reveal(&mut expected, &numbers, cell, &around),
                "seed {seed}"
            );
            assert_eq!(seen, expected, "seed {seed}");
        }
    });
}

#[test]
fn paths_are_shortest_and_regions_are_whole() {
    for_seeds(400, |dice, seed| {
        let (grid, around) = (any_field(dice, 50), any_neighbourhood(dice));
        let (from, to, over) = (
            any_cell(dice, &grid),
            any_cell(dice, &grid),
            [Values::one(0), Values::Except(vec![1])][dice.below(2)].clone(),
        );
        let path = grid.path(from, to, &over, &around).unwrap();
        assert_eq!(
            path.as_ref().map(|path| path.len() - 1),
            reference::distances(&grid, from, to, &over, &around).get(&to).copied(),
            "seed {seed}"
        );
        if let Some(path) = &path {
            assert_eq!((path[0], path[path.len() - 1]), (from, to));
            let is_step = |pair: &[Cell]| {
                reference::neighbours(&grid, pair[0], &around).contains(&pair[1])
                    && (pair[1] == to || over.contains(grid.get(pair[1]).unwrap()))
            };
            assert!(path.windows(2).all(is_step), "seed {seed}");
        }
        let inside: Vec<Cell> = reference::distances(&grid, from, from, &over, &around).into_keys().collect();
        assert_eq!(grid.region(from, &over, &around).unwrap().find(1), inside, "seed {seed}");
    });
}

#[test]
fn regions_are_counted_once_each() {
    for_seeds(100, |dice, seed| {
        let (mut grid, around) = (any_field(dice, 70), any_neighbourhood(dice));
        let (counted, mut expected) = (grid.regions(&Values::one(0), &around), 0);
        while let Some(&cell) = grid.find(0).first() {
            reference::distances(&grid, cell, cell, &Values::one(0), &around)
                .into_keys()
                .for_each(|cell| grid.set(cell, 1).unwrap());
            expected += 1;
        }
        assert_eq!(counted, expected, "seed {seed}");
    });
}

#[test]
fn a_link_has_the_fewest_turns_then_the_shortest_length() {
    for_seeds(3000, |dice, seed| {
        let (grid, rules) = any_tiles(dice);
        let (from, to) = (any_cell(dice, &grid), any_cell(dice, &grid));
        let measure = |corners: Vec<Cell>| {
            let mut walked = vec![from];
            for &corner in &corners[1..] {
                assert!(corner.0 == walked[walked.len() - 1].0 || corner.1 == walked[walked.len() - 1].1);
                while let Some(&(row, col)) = walked.last().filter(|&&last| last != corner) {
                    walked.push((row + (corner.0 - row).signum(), col + (corner.1 - col).signum()));
                }
            }
            let end = walked.pop();
            assert!(
                end == Some(to) && walked[1..].iter().all(|&cell| reference::is_passable(&grid, cell, rules)),
                "seed {seed}"
            );
            (corners.len() as u32 - 2, walked.len() as i32)
        };
        assert_eq!(
            grid.link(from, to, rules).unwrap().map(measure),
            reference::link(&grid, from, to, rules),
            "seed {seed}"
        );
    });
}

#[test]
fn all_linkable_pairs_are_found() {
    for_seeds(400, |dice, seed| {
        let (mut grid, rules) = any_tiles(dice);
        // Long boards either side of the size where the method changes.
        if seed % 5 == 0 {
            let (long, percent) = (61 + dice.below(4), 10 + dice.below(60));
            grid = if seed % 2 == 0 { dice.sprinkled(3, long, percent) } else { dice.sprinkled(long, 3, percent) };
            grid.find(1).into_iter().for_each(|cell| {
                grid.set(cell, [-1, 1 + dice.below(9) as i32, 257][dice.below(5).div_ceil(3)]).unwrap()
            });
        }
        let all =
            cells(&grid).into_iter().flat_map(|first| cells(&grid).into_iter().map(move |second| (first, second)));
        let twins = all.filter(|&(first, second)| {
            first < second && grid.get(first) > Some(0) && grid.get(first) == grid.get(second)
        });
        let expected: Vec<_> =
            twins.filter(|&(first, second)| reference::link(&grid, first, second, rules).is_some()).collect();
        assert_eq!(grid.links(rules, &mut Budget::unlimited()).unwrap(), expected, "seed {seed}");
    });
}

#[test]
fn collapse_matches_the_reference_and_says_what_moved() {
    for_seeds(600, |dice, seed| {
        let (mut grid, direction) = (any_tiles(dice).0, DIRECTIONS[dice.below(6)]);
        let (mut expected, mut replayed) = (grid.clone(), grid.clone());
        reference::collapse(&mut expected, direction);
        for slide in grid.collapse(direction) {
            assert_eq!(replayed.get(slide.from), Some(slide.value));
            replayed.set(slide.from, 0).and_then(|()| replayed.set(slide.to, slide.value)).unwrap();
        }
        assert_eq!([&grid, &replayed], [&expected; 2], "seed {seed}");
    });
}

#[test]
fn every_deal_can_be_cleared_under_its_gravity() {
    for_seeds(150, |dice, seed| {
        let (rows, cols) = if seed % 30 == 0 { (17, 18) } else { (1 + dice.below(8), 2 * (1 + dice.below(5))) };
        let mut grid = Grid::new(rows, cols, 0).unwrap();
        let walls = grid.scatter(if rows * cols > 40 { 4 } else { 0 }, -1, 0, dice);
        let rules = DealRules {
            link: LinkRules { turns: 2, outside: dice.below(3) > 0 },
            gravity: DIRECTIONS.get(dice.below(8)).copied(),
        };
        let kinds: Vec<i32> = (0..grid.count(0) as i32 / 2).map(|pair| pair % 9 + 1).collect();
        let deal = grid.deal(&grid.find(0), &kinds, rules, dice, &mut Budget::unlimited()).unwrap();
        assert!(deal.clears, "seed {seed}");
        assert_eq!(grid.count(1), 2 * kinds.iter().filter(|&&kind| kind == 1).count());
        for (first, second) in deal.moves {
            assert!(
                grid.get(first) > Some(0)
                    && grid.get(first) == grid.get(second)
                    && reference::link(&grid, first, second, rules.link).is_some(),
                "seed {seed}"
            );
            [first, second].into_iter().for_each(|cell| grid.set(cell, 0).unwrap());
            if let Some(direction) = rules.gravity {
                reference::collapse(&mut grid, direction);
            }
        }
        assert_eq!(grid.count(0), grid.area() - walls.len(), "seed {seed}");
    });
}

/// A position with at most 14 covered cells, and its mine total.
fn any_position(dice: &mut Seeded, around: &Neighbourhood) -> (Grid, usize) {
    let (rows, cols) = (2 + dice.below(4), 2 + dice.below(5));
    let mut mines = Grid::new(rows, cols, 0).unwrap();
    let total = mines.scatter(dice.below(7), 1, 0, dice).len();
    mines.scatter(dice.below(9), 2, 0, dice);
    let mut seen = mines.counts(1, around);
    [1, 2].into_iter().for_each(|value| seen.stamp(&mines, value, -1).unwrap());
    (seen, total)
}

fn numbers_of(seen: &Grid) -> Vec<Cell> {
    cells(seen).into_iter().filter(|&cell| seen.get(cell) >= Some(0)).collect()
}

#[test]
fn deduce_agrees_with_brute_force_and_is_never_wrong_when_starved() {
    for_seeds(1500, |dice, seed| {
        let around = if seed % 2 == 0 { EIGHT } else { any_neighbourhood(dice) };
        let (seen, total) = any_position(dice, &around);
        let layouts = reference::layouts(&seen, &numbers_of(&seen), Some(total), &around);
        let found = seen.deduce(total, &around, &mut Budget::unlimited()).unwrap();
        let starved = seen.deduce(total, &around, &mut Budget::new(dice.below(400) as u64)).unwrap();
        assert!(found.complete);
        assert!(
            starved.safe.iter().all(|cell| found.safe.contains(cell))
                && starved.mines.iter().all(|cell| found.mines.contains(cell)),
            "seed {seed}"
        );
        for (at, cell) in seen.find(-1).into_iter().enumerate() {
            let chance = layouts.iter().filter(|&layout| layout >> at & 1 == 1).count() as f64 / layouts.len() as f64;
            assert!(
                (found.chances[(cell.0 as usize - 1) * seen.cols() + cell.1 as usize - 1] - chance).abs() < 1e-9,
                "seed {seed}"
            );
            assert_eq!(
                (found.safe.contains(&cell), found.mines.contains(&cell)),
                (chance == 0.0, chance == 1.0),
                "seed {seed}"
            );
        }
    });
}

#[test]
fn a_proof_proves_its_cell_and_has_no_number_to_spare() {
    for_seeds(300, |dice, seed| {
        let (seen, total) = any_position(dice, &EIGHT);
        for (at, cell) in seen.find(-1).into_iter().enumerate().take(4) {
            let decides = |numbers: &[Cell], total| {
                reference::layouts(&seen, numbers, total, &EIGHT)
                    .windows(2)
                    .all(|pair| (pair[0] ^ pair[1]) >> at & 1 == 0)
            };
            let proof = seen.prove(cell, total, &EIGHT, &mut Budget::unlimited());
            assert_eq!(proof.is_some(), decides(&numbers_of(&seen), Some(total)), "seed {seed}");
            let Some(proof) = proof else { continue };
            let (total, numbers) = (proof.needs_total.then_some(total), proof.numbers);
            assert!(decides(&numbers, total), "seed {seed}");
            assert!(
                (0..numbers.len()).all(|gone| !decides(&[&numbers[..gone], &numbers[gone + 1..]].concat(), total)),
                "seed {seed}"
            );
        }
    });
}

#[test]
fn numbers_that_no_layout_fits_are_a_contradiction() {
    let seen = Grid::from_values(1, 3, &[1, -1, -1]).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|total| seen.deduce(total, &EIGHT, &mut Budget::unlimited()).is_ok()),
        [false, true, true, false]
    );
}

fn needs_no_guess(mines: &Grid, first: Cell, around: &Neighbourhood) -> bool {
    let (numbers, total) = (mines.counts(1, around), mines.count(1));
    let (mut seen, mut safe) = (Grid::new(mines.rows(), mines.cols(), -1).unwrap(), vec![first]);
    while !safe.is_empty() {
        assert!(safe.iter().all(|&cell| mines.get(cell) == Some(0)));
        safe.into_iter().for_each(|cell| _ = seen.reveal(&numbers, cell, around).unwrap());
        safe = seen.deduce(total, around, &mut Budget::new(2_000_000)).unwrap().safe;
    }
    numbers.get(first) == Some(0) && seen.count(-1) == total
}

#[test]
fn a_no_guess_board_needs_no_guess() {
    let knight = Shape::new(vec![(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]).unwrap();
    for_seeds(80, |dice, seed| {
        let (rows, cols, total) = [(9, 9, 10), (9, 9, 35), (16, 30, 99), (16, 30, 170)][seed as usize % 4];
        let around = Neighbourhood {
            shape: [&knight, &Shape::SIX].get(seed as usize % 5).map_or(Shape::EIGHT, |&shape| shape.clone()),
            wrap: seed % 3 == 0,
        };
        let blank = Grid::new(rows, cols, 0).unwrap();
        let first = any_cell(dice, &blank);
        let mines = blank
            .no_guess(total, first, &around, dice, &mut Budget::new(90_000_000))
            .unwrap()
            .unwrap_or_else(|| panic!("seed {seed}"));
        assert!(mines.count(1) == total && needs_no_guess(&mines, first, &around), "seed {seed}");
    });
}

#[test]
fn a_very_dense_no_guess_board_is_sound_or_refused() {
    let found = Grid::new(50, 50, 0)
        .unwrap()
        .no_guess(2000, (25, 25), &EIGHT, &mut Seeded::new(1), &mut Budget::new(90_000_000))
        .unwrap();
    assert!(found.is_none_or(|mines| mines.count(1) == 2000 && needs_no_guess(&mines, (25, 25), &EIGHT)));
}

#[test]
fn no_guess_mines_are_spread_evenly_with_no_free_lanes() {
    for_seeds(10, |dice, seed| {
        let mines = Grid::new(100, 100, 0)
            .unwrap()
            .no_guess(2000, (50, 50), &EIGHT, dice, &mut Budget::new(90_000_000))
            .unwrap()
            .unwrap()
            .find(1);
        for part in 0..100 {
            // A row or column of a fair board has 20 give or take 4; a block of 20 by 20 has 80 give or take 8.
            let lines = [
                mines.iter().filter(|cell| cell.0 == part + 1).count(),
                mines.iter().filter(|cell| cell.1 == part + 1).count(),
            ];
            let block = mines.iter().filter(|cell| (cell.0 - 1) / 20 * 5 + (cell.1 - 1) / 20 == part % 25).count();
            assert!(
                lines.iter().all(|count| (5..=38).contains(count)) && (48..=112).contains(&block),
                "seed {seed}: {lines:?} {block}"
            );
        }
    });
}
