//! How to play: the game's actions, from `game.actions`, then the keys that every game has.

use std::rc::Rc;

use egui::{Context, Frame, Margin, Ui};

use super::Screen;
use crate::model::input::Input;
use crate::model::manifest::Manifest;
use crate::window::shell::Shell;
use crate::window::theme;
use crate::window::widgets::{self, icon};

const KEYS_WIDTH: f32 = 330.0;

/// A plain letter works only when the game has no use for it.
const HOST_KEYS: [(&[&str], &str); 11] = [
    (&["Esc", "P"], "Pause"),
    (&["Ctrl+Z", "U"], "Undo"),
    (&["Ctrl+Y"], "Redo"),
    (&["F5", "R"], "Restart"),
    (&["F2", "N"], "New game"),
    (&["Wheel", "Ctrl+=", "Ctrl+-", "Ctrl+0"], "Zoom; drag to pan"),
    (&["F11"], "Full screen"),
    (&["Ctrl+M", "M"], "Mute"),
    (&["F12"], "Inspector and timeline"),
    (&["F3"], "Map painter"),
    (&["Ctrl+Q"], "Quit"),
];

pub struct Help(pub Rc<Manifest>);

fn input_label(shell: &Shell, input: &Input) -> String {
    match input.name() {
        "up" => icon::ARROW_UP.into(),
        "down" => icon::ARROW_DOWN.into(),
        "left" => icon::ARROW_LEFT.into(),
        "right" => icon::ARROW_RIGHT.into(),
        name => shell.words.say(&(name[..1].to_uppercase() + &name[1..].replace('_', " "))),
    }
}

fn row(ui: &mut Ui, keys: impl IntoIterator<Item = String>, meaning: &str) {
    ui.horizontal(|ui| {
        ui.horizontal_wrapped(|ui| {
            ui.set_width(KEYS_WIDTH);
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

impl Screen for Help {
    fn event(&mut self, shell: &mut Shell, event: &crate::window::events::Event) -> bool {
        match event.pressed() {
            Some(("f1" | "enter", _)) if !event.is_repeat() => shell.go(crate::window::shell::Move::Back),
            Some((key @ ("up" | "down"), _)) => shell.context.data_mut(|data| {
                data.insert_temp(egui::Id::new("help scroll"), if key == "up" { 80.0f32 } else { -80.0 })
            }),
            _ => return false,
        }
        true
    }

    fn show(&mut self, context: &Context, shell: &mut Shell) {
        let manifest = &self.0;
        widgets::header(
            context,
            shell,
            &shell.words.say("How to play"),
            &shell.words.of_game(manifest, &manifest.title),
            |_, _| (),
        );
        widgets::column(context, shell, 760.0, |ui, shell| {
            ui.scroll_with_delta(egui::vec2(
                0.0,
                context.data_mut(|data| data.remove_temp(egui::Id::new("help scroll"))).unwrap_or(0.0),
            ));
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 6.0;
                ui.label(widgets::strong(&shell.words.of_game(manifest, &manifest.about), 16.0));
                let mut buttons = 1..;
                for action in &manifest.actions {
                    let label = |(input, _): &(Input, _)| {
                        if *input == Input::Button {
                            format!("Alt+{}", buttons.next().unwrap_or(0))
                        } else {
                            input_label(shell, input)
                        }
                    };
                    row(
                        ui,
                        action.bindings.iter().map(label),
                        &shell.words.of_game(
                            manifest,
                            if action.help.english.is_empty() { &action.label } else { &action.help },
                        ),
                    );
                }
                if manifest.has_cell_actions() && manifest.bound_to(&Input::Key("up".into())).is_none() {
                    row(
                        ui,
                        ["left", "up", "down", "right", "enter"].map(|key| input_label(shell, &Input::Key(key.into()))),
                        &shell.words.say("Move the cursor, and click there"),
                    );
                }
                widgets::caption(ui, &shell.words.say("In every game"));
                for (keys, meaning) in HOST_KEYS {
                    let free = keys.iter().filter(|key| manifest.bound_to(&Input::Key(key.to_lowercase())).is_none());
                    row(ui, free.map(|key| shell.words.say(key)), &shell.words.say(meaning));
                }
            });
        });
    }
}
