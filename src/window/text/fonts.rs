//! The fonts: those that are built in, or the cut-down ones that a web page carries.

use std::sync::Arc;

use ab_glyph::{Font, FontRef};
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId};

use super::translation::{TRANSLATIONS, Translation};
use crate::window::ui::icon;

const REGULAR: &str = "regular";
const BOLD: &str = "bold";
pub const MONO: &str = "mono";
pub const ICONS: &str = "icons";
pub const CHINESE: &str = "chinese";
pub const BUILT_IN: [&str; 4] = [REGULAR, BOLD, MONO, ICONS];
/// What the shell shows that is neither ASCII nor in a translation.
const OTHER_LETTERS: &str = "中文×·…↻◻\u{fffd}";

/// Looks for a font that has all of some letters, which may take a while.
pub type FontFinder = Box<dyn Fn(&str) -> Option<FontData>>;

pub struct Fonts(Vec<(&'static str, FontData)>);

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn built_in() -> [(&'static str, &'static [u8]); 4] {
    [
        (REGULAR, notosans::REGULAR_TTF),
        (BOLD, notosans::BOLD_TTF),
        (MONO, epaint_default_fonts::HACK_REGULAR),
        (ICONS, egui_phosphor::Variant::Bold.font_bytes()),
    ]
}

/// Where a page's archive keeps a font.
pub fn file_of(name: &str) -> String {
    format!("fonts/{name}.ttf")
}

/// Every letter that the shell itself can show, or looks for.
pub fn letters_of_host() -> impl Iterator<Item = char> {
    let translated = TRANSLATIONS.values().flat_map(Translation::texts);
    let texts = translated.chain([OTHER_LETTERS]).chain(icon::ALL.iter().copied());
    (' '..='~').chain(texts.flat_map(str::chars))
}

fn families() -> [(FontFamily, &'static str); 3] {
    [(FontFamily::Proportional, REGULAR), (bold(1.0).family, BOLD), (FontFamily::Monospace, MONO)]
}

impl Fonts {
    pub fn built_in() -> Self {
        Self(built_in().map(|(name, bytes)| (name, FontData::from_static(bytes))).into())
    }

    pub fn gather(find: impl Fn(&str) -> Option<FontData>) -> Self {
        Self(BUILT_IN.into_iter().filter_map(|name| Some((name, find(name)?))).collect())
    }

    pub fn all(&self) -> Vec<FontData> {
        self.0.iter().map(|(_, font)| font.clone()).collect()
    }

    pub fn install(self, context: &Context) {
        let mut fonts = FontDefinitions::empty();
        fonts.font_data.extend(self.0.into_iter().map(|(name, font)| (name.to_owned(), Arc::new(font))));
        for (family, first) in families() {
            fonts.families.insert(family, [first, ICONS, MONO].map(str::to_owned).into());
        }
        context.set_fonts(fonts);
    }
}

/// It is used from the next pass on, for what the fonts before it lack.
pub fn add(context: &Context, name: &str, font: FontData) {
    let families = families().map(|(family, _)| InsertFontFamily { family, priority: FontPriority::Lowest });
    context.add_font(FontInsert::new(name, font, families.into()));
    context.request_repaint();
}

/// Whether the font has an outline for each letter. A font of coloured bitmaps has none.
pub fn can_draw(bytes: &[u8], index: u32, letters: &str) -> bool {
    let Ok(font) = FontRef::try_from_slice_and_index(bytes, index) else { return false };
    letters.chars().map(|letter| font.glyph_id(letter)).all(|glyph| glyph.0 != 0 && font.outline(glyph).is_some())
}
