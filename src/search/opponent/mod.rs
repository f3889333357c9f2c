//! Choosing a move against other players or against chance.

pub mod alpha_beta;
pub mod choice;
pub mod mcts;
pub mod simulator;
