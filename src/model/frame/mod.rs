//! What a script shows: a display list in cell units, and the effects and sounds that rules start.

pub mod board;
pub mod colour;
pub mod motion;
pub mod picture;
pub mod sprite;
pub mod view;

use std::sync::Arc;

use super::manifest::layout::Point;
use super::manifest::site::Site;
use super::run::command::Command;
use super::text::Text;
use super::value::Value;
use crate::grid::{Cell, Grid};
use colour::Colour;
use motion::{Motion, Step};
pub use picture::{Image, Picture, Pose};
use view::{Glide, View};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub view: View,
    pub items: Vec<Item>,
    pub targets: Vec<Target>,
    /// The places in `items` of the rectangles that keep clicks from the cells beneath.
    pub covers: Vec<usize>,
    pub status: Vec<Readout>,
    /// For the game-over panel.
    pub summary: Vec<Readout>,
    /// A line under the board.
    pub note: Option<Text>,
    /// What a zoomed view should bring into sight.
    pub focus: Option<Point>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub figure: Figure,
    pub at: Point,
    pub look: Look,
}

/// An item that can be clicked.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// Its place among the frame's items.
    pub item: usize,
    pub command: Command,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A whole grid, its first cell at the item's point. The painter skips what is out of sight.
    Grid(Grid),
    /// The same for a layer above the board, where 0 is nothing.
    Layer(Grid, Site),
    /// One value on its way between cells, without the floor beneath it.
    Moving(i32),
    /// One value, as `game.cells` shows it.
    Cell(i32),
    Rect,
    /// The shape of a cell.
    Tile,
    Circle,
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    Text(Text),
    Picture(Picture),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub colour: Colour,
    pub width: f32,
    pub height: f32,
    pub radius: f32,
    /// The thickness of an outline drawn in place of a fill; 0 fills.
    pub outline: f32,
    pub alpha: f32,
    pub pose: Pose,
    /// Which part of a text stands at its point: 0 the left end, 1 the right.
    pub align: f32,
}

impl Look {
    pub const fn sized(size: f32) -> Self {
        Self {
            colour: Colour::INK,
            width: size,
            height: size,
            radius: 0.0,
            outline: 0.0,
            alpha: 1.0,
            pose: Pose::UPRIGHT,
            align: 0.5,
        }
    }
}

/// One labelled figure in the status bar or the game-over panel.
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    pub label: Text,
    pub value: String,
    pub emoji: Option<Picture>,
    /// How full a bar beside it is, from 0 to 1.
    pub bar: Option<f32>,
    pub colour: Option<Colour>,
    pub keeping: Option<Keeping>,
}

/// What is stored of a figure on the game-over panel, besides its place in the score table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    OnlyWithScore,
    Lowest,
    Highest,
}

/// What a front end tells `game.draw` beyond the run itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub pointer: Option<Cell>,
    /// Left, right and middle.
    pub buttons: [bool; 3],
    /// Each running effect, with its progress from 0 to 1.
    pub effects: Vec<(Arc<Effect>, f64)>,
    /// Each thing that is gliding, with how many cells of its way it has gone.
    pub motions: Vec<(Arc<Motion>, f32)>,
    /// The cell that a value would be written in.
    pub selected: Option<Cell>,
    /// The command of the target under the mouse or the cursor.
    pub target: Option<Command>,
    pub drag: Option<Drag>,
    /// The latest drag, as it was let go.
    pub dropped: Option<Drag>,
    pub glide: Option<Glide>,
    /// The width of the room for the view, over its height.
    pub aspect: Option<f32>,
    /// The top left and the bottom right of what is in sight, if the player has zoomed in.
    pub seen: Option<[Point; 2]>,
    /// The best score in the run's table.
    pub best: Option<f64>,
    /// In a game with hidden information, the player who is looking.
    pub viewer: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drag {
    pub from: Cell,
    pub to: Option<Cell>,
    /// Where the middle of `from` has been carried to.
    pub at: Point,
    /// If not, `from` was picked up, and waits for another cell.
    pub is_held: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub name: String,
    pub seconds: f64,
    pub data: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub name: String,
    pub volume: f32,
    pub pitch: f32,
    /// Seconds before it is heard.
    pub delay: f64,
}

impl Sound {
    pub fn plain(name: &str) -> Self {
        Self { name: name.into(), volume: 1.0, pitch: 1.0, delay: 0.0 }
    }
}

/// The sounds that the host makes itself.
pub const BUILT_IN_SOUNDS: [&str; 12] =
    ["click", "select", "pop", "match", "slide", "thud", "coin", "sparkle", "error", "boom", "win", "lose"];
/// The music that the host makes itself.
pub const BUILT_IN_TUNES: [&str; 2] = ["calm", "lively"];

/// What a successful command sends out besides its new state.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    pub effects: Vec<Arc<Effect>>,
    /// The names of earlier effects that end now.
    pub stopped: Vec<String>,
    pub sounds: Vec<Sound>,
    /// What `Grid:move` has moved.
    pub steps: Vec<Step>,
}
