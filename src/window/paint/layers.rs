//! Paints the layers above a board. An edge's `fill` is a line, and a corner's is a dot.

use std::collections::BTreeMap;

use egui::{Rect, Shape, Vec2};

use super::cells::{CellPainter, is_too_fine};
use super::overview::Overview;
use crate::grid::{Cell, Grid};
use crate::model::frame::colour::Colour;
use crate::model::manifest::site::Site;
use crate::play::view::camera::Projection;

/// In cells.
const LINE_THICKNESS: f32 = 0.14;
const DOT_SIZE: f32 = 0.24;

impl CellPainter<'_> {
    pub fn layer(&mut self, grid: &Grid, site: Site, projection: Projection, alpha: f32, overview: &mut Overview) {
        if site == Site::Cell {
            return self.cells(grid, true, projection, alpha, overview);
        }
        let clip = self.painter.clip_rect().expand(projection.cell);
        let (first, last) = (projection.cell_at(clip.min), projection.cell_at(clip.max));
        let per_cell = if site == Site::Edge { 2 } else { 1 };
        let within = |first: i32, last: i32, side: usize| {
            first.saturating_mul(per_cell).max(1)..=last.saturating_mul(per_cell).min(side as i32)
        };
        let (rows, cols) = (within(first.0, last.0, grid.rows()), within(first.1, last.1, grid.cols()));
        if is_too_fine(rows.clone().count() * cols.clone().count() / (per_cell * per_cell) as usize, projection) {
            return;
        }
        let mut by_value: BTreeMap<i32, Vec<Cell>> = BTreeMap::new();
        for at in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
            if let Some(value) =
                grid.get(at).filter(|&value| value != 0 && (site != Site::Edge || (at.0 + at.1) % 2 == 1))
            {
                by_value.entry(value).or_default().push(at);
            }
        }
        by_value.iter().for_each(|(&value, places)| self.between_cells(value, site, places, projection, alpha));
    }

    pub fn between_cells(&mut self, value: i32, site: Site, places: &[Cell], projection: Projection, alpha: f32) {
        let style = self.manifest.cells.get(&value);
        let face = style.filter(|style| style.picture.is_some() || style.text.is_some());
        let middle = |&at: &Cell| projection.point(site.point(at));
        if let Some(fill) = style.and_then(|style| style.fill).or(face.is_none().then_some(Colour::INK)) {
            let usual = if site == Site::Edge { LINE_THICKNESS } else { DOT_SIZE };
            let own = style.and_then(|style| style.size).filter(|_| face.is_none());
            let (thickness, colour) = ((own.unwrap_or(usual) * projection.cell).max(1.0), self.shade(fill, alpha));
            let shape = |at: &Cell| {
                let way = if at.0 % 2 == 1 { Vec2::X } else { Vec2::Y };
                let length = if site == Site::Edge { way * projection.cell } else { Vec2::ZERO };
                Shape::rect_filled(
                    Rect::from_center_size(middle(at), length + Vec2::splat(thickness)),
                    thickness / 2.0,
                    colour,
                )
            };
            self.painter.extend(places.iter().map(shape));
        }
        if let Some(style) = face {
            let faces =
                places.iter().map(|at| (Rect::from_center_size(middle(at), Vec2::splat(projection.cell)), false));
            self.paint_face(style, &Vec::from_iter(faces), alpha);
        }
    }
}
