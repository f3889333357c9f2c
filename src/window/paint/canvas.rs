//! Paints a frame's figures in order, and stops a frame that would take too long.

use std::cell::Cell;

use egui::emath::TSTransform;
use egui::epaint::PathStroke;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::cells::{CellPainter, TILE_CORNER};
use super::overview::Overviews;
use super::pictures::Pictures;
use super::text::{GLYPH_SIZES, largest_glyph, lay_out};
use crate::model::frame::colour::Colour;
use crate::model::frame::{Figure, Frame, Item, Look};
use crate::model::manifest::Manifest;
use crate::model::manifest::layout::{Layout, Point, hexagon};
use crate::play::view::camera::{self, Projection};
use crate::window::text::language::Language;
use crate::window::ui::theme;

/// A frame may cover its area this many times over. Far more could stall the window for minutes.
const MOST_COATS: f32 = 500.0;

pub struct Canvas<'a> {
    pub cells: CellPainter<'a>,
    painter: Painter,
    projection: Projection,
    /// How many times over the area has been painted.
    coats: Cell<f32>,
}

impl<'a> Canvas<'a> {
    pub fn new(
        painter: Painter,
        projection: Projection,
        game: &'a str,
        manifest: &'a Manifest,
        pictures: &'a mut Pictures,
        words: &'a Language,
    ) -> Self {
        let is_dark = theme::is_dark(painter.ctx());
        let cells = CellPainter { painter: painter.clone(), game, manifest, pictures, words, is_dark };
        Self { cells, painter, projection, coats: Cell::new(0.0) }
    }

    /// The panel that the view lies on.
    pub fn backdrop(&self) {
        let panel = self.projection.view.expand(camera::MARGIN).intersect(self.painter.clip_rect());
        self.painter.rect_filled(panel, 12, self.cells.shade(Colour::BOARD, 1.0));
    }

    pub fn frame(&mut self, frame: &Frame, overviews: &mut Overviews) {
        let (mut grids, largest_glyph) = (0, self.largest_glyph(frame));
        for Item { figure, at, look } in &frame.items {
            let (middle, colour) = (self.projection.point(*at), self.cells.shade(look.colour, look.alpha));
            let rect = Rect::from_center_size(middle, vec2(look.width, look.height) * self.projection.cell);
            let outline = Stroke::new(look.outline * self.projection.cell, colour);
            let radius = (look.radius * self.projection.cell).round() as u8;
            match figure {
                Figure::Cell(_) | Figure::Moving(_) | Figure::Picture(_) if !self.can_afford(rect) => {}
                Figure::Grid(grid) => {
                    self.cells.grid(grid, self.projection.nested(*at, look.width), look.alpha, overviews.slot(grids));
                    grids += 1;
                }
                Figure::Layer(grid, site) => {
                    let projection = self.projection.nested(*at, look.width);
                    self.cells.layer(grid, *site, projection, look.alpha, overviews.slot(grids));
                    grids += 1;
                }
                Figure::Moving(value) => self.cells.paint_without_floor(*value, &[(rect, false)], look.alpha),
                Figure::Line(points) => self.line(points, look.width * self.projection.cell, colour),
                Figure::Polygon(points) => self.polygon(points, outline),
                Figure::Text(text) => {
                    self.text(self.cells.words.of_game(self.cells.manifest, text), middle, look, colour, largest_glyph)
                }
                _ if !self.painter.clip_rect().intersects(rect.expand(rect.size().max_elem() / 2.0)) => {}
                Figure::Cell(value) => self.cells.paint(*value, &[(rect, false)], look.alpha),
                Figure::Rect if look.outline > 0.0 => {
                    self.add(Shape::rect_stroke(rect, radius, outline, StrokeKind::Inside))
                }
                Figure::Rect => self.add(Shape::rect_filled(rect, radius, colour)),
                Figure::Tile => self.tile(rect, outline),
                Figure::Circle if look.outline > 0.0 => {
                    self.add(Shape::circle_stroke(middle, (rect.width() / 2.0 - outline.width).max(0.0), outline))
                }
                Figure::Circle => self.add(Shape::circle_filled(middle, rect.width() / 2.0, colour)),
                Figure::Picture(picture) => {
                    self.cells.pictures.paint_all(&self.painter, self.cells.game, picture, &[rect], look.pose, colour)
                }
            }
        }
        if self.coats.get() > MOST_COATS {
            self.cells
                .pictures
                .report(format!("game.draw paints over the board more than {MOST_COATS} times; the rest is left out"));
        }
    }

    fn can_afford(&self, bounds: Rect) -> bool {
        let (clip, inside) = (self.painter.clip_rect(), self.painter.clip_rect().intersect(bounds));
        self.coats.set(self.coats.get() + if inside.is_positive() { inside.area() / clip.area() } else { 0.0 });
        self.coats.get() <= MOST_COATS
    }

    fn add(&self, shape: Shape) {
        if self.can_afford(shape.visual_bounding_rect()) {
            self.painter.add(shape);
        }
    }

    /// Straight stretches with a disc at each end, which makes round corners and caps.
    fn line(&self, points: &[Point], width: f32, colour: Color32) {
        let mut corners: Vec<Pos2> = Vec::new();
        for point in points.iter().map(|&point| self.projection.point(point)) {
            if let [.., before, last] = corners[..] {
                let (so_far, next) = (last - before, point - last);
                if (so_far.x * next.y - so_far.y * next.x).abs() < 0.01 && so_far.dot(next) >= 0.0 {
                    corners.pop();
                }
            }
            corners.push(point);
        }
        for ends in corners.windows(2).filter(|ends| ends[0] != ends[1]) {
            let side = (ends[1] - ends[0]).normalized().rot90() * width / 2.0;
            self.add(Shape::convex_polygon(
                vec![ends[0] + side, ends[1] + side, ends[1] - side, ends[0] - side],
                colour,
                PathStroke::NONE,
            ));
        }
        corners.into_iter().for_each(|corner| self.add(Shape::circle_filled(corner, width / 2.0, colour)));
    }

    fn polygon(&self, points: &[Point], outline: Stroke) {
        self.corners(points.iter().map(|&point| self.projection.point(point)).collect(), outline);
    }

    fn tile(&self, rect: Rect, outline: Stroke) {
        let radius = (TILE_CORNER * self.projection.cell).round() as u8;
        match self.projection.layout {
            Layout::Hex => self.corners(hexagon(rect.center(), rect.width() - outline.width).into(), outline),
            Layout::Square if outline.width > 0.0 => {
                self.add(Shape::rect_stroke(rect, radius, outline, StrokeKind::Inside))
            }
            Layout::Square => self.add(Shape::rect_filled(rect, radius, outline.color)),
        }
    }

    /// Filled, unless `outline` has a width.
    fn corners(&self, corners: Vec<Pos2>, outline: Stroke) {
        self.add(if outline.width > 0.0 {
            Shape::closed_line(corners, outline)
        } else {
            Shape::convex_polygon(corners, outline.color, PathStroke::NONE)
        });
    }

    /// In points.
    fn largest_glyph(&self, frame: &Frame) -> f32 {
        let pixels_per_point = self.painter.pixels_per_point();
        let if_large = |item: &Item| match (&item.figure, item.look.width * self.projection.cell * pixels_per_point) {
            (Figure::Text(text), pixels) if pixels > GLYPH_SIZES[GLYPH_SIZES.len() - 1] => {
                Some((self.cells.words.of_game(self.cells.manifest, text), pixels))
            }
            _ => None,
        };
        largest_glyph(&Vec::from_iter(frame.items.iter().filter_map(if_large))) / pixels_per_point
    }

    fn text(&self, text: String, at: Pos2, look: &Look, colour: Color32, largest_glyph: f32) {
        let size = look.width * self.projection.cell;
        let Some(galley) = lay_out(&self.painter, text, size.min(largest_glyph)) else { return };
        let offset = vec2(galley.size().x * look.align, galley.size().y / 2.0);
        let mut shape = Shape::galley(at - offset, galley, colour);
        if size > largest_glyph {
            let stretch = size / largest_glyph;
            shape.transform(TSTransform::new(at.to_vec2() * (1.0 - stretch), stretch));
        }
        self.add(shape);
    }
}
