//! Making new levels from an old one.

pub mod level_generator;
pub mod rearrange;
