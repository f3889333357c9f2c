//! Beside the levels: runs to go on with, other ways to play, and the choices that go with any level.

use egui::Ui;

use super::listing::{Choice, Listing};
use crate::model::manifest::options::OptionSpec;
use crate::model::run::spec::RunSpec;
use crate::session::naming::short_name;
use crate::store::saves::SaveKind;
use crate::store::settings::Settings;
use crate::window::route::{Route, ScoreTable};
use crate::window::screens::choices::{presets_of_run, show_mods, show_presets};
use crate::window::text::language::Language;
use crate::window::ui::icon;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};

/// With `has_focus`, the first has the keyboard.
pub fn show_runs(ui: &mut Ui, words: &Language, listing: &Listing, has_focus: bool) -> Option<Choice> {
    let mut chosen = None;
    for (at, (kept, title)) in listing.listed_runs.iter().enumerate() {
        let has_twin = listing.listed_runs.iter().filter(|other| other.1 == *title).count() > 1;
        let mut title = words.of_game(&listing.manifest, title);
        if has_twin {
            let presets = presets_of_run(words, &listing.manifest, &kept.spec).into_iter().map(|labels| labels.1);
            let mods = kept.spec.mods.iter().map(|name| words.showable(short_name(name).into()));
            // What tells them apart goes first, since a long label is cut short.
            title = presets.chain(mods).chain([title]).collect::<Vec<_>>().join(" · ");
        }
        let (mark, label, emphasis) = match kept.kind {
            SaveKind::GivenUp => (icon::ARROW_U_UP_LEFT, words.say_with("Get back: {}", &[&title]), Emphasis::Plain),
            _ => (
                icon::PLAY,
                words.say_with("Continue: {}", &[&title]),
                if at == 0 { Emphasis::Strong } else { Emphasis::Plain },
            ),
        };
        let mut response = widgets::fitted_button(ui, mark, &label, emphasis, ui.available_width());
        if at == 0 && has_focus {
            response = widgets::focus_by_default(response);
        }
        if response.clicked() {
            chosen = Some(Choice::go(Route::Continue(listing.game.clone(), Box::new(kept.clone()))));
        }
    }
    chosen
}

pub fn show_choices(
    ui: &mut Ui,
    presentation: &Presentation,
    settings: &mut Settings,
    listing: &mut Listing,
    seed: &mut String,
) -> Option<Choice> {
    let (words, manifest, has_tools) = (&presentation.words, &listing.manifest, presentation.capabilities.has_tools);
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, is_offered: bool, mark: &str, label: String, choice: Choice| {
        if is_offered && widgets::wide_button(ui, mark, &label, false).clicked() {
            chosen = Some(choice);
        }
    };
    let remix = Choice::go(Route::Studio(Some(RunSpec::new(&listing.game))));
    offer(ui, presentation.capabilities.can_remix, icon::CODE, words.say("Remix"), remix);
    offer(ui, true, icon::CALENDAR, words.say("Daily puzzle"), Choice::go(Route::Daily(listing.game.clone())));
    if let conditions @ Some(_) = listing.daily_table.clone() {
        let (game, title) = (listing.game.clone(), words.say("Daily puzzle"));
        let table = ScoreTable { game, title, manifest: manifest.clone(), conditions, latest: None };
        offer(ui, true, icon::TROPHY, words.say("Daily scores"), Choice::go(Route::Scores(Box::new(table))));
    }
    let saved_runs = Choice::go(Route::SavedRuns(listing.game.clone(), manifest.clone()));
    let has_options = manifest.options.iter().any(OptionSpec::is_for_players);
    offer(ui, has_options, icon::SLIDERS_HORIZONTAL, words.say("Custom game"), Choice::CustomGame);
    offer(ui, manifest.has_map() && has_tools, icon::PAINT_BRUSH, words.say("Paint a level"), Choice::MapPainter);
    offer(ui, !listing.kept.is_empty(), icon::FLOPPY_DISK, words.say("Saved runs"), saved_runs);
    let before = settings.games.get(&listing.game).cloned().unwrap_or_default();
    let mut choices = before.clone();
    show_presets(ui, words, manifest, &mut choices);
    show_mods(ui, words, manifest, &listing.mods, &mut choices);
    if choices != before {
        settings.games.insert(listing.game.clone(), choices);
        listing.cards.clear();
    }
    if listing.cards.is_empty() || listing.cards.values().flatten().any(|card| card.may_use_seed) {
        widgets::caption(ui, &words.say("Seed"));
        widgets::text_field(ui, words, seed, &words.say("Random, or a friend's"), ui.available_width());
    }
    ui.add_space(8.0);
    offer(ui, has_tools, icon::EXPORT, words.say("Export"), Choice::Export);
    chosen
}
