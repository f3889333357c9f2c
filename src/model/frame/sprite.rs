//! Pixel art that is written as text: a character for each pixel, and frames side by side.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use super::colour::Colour;
use crate::model::limits;
use crate::model::text::harmless;

const CLEAR: Colour = Colour { light: [0; 4], dark: [0; 4] };

pub type Palette = BTreeMap<char, Colour>;

#[derive(Debug, PartialEq, Eq)]
pub struct Sprite {
    /// Of the pixels, so that a texture is quick to look up.
    digest: u64,
    /// Those of one frame.
    pub width: usize,
    pub height: usize,
    /// One frame after another.
    pub pixels: Vec<Colour>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SpriteError {
    /// In the text, from 0.
    pub line: usize,
    pub message: String,
}

impl Hash for Sprite {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest.hash(hasher);
    }
}

impl Sprite {
    /// Spaces part the frames of a band, and a blank line starts another band. `.` is clear, unless the palette has it.
    pub fn parse(text: &str, palette: &Palette) -> Result<Self, SpriteError> {
        let lines: Vec<(usize, Vec<&str>)> =
            text.lines().map(|line| line.split_whitespace().collect()).enumerate().collect();
        let bands: Vec<_> = lines.split(|(_, rows)| rows.is_empty()).filter(|band| !band.is_empty()).collect();
        let first = bands.first().ok_or(SpriteError { line: 0, message: "has no pixels".into() })?;
        let (width, height) = (first[0].1[0].chars().count(), first.len());
        let frames: usize = bands.iter().map(|band| band[0].1.len()).sum();
        let (side, rows) = (limits::PIXEL_ART_SIDE as usize, limits::IMAGE_SIDE as usize);
        if width.max(height) > side || frames * height > rows {
            let message =
                format!("is too large: a frame has at most {side} pixels a side, and all of them {rows} rows");
            return Err(SpriteError { line: first[0].0, message });
        }
        let mut pixels = Vec::with_capacity(width * height * frames);
        for band in bands {
            check_shape(band, width, height)?;
            for frame in 0..band[0].1.len() {
                for (line, rows) in band {
                    for c in rows[frame].chars() {
                        let colour = palette.get(&c).copied().or((c == '.').then_some(CLEAR));
                        pixels.push(colour.ok_or_else(|| lacking(*line, c, palette))?);
                    }
                }
            }
        }
        let mut hasher = rustc_hash::FxHasher::default();
        pixels.iter().for_each(|pixel| (pixel.light, pixel.dark).hash(&mut hasher));
        Ok(Self { digest: hasher.finish(), width, height, pixels })
    }

    pub fn frame_count(&self) -> usize {
        self.pixels.len() / (self.width * self.height)
    }

    pub fn frame(&self, number: usize) -> &[Colour] {
        &self.pixels[number * self.width * self.height..][..self.width * self.height]
    }
}

fn check_shape(band: &[(usize, Vec<&str>)], width: usize, height: usize) -> Result<(), SpriteError> {
    let frames = band[0].1.len();
    for &(line, ref rows) in band {
        let ragged = rows.iter().map(|row| (row, row.chars().count())).find(|row| row.1 != width);
        let message = match ragged {
            Some((row, length)) => {
                let row: String = row.chars().take(80).map(harmless).collect();
                format!("has ragged rows: `{row}` is {length} pixels wide, but the first row is {width}")
            }
            None if rows.len() != frames => {
                format!("has ragged rows: the first line of its band has {frames} frames, and this one {}", rows.len())
            }
            None if band.len() != height => {
                format!("has frames of {} rows here, but the first has {height}", band.len())
            }
            None => continue,
        };
        return Err(SpriteError { line, message });
    }
    Ok(())
}

fn lacking(line: usize, c: char, palette: &Palette) -> SpriteError {
    let known = Vec::from_iter(palette.keys().map(char::to_string)).join(" ");
    let advice = if known.is_empty() { "give it or game.cells a `palette`".into() } else { format!("it has {known}") };
    SpriteError { line, message: format!("has the colour `{}`, which its palette lacks; {advice}", harmless(c)) }
}
