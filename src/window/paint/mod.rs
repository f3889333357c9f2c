//! Turns a frame, which is in cell units, into shapes on screen. It knows no game.

mod camera;
mod cells;
mod overview;
mod pictures;

use std::cell::Cell;
use std::sync::Arc;

use egui::epaint::{Galley, PathStroke};
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::language::Language;
use super::{fonts, theme};
use crate::model::colour::Colour;
use crate::model::frame::{Figure, Frame, Item, Look, Point, Scene};
use crate::model::manifest::Manifest;
use crate::model::problem::Problem;
use crate::session::Session;

pub use camera::{Camera, Projection};
pub use overview::Overviews;
pub use pictures::{Pictures, window_icon};

/// In pixels. Larger text would fill the glyph atlas.
const LARGEST_TEXT: f32 = 320.0;
/// A frame may cover its area this many times over. Far more could stall the window for minutes.
const MOST_COATS: f32 = 500.0;

pub struct Canvas<'a> {
    painter: Painter,
    projection: Projection,
    game: &'a str,
    manifest: &'a Manifest,
    pictures: &'a mut Pictures,
    words: &'a Language,
    is_dark: bool,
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
        Self {
            is_dark: theme::is_dark(painter.ctx()),
            painter,
            projection,
            game,
            manifest,
            pictures,
            words,
            coats: Cell::new(0.0),
        }
    }

    /// The panel that the view lies on.
    pub fn backdrop(&self) {
        let panel = self.projection.view.expand(camera::MARGIN).intersect(self.painter.clip_rect());
        self.painter.rect_filled(panel, 12, self.shade(Colour::BOARD, 1.0));
    }

    pub fn frame(&mut self, frame: &Frame, overviews: &mut Overviews) {
        let mut grids = 0;
        for Item { figure, at, look } in &frame.items {
            let (middle, colour) = (self.projection.point(*at), self.shade(look.colour, look.alpha));
            let rect = Rect::from_center_size(middle, vec2(look.width, look.height) * self.projection.cell);
            let outline = Stroke::new(look.outline * self.projection.cell, colour);
            let radius = (look.radius * self.projection.cell).round() as u8;
            match figure {
                Figure::Cell(_) | Figure::Picture(_) if !self.can_afford(rect) => {}
                Figure::Grid(grid) => {
                    self.grid(grid, self.projection.nested(*at, look.width), look.alpha, overviews.slot(grids));
                    grids += 1;
                }
                Figure::Line(points) => self.line(points, look.width * self.projection.cell, colour),
                Figure::Polygon(points) => self.polygon(points, outline),
                Figure::Text(text) => self.text(self.words.of_game(self.manifest, text), middle, look, colour),
                _ if !self.painter.clip_rect().intersects(rect.expand(rect.size().max_elem() / 2.0)) => {}
                Figure::Cell(value) => self.cells(*value, &[(rect, false)], look.alpha),
                Figure::Rect if look.outline > 0.0 => {
                    self.add(Shape::rect_stroke(rect, radius, outline, StrokeKind::Inside))
                }
                Figure::Rect => self.add(Shape::rect_filled(rect, radius, colour)),
                Figure::Circle if look.outline > 0.0 => {
                    self.add(Shape::circle_stroke(middle, (rect.width() / 2.0 - outline.width).max(0.0), outline))
                }
                Figure::Circle => self.add(Shape::circle_filled(middle, rect.width() / 2.0, colour)),
                Figure::Picture(picture) => self.pictures.paint_all(
                    &self.painter,
                    self.game,
                    picture,
                    &[rect],
                    look.angle,
                    Color32::WHITE.gamma_multiply(look.alpha),
                ),
            }
        }
        if self.coats.get() > MOST_COATS {
            self.pictures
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

    fn shade(&self, colour: Colour, alpha: f32) -> Color32 {
        theme::shade(colour, self.is_dark).gamma_multiply(alpha)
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
        let corners: Vec<Pos2> = points.iter().map(|&point| self.projection.point(point)).collect();
        self.add(if outline.width > 0.0 {
            Shape::closed_line(corners, outline)
        } else {
            Shape::convex_polygon(corners, outline.color, PathStroke::NONE)
        });
    }

    fn text(&self, text: String, at: Pos2, look: &Look, colour: Color32) {
        let Some(galley) = self.lay_out(text, look.width * self.projection.cell) else { return };
        self.add(Shape::galley(at - vec2(galley.size().x * look.align, galley.size().y / 2.0), galley, colour));
    }

    /// Sizes go in steps, so that zooming and animation do not draw every glyph afresh. `None` when
    /// the text would be too small to see.
    fn lay_out(&self, text: String, size: f32) -> Option<Arc<Galley>> {
        let pixels_per_point = self.painter.pixels_per_point();
        let pixels = (size * pixels_per_point).min(LARGEST_TEXT);
        let step = (pixels / 16.0).log2().floor().exp2().max(1.0);
        (pixels >= 4.0).then(|| {
            self.painter.layout_no_wrap(
                text,
                fonts::bold((pixels / step).round() * step / pixels_per_point),
                Color32::PLACEHOLDER,
            )
        })
    }
}

/// Builds frames down to their triangles with no window, so that benchmarks can time it.
pub struct FrameBuilder {
    context: egui::Context,
    pictures: Pictures,
    words: Language,
    overviews: Overviews,
}

impl Default for FrameBuilder {
    fn default() -> Self {
        let context = egui::Context::default();
        fonts::install(&context, None);
        Self {
            pictures: Pictures::new(Default::default()),
            words: Language::new(&context, "en"),
            overviews: Overviews::default(),
            context,
        }
    }
}

impl FrameBuilder {
    /// Builds one 900 by 900 frame that shows `cells_across` cells, and returns its vertex count.
    pub fn build(&mut self, session: &Session, cells_across: usize) -> Result<usize, Problem> {
        let (frame, screen) = (session.frame(&Scene::default())?, Rect::from_min_size(Pos2::ZERO, Vec2::splat(900.0)));
        let mut camera = Camera::default();
        camera.fit(screen, frame.view, 1.0);
        camera.zoom_to((screen.width() - 2.0 * camera::MARGIN) / cells_across as f32);
        let projection = camera.fit(screen, frame.view, 1.0);
        let output = self.context.run(egui::RawInput { screen_rect: Some(screen), ..Default::default() }, |context| {
            let painter = context.layer_painter(egui::LayerId::background());
            Canvas::new(painter, projection, &session.spec().game, session.manifest(), &mut self.pictures, &self.words)
                .frame(&frame, &mut self.overviews);
        });
        let vertices = |shape: egui::ClippedPrimitive| {
            if let egui::epaint::Primitive::Mesh(mesh) = shape.primitive { mesh.vertices.len() } else { 0 }
        };
        Ok(self.context.tessellate(output.shapes, 1.0).into_iter().map(vertices).sum())
    }
}
