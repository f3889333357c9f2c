//! A move that the host suggests, and where on the board to point.

use crate::grid::Cell;
use crate::model::manifest::Action;
use crate::model::manifest::layout::Point;
use crate::model::manifest::site::{Site, size_of_grid};
use crate::model::puzzle::Reason;
use crate::model::run::command::Command;
use crate::model::value::Value;
use crate::play::input::event::arrow;
use crate::session::Session;

/// A step that changes more cells than this moves the whole board, not one piece.
const MOST_CELLS_OF_STEP: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub command: Command,
    pub pointer: Pointer,
    /// The rules that force it, in a logic puzzle.
    pub because: Vec<Reason>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pointer {
    Cell(Cell),
    /// An edge or a corner.
    Between(Site, Cell),
    Drag(Cell, Cell),
    /// The way of an arrow key, and the cells that the step changes, if they are few.
    Step(Cell, Vec<Cell>),
    /// It may still be drawn as something to click.
    Nothing,
}

impl Hint {
    pub(in crate::play) fn new(session: &Session, command: Command, because: Vec<Reason>) -> Self {
        Self { pointer: pointer(session, &command).unwrap_or(Pointer::Nothing), command, because }
    }

    /// Where to look.
    pub(in crate::play) fn point(&self) -> Option<Point> {
        match &self.pointer {
            Pointer::Cell(cell) | Pointer::Drag(cell, _) => Some(Site::Cell.point(*cell)),
            Pointer::Between(site, at) => Some(site.point(*at)),
            Pointer::Step(_, cells) => cells.first().map(|&cell| Site::Cell.point(cell)),
            Pointer::Nothing => None,
        }
    }
}

fn pointer(session: &Session, command: &Command) -> Option<Pointer> {
    let Command::Action { name, args } = command else { return None };
    let action = session.manifest().action(name)?;
    let cell = |at: usize| Some((args.get(at)?.as_whole()? as i32, args.get(at + 1)?.as_whole()? as i32));
    Some(match action.cell_count() {
        0 => Pointer::Step(way_of(action, args)?, changed_cells(session, command).unwrap_or_default()),
        1 if action.site != Site::Cell => {
            Pointer::Between(action.site, action.site.read(args, size_of_grid(session.board()?)).ok()?)
        }
        1 => Pointer::Cell(cell(0)?),
        _ => Pointer::Drag(cell(0)?, cell(2)?),
    })
}

fn way_of(action: &Action, args: &[Value]) -> Option<Cell> {
    action.bindings.iter().filter(|(_, bound)| bound == args).find_map(|(input, _)| arrow(input.name()))
}

/// What chance would change is not given away.
fn changed_cells(session: &Session, command: &Command) -> Option<Vec<Cell>> {
    let before = session.snapshot();
    let after = session.printer().quietly(|| session.rules().attempt(before, command)).ok()??;
    // What moves is on the highest layer that changes.
    let layers = session.manifest().layers.iter().rev().filter(|layer| layer.site == Site::Cell);
    let mut grids = layers.filter_map(|layer| layer.grid_in(&before.state).zip(layer.grid_in(&after.state)));
    let (old, new) = grids.find(|(old, new)| old != new)?;
    if after.generator != before.generator || (old.rows(), old.cols()) != (new.rows(), new.cols()) {
        return None;
    }
    let mut cells = Vec::new();
    new.each_difference(old, |index, _| cells.push(new.cell_at(index)));
    (cells.len() <= MOST_CELLS_OF_STEP).then_some(cells)
}
