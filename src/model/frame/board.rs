//! The items that show a board: its layers, the things that glide over them, and pencil marks.

use std::sync::Arc;

use super::colour::Colour;
use super::motion::Motion;
use super::{Figure, Item, Look};
use crate::grid::Grid;
use crate::model::manifest::Manifest;
use crate::model::manifest::layout::{Layout, Point};
use crate::model::manifest::map::default_char;
use crate::model::manifest::site::{Place, Site, size_of_grid};
use crate::model::run::snapshot::Snapshot;

/// Of a cell, the part that its pencil marks share.
const MARKS_SIZE: f32 = 0.86;

/// The grid of the layer `index`, with its first cell at `at`, and then what is gliding on it.
pub fn layer(
    manifest: &Manifest,
    index: usize,
    grid: &Grid,
    motions: &[(Arc<Motion>, f32)],
    at: Point,
    look: Look,
) -> Vec<Item> {
    let mut grid = grid.clone();
    motions.iter().for_each(|(motion, gone)| motion.hold_back(*gone, index, &mut grid));
    let figure = if index == 0 { Figure::Grid(grid) } else { Figure::Layer(grid, manifest.layers[index].site) };
    let moving = motions.iter().filter(|(motion, _)| motion.layer == index).map(|(motion, gone)| {
        let (value, (row, col)) = motion.after(*gone);
        let at = (at.0 + (row - 1.0) * look.width, at.1 + (col - 1.0) * look.width);
        Item { figure: Figure::Moving(value), at, look }
    });
    [Item { figure, at, look }].into_iter().chain(moving).collect()
}

/// Each mark has its own place in a cell. A cell that holds a value shows none.
pub fn marks(manifest: &Manifest, run: &Snapshot) -> Vec<Item> {
    let Some(((board, marks), action)) = run.board().zip(run.marks.as_ref()).zip(manifest.writing()) else {
        return Vec::new();
    };
    let values = run.in_play(&action.values);
    let across = (values.len() as f32).sqrt().ceil().max(2.0);
    let step = MARKS_SIZE / across;
    let look = Look { colour: Colour::MUTED, ..Look::sized(0.92 * step) };
    let mut items = Vec::new();
    for cell in Site::Cell.all(size_of_grid(marks)).filter(|&cell| board.get(cell) == Some(0)) {
        let bits = marks.get(cell).unwrap_or_default();
        for (place, &value) in values.iter().enumerate().filter(|(_, value)| bits >> **value & 1 == 1) {
            let offset = |along: f32| (along - (across - 1.0) / 2.0) * step;
            let (down, right) = ((place as f32 / across).floor(), place as f32 % across);
            let at = (cell.0 as f32 + offset(down), cell.1 as f32 + offset(right));
            items.push(Item { figure: Figure::Text(text_of_value(manifest, value).as_str().into()), at, look });
        }
    }
    items
}

/// A red tint and outline on each place that breaks a logic puzzle's rule.
pub fn faults(places: impl Iterator<Item = Place>) -> Vec<Item> {
    let items = |(site, at): Place| {
        let size = site.bounds(at, Layout::Square).size() - emath::Vec2::splat(0.08);
        let look = Look { colour: Colour::RED, width: size.x, height: size.y, radius: 0.1, ..Look::sized(1.0) };
        [Look { alpha: 0.22, ..look }, Look { outline: 0.05, ..look }].map(|look| Item {
            figure: Figure::Rect,
            at: site.point(at),
            look,
        })
    };
    indexmap::IndexSet::<Place>::from_iter(places).into_iter().flat_map(items).collect()
}

/// As a pencil mark and a key of the pad show it.
pub fn text_of_value(manifest: &Manifest, value: i32) -> String {
    let style = manifest.cells.get(&value);
    let char = || style.map_or_else(|| default_char(value), |style| style.char).to_string();
    style.and_then(|style| style.text.clone()).unwrap_or_else(char)
}
