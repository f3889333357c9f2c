//! The buttons under the board: the game's own, and those that `game.search` brings.

use egui::{Align, Layout, Ui};

use super::intent::Intent;
use crate::model::manifest::Action;
use crate::model::run::snapshot::Status;
use crate::play::{Request, RunController};
use crate::window::text::language::Language;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{form, icon};

const NARROWEST: f32 = 70.0;
const USUAL_WIDTH: f32 = 84.0;

struct Button {
    intent: Intent,
    mark: &'static str,
    label: String,
    tip: String,
    is_enabled: bool,
}

fn list(words: &Language, controller: &RunController) -> Vec<Button> {
    let (manifest, assistant) = (controller.session().manifest(), controller.assistant());
    let is_enabled = controller.session().status() == Status::Playing && !assistant.is_computers_turn();
    let own = |(number, (action, _)): (usize, (&Action, _))| Button {
        intent: Intent::Button(number),
        mark: "",
        label: words.of_game(manifest, &action.label),
        tip: words.of_game(manifest, &action.help),
        is_enabled,
    };
    let of_host = |request, mark, label: &str, tip: &str| Button {
        intent: Intent::Request(request),
        mark,
        label: words.say(label),
        tip: words.say(tip),
        is_enabled,
    };
    let mut buttons: Vec<Button> = manifest.buttons().enumerate().map(own).collect();
    if manifest.search.is_declared {
        buttons.push(of_host(Request::Hint, icon::LIGHTBULB, "Hint", "Show the best move; the run is then unranked"));
    }
    if assistant.is_showing() {
        buttons.push(of_host(Request::ShowMe, icon::STOP, "Stop", "Stop"));
    } else if manifest.search.is_declared && manifest.search.is_puzzle() {
        buttons.push(of_host(Request::ShowMe, icon::PLAY, "Show me", "Play the solution; the run is then unranked"));
    }
    buttons
}

/// In a row whose layout goes from right to left.
pub fn show_from_right(ui: &mut Ui, words: &Language, controller: &RunController) -> Option<Intent> {
    let mut chosen = None;
    for button in list(words, controller).into_iter().rev() {
        chosen = show(ui, button, USUAL_WIDTH).or(chosen);
    }
    chosen
}

/// In rows that fill the width.
pub fn show_in_rows(ui: &mut Ui, words: &Language, controller: &RunController) -> Option<Intent> {
    let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    let (mut buttons, mut chosen) = (list(words, controller), None);
    let narrowest = if buttons.iter().any(|button| !button.mark.is_empty()) { 1.5 * NARROWEST } else { NARROWEST };
    while !buttons.is_empty() {
        let count = (((width + gap) / (narrowest + gap)) as usize).clamp(1, buttons.len());
        let (each, size) = ((width + gap) / count as f32 - gap, egui::vec2(width, form::button_height(ui.ctx())));
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            for button in buttons.drain(..count) {
                chosen = show(ui, button, each).or(chosen.take());
            }
        });
    }
    chosen
}

fn show(ui: &mut Ui, button: Button, width: f32) -> Option<Intent> {
    let widget = |ui: &mut Ui| widgets::sized_button(ui, button.mark, &button.label, Emphasis::Plain, width);
    ui.add_enabled(button.is_enabled, widget).on_hover_text(button.tip).clicked().then_some(button.intent)
}
