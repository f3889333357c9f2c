//! Joins what is stored to the levels that there are now: which are won, and which table is whose. It knows no screen.

mod migration;
pub mod replays;
mod standings;

pub use migration::{saved_runs, scores};
pub use standings::{Standing, Standings};
