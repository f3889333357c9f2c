//! One text file of content, with the name that messages give it.

use std::path::PathBuf;

use super::names::extension;
use crate::model::encoding::{self, Decoded};
use crate::model::problem::Problem;
use crate::model::text::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    /// `None` for a file that is not on disk.
    pub path: Option<PathBuf>,
    pub text: String,
    mended_line: Option<usize>,
}

impl Source {
    pub fn decode(name: String, path: Option<PathBuf>, bytes: &[u8]) -> Self {
        let Decoded { text, mended_line } = encoding::decode(bytes);
        Self { name, path, text, mended_line }
    }

    /// The same, but a PNG picture becomes a line for each row, with a word such as `ff0000ff` for each pixel.
    pub fn read(name: String, path: Option<PathBuf>, bytes: &[u8]) -> Result<Self, Problem> {
        if !bytes.starts_with(b"\x89PNG") {
            return Ok(Self::decode(name, path, bytes));
        }
        let text = pixels(bytes).map_err(|cause| Problem::in_file(&name, None, cause))?;
        Ok(Self { name, path, text, mended_line: None })
    }

    /// For a file that held bytes which are not text.
    pub fn warning(&self) -> Option<Problem> {
        self.mended_line.map(|line| encoding::warning(&self.name, Some(line)))
    }

    /// In lower case, without the dot.
    pub fn extension(&self) -> String {
        extension(&self.name)
    }

    pub fn problem(&self, line: Option<usize>, message: impl std::fmt::Display) -> Problem {
        let source_line =
            line.and_then(|line| self.text.lines().nth(line.checked_sub(1)?)).map(|text| printable(text.trim()));
        Problem { source_line, ..Problem::in_file(&self.name, line, message) }
    }

    /// The line where `words` stand whole, each at or after the one before; failing that, the line
    /// of the last one found. Comment lines don't count.
    pub fn line_of(&self, words: &[&str]) -> Option<usize> {
        let mut found: Option<usize> = None;
        for word in words {
            let mut lines = self.text.lines().enumerate().skip(found.unwrap_or(0));
            let Some((at, _)) = lines.find(|(_, line)| !line.trim_start().starts_with("--") && has_word(line, word))
            else {
                break;
            };
            found = Some(at);
        }
        found.map(|at| at + 1)
    }
}

#[cfg(feature = "window")]
fn pixels(png: &[u8]) -> Result<String, String> {
    const LONGEST_SIDE: usize = 512;
    if imagesize::blob_size(png).is_ok_and(|size| size.width.max(size.height) > LONGEST_SIDE) {
        return Err(format!("is too large for a level: it has over {LONGEST_SIDE} pixels a side"));
    }
    let image = crate::codecs::decode_image(png)?;
    let word = |&[red, green, blue, alpha]: &[u8; 4]| {
        let plain = |part: u8| 255 * u32::from(part) / u32::from(alpha).max(1);
        format!("{:02x}{:02x}{:02x}{alpha:02x}", plain(red), plain(green), plain(blue))
    };
    let line = |row: &[[u8; 4]]| row.iter().map(word).collect::<Vec<_>>().join(" ") + "\n";
    Ok(image.rgba.as_chunks().0.chunks(image.width.max(1) as usize).map(line).collect())
}

#[cfg(not(feature = "window"))]
fn pixels(_: &[u8]) -> Result<String, String> {
    Err("is a picture, which a Gridling that is built with no window can't read".into())
}

fn has_word(line: &str, word: &str) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    line.match_indices(word)
        .any(|(at, _)| !line[..at].ends_with(is_name) && !line[at + word.len()..].starts_with(is_name))
}
