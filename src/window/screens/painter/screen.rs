//! The map painter, for any game with a `map` option.

use std::path::Path;

use egui::{Context, Frame, Rect, Ui};

use super::draft::MapDraft;
use super::solver::MapSolver;
use super::tools::{self, PackChange};
use crate::content::disk::display_path;
use crate::content::library::Library;
use crate::grid::{Cell, Grid};
use crate::model::frame::colour::Colour;
use crate::model::frame::view::View;
use crate::model::frame::{self, Look};
use crate::model::manifest::Manifest;
use crate::model::manifest::layout::Layout;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::{Button, Event, arrow};
use crate::play::view::camera::Camera;
use crate::session::{PackEditor, Printer, Session};
use crate::store::Store;
use crate::window::paint::Overviews;
use crate::window::route::Route;
use crate::window::screens::finding;
use crate::window::services::Services;
use crate::window::ui::form::Form;
use crate::window::ui::notices::Notices;
use crate::window::ui::presentation::Presentation;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{board, icon, page, theme};

const KEYS: &str = "Left paints, right erases. Arrows and Space paint, [ and ] change the brush, Ctrl+arrows resize.";
const SOLVER_KEYS: &str = "F6 plays the solution, and F7 makes it harder.";

pub struct MapPainter {
    draft: MapDraft,
    solver: MapSolver,
    library: Library,
    brush: usize,
    camera: Camera,
    overviews: Overviews,
    /// The map that was last shown, and its frame.
    picture: Option<(Grid, frame::Frame)>,
    /// A place in the map.
    cursor: Cell,
    pointer: egui::Pos2,
    /// The button that is being dragged.
    stroke: Option<Button>,
}

impl MapPainter {
    pub fn new(library: &Library, store: &Store, spec: &RunSpec) -> Result<Self, Problem> {
        let draft = MapDraft::open(library, store, spec)?;
        Ok(Self {
            brush: 1.min(draft.palette().len() - 1),
            draft,
            solver: MapSolver::default(),
            library: library.clone(),
            camera: Camera::default(),
            overviews: Overviews::default(),
            picture: None,
            cursor: (1, 1),
            pointer: egui::Pos2::ZERO,
            stroke: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.draft.file.path
    }

    pub fn event(&mut self, event: &Event, store: &Store, notices: &mut Notices) -> (bool, Option<Route>) {
        match (event.pressed(), event) {
            (Some(("f5", _)), _) => return (true, Some(Route::Trial(self.draft.trial()))),
            (Some(("f6", _)), _) => return (true, self.solver.solution_route()),
            (Some(("f7", _)), _) => self.solver.toggle_harder(),
            (Some(("s", true)), _) => self.save(store, notices),
            (Some(("n", true)), _) => self.change_pack(PackChange::Add, store, notices),
            (Some(("page_up", _)), _) => self.change_pack(PackChange::Earlier, store, notices),
            (Some(("page_down", _)), _) => self.change_pack(PackChange::Later, store, notices),
            (Some((key, with_ctrl)), _) => return (self.key(key, with_ctrl), None),
            (_, &Event::Moved(to)) => self.drag_to(to),
            (_, &Event::Wheel(notches)) if self.camera.area.contains(self.pointer) => {
                self.camera.zoom(notches, self.pointer)
            }
            (_, &Event::Button { at, button, is_down: true }) => self.press(at, button),
            (_, Event::Button { .. } | Event::Cancel) => self.stroke = None,
            _ => {}
        }
        (false, None)
    }

    /// Once a frame. A stroke is judged when it ends.
    pub fn keep_up(&mut self, context: &Context, services: &Services, notices: &mut Notices) {
        if self.draft.may_be_solved && self.stroke.is_none() && self.solver.keep_up(&mut self.draft, services, notices)
        {
            context.request_repaint();
        }
    }

    /// They start again with the next frame that this screen has.
    pub fn stop_searching(&mut self) {
        self.solver = MapSolver::default();
    }

    /// A file has changed, and it may be a script.
    pub fn follow_file(&mut self, store: &Store, notices: &mut Notices) {
        self.stop_searching();
        let (mine, has_changes) = (self.draft.grid.clone(), self.draft.has_changes());
        match self.draft.follow_file(store) {
            Ok(true) if has_changes => self.keep_aside(&mine, store, notices),
            Ok(true) => notices.notify("The file changed, and the map with it; undo brings yours back", &[]),
            Ok(false) => {}
            Err(problem) => notices.warn(problem),
        }
    }

    /// It goes beside the level, under a name that is not listed as one.
    pub fn keep_unsaved_work(&self, store: &Store, notices: &mut Notices) {
        if self.draft.has_changes() {
            self.keep_aside(&self.draft.grid, store, notices);
        }
    }

    fn keep_aside(&self, grid: &crate::grid::Grid, store: &Store, notices: &mut Notices) {
        let aside = store.free_name(|number| self.path().with_added_extension(format!("unsaved-{number}")));
        match self.draft.file.save_aside(grid, store, &aside) {
            Ok(()) => notices.complain(format!("The unsaved map is kept in {}", display_path(&aside))),
            Err(fault) => notices.complain(fault),
        }
    }

    pub fn show(
        &mut self,
        context: &Context,
        presentation: &mut Presentation,
        store: &Store,
        notices: &mut Notices,
    ) -> Option<Route> {
        let words = &presentation.words;
        let file = words.showable(display_path(self.path())) + if self.draft.has_changes() { " *" } else { "" };
        let (mut trial, is_tall) = (None, Form::of(context) == Form::Tall);
        let label = |english: &str| if is_tall { String::new() } else { words.say(english) };
        let back = page::header(context, words, &words.say("Map painter"), &file, |ui| {
            let save = widgets::sized_button(ui, icon::FLOPPY_DISK, &label("Save"), Emphasis::Strong, 0.0);
            if save.on_hover_text("Ctrl+S").clicked() {
                self.save(store, notices);
            }
            if widgets::button(ui, icon::PLAY, &label("Try it")).on_hover_text("F5").clicked() {
                trial = Some(Route::Trial(self.draft.trial()));
            }
            if widgets::icon_button(ui, icon::ARROW_U_UP_RIGHT, &words.say("Redo (Ctrl+Y)"), self.draft.can_redo())
                .clicked()
            {
                self.draft.redo();
            }
            if widgets::icon_button(ui, icon::ARROW_U_UP_LEFT, &words.say("Undo (Ctrl+Z)"), self.draft.can_undo())
                .clicked()
            {
                self.draft.undo();
            }
        });
        let panel = egui::SidePanel::left("tools").exact_width(256.0).resizable(false);
        let gaps = egui::Margin { left: 16, right: 8, top: 6, bottom: 16 };
        let solution = if is_tall {
            page::foot_card(context, "tools", 0.38, |ui| self.show_tools(ui, presentation, store, notices))
        } else {
            page::side_card(context, panel, gaps, |ui| self.show_tools(ui, presentation, store, notices))
        };
        // The card at the foot shows only its first rows, and the verdict must stay in sight.
        if is_tall && self.draft.may_be_solved {
            let verdict = finding::verdict(context, &presentation.words, self.solver.finding()).truncate();
            let line = egui::TopBottomPanel::bottom("verdict").frame(Frame::new()).show_separator_line(false);
            line.exact_height(22.0).show(context, |ui| ui.vertical_centered(|ui| ui.add(verdict)));
        }
        egui::CentralPanel::default()
            .frame(Frame::new().inner_margin(10))
            .show(context, |ui| self.show_map(ui, presentation, ui.max_rect()));
        back.or(trial).or(solution)
    }

    fn save(&mut self, store: &Store, notices: &mut Notices) {
        match self.draft.file.save(&self.draft.grid, &self.library, store) {
            Ok(None) => notices.notify("Saved {}", &[&display_path(self.path())]),
            Ok(Some(copy)) => {
                notices.complain(format!("Saved. The file had another map, which is kept in {}", display_path(&copy)))
            }
            Err(fault) => return notices.complain(fault),
        }
        if self.draft.file.loses_rules {
            notices.complain("The new level has the options of the old one, but not the rules in its script");
        }
        // Unfinished work is worth saving, but its author should know that it won't play.
        if let Err(problem) = Session::start_with(&self.library, self.draft.trial(), Printer::quiet()) {
            notices.warn(problem);
        }
    }

    /// The map is saved first.
    fn change_pack(&mut self, change: PackChange, store: &Store, notices: &mut Notices) {
        let is_possible = |pack: &PackEditor| match change {
            PackChange::Add => true,
            PackChange::Earlier => pack.at > 0,
            PackChange::Later => pack.at + 1 < pack.count,
        };
        if !self.draft.file.pack.as_ref().is_some_and(is_possible) {
            return;
        }
        self.save(store, notices);
        let done = match change {
            _ if self.draft.has_changes() => return,
            PackChange::Add => self.draft.file.add_level(store),
            PackChange::Earlier | PackChange::Later => {
                self.draft.file.move_level(store, matches!(change, PackChange::Earlier))
            }
        };
        done.unwrap_or_else(|fault| notices.complain(fault));
    }

    /// The place in the map of the cell, edge or corner, as the brush has it, that is under `position`.
    fn place_under(&self, position: egui::Pos2) -> Option<Cell> {
        let (manifest, site) = (&self.draft.manifest, self.draft.site_of(self.draft.palette()[self.brush]));
        let at = site.at(self.camera.spot_at(position)?, manifest.layout, self.draft.board_size())?;
        Some(manifest.layers.place_in_map(site, at))
    }

    fn press(&mut self, at: egui::Pos2, button: Button) {
        if self.place_under(at).is_none() {
            return;
        }
        if button != Button::Middle {
            self.draft.begin_change();
        }
        self.stroke = Some(button);
        self.drag_to(at);
    }

    /// Paints every cell on the way, since a quick pointer skips some.
    fn drag_to(&mut self, to: egui::Pos2) {
        let from = std::mem::replace(&mut self.pointer, to);
        self.cursor = self.place_under(to).unwrap_or(self.cursor);
        let value = match self.stroke {
            None => return,
            Some(Button::Middle) => return self.camera.pan(to - from),
            Some(button) => (button == Button::Left).then(|| self.draft.palette()[self.brush]),
        };
        let steps = (4.0 * from.distance(to) / self.camera.projection.cell).ceil().max(1.0);
        for position in (0..=steps as usize).map(|step| from.lerp(to, step as f32 / steps)) {
            let Some(place) = self.place_under(position) else { continue };
            let (site, at) = self.draft.manifest.layers.site_at(place);
            if from == to || site.is_swept(at, self.camera.projection.spot_at(position)) {
                self.draft.paint(place, value);
            }
        }
    }

    fn key(&mut self, key: &str, with_ctrl: bool) -> bool {
        let (palette, grid) = (self.draft.palette(), &self.draft.grid);
        match (key, with_ctrl, arrow(key)) {
            (_, true, Some((rows, cols))) => self.draft.resize(rows, cols),
            (_, false, Some((rows, cols))) => {
                self.cursor = (
                    (self.cursor.0 + rows).clamp(1, grid.rows() as i32),
                    (self.cursor.1 + cols).clamp(1, grid.cols() as i32),
                );
                let (site, at) = self.draft.manifest.layers.site_at(self.cursor);
                self.camera.follow(self.draft.manifest.layout.spot(site.point(at)));
            }
            ("space" | "delete" | "backspace", ..) => {
                self.draft.begin_change();
                self.draft.paint(self.cursor, (key == "space").then_some(palette[self.brush]));
            }
            ("[", ..) => self.brush = (self.brush + palette.len() - 1) % palette.len(),
            ("]", ..) => self.brush = (self.brush + 1) % palette.len(),
            ("z", true, _) => self.draft.undo(),
            ("y", true, _) => self.draft.redo(),
            _ => return false,
        }
        true
    }

    fn show_tools(
        &mut self,
        ui: &mut Ui,
        presentation: &mut Presentation,
        store: &Store,
        notices: &mut Notices,
    ) -> Option<Route> {
        tools::show_brushes(ui, presentation, &self.draft, &mut self.brush);
        tools::show_size(ui, &presentation.words, &mut self.draft);
        if let Some(change) =
            self.draft.file.pack.as_ref().and_then(|pack| tools::show_pack(ui, &presentation.words, pack))
        {
            self.change_pack(change, store, notices);
        }
        let mut route = None;
        if self.draft.may_be_solved {
            ui.add_space(6.0);
            if Form::of(ui.ctx()) != Form::Tall {
                ui.add(finding::verdict(ui.ctx(), &presentation.words, self.solver.finding()));
            }
            route = self.solver.show(ui, &presentation.words, self.draft.manifest.logic.is_none());
            if let Some(reason) = self.solver.reason() {
                ui.label(presentation.words.of_game(&self.draft.manifest, &reason.into()));
            }
            if self.draft.manifest.logic.is_none() {
                ui.label(widgets::muted(ui, &presentation.words.say(SOLVER_KEYS)));
            }
        }
        ui.label(widgets::muted(ui, &presentation.words.say(KEYS)));
        route
    }

    fn show_map(&mut self, ui: &Ui, presentation: &mut Presentation, area: Rect) {
        let (manifest, grid) = (&self.draft.manifest, &self.draft.grid);
        self.picture.take_if(|(shown, _)| !shown.is_clone_of(grid));
        let (_, frame) = self.picture.get_or_insert_with(|| (grid.clone(), picture_of(manifest, grid)));
        let (painter, projection) = (ui.painter_at(area), self.camera.fit(area, frame.view, ui.pixels_per_point()));
        let mut canvas = presentation.canvas(painter.clone(), projection, &self.draft.spec.game, manifest);
        canvas.backdrop();
        canvas.frame(frame, &mut self.overviews);
        let line = egui::Stroke::new(1.0, theme::colour(ui.ctx(), Colour::MUTED).gamma_multiply(0.2));
        let (rows, cols) = self.draft.board_size();
        let map = projection.rect((1, 1)).union(projection.rect((rows, cols)));
        if projection.cell >= 12.0 && manifest.layout == Layout::Square {
            painter.extend(
                (0..=rows).map(|row| egui::Shape::hline(map.x_range(), map.top() + row as f32 * projection.cell, line)),
            );
            painter.extend(
                (0..=cols)
                    .map(|col| egui::Shape::vline(map.left() + col as f32 * projection.cell, map.y_range(), line)),
            );
        }
        let differences = self.solver.finding().differences().iter().copied();
        board::paint_highlight(&painter, projection, differences, board::STRONG_HIGHLIGHT);
        let (site, at) = manifest.layers.site_at(self.cursor);
        board::paint_cursor(&painter, projection.place(site.bounds(at, manifest.layout)), manifest.layout);
    }
}

fn picture_of(manifest: &Manifest, map: &Grid) -> frame::Frame {
    let grids = manifest.layers.split(map).unwrap_or_default();
    let of_layer = |(index, grid)| frame::board::layer(manifest, index, grid, &[], (1.0, 1.0), Look::sized(1.0));
    let items = grids.iter().enumerate().flat_map(of_layer).collect();
    frame::Frame { view: View::of_game(grids.first(), manifest), items, ..Default::default() }
}
