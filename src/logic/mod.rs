//! Reasons about logic puzzles: unknowns with a few values each, and rules over them. It knows nothing of boards,
//! scripts or sentences.
//!
//! What each rule deduces, and each [`Difficulty`], decides which puzzle a seed deals. So they may get quicker, but never
//! stronger or weaker. The search and the hints are free to change.

mod deal;
mod deduce;
mod explain;
mod grade;
mod network;
mod rule;
mod search;
mod short_steps;
mod solver;
mod statement;
#[cfg(test)]
mod tests;

pub use deal::{Dealer, Dealt, Outcome, Plan};
pub use deduce::Difficulty;
pub use explain::next_step;
pub use grade::grade;
pub use network::Network;
pub use rule::Mask;
pub use search::{Solutions, find_solutions};
pub use statement::{Amount, Compiler, Stated, Statement, Test, TooLarge};
