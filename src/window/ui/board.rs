//! A run on screen: its board, and the cursor on it.

use egui::{Rangef, Rect, Ui};

use super::presentation::Presentation;
use super::theme;
use crate::model::frame::colour::Colour;
use crate::model::frame::view::View;
use crate::model::manifest::layout::{Layout, hexagon};
use crate::model::manifest::site::Place;
use crate::play::SessionView;
use crate::play::view::camera::{self, Camera, Projection};
use crate::window::paint::Overviews;

/// For a run that is only watched, and so is never zoomed.
pub fn fit(ui: &Ui, area: Rect, view: View) -> Projection {
    Camera::default().fit(area, view, ui.pixels_per_point())
}

pub fn paint(
    mut painter: egui::Painter,
    presentation: &mut Presentation,
    session_view: &SessionView,
    projection: Projection,
    overviews: &mut Overviews,
) {
    let (session, view) = (session_view.session(), session_view.frame().view);
    let (game, manifest) = (&session.spec().game, session.manifest());
    presentation.canvas(painter.clone(), projection, game, manifest).backdrop();
    if view.is_chosen {
        // What swells at the edge may use the margin, unless that would show a sliver of the next cells.
        let board = View::of_board(session.board(), view.layout).bounds();
        let is_whole = !view.is_following && (session.board().is_none() || view.bounds().contains_rect(board));
        painter.shrink_clip_rect(projection.view.expand(if is_whole { camera::MARGIN } else { 0.0 }));
    }
    presentation.canvas(painter, projection, game, manifest).frame(session_view.frame(), overviews);
}

pub fn paint_cursor(painter: &egui::Painter, place: Rect, layout: Layout) {
    paint_rings(painter, place, layout, (2.5, Colour::INK));
}

pub fn paint_selection(painter: &egui::Painter, place: Rect, layout: Layout) {
    paint_rings(painter, place.shrink(2.0), layout, (3.0, Colour::ACCENT));
}

pub fn paint_hint(painter: &egui::Painter, place: Rect, layout: Layout) {
    paint_rings(painter, place.shrink(3.0), layout, (4.5, Colour::GOLD));
}

pub const FAINT_HIGHLIGHT: f32 = 0.2;
pub const STRONG_HIGHLIGHT: f32 = 0.45;

/// A wash of gold over some places.
pub fn paint_highlight(
    painter: &egui::Painter,
    projection: Projection,
    places: impl Iterator<Item = Place>,
    strength: f32,
) {
    let colour = theme::colour(painter.ctx(), Colour::GOLD).gamma_multiply(strength);
    for (site, at) in indexmap::IndexSet::<Place>::from_iter(places) {
        let place = projection.place(site.bounds(at, projection.layout)).shrink(1.0);
        painter.rect_filled(place, corner(place), colour);
    }
}

/// Two, so that they show on any colour.
fn paint_rings(painter: &egui::Painter, place: Rect, layout: Layout, inner: (f32, Colour)) {
    for (width, colour) in [(inner.0 + 2.5, Colour::BACKGROUND), inner] {
        let stroke = (width, theme::colour(painter.ctx(), colour));
        match layout {
            Layout::Hex => {
                painter.add(egui::Shape::closed_line(hexagon(place.center(), place.width() + 2.0).into(), stroke))
            }
            Layout::Square => painter.rect_stroke(place.expand(1.0), corner(place), stroke, egui::StrokeKind::Middle),
        };
    }
}

/// A ring that is wider than a finger, which tells that to lift it now is a long press.
pub fn paint_long_press(painter: &egui::Painter, at: egui::Pos2) {
    for (width, colour) in [(7.0, Colour::BACKGROUND), (4.0, Colour::ACCENT)] {
        painter.circle_stroke(at, 46.0, (width, theme::colour(painter.ctx(), colour)));
    }
}

/// Tells that what is under the mouse can be clicked.
pub fn paint_hover(painter: &egui::Painter, place: Rect) {
    let stroke = (2.0, theme::colour(painter.ctx(), Colour::INK).gamma_multiply(0.45));
    painter.rect_stroke(place, corner(place), stroke, egui::StrokeKind::Outside);
}

fn corner(place: Rect) -> u8 {
    (0.16 * place.size().min_elem()) as u8
}

/// Thin bars along the foot and the side of `area`, which tell how much of a zoomed board is in sight.
pub fn paint_extent(painter: &egui::Painter, area: Rect, board: Rect) {
    let seen = |board: Rangef, area: Rangef| {
        let along = |at: f32| egui::remap_clamp(at, board, area.shrink(4.0));
        (board.span() > area.span() + 1.0).then(|| Rangef::new(along(area.min), along(area.max)))
    };
    let stroke = (4.0, theme::colour(painter.ctx(), Colour::INK).gamma_multiply(0.7));
    if let Some(across) = seen(board.x_range(), area.x_range()) {
        painter.hline(across, area.bottom() - 3.0, stroke);
    }
    if let Some(down) = seen(board.y_range(), area.y_range()) {
        painter.vline(area.right() - 3.0, down, stroke);
    }
}
