//! Draws a scene's triangles with macroquad.
//!
//! egui's colours have their alpha multiplied in, and macroquad's own material takes them without, so they are converted.

use std::collections::HashMap;
use std::ffi::CStr;

use egui::epaint::ImageDelta;
use egui::{Color32, ImageData, Rect, TextureFilter, TextureId, TexturesDelta};
use macroquad::miniquad::gl;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{FilterMode, Image, Texture2D};
use macroquad::window::{InternalGlContext, get_internal_gl, screen_dpi_scale};

use crate::window::{Damage, Patch, Piece, Scene};

/// The most that one `draw_mesh` is given. macroquad keeps buffers of this size for every draw call.
pub const BATCH_VERTICES: usize = 4000;
pub const BATCH_INDICES: usize = 9000;
/// OpenGL may take a frame to notice a window's new size.
const FRAMES_AFTER_RESIZE: u8 = 2;

pub struct Surface {
    /// What is in the window's buffer, if that lasts from one frame to the next.
    damage: Option<Damage>,
    size: egui::Vec2,
    frames_to_paint_whole: u8,
    textures: HashMap<TextureId, Texture2D>,
}

/// Mesa's software OpenGL on X11 has one buffer, which it copies to the screen. Others may have several, and are quick.
#[expect(unsafe_code, reason = "only OpenGL itself can say what draws it")]
fn is_software() -> bool {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: there is a current context, and its name lasts as long as it does.
    let name = unsafe { gl::glGetString(GL_RENDERER) };
    !name.is_null() && unsafe { CStr::from_ptr(name.cast()) }.to_bytes().starts_with(b"llvmpipe")
}

#[expect(unsafe_code, reason = "macroquad has no other way to clip, or to clear a part of the window")]
fn below_macroquad(work: impl FnOnce(InternalGlContext)) {
    // SAFETY: this is macroquad's thread, and `work` makes no other call to it.
    work(unsafe { get_internal_gl() })
}

fn clip_to(area: Rect) {
    let area = (area.left() as i32, area.top() as i32, area.width() as i32, area.height() as i32);
    below_macroquad(|gl| gl.quad_gl.scissor(Some(area)));
}

/// Sends out all that was drawn so far, and then limits clearing to `area`. macroquad turns the scissors off after it draws.
#[expect(unsafe_code, reason = "macroquad can only clear the whole window")]
fn limit_clearing_to(area: Rect, window_height: f32) {
    below_macroquad(|mut gl| gl.flush());
    let bottom = window_height - area.bottom();
    // SAFETY: there is a current context, and these calls take only numbers.
    unsafe {
        gl::glEnable(gl::GL_SCISSOR_TEST);
        gl::glScissor(area.left() as i32, bottom as i32, area.width() as i32, area.height() as i32);
    }
}

impl Surface {
    pub fn new(is_x11: bool) -> Self {
        let damage = (is_x11 && is_software()).then(Damage::default);
        Self { damage, size: egui::Vec2::ZERO, frames_to_paint_whole: 0, textures: HashMap::new() }
    }

    pub fn paint(&mut self, scene: &Scene, textures: TexturesDelta) {
        textures.set.iter().for_each(|(id, delta)| self.upload(*id, delta));
        for Patch { area, pieces } in self.patches(scene, &textures) {
            let [red, green, blue, _] = scene.background.to_normalized_gamma_f32();
            limit_clearing_to(area, scene.size.y);
            below_macroquad(|gl| gl.quad_context.clear(Some((red, green, blue, 1.0)), None, None));
            pieces.iter().for_each(|piece| self.draw(piece, scene.pixels_per_point / screen_dpi_scale()));
        }
        if self.damage.is_some() {
            // macroquad begins each frame by clearing the window, which would lose the picture.
            limit_clearing_to(Rect::ZERO, 0.0);
        }
        textures.free.iter().for_each(|id| _ = self.textures.remove(id));
    }

    fn patches(&mut self, scene: &Scene, textures: &TexturesDelta) -> Vec<Patch> {
        let Some(damage) = &mut self.damage else { return vec![Patch::whole(scene)] };
        if std::mem::replace(&mut self.size, scene.size) != scene.size {
            self.frames_to_paint_whole = FRAMES_AFTER_RESIZE;
        }
        if let Some(left) = self.frames_to_paint_whole.checked_sub(1) {
            (self.frames_to_paint_whole, *damage) = (left, Damage::default());
        }
        damage.patches(scene, textures)
    }

    fn draw(&self, Piece { clip, mesh, is_plain }: &Piece, scale: f32) {
        let Some(texture) = self.textures.get(&mesh.texture_id) else { return };
        clip_to(*clip);
        let colours = straight_colours(mesh);
        let mut batch =
            Mesh { vertices: Vec::new(), indices: Vec::new(), texture: (!is_plain).then(|| texture.clone()) };
        // For each vertex, the batch that last took it, from 1, and its place there.
        let (mut places, mut number) = (vec![(0, 0); mesh.vertices.len()], 1);
        for triangle in mesh.indices.as_chunks::<3>().0 {
            if batch.vertices.len() + 3 > BATCH_VERTICES || batch.indices.len() + 3 > BATCH_INDICES {
                draw_mesh(&batch);
                batch.vertices.clear();
                batch.indices.clear();
                number += 1;
            }
            for corner in triangle.map(|corner| corner as usize) {
                if places[corner].0 != number {
                    places[corner] = (number, batch.vertices.len() as u16);
                    let egui::epaint::Vertex { pos, uv, .. } = mesh.vertices[corner];
                    let (position, uv) = ([pos.x * scale, pos.y * scale, 0.0].into(), [uv.x, uv.y].into());
                    batch.vertices.push(Vertex { position, uv, color: colours[corner], normal: Default::default() });
                }
                batch.indices.push(places[corner].1);
            }
        }
        draw_mesh(&batch);
    }

    fn upload(&mut self, id: TextureId, delta: &ImageDelta) {
        let [width, height] = delta.image.size().map(|side| side as u16);
        let image = Image { bytes: straight_texels(&delta.image).into_flattened(), width, height };
        if let Some((texture, [x, y])) = self.textures.get(&id).zip(delta.pos) {
            return texture.update_part(&image, x as i32, y as i32, width.into(), height.into());
        }
        let texture = Texture2D::from_image(&image);
        texture.set_filter(match delta.options.magnification {
            TextureFilter::Nearest => FilterMode::Nearest,
            TextureFilter::Linear => FilterMode::Linear,
        });
        self.textures.insert(id, texture);
    }
}

fn straight(colour: Color32) -> [u8; 4] {
    let [red, green, blue, alpha] = colour.to_array();
    if matches!(alpha, 0 | 255) {
        return [red, green, blue, alpha];
    }
    let [red, green, blue] = [red, green, blue].map(|part| (f32::from(part) * 255.0 / f32::from(alpha)).round() as u8);
    [red, green, blue, alpha]
}

/// A clear colour takes the shade of a `neighbour`. Were it black, a soft edge would turn dark on its way to it.
fn clear_like([red, green, blue, _]: [u8; 4]) -> [u8; 4] {
    [red, green, blue, 0]
}

fn straight_colours(mesh: &egui::Mesh) -> Vec<[u8; 4]> {
    let mut colours: Vec<[u8; 4]> = mesh.vertices.iter().map(|vertex| straight(vertex.color)).collect();
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|corner| corner as usize);
        let Some(seen) = corners.iter().map(|&corner| colours[corner]).find(|colour| colour[3] > 0) else { continue };
        for corner in corners {
            if colours[corner][3] == 0 {
                colours[corner] = clear_like(seen);
            }
        }
    }
    colours
}

fn straight_texels(image: &ImageData) -> Vec<[u8; 4]> {
    let ImageData::Color(picture) = image;
    // The glyphs' atlas is large, and all white.
    if picture.pixels.iter().all(|&colour| colour == Color32::from_white_alpha(colour.a())) {
        return picture.pixels.iter().map(|colour| [255, 255, 255, colour.a()]).collect();
    }
    let (pixels, width) = (&picture.pixels, picture.width() as isize);
    let texel = |(at, &colour): (usize, &Color32)| {
        let around = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
        let neighbours = around.into_iter().filter_map(|step| pixels.get(at.checked_add_signed(step)?));
        let strongest =
            || neighbours.max_by_key(|other| other.a()).map_or([0; 4], |&other| clear_like(straight(other)));
        if colour.a() == 0 { strongest() } else { straight(colour) }
    };
    pixels.iter().enumerate().map(texel).collect()
}
