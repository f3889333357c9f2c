//! Paints a game's keys on the screen. `play` takes the presses, since several fingers may be down at once.

use egui::{Align2, FontId, Rect, Sense, Ui, Vec2, vec2};

use crate::grid::Cell;
use crate::model::frame::colour::Colour;
use crate::model::manifest::input::Input;
use crate::play::Play;
use crate::play::input::pad::{self, Face, PadKey};
use crate::window::text::fonts;
use crate::window::text::language::Language;
use crate::window::ui::widgets::{self, Emphasis};
use crate::window::ui::{form, icon, theme};

const GAP: f32 = 5.0;
const KEY_HEIGHT: f32 = 54.0;
const WIDEST_ARROWS: f32 = 240.0;
const NARROWEST_LABEL: f32 = 96.0;

/// One pass of laying the keys out.
pub struct Pad<'a> {
    play: &'a Play,
    words: &'a Language,
    keys: Vec<PadKey>,
    /// Whether the second player's arrows are out.
    pub has_two_players: bool,
    pub places: Vec<(Rect, Input)>,
}

fn arrow_way(face: &Face) -> Option<Cell> {
    if let Face::Arrow(way) = face { Some(*way) } else { None }
}

fn letter_way(face: &Face) -> Option<Cell> {
    if let Face::SecondArrow(way) = face { Some(*way) } else { None }
}

impl<'a> Pad<'a> {
    pub fn new(context: &egui::Context, play: &'a Play, words: &'a Language, has_two_players: bool) -> Self {
        let is_shown = form::shows_pad(context) && play.controller().outcome().is_none();
        let keys = if is_shown {
            pad::keys(play.session().manifest(), play.controller().session_view().drawn_actions())
        } else {
            Vec::new()
        };
        Self { play, words, keys, has_two_players, places: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn has_arrows(&self) -> bool {
        self.keys.iter().any(|key| matches!(key.face, Face::Arrow(_)))
    }

    /// All the keys side by side: the arrows, then the rest.
    pub fn show_across(&mut self, ui: &mut Ui) {
        let has_rest = self.has_two_players || self.keys.iter().any(|key| matches!(key.face, Face::Label(..)));
        let width = ui.available_width();
        if !self.has_arrows() {
            return self.show_rest(ui);
        }
        if form::is_short(ui.ctx()) && !self.has_two_players {
            return self.show_in_rows(ui);
        }
        let share = if self.has_two_players { 0.48 } else { 0.6 };
        let arrows = WIDEST_ARROWS.min(if has_rest { share * width } else { width });
        let rest = WIDEST_ARROWS.min(width - arrows - 3.0 * GAP);
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(if has_rest { 0.0 } else { (width - arrows) / 2.0 });
            ui.allocate_ui(vec2(arrows, 0.0), |ui| self.show_arrows(ui));
            if has_rest {
                ui.add_space(width - arrows - rest);
                ui.allocate_ui(vec2(rest, 0.0), |ui| ui.vertical(|ui| self.show_rest(ui)));
            }
        });
    }

    /// Where height is scarce, the arrows stand in one row, and the rest in another.
    fn show_in_rows(&mut self, ui: &mut Ui) {
        const WAYS: [Cell; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
        ui.spacing_mut().item_spacing.y = GAP;
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), form::FINGER_TARGET));
        let step = (area.width() + GAP) / WAYS.len() as f32;
        for key in self.keys.clone() {
            let Some(at) = WAYS.iter().position(|way| arrow_way(&key.face) == Some(*way)) else { continue };
            let rect = Rect::from_min_size(area.min + vec2(at as f32 * step, 0.0), vec2(step - GAP, area.height()));
            self.show_key(ui, rect, key.input, icon::arrow(WAYS[at]), FontId::proportional(24.0));
        }
        self.show_rest(ui);
    }

    pub fn show_arrows(&mut self, ui: &mut Ui) {
        // As on a keyboard, W, A, S and D are to the left of the arrows.
        let corner = self.show_cross(ui, if self.has_two_players { letter_way } else { arrow_way });
        if !self.keys.iter().any(|key| matches!(key.face, Face::SecondArrow(_))) {
            return;
        }
        let response = ui.interact(corner, ui.id().with("two players"), Sense::CLICK);
        let emphasis = if self.has_two_players { Emphasis::Plain } else { Emphasis::Quiet };
        widgets::paint_pressable(ui, &response, emphasis);
        let ink = theme::colour(ui.ctx(), Colour::MUTED);
        ui.painter().text(corner.center(), Align2::CENTER_CENTER, icon::USERS, FontId::proportional(20.0), ink);
        if response.on_hover_text(self.words.say("Keys for a second player")).clicked() {
            self.has_two_players = !self.has_two_players;
        }
    }

    /// The keys with words on them, and the right-hand player's arrows.
    pub fn show_rest(&mut self, ui: &mut Ui) {
        if self.has_two_players {
            self.show_cross(ui, arrow_way);
        }
        let label = |key: &PadKey| {
            let Face::Label(label, args) = &key.face else { return None };
            let label = self.words.of_game(self.play.session().manifest(), label);
            Some((key.input.clone(), self.words.showable(format!("{label} {args}").trim_end().into())))
        };
        let labelled: Vec<(Input, String)> = self.keys.iter().filter_map(label).collect();
        let width = ui.available_width() + GAP;
        // A few keys can be wide. Many must be narrow, to leave room for the board.
        let narrowest = if labelled.len() > 4 { form::FINGER_TARGET } else { NARROWEST_LABEL };
        let columns = ((width / (narrowest + GAP)) as usize).clamp(1, labelled.len().max(1));
        let is_roomy = self.has_arrows() && !form::is_short(ui.ctx()) && labelled.len() <= 2 * columns;
        let step = vec2(width / columns as f32, GAP + if is_roomy { KEY_HEIGHT } else { form::FINGER_TARGET });
        let height = (labelled.len().div_ceil(columns) as f32 * step.y - GAP).max(0.0);
        let (_, area) = ui.allocate_space(vec2(width - GAP, height));
        for (at, (input, label)) in labelled.into_iter().enumerate() {
            let corner = area.min + step * vec2((at % columns) as f32, (at / columns) as f32);
            self.show_key(ui, Rect::from_min_size(corner, step - Vec2::splat(GAP)), input, &label, fonts::bold(14.5));
        }
    }

    /// As on a keyboard, with up above the other three. Returns the free place beside up.
    fn show_cross(&mut self, ui: &mut Ui, way_of: fn(&Face) -> Option<Cell>) -> Rect {
        let step = vec2((ui.available_width() + GAP) / 3.0, KEY_HEIGHT + GAP);
        let (_, area) = ui.allocate_space(step * vec2(3.0, 2.0) - Vec2::splat(GAP));
        let place =
            |column: f32, row: f32| Rect::from_min_size(area.min + step * vec2(column, row), step - Vec2::splat(GAP));
        for key in self.keys.clone() {
            let Some((rows, cols)) = way_of(&key.face) else { continue };
            let rect = place(1.0 + cols as f32, if rows < 0 { 0.0 } else { 1.0 });
            self.show_key(ui, rect, key.input, icon::arrow((rows, cols)), FontId::proportional(24.0));
        }
        place(0.0, 0.0)
    }

    fn show_key(&mut self, ui: &Ui, rect: Rect, input: Input, text: &str, font: FontId) {
        let is_down = self.play.is_down_on_pad(&input);
        let fill = if is_down { theme::colour(ui.ctx(), Colour::ACCENT) } else { theme::raised(ui.ctx(), 0.0) };
        ui.painter().rect_filled(rect, theme::CORNER, fill);
        let galley = widgets::clipped_galley(ui, text, font, Colour::INK, rect.width() - 6.0, 2);
        let corner = rect.center() - galley.mesh_bounds.center().to_vec2();
        ui.painter().galley_with_override_text_color(corner, galley, theme::ink_on(fill));
        self.places.push((rect.expand(GAP / 2.0), input));
    }
}
