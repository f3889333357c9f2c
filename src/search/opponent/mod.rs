//! Choosing a move against other players or against chance.

pub mod alpha_beta;
pub mod choice;
pub mod deepening;
pub mod endgame;
pub mod known_calls;
pub mod mcts;
pub mod playout;
pub mod sampling;
pub mod simulator;
pub mod tables;
pub mod thinker;
