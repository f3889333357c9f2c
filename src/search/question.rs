//! What a screen may ask, in a form that can go to another thread, and how it is answered without holding up a frame.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::advice::{Advice, advise, modest_goal};
use super::deduction;
use super::error::SearchError;
use super::generate::level_generator::{Level, LevelGenerator};
use super::solve::fallback::solve_somehow;
use super::solve::solution::{Limits, Solution, Verdict};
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

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Advice(Advice),
    /// With the seed, if it plays a part.
    Proof(Solution, Option<u64>),
    Flaw(Option<String>),
    HarderMap(Option<Level>),
    Fault(Problem),
}

/// Where searches run: on a thread, or in a page's worker.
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
        let threads = Limits::default().threads;
        Ok(match self {
            Self::Turn(from, strength) => Answer::Advice(advise(&from, strength, true, threads, context).await?),
            Self::Hint(from) => Answer::Advice(advise(&from, Strength::Hard, false, threads, context).await?),
            Self::Outlook(from) => Answer::Advice(match solve(&from, modest_goal(Strength::Easy), context).await {
                Ok(found) if found.verdict == Verdict::Solved => Advice::Solution(found.commands),
                Ok(found) => found.reason.map_or(Advice::Hopeless, Advice::None),
                Err(error) => Advice::None(error.into_problem()),
            }),
            Self::Flaw(from) => {
                let flaw = deduction::flaw(&from.open()?, modest_goal(Strength::Easy).most_steps, context).await?;
                Answer::Flaw(flaw.map(str::to_owned))
            }
            Self::Proof(from) => {
                let session = from.open()?;
                let (has_estimate, so_far) = (session.manifest().search.has_estimate, RefCell::default());
                let found = solve_somehow(&from, for_designer.into(), has_estimate, &so_far, context).await;
                let found = found.map_err(SearchError::into_problem)?;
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
