//! Colours, each with a shade for the light theme and one for the dark.

use crate::model::value::error::ValueError;

/// Red, green, blue and alpha, not premultiplied.
pub type Rgba = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub light: Rgba,
    pub dark: Rgba,
}

/// Name, light and dark. The first few are the theme's own; the hues read well on both.
const PALETTE: [(&str, u32, u32); 23] = [
    ("background", 0xf3f1ec, 0x14171f),
    ("board", 0xffffff, 0x1e232e),
    ("floor", 0xf0eee8, 0x262c39),
    ("floor_alt", 0xe8e5dd, 0x2a3140),
    ("ink", 0x232834, 0xeceff4),
    ("muted", 0x666e7e, 0x9aa4b6),
    ("accent", 0x2f6fde, 0x5b96f7),
    ("slate", 0x8a9bb4, 0x56657f),
    ("grey", 0x80858f, 0xa0a6b1),
    ("red", 0xd92f36, 0xff6b6b),
    ("orange", 0xe0701a, 0xffa057),
    ("gold", 0xf2b627, 0xffc940),
    ("yellow", 0xf5d934, 0xffe566),
    ("lime", 0x7cb928, 0xa6e05a),
    ("green", 0x1f8f47, 0x55d187),
    ("teal", 0x0d8a8a, 0x3fd0c9),
    ("cyan", 0x17a5d1, 0x5cd3f5),
    ("blue", 0x2463d6, 0x6ea8ff),
    ("purple", 0x7a45cc, 0xb794f6),
    ("pink", 0xdb4a94, 0xff8ac2),
    ("brown", 0x8f5a33, 0xc08b5c),
    ("white", 0xffffff, 0xffffff),
    ("black", 0x000000, 0x000000),
];

impl Colour {
    pub const BACKGROUND: Self = Self::from_palette(0);
    pub const BOARD: Self = Self::from_palette(1);
    pub const FLOOR: Self = Self::from_palette(2);
    pub const INK: Self = Self::from_palette(4);
    pub const MUTED: Self = Self::from_palette(5);
    pub const ACCENT: Self = Self::from_palette(6);
    pub const RED: Self = Self::from_palette(9);
    pub const GOLD: Self = Self::from_palette(11);
    pub const GREEN: Self = Self::from_palette(14);

    const fn from_palette(at: usize) -> Self {
        Self { light: (PALETTE[at].1 << 8 | 0xff).to_be_bytes(), dark: (PALETTE[at].2 << 8 | 0xff).to_be_bytes() }
    }

    /// A palette name, `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Result<Self, ValueError> {
        let Some(digits) = text.strip_prefix('#') else {
            let name = text.replace("gray", "grey");
            let found = PALETTE.iter().position(|entry| entry.0.eq_ignore_ascii_case(&name));
            return found
                .map(Self::from_palette)
                .ok_or_else(|| ValueError::unknown("colour", text, PALETTE.map(|entry| entry.0)));
        };
        let bits = if digits.starts_with('+') { None } else { u32::from_str_radix(digits, 16).ok() };
        let rgba = match (digits.len(), bits) {
            (3, Some(bits)) => [8, 4, 0, 12].map(|shift| ((bits | 0xf000) >> shift & 15) as u8 * 17),
            (6, Some(bits)) => (bits << 8 | 0xff).to_be_bytes(),
            (8, Some(bits)) => bits.to_be_bytes(),
            _ => return Err(format!("the colour `{text}` is not #rgb, #rrggbb or #rrggbbaa").into()),
        };
        Ok(Self { light: rgba, dark: rgba })
    }
}
