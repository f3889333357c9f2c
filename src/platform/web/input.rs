//! Input as the page's `input.js` sends it. Places are in pixels.

use egui::Pos2;
use serde::Deserialize;

use crate::play::input::event::{Button, Modifiers, Phase, RawInput, Touch};

/// Browsers' names for keys, and for their places, with the names that `game.actions` knows them by.
#[rustfmt::skip]
const NAMES: [(&str, &str); 48] = [
    ("ArrowUp", "up"), ("ArrowDown", "down"), ("ArrowLeft", "left"), ("ArrowRight", "right"),
    (" ", "space"), ("Space", "space"), ("Enter", "enter"), ("Tab", "tab"), ("Escape", "escape"), ("Pause", "pause"),
    ("Backspace", "backspace"), ("Delete", "delete"), ("Insert", "insert"),
    ("Home", "home"), ("End", "end"), ("PageUp", "page_up"), ("PageDown", "page_down"),
    ("Shift", "shift"), ("ShiftLeft", "shift"), ("ShiftRight", "shift"),
    ("F1", "f1"), ("F2", "f2"), ("F3", "f3"), ("F4", "f4"), ("F5", "f5"), ("F6", "f6"), ("F7", "f7"), ("F8", "f8"),
    ("F9", "f9"), ("F10", "f10"), ("F11", "f11"), ("F12", "f12"),
    ("Minus", "-"), ("Equal", "="), ("Comma", ","), ("Period", "."), ("Slash", "/"), ("Semicolon", ";"),
    ("Quote", "'"), ("BracketLeft", "["), ("BracketRight", "]"), ("Backslash", "\\"), ("Backquote", "`"),
    ("NumpadAdd", "="), ("NumpadSubtract", "-"), ("NumpadDivide", "/"), ("NumpadDecimal", "."), ("NumpadEnter", "enter"),
];
const OWN_NAMES: &str = "abcdefghijklmnopqrstuvwxyz0123456789-=,./;'[]\\`";

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Moved(f32, f32),
    /// The place, the button as browsers number them, and whether it went down.
    Button(f32, f32, u8, bool),
    ButtonsLost,
    Wheel(f32),
    Touch(f32, f32, u32, Phase),
    Key {
        key: String,
        code: String,
        ctrl: bool,
        alt: bool,
        shift: bool,
        is_down: bool,
    },
    Typed(char),
    Pasted(String),
    Focus(bool),
}

impl From<Report> for RawInput {
    fn from(report: Report) -> Self {
        match report {
            Report::Moved(x, y) => Self::Moved(Pos2::new(x, y)),
            Report::Button(x, y, number, is_down) => {
                let button = match number {
                    0 => Button::Left,
                    1 => Button::Middle,
                    _ => Button::Right,
                };
                Self::Button { at: Pos2::new(x, y), button, is_down }
            }
            Report::ButtonsLost => Self::ReturnedEmpty,
            Report::Wheel(notches) => Self::Wheel(notches),
            Report::Touch(x, y, finger, phase) => Self::Touch(Touch { finger, at: Pos2::new(x, y), phase }),
            Report::Key { key, code, ctrl, alt, shift, is_down } => {
                let place = name(code.strip_prefix("Key").or(code.strip_prefix("Digit")).unwrap_or(&code));
                Self::Key { symbol: name(&key), place, modifiers: Modifiers { ctrl, alt, shift }, is_down }
            }
            Report::Typed(c) => Self::Typed(c),
            Report::Pasted(text) => Self::Pasted(text),
            Report::Focus(is_focused) => Self::Focus(is_focused),
        }
    }
}

fn name(key: &str) -> Option<&'static str> {
    if let Some((_, name)) = NAMES.iter().find(|(known, _)| *known == key) {
        return Some(name);
    }
    let &[letter] = key.as_bytes() else { return None };
    let at = OWN_NAMES.find(char::from(letter.to_ascii_lowercase()))?;
    OWN_NAMES.get(at..=at)
}
