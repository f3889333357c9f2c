//! A game's status bar, or its score and time if it draws none.

use egui::{Align, Align2, Context, FontId, Layout, Rect, Sense, Ui, vec2};

use super::form::Form;
use super::presentation::Presentation;
use super::{theme, widgets};
use crate::model::frame::colour::Colour;
use crate::model::frame::{Pose, Readout};
use crate::model::manifest::Manifest;
use crate::play::SessionView;
use crate::window::text::fonts;

const HEIGHT: f32 = 44.0;
const TILE_HEIGHT: f32 = 42.0;
const NARROWEST_TILE: f32 = 72.0;
const TILE_GAP: f32 = 4.0;
const TILE_EMOJI: f32 = 15.0;

fn readouts(session_view: &SessionView) -> Vec<Readout> {
    if !session_view.frame().status.is_empty() {
        return session_view.frame().status.clone();
    }
    let plain = |label: &str, value: String| Readout {
        label: label.into(),
        value,
        emoji: None,
        bar: None,
        colour: None,
        keeping: None,
    };
    let (score, seconds) = (session_view.session().score(), session_view.session().time() as u64);
    vec![plain("Score", score.to_string()), plain("Time", format!("{}:{:02}", seconds / 60, seconds % 60))]
}

/// Across the top.
pub fn show(context: &Context, presentation: &mut Presentation, session_view: &SessionView) {
    let panel = egui::TopBottomPanel::top("status").show_separator_line(false);
    if Form::of(context) != Form::Wide {
        let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 2));
        panel.frame(frame).show(context, |ui| show_tiles(ui, presentation, session_view));
        return;
    }
    panel.frame(egui::Frame::new()).exact_height(HEIGHT).show(context, |ui| {
        // Centring needs the width, which is known from the pass before.
        let remembered = ui.id().with("width");
        let width = ui.data(|data| data.get_temp(remembered)).unwrap_or(0.0);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.add_space(((ui.available_width() - width) / 2.0).max(0.0).round());
            let row = ui.horizontal(|ui| {
                readouts(session_view)
                    .iter()
                    .for_each(|readout| show_readout(ui, presentation, session_view.session().manifest(), readout));
            });
            ui.data_mut(|data| data.insert_temp(remembered, row.response.rect.width()));
        });
    });
}

/// For a small screen: rows of equal tiles that fill the width.
pub fn show_tiles(ui: &mut Ui, presentation: &mut Presentation, session_view: &SessionView) {
    let (readouts, width) = (readouts(session_view), ui.available_width() + TILE_GAP);
    let rows = readouts.len().div_ceil(((width / (NARROWEST_TILE + TILE_GAP)) as usize).max(1));
    let (_, area) = ui.allocate_space(vec2(width - TILE_GAP, rows as f32 * (TILE_HEIGHT + TILE_GAP) - TILE_GAP));
    for (row, readouts) in readouts.chunks(readouts.len().div_ceil(rows)).enumerate() {
        let step = vec2(width / readouts.len() as f32, TILE_HEIGHT + TILE_GAP);
        for (column, readout) in readouts.iter().enumerate() {
            let corner = area.min + step * vec2(column as f32, row as f32);
            let tile = Rect::from_min_size(corner, step - egui::Vec2::splat(TILE_GAP));
            paint_tile(ui, presentation, session_view.session().manifest(), readout, tile);
        }
    }
}

fn paint_tile(ui: &Ui, presentation: &mut Presentation, manifest: &Manifest, readout: &Readout, tile: Rect) {
    let (painter, colour) = (ui.painter_at(tile), |colour| theme::colour(ui.ctx(), colour));
    painter.rect_filled(tile, 8, colour(Colour::BOARD));
    if let Some(fraction) = readout.bar {
        let filled = painter.with_clip_rect(tile.with_max_x(tile.left() + tile.width() * fraction));
        filled.rect_filled(tile, 8, colour(readout.colour.unwrap_or(Colour::ACCENT)).gamma_multiply(0.25));
    }
    let label = presentation.words.of_game(manifest, &readout.label);
    let label = widgets::clipped_galley(ui, &label, FontId::proportional(12.5), Colour::MUTED, tile.width() - 4.0, 1);
    painter.galley(tile.center_top() + vec2(-label.size().x / 2.0, 2.0), label, colour(Colour::MUTED));
    let ink = readout.colour.unwrap_or(Colour::INK);
    let value = presentation.words.of_game(manifest, &readout.value.as_str().into());
    let value = widgets::clipped_galley(ui, &value, fonts::bold(16.0), ink, tile.width() - 2.0, 1);
    let mut place = Align2::CENTER_BOTTOM.anchor_size(tile.center_bottom() - vec2(0.0, 2.0), value.size());
    if let Some(emoji) = &readout.emoji
        && place.width() + 2.0 * TILE_EMOJI < tile.width()
    {
        place = place.translate(vec2(TILE_EMOJI / 2.0 + 2.0, 0.0));
        let middle = place.left_center() - vec2(TILE_EMOJI / 2.0 + 4.0, 0.0);
        let square = Rect::from_center_size(middle, egui::Vec2::splat(TILE_EMOJI));
        presentation.pictures.paint_all(&painter, "", emoji, &[square], Pose::UPRIGHT, egui::Color32::WHITE);
    }
    painter.galley(place.min, value, colour(ink));
}

fn show_readout(ui: &mut Ui, presentation: &mut Presentation, manifest: &Manifest, readout: &Readout) {
    let context = ui.ctx().clone();
    let colour_or = |usual| theme::colour(&context, readout.colour.unwrap_or(usual));
    widgets::card(&context).corner_radius(theme::CORNER).inner_margin(egui::Margin::symmetric(12, 6)).show(ui, |ui| {
        ui.set_height(26.0);
        if let Some(emoji) = &readout.emoji {
            presentation.emoji(ui, emoji, 20.0);
        }
        ui.label(widgets::muted(ui, &presentation.words.of_game(manifest, &readout.label)));
        ui.label(
            widgets::strong(&presentation.words.of_game(manifest, &readout.value.as_str().into()), 18.0)
                .color(colour_or(Colour::INK)),
        );
        if let Some(fraction) = readout.bar {
            let (track, _) = ui.allocate_exact_size(vec2(110.0, 8.0), Sense::hover());
            ui.painter().rect_filled(track, 4, theme::raised(&context, 0.5));
            let filled = track.with_max_x(track.left() + track.width() * fraction);
            ui.painter().rect_filled(filled, 4, colour_or(Colour::ACCENT));
        }
    });
}
