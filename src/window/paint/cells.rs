//! Paints a grid's cells as `game.cells` styles them. Only the visible ones are looked at.

use std::collections::BTreeMap;

use egui::{Color32, Mesh, Painter, Rect, Shape, Vec2, vec2};

use super::hexagons;
use super::overview::Overview;
use super::pictures::Pictures;
use super::text::lay_out;
use crate::grid::Grid;
use crate::model::frame::Picture;
use crate::model::frame::colour::Colour;
use crate::model::manifest::layout::Layout;
use crate::model::manifest::{CellShape, CellStyle, Manifest};
use crate::play::view::camera::Projection;
use crate::window::text::language::Language;
use crate::window::ui::form;
use crate::window::ui::theme;

/// In points. Below the first, corners are not rounded; below the second, a cell is one texel.
const SMALLEST_ROUNDED: f32 = 17.0;
const SMALLEST_DRAWN: f32 = 8.0;
/// The radius of a square's corners, in cells.
pub(super) const TILE_CORNER: f32 = 0.14;
const MOST_DRAWN: usize = 40_000;

pub struct CellPainter<'a> {
    pub(super) painter: Painter,
    pub(super) game: &'a str,
    pub(super) manifest: &'a Manifest,
    pub(super) pictures: &'a mut Pictures,
    pub(super) words: &'a Language,
    pub(super) is_dark: bool,
}

impl CellPainter<'_> {
    pub(super) fn shade(&self, colour: Colour, alpha: f32) -> Color32 {
        theme::shade(colour, self.is_dark).gamma_multiply(alpha)
    }

    pub fn grid(&mut self, grid: &Grid, projection: Projection, alpha: f32, overview: &mut Overview) {
        self.cells(grid, false, projection, alpha, overview);
    }

    /// On a layer above the board, 0 is nothing.
    pub(super) fn cells(
        &mut self,
        grid: &Grid,
        is_layer: bool,
        projection: Projection,
        alpha: f32,
        overview: &mut Overview,
    ) {
        if projection.cell <= 0.0 {
            return;
        }
        // Hexagons reach into the rows and columns beside theirs.
        let overlap = if projection.layout == Layout::Hex { projection.cell } else { 0.0 };
        let clip = self.painter.clip_rect().expand(overlap);
        let (first, last) = (projection.cell_at(clip.min), projection.cell_at(clip.max));
        let (rows, cols) =
            (first.0.max(1)..=last.0.min(grid.rows() as i32), first.1.max(1)..=last.1.min(grid.cols() as i32));
        if is_too_fine(rows.clone().count() * cols.clone().count(), projection) {
            let whole = projection.rect((1, 1)).union(projection.rect((grid.rows() as i32, grid.cols() as i32)));
            return overview.paint(&self.painter, grid, is_layer, &self.manifest.cells, whole, alpha);
        }
        // Cells of one value go together, which makes one draw call for each picture.
        let mut by_value: BTreeMap<i32, Vec<(Rect, bool)>> = BTreeMap::new();
        for cell in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            let value = grid.get(cell).unwrap_or_default();
            if value != 0 || !is_layer {
                by_value.entry(value).or_default().push((projection.rect(cell), (cell.0 + cell.1) % 2 == 1));
            }
        }
        by_value.iter().for_each(|(&value, places)| self.paint(value, places, alpha));
    }

    /// Paints `value` in each place, which comes with its square of the chequer.
    pub fn paint(&mut self, value: i32, places: &[(Rect, bool)], alpha: f32) {
        if let Some(under) = self.manifest.cells.get(&value).and_then(|style| style.under) {
            let [even, odd] = under.map(|colour| self.shade(colour, alpha));
            self.flat(places.iter().map(|&(rect, is_odd)| (rect, if is_odd { odd } else { even })));
        }
        self.paint_without_floor(value, places, alpha);
    }

    pub(super) fn paint_without_floor(&mut self, value: i32, places: &[(Rect, bool)], alpha: f32) {
        let Some(side) = places.first().map(|place| place.0.width()) else { return };
        let Some(style) = self.manifest.cells.get(&value) else {
            self.fill(places, CellShape::Square, self.shade(Colour::FLOOR, alpha));
            return self.label(
                places,
                (value != 0).then(|| value.to_string()),
                0.55 * side,
                self.shade(Colour::INK, alpha),
            );
        };
        if let Some(fill) = style.fill {
            self.fill(places, style.shape, self.shade(fill, alpha));
        }
        let lift = if style.shape == CellShape::Tile && side >= SMALLEST_ROUNDED { lip(side) / 2.0 } else { 0.0 };
        let faces: Vec<(Rect, bool)> =
            places.iter().map(|&(rect, is_odd)| (rect.translate(vec2(0.0, -lift)), is_odd)).collect();
        self.paint_face(style, &faces, alpha);
    }

    /// Its picture and its text.
    pub(super) fn paint_face(&mut self, style: &CellStyle, faces: &[(Rect, bool)], alpha: f32) {
        let side = faces[0].0.width();
        if let Some(picture) = self.picture_now(style) {
            let usual = if matches!(picture, Picture::Emoji(_)) { 0.7 } else { 1.0 };
            let rects: Vec<Rect> = faces
                .iter()
                .map(|face| {
                    Rect::from_center_size(face.0.center(), Vec2::splat(side * style.size.unwrap_or(usual).max(0.0)))
                })
                .collect();
            self.pictures.paint_all(
                &self.painter,
                self.game,
                picture,
                &rects,
                style.pose,
                Color32::WHITE.gamma_multiply(alpha),
            );
        }
        let on_fill = style.fill.map_or(self.shade(Colour::INK, 1.0), |fill| theme::ink_on(self.shade(fill, 1.0)));
        let ink = style.ink.map_or(on_fill, |ink| self.shade(ink, 1.0)).gamma_multiply(alpha);
        self.label(faces, text_of(style), side * style.size.unwrap_or(0.62), ink);
    }

    fn picture_now<'s>(&self, style: &'s CellStyle) -> Option<&'s Picture> {
        if style.animation.is_empty() || style.frames_per_second == 0.0 || form::is_motion_reduced(self.painter.ctx()) {
            return style.picture.as_ref();
        }
        let (context, rate) = (self.painter.ctx(), f64::from(style.frames_per_second));
        let frames = context.input(|input| input.time) * rate;
        context.request_repaint_after_secs(((1.0 - frames.fract()) / rate) as f32);
        style.animation.get(frames as usize % style.animation.len())
    }

    fn fill(&self, places: &[(Rect, bool)], shape: CellShape, colour: Color32) {
        let (side, pixel) = (places[0].0.width(), 1.0 / self.painter.pixels_per_point());
        let (gap, radius) = (((0.04 * side / pixel).round() * pixel).max(pixel), (TILE_CORNER * side).round() as u8);
        let rects = places.iter().map(|place| place.0);
        match shape {
            CellShape::Flat => self.flat(rects.map(|rect| (rect, colour))),
            CellShape::Circle => {
                self.painter.extend(rects.map(|rect| Shape::circle_filled(rect.center(), side / 2.0 - gap, colour)))
            }
            _ if self.manifest.layout == Layout::Hex => {
                let lip = if shape == CellShape::Tile && side >= SMALLEST_ROUNDED { lip(side) } else { 0.0 };
                self.painter
                    .extend(rects.flat_map(|rect| hexagons::tile(rect.shrink(gap), colour, edge_of(colour), lip)));
            }
            _ if side < SMALLEST_ROUNDED => {
                self.flat(rects.map(|rect| (Rect::from_min_max(rect.min + Vec2::splat(pixel), rect.max), colour)))
            }
            CellShape::Square => {
                self.painter.extend(rects.map(|rect| Shape::rect_filled(rect.shrink(gap), radius, colour)))
            }
            CellShape::Tile => {
                let edge = edge_of(colour);
                // A pale tile needs a rim to stand out from a light board.
                let rim = if self.is_dark { 0.0 } else { pixel };
                let both = |rect: Rect| {
                    [
                        Shape::rect_filled(rect, radius, edge),
                        Shape::rect_filled(rect.shrink(rim).with_max_y(rect.bottom() - lip(side)), radius, colour),
                    ]
                };
                self.painter.extend(rects.flat_map(|rect| both(rect.shrink(gap))));
            }
        }
    }

    /// Whole cells, with no gap between them.
    fn flat(&self, places: impl Iterator<Item = (Rect, Color32)>) {
        let mut mesh = Mesh::default();
        for (rect, colour) in places {
            match self.manifest.layout {
                Layout::Square => mesh.add_colored_rect(rect, colour),
                Layout::Hex => hexagons::add_flat(&mut mesh, rect, colour),
            }
        }
        self.painter.add(mesh);
    }

    /// Centres the text's ink in each place, and shrinks text that is too wide.
    fn label(&self, places: &[(Rect, bool)], text: Option<String>, size: f32, ink: Color32) {
        let Some(text) = text.map(|text| self.words.showable(text)) else { return };
        let room = 0.78 * places[0].0.width();
        let fit = |galley: std::sync::Arc<egui::Galley>| {
            if galley.size().x > room {
                lay_out(&self.painter, text.clone(), size * room / galley.size().x)
            } else {
                Some(galley)
            }
        };
        let Some(galley) =
            lay_out(&self.painter, text.clone(), size).and_then(fit).filter(|galley| galley.mesh_bounds.is_positive())
        else {
            return;
        };
        let middle = vec2(galley.size().x / 2.0, galley.mesh_bounds.center().y);
        self.painter.extend(places.iter().map(|place| Shape::galley(place.0.center() - middle, galley.clone(), ink)));
    }
}

/// Whether so many cells of this size are too many to paint one by one.
pub(super) fn is_too_fine(visible: usize, projection: Projection) -> bool {
    visible > MOST_DRAWN || (projection.cell < SMALLEST_DRAWN && visible > MOST_DRAWN / 16)
}

fn edge_of(colour: Color32) -> Color32 {
    colour.lerp_to_gamma(Color32::from_black_alpha(colour.a()), 0.26)
}

/// The darker edge under a raised tile.
fn lip(side: f32) -> f32 {
    (0.07 * side).round()
}

/// A style with nothing else to show shows its character, unless that is a blank.
fn text_of(style: &CellStyle) -> Option<String> {
    let is_bare =
        style.fill.is_none() && style.picture.is_none() && style.under.is_none() && !matches!(style.char, '.' | ' ');
    style.text.clone().or_else(|| is_bare.then(|| style.char.to_string()))
}
