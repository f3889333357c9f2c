//! Seeded random boards. The benchmarks use them too.

use gridling::grid::{Dice, Grid};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct Seeded(Xoshiro256PlusPlus);

impl Dice for Seeded {
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A grid of 0, with 1 in about `percent` of its cells.
    pub fn sprinkled(&mut self, rows: usize, cols: usize, percent: usize) -> Grid {
        let values: Vec<i32> = (0..rows * cols).map(|_| i32::from(self.below(100) < percent)).collect();
        Grid::from_values(rows, cols, &values).unwrap()
    }
}
