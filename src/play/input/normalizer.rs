//! Turns what a platform reports into events that can be trusted, on any keyboard layout.

use super::event::{Button, Event, KeyPress, Modifiers, Phase, RawInput, Touch};

#[derive(Default)]
pub struct InputNormalizer {
    buttons: Vec<Button>,
    fingers: Vec<u32>,
    /// Each key that is down: what tells it apart, and the name that it was pressed under.
    keys: Vec<(&'static str, &'static str)>,
}

impl InputNormalizer {
    pub fn take(&mut self, raw_input: RawInput) -> Vec<Event> {
        match raw_input {
            RawInput::Moved(to) => vec![Event::Moved(to)],
            RawInput::Button { at, button, is_down } => {
                let was_down = self.buttons.contains(&button);
                let mut events = Vec::new();
                if is_down && was_down {
                    events.extend(self.cancel());
                }
                events.push(Event::Moved(at));
                self.buttons.retain(|&other| other != button);
                if is_down {
                    self.buttons.push(button);
                }
                if is_down || was_down {
                    events.push(Event::Button { at, button, is_down });
                }
                events
            }
            RawInput::ReturnedEmpty => Vec::from_iter(self.cancel()),
            RawInput::Wheel(notches) => vec![Event::Wheel(notches)],
            RawInput::Touch(touch) => self.touch(touch),
            RawInput::Key { symbol, place, modifiers, is_down } => {
                Vec::from_iter(self.key(symbol, place, modifiers, is_down))
            }
            RawInput::Typed(c) => vec![Event::Typed(c)],
            RawInput::Pasted(text) => vec![Event::Pasted(text)],
            RawInput::Focus(true) => vec![Event::Focus(true)],
            // Another window will get the releases.
            RawInput::Focus(false) => {
                let mut events = vec![Event::Focus(false)];
                events.extend(self.cancel());
                events.extend(self.keys.drain(..).map(|(_, name)| {
                    Event::Key(KeyPress { name, modifiers: Modifiers::default(), is_down: false, is_repeat: false })
                }));
                events
            }
        }
    }

    fn cancel(&mut self) -> Option<Event> {
        let was_pressed = !self.buttons.is_empty() || !self.fingers.is_empty();
        self.buttons.clear();
        self.fingers.clear();
        was_pressed.then_some(Event::Cancel)
    }

    fn touch(&mut self, touch: Touch) -> Vec<Event> {
        let mut events = Vec::new();
        match (touch.phase, self.fingers.contains(&touch.finger)) {
            (Phase::Began, was_down) => {
                if was_down {
                    events.extend(self.cancel());
                }
                self.fingers.push(touch.finger);
            }
            (_, false) => return events,
            (Phase::Moved, true) => {}
            (Phase::Ended | Phase::Cancelled, true) => self.fingers.retain(|&other| other != touch.finger),
        }
        events.push(Event::Touch(touch));
        events
    }

    fn key(
        &mut self,
        symbol: Option<&'static str>,
        place: Option<&'static str>,
        modifiers: Modifiers,
        is_down: bool,
    ) -> Option<Event> {
        let identity = place.or(symbol)?;
        let held = self.keys.iter().position(|key| key.0 == identity);
        let name = match (held, is_down) {
            (Some(at), true) => self.keys[at].1,
            (Some(at), false) => self.keys.remove(at).1,
            (None, true) => {
                let name = name_of(symbol, place)?;
                self.keys.push((identity, name));
                name
            }
            (None, false) => return None,
        };
        Some(Event::Key(KeyPress { name, modifiers, is_down, is_repeat: is_down && held.is_some() }))
    }
}

/// A key goes by what is written on it. One that has no such name, as a Cyrillic letter has none, goes by
/// its place. So does the row of digits, which on a French keyboard shows them only with Shift.
fn name_of(symbol: Option<&'static str>, place: Option<&'static str>) -> Option<&'static str> {
    let is_digit = place.is_some_and(|place| place.starts_with(|c: char| c.is_ascii_digit()));
    let is_punctuation = symbol.is_some_and(|symbol| !symbol.starts_with(char::is_alphanumeric));
    if is_digit && is_punctuation { place } else { symbol.or(place) }
}
