//! One game's levels, with progress and best scores, and the choices that go with any of them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Context, FontId, Rect, Sense, Ui, UiBuilder, vec2};

use super::custom::CustomGame;
use super::help::Help;
use super::map_painter::MapPainter;
use super::scores::ScorePage;
use super::{Play, Screen, open_run};
use crate::model::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::options::MAP;
use crate::model::problem::Problem;
use crate::model::spec::RunSpec;
use crate::session::catalog::{self, LevelInfo};
use crate::store::scores::Scores;
use crate::store::settings::GameChoices;
use crate::window::events::Event;
use crate::window::shell::Shell;
use crate::window::widgets::{self, Emphasis, icon};
use crate::window::{fonts, theme};

/// Finding a level's score table loads it, so only this much of a frame goes on that.
const LOOKUP_TIME: Duration = Duration::from_millis(8);

pub struct Levels {
    game: String,
    /// Loaded when first shown.
    listing: Option<Result<Listing, Problem>>,
    seed: String,
    last_chosen: usize,
}

struct Listing {
    manifest: Rc<Manifest>,
    levels: Vec<LevelInfo>,
    mods: Vec<String>,
    scores: Scores,
    has_saved_run: bool,
    /// Each level's score table under the present choices, once looked up.
    tables: HashMap<usize, Option<String>>,
}

/// The run of `level` with the player's mods, and their presets for options that it leaves alone.
pub(super) fn spec_with_choices(shell: &Shell, game: &str, level: &str) -> RunSpec {
    let choices = shell.settings.games.get(game).cloned().unwrap_or_default();
    let known = shell.library.mods(game);
    let mut spec = RunSpec::new(game).level(level);
    spec.mods = choices.mods.into_iter().filter(|name| known.iter().any(|entry| entry.name == *name)).collect();
    let Some(resolved) = (!choices.presets.is_empty()).then(|| catalog::resolve(&shell.library, &spec).ok()).flatten()
    else {
        return spec;
    };
    for option in
        resolved.manifest.options.iter().filter(|option| resolved.options.get(&option.name) == Some(&option.default))
    {
        let is_offered = |typed: &&String| option.presets.iter().any(|preset| option.write(&preset.1) == **typed);
        spec.set.extend(
            choices.presets.get(&option.name).filter(is_offered).map(|typed| (option.name.clone(), typed.clone())),
        );
    }
    spec
}

impl Levels {
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), listing: None, seed: String::new(), last_chosen: 0 }
    }

    fn load(&self, shell: &mut Shell) -> Result<Listing, Problem> {
        shell.keeper.wait();
        let manifest = catalog::manifest(&shell.library, &self.game)?;
        Ok(Listing {
            levels: catalog::levels(&shell.library, &self.game, &manifest),
            mods: shell.library.mods(&self.game).into_iter().map(|entry| entry.name).collect(),
            scores: shell.store.scores(&self.game).map_err(|error| shell.warn(error)).unwrap_or_default(),
            has_saved_run: shell.store.has_saved_run(&self.game),
            tables: HashMap::new(),
            manifest,
        })
    }

    fn spec(&self, shell: &mut Shell, level: &str) -> Option<RunSpec> {
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty()).map(str::parse).transpose();
        let seed = seed.map_err(|_| shell.complain("A seed is a whole number")).ok()?;
        Some(RunSpec { seed, ..spec_with_choices(shell, &self.game, level) })
    }

    fn show_choices(&mut self, ui: &mut Ui, shell: &mut Shell, listing: &mut Listing) {
        let manifest = listing.manifest.clone();
        if listing.has_saved_run
            && widgets::sized_button(
                ui,
                icon::PLAY,
                &shell.words.say("Continue"),
                Emphasis::Strong,
                ui.available_width(),
            )
            .clicked()
        {
            Play::resume(shell, &self.game);
        }
        if manifest.options.iter().any(|option| option.name != MAP)
            && widgets::wide_button(ui, icon::SLIDERS_HORIZONTAL, &shell.words.say("Custom game"), false).clicked()
            && let Some(spec) = self.spec(shell, "")
        {
            CustomGame::open(shell, spec);
        }
        if manifest.options.iter().any(|option| option.name == MAP)
            && widgets::wide_button(ui, icon::PAINT_BRUSH, &shell.words.say("Paint a level"), false).clicked()
        {
            MapPainter::open(shell, &spec_with_choices(shell, &self.game, ""));
        }
        let before = shell.settings.games.get(&self.game).cloned().unwrap_or_default();
        let mut choices = before.clone();
        show_presets(ui, shell, &manifest, &mut choices);
        for (at, name) in listing.mods.iter().enumerate() {
            if at == 0 {
                widgets::caption(ui, &shell.words.say("Mods"));
            }
            let mut is_on = choices.mods.contains(name);
            if widgets::switch(ui, &mut is_on, &shell.words.showable(name.clone())).changed() {
                choices.mods.retain(|other| other != name);
                choices.mods.extend(is_on.then(|| name.clone()));
            }
        }
        if choices != before {
            shell.settings.games.insert(self.game.clone(), choices);
            listing.tables.clear();
        }
        widgets::caption(ui, &shell.words.say("Seed"));
        widgets::text_field(ui, &mut self.seed, &shell.words.say("Random, or a friend's"), ui.available_width());
    }

    fn show_level(&mut self, ui: &mut Ui, shell: &mut Shell, listing: &Listing, at: usize, rect: Rect) {
        let (level, manifest) = (&listing.levels[at], &listing.manifest);
        let mut response = ui.interact(rect, ui.id().with(at), Sense::click());
        if at == self.last_chosen.min(listing.levels.len() - 1) {
            response = widgets::focus_by_default(response);
        }
        widgets::paint_pressable(ui, &response, Emphasis::Card);
        let table = listing.tables.get(&at).and_then(Option::as_ref);
        let best = table.and_then(|table| listing.scores.tables.get(table)?.first());
        let title = shell.words.of_game(manifest, &level.title);
        let (mark, colour, standing) = match (&level.problem, listing.scores.levels_won.contains(&level.name), best) {
            (Some(_), _, _) => (icon::WARNING, Colour::RED, shell.words.say("Broken")),
            (None, is_won, Some(best)) => {
                let standing = shell.words.say_with("Best {}", &[&manifest.scoring.format(best.score)]);
                if is_won {
                    (icon::CHECK_CIRCLE, Colour::GREEN, standing)
                } else {
                    (icon::CIRCLE_DASHED, Colour::MUTED, standing)
                }
            }
            (None, true, None) => (icon::CHECK_CIRCLE, Colour::GREEN, shell.words.say("Won")),
            (None, false, None) => (icon::CIRCLE_DASHED, Colour::MUTED, shell.words.say("Not won yet")),
        };
        let inside = rect.shrink2(vec2(14.0, 11.0));
        ui.painter().text(
            inside.left_center(),
            egui::Align2::LEFT_CENTER,
            mark,
            FontId::proportional(22.0),
            theme::colour(ui.ctx(), colour),
        );
        let words = inside
            .with_min_x(inside.left() + 33.0)
            .with_max_x(inside.right() - if best.is_some() { 30.0 } else { 0.0 });
        widgets::clipped_text(ui, words, &title, fonts::bold(15.0), Colour::INK, 1);
        widgets::clipped_text(
            ui,
            words.translate(vec2(0.0, 22.0)),
            &standing,
            FontId::proportional(13.0),
            Colour::MUTED,
            1,
        );
        if let Some(table) = table.filter(|_| best.is_some()) {
            let mut side = ui.new_child(
                UiBuilder::new()
                    .id_salt(at)
                    .max_rect(rect.shrink(6.0))
                    .layout(egui::Layout::right_to_left(egui::Align::Center)),
            );
            if widgets::icon_button(&mut side, icon::TROPHY, &shell.words.say("Best scores"), true).clicked() {
                ScorePage::open(shell, &self.game, &title, manifest.scoring, table, None);
            }
        }
        if response.clicked()
            && let Some(spec) = self.spec(shell, &level.name)
        {
            self.last_chosen = at;
            open_run(shell, spec);
        }
    }

    fn show_listing(&mut self, context: &Context, shell: &mut Shell, listing: &mut Listing) {
        let won = listing.levels.iter().filter(|level| listing.scores.levels_won.contains(&level.name)).count();
        let progress = shell.words.say_with("{} of {} won", &[&won.to_string(), &listing.levels.len().to_string()]);
        widgets::header(
            context,
            shell,
            &shell.words.of_game(&listing.manifest, &listing.manifest.title),
            &progress,
            |ui, shell| {
                if widgets::icon_button(ui, icon::QUESTION, &shell.words.say("How to play (F1)"), true).clicked() {
                    shell.open(Help(listing.manifest.clone()));
                }
            },
        );
        let (panel, gaps) = (
            egui::SidePanel::right("choices").exact_width(262.0).resizable(false),
            egui::Margin { left: 0, right: 16, top: 6, bottom: 16 },
        );
        widgets::side_card(context, panel, gaps, |ui| self.show_choices(ui, shell, listing));
        let began = Instant::now();
        widgets::column(context, shell, 1200.0, |ui, shell| {
            widgets::tiles(
                ui,
                listing.levels.len(),
                215.0,
                |_| 64.0,
                |ui, at, rect| {
                    if !listing.scores.tables.is_empty()
                        && !listing.tables.contains_key(&at)
                        && began.elapsed() < LOOKUP_TIME
                    {
                        let resolved = catalog::resolve(
                            &shell.library,
                            &spec_with_choices(shell, &self.game, &listing.levels[at].name),
                        );
                        listing.tables.insert(at, resolved.ok().map(|resolved| resolved.score_key));
                        context.request_repaint();
                    }
                    self.show_level(ui, shell, listing, at, rect);
                },
            );
        });
    }
}

fn show_presets(ui: &mut Ui, shell: &Shell, manifest: &Manifest, choices: &mut GameChoices) {
    for option in manifest.options.iter().filter(|option| !option.presets.is_empty()) {
        widgets::caption(ui, &shell.words.of_game(manifest, &option.label));
        let labels: Vec<String> =
            option.presets.iter().map(|preset| shell.words.of_game(manifest, &preset.0)).collect();
        let current = choices.presets.get(&option.name).cloned().unwrap_or_else(|| option.write(&option.default));
        if let Some(at) =
            widgets::choices(ui, &labels, option.presets.iter().position(|preset| option.write(&preset.1) == current))
        {
            choices.presets.insert(option.name.clone(), option.write(&option.presets[at].1));
        }
    }
}

impl Screen for Levels {
    fn event(&mut self, shell: &mut Shell, event: &Event) -> bool {
        let (Some(("f1", _)), Some(Ok(listing))) = (event.pressed(), &self.listing) else { return false };
        shell.open(Help(listing.manifest.clone()));
        true
    }

    fn refresh(&mut self, _: &mut Shell, _: &[PathBuf]) {
        self.listing = None;
    }

    fn show(&mut self, context: &Context, shell: &mut Shell) {
        let mut listing = self.listing.take().unwrap_or_else(|| self.load(shell));
        match &mut listing {
            Ok(listing) => self.show_listing(context, shell, listing),
            Err(problem) => {
                widgets::header(context, shell, &shell.words.showable(self.game.clone()), "", |_, _| ());
                widgets::column(context, shell, 700.0, |ui, shell| {
                    drop(widgets::card(context).show(ui, |ui| widgets::problem_text(ui, shell, problem)))
                });
            }
        }
        self.listing = Some(listing);
    }
}
