//! The first screen: a card for each game, with a live picture of it.

use std::rc::Rc;
use std::time::Duration;

use egui::{Context, FontId, Frame, Id, Margin, Rect, Sense, Ui, UiBuilder, vec2};

use super::saved_runs::title_of_run;
use crate::model::frame::Picture;
use crate::model::frame::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::model::text::Text;
use crate::play::input::event::{Event, arrow};
use crate::play::{Preview, Surroundings};
use crate::progress;
use crate::session::catalog;
use crate::store::saves::{SaveEntry, SaveKind};
use crate::window::paint::Overviews;
use crate::window::route::Route;
use crate::window::services::Services;
use crate::window::text::fonts;
use crate::window::ui::form::Form;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{board, icon, page, theme};

const CAPTION_HEIGHT: f32 = 88.0;
const ROOMY_WIDTH: f32 = 290.0;
/// The live pictures need not be as smooth as a game.
const PREVIEW_FRAME: Duration = Duration::from_millis(45);

#[derive(Default)]
pub struct Picker {
    /// Loaded when first shown, so that going straight into a run does not pay for it.
    cards: Option<Vec<Card>>,
    last_chosen: Option<String>,
    columns: usize,
}

struct Card {
    game: String,
    manifest: Result<Rc<Manifest>, Problem>,
    preview: Option<Preview>,
    overviews: Overviews,
    /// The run to go on with, and its title.
    left: Option<(SaveEntry, Text)>,
}

impl Picker {
    pub fn load(&mut self, services: &Services, now: f64) {
        if self.cards.is_none() {
            self.reload(services, now);
        }
    }

    pub fn reload(&mut self, services: &Services, now: f64) {
        self.cards =
            Some(services.library.game_names().into_iter().map(|game| Card::load(game, services, now)).collect());
    }

    /// The arrows go from game to game in reading order. Only Up from the top row leaves them.
    pub fn event(&self, event: &Event, context: &Context) -> bool {
        let (cards, focused) = (self.cards.as_deref().unwrap_or_default(), context.memory(|memory| memory.focused()));
        let Some(at) = cards.iter().position(|card| Some(card.id()) == focused) else { return false };
        let Some((rows, cols)) = event.pressed().and_then(|(key, _)| arrow(key)) else { return false };
        let next = match at.checked_add_signed(rows as isize * self.columns as isize + cols as isize) {
            None if rows < 0 => return false,
            next => next.unwrap_or(0).min(cards.len() - 1),
        };
        context.memory_mut(|memory| memory.request_focus(cards[next].id()));
        true
    }

    pub fn advance(&mut self, context: &Context, elapsed: f64, now: f64) {
        for preview in self.cards.iter_mut().flatten().filter_map(|card| card.preview.as_mut()) {
            if preview.advance(elapsed, now) {
                context.request_repaint_after(PREVIEW_FRAME);
            }
        }
    }

    pub fn show(&mut self, context: &Context, presentation: &mut Presentation) -> Option<Route> {
        let mut route = show_title(context, presentation);
        let Some(cards) = &mut self.cards else { return route };
        let default = cards.iter().position(|card| Some(&card.game) == self.last_chosen.as_ref()).unwrap_or(0);
        page::column(context, 1400.0, |ui| {
            let narrowest = if Form::of(context) == Form::Wide { 215.0 } else { 140.0 };
            let (count, least_width) = (cards.len(), (ui.available_width() / 4.0).clamp(narrowest, ROOMY_WIDTH));
            let show_card = |ui: &mut Ui, at: usize, rect| {
                if let Some(chosen) = cards[at].show(ui, presentation, rect, at == default) {
                    self.last_chosen = Some(cards[at].game.clone());
                    route = Some(chosen);
                }
            };
            self.columns =
                page::tiles(ui, count, least_width, |width| (0.7 * width).max(124.0) + CAPTION_HEIGHT, show_card);
        });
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

impl Card {
    fn load(game: String, services: &Services, now: f64) -> Self {
        let preview = Preview::start(&services.library, &game, now);
        let manifest = match &preview {
            Some(preview) => Ok(preview.session_view().session().manifest().clone()),
            None => catalog::manifest(&services.library, &game),
        };
        let store = services.writes.settled();
        let left = || {
            progress::saved_runs(&services.library, store, &game)
                .into_iter()
                .find(|kept| kept.kind != SaveKind::GivenUp)
        };
        let kept = store.saves().latest(&game).filter(|latest| latest.header.level.is_some()).or_else(left);
        let left = kept.map(|kept| (kept.clone(), title_of_run(&services.library, &kept)));
        Self { game, manifest, preview, overviews: Overviews::default(), left }
    }

    fn id(&self) -> Id {
        Id::new(("card", &self.game))
    }

    fn show(&mut self, ui: &mut Ui, presentation: &mut Presentation, rect: Rect, is_default: bool) -> Option<Route> {
        let mut response = ui.interact(rect, self.id(), Sense::click());
        if is_default {
            response = widgets::focus_by_default(response);
        }
        let lift = ui.ctx().animate_bool(response.id, response.hovered());
        ui.painter().rect_filled(rect, 14, theme::colour(ui.ctx(), Colour::BOARD));
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        ui.painter().rect_filled(
            caption,
            egui::CornerRadius { nw: 0, ne: 0, sw: 14, se: 14 },
            theme::raised(ui.ctx(), lift - 0.3),
        );
        ui.painter().rect_stroke(
            rect,
            14,
            (2.0, theme::colour(ui.ctx(), Colour::ACCENT).gamma_multiply(lift)),
            egui::StrokeKind::Inside,
        );
        widgets::focus_ring(ui, &response);
        let caption = caption.shrink2(vec2(if Form::of(ui.ctx()) == Form::Wide { 16.0 } else { 10.0 }, 10.0));
        let (title, about) = match &self.manifest {
            Ok(manifest) => (
                presentation.words.of_game(manifest, &manifest.title),
                presentation.words.of_game(manifest, &manifest.about),
            ),
            Err(problem) => {
                let mut inside = ui.new_child(UiBuilder::new().max_rect(picture.shrink(14.0)));
                inside.shrink_clip_rect(picture);
                widgets::problem_text(&mut inside, &presentation.words, problem);
                (presentation.words.showable(self.game.clone()), presentation.words.say("Mend the script and save it"))
            }
        };
        let (mut heading, mut is_remixed) = (caption, false);
        if presentation.capabilities.can_remix {
            let area = UiBuilder::new().id_salt(("remix", &self.game)).max_rect(caption.translate(vec2(8.0, -8.0)));
            let mut corner = ui.new_child(area.layout(egui::Layout::top_down(egui::Align::Max)));
            let label = if rect.width() >= ROOMY_WIDTH { presentation.words.say("Remix") } else { String::new() };
            let button = widgets::sized_button(&mut corner, icon::CODE, &label, Emphasis::Quiet, 0.0);
            (heading.max.x, is_remixed) = (button.rect.left() + 6.0, button.clicked());
        }
        widgets::clipped_text(ui, heading, &title, fonts::bold(19.0), Colour::INK, 1);
        widgets::clipped_text(
            ui,
            caption.translate(vec2(0.0, 28.0)),
            &about,
            FontId::proportional(13.5),
            Colour::MUTED,
            2,
        );
        if let Some(preview) = &self.preview {
            let (area, session_view) = (picture.shrink(6.0), preview.session_view());
            board::paint(
                ui.painter_at(area),
                presentation,
                session_view,
                board::fit(ui, area, session_view.frame().view),
                &mut self.overviews,
            );
        }
        if let (Some((kept, title)), Ok(manifest)) = (&self.left, &self.manifest) {
            let mut corner = ui.new_child(
                UiBuilder::new()
                    .id_salt(&self.game)
                    .max_rect(picture.shrink(10.0))
                    .layout(egui::Layout::bottom_up(egui::Align::Max)),
            );
            let label = presentation.words.say_with("Continue: {}", &[&presentation.words.of_game(manifest, title)]);
            if widgets::fitted_button(&mut corner, icon::PLAY, &label, Emphasis::Strong, 0.0).clicked() {
                return Some(Route::Continue(self.game.clone(), Box::new(kept.clone())));
            }
        }
        if is_remixed {
            return Some(Route::Studio(Some(RunSpec::new(&self.game))));
        }
        response.clicked().then(|| Route::Levels(self.game.clone()))
    }
}
