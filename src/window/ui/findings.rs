//! What `check` says about the files that were last saved. It stays on screen until the next save, or until it is closed.

use egui::{Align2, Context, Id, Order};

use super::{icon, theme, widgets};
use crate::model::frame::colour::Colour;
use crate::model::problem::Problem;
use crate::window::text::language::Language;

const MOST_SHOWN: usize = 3;
const BELOW_HEADER: f32 = 56.0;
const WIDTH: f32 = 440.0;

#[derive(Default)]
pub struct Findings {
    found: Vec<Problem>,
    /// How many have been closed.
    closed: usize,
}

impl Findings {
    /// Takes all that has been found so far, and returns what of it is new.
    pub fn take(&mut self, found: Vec<Problem>) -> &[Problem] {
        let known = std::mem::replace(&mut self.found, found).len();
        self.found.get(known..).unwrap_or_default()
    }

    pub fn open(&self) -> &[Problem] {
        self.found.get(self.closed..).unwrap_or_default()
    }

    /// `on_screen` is a fault that the run shows by itself.
    pub fn show(&mut self, context: &Context, words: &Language, on_screen: Option<&Problem>) {
        let shown: Vec<&Problem> = self.open().iter().filter(|problem| Some(*problem) != on_screen).collect();
        if shown.is_empty() {
            return;
        }
        let area = egui::Area::new(Id::new("findings")).order(Order::Foreground);
        let card = widgets::card(context).stroke((2.0, theme::colour(context, Colour::RED))).inner_margin(12);
        let contents = |ui: &mut egui::Ui| {
            ui.set_width(WIDTH.min(context.content_rect().width() - 50.0));
            let heading = |ui: &mut egui::Ui| ui.label(widgets::muted(ui, &words.say("Found in what you saved")));
            let close = |ui: &mut egui::Ui| widgets::icon_button(ui, icon::X, &words.say("Close"), true).clicked();
            let is_closed = egui::Sides::new().show(ui, heading, close).1;
            shown.iter().take(MOST_SHOWN).for_each(|problem| widgets::problem_text(ui, words, problem));
            if shown.len() > MOST_SHOWN {
                let more = (shown.len() - MOST_SHOWN).to_string();
                ui.label(widgets::muted(ui, &words.say_with("And {} more; `gridling check` lists them", &[&more])));
            }
            is_closed
        };
        if area.anchor(Align2::RIGHT_TOP, [-10.0, BELOW_HEADER]).show(context, |ui| card.show(ui, contents).inner).inner
        {
            self.closed = self.found.len();
        }
    }
}
