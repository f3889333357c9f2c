//! The pad of values to write in the selected cell, with its eraser and its pencil.

use egui::{Context, Frame, Margin, Rect, Sense, Ui, Vec2, vec2};

use super::intent::Intent;
use crate::model::frame::board::text_of_value;
use crate::model::run::snapshot::Status;
use crate::play::Play;
use crate::window::text::fonts;
use crate::window::text::language::Language;
use crate::window::ui::icon;
use crate::window::ui::widgets::{self, Emphasis};

const GAP: f32 = 5.0;
const HEIGHT: f32 = 44.0;
const NARROWEST: f32 = 44.0;
const WIDEST: f32 = 56.0;

/// Across the foot of the screen.
pub fn show_panel(context: &Context, words: &Language, play: &Play) -> Option<Intent> {
    play.session().manifest().writing()?;
    let frame = Frame::new().inner_margin(Margin { left: 10, right: 10, top: 6, bottom: 6 });
    let panel = egui::TopBottomPanel::bottom("values").frame(frame).show_separator_line(false);
    panel.show(context, |ui| show(ui, words, play, f32::INFINITY)).inner
}

/// In as few equal rows as fit the width. They are lower if they would pass `most_height`.
pub fn show(ui: &mut Ui, words: &Language, play: &Play, most_height: f32) -> Option<Intent> {
    let manifest = play.session().manifest();
    let of_value = |&value: &i32| (Intent::Write(value), words.showable(text_of_value(manifest, value)), String::new());
    let mut keys: Vec<(Intent, String, String)> =
        play.session().snapshot().in_play(&manifest.writing()?.values).iter().map(of_value).collect();
    keys.push((Intent::Write(0), icon::ERASER.into(), words.say("Erase")));
    keys.push((Intent::Pencil, icon::PENCIL_SIMPLE.into(), words.say("Pencil marks on or off")));
    let width = ui.available_width() + GAP;
    let rows = keys.len().div_ceil(((width / (NARROWEST + GAP)) as usize).max(1));
    let columns = keys.len().div_ceil(rows);
    let step = vec2((width / columns as f32).min(WIDEST + GAP), ((most_height + GAP) / rows as f32).min(HEIGHT + GAP));
    let (_, area) = ui.allocate_space(vec2(width, step.y * rows as f32) - Vec2::splat(GAP));
    let first = area.min + vec2((width - step.x * columns as f32) / 2.0, 0.0);
    let mut chosen = None;
    for (at, (intent, text, tip)) in keys.into_iter().enumerate() {
        let rect = Rect::from_min_size(
            first + step * vec2((at % columns) as f32, (at / columns) as f32),
            step - Vec2::splat(GAP),
        );
        let sense = if play.session().status() == Status::Playing { Sense::CLICK } else { Sense::hover() };
        let response = ui.interact(rect, ui.id().with(("value", at)), sense);
        let is_on = matches!(intent, Intent::Pencil) && play.is_pencil();
        let ink = widgets::paint_pressable(ui, &response, if is_on { Emphasis::Strong } else { Emphasis::Plain });
        let size = if play.is_pencil() && tip.is_empty() { 13.0 } else { 21.0 };
        let galley = ui.painter().layout_no_wrap(text, fonts::bold(size), ink);
        ui.painter().galley(rect.center() - galley.mesh_bounds.center().to_vec2(), galley, ink);
        if (if tip.is_empty() { response } else { response.on_hover_text(tip) }).clicked() {
            chosen = Some(intent);
        }
    }
    chosen
}
