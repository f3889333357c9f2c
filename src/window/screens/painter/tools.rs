//! The painter's side panel: the map's size, the brushes, and the level's place in its pack.

use egui::{Sense, Ui, Vec2};

use super::draft::MapDraft;
use crate::model::frame::colour::Colour;
use crate::model::manifest::site::Site;
use crate::play::view::camera::Projection;
use crate::session::PackEditor;
use crate::window::text::language::Language;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{form, icon, theme};

const SWATCH: f32 = 46.0;

#[derive(Clone, Copy)]
pub enum PackChange {
    Add,
    Earlier,
    Later,
}

pub fn show_size(ui: &mut Ui, words: &Language, draft: &mut MapDraft) {
    let size = draft.board_size();
    for (label, side, (rows, cols)) in [("Rows", size.0, (1, 0)), ("Columns", size.1, (0, 1))] {
        ui.horizontal(|ui| {
            let is_less = widgets::button(ui, icon::MINUS, "").clicked();
            ui.add_sized(
                [112.0, form::button_height(ui.ctx())],
                egui::Label::new(format!("{}  {side}", words.say(label))),
            );
            let more = i32::from(widgets::button(ui, icon::PLUS, "").clicked()) - i32::from(is_less);
            if more != 0 {
                draft.resize(rows * more, cols * more);
            }
        });
    }
}

/// `brush` is a place in the palette.
pub fn show_brushes(ui: &mut Ui, presentation: &mut Presentation, draft: &MapDraft, brush: &mut usize) {
    let (manifest, palette, words) = (&draft.manifest, draft.palette(), &presentation.words);
    let style = &manifest.cells[&palette[*brush]];
    let name = style.name.as_ref().map(|name| words.of_game(manifest, name)).unwrap_or_default();
    let char = words.showable(style.map.iter().take(1).collect());
    widgets::caption(ui, &format!("{}:  {char}  {name}", words.say("Brush")));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        for (at, &value) in palette.iter().enumerate() {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
            widgets::paint_pressable(ui, &response, if at == *brush { Emphasis::Strong } else { Emphasis::Plain });
            let face = rect.shrink(if at == *brush { 7.0 } else { 4.0 });
            ui.painter().rect_filled(face, 4, theme::colour(ui.ctx(), Colour::BOARD));
            let projection = Projection::of_one_cell(face);
            let mut canvas = presentation.canvas(ui.painter_at(face), projection, &draft.spec.game, manifest);
            match draft.site_of(value) {
                Site::Cell => canvas.cells.paint(value, &[(face, false)], 1.0),
                Site::Edge => {
                    canvas.cells.between_cells(value, Site::Edge, &[(1, 2)], projection.nested((1.5, 1.0), 1.0), 1.0)
                }
                Site::Corner => {
                    canvas.cells.between_cells(value, Site::Corner, &[(1, 1)], projection.nested((1.5, 1.5), 1.0), 1.0)
                }
            }
            if response.clicked() {
                *brush = at;
            }
        }
    });
}

pub fn show_pack(ui: &mut Ui, words: &Language, pack: &PackEditor) -> Option<PackChange> {
    widgets::caption(ui, &words.say_with("Level {} of {}", &[&(pack.at + 1).to_string(), &pack.count.to_string()]));
    let buttons = [
        (PackChange::Earlier, icon::ARROW_UP, "Move it earlier (Page Up)", pack.at > 0),
        (PackChange::Later, icon::ARROW_DOWN, "Move it later (Page Down)", pack.at + 1 < pack.count),
        (PackChange::Add, icon::PLUS, "Add a level after it (Ctrl+N)", true),
    ];
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (change, mark, tip, is_enabled) in buttons {
            let button = ui.add_enabled(is_enabled, |ui: &mut Ui| widgets::button(ui, mark, ""));
            chosen = button.on_hover_text(words.say(tip)).clicked().then_some(change).or(chosen);
        }
    });
    chosen
}
