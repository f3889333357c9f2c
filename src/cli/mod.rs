//! The command line: reads the arguments, calls one front end, and reports once at the edge.

mod exported;
mod failure;
mod flags;
mod searching;
mod start;
mod whole;

pub use start::main;
