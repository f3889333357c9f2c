//! A game's card in the picker, with a live picture of it.

use std::rc::Rc;

use egui::{FontId, Id, Rect, Sense, Ui, UiBuilder, vec2};

use crate::model::frame::colour::Colour;
use crate::model::manifest::{GROUPS, Manifest};
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::model::text::Text;
use crate::play::Preview;
use crate::progress;
use crate::session::catalog;
use crate::store::saves::{SaveEntry, SaveKind};
use crate::window::paint::Overviews;
use crate::window::route::Route;
use crate::window::screens::saved_runs::title_of_run;
use crate::window::services::Services;
use crate::window::text::fonts;
use crate::window::text::language::Language;
use crate::window::ui::form::Form;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{board, icon, theme};

pub const CAPTION_HEIGHT: f32 = 88.0;
pub const ROOMY_WIDTH: f32 = 290.0;

pub struct Card {
    pub game: String,
    manifest: Result<Rc<Manifest>, Problem>,
    preview: Option<Preview>,
    overviews: Overviews,
    /// The run to go on with, and its title.
    left: Option<(SaveEntry, Text)>,
    is_in_sight: bool,
}

impl Card {
    pub fn load(game: String, services: &Services, now: f64) -> Self {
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
        Self { game, manifest, preview, overviews: Overviews::default(), left, is_in_sight: false }
    }

    pub fn id(&self) -> Id {
        Id::new(("card", &self.game))
    }

    /// One whose script fails stands with the first group, where it is seen.
    pub fn group(&self) -> Text {
        self.manifest.as_ref().map_or_else(|_| GROUPS[0].into(), |manifest| manifest.group())
    }

    pub fn heading(&self, words: &Language) -> String {
        let group = self.group();
        self.manifest.as_ref().map_or_else(|_| words.say(&group.english), |manifest| words.of_game(manifest, &group))
    }

    /// Whether each word of `search` is in its name or title, or else its group or description, as shown or in English.
    pub fn matches(&self, search: &str, words: &Language, by_title: bool) -> bool {
        let mut all = self.game.clone();
        if let Ok(manifest) = &self.manifest {
            let texts = [&manifest.title, &manifest.about, &manifest.group()];
            for text in &texts[..if by_title { 1 } else { texts.len() }] {
                all = format!("{all} {} {}", text.english, words.of_game(manifest, text));
            }
        }
        let all = all.to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| all.contains(word))
    }

    /// Returns whether its picture is moving. One that is out of sight stands still.
    pub fn advance(&mut self, elapsed: f64, now: f64) -> bool {
        let is_due = std::mem::take(&mut self.is_in_sight);
        self.preview.as_mut().is_some_and(|preview| is_due && preview.advance(elapsed, now))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        presentation: &mut Presentation,
        rect: Rect,
        is_default: bool,
    ) -> Option<Route> {
        self.is_in_sight = ui.is_rect_visible(rect);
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
