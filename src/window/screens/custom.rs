//! The custom-game form, built from `game.options`.

use std::collections::BTreeMap;
use std::rc::Rc;

use egui::{Context, Ui};

use crate::content::library::Library;
use crate::model::frame::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::manifest::options::{Kind, OptionSpec};
use crate::model::problem::Problem;
use crate::model::run::spec::{CLASSIC, RunSpec};
use crate::model::value::Value;
use crate::session::{Printer, Session, catalog};
use crate::store::settings::Settings;
use crate::window::route::{Route, ScoreTable};
use crate::window::text::language::Language;
use crate::window::ui::form::Form;
use crate::window::ui::notices::Notices;
use crate::window::ui::{icon, page, theme, widgets};

const LABEL_WIDTH: f32 = 330.0;

pub struct CustomGame {
    spec: RunSpec,
    manifest: Rc<Manifest>,
    /// Each option as it stands before the form changes it, and as it is typed now.
    usual: BTreeMap<String, String>,
    typed: BTreeMap<String, String>,
    /// The options that the game was last tried with.
    tried: BTreeMap<String, String>,
    /// If it refused them: the one that was changed last, and why.
    refusal: Option<(String, String)>,
}

impl CustomGame {
    pub fn new(library: &Library, settings: &Settings, spec: RunSpec) -> Result<Self, Problem> {
        let spec = spec.level(CLASSIC);
        let resolved = catalog::resolve(library, &spec)?;
        let shown = resolved.manifest.options.iter().filter(|option| option.is_for_players());
        let usual: BTreeMap<_, _> =
            shown.map(|option| (option.name.clone(), option.write(&resolved.options[&option.name]))).collect();
        let mut typed = usual.clone();
        let remembered = settings.games.get(&spec.game).into_iter().flat_map(|choices| choices.custom.clone());
        typed.extend(remembered.filter(|(name, _)| usual.contains_key(name)));
        Ok(Self { spec, manifest: resolved.manifest, tried: usual.clone(), usual, typed, refusal: None })
    }

    pub fn show(
        &mut self,
        context: &Context,
        words: &Language,
        library: &Library,
        settings: &mut Settings,
        notices: &mut Notices,
    ) -> Option<Route> {
        let (mut wants_start, mut wants_scores, mut is_valid) = (false, false, true);
        let game = words.of_game(&self.manifest, &self.manifest.title);
        let route = page::header(context, words, &words.say("Custom game"), &game, |ui| {
            let (width, reset) =
                if Form::of(context) == Form::Tall { (0.0, String::new()) } else { (120.0, words.say("Reset")) };
            let start = widgets::sized_button(ui, icon::PLAY, &words.say("Play"), widgets::Emphasis::Strong, width);
            wants_start = widgets::focus_by_default(start).clicked();
            if widgets::button(ui, icon::ARROW_COUNTER_CLOCKWISE, &reset).clicked() {
                self.typed = self.usual.clone();
            }
            wants_scores = widgets::icon_button(ui, icon::TROPHY, &words.say("Best scores"), true).clicked();
        });
        page::column(context, 700.0, |ui| {
            widgets::card(context).show(ui, |ui| {
                ui.set_width(ui.available_width());
                for option in &self.manifest.options {
                    if let Some(typed) = self.typed.get_mut(&option.name) {
                        let refusal = self.refusal.as_ref().filter(|refusal| refusal.0 == option.name);
                        let refusal = refusal.map(|refusal| refusal.1.as_str());
                        is_valid &= Self::show_option(ui, words, &self.manifest, option, typed, refusal);
                    }
                }
            });
        });
        self.try_options(library, is_valid);
        match (wants_start || wants_scores, is_valid && self.refusal.is_none()) {
            (true, true) if wants_scores => return self.scores(library, words),
            (true, true) => return Some(self.start(settings)),
            (true, false) => notices.notify("Mend the marked options first", &[]),
            _ => {}
        }
        route
    }

    fn changed(&self) -> BTreeMap<String, String> {
        let changed = self.typed.iter().filter(|(name, typed)| self.usual.get(*name) != Some(typed));
        changed.map(|(name, typed)| (name.clone(), typed.clone())).collect()
    }

    fn chosen_spec(&self) -> RunSpec {
        self.changed().into_iter().fold(self.spec.clone(), |spec, (name, typed)| spec.set(&name, typed))
    }

    /// Only the game knows which values go together, so it is started with them whenever they change.
    fn try_options(&mut self, library: &Library, are_allowed: bool) {
        let latest = self.typed.iter().find(|(name, typed)| self.tried.get(*name) != Some(typed));
        let Some(name) = latest.map(|(name, _)| name.clone()) else { return };
        self.tried.clone_from(&self.typed);
        self.refusal = None;
        if are_allowed && let Err(problem) = Session::start_with(library, self.chosen_spec(), Printer::quiet()) {
            self.refusal = Some((name, problem.message));
        }
    }

    /// The table of the game as the form has it now.
    fn scores(&self, library: &Library, words: &Language) -> Option<Route> {
        let conditions = Some(Session::start_with(library, self.chosen_spec(), Printer::quiet()).ok()?.conditions());
        let (game, manifest) = (self.spec.game.clone(), self.manifest.clone());
        Some(Route::Scores(Box::new(ScoreTable {
            game,
            title: words.say("Custom game"),
            manifest,
            conditions,
            latest: None,
        })))
    }

    fn start(&self, settings: &mut Settings) -> Route {
        settings.games.entry(self.spec.game.clone()).or_default().custom = self.changed();
        Route::Run(self.chosen_spec())
    }

    /// Returns whether the option's value is allowed.
    fn show_option(
        ui: &mut Ui,
        words: &Language,
        manifest: &Manifest,
        option: &OptionSpec,
        typed: &mut String,
        refusal: Option<&str>,
    ) -> bool {
        let checked = option.check(option.read(typed));
        let is_tall = Form::of(ui.ctx()) == Form::Tall;
        let width = if is_tall { ui.available_width() } else { LABEL_WIDTH.min(0.55 * ui.available_width()) };
        let show = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(widgets::strong(&words.of_game(manifest, &option.label), 15.0));
                let wanted = checked.is_err().then(|| what_is_wanted(words, option));
                match wanted.as_deref().or(refusal) {
                    None => ui.label(widgets::muted(ui, &words.of_game(manifest, &option.help))),
                    Some(fault) => ui.label(
                        widgets::muted(ui, &format!("{} {}", icon::WARNING, words.of_game(manifest, &fault.into())))
                            .color(theme::colour(ui.ctx(), Colour::RED)),
                    ),
                };
            });
            let value = checked.as_ref().ok();
            let chosen = if !option.choices.is_empty() {
                let label = |choice: &Value| {
                    if let Some((name, _)) = option.presets.iter().find(|preset| preset.1 == *choice) {
                        return words.of_game(manifest, name);
                    }
                    words.of_game(
                        manifest,
                        &choice.as_str().map_or_else(|| choice.to_string(), str::to_owned).as_str().into(),
                    )
                };
                let labels: Vec<String> = option.choices.iter().map(label).collect();
                widgets::choices(ui, &labels, option.choices.iter().position(|choice| Some(choice) == value))
                    .map(|at| option.choices[at].clone())
            } else if option.kind == Kind::Flag {
                let mut is_on = value == Some(&Value::Bool(true));
                let label = words.say(if is_on { "On" } else { "Off" });
                widgets::switch(ui, &mut is_on, &label).changed().then_some(Value::Bool(is_on))
            } else {
                ui.horizontal_top(|ui| stepper(ui, words, option, typed)).inner
            };
            if let Some(value) = chosen {
                *typed = option.write(&value);
            }
        };
        if is_tall {
            ui.vertical(show);
            ui.add_space(12.0);
        } else {
            ui.horizontal_top(show);
        }
        checked.is_ok()
    }
}

fn what_is_wanted(words: &Language, option: &OptionSpec) -> String {
    let (min, max) = (option.min.map(|min| min.to_string()), option.max.map(|max| max.to_string()));
    let kind = words.say(if option.kind == Kind::Whole { "A whole number" } else { "A number" });
    match (min, max) {
        _ if !option.choices.is_empty() || !matches!(option.kind, Kind::Whole | Kind::Number) => {
            words.say("Choose another value")
        }
        (Some(min), Some(max)) => words.say_with("{}, from {} to {}", &[&kind, &min, &max]),
        (Some(min), None) => words.say_with("{}, at least {}", &[&kind, &min]),
        (None, Some(max)) => words.say_with("{}, at most {}", &[&kind, &max]),
        (None, None) => kind,
    }
}

/// A text field, with buttons either side if it holds a number. Returns the number that they chose.
fn stepper(ui: &mut Ui, words: &Language, option: &OptionSpec, typed: &mut String) -> Option<Value> {
    let is_number = matches!(option.kind, Kind::Whole | Kind::Number);
    let is_less = is_number && widgets::button(ui, icon::MINUS, "").clicked();
    widgets::text_field(ui, words, typed, &words.say("Unset"), if is_number { 100.0 } else { 220.0 });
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
