//! An action's arguments: whether they fit, and what they say of a hold or a sweep. It calls no rule.

use crate::model::manifest::Action;
use crate::model::manifest::site::{SiteError, size_of_grid};
use crate::model::run::command::Command;
use crate::model::run::snapshot::Snapshot;
use crate::model::value::Value;

/// An action with arguments that have been checked.
pub(in crate::session) struct Move<'a> {
    pub action: &'a Action,
    /// A held action's last one says whether it is down.
    pub args: Vec<Value>,
}

impl Move<'_> {
    pub fn is_release(&self) -> bool {
        self.action.is_held && self.args.last() == Some(&Value::Bool(false))
    }

    /// Whether it is a part of the step of undo before it.
    pub fn joins_undo(&self) -> bool {
        self.action.joins_undo || (self.action.is_sweep && self.args.last() == Some(&Value::Bool(false)))
    }

    pub fn into_command(self) -> Command {
        Command::Action { name: self.action.name.clone(), args: self.args }
    }
}

/// A release ends the hold that has its arguments, or else the one that differs only in its cell.
pub(in crate::session) fn note_hold(held: &mut Vec<(String, Vec<Value>)>, chosen: &Move) {
    let (name, args) = (&chosen.action.name, &chosen.args[..chosen.args.len() - 1]);
    let mut ended = held.iter().position(|hold| hold.0 == *name && hold.1 == args);
    if ended.is_none() && chosen.is_release() && chosen.action.takes_cell {
        ended = held.iter().position(|hold| hold.0 == *name && hold.1.get(2..) == args.get(2..));
    }
    if let Some(at) = ended {
        held.remove(at);
    }
    if !chosen.is_release() {
        held.push((name.clone(), args.to_vec()));
    }
}

/// The arguments as the rule gets them: cells in whole numbers, and the flag of a held action or a sweep.
pub(in crate::session) fn check_arguments(
    run: &Snapshot,
    action: &Action,
    args: &[Value],
) -> Result<Vec<Value>, String> {
    let (args, flag) = action.split_flag(args)?;
    let mut args = args.to_vec();
    for words in args.chunks_mut(action.site.words().len()).take(action.cell_count()) {
        let board = size_of_grid(run.board().ok_or("there are no cells, since state.board is not a grid")?);
        let at = action.site.read(words, board).map_err(|error| match error {
            SiteError::NotWhole => format!("the command is `{}`, with whole numbers", action.usage()),
            SiteError::Wrong(message) => message,
        })?;
        words.clone_from_slice(&action.site.arguments(at, board));
    }
    if let Some(value) = args.last_mut().filter(|_| action.writes()) {
        let values = run.in_play(&action.values);
        let mut allowed = values.iter().chain(&[0]).map(|&own| Value::Int(own.into()));
        let wrong = || format!("`{}` can't write {value}; it takes 0 or one of {values:?}", action.name);
        *value = allowed.find(|own| own.is_like(value)).ok_or_else(wrong)?;
    }
    if action.has_flag() {
        args.push(Value::Bool(flag));
    }
    Ok(args)
}
