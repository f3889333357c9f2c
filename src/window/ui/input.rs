//! Events as egui's widgets take them.

use egui::{Modifiers, PointerButton, Pos2};

use crate::play::input::event::{Button, Event, KeyPress, Phase, Touch};

const POINTS_PER_NOTCH: f32 = 60.0;
const BUTTONS: [PointerButton; 3] = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];

pub fn for_egui(event: &Event) -> Vec<egui::Event> {
    let modifiers = Modifiers::NONE;
    vec![match *event {
        Event::Moved(at) => egui::Event::PointerMoved(at),
        Event::Button { at, button, is_down } => {
            let button = match button {
                Button::Left => PointerButton::Primary,
                Button::Right => PointerButton::Secondary,
                Button::Middle => PointerButton::Middle,
            };
            egui::Event::PointerButton { pos: at, button, pressed: is_down, modifiers }
        }
        // A release far from every widget clicks none.
        Event::Cancel => {
            let pos = Pos2::new(-1e4, -1e4);
            let releases = BUTTONS.map(|button| egui::Event::PointerButton { pos, button, pressed: false, modifiers });
            return [&[egui::Event::PointerMoved(pos)], &releases[..]].concat();
        }
        Event::Wheel(notches) => {
            let delta = egui::vec2(0.0, notches * POINTS_PER_NOTCH);
            egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, modifiers }
        }
        Event::Touch(touch) => return as_pointer(touch),
        Event::Key(key) => return Vec::from_iter(key_event(key)),
        Event::Typed(c) => egui::Event::Text(c.into()),
        Event::Pasted(ref text) => egui::Event::Paste(text.trim().replace(char::is_control, " ")),
        Event::Focus(_) => return Vec::new(),
    }]
}

/// A finger is a pointer that is there only while it is down.
fn as_pointer(Touch { at, phase, .. }: Touch) -> Vec<egui::Event> {
    let button = |is_down| for_egui(&Event::Button { at, button: Button::Left, is_down });
    match phase {
        Phase::Began => [vec![egui::Event::PointerMoved(at)], button(true)].concat(),
        Phase::Moved => vec![egui::Event::PointerMoved(at)],
        Phase::Ended => [button(false), vec![egui::Event::PointerGone]].concat(),
        Phase::Cancelled => for_egui(&Event::Cancel),
    }
}

fn key_event(KeyPress { name, modifiers: held, is_down, .. }: KeyPress) -> Option<egui::Event> {
    match (name, held.ctrl && is_down) {
        ("c", true) => return Some(egui::Event::Copy),
        ("x", true) => return Some(egui::Event::Cut),
        _ => {}
    }
    let bare = name.replace('_', "");
    let key = egui::Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(&bare))?;
    let modifiers = Modifiers { alt: held.alt, ctrl: held.ctrl, shift: held.shift, mac_cmd: false, command: held.ctrl };
    Some(egui::Event::Key { key, physical_key: None, pressed: is_down, repeat: false, modifiers })
}
