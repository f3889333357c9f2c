//! `Grid`: its functions and its methods.

pub mod edges;
pub mod layers;
pub mod methods;
pub mod routines;
mod runs;
pub mod walks;
