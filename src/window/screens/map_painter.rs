//! The map painter, for any game with a `map` option.

use std::path::PathBuf;

use egui::{Context, Frame, PointerButton, Rect, Sense, Ui, Vec2};

use super::map_draft::MapDraft;
use super::{Screen, start_run};
use crate::content::source::display_path;
use crate::grid::Cell;
use crate::model::colour::Colour;
use crate::model::frame::{Figure, Item, Look};
use crate::model::spec::RunSpec;
use crate::window::events::Event;
use crate::window::paint::{Camera, Canvas, Overviews, Projection};
use crate::window::shell::Shell;
use crate::window::theme;
use crate::window::widgets::{self, Emphasis, icon};

const SWATCH: f32 = 46.0;
const KEYS: &str = "Left paints, right erases. Arrows and Space paint, [ and ] change the brush, Ctrl+arrows resize.";

pub struct MapPainter {
    draft: MapDraft,
    brush: usize,
    camera: Camera,
    overviews: Overviews,
    cursor: Cell,
    pointer: egui::Pos2,
    /// The button that is being dragged.
    stroke: Option<PointerButton>,
}

impl MapPainter {
    pub fn open(shell: &mut Shell, spec: &RunSpec) {
        match MapDraft::open(&shell.library, spec) {
            Ok(draft) => {
                shell.watch_file(&draft.path);
                let brush = 1.min(draft.palette().len() - 1);
                shell.open(Self {
                    draft,
                    brush,
                    camera: Camera::default(),
                    overviews: Overviews::default(),
                    cursor: (1, 1),
                    pointer: egui::Pos2::ZERO,
                    stroke: None,
                });
            }
            Err(problem) => shell.complain(problem),
        }
    }

    fn save(&mut self, shell: &mut Shell) {
        match self.draft.save() {
            Ok(()) => shell.notify(shell.words.say_with("Saved {}", &[&display_path(&self.draft.path)])),
            Err(fault) => shell.complain(fault),
        }
    }

    fn try_out(&self, shell: &mut Shell) {
        if let Some(play) = start_run(shell, self.draft.trial()) {
            shell.open(play.into_trial());
        }
    }

    /// Paints every cell on the way, since a quick pointer skips some.
    fn drag_to(&mut self, to: egui::Pos2) {
        let from = std::mem::replace(&mut self.pointer, to);
        self.cursor = self.camera.cell_at(to).filter(|&cell| self.draft.grid.contains(cell)).unwrap_or(self.cursor);
        let value = match self.stroke {
            None => return,
            Some(PointerButton::Middle) => return self.camera.pan(to - from),
            Some(button) => (button == PointerButton::Primary).then(|| self.draft.palette()[self.brush]),
        };
        let steps = (2.0 * from.distance(to) / self.camera.projection.cell).ceil().max(1.0);
        for cell in (0..=steps as usize).filter_map(|step| self.camera.cell_at(from.lerp(to, step as f32 / steps))) {
            self.draft.paint(cell, value);
        }
    }

    fn key(&mut self, shell: &mut Shell, key: &str, with_ctrl: bool) -> bool {
        let (palette, grid) = (self.draft.palette(), &self.draft.grid);
        match (key, with_ctrl, super::play::arrow(key)) {
            (_, true, Some((rows, cols))) => self.draft.resize(rows as isize, cols as isize),
            (_, false, Some((rows, cols))) => {
                self.cursor = (
                    (self.cursor.0 + rows).clamp(1, grid.rows() as i32),
                    (self.cursor.1 + cols).clamp(1, grid.cols() as i32),
                );
                self.camera.follow(self.cursor);
            }
            ("space" | "delete" | "backspace", ..) => {
                self.draft.begin_change();
                self.draft.paint(self.cursor, (key == "space").then_some(palette[self.brush]));
            }
            ("[", ..) => self.brush = (self.brush + palette.len() - 1) % palette.len(),
            ("]", ..) => self.brush = (self.brush + 1) % palette.len(),
            ("z" | "y", true, _) => self.draft.step(key == "z"),
            ("s", true, _) => self.save(shell),
            ("f5", ..) => self.try_out(shell),
            _ => return false,
        }
        true
    }

    fn show_tools(&mut self, ui: &mut Ui, shell: &mut Shell) {
        for (label, side, (rows, cols)) in
            [("Rows", self.draft.grid.rows(), (1, 0)), ("Columns", self.draft.grid.cols(), (0, 1))]
        {
            ui.horizontal(|ui| {
                let is_less = widgets::button(ui, icon::MINUS, "").clicked();
                ui.add_sized(
                    [112.0, widgets::BUTTON_HEIGHT],
                    egui::Label::new(format!("{}  {side}", shell.words.say(label))),
                );
                let more = isize::from(widgets::button(ui, icon::PLUS, "").clicked()) - isize::from(is_less);
                if more != 0 {
                    self.draft.resize(rows * more, cols * more);
                }
            });
        }
        let (manifest, palette) = (self.draft.manifest.clone(), self.draft.palette());
        let style = &manifest.cells[&palette[self.brush]];
        let name = style.name.as_ref().map(|name| shell.words.of_game(&manifest, name)).unwrap_or_default();
        widgets::caption(
            ui,
            &format!(
                "{}:  {}  {name}",
                shell.words.say("Brush"),
                shell.words.showable(style.map.iter().take(1).collect())
            ),
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for (at, &value) in palette.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
                widgets::paint_pressable(
                    ui,
                    &response,
                    if at == self.brush { Emphasis::Strong } else { Emphasis::Plain },
                );
                let face = rect.shrink(if at == self.brush { 7.0 } else { 4.0 });
                ui.painter().rect_filled(face, 4, theme::colour(ui.ctx(), Colour::BOARD));
                let mut canvas = Canvas::new(
                    ui.painter().clone(),
                    Projection::of_one_cell(face),
                    &self.draft.spec.game,
                    &manifest,
                    &mut shell.pictures,
                    &shell.words,
                );
                canvas.cells(value, &[(face, false)], 1.0);
                self.brush = if response.clicked() { at } else { self.brush };
            }
        });
        ui.label(widgets::muted(ui, &shell.words.say(KEYS)));
    }

    fn show_map(&mut self, ui: &Ui, shell: &mut Shell, area: Rect) {
        let grid = &self.draft.grid;
        let view = Some(((1.0, 1.0), (grid.rows() as f32, grid.cols() as f32)));
        let (painter, projection) = (ui.painter_at(area), self.camera.fit(area, view, ui.pixels_per_point()));
        let mut canvas = Canvas::new(
            painter.clone(),
            projection,
            &self.draft.spec.game,
            &self.draft.manifest,
            &mut shell.pictures,
            &shell.words,
        );
        canvas.backdrop();
        let items = vec![Item { figure: Figure::Grid(grid.clone()), at: (1.0, 1.0), look: Look::sized(1.0) }];
        canvas.frame(&crate::model::frame::Frame { items, ..Default::default() }, &mut self.overviews);
        let (line, map) =
            (egui::Stroke::new(1.0, theme::colour(ui.ctx(), Colour::MUTED).gamma_multiply(0.2)), projection.view);
        if projection.cell >= 12.0 {
            painter.extend(
                (0..=grid.rows())
                    .map(|row| egui::Shape::hline(map.x_range(), map.top() + row as f32 * projection.cell, line)),
            );
            painter.extend(
                (0..=grid.cols())
                    .map(|col| egui::Shape::vline(map.left() + col as f32 * projection.cell, map.y_range(), line)),
            );
        }
        super::play::paint_cursor(&painter, projection.rect(self.cursor));
    }
}

impl Screen for MapPainter {
    fn event(&mut self, shell: &mut Shell, event: &Event) -> bool {
        match *event {
            Event::Moved(to) => self.drag_to(to),
            Event::Wheel(notches) if self.camera.area.contains(self.pointer) => self.camera.zoom(notches, self.pointer),
            Event::Button { at, button, is_down: true }
                if self.camera.cell_at(at).is_some_and(|cell| self.draft.grid.contains(cell)) =>
            {
                if button != PointerButton::Middle {
                    self.draft.begin_change();
                }
                self.stroke = Some(button);
                self.drag_to(at);
            }
            Event::Button { is_down: false, .. } | Event::Focus(false) => self.stroke = None,
            _ => return event.pressed().is_some_and(|(key, with_ctrl)| self.key(shell, key, with_ctrl)),
        }
        false
    }

    fn refresh(&mut self, shell: &mut Shell, _: &[PathBuf]) {
        match self.draft.follow_file() {
            Ok(true) => shell.notify(shell.words.say("The file changed, and the map with it; undo brings yours back")),
            Ok(false) => {}
            Err(problem) => shell.warn(problem),
        }
    }

    /// Unsaved work goes beside the level, under a name that is not listed as one.
    fn close(&mut self, shell: &mut Shell) {
        if self.draft.has_changes() {
            let aside = crate::store::file::free_name(&self.draft.path, "unsaved");
            let kept = self
                .draft
                .save_to(&aside)
                .map(|()| shell.words.say_with("The unsaved map is kept in {}", &[&display_path(&aside)]));
            shell.complain(kept.unwrap_or_else(|fault| fault));
        }
    }

    fn show(&mut self, context: &Context, shell: &mut Shell) {
        let file =
            shell.words.showable(display_path(&self.draft.path)) + if self.draft.has_changes() { " *" } else { "" };
        widgets::header(context, shell, &shell.words.say("Map painter"), &file, |ui, shell| {
            if widgets::sized_button(ui, icon::FLOPPY_DISK, &shell.words.say("Save"), Emphasis::Strong, 0.0)
                .on_hover_text("Ctrl+S")
                .clicked()
            {
                self.save(shell);
            }
            if widgets::button(ui, icon::PLAY, &shell.words.say("Try it")).on_hover_text("F5").clicked() {
                self.try_out(shell);
            }
            for (is_undo, mark, tip) in
                [(false, icon::ARROW_U_UP_RIGHT, "Redo (Ctrl+Y)"), (true, icon::ARROW_U_UP_LEFT, "Undo (Ctrl+Z)")]
            {
                if widgets::icon_button(ui, mark, &shell.words.say(tip), self.draft.can_step(is_undo)).clicked() {
                    self.draft.step(is_undo);
                }
            }
        });
        let (panel, gaps) = (
            egui::SidePanel::left("tools").exact_width(256.0).resizable(false),
            egui::Margin { left: 16, right: 8, top: 6, bottom: 16 },
        );
        widgets::side_card(context, panel, gaps, |ui| self.show_tools(ui, shell));
        egui::CentralPanel::default()
            .frame(Frame::new().inner_margin(10))
            .show(context, |ui| self.show_map(ui, shell, ui.max_rect()));
    }
}
