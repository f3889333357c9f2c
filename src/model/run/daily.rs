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

/// Such as `2026-12-30`.
pub fn date(day: u64) -> String {
    // Years that start in March have their leap day last, and repeat every 400.
    let (era, of_era) =
        ((day.min(u32::MAX.into()) + 719_468) / 146_097, (day.min(u32::MAX.into()) + 719_468) % 146_097);
    let year = (of_era - of_era / 1460 + of_era / 36_524 - of_era / 146_096) / 365;
    let of_year = of_era - (365 * year + year / 4 - year / 100);
    let month = (5 * of_year + 2) / 153;
    format!("{}-{:02}-{:02}", 400 * era + year + month / 10, (month + 2) % 12 + 1, of_year - (153 * month + 2) / 5 + 1)
}

#[test]
fn days_have_their_dates() {
    assert_eq!([0, 11_016, 20_817].map(date), ["1970-01-01", "2000-02-29", "2026-12-30"]);
}
