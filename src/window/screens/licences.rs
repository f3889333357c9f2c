//! The licences of the game, and of all that it runs on.

use egui::{Context, FontId, Sense, vec2};

use crate::content::archive::licences;
use crate::model::frame::colour::Colour;
use crate::window::route::Route;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{form, page};

#[derive(Default)]
pub struct Licences {
    /// The one whose text is shown.
    open: Option<usize>,
}

impl Licences {
    pub fn show(&mut self, context: &Context, presentation: &Presentation) -> Option<Route> {
        let route = page::header(context, &presentation.words, &presentation.words.say("Licences"), "", |_| ());
        page::column(context, 760.0, |ui| {
            for (at, (covered, text)) in licences::of(&presentation.capabilities.notices).enumerate() {
                let size = vec2(ui.available_width(), form::FINGER_TARGET);
                let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                widgets::paint_pressable(ui, &response, Emphasis::Card);
                let inside = rect.shrink(12.0);
                let name = presentation.words.showable(covered.trim_start_matches("licences/").into());
                widgets::clipped_text(ui, inside, &name, FontId::proportional(15.0), Colour::INK, 1);
                if response.clicked() {
                    self.open = (self.open != Some(at)).then_some(at);
                }
                if self.open == Some(at) {
                    ui.label(widgets::muted(ui, &presentation.words.showable(format!("{covered}\n\n{text}"))));
                }
            }
        });
        route
    }
}
