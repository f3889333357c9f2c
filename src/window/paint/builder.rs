//! Frames built with no window, for the benchmarks.

use egui::{Pos2, Rect, Vec2};

use super::canvas::Canvas;
use super::overview::Overviews;
use super::pictures::Pictures;
use crate::model::frame::Scene;
use crate::model::problem::Problem;
use crate::play::view::camera::{self, Camera};
use crate::session::Session;
use crate::window::text::fallback::Fallback;
use crate::window::text::fonts::Fonts;
use crate::window::text::language::Language;

/// Builds frames down to their triangles with no window, so that benchmarks can time it.
pub struct FrameBuilder {
    context: egui::Context,
    /// Of the first session that it was given.
    pictures: Option<Pictures>,
    words: Language,
    overviews: Overviews,
}

impl Default for FrameBuilder {
    fn default() -> Self {
        let context = egui::Context::default();
        Fonts::built_in().install(&context);
        Self {
            pictures: None,
            words: Language::new(String::new(), Fallback::new(&context, Fonts::built_in().all(), Box::new(|_| None))),
            overviews: Overviews::default(),
            context,
        }
    }
}

impl FrameBuilder {
    /// Builds one 900 by 900 frame that shows `cells_across` cells, and returns its vertex count.
    pub fn build(&mut self, session: &Session, cells_across: usize) -> Result<usize, Problem> {
        let (frame, screen) = (session.frame(&Scene::default())?, Rect::from_min_size(Pos2::ZERO, Vec2::splat(900.0)));
        let mut camera = Camera::default();
        camera.fit(screen, frame.view, 1.0);
        camera.zoom_to((screen.width() - 2.0 * camera::MARGIN) / cells_across as f32);
        let projection = camera.fit(screen, frame.view, 1.0);
        let pictures = self.pictures.get_or_insert_with(|| Pictures::new(session.library().clone(), super::draw_emoji));
        let output = self.context.run(egui::RawInput { screen_rect: Some(screen), ..Default::default() }, |context| {
            let painter = context.layer_painter(egui::LayerId::background());
            Canvas::new(painter, projection, &session.spec().game, session.manifest(), pictures, &self.words)
                .frame(&frame, &mut self.overviews);
        });
        let vertices = |shape: egui::ClippedPrimitive| {
            if let egui::epaint::Primitive::Mesh(mesh) = shape.primitive { mesh.vertices.len() } else { 0 }
        };
        Ok(self.context.tessellate(output.shapes, 1.0).into_iter().map(vertices).sum())
    }
}
