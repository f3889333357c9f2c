//! Takes macroquad's input in the order that it came. Its `is_key_pressed` and the like merge all that one frame has.

use egui::Pos2;
use macroquad::input::KeyCode::{self, *};
use macroquad::input::MouseButton;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};

use super::X11Connection;
use super::proxy::WAKE_UP;
use crate::play::input::event::{Button, Modifiers, RawInput};

/// The names that `game.actions` knows keys by.
#[rustfmt::skip]
const NAMES: [(KeyCode, &str); 92] = [
    (A, "a"), (B, "b"), (C, "c"), (D, "d"), (E, "e"), (F, "f"), (G, "g"), (H, "h"), (I, "i"), (J, "j"), (K, "k"),
    (L, "l"), (M, "m"), (N, "n"), (O, "o"), (P, "p"), (Q, "q"), (R, "r"), (S, "s"), (T, "t"), (U, "u"), (V, "v"),
    (W, "w"), (X, "x"), (Y, "y"), (Z, "z"),
    (Key0, "0"), (Key1, "1"), (Key2, "2"), (Key3, "3"), (Key4, "4"),
    (Key5, "5"), (Key6, "6"), (Key7, "7"), (Key8, "8"), (Key9, "9"),
    (Kp0, "0"), (Kp1, "1"), (Kp2, "2"), (Kp3, "3"), (Kp4, "4"),
    (Kp5, "5"), (Kp6, "6"), (Kp7, "7"), (Kp8, "8"), (Kp9, "9"),
    (F1, "f1"), (F2, "f2"), (F3, "f3"), (F4, "f4"), (F5, "f5"), (F6, "f6"),
    (F7, "f7"), (F8, "f8"), (F9, "f9"), (F10, "f10"), (F11, "f11"), (F12, "f12"),
    (Up, "up"), (Down, "down"), (Left, "left"), (Right, "right"),
    (Space, "space"), (Enter, "enter"), (KpEnter, "enter"), (Tab, "tab"), (Escape, "escape"), (Pause, "pause"),
    (Backspace, "backspace"), (Delete, "delete"), (Insert, "insert"),
    (Home, "home"), (End, "end"), (PageUp, "page_up"), (PageDown, "page_down"),
    (LeftShift, "shift"), (RightShift, "shift"),
    (Minus, "-"), (KpSubtract, "-"), (Equal, "="), (KpAdd, "="), (Comma, ","), (Period, "."), (KpDecimal, "."),
    (Slash, "/"), (KpDivide, "/"), (Semicolon, ";"), (Apostrophe, "'"),
    (LeftBracket, "["), (RightBracket, "]"), (Backslash, "\\"), (GraveAccent, "`"),
];

/// What macroquad reports for one notch. A trackpad reports less at a time.
fn wheel_per_notch() -> f32 {
    match std::env::consts::OS {
        "windows" => 120.0,
        "macos" => 100.0,
        _ if X11Connection::is_wanted() => 1.0,
        _ => 15.0,
    }
}

pub struct InputQueue {
    subscriber: usize,
    pointer: Pointer,
}

#[derive(Default)]
struct Pointer {
    /// Where macroquad last said that it was.
    reported: Pos2,
    held: Vec<Button>,
    /// Where it is, if it has left the window with a button down.
    outside: Option<Pos2>,
}

struct Collector<'a> {
    pointer: &'a mut Pointer,
    x11: Option<&'a mut X11Connection>,
    inputs: &'a mut Vec<RawInput>,
}

impl InputQueue {
    pub fn new() -> Self {
        Self { subscriber: register_input_subscriber(), pointer: Pointer::default() }
    }

    /// Adds what has come since the last call. `size` is the window's, in pixels.
    pub fn take(&mut self, x11: Option<&mut X11Connection>, size: egui::Vec2, inputs: &mut Vec<RawInput>) {
        let mut collector = Collector { pointer: &mut self.pointer, x11, inputs };
        repeat_all_miniquad_input(&mut collector, self.subscriber);
        collector.follow_outside(size);
    }

    pub fn is_button_down(&self) -> bool {
        !self.pointer.held.is_empty()
    }
}

fn name_of_character(character: u32) -> Option<&'static str> {
    NAMES.iter().map(|key| key.1).find(|name| name.len() == 1 && u32::from(name.as_bytes()[0]) == character)
}

fn button_of(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Unknown => None,
    }
}

/// On macOS, macroquad reports a window that is moved as one that has lost the keyboard.
#[cfg(target_os = "macos")]
fn has_keyboard() -> bool {
    let application = objc2::MainThreadMarker::new().map(objc2_app_kit::NSApplication::sharedApplication);
    application.is_some_and(|application| application.keyWindow().is_some())
}

impl Collector<'_> {
    /// macroquad lets go of the pointer on every frame, so X11 tells it nothing of a press that has left the window.
    fn follow_outside(&mut self, size: egui::Vec2) {
        let asked = self.x11.as_ref().filter(|_| !self.pointer.held.is_empty()).and_then(|x11| x11.pointer());
        let is_outside = |(at, _): &(Pos2, _)| at.x < 0.0 || at.y < 0.0 || at.x >= size.x || at.y >= size.y;
        let Some((at, still_held)) = asked.filter(is_outside) else { return };
        if self.pointer.outside.replace(at) != Some(at) {
            self.inputs.push(RawInput::Moved(at));
        }
        for button in self.pointer.held.extract_if(.., |button| !still_held.contains(button)) {
            self.inputs.push(RawInput::Button { at, button, is_down: false });
        }
    }

    fn key(&mut self, code: KeyCode, held: KeyMods, is_down: bool) {
        let modifiers = Modifiers { ctrl: held.ctrl || held.logo, alt: held.alt, shift: held.shift };
        let symbol = NAMES.iter().find(|(known, _)| *known == code).map(|(_, name)| *name);
        let (place, keysym) = match &mut self.x11 {
            Some(x11) => x11.describe_key(is_down).unwrap_or_default(),
            None => (symbol, None),
        };
        // A Latin keysym is its character.
        let symbol = keysym.map_or(symbol, name_of_character);
        self.inputs.push(RawInput::Key { symbol, place, modifiers, is_down });
    }

    /// On Windows and macOS, macroquad knows a key by its place alone. What it then types is what the layout has there.
    fn name_last_key(&mut self, typed: char) {
        let Some(RawInput::Key { symbol, place: Some(place), is_down: true, .. }) = self.inputs.last_mut() else {
            return;
        };
        let character = match u32::from(typed.to_ascii_lowercase()) {
            // Ctrl+A to Ctrl+Z.
            control @ 1..=26 => control - 1 + u32::from('a'),
            other => other,
        };
        if place.len() == 1 {
            *symbol = name_of_character(character);
        }
    }
}

impl EventHandler for Collector<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pointer.reported = Pos2::new(x, y);
        self.inputs.push(RawInput::Moved(self.pointer.reported));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        // A window that opened under the pointer has not been told where it is.
        if self.pointer.reported == Pos2::ZERO
            && let Some((at, _)) = self.x11.as_ref().and_then(|x11| x11.pointer())
        {
            self.mouse_motion_event(at.x, at.y);
        }
        self.inputs.extend((y != 0.0).then(|| RawInput::Wheel((y / wheel_per_notch()).clamp(-1.0, 1.0))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let Some(button) = button_of(button) else { return };
        (self.pointer.reported, self.pointer.outside) = (Pos2::new(x, y), None);
        self.pointer.held.retain(|&other| other != button);
        self.pointer.held.push(button);
        self.inputs.push(RawInput::Button { at: self.pointer.reported, button, is_down: true });
    }

    /// macroquad also reports a pointer that enters the window in this way, with the button that is still down.
    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if x == f32::from(WAKE_UP) {
            return;
        }
        let at = Pos2::new(x, y);
        let Some(button) = button_of(button) else {
            (self.pointer.held, self.pointer.outside) = (Vec::new(), None);
            return self.inputs.push(RawInput::ReturnedEmpty);
        };
        // X11 reports a move before a release, but after an entry.
        let was_outside = self.pointer.outside.take().is_some_and(|outside| outside != at);
        if self.x11.is_none() || (at == self.pointer.reported && !was_outside) {
            self.pointer.held.retain(|&other| other != button);
            self.inputs.push(RawInput::Button { at, button, is_down: false });
        }
    }

    fn char_event(&mut self, c: char, held: KeyMods, _: bool) {
        if self.x11.is_none() {
            self.name_last_key(c);
        }
        // Some platforms report keys such as the arrows as private-use characters.
        if !c.is_control() && !held.ctrl && !('\u{e000}'..='\u{f8ff}').contains(&c) {
            self.inputs.push(RawInput::Typed(c));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _: bool) {
        self.key(code, held, true);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, held, false);
    }

    fn window_minimized_event(&mut self) {
        #[cfg(target_os = "macos")]
        if has_keyboard() {
            return;
        }
        self.pointer.held.clear();
        self.inputs.push(RawInput::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.inputs.push(RawInput::Focus(true));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::input::normalizer::InputNormalizer;

    #[test]
    fn a_key_that_is_known_by_its_place_takes_the_name_of_what_it_types() {
        let french = [(W, 'z', "z"), (W, '\u{1a}', "z"), (Q, 'A', "a"), (M, ',', ","), (Key4, '\'', "4")];
        let others = [(Z, 'я', "z"), (Comma, '<', ","), (Enter, '\r', "enter"), (Tab, '\t', "tab")];
        for (code, typed, name) in french.into_iter().chain(others) {
            let mut inputs = Vec::new();
            let mut collector = Collector { pointer: &mut Pointer::default(), x11: None, inputs: &mut inputs };
            collector.key_down_event(code, KeyMods::default(), false);
            collector.char_event(typed, KeyMods::default(), false);
            collector.key_up_event(code, KeyMods::default());
            let mut normalizer = InputNormalizer::default();
            let events = inputs.into_iter().flat_map(|input| normalizer.take(input));
            let keys = events.filter_map(|event| match event {
                crate::play::input::event::Event::Key(key) => Some((key.name, key.is_down)),
                _ => None,
            });
            assert_eq!(Vec::from_iter(keys), [(name, true), (name, false)], "{typed:?}");
        }
    }
}
