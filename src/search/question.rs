//! What a screen may ask, in a form that can go to another thread, and how it is answered without holding up a frame.

use super::advice::{Advice, advise, modest_aim};
use super::error::Halt;
use super::generate::level_generator::{Level, Workshop};
use super::solve::astar::Aim;
use super::solve::solution::{Solution, Verdict};
use super::solve::solver::solve;
use super::task::{Errand, Pace};
use crate::content::library::Library;
use crate::model::manifest::search::Strength;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::session::Standpoint;

/// A map that is made harder must stay quick to prove.
const MOST_STATES_OF_HARDER_MAP: usize = 2_000_000;
const MEGABYTES_FOR_DESIGNER: u64 = 500;

pub enum Question {
    /// The move of a seat that the computer has.
    Turn(Standpoint, Strength),
    Hint(Standpoint),
    /// Whether a puzzle can still be won. Nobody waits for it, so it gives up early.
    Outlook(Standpoint),
    /// As `gridling solve` would.
    Proof(Standpoint),
    /// The spec has a seed and a map.
    HarderMap(Library, RunSpec),
}

pub enum Answer {
    Advice(Advice),
    /// With the seed, if it plays a part.
    Proof(Solution, Option<u64>),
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
    pub fn into_errand(self) -> Errand<'static, Answer> {
        Errand::new(async move |pace| self.answer(pace).await.unwrap_or_else(Answer::Fault))
    }

    async fn answer(self, pace: &Pace) -> Result<Answer, Problem> {
        let for_designer = modest_aim(Strength::Hard).limits.megabytes(MEGABYTES_FOR_DESIGNER);
        Ok(match self {
            Self::Turn(from, strength) => Answer::Advice(advise(&from, strength, true, pace).await?),
            Self::Hint(from) => Answer::Advice(advise(&from, Strength::Hard, false, pace).await?),
            Self::Outlook(from) => Answer::Advice(match solve(&from, modest_aim(Strength::Easy), pace).await {
                Ok(found) if found.verdict == Verdict::Solved => Advice::Solution(found.commands),
                Ok(found) => found.reason.map_or(Advice::Hopeless, Advice::None),
                Err(halt) => Advice::None(halt.into_problem()),
            }),
            Self::Proof(from) => {
                let found = solve(&from, Aim::from(for_designer), pace).await.map_err(Halt::into_problem)?;
                let session = from.open()?;
                let seed = (found.has_met_chance || session.has_drawn()).then(|| session.seed());
                Answer::Proof(found, seed)
            }
            Self::HarderMap(library, spec) => {
                let limits = for_designer.states(MOST_STATES_OF_HARDER_MAP);
                Answer::HarderMap(Workshop::open(&library, spec, limits, pace).await?.make_harder(pace).await)
            }
        })
    }
}
