//! What the mouse's buttons come to mean together: a click, both at once, or a drag of the board.

use emath::Pos2;

use super::event::Button;
use crate::model::manifest::input::Input;
use crate::play::view::camera::Camera;

/// On a zoomed board, a press that travels this far is a drag, not a click.
const DRAG_POINTS: f32 = 24.0;

#[derive(Default)]
pub(in crate::play) struct Pointer {
    pub at: Pos2,
    /// Those that went down on the board.
    buttons: Vec<Button>,
    pressed_at: Pos2,
    gesture: Gesture,
}

/// It lasts until all the buttons are up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Gesture {
    #[default]
    Single,
    Both,
    Pan,
    Spent,
}

impl Pointer {
    pub fn is_down(&self, button: Button) -> bool {
        self.buttons.contains(&button)
    }

    /// As `draw.pointer` gives them.
    pub fn buttons(&self) -> [bool; 3] {
        [Button::Left, Button::Right, Button::Middle].map(|button| self.is_down(button))
    }

    pub fn move_to(&mut self, to: Pos2, camera: &mut Camera) {
        let can_pan = camera.is_zoomed() && (self.is_down(Button::Left) || self.is_down(Button::Middle));
        if self.gesture == Gesture::Pan {
            camera.pan(to - self.at);
        } else if self.gesture == Gesture::Single && can_pan && self.pressed_at.distance(to) > DRAG_POINTS {
            self.gesture = Gesture::Pan;
            camera.pan(to - self.pressed_at);
        }
        self.at = to;
    }

    /// Returns whether the press stands alone, rather than making both buttons one click.
    pub fn press(&mut self, button: Button, has_both_click: bool) -> bool {
        self.buttons.push(button);
        self.pressed_at = self.at;
        let is_both = has_both_click && self.is_down(Button::Left) && self.is_down(Button::Right);
        if is_both {
            self.gesture = Gesture::Both;
        }
        !is_both
    }

    /// The buttons that are down have done their work, and make no click.
    pub fn spend(&mut self) {
        self.gesture = Gesture::Spent;
    }

    /// The click that this release makes, if any. A right click was made by its press.
    pub fn release(&mut self, button: Button) -> Option<Input> {
        self.buttons.retain(|&other| other != button);
        let click = match self.gesture {
            Gesture::Single if button != Button::Right => Some(input_of(button)),
            Gesture::Both => {
                self.spend();
                Some(Input::BothClick)
            }
            _ => None,
        };
        if self.buttons.is_empty() {
            self.gesture = Gesture::Single;
        }
        click
    }

    pub fn cancel(&mut self) {
        self.buttons.clear();
        self.gesture = Gesture::Single;
    }
}

pub(in crate::play) fn input_of(button: Button) -> Input {
    match button {
        Button::Left => Input::Click,
        Button::Right => Input::RightClick,
        Button::Middle => Input::MiddleClick,
    }
}
