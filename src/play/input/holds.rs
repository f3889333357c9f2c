//! The held actions that the player's hand is keeping down.

use crate::grid::Cell;
use crate::model::manifest::input::Input;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Status;
use crate::model::value::Value;
use crate::play::controller::RunController;

/// An action and its arguments, as the snapshot lists them.
pub(in crate::play) type Made = (String, Vec<Value>);

#[derive(Default)]
pub(in crate::play) struct Holds {
    held: Vec<(Input, Made)>,
    /// The run's holds that no input has, whose release has been tried. A rule may refuse one.
    orphans: Vec<Made>,
}

impl Holds {
    pub fn press(&mut self, input: Input, made: Made, controller: &mut RunController) {
        if controller.send(&command(made.clone(), true)) {
            self.held.push((input, made));
        }
    }

    /// An action that takes a cell is let go on `cell`, or with none where it was pressed.
    pub fn release(&mut self, input: &Input, cell: Option<Cell>, controller: &mut RunController) {
        let released: Vec<_> = self.held.extract_if(.., |hold| hold.0 == *input).collect();
        for (_, (name, mut args)) in released {
            let takes_cell = controller.session().manifest().action(&name).is_some_and(|action| action.takes_cell);
            if takes_cell
                && args.len() >= 2
                && let Some(cell) = cell
            {
                args[..2].clone_from_slice(&cell_values(cell));
            }
            if can_release(controller) {
                controller.send(&command((name, args), false));
            }
        }
    }

    pub fn forget(&mut self, is_gone: impl Fn(&Input) -> bool) {
        self.held.retain(|hold| !is_gone(&hold.0));
    }

    /// Keeps the run's held actions the same as the keys that are down. A pause or an undo lets go of the run's, while a redo or
    /// a saved run may bring back one that no key is holding.
    pub fn reconcile(&mut self, controller: &mut RunController) {
        let in_run = controller.session().snapshot().held.clone();
        self.held.retain(|hold| in_run.contains(&hold.1));
        self.orphans.retain(|orphan| in_run.contains(orphan));
        for made in in_run {
            let is_known = self.orphans.contains(&made) || self.held.iter().any(|hold| hold.1 == made);
            if !is_known && can_release(controller) {
                self.orphans.push(made.clone());
                controller.send(&command(made, false));
            }
        }
    }
}

/// A release must not be what makes a past moment the present.
fn can_release(controller: &RunController) -> bool {
    controller.session().status() == Status::Playing && controller.past_moment().is_none()
}

fn cell_values((row, col): Cell) -> [Value; 2] {
    [Value::Int(row.into()), Value::Int(col.into())]
}

fn command((name, mut args): Made, is_down: bool) -> Command {
    args.push(Value::Bool(is_down));
    Command::Action { name, args }
}
