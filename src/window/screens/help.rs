//! How to play: the game's actions, from `game.actions`, then the keys that every game has.

use std::rc::Rc;

use egui::{Context, Frame, Margin, Ui};

use super::rebinding::{Rebinding, input_label, key_label, meaning};
use crate::model::manifest::input::Input;
use crate::model::manifest::{Action, Manifest, Undo};
use crate::play::input::event::Event;
use crate::play::{Keymap, Surroundings};
use crate::session::naming::short_name;
use crate::store::settings::Settings;
use crate::window::route::Route;
use crate::window::text::language::Language;
use crate::window::ui::form::{self, Form};
use crate::window::ui::presentation::Presentation;
use crate::window::ui::{icon, page, theme, widgets};

const KEYS_WIDTH: f32 = 330.0;
const SCROLL_STEP: f32 = 80.0;

/// A plain letter works only when the game has no use for it.
const HOST_KEYS: [(&[&str], &str); 8] = [
    (&["Esc", "P"], "Pause"),
    (&["Ctrl+Z", "U"], "Undo"),
    (&["Ctrl+Y"], "Redo"),
    (&["F5", "R"], "Restart"),
    (&["F2", "N"], "New game"),
    (&["Wheel", "Ctrl+=", "Ctrl+-", "Ctrl+0"], "Zoom"),
    (&["Middle drag"], "Pan"),
    (&["Ctrl+M", "M"], "Mute"),
];
const TOOL_KEYS: [(&[&str], &str); 2] = [(&["F12"], "Inspector and timeline"), (&["F3"], "Map painter")];
const WINDOW_KEYS: [(&[&str], &str); 2] = [(&["F11"], "Full screen"), (&["Ctrl+Q"], "Quit")];

pub struct Help {
    game: String,
    manifest: Rc<Manifest>,
    /// Points that the keys have asked to scroll by.
    scroll: f32,
    /// While the keys are being changed.
    rebinding: Option<Rebinding>,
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
                    ui.painter().layout_no_wrap(key, crate::window::text::fonts::bold(13.0), ui.visuals().text_color());
                let (rect, _) = ui.allocate_exact_size(label.size() + cap.inner_margin.sum(), egui::Sense::hover());
                ui.painter().add(cap.paint(rect - cap.inner_margin));
                ui.painter().galley((rect - cap.inner_margin).min, label, egui::Color32::PLACEHOLDER);
            }
        });
        ui.add(egui::Label::new(meaning).wrap());
    });
}

impl Help {
    pub fn new(game: String, manifest: Rc<Manifest>) -> Self {
        Self { game, manifest, scroll: 0.0, rebinding: None }
    }

    pub fn event(&mut self, event: &Event) -> (bool, Option<Route>) {
        if let Some(rebinding) = &mut self.rebinding {
            return (rebinding.event(event), None);
        }
        match event.pressed() {
            Some(("f1" | "enter", _)) if !event.is_repeat() => return (true, Some(Route::Back)),
            Some(("k", _)) => self.rebinding = Some(Rebinding::default()),
            Some(("up", _)) => self.scroll += SCROLL_STEP,
            Some(("down", _)) => self.scroll -= SCROLL_STEP,
            _ => return (false, None),
        }
        (true, None)
    }

    pub fn show(&mut self, context: &Context, presentation: &Presentation, settings: &mut Settings) -> Option<Route> {
        let (words, manifest) = (&presentation.words, &*self.manifest);
        let before = Keymap(settings.games.get(&self.game).map(|choices| choices.keys.clone()).unwrap_or_default());
        let mut keymap = before.clone();
        let route =
            page::header(context, words, &words.say("How to play"), &words.of_game(manifest, &manifest.title), |ui| {
                let label = if self.rebinding.is_some() { words.say("Done") } else { words.say("Change keys (K)") };
                if Form::of(context) != Form::Tall && widgets::button(ui, icon::KEYBOARD, &label).clicked() {
                    self.rebinding = self.rebinding.is_none().then(Rebinding::default);
                }
            });
        page::column(context, 760.0, |ui| {
            ui.scroll_with_delta(egui::vec2(0.0, std::mem::take(&mut self.scroll)));
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 6.0;
                if let Some(rebinding) = &mut self.rebinding {
                    return rebinding.show(ui, words, manifest, &mut keymap);
                }
                show_about(ui, words, manifest);
                if form::has_touch(context) {
                    show_gestures(ui, words, manifest);
                }
                show_keys(ui, presentation, manifest, &keymap);
            });
        });
        if keymap != before {
            settings.games.entry(self.game.clone()).or_default().keys = keymap.0;
        }
        route
    }
}

/// What the game and each of its mods say of themselves.
fn show_about(ui: &mut Ui, words: &Language, manifest: &Manifest) {
    if !manifest.about.english.is_empty() {
        ui.label(widgets::strong(&words.of_game(manifest, &manifest.about), 16.0));
    }
    for (name, label) in &manifest.mods {
        let title = words.of_game(manifest, &label.title.clone().unwrap_or_else(|| short_name(name).into()));
        let about = label.about.as_ref().map(|about| format!("  ·  {}", words.of_game(manifest, about)));
        ui.label(words.say_with("Mod: {}", &[&title]) + &about.unwrap_or_default());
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
        (words.say("Long press"), Input::RightSweep),
    ];
    for (gesture, input) in presses.into_iter().chain(swipes) {
        if let Some((action, _)) = manifest.bound_to(&input) {
            row(ui, [gesture], &meaning(words, manifest, action));
        }
    }
    row(ui, [words.say("Pinch")], &words.say("Zoom"));
    row(ui, [words.say("Two-finger drag")], &words.say("Pan"));
    widgets::caption(ui, &words.say("With a mouse or keyboard"));
}

fn show_keys(ui: &mut Ui, presentation: &Presentation, manifest: &Manifest, keymap: &Keymap) {
    let words = &presentation.words;
    let is_free = |key: &str| {
        let key = key.to_lowercase();
        !keymap.is_taken(manifest, &key) && manifest.bound_to(&Input::Key(key)).is_none()
    };
    let mut buttons = 1..;
    for action in &manifest.actions {
        let label = |(input, _): &(Input, _)| match input {
            Input::Button if !action.is_after_win => format!("Alt+{}", buttons.next().unwrap_or(0)),
            Input::Key(own) => key_label(words, keymap.key_for(own)),
            _ => input_label(words, input),
        };
        if !action.bindings.is_empty() {
            row(ui, action.bindings.iter().map(label), &meaning(words, manifest, action));
        }
    }
    show_cursor_keys(ui, words, manifest);
    if manifest.can_copy {
        row(ui, ["Ctrl+C".to_owned()], &words.say("Copy the moves"));
    }
    if let Some(action) = manifest.paste.as_ref().and_then(|name| manifest.action(name)) {
        row(ui, ["Ctrl+V".to_owned()], &meaning(words, manifest, action));
    }
    let hint_key = if is_free("h") { "H" } else { "Ctrl+H" };
    if manifest.search.is_declared {
        row(ui, [hint_key.to_owned()], &words.say("Show the best move; the run is then unranked"));
    }
    if manifest.search.is_declared && manifest.search.is_puzzle() {
        row(ui, [format!("Shift+{hint_key}")], &words.say("Play the solution; the run is then unranked"));
    }
    widgets::caption(ui, &words.say("In every game"));
    let tools = if presentation.capabilities.has_tools { &TOOL_KEYS[..] } else { &[] };
    let window = if presentation.capabilities.can_quit() { &WINDOW_KEYS[..] } else { &[] };
    let is_browsers = presentation.capabilities.surroundings == Surroundings::Page && tools.is_empty();
    for (keys, meaning) in [&HOST_KEYS, tools, window].concat() {
        let is_missing_undo = manifest.undo == Undo::Never && ["Undo", "Redo"].contains(&meaning);
        if is_missing_undo || (meaning == "Map painter" && !manifest.has_map()) {
            continue;
        }
        row(
            ui,
            keys.iter().filter(|key| is_free(key) && !(**key == "F5" && is_browsers)).map(|key| words.say(key)),
            &words.say(meaning),
        );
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
    if manifest.writing().is_some() && !is_bound(Input::Key("space".into())) {
        row(ui, [cap("space")], &words.say("Pencil marks on or off"));
    }
    if is_bound(Input::Drag) || is_bound(Input::Sweep) {
        row(ui, [cap("enter")], &words.say("Hold it while you move the cursor, to drag or sweep"));
    }
    if is_bound(Input::RightSweep) {
        row(ui, [format!("Shift+{}", cap("enter"))], &words.say("The same, for the right button"));
    }
    // An action with no input of its own is one that the game draws a button for.
    let is_drawn = |action: &Action| {
        let is_for_host = action.is_after_win || manifest.paste.as_ref() == Some(&action.name);
        action.bindings.is_empty() && !action.takes_cell && !is_for_host
    };
    if manifest.actions.iter().any(is_drawn) {
        row(ui, ["tab", "enter"].map(cap), &words.say("Choose something that can be clicked, and click it"));
    }
}
