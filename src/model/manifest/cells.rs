//! What `game.cells` says of each value.

use std::collections::BTreeMap;

use crate::model::frame::colour::Colour;
use crate::model::frame::picture::{Picture, Pose};
use crate::model::text::Text;

pub type Cells = BTreeMap<i32, CellStyle>;

#[derive(Clone, Debug, PartialEq)]
pub struct CellStyle {
    pub char: char,
    /// The characters that mean this value in a map. The painter writes the first.
    pub map: Vec<char>,
    pub name: Option<Text>,
    /// The field of `state` that holds it, if that is not `board`.
    pub layer: Option<String>,
    pub shape: CellShape,
    pub fill: Option<Colour>,
    /// The floor beneath, in two colours for a chequer.
    pub under: Option<[Colour; 2]>,
    pub text: Option<String>,
    pub ink: Option<Colour>,
    pub picture: Option<Picture>,
    /// The pictures that it shows in turn, if there are several. The first is `picture`.
    pub animation: Vec<Picture>,
    pub frames_per_second: f32,
    pub pose: Pose,
    /// Of the text or picture.
    pub size: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellShape {
    Square,
    Tile,
    Flat,
    Circle,
}
