//! How to play: the game's actions, from `game.actions`, then the keys that every game has.

use std::rc::Rc;

use egui::{Context, Frame, Margin, Ui};

use crate::model::input::Input;
use crate::model::manifest::{Action, Manifest, Undo};
use crate::play::event::Event;
use crate::window::form::{self, Form};
use crate::window::language::Language;
use crate::window::look::Look;
use crate::window::route::Route;
use crate::window::theme;
use crate::window::widgets;
use crate::window::{icon, page};

const KEYS_WIDTH: f32 = 330.0;
const SCROLL_STEP: f32 = 80.0;

/// A plain letter works only when the game has no use for it.
const HOST_KEYS: [(&[&str], &str); 7] = [
    (&["Esc", "P"], "Pause"),
    (&["Ctrl+Z", "U"], "Undo"),
    (&["Ctrl+Y"], "Redo"),
    (&["F5", "R"], "Restart"),
    (&["F2", "N"], "New game"),
    (&["Wheel", "Ctrl+=", "Ctrl+-", "Ctrl+0"], "Zoom; drag to pan"),
    (&["Ctrl+M", "M"], "Mute"),
];
const TOOL_KEYS: [(&[&str], &str); 2] = [(&["F12"], "Inspector and timeline"), (&["F3"], "Map painter")];
const WINDOW_KEYS: [(&[&str], &str); 2] = [(&["F11"], "Full screen"), (&["Ctrl+Q"], "Quit")];

pub struct Help {
    manifest: Rc<Manifest>,
    /// Points that the keys have asked to scroll by.
    scroll: f32,
}

fn input_label(words: &Language, input: &Input) -> String {
    match input.name() {
        "up" => icon::ARROW_UP.into(),
        "down" => icon::ARROW_DOWN.into(),
        "left" => icon::ARROW_LEFT.into(),
        "right" => icon::ARROW_RIGHT.into(),
        name => words.say(&(name[..1].to_uppercase() + &name[1..].replace('_', " "))),
    }
}

fn row(ui: &mut Ui, keys: impl IntoIterator<Item = String>, meaning: &str) {
    let width = KEYS_WIDTH.min(if Form::of(ui.ctx()) == Form::Wide { 0.5 } else { 0.4 } * ui.available_width());
    ui.horizontal(|ui| {
        ui.horizontal_wrapped(|ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.x = 5.0;
            for key in keys {
                let cap = Frame::new()
                    .fill(theme::raised(ui.ctx(), 0.3))
                    .corner_radius(6)
                    .inner_margin(Margin::symmetric(8, 2));
                let label =
                    ui.painter().layout_no_wrap(key, crate::window::fonts::bold(13.0), ui.visuals().text_color());
                let (rect, _) = ui.allocate_exact_size(label.size() + cap.inner_margin.sum(), egui::Sense::hover());
                ui.painter().add(cap.paint(rect - cap.inner_margin));
                ui.painter().galley((rect - cap.inner_margin).min, label, egui::Color32::PLACEHOLDER);
            }
        });
        ui.add(egui::Label::new(meaning).wrap());
    });
}

impl Help {
    pub fn new(manifest: Rc<Manifest>) -> Self {
        Self { manifest, scroll: 0.0 }
    }

    pub fn event(&mut self, event: &Event) -> (bool, Option<Route>) {
        match event.pressed() {
            Some(("f1" | "enter", _)) if !event.is_repeat() => return (true, Some(Route::Back)),
            Some(("up", _)) => self.scroll += SCROLL_STEP,
            Some(("down", _)) => self.scroll -= SCROLL_STEP,
            _ => return (false, None),
        }
        (true, None)
    }

    pub fn show(&mut self, context: &Context, look: &Look) -> Option<Route> {
        let words = &look.words;
        let game = words.of_game(&self.manifest, &self.manifest.title);
        let route = page::header(context, words, &words.say("How to play"), &game, |_| ());
        page::column(context, 760.0, |ui| {
            ui.scroll_with_delta(egui::vec2(0.0, std::mem::take(&mut self.scroll)));
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 6.0;
                if !self.manifest.about.english.is_empty() {
                    ui.label(widgets::strong(&words.of_game(&self.manifest, &self.manifest.about), 16.0));
                }
                if form::has_touch(context) {
                    show_gestures(ui, words, &self.manifest);
                }
                show_keys(ui, look, &self.manifest);
            });
        });
        route
    }
}

fn show_gestures(ui: &mut Ui, words: &Language, manifest: &Manifest) {
    let arrows = ["left", "up", "down", "right"].map(|key| Input::Key(key.into()));
    let swipes = arrows.map(|key| (format!("{} {}", words.say("Swipe"), input_label(words, &key)), key));
    let presses = [
        (words.say("Tap"), Input::Click),
        (words.say("Drag"), Input::Drag),
        (words.say("Sweep"), Input::Sweep),
        (words.say("Long press"), Input::RightClick),
        (words.say("Long press, then sweep"), Input::RightSweep),
    ];
    for (gesture, input) in presses.into_iter().chain(swipes) {
        if let Some((action, _)) = manifest.bound_to(&input) {
            row(ui, [gesture], &meaning(words, manifest, action));
        }
    }
    row(ui, [words.say("Pinch")], &words.say("Zoom; drag to pan"));
    widgets::caption(ui, &words.say("With a mouse or keyboard"));
}

fn meaning(words: &Language, manifest: &Manifest, action: &Action) -> String {
    words.of_game(manifest, if action.help.english.is_empty() { &action.label } else { &action.help })
}

fn show_keys(ui: &mut Ui, look: &Look, manifest: &Manifest) {
    let words = &look.words;
    let is_free = |key: &str| manifest.bound_to(&Input::Key(key.to_lowercase())).is_none();
    let mut buttons = 1..;
    for action in &manifest.actions {
        let label = |(input, _): &(Input, _)| match input {
            Input::Button if !action.is_after_win => format!("Alt+{}", buttons.next().unwrap_or(0)),
            _ => input_label(words, input),
        };
        if !action.bindings.is_empty() {
            row(ui, action.bindings.iter().map(label), &meaning(words, manifest, action));
        }
    }
    show_cursor_keys(ui, words, manifest);
    let hint_key = if is_free("h") { "H" } else { "Ctrl+H" };
    if manifest.search.is_declared {
        row(ui, [hint_key.to_owned()], &words.say("Show the best move; the run is then unranked"));
    }
    if manifest.search.is_declared && manifest.search.is_puzzle() {
        row(ui, [format!("Shift+{hint_key}")], &words.say("Play the solution; the run is then unranked"));
    }
    widgets::caption(ui, &words.say("In every game"));
    let tools = if look.edition.has_tools { &TOOL_KEYS[..] } else { &[] };
    let window = if look.edition.can_quit() { &WINDOW_KEYS[..] } else { &[] };
    for (keys, meaning) in [&HOST_KEYS, tools, window].concat() {
        if manifest.undo == Undo::Never && ["Undo", "Redo"].contains(&meaning) {
            continue;
        }
        row(ui, keys.iter().filter(|key| is_free(key)).map(|key| words.say(key)), &words.say(meaning));
    }
}

fn show_cursor_keys(ui: &mut Ui, words: &Language, manifest: &Manifest) {
    let is_bound = |input: Input| manifest.bound_to(&input).is_some();
    let cap = |key: &str| {
        let input = Input::Key(key.into());
        format!("{}{}", if is_bound(input.clone()) { "Ctrl+" } else { "" }, input_label(words, &input))
    };
    if manifest.has_cell_actions() {
        row(ui, ["left", "up", "down", "right", "enter"].map(cap), &words.say("Move the cursor, and click there"));
    }
    if is_bound(Input::Drag) || is_bound(Input::Sweep) {
        row(ui, [cap("enter")], &words.say("Hold it while you move the cursor, to drag or sweep"));
    }
    if is_bound(Input::RightSweep) {
        row(ui, [format!("Shift+{}", cap("enter"))], &words.say("The same, for the right button"));
    }
    // An action with no input of its own is one that the game draws a button for.
    if manifest.actions.iter().any(|action| action.bindings.is_empty() && !action.is_after_win) {
        row(ui, ["tab", "enter"].map(cap), &words.say("Choose something that can be clicked, and click it"));
    }
}
