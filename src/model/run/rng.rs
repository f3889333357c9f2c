//! A run's random generator. Every step from seed to choice is fixed here, because a seed must
//! give the same game in every release.

use std::hash::{Hash, Hasher};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::grid::Dice;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct RunRng(Xoshiro256PlusPlus);

impl RunRng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A uniform choice from `low..=high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let offset = match high.abs_diff(low).checked_add(1) {
            // Scaling 128 random bits leaves a bias below 2^-64, with no loop that could stick.
            Some(span) => {
                let [upper, lower] = [(); 2].map(|()| u128::from(self.0.next_u64()) * u128::from(span));
                ((upper + (lower >> 64)) >> 64) as u64
            }
            None => self.0.next_u64(),
        };
        low.wrapping_add_unsigned(offset)
    }

    /// A uniform choice from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// The generator keeps its state private, so its next draws stand for it.
impl Hash for RunRng {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut copy = self.0.clone();
        [(); 4].map(|()| copy.next_u64()).hash(hasher);
    }
}

impl Dice for RunRng {
    fn below(&mut self, bound: usize) -> usize {
        self.between(0, bound as i64 - 1) as usize
    }
}

/// A seed that nobody chose, short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    rand::random_range(1..1_000_000_000)
}
