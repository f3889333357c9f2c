//! The cells that a frame shows, and how a camera moves them.

use emath::Rect;

use crate::grid::Grid;
use crate::model::manifest::Manifest;
use crate::model::manifest::layout::{Layout, Point};

/// In cells. A camera that is this near to its goal has arrived.
const NEAR: f32 = 0.01;
const RIM: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The top left cell.
    pub first: Point,
    pub last: Point,
    pub layout: Layout,
    /// Whether the game chose it. Then all of it is fitted in, and nothing shows outside it.
    pub is_chosen: bool,
    pub is_following: bool,
}

/// Where the camera's middle was in the last frame, and what part of the way to its goal it covers in this one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glide {
    pub from: Point,
    pub part: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { first: (1.0, 1.0), last: (10.0, 10.0), layout: Layout::Square, is_chosen: false, is_following: false }
    }
}

impl View {
    pub fn of_board(board: Option<&Grid>, layout: Layout) -> Self {
        let usual = Self { layout, ..Self::default() };
        board.map_or(usual, |board| Self { last: (board.rows() as f32, board.cols() as f32), ..usual })
    }

    /// With room for what lies on the board's rim, if the game has any such thing.
    pub fn of_game(board: Option<&Grid>, manifest: &Manifest) -> Self {
        let (view, margin) = (Self::of_board(board, manifest.layout), if manifest.needs_margin() { RIM } else { 0.0 });
        Self { first: (1.0 - margin, 1.0 - margin), last: (view.last.0 + margin, view.last.1 + margin), ..view }
    }

    pub fn bounds(&self) -> Rect {
        self.layout.bounds(self.first, self.last)
    }

    pub fn middle(&self) -> Point {
        (self.first.0.midpoint(self.last.0), self.first.1.midpoint(self.last.1))
    }

    /// Wider or taller, so that its width over its height is `aspect`.
    pub fn filling(self, aspect: f32) -> Self {
        let size = self.bounds().size();
        let more_rows = (size.x / aspect - size.y).max(0.0) / self.layout.pitch();
        let more_cols = (size.y * aspect - size.x).max(0.0);
        Self { last: (self.last.0 + more_rows, self.last.1 + more_cols), ..self }
    }

    /// Moved towards having `goal` in its middle, as far as it can while it stays on `board`.
    pub fn following(self, goal: Point, board: Option<&Grid>, glide: Option<Glide>) -> Self {
        let reach = ((self.last.0 - self.first.0) / 2.0, (self.last.1 - self.first.1) / 2.0);
        let on_board = |at: f32, reach: f32, side: usize| {
            let (least, most) = (1.0 + reach, side as f32 - reach);
            if least < most { at.clamp(least, most) } else { least.midpoint(most) }
        };
        let mut middle = match board {
            Some(board) => (on_board(goal.0, reach.0, board.rows()), on_board(goal.1, reach.1, board.cols())),
            None => goal,
        };
        if let Some(Glide { from, part }) = glide {
            let way = (middle.0 - from.0, middle.1 - from.1);
            // Gliding to somewhere out of sight would only show a blur.
            let is_in_sight = way.0.abs() <= 2.0 * reach.0 + 1.0 && way.1.abs() <= 2.0 * reach.1 + 1.0;
            if is_in_sight && way.0.hypot(way.1) > NEAR {
                middle = (from.0 + way.0 * part, from.1 + way.1 * part);
            }
        }
        let (first, last) = ((middle.0 - reach.0, middle.1 - reach.1), (middle.0 + reach.0, middle.1 + reach.1));
        Self { first, last, is_following: true, ..self }
    }
}
