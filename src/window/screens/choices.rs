//! What a player has chosen for every level of a game: its presets and its mods.

use egui::Ui;

use crate::content::library::Library;
use crate::model::manifest::Manifest;
use crate::model::manifest::options::OptionSpec;
use crate::model::manifest::pack::Label;
use crate::model::manifest::search::seat_option_name;
use crate::model::run::spec::RunSpec;
use crate::session::catalog;
use crate::store::settings::{GameChoices, Settings};
use crate::window::text::language::Language;
use crate::window::ui::widgets;

/// The run of `level` with the player's mods, and their presets for options that it leaves alone.
pub fn spec_with_choices(library: &Library, settings: &Settings, game: &str, level: &str) -> RunSpec {
    let choices = settings.games.get(game).cloned().unwrap_or_default();
    let known = library.mods(game);
    let mut spec = RunSpec::new(game).level(level);
    spec.mods = choices.mods.into_iter().filter(|name| known.iter().any(|entry| entry.name == *name)).collect();
    if choices.presets.is_empty() {
        return spec;
    }
    let Ok(resolved) = catalog::resolve(library, &spec) else { return spec };
    // Seats go together: a level that sets one is a task for whoever has the others.
    let seats: Vec<String> = (1..=resolved.manifest.search.seats.len()).map(seat_option_name).collect();
    let is_seated = resolved
        .manifest
        .options
        .iter()
        .any(|option| seats.contains(&option.name) && resolved.options.get(&option.name) != Some(&option.default));
    for option in resolved.manifest.options.iter().filter(|option| !(is_seated && seats.contains(&option.name))) {
        if let Some(typed) = choices.presets.get(&option.name)
            && resolved.options.get(&option.name) == Some(&option.default)
            && option.presets.iter().any(|preset| option.write(&preset.1) == *typed)
        {
            spec.set.push((option.name.clone(), typed.clone()));
        }
    }
    spec
}

/// The presets that were chosen for a run, each as its option's label and its own.
pub fn presets_of_run(words: &Language, manifest: &Manifest, spec: &RunSpec) -> Vec<(String, String)> {
    let labels = |option: &OptionSpec| {
        let set = spec.set.iter().rfind(|(name, _)| *name == option.name)?;
        let preset = option.presets.iter().find(|preset| option.write(&preset.1) == set.1)?;
        Some((words.of_game(manifest, &option.label), words.of_game(manifest, &preset.0)))
    };
    manifest.options.iter().filter_map(labels).collect()
}

pub fn show_presets(ui: &mut Ui, words: &Language, manifest: &Manifest, choices: &mut GameChoices) {
    for option in manifest.options.iter().filter(|option| !option.presets.is_empty()) {
        widgets::caption(ui, &words.of_game(manifest, &option.label));
        let labels: Vec<String> = option.presets.iter().map(|preset| words.of_game(manifest, &preset.0)).collect();
        let current = choices.presets.get(&option.name).cloned().unwrap_or_else(|| option.write(&option.default));
        if let Some(at) =
            widgets::choices(ui, &labels, option.presets.iter().position(|preset| option.write(&preset.1) == current))
        {
            choices.presets.insert(option.name.clone(), option.write(&option.presets[at].1));
        }
    }
}

pub fn show_mods(
    ui: &mut Ui,
    words: &Language,
    manifest: &Manifest,
    mods: &[(String, Label)],
    choices: &mut GameChoices,
) {
    if !mods.is_empty() {
        widgets::caption(ui, &words.say("Mods"));
    }
    for (name, label) in mods {
        let mut is_on = choices.mods.contains(name);
        let title =
            label.title.as_ref().map_or_else(|| words.showable(name.clone()), |title| words.of_game(manifest, title));
        if widgets::switch(ui, &mut is_on, &title).changed() {
            choices.mods.retain(|other| other != name);
            if is_on {
                choices.mods.push(name.clone());
            }
        }
        if let Some(about) = &label.about {
            ui.add_space(-ui.spacing().item_spacing.y);
            ui.label(widgets::muted(ui, &words.of_game(manifest, about)));
        }
    }
}
