//! The date, by the system's clock.

use std::time::{Duration, SystemTime};

/// Seconds since 1970.
pub fn date() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().as_ref().map_or(0, Duration::as_secs)
}
