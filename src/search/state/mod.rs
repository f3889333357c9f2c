//! Positions in a compact form, for searches that keep millions.

pub mod codec;
pub mod packing;
pub mod parts;
pub mod position;
pub mod visited;
