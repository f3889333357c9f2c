//! What solving is allowed, and what comes of it.

use crate::model::manifest::site::Place;
use crate::model::problem::Problem;
use crate::model::run::command::Command;

/// Where a search stops, with the verdict [`Verdict::Unknown`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Distinct positions.
    pub states: usize,
    /// The memory for them. It is at most 16,000.
    pub megabytes: u64,
    /// The result is the same with any number.
    pub threads: usize,
}

impl Default for Limits {
    /// 2,000 megabytes, and every core.
    fn default() -> Self {
        Self {
            states: usize::MAX,
            megabytes: 2000,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

impl Limits {
    /// The same, with at most this many positions.
    pub fn states(self, states: usize) -> Self {
        Self { states, ..self }
    }

    /// The same, in this much memory.
    pub fn megabytes(self, megabytes: u64) -> Self {
        Self { megabytes, ..self }
    }

    /// The same, on this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}

/// Whether a position can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Verdict {
    /// A solution was found, and replayed.
    Solved,
    /// Every position was tried.
    Unsolvable,
    /// A limit came first, or the game allows no proof.
    Unknown,
}

impl Verdict {
    /// The word that `gridling solve` uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

/// What [`solve`](crate::search::solve) finds.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// Whether it can be won.
    pub verdict: Verdict,
    pub(crate) commands: Vec<Command>,
    /// Whether it is proved that no solution is shorter.
    pub is_shortest: bool,
    /// The distinct positions that were reached, the first included.
    pub states: usize,
    /// Why the verdict is unknown, or the solution not proved shortest.
    pub reason: Option<Problem>,
    /// Whether a move that was tried drew a random number, so that this holds for one seed only.
    pub(crate) has_met_chance: bool,
    /// Whether a limit ended the search.
    pub(crate) is_cut_short: bool,
    pub(crate) uniqueness: Uniqueness,
}

/// How many solutions a logic puzzle has.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Uniqueness {
    /// Or it is no logic puzzle.
    Unknown,
    NoSolution,
    /// With its grade, if that was asked for and found.
    Unique(Option<f64>),
    /// With where two of them differ.
    Several(Vec<Place>),
}

/// A grade is never NaN.
impl Eq for Uniqueness {}

impl Solution {
    /// The commands that win, if it is solved.
    pub fn moves(&self) -> Vec<String> {
        self.commands.iter().map(Command::to_string).collect()
    }

    /// For a logic puzzle, whether it has exactly one solution, if that is known.
    pub fn is_unique(&self) -> Option<bool> {
        (self.uniqueness != Uniqueness::Unknown).then_some(matches!(self.uniqueness, Uniqueness::Unique(_)))
    }

    /// For a logic puzzle with one solution, a number that rises with its difficulty.
    pub fn grade(&self) -> Option<f64> {
        if let Uniqueness::Unique(grade) = self.uniqueness { grade } else { None }
    }

    pub(crate) fn unknown(states: usize, reason: Problem) -> Self {
        Self { verdict: Verdict::Unknown, states, reason: Some(reason), ..Self::of_ended_run(false) }
    }

    pub(crate) fn of_ended_run(is_won: bool) -> Self {
        Self {
            verdict: if is_won { Verdict::Solved } else { Verdict::Unsolvable },
            commands: Vec::new(),
            is_shortest: is_won,
            states: 1,
            reason: None,
            has_met_chance: false,
            is_cut_short: false,
            uniqueness: Uniqueness::Unknown,
        }
    }
}
