//! The picture that stands for a game on a tab, a task bar or a desktop.

use super::Archive;
use crate::content::assets::{AssetKind, image_size};
use crate::content::library::Library;
use crate::content::names::extension;
use crate::model::frame::Picture;
use crate::model::frame::sprite::Sprite;
use crate::model::manifest::Manifest;

/// Gridling's own.
pub const EMOJI: &str = "🧩";
const PNG_FILE: &str = "icon.png";
const SVG_FILE: &str = "icon.svg";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Icon {
    Png(Vec<u8>),
    Svg(String),
}

impl Icon {
    pub fn of_gridling(library: &Library) -> Self {
        Self::Svg(library.emoji().svg(EMOJI).unwrap_or_default().into())
    }

    /// The game's `assets/icon.png`; or its last sprite, which is as a rule the player; or the first other picture among
    /// its cells; or four tiles in their colours.
    pub fn of_game(library: &Library, game: &str, manifest: &Manifest) -> Result<Self, String> {
        let image = |name: &str| library.asset(game, name, AssetKind::Image).map(|bytes| Self::Png(bytes.into()));
        if library.has(&format!("scripts/{game}/assets/{PNG_FILE}")) {
            return image(PNG_FILE);
        }
        let pictures = || manifest.cells.values().filter_map(|style| style.picture.as_ref());
        let last_sprite = pictures().rfind(|picture| matches!(picture, Picture::Sprite(..)));
        let is_whole = |picture: &&Picture| match picture {
            Picture::Image(image) => image.frame.is_none() && extension(&image.name) == "png",
            Picture::Emoji(_) | Picture::Sprite(..) => true,
        };
        match last_sprite.or_else(|| pictures().find(is_whole)) {
            Some(Picture::Sprite(sprite, frame)) => Ok(of_sprite(sprite, *frame)),
            Some(Picture::Image(whole)) => image(&whole.name),
            Some(Picture::Emoji(emoji)) => Ok(Self::Svg(library.emoji().svg(emoji).unwrap_or_default().into())),
            None => Ok(tiles(manifest).unwrap_or_else(|| Self::of_gridling(library))),
        }
    }

    pub fn in_archive(archive: &Archive) -> Option<Self> {
        let file = |name: &str| archive.contents().get(name);
        match file(PNG_FILE) {
            Some(png) => image_size(png).is_ok().then(|| Self::Png(png.clone())),
            None => Some(Self::Svg(String::from_utf8_lossy(file(SVG_FILE)?).into())),
        }
    }

    /// Its name in an archive, and its bytes.
    pub fn into_file(self) -> (String, Vec<u8>) {
        match self {
            Self::Png(bytes) => (PNG_FILE.into(), bytes),
            Self::Svg(text) => (SVG_FILE.into(), text.into()),
        }
    }
}

fn of_sprite(sprite: &Sprite, frame: usize) -> Icon {
    let side = sprite.width.max(sprite.height);
    let (left, top) = ((side - sprite.width) / 2, (side - sprite.height) / 2);
    let mut svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges">"#);
    for (at, pixel) in sprite.frame(frame).iter().enumerate().filter(|(_, pixel)| pixel.dark[3] > 0) {
        let (x, y, colour) = (left + at % sprite.width, top + at / sprite.width, u32::from_be_bytes(pixel.dark));
        svg += &format!(r##"<rect x="{x}" y="{y}" width="1" height="1" fill="#{colour:08x}"/>"##);
    }
    Icon::Svg(svg + "</svg>")
}

/// A game's first colour is as a rule that of its empty cells, so it is passed over if there are others.
fn tiles(manifest: &Manifest) -> Option<Icon> {
    let fills: Vec<[u8; 4]> = manifest.cells.values().filter_map(|style| Some(style.fill?.dark)).collect();
    let fills = fills.get(1..).filter(|others| !others.is_empty()).unwrap_or(&fills);
    let mut svg = String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">"#);
    for (at, (x, y)) in [(1, 1), (17, 1), (1, 17), (17, 17)].into_iter().enumerate() {
        let [red, green, blue, _] = fills.get(at * fills.len() / 4)?;
        svg += &format!(r#"<rect x="{x}" y="{y}" width="14" height="14" rx="3" fill="rgb({red},{green},{blue})"/>"#);
    }
    Some(Icon::Svg(svg + "</svg>"))
}
