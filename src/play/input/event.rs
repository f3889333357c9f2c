//! Input, as a platform reports it and as the rest of the program gets it. Places are in points.

use emath::Pos2;

use crate::grid::Cell;

/// What a platform reports. A press may never get its release, and a release may have had no press.
#[derive(Clone, Debug, PartialEq)]
pub enum RawInput {
    Moved(Pos2),
    Button {
        at: Pos2,
        button: Button,
        is_down: bool,
    },
    /// The pointer is back over the window with no button down.
    ReturnedEmpty,
    Wheel(f32),
    Touch(Touch),
    /// `symbol` is the key by what the layout puts on it, and `place` by where it is on a US keyboard.
    Key {
        symbol: Option<&'static str>,
        place: Option<&'static str>,
        modifiers: Modifiers,
        is_down: bool,
    },
    Typed(char),
    Pasted(String),
    Focus(bool),
}

/// Input that can be trusted: each press is followed by its release, or by a `Cancel`.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Moved(Pos2),
    Button {
        at: Pos2,
        button: Button,
        is_down: bool,
    },
    /// The buttons and fingers that were down went up unseen, so they make no click.
    Cancel,
    /// In notches, up being positive.
    Wheel(f32),
    Touch(Touch),
    Key(KeyPress),
    Typed(char),
    Pasted(String),
    Focus(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub finger: u32,
    pub at: Pos2,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Began,
    Moved,
    Ended,
    Cancelled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Ctrl, or a Mac's Command.
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// As `game.actions` names keys.
    pub name: &'static str,
    pub modifiers: Modifiers,
    pub is_down: bool,
    pub is_repeat: bool,
}

impl RawInput {
    /// For one whose places are in pixels.
    pub fn in_points(self, pixels_per_point: f32) -> Self {
        match self {
            Self::Moved(to) => Self::Moved(to / pixels_per_point),
            Self::Button { at, button, is_down } => Self::Button { at: at / pixels_per_point, button, is_down },
            Self::Touch(touch) => Self::Touch(Touch { at: touch.at / pixels_per_point, ..touch }),
            other => other,
        }
    }
}

impl Event {
    /// The key that this presses, and whether Ctrl is down with it.
    pub fn pressed(&self) -> Option<(&'static str, bool)> {
        match self {
            Self::Key(key) if key.is_down => Some((key.name, key.modifiers.ctrl)),
            _ => None,
        }
    }

    pub fn is_repeat(&self) -> bool {
        matches!(self, Self::Key(key) if key.is_repeat)
    }
}

/// The step of an arrow key, in rows and columns.
pub fn arrow(key: &str) -> Option<Cell> {
    match key {
        "up" => Some((-1, 0)),
        "down" => Some((1, 0)),
        "left" => Some((0, -1)),
        "right" => Some((0, 1)),
        _ => None,
    }
}
