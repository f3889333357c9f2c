//! A grid that is zoomed far out, as a texture with a texel for each cell. Only rows that changed
//! are written again.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};

use crate::grid::Grid;
use crate::model::frame::Picture;
use crate::model::frame::colour::Colour;
use crate::model::manifest::Cells;
use crate::window::ui::theme;

/// A longer grid is sampled.
const LONGEST_SIDE: usize = 2048;

/// One for each `draw.grid` call of a frame, in order.
#[derive(Default)]
pub struct Overviews(Vec<Overview>);

impl Overviews {
    pub fn slot(&mut self, at: usize) -> &mut Overview {
        if self.0.len() <= at {
            self.0.resize_with(at + 1, Overview::default);
        }
        &mut self.0[at]
    }
}

#[derive(Default)]
pub struct Overview(Option<Painted>);

struct Painted {
    texture: TextureHandle,
    grid: Grid,
    /// What the texels were made with: the small values' colours, and whether they are blended.
    look: (Vec<Color32>, TextureOptions),
}

impl Overview {
    pub fn paint(&mut self, painter: &Painter, grid: &Grid, is_layer: bool, cells: &Cells, rect: Rect, alpha: f32) {
        let is_dark = theme::is_dark(painter.ctx());
        let mut small: Vec<Color32> =
            (0..=u8::MAX).map(|byte| colour_of((byte as i8).into(), cells, is_dark)).collect();
        if is_layer {
            small[0] = Color32::TRANSPARENT;
        }
        let options =
            if rect.width() > 2.0 * grid.cols() as f32 { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
        let (down, across) = (grid.rows().div_ceil(LONGEST_SIDE), grid.cols().div_ceil(LONGEST_SIDE));
        let (height, width) = (grid.rows().div_ceil(down), grid.cols().div_ceil(across));
        let image = |lines: std::ops::Range<usize>| {
            let texel = |value: i32| {
                i8::try_from(value)
                    .map_or_else(|_| colour_of(value, cells, is_dark), |value| small[usize::from(value as u8)])
            };
            let mut pixels = Vec::with_capacity(width * lines.len());
            lines.clone().for_each(|line| {
                pixels.extend(grid.row_values((line * down) as i32 + 1).into_iter().step_by(across).map(texel))
            });
            ColorImage::new([width, lines.len()], pixels)
        };
        let is_reusable = |old: &Painted| {
            old.look.0 == small
                && old.look.1 == options
                && (old.grid.rows(), old.grid.cols()) == (grid.rows(), grid.cols())
        };
        let texture = match self.0.take().filter(is_reusable) {
            Some(Painted { mut texture, grid: old, .. }) => {
                let changed: Vec<usize> =
                    (0..height).filter(|line| !grid.shares_row(&old, (line * down) as i32 + 1)).collect();
                for run in changed.chunk_by(|line, next| line + 1 == *next) {
                    texture.set_partial([0, run[0]], image(run[0]..run[0] + run.len()), options);
                }
                texture
            }
            None => painter.ctx().load_texture("overview", image(0..height), options),
        };
        painter.image(
            texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE.gamma_multiply(alpha),
        );
        self.0 = Some(Painted { texture, grid: grid.clone(), look: (small, options) });
    }
}

/// The colour that a cell has from afar: its fill, tinted by whatever is drawn on it.
fn colour_of(value: i32, cells: &Cells, is_dark: bool) -> Color32 {
    let shade = |colour| theme::shade(colour, is_dark);
    let Some(style) = cells.get(&value) else { return shade(if value == 0 { Colour::FLOOR } else { Colour::MUTED }) };
    if let Some(Picture::Sprite(sprite, frame)) = &style.picture {
        let pixels = sprite.frame(*frame);
        let middle = &pixels[sprite.height / 2 * sprite.width + sprite.width / 2..];
        return middle.iter().chain(pixels).map(|&pixel| shade(pixel)).find(Color32::is_opaque).unwrap_or_default();
    }
    let ground = shade(style.fill.or(style.under.map(|under| under[0])).unwrap_or(Colour::BOARD));
    let mark = style.ink.or(style.picture.as_ref().map(|_| Colour::RED));
    mark.map_or(ground, |mark| ground.lerp_to_gamma(shade(mark), 0.35))
}
