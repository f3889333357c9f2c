//! Solving and playing any game, by trying its commands on copies of its state. It works on the rules alone, in VMs
//! of its own, and knows nothing of a run's history or of screens.
//!
//! ```
//! use gridling::search::{self, Limits, Verdict};
//! use gridling::{Library, RunSpec, Session};
//!
//! let spec = RunSpec::new("sokoban").set("map", "######\n#@$ .#\n######");
//! let solution = search::solve(&Session::start(&Library::built_in(), spec)?, Limits::default())?;
//! assert_eq!(solution.verdict, Verdict::Solved);
//! assert_eq!(solution.moves(), ["right", "right"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod calls;
mod deduction;
mod error;
mod generate;
mod memo;
mod opponent;
mod pool;
mod question;
mod sending;
mod solve;
mod state;
mod task;

pub use crate::model::manifest::search::Strength;
pub(crate) use advice::Advice;
pub use calls::{Generated, count, generate, hint, solve, solve_watched, think, think_on};
pub(crate) use calls::{count_watched, explained_hint, generate_watched};
pub use generate::level_generator::Level;
pub(crate) use pool::STACK_BYTES;
pub(crate) use question::{Answer, Pending, Question, Searcher};
pub(crate) use sending::SentQuestion;
pub(crate) use solve::move_counter::advice as advice_on_counter;
pub(crate) use solve::solution::Uniqueness;
pub use solve::solution::{Limits, Solution, Verdict};
pub use task::Progress;
#[cfg(test)]
pub(crate) use task::SearchTask;
