//! Hands a scene's triangles and textures to the page's `painter.js`.

use egui::{Color32, ImageData, Rect, TextureFilter, TextureId, TexturesDelta};
use serde_json::json;

use crate::browser::tell;
use crate::window::{Patch, Piece, Scene};

pub fn paint(scene: &Scene, patches: &[Patch], textures: &TexturesDelta) {
    for (id, delta) in &textures.set {
        let is_crisp = delta.options.magnification == TextureFilter::Nearest;
        let texture = json!({ "id": number(*id), "size": delta.image.size(), "at": delta.pos, "isCrisp": is_crisp });
        tell("setTexture", texture, texels(&delta.image).as_flattened());
    }
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let mut first = 0;
    for Piece { mesh, .. } in patches.iter().flat_map(|patch| &patch.pieces) {
        indices.extend(mesh.indices.iter().flat_map(|index| (first + index).to_le_bytes()));
        for vertex in &mesh.vertices {
            let place = [vertex.pos.x, vertex.pos.y, vertex.uv.x, vertex.uv.y].map(f32::to_le_bytes);
            vertices.extend_from_slice(place.as_flattened());
            vertices.extend_from_slice(&vertex.color.to_array());
        }
        first += mesh.vertices.len() as u32;
    }
    let edges = |clip: &Rect| [clip.left(), scene.size.y - clip.bottom(), clip.width(), clip.height()];
    let draw = |Piece { clip, mesh, is_plain }: &Piece| {
        json!([number(mesh.texture_id), mesh.indices.len(), edges(clip), is_plain])
    };
    let patch = |patch: &Patch| json!([edges(&patch.area), patch.pieces.iter().map(draw).collect::<Vec<_>>()]);
    let patches: Vec<_> = patches.iter().map(patch).collect();
    tell("setVertices", json!(null), &vertices);
    let (size, background) = (scene.size, scene.background.to_array());
    let frame = json!({ "size": [size.x, size.y], "scale": scene.pixels_per_point, "background": background, "patches": patches });
    tell("paint", frame, &indices);
    textures.free.iter().for_each(|id| tell("freeTexture", json!(number(*id)), &[]));
}

fn number(id: TextureId) -> u64 {
    let (TextureId::Managed(number) | TextureId::User(number)) = id;
    number
}

/// Premultiplied RGBA.
fn texels(image: &ImageData) -> Vec<[u8; 4]> {
    let ImageData::Color(image) = image;
    image.pixels.iter().map(Color32::to_array).collect()
}
