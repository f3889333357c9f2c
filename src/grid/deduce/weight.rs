//! Counts of mine layouts, which outgrow any float, yet must be zero only when they are zero.

use std::ops::{Add, AddAssign, Mul};

const STEP: f64 = f64::from_bits((1023 + 256) << 52);
const HIGH: f64 = f64::from_bits((1023 + 128) << 52);

/// `mantissa * STEP^scale`, never negative. It uses only exact IEEE operations, so every platform
/// gets the same chances.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weight {
    mantissa: f64,
    scale: i32,
}

impl Weight {
    pub const ZERO: Self = Self { mantissa: 0.0, scale: i32::MIN / 4 };
    pub const ONE: Self = Self { mantissa: 1.0, scale: 0 };

    pub fn new(value: f64) -> Self {
        Self::normal(value, 0)
    }

    #[inline]
    fn normal(mantissa: f64, scale: i32) -> Self {
        if mantissa == 0.0 {
            Self::ZERO
        } else if mantissa > HIGH {
            Self { mantissa: mantissa / STEP, scale: scale + 1 }
        } else if mantissa < 1.0 / HIGH {
            Self { mantissa: mantissa * STEP, scale: scale - 1 }
        } else {
            Self { mantissa, scale }
        }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// `self / other` as a float, which may be 0 or infinite where they are far apart.
    pub fn over(self, other: Self) -> f64 {
        let ratio = self.mantissa / other.mantissa;
        match self.scale - other.scale {
            ..-1 => 0.0,
            -1 => ratio / STEP,
            0 => ratio,
            1 => ratio * STEP,
            _ => f64::INFINITY,
        }
    }

    /// The part of `self + other` that is `self`. It is 0 or 1 only when one of them is zero.
    pub fn share(self, other: Self) -> f64 {
        if self.is_zero() || other.is_zero() {
            return f64::from(other.is_zero());
        }
        let whole = self + other;
        let share = match whole.scale - self.scale {
            0 => self.mantissa / whole.mantissa,
            1 => self.mantissa / whole.mantissa / STEP,
            _ => 0.0,
        };
        share.clamp(f64::EPSILON, 1.0 - f64::EPSILON)
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.scale >= other.scale { (self, other) } else { (other, self) };
        match large.scale - small.scale {
            0 => Self::normal(large.mantissa + small.mantissa, large.scale),
            1 => Self::normal(large.mantissa + small.mantissa / STEP, large.scale),
            _ => large,
        }
    }
}

impl AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Weight {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::normal(self.mantissa * other.mantissa, self.scale + other.scale)
    }
}

/// A weight for each number of mines, from `low` up.
#[derive(Clone, Debug, Default)]
pub(super) struct ByMines {
    pub low: usize,
    pub weights: Vec<Weight>,
}

impl ByMines {
    /// The one layout of no cells.
    pub fn unit() -> Self {
        Self { low: 0, weights: vec![Weight::ONE] }
    }

    /// One past the most mines.
    pub fn end(&self) -> usize {
        self.low + self.weights.len()
    }

    /// The same numbers of mines, each with the weight that `weigh` gives it.
    pub fn reweighed(&self, weigh: impl FnMut(usize) -> Weight) -> Self {
        Self { low: self.low, weights: (self.low..self.end()).map(weigh).collect() }
    }

    /// Adds `other`, each of its layouts with `extra` more mines, `factor` times.
    pub fn add_shifted(&mut self, other: &Self, extra: usize, factor: Weight) {
        let low = other.low + extra;
        if self.weights.is_empty() {
            self.low = low;
        } else if low < self.low {
            self.weights.splice(0..0, std::iter::repeat_n(Weight::ZERO, self.low - low));
            self.low = low;
        }
        self.weights.resize(self.end().max(other.end() + extra) - self.low, Weight::ZERO);
        self.weights[low - self.low..]
            .iter_mut()
            .zip(&other.weights)
            .for_each(|(sum, &weight)| *sum += weight * factor);
    }

    /// The sum of each weight here times `other`'s for `extra` more mines, which it must cover.
    pub fn dot(&self, other: &Self, extra: usize) -> Weight {
        let theirs = &other.weights[self.low + extra - other.low..];
        self.weights.iter().zip(theirs).fold(Weight::ZERO, |sum, (&ours, &theirs)| sum + ours * theirs)
    }
}
