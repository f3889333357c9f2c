//! The first screen: a card for each game, with a live picture of it.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use egui::{Context, FontId, Frame, Margin, Rect, Sense, Ui, UiBuilder, vec2};

use super::settings::SettingsPage;
use super::{Levels, Play, Screen};
use crate::content::library::{Library, PREVIEW};
use crate::model::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::problem::Problem;
use crate::model::spec::RunSpec;
use crate::session::{Printer, Session, catalog};
use crate::window::shell::{Move, Shell};
use crate::window::stage::Stage;
use crate::window::widgets::{self, Emphasis, icon};
use crate::window::{fonts, theme};

const CAPTION_HEIGHT: f32 = 88.0;
/// A live picture rests this long on its ending before it starts again.
const REST: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Picker {
    /// Loaded when first shown, so that going straight into a run does not pay for it.
    cards: Option<Vec<Card>>,
    last_chosen: Option<String>,
}

struct Card {
    game: String,
    manifest: Result<Rc<Manifest>, Problem>,
    preview: Option<Stage>,
    rested: Duration,
    has_saved_run: bool,
}

impl Card {
    fn load(shell: &Shell, game: String) -> Self {
        let preview = start_preview(&shell.library, &game);
        let manifest = preview
            .as_ref()
            .map_or_else(|| catalog::manifest(&shell.library, &game), |stage| Ok(stage.session.manifest().clone()));
        Self { has_saved_run: shell.store.has_saved_run(&game), game, manifest, preview, rested: Duration::ZERO }
    }

    /// Returns whether the card was chosen.
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, rect: Rect, is_default: bool) -> bool {
        let mut response = ui.interact(rect, ui.id().with(&self.game), Sense::click());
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
        let caption = caption.shrink2(vec2(16.0, 10.0));
        let (title, about) = match &self.manifest {
            Ok(manifest) => {
                (shell.words.of_game(manifest, &manifest.title), shell.words.of_game(manifest, &manifest.about))
            }
            Err(problem) => {
                let mut inside = ui.new_child(UiBuilder::new().max_rect(picture.shrink(14.0)));
                inside.shrink_clip_rect(picture);
                widgets::problem_text(&mut inside, shell, problem);
                (shell.words.showable(self.game.clone()), shell.words.say("Mend the script and save it"))
            }
        };
        widgets::clipped_text(ui, caption, &title, fonts::bold(19.0), Colour::INK, 1);
        widgets::clipped_text(
            ui,
            caption.translate(vec2(0.0, 28.0)),
            &about,
            FontId::proportional(13.5),
            Colour::MUTED,
            2,
        );
        if let Some(stage) = &mut self.preview {
            stage.paint(ui, shell, picture.shrink(6.0), false);
        }
        if self.has_saved_run {
            let mut corner = ui.new_child(
                UiBuilder::new()
                    .id_salt(&self.game)
                    .max_rect(picture.shrink(10.0))
                    .layout(egui::Layout::bottom_up(egui::Align::Max)),
            );
            if widgets::sized_button(&mut corner, icon::PLAY, &shell.words.say("Continue"), Emphasis::Strong, 0.0)
                .clicked()
            {
                Play::resume(shell, &self.game);
            }
        }
        response.clicked()
    }
}

/// The game's `preview.lua` plays it by itself. Without one, the picture is its classic level.
fn start_preview(library: &Library, game: &str) -> Option<Stage> {
    let start = |spec| Session::start_with(library, spec, Printer::quiet()).ok();
    let has_preview = library.origin_of(&format!("scripts/{game}/preview.lua")).is_some();
    let session = has_preview
        .then(|| start(RunSpec::new(game).level("").with_mod(PREVIEW)))
        .flatten()
        .or_else(|| start(RunSpec::new(game)))?;
    let mut stage = Stage::new(session);
    stage.is_silent = true;
    Some(stage)
}

impl Screen for Picker {
    fn update(&mut self, shell: &mut Shell) {
        let cards = self.cards.get_or_insert_with(|| {
            shell.library.game_names().into_iter().map(|game| Card::load(shell, game)).collect()
        });
        for stage in cards.iter_mut().filter_map(|card| card.preview.as_mut()) {
            if stage.redraw(shell, None, [false; 3], None) && shell.is_focused {
                shell.context.request_repaint_after(Duration::from_millis(45));
            }
        }
    }

    fn pass_time(&mut self, shell: &mut Shell, elapsed: Duration) {
        for card in self.cards.iter_mut().flatten() {
            let Some(stage) = card.preview.as_mut().filter(|stage| shell.is_focused && stage.draw_problem.is_none())
            else {
                continue;
            };
            if let Err(crate::session::CommandError::Script(problem)) = stage.advance(shell, elapsed.min(REST)) {
                stage.draw_problem = Some(problem);
            }
            card.rested = if stage.session.now().ending.is_some() { card.rested + elapsed } else { Duration::ZERO };
            if card.rested > REST && stage.send(shell, &crate::model::command::Command::New).is_err() {
                card.preview = None;
            }
        }
    }

    fn refresh(&mut self, shell: &mut Shell, _: &[PathBuf]) {
        shell.keeper.wait();
        self.cards = None;
        self.update(shell);
    }

    fn show(&mut self, context: &Context, shell: &mut Shell) {
        let frame = Frame::new().inner_margin(Margin { left: 22, right: 16, top: 14, bottom: 6 });
        egui::TopBottomPanel::top("title").frame(frame).exact_height(68.0).show_separator_line(false).show(
            context,
            |ui| {
                ui.horizontal_centered(|ui| {
                    let (logo, _) = ui.allocate_exact_size(vec2(32.0, 32.0), Sense::hover());
                    shell.pictures.paint(
                        ui.painter(),
                        "",
                        &crate::model::frame::Picture::Emoji("🧩".into()),
                        logo,
                        egui::Color32::WHITE,
                    );
                    ui.label(widgets::strong("Gridling", 28.0));
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        if widgets::sized_button(ui, icon::POWER, &shell.words.say("Quit"), Emphasis::Quiet, 0.0)
                            .clicked()
                        {
                            shell.go(Move::Quit);
                        }
                        if widgets::sized_button(ui, icon::GEAR, &shell.words.say("Settings"), Emphasis::Quiet, 0.0)
                            .clicked()
                        {
                            shell.open(SettingsPage);
                        }
                    });
                });
            },
        );
        let Some(cards) = &mut self.cards else { return };
        let default = cards.iter().position(|card| Some(&card.game) == self.last_chosen.as_ref()).unwrap_or(0);
        widgets::column(context, shell, 1400.0, |ui, shell| {
            let least_width = (ui.available_width() / 4.0).max(215.0);
            widgets::tiles(
                ui,
                cards.len(),
                least_width,
                |width| 0.7 * width + CAPTION_HEIGHT,
                |ui, at, rect| {
                    if cards[at].show(ui, shell, rect, at == default) {
                        self.last_chosen = Some(cards[at].game.clone());
                        shell.open(Levels::new(&cards[at].game));
                    }
                },
            );
        });
    }
}
