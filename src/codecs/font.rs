//! Cuts a font down to some letters.

use std::collections::BTreeSet;
use std::error::Error;

use ab_glyph::{Font, FontRef};
use allsorts::binary::read::ReadScope;
use allsorts::subset::{CmapTarget, SubsetProfile};
use allsorts::tables::OpenTypeFont;

pub fn subset(font: &[u8], letters: Option<String>) -> Result<Vec<u8>, String> {
    keep(font, letters).map_err(|error| error.to_string())
}

fn keep(font: &[u8], letters: Option<String>) -> Result<Vec<u8>, Box<dyn Error>> {
    let face = FontRef::try_from_slice(font)?;
    let letters = letters.unwrap_or_else(|| face.codepoint_ids().map(|(_, letter)| letter).collect());
    // Every font starts with the glyph for a letter that it lacks.
    let glyphs: BTreeSet<u16> = letters.chars().map(|letter| face.glyph_id(letter).0).chain([0]).collect();
    let file = ReadScope::new(font).read::<OpenTypeFont>()?;
    let tables = file.table_provider(0)?;
    Ok(allsorts::subset::subset(&tables, &Vec::from_iter(glyphs), &SubsetProfile::Minimal, CmapTarget::Unicode)?)
}
