//! The shapes of a hexagonal cell. Each takes the square that the cell is as wide as.

use egui::epaint::PathStroke;
use egui::{Color32, Mesh, Rect, Shape};

use crate::model::manifest::layout::hexagon;

/// Its edges are not smoothed, so that no seam shows between neighbours.
pub fn add_flat(mesh: &mut Mesh, place: Rect, colour: Color32) {
    let first = mesh.vertices.len() as u32;
    for corner in hexagon(place.center(), place.width()) {
        mesh.colored_vertex(corner, colour);
    }
    for corner in first + 1..first + 5 {
        mesh.add_triangle(first, corner, corner + 1);
    }
}

/// With a `lip` of the colour `edge` along its foot, unless that is 0.
pub fn tile(place: Rect, colour: Color32, edge: Color32, lip: f32) -> impl Iterator<Item = Shape> {
    let whole = hexagon(place.center(), place.width());
    let mut face = whole;
    for corner in &mut face[2..5] {
        corner.y -= lip;
    }
    let base = (lip > 0.0).then(|| Shape::convex_polygon(whole.into(), edge, PathStroke::NONE));
    base.into_iter().chain([Shape::convex_polygon(face.into(), colour, PathStroke::NONE)])
}
