//! Lays the page out, and turns what is chosen on it into a route.

use std::collections::HashMap;

use egui::{Context, Rect, Ui};

use super::listing::{Choice, Group, Listing, Progress};
use super::{side, tile};
use crate::model::problem::Problem;
use crate::model::run::spec::{CLASSIC, RunSpec};
use crate::play::input::event::Event;
use crate::store::saves::SaveKind;
use crate::store::settings::Settings;
use crate::window::route::{Route, ScoreTable};
use crate::window::screens::choices::spec_with_choices;
use crate::window::services::Services;
use crate::window::text::language::Language;
use crate::window::ui::form::Form;
use crate::window::ui::notices::Notices;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{icon, page};

/// A level's picture and score table come from starting it, so only this much of a frame goes on that.
const LOOKUP_SECONDS: f64 = 0.008;
/// A larger pack starts folded, so that those after it are in reach.
const MOST_LEVELS_UNFOLDED: usize = 60;

pub struct Levels {
    game: String,
    /// Loaded when first shown.
    listing: Option<Result<Listing, Problem>>,
    seed: String,
    last_chosen: Option<usize>,
    /// Where the choices fold away.
    shows_choices: bool,
    /// By name, the packs that the player has opened or closed.
    open_packs: HashMap<String, bool>,
    pack_to_show: Option<String>,
    /// The level that was just played, until it has been brought into sight.
    level_to_show: Option<String>,
}

impl Levels {
    pub fn new(game: &str) -> Self {
        Self {
            game: game.to_owned(),
            listing: None,
            seed: String::new(),
            last_chosen: None,
            shows_choices: false,
            open_packs: HashMap::new(),
            pack_to_show: None,
            level_to_show: None,
        }
    }

    pub fn showing_pack(self, pack: &str) -> Self {
        Self { open_packs: [(pack.into(), true)].into(), pack_to_show: Some(pack.into()), ..self }
    }

    pub fn come_back_to(&mut self, level: &str) {
        self.level_to_show = Some(level.to_owned());
    }

    pub fn game(&self) -> &str {
        &self.game
    }

    pub fn event(&self, event: &Event) -> (bool, Option<Route>) {
        match (event.pressed(), &self.listing) {
            (Some(("f1", _)), Some(Ok(listing))) => {
                (true, Some(Route::Help(self.game.clone(), listing.manifest.clone())))
            }
            _ => (false, None),
        }
    }

    pub fn forget_listing(&mut self) {
        self.listing = None;
    }

    pub fn show(
        &mut self,
        context: &Context,
        presentation: &mut Presentation,
        services: &Services,
        settings: &mut Settings,
        notices: &mut Notices,
    ) -> Option<Route> {
        let mods = settings.games.get(&self.game).map(|choices| choices.mods.clone()).unwrap_or_default();
        self.listing.take_if(|listing| listing.as_ref().is_ok_and(|listing| listing.chosen_mods != mods));
        let mut listing = self.listing.take().unwrap_or_else(|| Listing::load(&self.game, &mods, services));
        let route = match &mut listing {
            Ok(listing) => {
                let choice = self.show_listing(context, presentation, services, settings, listing);
                choice.and_then(|choice| self.route(choice, listing, services, settings, notices))
            }
            Err(problem) => {
                let words = &presentation.words;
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
            (Choice::Go(route), _) => *route,
            (Choice::MapPainter, _) => Route::MapPainter(spec("")),
            (Choice::Export, _) => Route::Export(spec(CLASSIC)),
            (Choice::Level(at), _) if listing.is_locked(at) => {
                notices.notify("Win the level before it first", &[]);
                return None;
            }
            (_, Err(_)) => {
                notices.complain("A seed is a whole number");
                return None;
            }
            (Choice::CustomGame, Ok(seed)) => Route::CustomGame(RunSpec { seed, ..spec("") }),
            (Choice::Level(at), Ok(None)) => {
                let spec = spec(&listing.levels[at].name);
                match listing.runs_of(at).find(|kept| kept.has_choices_of(&spec)) {
                    Some(kept) => Route::Continue(self.game.clone(), Box::new(kept.clone())),
                    None => Route::Run(spec),
                }
            }
            (Choice::Level(at) | Choice::NewRun(at), Ok(seed)) => {
                Route::Run(RunSpec { seed, ..spec(&listing.levels[at].name) })
            }
        })
    }

    fn show_listing(
        &mut self,
        context: &Context,
        presentation: &mut Presentation,
        services: &Services,
        settings: &mut Settings,
        listing: &mut Listing,
    ) -> Option<Choice> {
        let to_show =
            self.level_to_show.take().and_then(|name| listing.levels.iter().position(|level| level.name == name));
        self.last_chosen = to_show.or(self.last_chosen);
        let its_group = listing.groups.iter().find(|group| to_show.is_some_and(|at| group.levels.contains(&at)));
        self.open_packs.extend(its_group.and_then(|group| Some((group.pack.clone()?.0, true))));
        let is_tall = Form::of(context) == Form::Tall;
        let can_continue = listing.listed_runs.first().is_some_and(|(kept, _)| kept.kind != SaveKind::GivenUp);
        let default = (!can_continue).then(|| self.last_chosen.unwrap_or(0).min(listing.levels.len() - 1));
        let mut choice = show_header(context, presentation, listing).map(Choice::go);
        if !is_tall {
            let panel = egui::SidePanel::right("choices").exact_width(262.0).resizable(false);
            page::side_card(context, panel, egui::Margin { left: 0, right: 16, top: 6, bottom: 16 }, |ui| {
                choice = side::show_runs(ui, &presentation.words, listing, can_continue).or(choice.take());
                choice = side::show_choices(ui, presentation, settings, listing, &mut self.seed).or(choice.take());
            });
        }
        let mut lookup_seconds = 0.0;
        page::column(context, 1300.0, |ui| {
            if is_tall {
                choice = side::show_runs(ui, &presentation.words, listing, can_continue).or(choice.take());
                choice = self.show_folded_choices(ui, presentation, settings, listing).or(choice.take());
            }
            for number in 0..listing.groups.len() {
                if !self.show_heading(ui, &presentation.words, listing, &listing.groups[number]) {
                    continue;
                }
                let levels = listing.groups[number].levels.clone();
                let top = ui.cursor().top();
                let columns = page::tiles(
                    ui,
                    levels.len(),
                    tile::LEAST_WIDTH,
                    |_| tile::HEIGHT,
                    |ui, place, rect| {
                        let at = levels.start + place;
                        if !listing.cards.contains_key(&at) && ui.is_rect_visible(rect) {
                            if lookup_seconds < LOOKUP_SECONDS {
                                let began = services.clock.seconds();
                                let spec = spec_with_choices(
                                    &services.library,
                                    settings,
                                    &self.game,
                                    &listing.levels[at].name,
                                );
                                listing.look_up(at, spec);
                                lookup_seconds += services.clock.seconds() - began;
                            }
                            context.request_repaint();
                        }
                        choice = tile::show(ui, presentation, listing, at, rect, default == Some(at)).or(choice.take());
                    },
                );
                if let Some(at) = to_show.filter(|at| levels.contains(at)) {
                    let row_height = (ui.cursor().top() - top) / levels.len().div_ceil(columns) as f32;
                    let row_top = top + row_height * ((at - levels.start) / columns) as f32;
                    let row = Rect::from_x_y_ranges(ui.max_rect().x_range(), row_top..=row_top + tile::HEIGHT);
                    ui.scroll_to_rect_animation(row, None, egui::style::ScrollAnimation::none());
                }
                ui.add_space(6.0);
            }
        });
        choice
    }

    /// A pack's name, author and progress, which fold it. Returns whether the group's levels are to be shown.
    fn show_heading(&mut self, ui: &mut Ui, words: &Language, listing: &Listing, group: &Group) -> bool {
        let Some((name, pack)) = &group.pack else {
            if group.levels.start > 0 {
                ui.add_space(10.0);
                ui.label(widgets::strong(&words.say("Other levels"), 15.0));
            }
            return true;
        };
        let is_open = self.open_packs.entry(name.clone()).or_insert(group.levels.len() <= MOST_LEVELS_UNFOLDED);
        let say = |text| words.of_game(&listing.manifest, text);
        let title = pack.label.title.as_ref().map_or_else(|| words.showable(name.clone()), say);
        let author = pack.label.author.as_ref().map(|author| words.say_with("by {}", &[&say(author)]));
        let about = pack.label.about.as_ref().map(say);
        let details: Vec<String> =
            [author, Some(progress(words, group.progress)), about].into_iter().flatten().collect();
        ui.horizontal_wrapped(|ui| {
            let mark = if *is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
            let button = widgets::fitted_button(ui, mark, &title, Emphasis::Quiet, 0.0);
            *is_open ^= button.clicked();
            if self.pack_to_show.take_if(|wanted| wanted == name).is_some() {
                button.scroll_to_me(Some(egui::Align::Min));
            }
            ui.label(widgets::muted(ui, &details.join("  ·  ")));
        });
        *is_open
    }

    /// Where there is no room beside the levels, the choices are above them, and fold away.
    fn show_folded_choices(
        &mut self,
        ui: &mut Ui,
        presentation: &Presentation,
        settings: &mut Settings,
        listing: &mut Listing,
    ) -> Option<Choice> {
        let mark = if self.shows_choices { icon::CARET_UP } else { icon::CARET_DOWN };
        self.shows_choices ^= widgets::wide_button(ui, mark, &presentation.words.say("Options"), false).clicked();
        let mut choice = None;
        if self.shows_choices {
            choice = widgets::card(ui.ctx())
                .show(ui, |ui| side::show_choices(ui, presentation, settings, listing, &mut self.seed))
                .inner;
        }
        ui.add_space(4.0);
        choice
    }
}

fn progress(words: &Language, Progress { won, winnable }: Progress) -> String {
    if winnable == 0 {
        String::new()
    } else {
        words.say_with("{} of {} won", &[&won.to_string(), &winnable.to_string()])
    }
}

fn show_header(context: &Context, presentation: &Presentation, listing: &Listing) -> Option<Route> {
    let (words, game, manifest) = (&presentation.words, &listing.game, &listing.manifest);
    let title = words.of_game(manifest, &manifest.title);
    let totals = ScoreTable {
        game: game.clone(),
        title: title.clone(),
        manifest: manifest.clone(),
        conditions: None,
        latest: None,
    };
    let mut buttons =
        vec![(Route::Help(game.clone(), manifest.clone()), icon::QUESTION, words.say("How to play (F1)"))];
    // With no picker, this is the first screen.
    if presentation.capabilities.only_game.is_some() {
        buttons.push((Route::Settings, icon::GEAR, words.say("Settings")));
    }
    buttons.push((Route::Scores(Box::new(totals)), icon::CHART_BAR, words.say("Statistics")));
    let mut chosen = None;
    let back = page::header(context, words, &title, &progress(words, listing.progress()), |ui| {
        for (route, mark, tip) in buttons {
            if widgets::icon_button(ui, mark, &tip, true).clicked() {
                chosen = Some(route);
            }
        }
    });
    chosen.or(back)
}
