//! Solving a game for one, and counting move sequences.

pub mod astar;
pub mod batch;
pub mod count;
pub mod expander;
pub mod fallback;
pub mod guard;
pub mod move_counter;
pub mod plan;
pub mod proof;
pub mod recall;
pub mod solution;
pub mod solver;
pub mod stale;
pub mod wrapping;
