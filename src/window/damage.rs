//! Finds the parts of the screen that differ from the last frame, so that only those are painted. With software
//! OpenGL, filling pixels is most of a frame's cost.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use egui::epaint::{Vertex, WHITE_UV};
use egui::{Mesh, Rect, TextureId, TexturesDelta, pos2};
use rustc_hash::FxBuildHasher;

use super::app::Scene;

/// In pixels.
const TILE: f32 = 32.0;
/// Each patch takes a pass over the triangles, so more than this are joined.
const MOST_PATCHES: usize = 12;
/// Plain triangles whose boxes hold fewer pixels than this are not worth a draw call of their own.
const LEAST_PLAIN_AREA: f32 = 8000.0;

/// A part of the screen, in pixels, to clear and then paint with these pieces.
pub struct Patch {
    pub area: Rect,
    pub pieces: Vec<Piece>,
}

pub struct Piece {
    /// The pixels that it may touch.
    pub clip: Rect,
    pub mesh: Mesh,
    /// Whether it is plain colour, so that its texture need not be read.
    pub is_plain: bool,
}

impl Patch {
    pub fn whole(scene: &Scene) -> Self {
        let piece = |(clip, mesh): &(Rect, Mesh)| Piece { clip: *clip, mesh: mesh.clone(), is_plain: false };
        Self { area: Rect::from_min_size(pos2(0.0, 0.0), scene.size), pieces: scene.meshes.iter().map(piece).collect() }
    }
}

/// What is on the screen now.
#[derive(Default)]
pub struct Damage {
    /// For each tile, in reading order, a hash of all that was painted over it.
    tiles: Vec<u64>,
    /// How often each texture has been changed.
    versions: HashMap<TextureId, u64>,
}

/// The pixels that each triangle of a mesh may touch.
fn bounds(clip: Rect, mesh: &Mesh, scale: f32) -> Vec<Rect> {
    let of_triangle = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize].pos * scale);
        Rect::from_min_max(a.min(b).min(c), a.max(b).max(c)).intersect(clip)
    };
    mesh.indices.as_chunks().0.iter().map(of_triangle).collect()
}

fn tiles_between(from: f32, to: f32) -> RangeInclusive<usize> {
    (from / TILE) as usize..=(to / TILE) as usize
}

fn hash_of(Vertex { pos, uv, color }: &Vertex) -> u64 {
    FxBuildHasher.hash_one(([pos.x, pos.y, uv.x, uv.y].map(f32::to_bits), color))
}

impl Damage {
    /// What turns the last scene into this one.
    pub fn patches(&mut self, scene: &Scene, textures: &TexturesDelta) -> Vec<Patch> {
        for (id, _) in &textures.set {
            *self.versions.entry(*id).or_default() += 1;
        }
        let bounds: Vec<_> =
            scene.meshes.iter().map(|(clip, mesh)| bounds(*clip, mesh, scene.pixels_per_point)).collect();
        let across = (scene.size.x / TILE) as usize + 1;
        let tiles = self.hash_tiles(scene, &bounds, across);
        let areas = changed_areas(&tiles, &self.tiles, across);
        self.tiles = tiles;
        self.versions.retain(|id, _| !textures.free.contains(id));

        let screen = Rect::from_min_size(pos2(0.0, 0.0), scene.size);
        let patch = |area: Rect| {
            let mut pieces = Vec::new();
            for ((clip, mesh), bounds) in scene.meshes.iter().zip(&bounds) {
                add_pieces(&mut pieces, clip.intersect(area), mesh, bounds);
            }
            Patch { area, pieces }
        };
        areas.into_iter().map(|area| area.intersect(screen)).filter(Rect::is_positive).map(patch).collect()
    }

    fn hash_tiles(&self, scene: &Scene, bounds: &[Vec<Rect>], across: usize) -> Vec<u64> {
        let blank = FxBuildHasher
            .hash_one((scene.background, [scene.size.x, scene.size.y, scene.pixels_per_point].map(f32::to_bits)));
        let mut tiles = vec![blank; across * ((scene.size.y / TILE) as usize + 1)];
        for ((clip, mesh), bounds) in scene.meshes.iter().zip(bounds) {
            let edges = [clip.left(), clip.top(), clip.right(), clip.bottom()].map(f32::to_bits);
            let setting = FxBuildHasher.hash_one((edges, mesh.texture_id, self.versions.get(&mesh.texture_id)));
            let corners: Vec<u64> = mesh.vertices.iter().map(hash_of).collect();
            for (triangle, bounds) in
                mesh.indices.as_chunks::<3>().0.iter().zip(bounds).filter(|(_, bounds)| bounds.is_positive())
            {
                let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
                let hash = FxBuildHasher.hash_one((setting, a, b, c));
                for row in tiles_between(bounds.top(), bounds.bottom()) {
                    for tile in &mut tiles[row * across..][tiles_between(bounds.left(), bounds.right())] {
                        *tile = FxBuildHasher.hash_one((*tile, hash));
                    }
                }
            }
        }
        tiles
    }
}

/// A few rectangles that cover every tile that differs.
fn changed_areas(tiles: &[u64], before: &[u64], across: usize) -> Vec<Rect> {
    let mut areas: Vec<Rect> = Vec::new();
    for at in (0..tiles.len()).filter(|&at| before.get(at) != Some(&tiles[at])) {
        let corner = pos2((at % across) as f32, (at / across) as f32) * TILE;
        let mut area = Rect::from_min_size(corner, [TILE; 2].into());
        while let Some(touching) = areas.iter().position(|other| other.intersects(area)) {
            area = area.union(areas.swap_remove(touching));
        }
        if areas.len() < MOST_PATCHES {
            areas.push(area);
        } else if let Some(nearest) =
            areas.iter_mut().min_by_key(|other| (other.union(area).area() - other.area()) as u64)
        {
            *nearest = nearest.union(area);
        }
    }
    areas
}

/// Adds the triangles of a mesh that may touch `clip`.
fn add_pieces(pieces: &mut Vec<Piece>, clip: Rect, mesh: &Mesh, bounds: &[Rect]) {
    let is_plain = |triangle: &[u32; 3]| {
        mesh.texture_id == TextureId::default() && triangle.iter().all(|&at| mesh.vertices[at as usize].uv == WHITE_UV)
    };
    let inside = mesh.indices.as_chunks().0.iter().zip(bounds.iter().map(|bounds| bounds.intersect(clip)));
    let inside: Vec<_> = inside
        .filter(|(_, seen)| seen.is_positive())
        .map(|(triangle, seen)| (triangle, seen.area(), is_plain(triangle)))
        .collect();
    let first = pieces.len();
    for run in inside.chunk_by(|one, other| one.2 == other.2) {
        let is_plain = run[0].2 && run.iter().map(|triangle| triangle.1).sum::<f32>() >= LEAST_PLAIN_AREA;
        if pieces[first..].last().is_none_or(|last| last.is_plain != is_plain) {
            pieces.push(Piece { clip, mesh: Mesh::with_texture(mesh.texture_id), is_plain });
        }
        if let Some(piece) = pieces.last_mut() {
            add_triangles(&mut piece.mesh, mesh, run.iter().flat_map(|triangle| *triangle.0).collect());
        }
    }
}

fn add_triangles(to: &mut Mesh, from: &Mesh, corners: Vec<u32>) {
    let (Some(&least), Some(&most)) = (corners.iter().min(), corners.iter().max()) else { return };
    let mut places = vec![None; (most - least) as usize + 1];
    for corner in corners {
        let place = places[(corner - least) as usize].get_or_insert_with(|| {
            to.vertices.push(from.vertices[corner as usize]);
            to.vertices.len() as u32 - 1
        });
        to.indices.push(*place);
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, vec2};

    use super::*;
    use crate::grid::Dice;
    use crate::model::run::rng::RunRng;

    const SIDE: usize = 200;

    fn scene_of(squares: &[(Rect, Color32)]) -> Scene {
        let (mut mesh, size) = (Mesh::default(), vec2(SIDE as f32, SIDE as f32));
        squares.iter().for_each(|&(rect, colour)| mesh.add_colored_rect(rect, colour));
        let meshes = vec![(Rect::from_min_size(pos2(0.0, 0.0), size), mesh)];
        Scene { background: Color32::BLACK, size, pixels_per_point: 2.0, meshes }
    }

    /// Paints each triangle as its box.
    fn paint(screen: &mut [Color32], patches: Vec<Patch>) {
        let mut fill = |rect: Rect, colour| {
            for y in rect.top() as usize..rect.bottom() as usize {
                (rect.left() as usize..rect.right() as usize).for_each(|x| screen[y * SIDE + x] = colour);
            }
        };
        for Patch { area, pieces } in patches {
            fill(area, Color32::BLACK);
            for Piece { clip, mesh, .. } in pieces {
                for (rect, triangle) in bounds(clip, &mesh, 2.0).into_iter().zip(mesh.indices.chunks(3)) {
                    fill(rect, mesh.vertices[triangle[0] as usize].color);
                }
            }
        }
    }

    #[test]
    fn patches_leave_the_screen_as_a_whole_painting_would_and_cover_little() {
        let (mut dice, none) = (RunRng::new(1), TexturesDelta::default());
        let mut number = |below: usize| dice.below(below);
        let (mut squares, mut damage, mut screen) = (Vec::new(), Damage::default(), vec![Color32::RED; SIDE * SIDE]);
        let mut painted = 0.0;
        for _ in 0..200 {
            let (corner, side) = (pos2(number(110) as f32 - 10.0, number(110) as f32 - 10.0), 1.0 + number(20) as f32);
            let square = (Rect::from_min_size(corner, vec2(side, side)), Color32::from_gray(number(255) as u8));
            match (number(4), squares.len()) {
                (0, count @ 1..) => _ = squares.remove(number(count)),
                (1, count @ 1..) => squares.swap(number(count), number(count)),
                (_, count) => squares.insert(number(count + 1), square),
            }
            let (scene, mut whole) = (scene_of(&squares), vec![Color32::RED; SIDE * SIDE]);
            let patches = damage.patches(&scene, &none);
            painted += patches.iter().map(|patch| patch.area.area()).sum::<f32>() / (SIDE * SIDE) as f32;
            paint(&mut screen, patches);
            paint(&mut whole, vec![Patch::whole(&scene)]);
            assert!(screen == whole);
            assert!(damage.patches(&scene, &none).is_empty());
        }
        assert!(painted < 40.0, "{painted}");
    }
}
