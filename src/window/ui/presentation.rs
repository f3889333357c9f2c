//! How things are shown: the words in the player's language, the pictures, and how much of Gridling.

use egui::Painter;

use crate::model::frame::{Picture, Pose};
use crate::model::manifest::Manifest;
use crate::play::Capabilities;
use crate::play::view::camera::Projection;
use crate::window::paint::{Canvas, Pictures};
use crate::window::text::language::Language;

pub struct Presentation {
    pub words: Language,
    pub pictures: Pictures,
    pub capabilities: Capabilities,
}

impl Presentation {
    pub fn canvas<'a>(
        &'a mut self,
        painter: Painter,
        projection: Projection,
        game: &'a str,
        manifest: &'a Manifest,
    ) -> Canvas<'a> {
        Canvas::new(painter, projection, game, manifest, &mut self.pictures, &self.words)
    }

    /// An emoji in a square of its own.
    pub fn emoji(&mut self, ui: &mut egui::Ui, emoji: &Picture, side: f32) {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        self.pictures.paint_all(ui.painter(), "", emoji, &[rect], Pose::UPRIGHT, egui::Color32::WHITE);
    }
}
