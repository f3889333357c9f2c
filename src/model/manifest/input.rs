//! The inputs that an action can be bound to.

use crate::model::value::error::ValueError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(String),
    Click,
    RightClick,
    MiddleClick,
    BothClick,
    Drag,
    Sweep,
    RightSweep,
    /// An on-screen button.
    Button,
}

const POINTER: [(&str, Input); 8] = [
    ("click", Input::Click),
    ("right_click", Input::RightClick),
    ("middle_click", Input::MiddleClick),
    ("both_click", Input::BothClick),
    ("drag", Input::Drag),
    ("sweep", Input::Sweep),
    ("right_sweep", Input::RightSweep),
    ("button", Input::Button),
];

/// Besides letters and digits. Escape and the function keys stay the host's.
const NAMED_KEYS: [&str; 26] = [
    "up",
    "down",
    "left",
    "right",
    "space",
    "enter",
    "tab",
    "backspace",
    "delete",
    "insert",
    "home",
    "end",
    "page_up",
    "page_down",
    "shift",
    "-",
    "=",
    ",",
    ".",
    "/",
    ";",
    "'",
    "[",
    "]",
    "\\",
    "`",
];

impl Input {
    pub fn parse(name: &str) -> Result<Self, ValueError> {
        let lower = name.trim().to_lowercase().replace("return", "enter");
        if let Some((_, input)) = POINTER.iter().find(|(known, _)| *known == lower) {
            return Ok(input.clone());
        }
        if NAMED_KEYS.contains(&lower.as_str()) || matches!(lower.as_bytes(), [only] if only.is_ascii_alphanumeric()) {
            return Ok(Self::Key(lower));
        }
        if lower == "escape" || lower.strip_prefix('f').is_some_and(|number| number.parse::<u8>().is_ok()) {
            return Err(format!("the key `{name}` belongs to the host").into());
        }
        Err(ValueError::unknown("input", name, POINTER.map(|(name, _)| name).into_iter().chain(NAMED_KEYS)))
    }

    /// The name of a key that an action can have, as events give it.
    pub fn known_key(name: &str) -> Option<&'static str> {
        const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789";
        let letters = (0..LETTERS.len()).map(|at| &LETTERS[at..=at]);
        NAMED_KEYS.into_iter().chain(letters).find(|known| *known == name)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Key(name) => name,
            _ => POINTER.iter().find(|(_, input)| input == self).map_or("", |(name, _)| name),
        }
    }
}
