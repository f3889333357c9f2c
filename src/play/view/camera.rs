//! Where cells are on screen: the view fitted to the window, then zoomed and panned.

use emath::{Pos2, Rect, Vec2, pos2};

use crate::grid::Cell;
use crate::model::frame::view::View;
use crate::model::manifest::layout::{Layout, Point};

/// Between the view and the edge of its panel.
pub const MARGIN: f32 = 8.0;
pub const ZOOM_PER_NOTCH: f32 = 1.25;
const LARGEST_CELL: f32 = 140.0;

#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// Where the spot (0, 0) would be.
    origin: Pos2,
    /// The side of a cell.
    pub cell: f32,
    pub view: Rect,
    pub layout: Layout,
}

impl Projection {
    /// One that shows cell (1, 1) as `rect`.
    pub fn of_one_cell(rect: Rect) -> Self {
        Self { origin: rect.center() - rect.size(), cell: rect.width(), view: rect, layout: Layout::Square }
    }

    pub fn position(&self, spot: Pos2) -> Pos2 {
        self.origin + spot.to_vec2() * self.cell
    }

    pub fn place(&self, spots: Rect) -> Rect {
        Rect::from_min_max(self.position(spots.min), self.position(spots.max))
    }

    pub fn spot_at(&self, position: Pos2) -> Pos2 {
        ((position - self.origin) / self.cell).to_pos2()
    }

    pub fn point(&self, point: Point) -> Pos2 {
        self.position(self.layout.spot(point))
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.position(self.layout.middle(cell)), Vec2::splat(self.cell))
    }

    pub fn cell_at(&self, position: Pos2) -> Cell {
        self.layout.cell_at(self.spot_at(position))
    }

    /// The projection for a grid whose first cell is at `first`, with cells `scale` times as large.
    pub fn nested(&self, first: Point, scale: f32) -> Self {
        let cell = self.cell * scale;
        Self { origin: self.point(first) - self.layout.middle((1, 1)).to_vec2() * cell, cell, ..*self }
    }
}

#[derive(Clone, Debug)]
pub struct Camera {
    /// The side of a cell once the player has zoomed in.
    zoomed: Option<f32>,
    /// The spot at the middle of the area.
    focus: Pos2,
    fitted: f32,
    pub area: Rect,
    /// The part of the area in which the frame shows.
    seen: Rect,
    pub projection: Projection,
}

impl Default for Camera {
    fn default() -> Self {
        let projection = Projection { origin: Pos2::ZERO, cell: 1.0, view: Rect::ZERO, layout: Layout::Square };
        Self { zoomed: None, focus: Pos2::ZERO, fitted: 1.0, area: Rect::NOTHING, seen: Rect::NOTHING, projection }
    }
}

impl Camera {
    /// Cells that are large enough get whole pixels, so that their edges are sharp.
    pub fn fit(&mut self, area: Rect, view: View, pixels_per_point: f32) -> Projection {
        let (cells, room) = (view.bounds(), room_in(area));
        self.fitted = (room / cells.size()).min_elem().min(LARGEST_CELL);
        self.zoomed = self.zoomed.filter(|&cell| cell > self.fitted);
        let pixels = self.zoomed.unwrap_or(self.fitted) * pixels_per_point;
        let cell = if pixels >= 4.0 { pixels.floor() } else { pixels } / pixels_per_point;
        let slack = ((cells.size() - room / cell) / 2.0).max(Vec2::ZERO);
        self.focus = self.focus.clamp(cells.center() - slack, cells.center() + slack);
        let corner = area.center() + (pos2(0.5, 0.5) - self.focus) * cell;
        let origin = (corner * pixels_per_point).round() / pixels_per_point - Vec2::splat(cell / 2.0);
        let mut shown = Rect::from_min_size(origin + cells.min.to_vec2() * cell, cells.size() * cell);
        if view.is_following && self.zoomed.is_none() {
            // The cells keep to whole pixels as they glide, and the frame round them keeps still.
            shown = Rect::from_center_size(area.center(), shown.size());
        }
        self.area = area;
        self.seen = if view.is_chosen { area.intersect(shown) } else { area };
        self.projection = Projection { origin, cell, view: shown, layout: view.layout };
        self.projection
    }

    /// The width of the room for a view, over its height.
    pub fn aspect(&self) -> Option<f32> {
        self.area.is_positive().then(|| room_in(self.area).x / room_in(self.area).y)
    }

    /// The spots that are in sight.
    pub fn seen_spots(&self) -> Rect {
        Rect::from_min_max(self.projection.spot_at(self.seen.min), self.projection.spot_at(self.seen.max))
    }

    /// The top left and the bottom right of those, while some are out of sight.
    pub fn seen_when_zoomed(&self) -> Option<[Point; 2]> {
        let seen = self.seen_spots();
        self.zoomed.map(|_| [seen.min, seen.max].map(|spot| self.projection.layout.point_at(spot)))
    }

    pub fn spot_at(&self, position: Pos2) -> Option<Pos2> {
        self.seen.contains(position).then(|| self.projection.spot_at(position))
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoomed.is_some()
    }

    pub fn zoom_to(&mut self, cell: f32) {
        self.zoomed = Some(cell.min(LARGEST_CELL));
    }

    pub fn show_all(&mut self) {
        self.zoomed = None;
    }

    /// Zooms by `notches` of the wheel, keeping what is under `anchor` there.
    pub fn zoom(&mut self, notches: f32, anchor: Pos2) {
        let before = self.zoomed.unwrap_or(self.fitted);
        let after = (before * ZOOM_PER_NOTCH.powf(notches)).clamp(self.fitted, LARGEST_CELL);
        self.focus += (anchor - self.area.center()) * (1.0 / before - 1.0 / after);
        self.zoomed = Some(after);
    }

    /// Moves the board by `points` on screen.
    pub fn pan(&mut self, points: Vec2) {
        self.focus -= points / self.zoomed.unwrap_or(self.fitted);
    }

    /// Pans just far enough to show `spot` and the cells around it.
    pub fn follow(&mut self, spot: Pos2) {
        let reach = (self.area.size() / self.projection.cell / 2.0 - Vec2::splat(2.0)).max(Vec2::ZERO);
        self.focus = self.focus.clamp(spot - reach, spot + reach);
    }
}

fn room_in(area: Rect) -> Vec2 {
    (area.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(1.0))
}
