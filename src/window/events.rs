//! Input as an ordered queue. macroquad's own "was it pressed" calls merge and reorder whatever
//! comes within one frame.

use egui::{Modifiers, PointerButton, Pos2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Moved(Pos2),
    Button {
        at: Pos2,
        button: PointerButton,
        is_down: bool,
    },
    /// In notches, up being positive.
    Wheel(f32),
    Key(KeyPress),
    Typed(char),
    Focus(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyPress {
    /// As `game.actions` names keys.
    pub name: String,
    pub modifiers: Modifiers,
    pub is_down: bool,
    pub is_repeat: bool,
}

pub struct Events {
    subscriber: usize,
    pixels_per_point: f32,
    queue: Vec<Event>,
}

impl Event {
    /// The key that this presses, and whether Ctrl is down with it.
    pub fn pressed(&self) -> Option<(&str, bool)> {
        match self {
            Self::Key(key) if key.is_down => Some((&key.name, key.modifiers.command)),
            _ => None,
        }
    }

    pub fn is_repeat(&self) -> bool {
        matches!(self, Self::Key(key) if key.is_repeat)
    }

    pub fn for_egui(&self) -> Option<egui::Event> {
        const POINTS_PER_NOTCH: f32 = 60.0;
        let modifiers = Modifiers::NONE;
        Some(match *self {
            Self::Moved(at) => egui::Event::PointerMoved(at),
            Self::Button { at, button, is_down } => {
                egui::Event::PointerButton { pos: at, button, pressed: is_down, modifiers }
            }
            Self::Wheel(notches) => egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: egui::vec2(0.0, notches * POINTS_PER_NOTCH),
                modifiers,
            },
            Self::Typed(c) => egui::Event::Text(c.into()),
            Self::Focus(_) => return None,
            Self::Key(KeyPress { ref name, modifiers, is_down, .. }) => {
                match (name.as_str(), modifiers.command && is_down) {
                    ("c", true) => egui::Event::Copy,
                    ("v", true) => egui::Event::Paste(macroquad::miniquad::window::clipboard_get()?),
                    _ => egui::Event::Key {
                        key: egui_key(name)?,
                        physical_key: None,
                        pressed: is_down,
                        repeat: false,
                        modifiers,
                    },
                }
            }
        })
    }
}

fn egui_key(name: &str) -> Option<egui::Key> {
    let bare = name.replace('_', "");
    egui::Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(&bare))
}

impl Events {
    pub fn new() -> Self {
        Self { subscriber: register_input_subscriber(), pixels_per_point: 1.0, queue: Vec::new() }
    }

    pub fn take(&mut self, pixels_per_point: f32) -> Vec<Event> {
        self.pixels_per_point = pixels_per_point;
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.queue)
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, is_down: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Unknown => return,
        };
        self.mouse_motion_event(x, y);
        self.queue.push(Event::Button { at: Pos2::new(x, y) / self.pixels_per_point, button, is_down });
    }

    fn key(&mut self, code: KeyCode, held: KeyMods, is_down: bool, is_repeat: bool) {
        let command = held.ctrl || held.logo;
        let modifiers = Modifiers { alt: held.alt, ctrl: held.ctrl, shift: held.shift, mac_cmd: false, command };
        self.queue.extend(key_name(code).map(|name| Event::Key(KeyPress { name, modifiers, is_down, is_repeat })));
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.queue.push(Event::Moved(Pos2::new(x, y) / self.pixels_per_point));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.queue.extend((y != 0.0).then(|| Event::Wheel(y.clamp(-1.0, 1.0))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn char_event(&mut self, c: char, held: KeyMods, _: bool) {
        // Some platforms report keys such as the arrows as private-use characters.
        let is_text = !c.is_control() && !held.ctrl && !('\u{e000}'..='\u{f8ff}').contains(&c);
        self.queue.extend(is_text.then_some(Event::Typed(c)));
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, is_repeat: bool) {
        self.key(code, held, true, is_repeat);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, held, false, false);
    }

    fn window_minimized_event(&mut self) {
        self.queue.push(Event::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.queue.push(Event::Focus(true));
    }
}

fn key_name(code: KeyCode) -> Option<String> {
    use KeyCode::*;
    let special = match code {
        KpEnter => "enter",
        PageUp => "page_up",
        PageDown => "page_down",
        LeftShift | RightShift => "shift",
        Minus | KpSubtract => "-",
        Equal | KpAdd => "=",
        Comma => ",",
        Period | KpDecimal => ".",
        Slash | KpDivide => "/",
        Semicolon => ";",
        Apostrophe => "'",
        LeftBracket => "[",
        RightBracket => "]",
        Backslash => "\\",
        GraveAccent => "`",
        Unknown | LeftControl | RightControl | LeftAlt | RightAlt | LeftSuper | RightSuper => return None,
        // Letters, digits, arrows and the rest are named as their codes are.
        _ => return Some(format!("{code:?}").trim_start_matches("Key").trim_start_matches("Kp").to_lowercase()),
    };
    Some(special.into())
}
