//! Drags and sweeps, whether a button, a key or a finger makes them. Places are spots.

use emath::{Pos2, Rect, Vec2};

use crate::grid::Cell;
use crate::model::frame::Drag;
use crate::model::manifest::Action;
use crate::model::manifest::input::Input;
use crate::model::manifest::layout::Layout;
use crate::model::manifest::site::{Site, Size, size_of_grid};
use crate::model::run::command::Command;
use crate::model::value::Value;
use crate::play::controller::RunController;

/// A quick hand jumps over cells, so its way is looked at this often in each.
const LOOKS_PER_CELL: f32 = 16.0;

#[derive(Default)]
pub(in crate::play) struct Strokes {
    under_way: Option<Stroke>,
    /// The action and first cell of a drag that is made of two clicks.
    picked: Option<(String, Cell)>,
    /// The latest drag, as it was let go.
    pub dropped: Option<Drag>,
    /// The view's count of jumps when either began.
    jumps: usize,
}

/// How a stroke begins.
pub(in crate::play) struct Start<'a> {
    /// Its release ends the stroke.
    pub holder: Input,
    pub action: &'a Action,
    pub bound: &'a [Value],
    pub spot: Pos2,
    /// What it comes to if it never leaves its cell.
    pub click: Option<Input>,
}

struct Stroke {
    holder: Input,
    name: String,
    /// What `from` and `cell` are.
    site: Site,
    is_drag: bool,
    reach: Option<usize>,
    is_clamped: bool,
    bound: Vec<Value>,
    click: Option<Input>,
    from: Cell,
    /// From the middle of `from` to where it was taken hold of.
    grip: Vec2,
    spot: Pos2,
    /// The board's cell there.
    cell: Option<Cell>,
    has_left: bool,
    /// Whether a sweep has been sent for `from`.
    has_begun: bool,
    /// Whether one has been carried out, so that there is a step of undo to join.
    has_step: bool,
}

fn layout(controller: &RunController) -> Layout {
    controller.session().manifest().layout
}

pub fn board_size(controller: &RunController) -> Size {
    controller.session().board().map_or((0, 0), size_of_grid)
}

pub fn on_board(site: Site, spot: Pos2, controller: &RunController) -> Option<Cell> {
    site.at(spot, layout(controller), size_of_grid(controller.session().board()?))
}

impl Stroke {
    fn send(&self, cells: &[Cell], flag: Option<bool>, controller: &mut RunController) -> bool {
        let numbers = cells.iter().flat_map(|&cell| self.site.arguments(cell, board_size(controller)));
        let args: Vec<Value> = numbers.chain(self.bound.iter().cloned()).chain(flag.map(Value::Bool)).collect();
        controller.takes_moves() && controller.send(&Command::Action { name: self.name.clone(), args })
    }

    /// The nearest spot to `spot` that the middle of the first cell may be carried to.
    fn within_reach(&self, spot: Pos2, layout: Layout) -> Pos2 {
        let start = layout.middle(self.from);
        self.reach.map_or(spot, |reach| start + layout.straighten(spot - start, reach as f32))
    }

    fn drag(&self, layout: Layout) -> Drag {
        let at = layout.point_at(self.within_reach(self.spot - self.grip, layout));
        Drag { from: self.from, to: self.cell, at, is_held: true }
    }

    /// Ends a drag that is made of two clicks. Returns whether the first click is dealt with.
    fn bring_from(&self, first: Cell, controller: &mut RunController) -> bool {
        let spot = layout(controller).middle(first);
        let is_in_reach = self.within_reach(spot, layout(controller)).distance(spot) < 0.1;
        first == self.from || (is_in_reach && self.send(&[first, self.from], None, controller))
    }

    fn sweep(&mut self, cell: Cell, controller: &mut RunController) {
        self.has_step |= self.send(&[cell], Some(!self.has_step), controller);
    }

    fn begin_sweep(&mut self, controller: &mut RunController) {
        if !self.is_drag && !self.has_begun {
            self.has_begun = true;
            self.sweep(self.from, controller);
        }
    }

    fn enter(&mut self, cell: Option<Cell>, controller: &mut RunController) {
        if cell == self.cell || (cell.is_none() && self.is_clamped) {
            return;
        }
        self.cell = cell;
        self.has_left = true;
        self.begin_sweep(controller);
        if let (Some(cell), false) = (cell, self.is_drag) {
            self.sweep(cell, controller);
        }
    }
}

impl Strokes {
    /// A sweep that `waits` sends nothing until it moves or ends, since it may yet turn out to be something else.
    pub fn begin(
        &mut self,
        Start { holder, action, bound, spot, click }: Start,
        waits: bool,
        controller: &mut RunController,
    ) {
        let Some(from) = on_board(action.site, spot, controller) else { return self.cancel() };
        let mut stroke = Stroke {
            holder,
            name: action.name.clone(),
            site: action.site,
            is_drag: action.is_drag,
            reach: action.reach,
            is_clamped: action.is_clamped,
            bound: bound.to_vec(),
            click,
            from,
            grip: spot - layout(controller).middle(from),
            spot,
            cell: Some(from),
            has_left: false,
            has_begun: false,
            has_step: false,
        };
        if !waits && stroke.click.is_none() {
            stroke.begin_sweep(controller);
        }
        self.under_way = Some(stroke);
        self.dropped = None;
        self.jumps = controller.session_view().jumps();
    }

    /// Cells outside `seen` are passed over.
    pub fn move_to(&mut self, to: Pos2, seen: Rect, controller: &mut RunController) {
        let Some(stroke) = &mut self.under_way else { return };
        let from = std::mem::replace(&mut stroke.spot, to);
        if stroke.reach.is_some() {
            let carried = stroke.within_reach(to - stroke.grip, layout(controller));
            return stroke.enter(on_board(Site::Cell, carried, controller), controller);
        }
        let looks = (from.distance(to) * LOOKS_PER_CELL).ceil().max(1.0);
        for spot in (1..=looks as usize).map(|look| from.lerp(to, look as f32 / looks)) {
            let found = on_board(stroke.site, spot, controller).filter(|_| seen.contains(spot));
            if stroke.site == Site::Cell || found.is_some_and(|at| stroke.site.is_swept(at, spot)) {
                stroke.enter(found, controller);
            }
        }
    }

    /// Returns the click that the stroke has turned out to be, if any.
    pub fn end(&mut self, holder: &Input, controller: &mut RunController) -> Option<Input> {
        let mut stroke = self.under_way.take_if(|stroke| stroke.holder == *holder)?;
        let picked = self.picked.take().and_then(|(name, cell)| (name == stroke.name).then_some(cell));
        if stroke.has_left {
            self.dropped = stroke.is_drag.then(|| Drag { is_held: false, ..stroke.drag(layout(controller)) });
            if let Some(to) = stroke.cell
                && stroke.is_drag
                && to != stroke.from
                && stroke.send(&[stroke.from, to], None, controller)
            {
                controller.session_view.skip_glide_from(stroke.from);
            }
        } else if stroke.click.is_some() {
            return stroke.click;
        } else if !stroke.is_drag {
            stroke.begin_sweep(controller);
        } else if !picked.is_some_and(|first| stroke.bring_from(first, controller)) {
            // Where the first cell can't go, the player has most likely chosen another to move.
            self.picked = Some((stroke.name, stroke.from));
        }
        None
    }

    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    /// An undo or a new run ends them, since their cells hold something else now.
    pub fn keep_up(&mut self, controller: &RunController) {
        if self.jumps != controller.session_view().jumps() {
            self.cancel();
        } else if !controller.takes_moves() {
            *self = Self { dropped: self.dropped, jumps: self.jumps, ..Self::default() };
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn has_picked(&self) -> bool {
        self.picked.is_some()
    }

    pub fn has_left_its_cell(&self) -> bool {
        self.under_way.as_ref().is_some_and(|stroke| stroke.has_left)
    }

    pub fn cell(&self) -> Option<Cell> {
        self.under_way.as_ref().filter(|stroke| stroke.site == Site::Cell)?.cell
    }

    /// As `draw.drag` gives it. `pointer` is the cell under the mouse or the cursor.
    pub fn drag(&self, pointer: Option<Cell>, controller: &RunController) -> Option<Drag> {
        match (&self.under_way, &self.picked) {
            (Some(stroke), picked) if stroke.is_drag && (stroke.has_left || picked.is_none()) => {
                Some(stroke.drag(layout(controller)))
            }
            (_, &Some((_, from))) => {
                Some(Drag { from, to: pointer, at: (from.0 as f32, from.1 as f32), is_held: false })
            }
            _ => None,
        }
    }
}
