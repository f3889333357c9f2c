//! What a screen may ask, in a form that can go to another thread, and how it is answered without holding up a frame.

use super::advice::{Advice, advise, modest_goal};
use super::deduction;
use super::error::SearchError;
use super::generate::level_generator::{Level, LevelGenerator};
use super::solve::astar::Goal;
use super::solve::solution::{Solution, Verdict};
use super::solve::solver::solve;
use super::task::{SearchTask, TaskContext};
use crate::content::library::Library;
use crate::model::manifest::search::Strength;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::session::Checkpoint;

/// A map that is made harder must stay quick to prove.
const MOST_STATES_OF_HARDER_MAP: usize = 2_000_000;
const MEGABYTES_FOR_DESIGNER: u64 = 500;

pub enum Question {
    /// The move of a seat that the computer has.
    Turn(Checkpoint, Strength),
    Hint(Checkpoint),
    /// Whether a puzzle can still be won. Nobody waits for it, so it gives up early.
    Outlook(Checkpoint),
    /// Whether a logic puzzle lacks a solution, or has several.
    Flaw(Checkpoint),
    /// As `gridling solve` would.
    Proof(Checkpoint),
    /// The spec has a seed and a map.
    HarderMap(Library, RunSpec),
}

pub enum Answer {
    Advice(Advice),
    /// With the seed, if it plays a part.
    Proof(Solution, Option<u64>),
    Flaw(Option<&'static str>),
    HarderMap(Option<Level>),
    Fault(Problem),
}

/// Where searches run: on a thread, or a slice in each frame.
pub trait Searcher {
    fn begin(&self, question: Question) -> Box<dyn Pending>;
}

/// To drop it is to stop the search.
pub trait Pending {
    /// It returns within a small part of a frame. Once it has given the answer, it must not be called again.
    fn poll(&mut self) -> Option<Answer>;
}

impl Question {
    pub fn into_task(self) -> SearchTask<'static, Answer> {
        SearchTask::new(async move |context| self.answer(context).await.unwrap_or_else(Answer::Fault))
    }

    async fn answer(self, context: &TaskContext) -> Result<Answer, Problem> {
        let for_designer = modest_goal(Strength::Hard).limits.megabytes(MEGABYTES_FOR_DESIGNER);
        Ok(match self {
            Self::Turn(from, strength) => Answer::Advice(advise(&from, strength, true, context).await?),
            Self::Hint(from) => Answer::Advice(advise(&from, Strength::Hard, false, context).await?),
            Self::Outlook(from) => Answer::Advice(match solve(&from, modest_goal(Strength::Easy), context).await {
                Ok(found) if found.verdict == Verdict::Solved => Advice::Solution(found.commands),
                Ok(found) => found.reason.map_or(Advice::Hopeless, Advice::None),
                Err(error) => Advice::None(error.into_problem()),
            }),
            Self::Flaw(from) => {
                Answer::Flaw(deduction::flaw(&from.open()?, modest_goal(Strength::Easy).most_steps, context).await?)
            }
            Self::Proof(from) => {
                let found = solve(&from, Goal::from(for_designer), context).await.map_err(SearchError::into_problem)?;
                let session = from.open()?;
                let seed = (found.has_met_chance || session.has_drawn()).then(|| session.seed());
                Answer::Proof(found, seed)
            }
            Self::HarderMap(library, spec) => {
                let limits = for_designer.states(MOST_STATES_OF_HARDER_MAP);
                Answer::HarderMap(
                    LevelGenerator::open(&library, spec, limits, context).await?.make_harder(context).await,
                )
            }
        })
    }
}
