//! What a search does for a player or a designer: hints, computer moves and verdicts.

pub mod assistant;
pub mod hint;
pub mod prover;
