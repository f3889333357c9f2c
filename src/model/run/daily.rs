//! The daily puzzle: one number for each game and date, the same for everyone.

use crate::model::fingerprint::fingerprint;

const SECONDS_PER_DAY: u64 = 86_400;
const SEEDS: u64 = 1_000_000_000;

/// Days since 1970, in UTC, so that the puzzle changes at the same moment everywhere.
pub fn day_of(seconds: u64) -> u64 {
    seconds / SECONDS_PER_DAY
}

pub fn seed(game: &str, day: u64) -> u64 {
    let digest = u64::from_str_radix(&fingerprint([&*day.to_string(), game, "daily"]), 16).unwrap_or(day);
    (digest >> 16) % SEEDS
}
