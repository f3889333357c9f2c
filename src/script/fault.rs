//! The one error boundary: whatever stops a script becomes a [`Failure`] with a file and line.

use mlua::Lua;

use super::host::{Host, Place};
use crate::grid::{Contradiction, GridError, OverBudget};
use crate::model::limits;
use crate::model::map::MapError;
use crate::model::problem::Problem;

/// The name that Lua knows the prelude by.
pub const PRELUDE: &str = "<host>";

/// Why a binding stops the script.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Stop {
    #[error("{0}")]
    Error(String),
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

impl Stop {
    pub fn too_long() -> Self {
        Self::Limit("the script ran too long and was stopped; is there an endless loop?".into())
    }

    pub fn out_of_memory() -> Self {
        Self::Limit(format!("the script took too much memory; the limit is {} MiB", limits::LUA_BYTES >> 20))
    }

    pub fn too_many(what: &str, most: usize) -> Self {
        Self::Limit(format!("too many {what}; the limit is {most}"))
    }

    /// The Lua error that carries this out of the script.
    pub fn raise(self, lua: &Lua, host: &Host) -> mlua::Error {
        match self {
            Self::Lua(mlua::Error::MemoryError(_)) => return Self::out_of_memory().raise(lua, host),
            Self::Lua(error) => return error,
            Self::Limit(_) | Self::Refusal(_) => {
                host.fatal.borrow_mut().get_or_insert_with(|| (self.clone(), current_place(lua, host)));
            }
            _ => {}
        }
        mlua::Error::external(self)
    }
}

macro_rules! stop_with_message {
    ($($error:ty),*) => {$(
        impl From<$error> for Stop {
            fn from(error: $error) -> Self {
                Self::Error(error.to_string())
            }
        }
    )*};
}
stop_with_message!(String, &str, GridError, Contradiction);

impl From<OverBudget> for Stop {
    fn from(_: OverBudget) -> Self {
        Self::too_long()
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Located(Box::new(problem))
    }
}

impl From<mlua::Error> for Stop {
    fn from(error: mlua::Error) -> Self {
        match error.downcast_ref::<Self>() {
            Some(stop) if matches!(error, mlua::Error::ExternalError(_)) => stop.clone(),
            _ => Self::Lua(error),
        }
    }
}

/// The innermost line of content that is running.
pub fn current_place(lua: &Lua, host: &Host) -> Option<Place> {
    let place = |level| lua.inspect_stack(level, |frame| host.place(&frame.source().short_src?, frame.current_line()?));
    (0..16).map_while(place).flatten().next()
}

/// What stopped the script, and the innermost place that is known.
pub fn unwind(stop: Stop, host: &Host) -> (Stop, Option<Place>) {
    let Stop::Lua(error) = stop else { return (stop, None) };
    let (mut cause, mut place) = (&error, None);
    while let mlua::Error::CallbackError { traceback, cause: inner } = cause {
        place = first_place(traceback, host).or(place);
        cause = inner;
    }
    let text = match cause {
        mlua::Error::MemoryError(_) => return (Stop::out_of_memory(), host.hungry_place.get()),
        mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => text.clone(),
        other => match other.downcast_ref::<Stop>() {
            Some(stop) => return (stop.clone(), place),
            None => other.to_string(),
        },
    };
    let (message, traceback) = text.split_once("\nstack traceback:").unwrap_or((&text, ""));
    let (named, message) = match split_place(message) {
        Some((chunk, line, rest)) if chunk == PRELUDE || host.place(chunk, line).is_some() => {
            (host.place(chunk, line), rest.trim_start())
        }
        _ => (None, message),
    };
    let message = if message.starts_with("table: 0x") { "the script raised a table as its error" } else { message };
    (message.into(), named.or_else(|| first_place(traceback, host)).or(place))
}

fn first_place(traceback: &str, host: &Host) -> Option<Place> {
    traceback
        .lines()
        .filter_map(|line| split_place(line.trim_start_matches('\t')))
        .find_map(|(chunk, line, _)| host.place(chunk, line))
}

/// Splits `chunk:line: rest`.
fn split_place(text: &str) -> Option<(&str, usize, &str)> {
    let (chunk, rest) = text.split_once(':')?;
    let (line, rest) = rest.split_once(':')?;
    Some((chunk, line.parse().ok()?, rest))
}

/// The name in a message such as "attempt to call a nil value (field 'pionts')".
pub fn missing_field(message: &str) -> Option<&str> {
    let (_, rest) =
        message.split_once("a nil value (field '").or_else(|| message.split_once("a nil value (method '"))?;
    rest.strip_suffix("')")
}
