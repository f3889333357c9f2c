//! The first screen: the games by kind, and a search.

mod card;

use std::time::Duration;

use egui::{Context, Frame, Id, Margin, Ui};

use crate::model::frame::Picture;
use crate::model::manifest::GROUPS;
use crate::play::Surroundings;
use crate::play::input::event::{Event, arrow};
use crate::window::route::Route;
use crate::window::services::Services;
use crate::window::ui::form::Form;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{icon, page};
use card::{CAPTION_HEIGHT, Card, ROOMY_WIDTH};

/// The live pictures need not be as smooth as a game.
const PREVIEW_FRAME: Duration = Duration::from_millis(45);

#[derive(Default)]
pub struct Picker {
    /// Loaded when first shown, so that going straight into a run does not pay for it.
    cards: Option<Vec<Card>>,
    last_chosen: Option<String>,
    search: String,
    search_field: Option<Id>,
    /// The cards as they were last laid out.
    rows: Vec<Vec<Id>>,
}

impl Picker {
    pub fn load(&mut self, services: &Services, now: f64) {
        if self.cards.is_none() {
            self.reload(services, now);
        }
    }

    pub fn reload(&mut self, services: &Services, now: f64) {
        let mut cards: Vec<Card> =
            services.library.game_names().into_iter().map(|game| Card::load(game, services, now)).collect();
        // Groups that games name come after the picker's own.
        cards.sort_by_cached_key(|card| {
            let name = card.group().english;
            (GROUPS.iter().position(|own| *own == name).unwrap_or(GROUPS.len()), name)
        });
        self.cards = Some(cards);
    }

    /// The arrows go from game to game, and only Up from the top row leaves them. Typing goes to the search.
    pub fn event(&self, event: &Event, context: &Context) -> bool {
        let Some((key, has_ctrl)) = event.pressed() else { return false };
        let focused = context.memory(|memory| memory.focused());
        let is_typed = if has_ctrl { key == "f" } else { key.len() == 1 };
        let (next, is_used) = match arrow(key) {
            Some((1, _)) if focused == self.search_field => (self.rows.iter().flatten().next().copied(), true),
            Some(way) => (focused.and_then(|from| self.neighbour(from, way)), true),
            None => (self.search_field.filter(|&field| is_typed && Some(field) != focused), false),
        };
        next.inspect(|&next| context.memory_mut(|memory| memory.request_focus(next))).is_some() && is_used
    }

    fn neighbour(&self, from: Id, (down, right): (i32, i32)) -> Option<Id> {
        if down == 0 {
            let all = self.rows.concat();
            let at = all.iter().position(|&id| id == from)?;
            return Some(all[at.saturating_add_signed(right as isize).min(all.len() - 1)]);
        }
        let place = |(row, ids): (usize, &Vec<Id>)| Some((row, ids.iter().position(|&id| id == from)?));
        let (row, col) = self.rows.iter().enumerate().find_map(place)?;
        let next = &self.rows[row.checked_add_signed(down as isize)?.min(self.rows.len() - 1)];
        Some(next[col.min(next.len() - 1)])
    }

    pub fn advance(&mut self, context: &Context, elapsed: f64, now: f64) {
        for card in self.cards.iter_mut().flatten() {
            if card.advance(elapsed, now) {
                context.request_repaint_after(PREVIEW_FRAME);
            }
        }
    }

    pub fn show(&mut self, context: &Context, presentation: &mut Presentation) -> Option<Route> {
        let mut route = show_title(context, presentation);
        if self.cards.is_some() {
            page::column(context, 1400.0, |ui| route = self.show_games(ui, presentation).or(route.take()));
        }
        route
    }

    fn show_games(&mut self, ui: &mut Ui, presentation: &mut Presentation) -> Option<Route> {
        let (words, width) = (&presentation.words, ui.available_width());
        let field = widgets::text_field(ui, words, &mut self.search, &words.say("Search the games"), width.min(360.0));
        self.search_field = Some(field.id);
        self.search = words.showable(std::mem::take(&mut self.search));
        let by_title = self.cards.iter().flatten().any(|card| card.matches(&self.search, words, true));
        let mut found: Vec<&mut Card> =
            self.cards.iter_mut().flatten().filter(|card| card.matches(&self.search, words, by_title)).collect();
        self.rows.clear();
        let Some(first) = found.first().map(|card| card.game.clone()) else {
            ui.label(widgets::muted(ui, &words.say("No game matches")));
            return None;
        };
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            self.last_chosen = Some(first.clone());
            return Some(Route::Levels(first));
        }
        let last = self.last_chosen.clone().filter(|last| found.iter().any(|card| card.game == *last));
        let default = last.unwrap_or(first);
        let narrowest = if Form::of(ui.ctx()) == Form::Wide { 215.0 } else { 140.0 };
        let least_width = (width / 4.0).clamp(narrowest, ROOMY_WIDTH);
        let mut route = None;
        for group in found.chunk_by_mut(|one, other| one.group().english == other.group().english) {
            ui.add_space(8.0);
            ui.label(widgets::strong(&group[0].heading(&presentation.words), 18.0));
            let count = group.len();
            let show_card = |ui: &mut Ui, at: usize, rect| {
                let card = &mut *group[at];
                if let Some(chosen) = card.show(ui, presentation, rect, card.game == default) {
                    (self.last_chosen, route) = (Some(card.game.clone()), Some(chosen));
                }
            };
            let height = |width: f32| (0.7 * width).max(124.0) + CAPTION_HEIGHT;
            let columns = page::tiles(ui, count, least_width, height, show_card);
            self.rows.extend(group.chunks(columns).map(|row| row.iter().map(|card| card.id()).collect()));
        }
        route
    }
}

fn show_title(context: &Context, presentation: &mut Presentation) -> Option<Route> {
    let frame = Frame::new().inner_margin(Margin { left: 22, right: 16, top: 14, bottom: 6 });
    let mut route = None;
    egui::TopBottomPanel::top("title").frame(frame).exact_height(68.0).show_separator_line(false).show(context, |ui| {
        ui.horizontal_centered(|ui| {
            presentation.emoji(ui, &Picture::Emoji("🧩".into()), 32.0);
            ui.label(widgets::strong("Gridling", 28.0));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let leave = match presentation.capabilities.surroundings {
                    Surroundings::Window => Some((Route::Quit, icon::POWER, "Quit")),
                    Surroundings::Visit => Some((Route::Back, icon::ARROW_LEFT, "Back")),
                    Surroundings::Page => None,
                };
                let studio = presentation.capabilities.can_remix.then_some((Route::Studio(None), icon::CODE, "Studio"));
                let settings = (Route::Settings, icon::GEAR, "Settings");
                for (goal, mark, label) in leave.into_iter().chain([settings]).chain(studio) {
                    let label =
                        if Form::of(context) == Form::Tall { String::new() } else { presentation.words.say(label) };
                    if widgets::sized_button(ui, mark, &label, Emphasis::Quiet, 0.0).clicked() {
                        route = Some(goal);
                    }
                }
            });
        });
    });
    route
}
