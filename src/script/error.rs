//! Why a script stops, and why a call into it changed nothing.

use crate::grid::{Contradiction, GridError, OverBudget};
use crate::model::limits;
use crate::model::manifest::map::MapError;
use crate::model::problem::Problem;
use crate::model::value::error::ValueError;

/// Why a binding stops the script.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ScriptError {
    #[error("{0}")]
    Error(String),
    #[error("{0}")]
    ValueError(Box<ValueError>),
    #[error("{0}")]
    Limit(String),
    #[error("{0}")]
    Refusal(String),
    /// With the map's text.
    #[error("{0}")]
    Map(MapError, String),
    #[error("{0}")]
    Located(Box<Problem>),
    #[error("{0}")]
    Lua(mlua::Error),
}

/// Why a call into the script changed nothing.
#[derive(Clone, Debug)]
pub enum Failure {
    Refused(Problem),
    Broken(Problem),
}

impl Failure {
    pub fn into_problem(self) -> Problem {
        let (Self::Refused(problem) | Self::Broken(problem)) = self;
        problem
    }
}

impl ScriptError {
    pub fn too_long() -> Self {
        let limit = format!("the limit of {} million steps", limits::STEPS / 1_000_000);
        let advice = "is there an endless loop, or work that could be spread over several commands or timers?";
        Self::Limit(format!("the script ran too long and was stopped at {limit}; {advice}"))
    }

    pub fn too_slow() -> Self {
        Self::Limit("the script ran too long and was stopped; is there a loop over huge strings or tables?".into())
    }

    pub fn out_of_memory() -> Self {
        Self::Limit(format!("the script took too much memory; the limit is {} MiB", limits::LUA_BYTES >> 20))
    }

    pub fn too_many(what: &str, most: usize) -> Self {
        Self::Limit(format!("too many {what}; the limit is {most}"))
    }
}

macro_rules! stop_with_message {
    ($($error:ty),*) => {$(
        impl From<$error> for ScriptError {
            fn from(error: $error) -> Self {
                Self::Error(error.to_string())
            }
        }
    )*};
}
stop_with_message!(String, &str, GridError, Contradiction);

impl From<ValueError> for ScriptError {
    fn from(error: ValueError) -> Self {
        Self::ValueError(Box::new(error))
    }
}

impl From<OverBudget> for ScriptError {
    fn from(_: OverBudget) -> Self {
        Self::too_long()
    }
}

impl From<Problem> for ScriptError {
    fn from(problem: Problem) -> Self {
        Self::Located(Box::new(problem))
    }
}

impl From<mlua::Error> for ScriptError {
    fn from(error: mlua::Error) -> Self {
        match error.downcast_ref::<Self>() {
            Some(stop) if matches!(error, mlua::Error::ExternalError(_)) => stop.clone(),
            _ => Self::Lua(error),
        }
    }
}
