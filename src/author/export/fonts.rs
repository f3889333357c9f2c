//! A page's fonts, cut down to the letters that its game can show.

use std::collections::BTreeSet;

use super::mentions;
use crate::codecs::subset_font;
use crate::content::archive::{Archive, Contents, licences};
use crate::model::problem::Problem;
use crate::window::text::fonts;

/// What the other fonts have no need to repeat, since the first ones have it.
const LATIN: std::ops::RangeInclusive<char> = '\u{a0}'..='\u{17f}';

/// The `whole` fonts, by name, as files to add to `archive`. In a studio, any letter may be typed.
pub fn cut_down(archive: &Archive, whole: &[(&str, &[u8])], has_studio: bool) -> Result<Contents, Problem> {
    let (text, notices) = (mentions::text(archive.contents()), licences::in_archive(archive));
    let of_licences = licences::of(&notices).flat_map(|(covered, text)| covered.chars().chain(text.chars()));
    let named: BTreeSet<char> = text.chars().chain(of_licences).chain(fonts::letters_of_host()).collect();
    // Letters that are worked out as the game runs could be any.
    let may_be_any = has_studio || text.contains("utf8.char");
    let mut files = Contents::new();
    for &(name, font) in whole {
        let letters = named.iter().copied().filter(|letter| match name {
            fonts::CHINESE => letter > LATIN.end(),
            fonts::MONO => !LATIN.contains(letter),
            _ => true,
        });
        let is_whole = may_be_any && ![fonts::CHINESE, fonts::ICONS].contains(&name);
        let kept = subset_font(font, (!is_whole).then(|| letters.collect()));
        let kept = kept.map_err(|error| Problem::new(format!("the {name} font can't be cut down: {error}")))?;
        files.insert(fonts::file_of(name), kept);
    }
    Ok(files)
}
