//! Turns a frame, which is in cell units, into shapes on screen. It knows no game.

mod builder;
mod canvas;
mod cells;
mod hexagons;
mod layers;
mod overview;
mod pictures;
mod raster;
mod text;

pub use builder::FrameBuilder;
pub use canvas::Canvas;
pub use overview::Overviews;
pub use pictures::{EmojiDrawer, Pictures};
pub use raster::{draw_emoji, render_icon};
pub use text::ATLAS_SIDE;
