//! Commands that a careless player might give.

use crate::grid::{Cell, Dice, Grid};
use crate::model::frame::Target;
use crate::model::manifest::Action;
use crate::model::manifest::site::{Site, size_of_grid};
use crate::model::run::command::Command;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Status;
use crate::model::value::Value;
use crate::session::Session;

/// `targets` are what is drawn to be clicked.
pub fn random_command(session: &Session, targets: &[Target], dice: &mut RunRng) -> Command {
    let (after_win, actions): (Vec<&Action>, Vec<&Action>) =
        session.manifest().actions.iter().partition(|action| action.is_after_win);
    if session.status() == Status::Won && !after_win.is_empty() && dice.below(2) == 0 {
        return Command::Action { name: after_win[dice.below(after_win.len())].name.clone(), args: Vec::new() };
    }
    if session.snapshot().ending.is_some() {
        return Command::New;
    }
    if actions.is_empty() || dice.below(4) == 0 {
        return Command::Wait { ms: [50, 100, 250, 1000, 1000, 5000][dice.below(6)] };
    }
    if !targets.is_empty() && dice.below(2) == 0 {
        return targets[dice.below(targets.len())].command.clone();
    }
    let action = actions[dice.below(actions.len())];
    // Where only drawn things give an action its arguments, made-up ones are no fair test.
    let is_drawn = |target: &&Target| matches!(&target.command, Command::Action { name, .. } if *name == action.name);
    match targets.iter().find(is_drawn) {
        Some(target) if action.bindings.is_empty() => target.command.clone(),
        _ => Command::Action { name: action.name.clone(), args: arguments(action, session.board(), dice) },
    }
}

fn arguments(action: &Action, board: Option<&Grid>, dice: &mut RunRng) -> Vec<Value> {
    let mut args = Vec::new();
    if action.takes_cell
        && let Some(board) = board
    {
        let mut cells = vec![any_cell(board, dice)];
        if action.site != Site::Cell {
            let all: Vec<Cell> = action.site.all(size_of_grid(board)).collect();
            cells[0] = all[dice.below(all.len())];
        }
        if action.is_drag {
            let near = (cells[0].0 + dice.between(-1, 1) as i32, cells[0].1 + dice.between(-1, 1) as i32);
            cells.push(if board.contains(near) && dice.below(4) > 0 { near } else { any_cell(board, dice) });
        }
        args.extend(cells.into_iter().flat_map(|at| action.site.arguments(at, size_of_grid(board))));
    }
    match action.bindings.get(dice.below(action.bindings.len().max(1))) {
        _ if action.writes() && dice.below(4) > 0 => {
            args.push(Value::Int(action.values[dice.below(action.values.len())].into()))
        }
        Some((_, bound)) => args.extend(bound.iter().cloned()),
        None => args.extend((0..action.required_args()).map(|_| Value::Int(dice.between(1, 9)))),
    }
    args.extend(action.has_flag().then(|| Value::Bool(dice.below(2) == 0)));
    args
}

fn any_cell(board: &Grid, dice: &mut RunRng) -> Cell {
    (1 + dice.below(board.rows()) as i32, 1 + dice.below(board.cols()) as i32)
}
