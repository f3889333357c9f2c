//! Brief messages at the top of the window. They are given in English, and translated as they are shown.

use std::io::Write;

use egui::{Align2, Context, Frame, Id, Order, RichText};

use super::form::Form;
use super::{icon, theme};
use crate::model::frame::colour::Colour;
use crate::model::problem::Problem;
use crate::model::text::fill;
use crate::window::text::language::Language;

const MOST_NOTICES: usize = 3;
const WARNING_SECONDS: f64 = 7.0;
const IN_HEADER: f32 = 8.0;
const BELOW_HEADER: f32 = 54.0;
const FADE_SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    last_warning: String,
}

struct Notice {
    text: String,
    is_warning: bool,
    /// Set when it is first shown.
    until: Option<f64>,
}

impl Notices {
    pub fn notify(&mut self, phrase: &str, parts: &[&str]) {
        self.post(fill(phrase, parts), false);
    }

    /// Shows a fault for longer, and prints it. One that keeps happening is told once.
    pub fn warn(&mut self, fault: impl ToString) {
        let text = fault.to_string();
        if self.last_warning != text {
            writeln!(std::io::stderr(), "{text}").ok();
            self.last_warning.clone_from(&text);
            self.post(text, true);
        }
    }

    /// Shows why something that the player asked for did not happen, every time.
    pub fn complain(&mut self, fault: impl ToString) {
        self.last_warning.clear();
        self.warn(fault);
    }

    /// Prints a fault that a screen shows by itself, and takes down the good news that it makes stale.
    pub fn note_fault(&mut self, problem: &Problem) {
        writeln!(std::io::stderr(), "{problem}").ok();
        self.shown.retain(|notice| notice.is_warning);
    }

    pub fn show(&mut self, context: &Context, words: &Language) {
        let now = context.input(|input| input.time);
        self.shown.retain(|notice| notice.until.is_none_or(|until| until > now));
        // The foot has a game's keys and the timeline. A wide header has room in its middle. On a tall screen a brief
        // notice covers the title, and leaves the score in sight.
        let is_brief = self.shown.iter().all(|notice| !notice.is_warning);
        let mut top = match Form::of(context) {
            Form::Wide => IN_HEADER,
            Form::Tall if is_brief => IN_HEADER,
            _ => BELOW_HEADER,
        };
        for notice in self.shown.iter_mut().rev() {
            let seconds = if notice.is_warning { WARNING_SECONDS } else { 1.2 + notice.text.len() as f64 / 30.0 };
            let left = *notice.until.get_or_insert(now + seconds) - now;
            if left < FADE_SECONDS {
                context.request_repaint();
            }
            let area = egui::Area::new(Id::new(("notice", &notice.text)))
                .order(Order::Tooltip)
                .interactable(false)
                .anchor(Align2::CENTER_TOP, [0.0, top]);
            let shown = area.show(context, |ui| {
                ui.set_opacity((left / FADE_SECONDS).min(1.0) as f32);
                ui.set_max_width(context.content_rect().width() - 50.0);
                let mark = if notice.is_warning { icon::WARNING } else { icon::INFO };
                let text = RichText::new(format!("{mark}  {}", words.say(&notice.text)));
                Frame::new()
                    .fill(theme::colour(context, Colour::INK))
                    .corner_radius(10)
                    .inner_margin(egui::Margin::symmetric(14, 8))
                    .show(ui, |ui| ui.label(text.color(theme::colour(context, Colour::BACKGROUND))));
            });
            top += shown.response.rect.height() + 6.0;
        }
    }

    fn post(&mut self, text: String, is_warning: bool) {
        self.shown.retain(|notice| notice.text != text);
        self.shown.push(Notice { text, is_warning, until: None });
        self.shown.drain(..self.shown.len().saturating_sub(MOST_NOTICES));
    }
}
