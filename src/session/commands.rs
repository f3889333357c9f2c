//! Carries out a [`Command`]: all of it, or nothing.

use super::{CommandError, Session};
use crate::model::command::Command;
use crate::model::frame::Cues;
use crate::model::limits;
use crate::model::manifest::Action;
use crate::model::snapshot::{Snapshot, Status};
use crate::model::text::{printable, unknown};
use crate::model::value::Value;
use crate::script::{Failure, Turn};

pub(super) fn refused(message: &str) -> CommandError {
    CommandError::Refused(printable(message))
}

impl Session {
    pub(crate) fn apply(&mut self, command: &Command) -> Result<Value, CommandError> {
        match command {
            Command::Action { name, args } => return self.act(name, args),
            Command::Wait { ms } => self.wait(*ms)?,
            Command::Pause | Command::Resume => self.set_paused(command)?,
            Command::Undo | Command::Redo => self.step_through_history(command)?,
            Command::Restart => {
                self.start_again(self.seed)?;
                self.mark_unranked("it restarted a board that was already seen");
            }
            Command::New => self.start_again(self.seed.wrapping_add(1))?,
        }
        Ok(Value::Nil)
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// A new run on a seed that nobody chose, even if this one's was.
    pub(crate) fn start_fresh(&mut self) -> Result<(), CommandError> {
        let chosen = self.spec.seed.take();
        self.start_again(crate::model::generator::fresh_seed()).inspect_err(|_| self.spec.seed = chosen)
    }

    fn start_again(&mut self, seed: u64) -> Result<(), CommandError> {
        *self = self.sibling(self.newer.as_ref().unwrap_or(&self.program).clone(), seed)?;
        Ok(())
    }

    fn act(&mut self, name: &str, args: &[Value]) -> Result<Value, CommandError> {
        let manifest = self.manifest().clone();
        let known = manifest
            .actions
            .iter()
            .map(|action| action.name.as_str())
            .chain(["wait", "pause", "resume", "undo", "redo", "restart", "new"]);
        let action = manifest.action(name).ok_or_else(|| refused(&unknown("command", name, known)))?;
        let (mut args, is_down) = self.check_arguments(action, args).map_err(|fault| refused(&fault))?;
        self.require_running()?;
        if self.is_paused {
            return Err(refused("The game is paused"));
        }
        let mut before = Snapshot { has_acted: true, ..self.now.clone() };
        if let Some(is_down) = is_down {
            let hold = (action.name.clone(), args.clone());
            before.held.retain(|held| *held != hold);
            before.held.extend(is_down.then_some(hold));
            args.push(Value::Bool(is_down));
        }
        let turn = self.call(&before, &action.name, &args, limits::STEPS).map_err(|failure| match failure {
            Failure::Refused(problem) => CommandError::Refused(problem.message),
            Failure::Broken(problem) => CommandError::Script(problem),
        })?;
        // Letting go of a key is no step for undo to go back over.
        if is_down != Some(false) {
            self.history.remember(self.now.clone(), &turn.after, self.log.len());
        }
        let result = self.commit(turn);
        self.record(Command::Action { name: action.name.clone(), args });
        Ok(result)
    }

    /// The arguments without a held action's last one, and that one.
    fn check_arguments(&self, action: &Action, args: &[Value]) -> Result<(Vec<Value>, Option<bool>), String> {
        let usage = || format!("the command is `{}`", action.usage());
        let (mut args, is_down) = match args {
            [rest @ .., Value::Bool(is_down)] if action.is_held => (rest.to_vec(), Some(*is_down)),
            _ => (args.to_vec(), action.is_held.then_some(true)),
        };
        let own = args.len().checked_sub(2 * usize::from(action.takes_cell));
        if !own.is_some_and(|own| (action.required_args()..=action.args.len()).contains(&own)) {
            return Err(usage());
        }
        if action.takes_cell {
            let (row, col) =
                args[0].as_whole().zip(args[1].as_whole()).ok_or_else(|| format!("{}, with whole numbers", usage()))?;
            let board = self.board().ok_or("there are no cells, since state.board is not a grid")?;
            if !row.try_into().ok().zip(col.try_into().ok()).is_some_and(|cell| board.contains(cell)) {
                return Err(format!(
                    "({row}, {col}) is outside the board, which has {} rows and {} columns",
                    board.rows(),
                    board.cols()
                ));
            }
            args.splice(..2, [Value::Int(row), Value::Int(col)]);
        }
        Ok((args, is_down))
    }

    fn require_running(&self) -> Result<(), CommandError> {
        if self.now.ending.is_some() { Err(refused("The game is over")) } else { Ok(()) }
    }

    fn set_paused(&mut self, command: &Command) -> Result<(), CommandError> {
        self.require_running()?;
        let is_pause = *command == Command::Pause;
        if is_pause == self.is_paused {
            return Ok(());
        }
        if is_pause {
            self.release_held();
        }
        self.is_paused = is_pause;
        self.record(command.clone());
        Ok(())
    }

    fn step_through_history(&mut self, command: &Command) -> Result<(), CommandError> {
        if *command == Command::Undo {
            self.now = self.history.undo(&self.now).ok_or_else(|| refused("There is nothing to undo"))?;
            self.release_held();
        } else {
            self.now = self.history.redo(self.log.len()).ok_or_else(|| refused("There is nothing to redo"))?;
        }
        self.mark_unranked("a move was undone");
        self.cues = Cues::default();
        self.record(command.clone());
        Ok(())
    }

    /// A pause or an undo must go through, so a rule that fails here is just let go.
    pub(super) fn release_held(&mut self) {
        for (name, mut args) in std::mem::take(&mut self.now.held) {
            args.push(Value::Bool(false));
            if self.now.status(false) == Status::Playing
                && let Ok(turn) = self.call(&self.now.clone(), &name, &args, limits::STEPS)
            {
                self.commit(turn);
            }
        }
    }

    pub(super) fn call(&mut self, before: &Snapshot, rule: &str, args: &[Value], steps: u64) -> Result<Turn, Failure> {
        let turn = self.program.call(before, rule, args, steps);
        self.steps += self.program.steps_used();
        turn
    }

    pub(super) fn commit(&mut self, turn: Turn) -> Value {
        self.now = turn.after;
        self.unranked = self.unranked.take().or(turn.unranked);
        keep_latest(&mut self.cues.effects, turn.cues.effects, limits::EFFECTS);
        keep_latest(&mut self.cues.sounds, turn.cues.sounds, limits::SOUNDS);
        turn.result
    }

    fn record(&mut self, command: Command) {
        self.log.push(command);
        self.mark_moment(None);
    }
}

/// Cues pile up through a long wait, and only the last could still be seen or heard.
fn keep_latest<T>(kept: &mut Vec<T>, new: Vec<T>, most: usize) {
    kept.extend(new);
    if kept.len() > 2 * most {
        kept.drain(..kept.len() - most);
    }
}
