//! The keyboard's cursor. It stands on a cell of the board, or on something that is drawn to be clicked. In a game
//! whose actions take edges or corners, it goes by half cells.

use emath::Pos2;

use crate::grid::{Cell, Grid};
use crate::model::frame::Target;
use crate::model::manifest::site::{Site, edge_of, size_of_grid};
use crate::play::controller::RunController;
use crate::play::view::targets;

#[derive(Default)]
pub(in crate::play) struct Cursor {
    /// Where it last was on the board, or the latest click.
    pub cell: Option<Cell>,
    /// From that cell to the edge or corner that it is on, in half cells.
    offset: Cell,
    /// A place in the frame's list of targets.
    target: Option<usize>,
    pub is_shown: bool,
}

fn clickable_board(controller: &RunController) -> Option<&Grid> {
    if controller.session().manifest().has_cell_actions() { controller.session().board() } else { None }
}

impl Cursor {
    pub fn shown_cell(&self, controller: &RunController) -> Option<Cell> {
        self.shown_site(controller).filter(|(site, _)| *site == Site::Cell).map(|(_, cell)| cell)
    }

    pub fn shown_site(&self, controller: &RunController) -> Option<(Site, Cell)> {
        self.on_lattice().filter(|_| self.is_shown && self.shown_target(controller).is_none()).map(Site::on_lattice)
    }

    fn on_lattice(&self) -> Option<Cell> {
        self.cell.map(|cell| edge_of(cell, self.offset))
    }

    /// If the list has become shorter, it is the last.
    pub fn shown_target<'a>(&self, controller: &'a RunController) -> Option<&'a Target> {
        let targets = &controller.session_view().frame().targets;
        if self.is_shown { targets.get(self.target?).or(targets.last()) } else { None }
    }

    pub fn spot(&self, controller: &RunController) -> Option<Pos2> {
        let frame = controller.session_view().frame();
        match self.shown_target(controller) {
            Some(target) => Some(targets::bounds(frame, target.item).center()),
            None => self.shown_site(controller).map(|(site, at)| frame.view.layout.spot(site.point(at))),
        }
    }

    /// Brings it into sight, at `under_mouse` if there is such a cell. Returns whether it was there already.
    pub fn show(&mut self, under_mouse: Option<Cell>, controller: &RunController) -> bool {
        if self.spot(controller).is_some() {
            return true;
        }
        let frame = controller.session_view().frame();
        if let Some(board) = clickable_board(controller) {
            let middle = frame.view.layout.cell_at(frame.view.bounds().center());
            let usual = if frame.view.is_following { middle } else { self.cell.unwrap_or((1, 1)) };
            self.put(under_mouse.unwrap_or(usual), board);
            let manifest = controller.session().manifest();
            if manifest.has_actions_between_cells() && !manifest.has_actions_on(Site::Cell) {
                self.offset = if manifest.has_actions_on(Site::Edge) { (-1, 0) } else { (-1, -1) };
            }
        } else {
            self.target = self.target.or(targets::in_sight(frame).next());
            self.is_shown = self.target.is_some();
        }
        false
    }

    /// At the board's edge it goes on to a target, if it `may_leave`; and past the last target, back to the board.
    pub fn step(&mut self, way: Cell, distance: i32, may_leave: bool, controller: &RunController) {
        if self.step_on_lattice(way, distance, controller).is_some() {
            return;
        }
        let target =
            self.spot(controller).and_then(|from| targets::next_towards(controller.session_view().frame(), from, way));
        match (clickable_board(controller), self.shown_site(controller), target) {
            (Some(board), Some((Site::Cell, (row, col))), _) if board.contains((row + way.0, col + way.1)) => {
                self.put((row + way.0 * distance, col + way.1 * distance), board);
            }
            (_, _, Some(target)) if may_leave => self.target = Some(target),
            (Some(board), None, _) => self.put(self.cell.unwrap_or((1, 1)), board),
            _ => {}
        }
    }

    /// `None` if the game has only cells, or the step would leave the board.
    fn step_on_lattice(&mut self, way: Cell, distance: i32, controller: &RunController) -> Option<()> {
        let (manifest, board) = (controller.session().manifest(), clickable_board(controller)?);
        self.shown_site(controller).filter(|_| manifest.has_actions_between_cells())?;
        let has_only_corners = !manifest.has_actions_on(Site::Edge) && !manifest.has_actions_on(Site::Cell);
        let length = if distance > 1 || has_only_corners { 2 * distance } else { 1 };
        let (from, (rows, cols)) = (self.on_lattice()?, Site::Edge.grid_size(size_of_grid(board)));
        let to = ((from.0 + way.0 * length).clamp(1, rows), (from.1 + way.1 * length).clamp(1, cols));
        self.put((to.0 / 2, to.1 / 2), board);
        self.offset = self.cell.map(|(row, col)| (to.0 - 2 * row, to.1 - 2 * col))?;
        (to != from).then_some(())
    }

    /// To the next target in the order drawn. After the last comes the board.
    pub fn tab(&mut self, is_backwards: bool, controller: &RunController) {
        let mut order: Vec<usize> = targets::in_sight(controller.session_view().frame()).collect();
        if is_backwards {
            order.reverse();
        }
        let here = order.iter().position(|&at| self.is_shown && self.target == Some(at));
        match (order.get(here.map_or(0, |here| here + 1)), clickable_board(controller)) {
            (None, Some(board)) if here.is_some() => self.put(self.cell.unwrap_or((1, 1)), board),
            (next, _) if !order.is_empty() => {
                self.target = next.or(order.first()).copied();
                self.is_shown = true;
            }
            _ => {}
        }
    }

    fn put(&mut self, (row, col): Cell, board: &Grid) {
        let cell = (row.clamp(1, board.rows() as i32), col.clamp(1, board.cols() as i32));
        *self = Self { cell: Some(cell), offset: (0, 0), target: None, is_shown: true };
    }
}
