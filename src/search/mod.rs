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
mod chart;
mod counter;
mod crew;
mod explorer;
mod frontier;
mod generator;
mod guard;
mod halt;
mod harvest;
mod lookahead;
mod pace;
mod packing;
mod parts;
mod paths;
mod plan;
mod playouts;
mod position;
mod proof;
mod question;
mod rearrange;
mod shortcuts;
mod solution;
mod solver;
mod stale;
mod thinker;
mod trials;
mod visited;
mod wrapping;

pub(crate) use advice::Advice;
pub use calls::{Generated, count, generate, hint, solve, solve_watched, think};
pub(crate) use calls::{count_watched, generate_watched};
pub(crate) use counter::advice as advice_on_counter;
pub(crate) use crew::STACK_BYTES;
pub use generator::Level;
pub(crate) use pace::Errand;
pub use pace::Progress;
pub(crate) use question::{Answer, Pending, Question, Searcher};
pub use solution::{Limits, Solution, Verdict};

pub use crate::model::search::Strength;
