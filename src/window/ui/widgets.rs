//! The shell's buttons, switches and text. Each shows keyboard focus by a ring, and its
//! state by a mark as well as a colour.

use std::sync::Arc;

use egui::{
    Color32, Context, FontId, Frame, Galley, Id, Margin, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2,
    vec2,
};

use super::form::{self, Form};
use super::{icon, theme};
use crate::model::frame::colour::Colour;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::play::input::event::Event;
use crate::window::text::fonts;
use crate::window::text::language::Language;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    /// No fill until the pointer is on it.
    Quiet,
    Plain,
    /// Stands on the window's background rather than on a card.
    Card,
    Strong,
}

/// Focus rings show only while the keyboard is what is being used.
pub fn note_input(context: &Context, event: &Event) {
    if matches!(event, Event::Key(_) | Event::Button { .. } | Event::Touch(_)) {
        context.data_mut(|data| data.insert_temp(Id::new("uses keyboard"), matches!(event, Event::Key(_))));
    }
}

pub fn reset_focus(context: &Context) {
    context.memory_mut(|memory| {
        if let Some(id) = memory.focused() {
            memory.surrender_focus(id);
        }
    });
}

/// Gives `response` the keyboard if nothing has it.
pub fn focus_by_default(response: Response) -> Response {
    if response.enabled() && response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}

/// Paints the background of anything that can be pressed, and returns the colour for its text.
pub fn paint_pressable(ui: &Ui, response: &Response, emphasis: Emphasis) -> Color32 {
    let context = ui.ctx();
    let lift = context.animate_bool(response.id, response.hovered()) * 0.6
        + if response.is_pointer_button_down_on() { 0.4 } else { 0.0 };
    let fill = match emphasis {
        Emphasis::Quiet => theme::raised(context, lift).gamma_multiply((lift / 0.6).min(1.0)),
        Emphasis::Card if !theme::is_dark(context) => theme::raised(context, lift - 1.0),
        Emphasis::Plain | Emphasis::Card => theme::raised(context, lift),
        Emphasis::Strong => theme::colour(context, Colour::ACCENT).lerp_to_gamma(Color32::WHITE, 0.2 * lift),
    };
    ui.painter().rect_filled(response.rect, theme::CORNER, fill);
    focus_ring(ui, response);
    if emphasis == Emphasis::Strong {
        theme::ink_on(theme::colour(context, Colour::ACCENT))
    } else {
        ui.visuals().text_color()
    }
}

pub fn focus_ring(ui: &Ui, response: &Response) {
    let uses_keyboard = ui.data(|data| data.get_temp(Id::new("uses keyboard")).unwrap_or(false));
    if !response.has_focus() || !uses_keyboard {
        return;
    }
    ui.painter().rect_stroke(
        response.rect.expand(1.0),
        theme::CORNER + 1,
        Stroke::new(2.0, ui.visuals().text_color()),
        StrokeKind::Outside,
    );
    let scrolled_to = Id::new("scrolled to");
    if ui.data(|data| data.get_temp(scrolled_to)) != Some(response.id) {
        ui.data_mut(|data| data.insert_temp(scrolled_to, response.id));
        response.scroll_to_me(None);
    }
}

pub fn sized_button(ui: &mut Ui, icon: &str, label: &str, emphasis: Emphasis, least_width: f32) -> Response {
    let parts =
        [(icon, FontId::proportional(18.0)), (label, fonts::bold(14.5))].into_iter().filter(|part| !part.0.is_empty());
    let galleys: Vec<_> =
        parts.map(|(text, font)| ui.painter().layout_no_wrap(text.into(), font, Color32::PLACEHOLDER)).collect();
    let content = galleys.iter().map(|galley| galley.size().x + 7.0).sum::<f32>() - 7.0;
    let height = form::button_height(ui.ctx());
    let width = if label.is_empty() { height } else { content + if least_width >= content + 8.0 { 8.0 } else { 26.0 } };
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(least_width), height), Sense::click());
    let ink = paint_pressable(ui, &response, emphasis);
    let mut left = rect.center().x - content / 2.0;
    for galley in galleys {
        let is_icon = !icon.is_empty() && galley.text() == icon;
        let middle = if is_icon { galley.mesh_bounds.center().y } else { galley.size().y / 2.0 };
        ui.painter().galley(egui::pos2(left, rect.center().y - middle), galley.clone(), ink);
        left += galley.size().x + 7.0;
    }
    response
}

/// One whose label is cut short if there is no room for it, and then shown whole on hovering.
pub fn fitted_button(ui: &mut Ui, icon: &str, label: &str, emphasis: Emphasis, least_width: f32) -> Response {
    const AROUND_LABEL: f32 = 52.0;
    let galley = clipped_galley(ui, label, fonts::bold(14.5), Colour::INK, ui.available_width() - AROUND_LABEL, 1);
    let shown: String = galley.rows.iter().flat_map(|row| &row.glyphs).map(|glyph| glyph.chr).collect();
    let response = sized_button(ui, icon, &shown, emphasis, least_width);
    if galley.elided { response.on_hover_text(label) } else { response }
}

pub fn button(ui: &mut Ui, icon: &str, label: &str) -> Response {
    sized_button(ui, icon, label, Emphasis::Plain, 0.0)
}

/// A button as wide as the space. A strong one is the default for the keyboard.
pub fn wide_button(ui: &mut Ui, icon: &str, label: &str, is_strong: bool) -> Response {
    let response =
        sized_button(ui, icon, label, if is_strong { Emphasis::Strong } else { Emphasis::Plain }, ui.available_width());
    if is_strong { focus_by_default(response) } else { response }
}

pub fn icon_button(ui: &mut Ui, icon: &str, tip: &str, is_enabled: bool) -> Response {
    ui.add_enabled(is_enabled, |ui: &mut Ui| sized_button(ui, icon, "", Emphasis::Quiet, 0.0)).on_hover_text(tip)
}

pub fn switch(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    let mut response =
        sized_button(ui, if *is_on { icon::CHECK_SQUARE } else { icon::SQUARE }, label, Emphasis::Quiet, 0.0);
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }
    response
}

/// A row of alternatives. Returns the one that was just chosen.
pub fn choices(ui: &mut Ui, labels: &[String], chosen: Option<usize>) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(6.0);
        for (at, label) in labels.iter().enumerate() {
            let (mark, emphasis) =
                if chosen == Some(at) { (icon::CHECK, Emphasis::Strong) } else { ("", Emphasis::Plain) };
            if sized_button(ui, mark, label, emphasis, 0.0).clicked() {
                clicked = Some(at);
            }
        }
    });
    clicked
}

pub fn text_field(ui: &mut Ui, words: &Language, text: &mut String, hint: &str, width: f32) -> Response {
    // It finds a font for what has been typed.
    words.showable(text.clone());
    let hint = muted(ui, hint);
    let padding = if form::button_height(ui.ctx()) >= form::FINGER_TARGET { 12 } else { 7 };
    ui.add(
        egui::TextEdit::singleline(text)
            .hint_text(hint)
            .char_limit(limits::LINE_BYTES)
            .desired_width(width - 20.0)
            .margin(Margin::symmetric(10, padding)),
    )
}

pub fn muted(ui: &Ui, text: &str) -> RichText {
    RichText::new(text).size(13.5).color(theme::colour(ui.ctx(), Colour::MUTED))
}

pub fn strong(text: &str, size: f32) -> RichText {
    RichText::new(text).font(fonts::bold(size))
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(strong(text, 13.0).color(theme::colour(ui.ctx(), Colour::MUTED)));
}

/// Paints up to `lines` lines of text in `rect`, cut short with an ellipsis, and returns their height.
pub fn clipped_text(ui: &Ui, rect: Rect, text: &str, font: FontId, colour: Colour, lines: usize) -> f32 {
    let galley = clipped_galley(ui, text, font, colour, rect.width(), lines);
    ui.painter().galley(rect.min, galley.clone(), theme::colour(ui.ctx(), colour));
    galley.size().y
}

pub fn clipped_galley(ui: &Ui, text: &str, font: FontId, colour: Colour, width: f32, lines: usize) -> Arc<Galley> {
    let mut job = egui::text::LayoutJob::simple(text.into(), font, theme::colour(ui.ctx(), colour), width);
    job.wrap.max_rows = lines;
    job.wrap.break_anywhere = lines == 1;
    ui.painter().layout_job(job)
}

pub fn card(context: &Context) -> Frame {
    let margin = if Form::of(context) == Form::Wide { 18 } else { 12 };
    Frame::new().fill(theme::colour(context, Colour::BOARD)).corner_radius(14).inner_margin(margin)
}

/// File, line, message and the source line.
pub fn problem_text(ui: &mut Ui, words: &Language, problem: &Problem) {
    let place =
        problem.file.clone().unwrap_or_default() + &problem.line.map(|line| format!(":{line}")).unwrap_or_default();
    let heading = format!("{}  {}", icon::WARNING, words.showable(place));
    ui.add(egui::Label::new(strong(&heading, 14.5).color(theme::colour(ui.ctx(), Colour::RED))).wrap());
    ui.add(egui::Label::new(words.say(&problem.message)).wrap());
    if let Some(line) = &problem.source_line {
        let code = Frame::new().fill(theme::colour(ui.ctx(), Colour::BACKGROUND)).corner_radius(6).inner_margin(8);
        code.show(ui, |ui| ui.add(egui::Label::new(RichText::new(words.showable(line.clone())).monospace()).wrap()));
    }
}
