//! Changing a game's keys, and what keys and actions are called on screen.

use egui::Ui;

use crate::model::manifest::input::Input;
use crate::model::manifest::{Action, Manifest};
use crate::play::Keymap;
use crate::play::input::event::Event;
use crate::window::text::language::Language;
use crate::window::ui::icon;
use crate::window::ui::widgets::{self, Emphasis};

const KEY_WIDTH: f32 = 110.0;

#[derive(Default)]
pub struct Rebinding {
    /// The game's own key for which another is about to be pressed.
    waiting: Option<String>,
    pressed: Option<(String, &'static str)>,
}

impl Rebinding {
    /// Returns whether it took the event. A key that no action can have, such as Escape, calls the change off.
    pub fn event(&mut self, event: &Event) -> bool {
        let (Some((key, _)), true) = (event.pressed(), self.waiting.is_some()) else { return false };
        if !event.is_repeat() {
            self.pressed = self.waiting.take().zip(Input::known_key(key));
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, words: &Language, manifest: &Manifest, keymap: &mut Keymap) {
        if let Some((own, chosen)) = self.pressed.take() {
            keymap.rebind(manifest, &own, chosen);
        }
        ui.label(words.say("Choose a key, then press the one that you want for it"));
        for action in &manifest.actions {
            let mut keys = action.bindings.iter().filter(|(input, _)| matches!(input, Input::Key(_))).peekable();
            if keys.peek().is_none() {
                continue;
            }
            ui.horizontal_wrapped(|ui| {
                keys.for_each(|(input, _)| self.show_key(ui, words, keymap, input.name()));
                ui.label(meaning(words, manifest, action));
            });
        }
        if widgets::button(ui, icon::ARROW_COUNTER_CLOCKWISE, &words.say("Reset")).clicked() {
            keymap.0.clear();
        }
    }

    fn show_key(&mut self, ui: &mut Ui, words: &Language, keymap: &Keymap, own: &str) {
        let (label, emphasis) = match self.waiting.as_deref() == Some(own) {
            true => (words.say("Press a key"), Emphasis::Strong),
            false => (key_label(words, keymap.key_for(own)), Emphasis::Plain),
        };
        if widgets::focus_by_default(widgets::sized_button(ui, "", &label, emphasis, KEY_WIDTH)).clicked() {
            self.waiting = Some(own.to_owned());
        }
    }
}

/// A settings file may name a key that there is none of.
pub fn key_label(words: &Language, key: &str) -> String {
    input_label(words, &Input::Key(Input::known_key(key).unwrap_or("?").into()))
}

pub fn input_label(words: &Language, input: &Input) -> String {
    match input.name() {
        "up" => icon::ARROW_UP.into(),
        "down" => icon::ARROW_DOWN.into(),
        "left" => icon::ARROW_LEFT.into(),
        "right" => icon::ARROW_RIGHT.into(),
        name => words.say(&(name[..1].to_uppercase() + &name[1..].replace('_', " "))),
    }
}

pub fn meaning(words: &Language, manifest: &Manifest, action: &Action) -> String {
    words.of_game(manifest, if action.help.english.is_empty() { &action.label } else { &action.help })
}
