//! On a phone that lies on its side, the bars stand beside the board, which gets all the height.

use egui::{Align, Context, Frame, Layout, Ui};

use super::intent::Intent;
use super::pad::Pad;
use super::{buttons, chrome, story, values};
use crate::play::{Play, RunController};
use crate::window::route::Route;
use crate::window::text::language::Language;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::{icon, status, widgets};

const WIDTH: f32 = 168.0;
const ROOM_FOR_KEYS: f32 = 104.0;

fn column<R>(context: &Context, panel: egui::SidePanel, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let panel = panel.frame(Frame::new().inner_margin(8)).exact_width(WIDTH).resizable(false);
    let spaced = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 6.0);
        contents(ui)
    };
    panel.show_separator_line(false).show(context, spaced).inner
}

/// The run's buttons and status. Returns the room that is left for [`show_keys`].
pub fn show_status(
    context: &Context,
    presentation: &mut Presentation,
    controller: &RunController,
) -> (Option<Intent>, Ui) {
    column(context, egui::SidePanel::right("status column"), |ui| {
        let buttons = ui.horizontal(|ui| {
            let is_back = widgets::icon_button(ui, icon::ARROW_LEFT, &presentation.words.say("Back"), true).clicked();
            let from_right = Layout::right_to_left(Align::Center);
            let chosen =
                ui.with_layout(from_right, |ui| chrome::show_run_buttons(ui, &presentation.words, controller, 2));
            chosen.inner.or(is_back.then_some(Intent::go(Route::Back)))
        });
        if controller.awaited_player().is_none() {
            status::show_tiles(ui, presentation, controller.session_view());
        }
        egui::ScrollArea::vertical().max_height(ui.available_height() - ROOM_FOR_KEYS).show(ui, |ui| {
            if let Some(note) = chrome::note(ui, &presentation.words, controller) {
                ui.label(note.size(13.5));
            }
            story::show_texts(ui, &presentation.words, controller.session());
        });
        let rest = egui::UiBuilder::new().max_rect(ui.max_rect()).layout(Layout::bottom_up(Align::Min));
        (buttons.inner, ui.new_child(rest))
    })
}

/// Under the thumbs: the arrows and the values on the left, and the rest at the foot of `right`.
pub fn show_keys(right: &mut Ui, words: &Language, play: &Play, pad: &mut Pad) -> Option<Intent> {
    let (controller, mut written) = (play.controller(), None);
    let has_values = play.session().manifest().writing().is_some() && controller.outcome().is_none();
    if pad.has_arrows() || has_values {
        column(right.ctx(), egui::SidePanel::left("arrows column"), |ui| {
            let (session, manifest) = (controller.session(), controller.session().manifest());
            ui.add(egui::Label::new(widgets::strong(&words.of_game(manifest, &manifest.title), 20.0)).truncate());
            ui.add(egui::Label::new(widgets::muted(ui, &chrome::subtitle(words, session))).truncate());
            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                if pad.has_arrows() {
                    pad.show_arrows(ui);
                }
                written = values::show(ui, words, play, ui.available_height());
            });
        });
    }
    pad.show_rest(right);
    buttons::show_in_rows(right, words, controller).or(written)
}
