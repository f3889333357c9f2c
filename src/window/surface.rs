//! Puts egui's triangles on the screen through macroquad.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, Color32, ImageData, TextureFilter, TextureId, TexturesDelta};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

pub const BATCH_VERTICES: usize = 8192;
pub const BATCH_INDICES: usize = 3 * BATCH_VERTICES;

/// macroquad keeps a whole buffer for each batch that it has not yet drawn, so they are not left to pile up.
const BATCHES_PER_FLUSH: usize = 64;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying highp vec2 uv;
varying lowp vec4 tint;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    tint = color0 / 255.0;
    uv = texcoord;
}";

const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv;
varying lowp vec4 tint;
uniform sampler2D Texture;
void main() {
    gl_FragColor = tint * texture2D(Texture, uv);
}";

pub struct Surface {
    /// egui's colours have their alpha multiplied in, which the default material does not expect.
    material: Option<Material>,
    textures: HashMap<TextureId, Texture2D>,
    batch: Mesh,
    clip: Clip,
    unflushed: usize,
    last: Option<Scene>,
    picture: Option<RenderTarget>,
    is_picture_current: bool,
}

/// All that decides a frame's pixels, but for the textures. Its rectangles are in pixels.
#[derive(PartialEq)]
struct Scene {
    background: Color32,
    screen: egui::Rect,
    pixels_per_point: f32,
    meshes: Vec<(egui::Rect, egui::Mesh)>,
}

/// A camera over one clip rectangle, in pixels, whose viewport does the clipping.
struct Clip {
    rect: egui::Rect,
    pixels_per_point: f32,
    target: Option<RenderPass>,
}

impl Camera for Clip {
    fn matrix(&self) -> Mat4 {
        let rect = self.rect / self.pixels_per_point;
        Mat4::orthographic_rh_gl(rect.left(), rect.right(), rect.bottom(), rect.top(), -1.0, 1.0)
    }

    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        self.target.clone()
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        let [left, bottom, width, height] =
            [self.rect.left(), Surface::size().y - self.rect.bottom(), self.rect.width(), self.rect.height()]
                .map(|pixels| pixels as i32);
        Some((left, bottom, width, height))
    }
}

impl Surface {
    pub fn new() -> Self {
        let blend =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let params = MaterialParams {
            pipeline_params: PipelineParams { color_blend: Some(blend), ..Default::default() },
            ..Default::default()
        };
        let material =
            load_material(ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER }, params).ok();
        Self {
            material,
            textures: HashMap::new(),
            batch: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            clip: Clip { rect: egui::Rect::NOTHING, pixels_per_point: 1.0, target: None },
            unflushed: 0,
            last: None,
            picture: None,
            is_picture_current: false,
        }
    }

    /// In pixels.
    pub fn size() -> egui::Vec2 {
        egui::Vec2::from(miniquad::window::screen_size()).round().max(egui::Vec2::splat(1.0))
    }

    /// Every frame must be painted whole, so one that is the same as the last is kept as a picture,
    /// which costs far less to paint than its triangles do.
    pub fn present(
        &mut self,
        background: Color32,
        primitives: Vec<ClippedPrimitive>,
        textures: TexturesDelta,
        pixels_per_point: f32,
    ) {
        textures.set.iter().for_each(|(id, delta)| self.upload(*id, delta));
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, Self::size());
        let in_pixels = |rect: egui::Rect| {
            egui::Rect::from_min_max((rect.min * pixels_per_point).round(), (rect.max * pixels_per_point).round())
                .intersect(screen)
        };
        let clipped = |ClippedPrimitive { clip_rect, primitive }| match primitive {
            Primitive::Mesh(mesh) if in_pixels(clip_rect).is_positive() => Some((in_pixels(clip_rect), mesh)),
            _ => None,
        };
        let scene = Scene {
            background,
            screen,
            pixels_per_point,
            meshes: primitives.into_iter().filter_map(clipped).collect(),
        };
        self.material.iter().for_each(gl_use_material);
        if textures.set.is_empty() && self.last.as_ref() == Some(&scene) {
            self.paint_still(&scene);
        } else {
            self.is_picture_current = false;
            self.paint(&scene, None);
        }
        self.last = Some(scene);
        set_default_camera();
        gl_use_default_material();
        textures.free.iter().for_each(|id| drop(self.textures.remove(id)));
    }

    fn paint(&mut self, scene: &Scene, target: Option<RenderPass>) {
        self.clip = Clip { rect: scene.screen, pixels_per_point: scene.pixels_per_point, target };
        self.flush();
        clear_background(Color::from(scene.background.to_array()));
        for (rect, mesh) in &scene.meshes {
            if std::mem::replace(&mut self.clip.rect, *rect) != *rect {
                self.flush();
            }
            self.batch.texture = self.textures.get(&mesh.texture_id).cloned();
            self.draw(mesh);
        }
    }

    fn paint_still(&mut self, scene: &Scene) {
        let size = vec2(scene.screen.width(), scene.screen.height());
        let picture = self.picture.take().filter(|picture| picture.texture.size() == size).unwrap_or_else(|| {
            let picture = render_target(size.x as u32, size.y as u32);
            picture.texture.set_filter(FilterMode::Nearest);
            picture
        });
        if !std::mem::replace(&mut self.is_picture_current, true) {
            self.paint(scene, Some(picture.render_pass.clone()));
        }
        self.clip = Clip { rect: scene.screen, pixels_per_point: 1.0, target: None };
        self.flush();
        let (mut whole, upside_down) =
            (egui::Mesh::default(), egui::Rect { min: egui::pos2(0.0, 1.0), max: egui::pos2(1.0, 0.0) });
        whole.add_rect_with_uv(scene.screen, upside_down, Color32::WHITE);
        self.batch.texture = Some(picture.texture.clone());
        self.draw(&whole);
        self.picture = Some(picture);
    }

    fn upload(&mut self, id: TextureId, delta: &ImageDelta) {
        let bytes = match &delta.image {
            ImageData::Color(image) => image.pixels.iter().map(Color32::to_array).collect::<Vec<_>>(),
            ImageData::Font(image) => image.pixels.iter().map(|coverage| [(255.0 * coverage + 0.5) as u8; 4]).collect(),
        };
        let [width, height] = delta.image.size();
        let image = Image { bytes: bytes.into_flattened(), width: width as u16, height: height as u16 };
        if let Some((texture, [x, y])) = self.textures.get(&id).zip(delta.pos) {
            return texture.update_part(&image, x as i32, y as i32, width as i32, height as i32);
        }
        let texture = Texture2D::from_image(&image);
        texture.set_filter(if delta.options.magnification == TextureFilter::Nearest {
            FilterMode::Nearest
        } else {
            FilterMode::Linear
        });
        self.textures.insert(id, texture);
    }

    /// Draws a mesh in batches that fit macroquad's buffers.
    fn draw(&mut self, mesh: &egui::Mesh) {
        let mut indices = &mesh.indices[..];
        while !indices.is_empty() {
            let (mut low, mut high, mut taken) = (u32::MAX, 0, 0);
            for triangle in indices.chunks(3).take(BATCH_INDICES / 3) {
                let (wider_low, wider_high) =
                    triangle.iter().fold((low, high), |(low, high), &index| (low.min(index), high.max(index)));
                if (wider_high - wider_low) as usize >= BATCH_VERTICES {
                    break;
                }
                (low, high, taken) = (wider_low, wider_high, taken + triangle.len());
            }
            if taken == 0 {
                // One triangle of a huge shape can span more than a batch by itself.
                taken = indices.len().min(3);
                self.send(indices[..taken].iter().map(|&index| &mesh.vertices[index as usize]), 0..taken as u32);
            } else {
                self.send(
                    mesh.vertices[low as usize..=high as usize].iter(),
                    indices[..taken].iter().map(|index| index - low),
                );
            }
            indices = &indices[taken..];
        }
    }

    fn send<'a>(
        &mut self,
        vertices: impl Iterator<Item = &'a egui::epaint::Vertex>,
        indices: impl Iterator<Item = u32>,
    ) {
        let convert = |from: &egui::epaint::Vertex| Vertex {
            position: vec3(from.pos.x, from.pos.y, 0.0),
            uv: vec2(from.uv.x, from.uv.y),
            color: from.color.to_array(),
            normal: Vec4::ZERO,
        };
        self.batch.vertices.clear();
        self.batch.vertices.extend(vertices.map(convert));
        self.batch.indices.clear();
        self.batch.indices.extend(indices.map(|index| index as u16));
        draw_mesh(&self.batch);
        self.unflushed += 1;
        if self.unflushed == BATCHES_PER_FLUSH {
            self.flush();
        }
    }

    /// Setting the camera draws whatever is waiting.
    fn flush(&mut self) {
        set_camera(&self.clip);
        self.unflushed = 0;
    }
}
