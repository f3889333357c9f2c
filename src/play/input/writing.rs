//! Writing a value, or a pencil mark, in the selected cell.

use crate::grid::Cell;
use crate::model::run::command::Command;
use crate::model::value::Value;
use crate::play::controller::RunController;

/// With a pencil it is a mark. In an empty cell, 0 rubs the marks out.
pub fn write(value: i32, selected: Option<Cell>, is_pencil: bool, controller: &mut RunController) {
    let session = controller.session();
    let Some(action) = session.manifest().writing().filter(|_| controller.takes_moves()) else { return };
    let Some(cell) = selected else { return controller.refuse("Choose a cell first") };
    let has_marks = !session.snapshot().marks_shown(cell).is_empty();
    let command = if (value == 0 && has_marks) || (value != 0 && is_pencil) {
        Command::Mark { cell, value }
    } else {
        let args = [cell.0, cell.1, value].map(|part| Value::Int(part.into())).into();
        Command::Action { name: action.name.clone(), args }
    };
    controller.send(&command);
}
