//! Text on a board, at any size.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Color32, Galley, Painter};

use crate::window::text::fonts;

/// In pixels, of the texture that holds every glyph.
pub const ATLAS_SIDE: usize = 4096;
/// egui starts a fresh atlas only between frames, and only once it is four fifths full.
const ROOM_FOR_A_FRAME: f32 = (ATLAS_SIDE * ATLAS_SIDE) as f32 / 6.0;
/// In pixels, the sizes that a frame's largest glyphs may be drawn at before they are stretched.
pub const GLYPH_SIZES: [f32; 7] = [320.0, 224.0, 160.0, 112.0, 80.0, 56.0, 32.0];

/// Sizes go in steps, so that zooming and animation do not draw every glyph afresh.
fn stepped(pixels: f32) -> f32 {
    let step = (pixels / 16.0).log2().floor().exp2().max(1.0);
    (pixels / step).round() * step
}

/// `None` when the text would be too small to see.
pub fn lay_out(painter: &Painter, text: String, size: f32) -> Option<Arc<Galley>> {
    let pixels_per_point = painter.pixels_per_point();
    let pixels = (size * pixels_per_point).min(GLYPH_SIZES[0]);
    (pixels >= 4.0)
        .then(|| painter.layout_no_wrap(text, fonts::bold(stepped(pixels) / pixels_per_point), Color32::PLACEHOLDER))
}

/// The largest of [`GLYPH_SIZES`] at which the atlas has room for all of these texts, each with its size in pixels.
pub fn largest_glyph(texts: &[(String, f32)]) -> f32 {
    let fits = |largest: &f32| {
        let sized =
            texts.iter().flat_map(|(text, pixels)| text.chars().map(|c| (c, stepped(pixels.min(*largest)) as u32)));
        HashSet::<_>::from_iter(sized).iter().map(|(_, side)| (side * side) as f32).sum::<f32>() <= ROOM_FOR_A_FRAME
    };
    GLYPH_SIZES.into_iter().find(fits).unwrap_or(GLYPH_SIZES[GLYPH_SIZES.len() - 1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_large_glyphs_are_drawn_smaller_and_a_few_are_not() {
        let letters = |count: usize| [(String::from_iter(('一'..).take(count)), 300.0)];
        assert_eq!([10, 200].map(|count| largest_glyph(&letters(count))), [320.0, 112.0]);
    }
}
