//! The custom-game form, built from `game.options`.

use std::collections::BTreeMap;
use std::rc::Rc;

use egui::{Context, Ui};

use super::{Screen, open_run};
use crate::model::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::options::{Kind, MAP, OptionSpec};
use crate::model::spec::{CLASSIC, RunSpec};
use crate::model::value::Value;
use crate::session::catalog;
use crate::window::shell::Shell;
use crate::window::theme;
use crate::window::widgets::{self, icon};

const LABEL_WIDTH: f32 = 330.0;

pub struct CustomGame {
    spec: RunSpec,
    manifest: Rc<Manifest>,
    /// Each option as it stands before the form changes it, and as it is typed now.
    usual: BTreeMap<String, String>,
    typed: BTreeMap<String, String>,
}

impl CustomGame {
    pub fn open(shell: &mut Shell, spec: RunSpec) {
        let spec = spec.level(CLASSIC);
        let Ok(resolved) = catalog::resolve(&shell.library, &spec).map_err(|problem| shell.complain(problem)) else {
            return;
        };
        let shown = resolved.manifest.options.iter().filter(|option| option.name != MAP);
        let usual: BTreeMap<_, _> =
            shown.map(|option| (option.name.clone(), option.write(&resolved.options[&option.name]))).collect();
        let mut typed = usual.clone();
        let remembered = shell.settings.games.get(&spec.game).into_iter().flat_map(|choices| choices.custom.clone());
        typed.extend(remembered.filter(|(name, _)| usual.contains_key(name)));
        shell.open(Self { spec, manifest: resolved.manifest, usual, typed });
    }

    fn start(&self, shell: &mut Shell) {
        let changed = self.typed.iter().filter(|(name, typed)| self.usual.get(*name) != Some(typed));
        let changed: BTreeMap<String, String> = changed.map(|(name, typed)| (name.clone(), typed.clone())).collect();
        let mut spec = self.spec.clone();
        spec.set.extend(changed.clone());
        shell.settings.games.entry(spec.game.clone()).or_default().custom = changed;
        open_run(shell, spec);
    }

    /// Returns whether the option's value is allowed.
    fn show_option(ui: &mut Ui, shell: &Shell, manifest: &Manifest, option: &OptionSpec, typed: &mut String) -> bool {
        let checked = option.check(option.read(typed));
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(LABEL_WIDTH);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(widgets::strong(&shell.words.of_game(manifest, &option.label), 15.0));
                match &checked {
                    Ok(_) => ui.label(widgets::muted(ui, &shell.words.of_game(manifest, &option.help))),
                    Err(fault) => ui.label(
                        widgets::muted(ui, &format!("{} {}", icon::WARNING, shell.words.say(fault)))
                            .color(theme::colour(ui.ctx(), Colour::RED)),
                    ),
                };
            });
            let value = checked.as_ref().ok();
            let chosen = if !option.choices.is_empty() {
                let label = |choice: &Value| {
                    shell.words.of_game(
                        manifest,
                        &choice.as_str().map_or_else(|| choice.to_string(), str::to_owned).as_str().into(),
                    )
                };
                let labels: Vec<String> = option.choices.iter().map(label).collect();
                widgets::choices(ui, &labels, option.choices.iter().position(|choice| Some(choice) == value))
                    .map(|at| option.choices[at].clone())
            } else if option.kind == Kind::Flag {
                let mut is_on = value == Some(&Value::Bool(true));
                let label = shell.words.say(if is_on { "On" } else { "Off" });
                widgets::switch(ui, &mut is_on, &label).changed().then_some(Value::Bool(is_on))
            } else {
                stepper(ui, shell, option, typed)
            };
            chosen.iter().for_each(|value| *typed = option.write(value));
        });
        checked.is_ok()
    }
}

/// A text field, with buttons either side if it holds a number. Returns the number that they chose.
fn stepper(ui: &mut Ui, shell: &Shell, option: &OptionSpec, typed: &mut String) -> Option<Value> {
    let is_number = matches!(option.kind, Kind::Whole | Kind::Number);
    let is_less = is_number && widgets::button(ui, icon::MINUS, "").clicked();
    widgets::text_field(ui, typed, &shell.words.say("Unset"), if is_number { 100.0 } else { 220.0 });
    let is_more = is_number && widgets::button(ui, icon::PLUS, "").clicked();
    let now = option.read(typed).as_number().or(option.min).unwrap_or(0.0);
    let is_fine =
        option.kind == Kind::Number && option.default.as_number().is_some_and(|default| default.fract() != 0.0);
    let change = f64::from(i8::from(is_more) - i8::from(is_less)) * if is_fine { 0.01 } else { 1.0 };
    let next = (((now + change) * 1000.0).round() / 1000.0)
        .max(option.min.unwrap_or(f64::MIN))
        .min(option.max.unwrap_or(f64::MAX));
    (is_less || is_more).then(|| Value::Float(next).as_whole().map_or(Value::Float(next), Value::Int))
}

impl Screen for CustomGame {
    fn show(&mut self, context: &Context, shell: &mut Shell) {
        let manifest = self.manifest.clone();
        let (mut wants_start, mut is_valid) = (false, true);
        widgets::header(
            context,
            shell,
            &shell.words.say("Custom game"),
            &shell.words.of_game(&manifest, &manifest.title),
            |ui, shell| {
                let start =
                    widgets::sized_button(ui, icon::PLAY, &shell.words.say("Play"), widgets::Emphasis::Strong, 120.0);
                wants_start = widgets::focus_by_default(start).clicked();
                if widgets::button(ui, icon::ARROW_COUNTER_CLOCKWISE, &shell.words.say("Reset")).clicked() {
                    self.typed = self.usual.clone();
                }
            },
        );
        widgets::column(context, shell, 700.0, |ui, shell| {
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                for option in &manifest.options {
                    is_valid &= self
                        .typed
                        .get_mut(&option.name)
                        .is_none_or(|typed| Self::show_option(ui, shell, &manifest, option, typed));
                }
            });
        });
        match (wants_start, is_valid) {
            (true, true) => self.start(shell),
            (true, false) => shell.notify(shell.words.say("Mend the marked options first")),
            _ => {}
        }
    }
}
