//! Commands as values, for programs that would rather not build and read lines of text.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::command::Command as Inner;
use crate::model::run::profile;
use crate::model::run::snapshot::Snapshot;
use crate::model::value::Value;
use crate::search::Solution;
use crate::session::{CommandError, Rules, Session};

/// One thing that a player can do. It displays as the line that the console takes, and is parsed from one.
///
/// ```
/// use gridling::Command;
///
/// let dig = Command::action("dig").arg(3).arg(4);
/// assert_eq!((dig.to_string(), "dig 3 4".parse()?), ("dig 3 4".to_owned(), dig));
/// # Ok::<(), gridling::CommandError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// One of the game's actions.
    Action {
        /// Its name in `game.actions`.
        name: String,
        /// Its cells, each a row and a column from 1, and then its own arguments.
        args: Vec<Argument>,
    },
    /// Moves the run's clock on. Parts of a millisecond are dropped.
    Wait(Duration),
    /// Stops the clock.
    Pause,
    /// Starts it again.
    Resume,
    /// Takes back the last action.
    Undo,
    /// Makes it again.
    Redo,
    /// Starts again on the same seed.
    Restart,
    /// Starts again on the next seed.
    New,
    /// Replaces the run's profile.
    Profile(serde_json::Value),
    /// Makes or rubs out a pencil mark.
    Mark {
        /// Its row and column.
        cell: (i32, i32),
        /// 0 rubs out all of the cell's marks.
        value: i32,
    },
}

/// An argument of an action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Argument {
    /// A whole number.
    Int(i64),
    /// Any other number. It must be finite.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// A string.
    Text(String),
}

macro_rules! arguments_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Argument {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
arguments_from!(i32 => Int, i64 => Int, f64 => Float, bool => Bool, &str => Text, String => Text);

impl Command {
    /// The action of this name, with no arguments yet.
    pub fn action(name: &str) -> Self {
        Self::Action { name: name.to_owned(), args: Vec::new() }
    }

    /// The same action with one more argument. Any other command stays as it is.
    pub fn arg(mut self, argument: impl Into<Argument>) -> Self {
        if let Self::Action { args, .. } = &mut self {
            args.push(argument.into());
        }
        self
    }

    fn from_inner(command: &Inner) -> Self {
        let argument = |value: &Value| match *value {
            Value::Int(whole) => Argument::Int(whole),
            Value::Float(number) => Argument::Float(number),
            Value::Bool(flag) => Argument::Bool(flag),
            _ => Argument::Text(value.as_str().map_or_else(|| value.to_string(), str::to_owned)),
        };
        match command {
            Inner::Action { name, args } => {
                Self::Action { name: name.clone(), args: args.iter().map(argument).collect() }
            }
            Inner::Wait { ms } => Self::Wait(Duration::from_millis(*ms)),
            Inner::Pause => Self::Pause,
            Inner::Resume => Self::Resume,
            Inner::Undo => Self::Undo,
            Inner::Redo => Self::Redo,
            Inner::Restart => Self::Restart,
            Inner::New => Self::New,
            &Inner::Mark { cell, value } => Self::Mark { cell, value },
            Inner::Profile(kept) => Self::Profile(profile::to_json(kept)),
        }
    }

    /// The line that means this command and no other.
    fn line(&self) -> Result<String, CommandError> {
        let Self::Action { name, args } = self else { return Ok(self.to_string()) };
        let is_name = matches!(Inner::parse(name), Ok(Inner::Action { args, .. }) if args.is_empty());
        if !is_name {
            return Err(CommandError::Refused(format!("{name:?} can't be the name of an action")));
        }
        if args.iter().any(|arg| matches!(arg, Argument::Float(number) if !number.is_finite())) {
            return Err(CommandError::Refused("an argument is not a finite number".into()));
        }
        Ok(self.to_string())
    }
}

impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let value = |argument: &Argument| match argument {
            Argument::Int(whole) => Value::Int(*whole),
            Argument::Float(number) => Value::Float(*number),
            Argument::Bool(flag) => Value::Bool(*flag),
            Argument::Text(text) => text.as_str().into(),
        };
        let inner = match self {
            Self::Action { name, args } => Inner::Action { name: name.clone(), args: args.iter().map(value).collect() },
            // Any wait that is too long is refused alike.
            Self::Wait(time) => Inner::Wait { ms: time.as_millis().min(u128::from(limits::WAIT_MS) + 1) as u64 },
            Self::Pause => Inner::Pause,
            Self::Resume => Inner::Resume,
            Self::Undo => Inner::Undo,
            Self::Redo => Inner::Redo,
            Self::Restart => Inner::Restart,
            Self::New => Inner::New,
            &Self::Mark { cell, value } => Inner::Mark { cell, value },
            Self::Profile(json) => return write!(out, ":profile {json}"),
        };
        inner.fmt(out)
    }
}

impl FromStr for Command {
    type Err = CommandError;

    fn from_str(line: &str) -> Result<Self, CommandError> {
        Inner::parse(line).map(|command| Self::from_inner(&command)).map_err(CommandError::Refused)
    }
}

impl Session {
    /// Like [`run`](Self::run), with a typed command.
    pub fn play(&mut self, command: &Command) -> Result<serde_json::Value, CommandError> {
        self.run(&command.line()?)
    }

    /// Like [`moves`](Self::moves), as typed commands.
    pub fn legal_commands(&self) -> Result<Vec<Command>, Problem> {
        self.printer().quietly(|| self.rules().legal_commands(self.snapshot()))
    }

    /// Every command so far, in order. Waits in a row are joined.
    pub fn history(&self) -> Vec<Command> {
        self.journal().commands().iter().map(Command::from_inner).collect()
    }
}

impl Rules {
    /// Like [`step`](Self::step), with a typed command.
    pub fn play(&self, before: &Snapshot, command: &Command) -> Result<Snapshot, CommandError> {
        self.step(before, &command.line()?)
    }

    /// Like [`moves`](Self::moves), as typed commands.
    pub fn legal_commands(&self, run: &Snapshot) -> Result<Vec<Command>, Problem> {
        Ok(self.legal_moves(run)?.iter().map(Command::from_inner).collect())
    }
}

impl Solution {
    /// Like [`moves`](Self::moves), as typed commands.
    pub fn commands(&self) -> Vec<Command> {
        self.commands.iter().map(Command::from_inner).collect()
    }
}
