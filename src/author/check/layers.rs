//! Whether each layer of a run is there, fits the board, and holds only its own things.

use crate::model::manifest::layers::{BOARD, Layer};
use crate::model::manifest::site::{NO_EDGE, Site, size_of_grid};
use crate::model::problem::Problem;
use crate::session::Session;

/// `rule` is the one that ran last.
pub fn check_layers(session: &Session, rule: &str) -> Result<(), Problem> {
    let layers = &session.manifest().layers;
    match layers.iter().filter(|_| !layers.is_flat()).find_map(|layer| fault_of(layer, session)) {
        Some(fault) => Err(session.rules().problem_in(rule, format!("after game.{rule}, {fault}"))),
        None => Ok(()),
    }
}

fn fault_of(layer: &Layer, session: &Session) -> Option<String> {
    let (name, board) = (&layer.name, size_of_grid(session.board()?));
    let Some(grid) =
        layer.grid_in(&session.snapshot().state).filter(|grid| size_of_grid(grid) == layer.site.grid_size(board))
    else {
        let (rows, cols) = if layer.site == Site::Edge { board } else { layer.site.grid_size(board) };
        let maker = if layer.site == Site::Edge { "edges" } else { "new" };
        return Some(format!("state.{name} does not fit the board; that layer needs Grid.{maker}({rows}, {cols})"));
    };
    let is_overwritten =
        |at| layer.site == Site::Edge && !layer.site.contains(board, at) && grid.get(at) != Some(NO_EDGE);
    if Site::Cell.all(size_of_grid(grid)).any(is_overwritten) {
        return Some(format!("state.{name} was written where there is no edge; use `set_edge`, not `set`"));
    }
    layer.site.all(board).find_map(|at| {
        let value = grid.get(at).filter(|&value| value != 0)?;
        let own = session.manifest().cells.get(&value)?.layer.as_deref().unwrap_or(BOARD);
        (own != name).then(|| format!("state.{name} holds {value}, which game.cells puts on the layer `{own}`"))
    })
}
