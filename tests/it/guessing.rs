//! `Grid::best_dig`, beside a plain search of every way to play.

use std::collections::{BTreeMap, HashMap};

use gridling::grid::{Budget, Cell, Dice, Grid, Neighbourhood};

use crate::reference;
use crate::support::dice::Seeded;

const AROUND: Neighbourhood = Neighbourhood::EIGHT;

/// Every layout is a set of bits, one for each covered cell.
struct Game {
    neighbours: Vec<u32>,
    known: HashMap<(Vec<u32>, u32), usize>,
}

impl Game {
    /// In how many of the layouts the best play wins, once the cells in `dug` are open.
    fn wins(&mut self, layouts: &[u32], dug: u32) -> usize {
        if layouts.len() == 1 {
            return 1;
        }
        if let Some(&wins) = self.known.get(&(layouts.to_vec(), dug)) {
            return wins;
        }
        let covered = (0..self.neighbours.len()).filter(|at| dug >> at & 1 == 0);
        let wins = covered.map(|at| self.wins_by(at, layouts, dug)).max().unwrap();
        self.known.insert((layouts.to_vec(), dug), wins);
        wins
    }

    fn wins_by(&mut self, at: usize, layouts: &[u32], dug: u32) -> usize {
        let mut by_number = BTreeMap::<u32, Vec<u32>>::new();
        for &layout in layouts.iter().filter(|&layout| layout >> at & 1 == 0) {
            by_number.entry((layout & self.neighbours[at]).count_ones()).or_default().push(layout);
        }
        by_number.values().map(|alike| self.wins(alike, dug | 1 << at)).sum()
    }
}

#[test]
fn with_few_layouts_the_dig_wins_as_often_as_any_and_more_than_the_safest() {
    let mut times_safest_is_worse = 0;
    for seed in 0..400 {
        let mut dice = Seeded::new(seed);
        let mut mines = Grid::new(2 + dice.below(2), 4 + dice.below(3), 0).unwrap();
        let total = mines.scatter(2 + dice.below(3), 1, 0, &mut dice).len();
        mines.scatter(3 + dice.below(3), 2, 0, &mut dice);
        let mut seen = mines.counts(1, &AROUND);
        [1, 2].into_iter().for_each(|value| seen.stamp(&mines, value, -1).unwrap());
        let (covered, numbers) = (seen.find(-1), mines.find(0));
        let layouts = reference::layouts(&seen, &numbers, Some(total), &AROUND);
        let bit = |cell: Cell| covered.iter().position(|&other| other == cell);
        let around =
            |&cell: &Cell| seen.neighbours(cell, &AROUND).unwrap().into_iter().filter_map(bit).map(|at| 1 << at).sum();
        let mut game = Game { neighbours: covered.iter().map(around).collect(), known: HashMap::new() };

        let chosen = seen.best_dig(total, &AROUND, &mut Budget::unlimited()).unwrap().unwrap();
        let most = game.wins(&layouts, 0);
        assert_eq!(game.wins_by(bit(chosen).unwrap(), &layouts, 0), most, "seed {seed}");
        let safest = (0..covered.len()).min_by_key(|at| layouts.iter().filter(|&layout| layout >> at & 1 == 1).count());
        times_safest_is_worse += usize::from(game.wins_by(safest.unwrap(), &layouts, 0) < most);

        let starved = seen.best_dig(total, &AROUND, &mut Budget::new(dice.below(3000) as u64)).unwrap().unwrap();
        assert!(covered.contains(&starved), "seed {seed}");
    }
    assert!(times_safest_is_worse > 5, "{times_safest_is_worse}");
}

#[test]
fn a_guess_that_can_never_be_avoided_is_made_before_a_safer_one() {
    // Mines wall the corner's two cells in, so no number will ever tell which is mined.
    let mut mines = Grid::new(12, 12, 2).unwrap();
    [(1, 1), (1, 3), (2, 3)].into_iter().for_each(|cell| mines.set(cell, 1).unwrap());
    [(2, 1), (2, 2), (3, 1), (3, 2)].into_iter().for_each(|cell| mines.set(cell, 0).unwrap());
    [(3, 3), (4, 1), (4, 2), (4, 3)].into_iter().for_each(|cell| mines.set(cell, 1).unwrap());
    let mut seen = mines.counts(1, &AROUND);
    [1, 2].into_iter().for_each(|value| seen.stamp(&mines, value, -1).unwrap());
    let chosen = seen.best_dig(25, &AROUND, &mut Budget::unlimited()).unwrap().unwrap();
    assert!([(1, 1), (1, 2)].contains(&chosen), "{chosen:?}");
}
