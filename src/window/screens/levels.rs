//! One game's levels, with progress and best scores, and the choices that go with any of them.

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Context, FontId, Rect, Sense, Ui, UiBuilder, vec2};

use super::choices::{show_mods, show_presets, spec_with_choices};
use crate::model::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::problem::Problem;
use crate::model::spec::{CLASSIC, RunSpec};
use crate::play::event::Event;
use crate::session::catalog::{self, LevelInfo};
use crate::store::scores::Scores;
use crate::store::settings::Settings;
use crate::window::form::Form;
use crate::window::language::Language;
use crate::window::look::Look;
use crate::window::notices::Notices;
use crate::window::route::{Route, ScoreTable};
use crate::window::services::Services;
use crate::window::widgets::{self, Emphasis};
use crate::window::{fonts, theme};
use crate::window::{icon, page};

/// Finding a level's score table loads it, so only this much of a frame goes on that.
const LOOKUP_SECONDS: f64 = 0.008;

pub struct Levels {
    game: String,
    /// Loaded when first shown.
    listing: Option<Result<Listing, Problem>>,
    seed: String,
    last_chosen: usize,
    is_unfolded: bool,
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

enum Choice {
    Level(usize),
    CustomGame,
    MapPainter,
    Export,
    Go(Route),
}

impl Levels {
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), listing: None, seed: String::new(), last_chosen: 0, is_unfolded: false }
    }

    pub fn event(&self, event: &Event) -> (bool, Option<Route>) {
        match (event.pressed(), &self.listing) {
            (Some(("f1", _)), Some(Ok(listing))) => (true, Some(Route::Help(listing.manifest.clone()))),
            _ => (false, None),
        }
    }

    pub fn forget_listing(&mut self) {
        self.listing = None;
    }

    pub fn show(
        &mut self,
        context: &Context,
        look: &Look,
        services: &Services,
        settings: &mut Settings,
        notices: &mut Notices,
    ) -> Option<Route> {
        let words = &look.words;
        let mut listing = self.listing.take().unwrap_or_else(|| Listing::load(&self.game, services));
        let route = match &mut listing {
            Ok(listing) => {
                let choice = self.show_listing(context, look, services, settings, listing);
                choice.and_then(|choice| self.route(choice, listing, services, settings, notices))
            }
            Err(problem) => {
                let route = page::header(context, words, &words.showable(self.game.clone()), "", |_| ());
                page::column(context, 700.0, |ui| {
                    widgets::card(context).show(ui, |ui| widgets::problem_text(ui, words, problem));
                });
                route
            }
        };
        self.listing = Some(listing);
        route
    }

    fn route(
        &mut self,
        choice: Choice,
        listing: &Listing,
        services: &Services,
        settings: &Settings,
        notices: &mut Notices,
    ) -> Option<Route> {
        let spec = |level: &str| spec_with_choices(&services.library, settings, &self.game, level);
        let seed = Some(self.seed.trim()).filter(|seed| !seed.is_empty()).map(str::parse).transpose();
        Some(match (choice, seed) {
            (Choice::Go(route), _) => route,
            (Choice::MapPainter, _) => Route::MapPainter(spec("")),
            (Choice::Export, _) => Route::Export(spec(CLASSIC)),
            (_, Err(_)) => {
                notices.complain("A seed is a whole number");
                return None;
            }
            (Choice::CustomGame, Ok(seed)) => Route::CustomGame(RunSpec { seed, ..spec("") }),
            (Choice::Level(at), Ok(seed)) => {
                self.last_chosen = at;
                Route::Run(RunSpec { seed, ..spec(&listing.levels[at].name) })
            }
        })
    }

    fn show_listing(
        &mut self,
        context: &Context,
        look: &Look,
        services: &Services,
        settings: &mut Settings,
        listing: &mut Listing,
    ) -> Option<Choice> {
        let (words, is_tall) = (&look.words, Form::of(context) == Form::Tall);
        let mut choice = listing.show_header(context, look).map(Choice::Go);
        let panel = egui::SidePanel::right("choices").exact_width(262.0).resizable(false);
        let gaps = egui::Margin { left: 0, right: 16, top: 6, bottom: 16 };
        if !is_tall {
            page::side_card(context, panel, gaps, |ui| {
                choice = listing.show_continue(ui, words, &self.game).or(choice.take());
                choice = self.show_choices(ui, look, settings, listing).or(choice.take());
            });
        }
        let lookups_end = services.clock.seconds() + LOOKUP_SECONDS;
        page::column(context, 1200.0, |ui| {
            if is_tall {
                choice = self.show_folded_choices(ui, look, settings, listing).or(choice.take());
            }
            let count = listing.levels.len();
            let show_level = |ui: &mut Ui, at: usize, rect| {
                let is_unknown = !listing.scores.tables.is_empty() && !listing.tables.contains_key(&at);
                if is_unknown && services.clock.seconds() < lookups_end {
                    let spec = spec_with_choices(&services.library, settings, &self.game, &listing.levels[at].name);
                    listing
                        .tables
                        .insert(at, catalog::resolve(&services.library, &spec).ok().map(|level| level.score_key));
                    context.request_repaint();
                }
                choice = self.show_level(ui, words, listing, at, rect).or(choice.take());
            };
            page::tiles(ui, count, 215.0, |_| 64.0, show_level);
        });
        choice
    }

    /// Where there is no room beside the levels, the choices are above them, and fold away.
    fn show_folded_choices(
        &mut self,
        ui: &mut Ui,
        look: &Look,
        settings: &mut Settings,
        listing: &mut Listing,
    ) -> Option<Choice> {
        let mut choice = listing.show_continue(ui, &look.words, &self.game);
        let mark = if self.is_unfolded { icon::CARET_UP } else { icon::CARET_DOWN };
        if widgets::wide_button(ui, mark, &look.words.say("Options"), false).clicked() {
            self.is_unfolded = !self.is_unfolded;
        }
        if self.is_unfolded {
            choice =
                choice.or(widgets::card(ui.ctx()).show(ui, |ui| self.show_choices(ui, look, settings, listing)).inner);
        }
        ui.add_space(4.0);
        choice
    }

    fn show_choices(
        &mut self,
        ui: &mut Ui,
        look: &Look,
        settings: &mut Settings,
        listing: &mut Listing,
    ) -> Option<Choice> {
        let (words, manifest, width) = (&look.words, &listing.manifest, ui.available_width());
        let mut choice = None;
        if manifest.options.iter().any(|option| option.is_for_players())
            && widgets::wide_button(ui, icon::SLIDERS_HORIZONTAL, &words.say("Custom game"), false).clicked()
        {
            choice = Some(Choice::CustomGame);
        }
        if manifest.has_map()
            && look.edition.has_tools
            && widgets::wide_button(ui, icon::PAINT_BRUSH, &words.say("Paint a level"), false).clicked()
        {
            choice = Some(Choice::MapPainter);
        }
        let before = settings.games.get(&self.game).cloned().unwrap_or_default();
        let mut choices = before.clone();
        show_presets(ui, words, manifest, &mut choices);
        show_mods(ui, words, &listing.mods, &mut choices);
        if choices != before {
            settings.games.insert(self.game.clone(), choices);
            listing.tables.clear();
        }
        widgets::caption(ui, &words.say("Seed"));
        widgets::text_field(ui, &mut self.seed, &words.say("Random, or a friend's"), width);
        if look.edition.has_tools {
            ui.add_space(8.0);
            if widgets::wide_button(ui, icon::EXPORT, &words.say("Export"), false).clicked() {
                choice = Some(Choice::Export);
            }
        }
        choice
    }

    fn show_level(&self, ui: &mut Ui, words: &Language, listing: &Listing, at: usize, rect: Rect) -> Option<Choice> {
        let (level, manifest) = (&listing.levels[at], &listing.manifest);
        let mut response = ui.interact(rect, ui.id().with(at), Sense::click());
        if at == self.last_chosen.min(listing.levels.len() - 1) {
            response = widgets::focus_by_default(response);
        }
        widgets::paint_pressable(ui, &response, Emphasis::Card);
        let table = listing.tables.get(&at).and_then(Option::as_ref);
        let best = table.and_then(|table| Some((table, listing.scores.tables.get(table)?.first()?)));
        let is_won = listing.scores.levels_won.contains(&level.name);
        let (mark, colour) = match (&level.problem, is_won) {
            (Some(_), _) => (icon::WARNING, Colour::RED),
            (None, true) => (icon::CHECK_CIRCLE, Colour::GREEN),
            (None, false) => (icon::CIRCLE_DASHED, Colour::MUTED),
        };
        let standing = match best {
            _ if level.problem.is_some() => words.say("Broken"),
            Some((_, best)) => words.say_with("Best {}", &[&manifest.scoring.format(best.score)]),
            None if is_won => words.say("Won"),
            None => words.say("Not won yet"),
        };
        let (title, inside) = (words.of_game(manifest, &level.title), rect.shrink2(vec2(14.0, 11.0)));
        let colour = theme::colour(ui.ctx(), colour);
        ui.painter().text(inside.left_center(), egui::Align2::LEFT_CENTER, mark, FontId::proportional(22.0), colour);
        let text = inside
            .with_min_x(inside.left() + 33.0)
            .with_max_x(inside.right() - if best.is_some() { 30.0 } else { 0.0 });
        widgets::clipped_text(ui, text, &title, fonts::bold(15.0), Colour::INK, 1);
        widgets::clipped_text(
            ui,
            text.translate(vec2(0.0, 22.0)),
            &standing,
            FontId::proportional(13.0),
            Colour::MUTED,
            1,
        );
        if let Some((key, _)) = best {
            let layout = egui::Layout::right_to_left(egui::Align::Center);
            let mut side = ui.new_child(UiBuilder::new().id_salt(at).max_rect(rect.shrink(6.0)).layout(layout));
            if widgets::icon_button(&mut side, icon::TROPHY, &words.say("Best scores"), true).clicked() {
                let table = ScoreTable {
                    game: self.game.clone(),
                    title,
                    scoring: manifest.scoring,
                    key: key.clone(),
                    latest: None,
                };
                return Some(Choice::Go(Route::Scores(table)));
            }
        }
        response.clicked().then_some(Choice::Level(at))
    }
}

impl Listing {
    fn load(game: &str, services: &Services) -> Result<Self, Problem> {
        let (library, store) = (&services.library, services.keeper.settled());
        let manifest = catalog::manifest(library, game)?;
        Ok(Self {
            levels: catalog::levels(library, game, &manifest),
            mods: library.mods(game).into_iter().map(|entry| entry.name).collect(),
            scores: store.scores(game).map_err(|error| store.warn(error)).unwrap_or_default(),
            has_saved_run: store.has_saved_run(game),
            tables: HashMap::new(),
            manifest,
        })
    }

    fn show_continue(&self, ui: &mut Ui, words: &Language, game: &str) -> Option<Choice> {
        let width = ui.available_width();
        let is_chosen = self.has_saved_run
            && widgets::sized_button(ui, icon::PLAY, &words.say("Continue"), Emphasis::Strong, width).clicked();
        is_chosen.then(|| Choice::Go(Route::Continue(game.to_owned())))
    }

    fn show_header(&self, context: &Context, look: &Look) -> Option<Route> {
        let words = &look.words;
        let won = self.levels.iter().filter(|level| self.scores.levels_won.contains(&level.name)).count();
        let progress = words.say_with("{} of {} won", &[&won.to_string(), &self.levels.len().to_string()]);
        let mut buttons = vec![(Route::Help(self.manifest.clone()), icon::QUESTION, "How to play (F1)")];
        // With no picker, this is the first screen.
        if look.edition.only_game.is_some() {
            buttons.push((Route::Settings, icon::GEAR, "Settings"));
        }
        let mut chosen = None;
        let back =
            page::header(context, words, &words.of_game(&self.manifest, &self.manifest.title), &progress, |ui| {
                for (route, mark, tip) in buttons {
                    if widgets::icon_button(ui, mark, &words.say(tip), true).clicked() {
                        chosen = Some(route);
                    }
                }
            });
        chosen.or(back)
    }
}
