//! The frame of a screen: its header, its scrolling column, its tiles and its side cards.

use egui::{Align, Context, Frame, Id, Key, Layout, Margin, Rect, Ui, Vec2, vec2};

use super::form::{self, Form};
use super::icon;
use super::widgets::{card, clipped_text, icon_button, muted, strong};
use crate::model::frame::colour::Colour;
use crate::window::route::Route;
use crate::window::text::fonts;
use crate::window::text::language::Language;

/// The screen on top: a number of its own, and when it was first shown.
#[derive(Clone, Copy)]
struct Arrival {
    screen: usize,
    since: Option<f64>,
    has_way_back: bool,
}

/// The first screen does not fade in.
const FIRST: Arrival = Arrival { screen: 0, since: Some(f64::MIN), has_way_back: true };

pub fn note_new_screen(context: &Context, screen: usize, has_way_back: bool) {
    let since = if screen == FIRST.screen { FIRST.since } else { None };
    context.data_mut(|data| data.insert_temp(Id::NULL, Arrival { screen, since, has_way_back }));
}

/// The bar across the top: a way back, a title, and `controls` from the right.
pub fn header(
    context: &Context,
    words: &Language,
    title: &str,
    subtitle: &str,
    controls: impl FnOnce(&mut Ui),
) -> Option<Route> {
    let (is_tall, has_large_buttons) =
        (Form::of(context) == Form::Tall, form::button_height(context) >= form::FINGER_TARGET);
    let has_way_back = context.data(|data| data.get_temp(Id::NULL)).unwrap_or(FIRST).has_way_back;
    let margin = Margin::symmetric(if is_tall { 4 } else { 12 }, if has_large_buttons { 4 } else { 8 });
    let frame = Frame::new().inner_margin(margin);
    let panel = egui::TopBottomPanel::top("header").frame(frame).exact_height(54.0).show_separator_line(false);
    let mut is_back = false;
    panel.show(context, |ui| {
        ui.horizontal_centered(|ui| {
            if has_way_back {
                is_back = icon_button(ui, icon::ARROW_LEFT, &words.say("Back"), true).clicked();
            } else {
                ui.add_space(10.0);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                controls(ui);
                if is_tall && !subtitle.is_empty() {
                    let (room, _) = ui.allocate_exact_size(ui.available_size(), egui::Sense::hover());
                    clipped_text(ui, room, title, fonts::bold(18.0), Colour::INK, 1);
                    let below = room.translate(vec2(0.0, 25.0));
                    clipped_text(ui, below, subtitle, egui::FontId::proportional(13.5), Colour::MUTED, 1);
                    return;
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 12.0;
                    ui.add(egui::Label::new(strong(title, 20.0)).truncate());
                    ui.add(egui::Label::new(muted(ui, subtitle).size(15.0)).truncate());
                });
            });
        });
    });
    is_back.then_some(Route::Back)
}

/// The rest of the window as one scrolling column of at most `width`. It fades in on a new screen.
pub fn column(context: &Context, width: f32, contents: impl FnOnce(&mut Ui)) {
    let now = context.input(|input| input.time);
    let (screen, since) = context.data_mut(|data| {
        let arrival = data.get_temp_mut_or(Id::NULL, FIRST);
        (arrival.screen, *arrival.since.get_or_insert(now))
    });
    let opacity = if form::is_motion_reduced(context) { 1.0 } else { (0.3 + (now - since) / 0.2).min(1.0) as f32 };
    if opacity < 1.0 {
        context.request_repaint();
    }
    egui::CentralPanel::default().frame(Frame::new()).show(context, |ui| {
        ui.set_opacity(opacity);
        let scrolling = egui::ScrollArea::vertical().id_salt(screen).auto_shrink(false);
        let source = egui::scroll_area::ScrollSource { drag: form::has_touch(context), ..Default::default() };
        scrolling.scroll_source(source).show(ui, |ui| {
            scroll_by_keys(ui);
            let margins = if Form::of(context) == Form::Wide { 40.0 } else { 20.0 };
            let width = width.min(ui.available_width() - margins);
            let corner = ui.cursor().min + vec2((ui.available_width() - width) / 2.0, 6.0);
            let room = Rect::from_min_size(corner, vec2(width, ui.available_height()));
            ui.scope_builder(egui::UiBuilder::new().max_rect(room), |ui| {
                contents(ui);
                ui.add_space(16.0);
            });
        });
    });
}

/// Page Up, Page Down, Home and End, unless a text field has the keyboard.
fn scroll_by_keys(ui: &Ui) {
    const PAGE: f32 = 0.85;
    const ALL: f32 = 1e4;
    let is_typing =
        ui.memory(|memory| memory.focused()).is_some_and(|id| egui::TextEdit::load_state(ui.ctx(), id).is_some());
    for (key, pages) in [(Key::PageUp, PAGE), (Key::PageDown, -PAGE), (Key::Home, ALL), (Key::End, -ALL)] {
        if ui.input(|input| input.key_pressed(key)) && !(is_typing && pages.abs() == ALL) {
            let points = vec2(0.0, pages * ui.clip_rect().height());
            ui.scroll_with_delta_animation(points, egui::style::ScrollAnimation::none());
        }
    }
}

/// Lays `count` things out in as many equal columns of at least `least_width` as fit, and returns how many those are.
pub fn tiles(
    ui: &mut Ui,
    count: usize,
    least_width: f32,
    height: impl Fn(f32) -> f32,
    mut add: impl FnMut(&mut Ui, usize, Rect),
) -> usize {
    const GAP: f32 = 14.0;
    let columns = (((ui.available_width() + GAP) / (least_width + GAP)) as usize).max(1);
    let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
    let step = vec2(width, height(width).floor()) + Vec2::splat(GAP);
    let (_, area) =
        ui.allocate_space(vec2(ui.available_width(), (count.div_ceil(columns) as f32 * step.y - GAP).max(0.0)));
    for at in 0..count {
        let rect = Rect::from_min_size(
            area.min.round() + step * vec2((at % columns) as f32, (at / columns) as f32),
            step - Vec2::splat(GAP),
        );
        // The rows just out of sight are kept, so that the arrow keys can reach them.
        if ui.clip_rect().expand(2.0 * step.y).intersects(rect) {
            add(ui, at, rect);
        }
    }
    columns
}

/// A full-height card in a side panel, scrolling if it must. `gaps` are around the card.
pub fn side_card<R>(context: &Context, panel: egui::SidePanel, gaps: Margin, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let scrolling = |ui: &mut Ui| egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents).inner;
    let panel = panel.frame(Frame::new().inner_margin(gaps)).show_separator_line(false);
    panel.show(context, |ui| card(context).inner_margin(14).show(ui, scrolling).inner).inner
}

/// What a side card becomes where there is no width for one: a card across the foot, `share` of the screen high.
pub fn foot_card<R>(context: &Context, name: &'static str, share: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let scrolling = |ui: &mut Ui| egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents).inner;
    let panel = egui::TopBottomPanel::bottom(Id::new((name, "foot"))).frame(Frame::new().inner_margin(8));
    let panel = panel.exact_height((share * context.content_rect().height()).round()).show_separator_line(false);
    panel.show(context, |ui| card(context).inner_margin(12).show(ui, scrolling).inner).inner
}
