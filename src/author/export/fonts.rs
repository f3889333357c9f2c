//! A page's fonts, cut down to the letters that its game can show.

use std::collections::BTreeSet;
use std::error::Error;

use ab_glyph::{Font, FontRef};
use allsorts::binary::read::ReadScope;
use allsorts::font_data::FontData;
use allsorts::subset::{CmapTarget, SubsetProfile, subset};

use super::mentions;
use crate::content::archive::{Archive, Contents, licences};
use crate::model::problem::Problem;
use crate::window::text::fonts;

/// What the other fonts have no need to repeat, since the first ones have it.
const LATIN: std::ops::RangeInclusive<char> = '\u{a0}'..='\u{17f}';

/// The fonts for `archive`, as files to add to it.
pub fn cut_down(archive: &Archive, chinese: &[u8]) -> Result<Contents, Problem> {
    let (text, notices) = (mentions::text(archive.contents()), licences::in_archive(archive));
    let of_licences = licences::of(&notices).flat_map(|(covered, text)| covered.chars().chain(text.chars()));
    let named: BTreeSet<char> = text.chars().chain(of_licences).chain(fonts::letters_of_host()).collect();
    // Letters that are worked out as the game runs could be any.
    let may_be_any = text.contains("utf8.char");
    let mut files = Contents::new();
    for (name, font) in fonts::built_in().into_iter().chain([(fonts::CHINESE, chinese)]) {
        let letters = named.iter().copied().filter(|letter| match name {
            fonts::CHINESE => letter > LATIN.end(),
            fonts::MONO => !LATIN.contains(letter),
            _ => true,
        });
        let is_whole = may_be_any && ![fonts::CHINESE, fonts::ICONS].contains(&name);
        let kept = if is_whole { Ok(font.to_vec()) } else { keep(font, letters) };
        let kept = kept.map_err(|error| Problem::new(format!("the {name} font can't be cut down: {error}")))?;
        files.insert(fonts::file_of(name), kept);
    }
    Ok(files)
}

fn keep(font: &[u8], letters: impl Iterator<Item = char>) -> Result<Vec<u8>, Box<dyn Error>> {
    let face = FontRef::try_from_slice(font)?;
    // Every font starts with the glyph for a letter that it lacks.
    let glyphs: BTreeSet<u16> = letters.map(|letter| face.glyph_id(letter).0).chain([0]).collect();
    let tables = ReadScope::new(font).read::<FontData>()?.table_provider(0)?;
    Ok(subset(&tables, &Vec::from_iter(glyphs), &SubsetProfile::Minimal, CmapTarget::Unicode)?)
}
