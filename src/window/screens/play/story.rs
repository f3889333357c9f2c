//! What a level has to say: its message, or once it is won, its last words.

use egui::{Context, Frame, Margin, RichText, Ui};

use crate::session::Session;
use crate::window::text::language::Language;
use crate::window::ui::form::Form;

const WIDEST: f32 = 760.0;
/// Of the screen's height. A longer text scrolls.
const TALLEST_SHARE: f32 = 0.3;

/// Above the board.
pub fn show(context: &Context, words: &Language, session: &Session) {
    if session.story().is_empty() {
        return;
    }
    let panel = egui::TopBottomPanel::top("story").frame(Frame::new().inner_margin(Margin::symmetric(12, 4)));
    panel.show_separator_line(false).show(context, |ui| {
        let tallest = TALLEST_SHARE * context.content_rect().height();
        egui::ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
            ui.vertical_centered(|ui| {
                ui.set_max_width(WIDEST.min(ui.available_width()));
                show_texts(ui, words, session);
            });
        });
    });
}

pub fn show_texts(ui: &mut Ui, words: &Language, session: &Session) {
    let size = if Form::of(ui.ctx()) == Form::Wide { 16.5 } else { 13.5 };
    for text in session.story() {
        ui.label(RichText::new(words.of_game(session.manifest(), text)).size(size));
    }
}
