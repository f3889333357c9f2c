//! Keeps a designer told whether a level can be won.

use crate::model::manifest::site::Place;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::search::{Answer, Pending, Question, Searcher, Uniqueness, Verdict};
use crate::session::Checkpoint;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Finding {
    #[default]
    Looking,
    Solvable {
        commands: Vec<Command>,
        is_shortest: bool,
        uniqueness: Uniqueness,
    },
    /// Of a logic puzzle.
    NoSolution,
    /// With the seed, if another may give another verdict.
    Unsolvable(Option<u64>),
    /// With why.
    Unknown(Problem),
    /// The level does not start, or a script fails.
    Broken(Problem),
}

impl Finding {
    /// Where two solutions of a logic puzzle differ.
    pub fn differences(&self) -> &[Place] {
        if let Self::Solvable { uniqueness: Uniqueness::Several(places), .. } = self { places } else { &[] }
    }
}

#[derive(Default)]
pub struct Prover {
    pending: Option<Box<dyn Pending>>,
    finding: Finding,
}

impl Prover {
    /// Any earlier search stops.
    pub fn ask(&mut self, searcher: &dyn Searcher, from: Checkpoint) {
        *self = Self { pending: Some(searcher.begin(Question::Proof(from))), finding: Finding::Looking };
    }

    /// Whether it has no question.
    pub fn is_idle(&self) -> bool {
        self.pending.is_none() && self.finding == Finding::Looking
    }

    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    pub fn poll(&mut self) {
        let Some(answer) = self.pending.as_mut().and_then(|pending| pending.poll()) else { return };
        self.pending = None;
        self.finding = match answer {
            Answer::Proof(found, _) if found.verdict == Verdict::Solved => Finding::Solvable {
                commands: found.commands,
                is_shortest: found.is_shortest,
                uniqueness: found.uniqueness,
            },
            Answer::Proof(found, _) if found.uniqueness == Uniqueness::NoSolution => Finding::NoSolution,
            Answer::Proof(found, seed) => found.reason.map_or(Finding::Unsolvable(seed), Finding::Unknown),
            Answer::Fault(problem) => Finding::Broken(problem),
            Answer::Advice(_) | Answer::Flaw(_) | Answer::HarderMap(_) => Finding::Looking,
        };
    }
}
