//! The pictures that a script can show.

use std::sync::Arc;

use super::sprite::Sprite;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    Emoji(Arc<str>),
    Image(Image),
    /// With one of its frames, from 0.
    Sprite(Arc<Sprite>, usize),
}

/// A PNG among the game's assets, or one frame of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub name: Arc<str>,
    /// Left, top, width and height, in pixels.
    pub frame: Option<[u16; 4]>,
    /// Whether its pixels are sharp squares.
    pub is_crisp: bool,
}

/// How a picture is turned and mirrored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Degrees clockwise.
    pub angle: f32,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Pose {
    pub const UPRIGHT: Self = Self { angle: 0.0, flips_x: false, flips_y: false };
}
