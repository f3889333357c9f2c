//! Emoji, images and sprites as textures. An emoji is drawn from its outline at the size shown, so it is
//! sharp at any size.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Context, Mesh, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};

use crate::codecs::decode_image;
use crate::content::assets::AssetKind;
use crate::content::library::Library;
use crate::model::frame::{Image, Picture, Pose};
use crate::window::ui::theme;

const LARGEST_EMOJI: f32 = 512.0;
/// Past this, the textures are dropped, and made again as they are needed.
const MOST_BYTES: usize = 256 << 20;
const FEWEST_PASSES_BETWEEN_EMPTYING: u64 = 60;

/// Draws an emoji, from its SVG if there is one, in a square of this side.
pub type EmojiDrawer = fn(&str, Option<&str>, u32) -> Option<ColorImage>;

pub struct Pictures {
    library: Library,
    draw_emoji: EmojiDrawer,
    /// By game, picture and size. `None` could not be read.
    textures: HashMap<(String, Picture, u32), Option<TextureHandle>>,
    bytes: usize,
    /// The pass in which the textures were last dropped.
    emptied_in: u64,
    faults: Vec<String>,
}

impl Pictures {
    pub fn new(library: Library, draw_emoji: EmojiDrawer) -> Self {
        Self { library, draw_emoji, textures: HashMap::new(), bytes: 0, emptied_in: 0, faults: Vec::new() }
    }

    pub fn forget_images(&mut self) {
        self.textures.retain(|(_, picture, _), _| matches!(picture, Picture::Emoji(_)));
        self.bytes = self.textures.values().flatten().map(TextureHandle::byte_size).sum();
    }

    /// A browser takes a moment to read an emoji's art, and can draw nothing until then.
    pub fn retry_emoji(&mut self) {
        self.textures.retain(|(_, picture, _), texture| texture.is_some() || !matches!(picture, Picture::Emoji(_)));
    }

    pub fn report(&mut self, fault: String) {
        self.faults.push(fault);
    }

    pub fn take_faults(&mut self) -> Vec<String> {
        std::mem::take(&mut self.faults)
    }

    /// Paints `picture` in each of `rects`, which are all one size.
    pub fn paint_all(
        &mut self,
        painter: &Painter,
        game: &str,
        picture: &Picture,
        rects: &[Rect],
        pose: Pose,
        tint: Color32,
    ) {
        let scale = painter.pixels_per_point();
        let wanted = rects.first().map_or(0.0, |rect| rect.size().max_elem() * scale);
        if wanted < 1.0 {
            return;
        }
        let Some(texture) = self.texture(painter.ctx(), game, picture, wanted) else { return };
        let mut mesh = Mesh::with_texture(texture.id());
        let part = part_of_texture(picture, texture.size_vec2(), pose);
        for &rect in rects {
            // An emoji within a pixel or two of its texture's size is put on whole pixels at that size.
            let own = texture.size_vec2() / scale;
            let is_close = matches!(picture, Picture::Emoji(_)) && (own - rect.size()).length() * scale <= 2.0;
            let rect = if is_close {
                Rect::from_min_size(((rect.center() - own / 2.0) * scale).round() / scale, own)
            } else {
                rect
            };
            mesh.add_rect_with_uv(rect, part, tint);
            if pose.angle != 0.0 {
                let turn = egui::emath::Rot2::from_angle(pose.angle.to_radians());
                mesh.vertices
                    .iter_mut()
                    .rev()
                    .take(4)
                    .for_each(|vertex| vertex.pos = rect.center() + turn * (vertex.pos - rect.center()));
            }
        }
        painter.add(mesh);
    }

    fn texture(&mut self, context: &Context, game: &str, picture: &Picture, pixels: f32) -> Option<TextureHandle> {
        let step = if pixels <= 128.0 { 2.0 } else { 32.0 };
        let side = ((pixels.min(LARGEST_EMOJI) / step).round().max(1.0) * step) as u32;
        let key = match picture {
            Picture::Emoji(_) => (String::new(), picture.clone(), side),
            Picture::Sprite(sprite, _) => {
                (String::new(), Picture::Sprite(sprite.clone(), 0), theme::is_dark(context).into())
            }
            Picture::Image(image) => (game.to_owned(), Picture::Image(Image { frame: None, ..image.clone() }), 0),
        };
        if let Some(known) = self.textures.get(&key) {
            return known.clone();
        }
        if self.bytes > MOST_BYTES {
            // A frame that needs more than the limit by itself goes without the rest.
            if self.emptied_in + FEWEST_PASSES_BETWEEN_EMPTYING > context.cumulative_pass_nr() {
                self.faults
                    .push(format!("One frame's pictures may take {} MiB; the rest are left out", MOST_BYTES >> 20));
                return None;
            }
            self.emptied_in = context.cumulative_pass_nr();
            self.textures.clear();
            self.bytes = 0;
        }
        let loaded = match picture {
            Picture::Emoji(emoji) => (self.draw_emoji)(emoji, self.library.emoji().svg(emoji), side)
                .map(|image| (image, TextureOptions::LINEAR)),
            Picture::Sprite(sprite, _) => {
                let is_dark = theme::is_dark(context);
                let pixels = sprite.pixels.iter().map(|&pixel| theme::shade(pixel, is_dark)).collect();
                Some((
                    ColorImage::new([sprite.width, sprite.height * sprite.frame_count()], pixels),
                    TextureOptions::NEAREST,
                ))
            }
            Picture::Image(image) => self.decode(game, image).map_err(|fault| self.faults.push(fault)).ok(),
        };
        let texture = loaded.map(|(image, options)| context.load_texture("picture", image, options));
        self.bytes += texture.as_ref().map_or(0, TextureHandle::byte_size);
        self.textures.entry(key).or_insert(texture).clone()
    }

    fn decode(&self, game: &str, Image { name, is_crisp, .. }: &Image) -> Result<(ColorImage, TextureOptions), String> {
        let bytes = self.library.asset(game, name, AssetKind::Image)?;
        let image = decode_image(&bytes).map_err(|cause| format!("scripts/{game}/assets/{name} {cause}"))?;
        let size = [image.width as usize, image.height as usize];
        let options = if *is_crisp { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
        Ok((ColorImage::from_rgba_premultiplied(size, &image.rgba), options))
    }
}

/// From 0 to 1 each way. A mirrored side runs backwards.
fn part_of_texture(picture: &Picture, texture: Vec2, pose: Pose) -> Rect {
    let mut part = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    let frame = match picture {
        Picture::Image(Image { frame: Some(frame), is_crisp, .. }) => Some((frame.map(f32::from), *is_crisp)),
        Picture::Sprite(sprite, at) => {
            Some(([0, at * sprite.height, sprite.width, sprite.height].map(|pixels| pixels as f32), true))
        }
        _ => None,
    };
    if let Some(([left, top, width, height], is_crisp)) = frame {
        // Nothing of the next frame may be sampled.
        let pixels =
            Rect::from_min_size(pos2(left, top), vec2(width, height)).shrink(if is_crisp { 0.02 } else { 0.5 });
        part =
            Rect::from_min_max((pixels.min.to_vec2() / texture).to_pos2(), (pixels.max.to_vec2() / texture).to_pos2());
    }
    if pose.flips_x {
        std::mem::swap(&mut part.min.x, &mut part.max.x);
    }
    if pose.flips_y {
        std::mem::swap(&mut part.min.y, &mut part.max.y);
    }
    part
}
