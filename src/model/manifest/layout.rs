//! Where cells lie. A spot is a place on the plane, in units of a cell's width, with y downwards.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use crate::grid::Cell;

/// `(row, col)`, with whole numbers at cell centres.
pub type Point = (f32, f32);

/// From the middle of a hexagon to a corner.
pub const HEX_RADIUS: f32 = 0.577_350_26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Square,
    /// Even rows stand half a cell to the right.
    Hex,
}

impl Layout {
    /// From one row to the next.
    pub fn pitch(self) -> f32 {
        match self {
            Self::Square => 1.0,
            Self::Hex => 1.5 * HEX_RADIUS,
        }
    }

    /// Between rows it changes evenly, so that the way from a cell to its neighbour is straight.
    fn shift(self, row: f32) -> f32 {
        match self {
            Self::Square => 0.0,
            Self::Hex => (row.rem_euclid(2.0) - 1.0).abs() / 2.0,
        }
    }

    pub fn spot(self, (row, col): Point) -> Pos2 {
        pos2(col + self.shift(row), row * self.pitch())
    }

    pub fn middle(self, (row, col): Cell) -> Pos2 {
        self.spot((row as f32, col as f32))
    }

    pub fn point_at(self, spot: Pos2) -> Point {
        let row = spot.y / self.pitch();
        (row, spot.x - self.shift(row))
    }

    pub fn cell_at(self, spot: Pos2) -> Cell {
        let in_row = |row: f32| (row as i32, (spot.x - self.shift(row) + 0.5).floor() as i32);
        if self == Self::Square {
            return in_row((spot.y + 0.5).floor());
        }
        let row = (spot.y / self.pitch()).floor();
        let (above, below) = (in_row(row), in_row(row + 1.0));
        if self.middle(above).distance(spot) < self.middle(below).distance(spot) { above } else { below }
    }

    /// The nearest to `way` that goes straight through neighbours, for at most `reach` cells.
    pub fn straighten(self, way: Vec2, reach: f32) -> Vec2 {
        let axes = match self {
            Self::Square => &[Vec2::X, Vec2::Y][..],
            Self::Hex => &[Vec2::X, vec2(0.5, self.pitch()), vec2(-0.5, self.pitch())],
        };
        let along = axes.iter().max_by(|one, other| way.dot(**one).abs().total_cmp(&way.dot(**other).abs()));
        along.map_or(way, |&axis| axis * way.dot(axis).clamp(-reach, reach))
    }

    /// What the cells from `first` to `last` cover.
    pub fn bounds(self, first: Point, last: Point) -> Rect {
        if self == Self::Square {
            return Rect::from_min_max(self.spot(first), self.spot(last)).expand(0.5);
        }
        let (least, most) = if last.0 > first.0 { (0.0, 0.5) } else { (self.shift(first.0), self.shift(first.0)) };
        Rect::from_min_max(pos2(first.1 + least, first.0 * self.pitch()), pos2(last.1 + most, last.0 * self.pitch()))
            .expand2(vec2(0.5, HEX_RADIUS))
    }
}

/// The corners of a hexagon that is `width` across, clockwise from the top.
pub fn hexagon(middle: Pos2, width: f32) -> [Pos2; 6] {
    let corners = [(0.0, -1.0), (1.0, -0.5), (1.0, 0.5), (0.0, 1.0), (-1.0, 0.5), (-1.0, -0.5)];
    corners.map(|corner| middle + Vec2::from(corner) * vec2(0.5, HEX_RADIUS) * width)
}
