//! Checks a game's files that no run need touch: every picture and sound, and what lies among the levels.

use crate::content::assets::AssetKind;
use crate::content::library::Library;
use crate::content::names::{extension, is_level_format};
use crate::model::problem::Problem;
use crate::session::catalog;

pub fn broken_assets(library: &Library, game: &str) -> Vec<Problem> {
    let folder = format!("scripts/{game}/assets/");
    let fault = |file: String| {
        let (name, kind) = (file.strip_prefix(&folder)?, AssetKind::of(&file)?);
        let cause = library.asset(game, name, kind).and_then(|bytes| decode(name, kind, &bytes)).err()?;
        let cause = cause.strip_prefix(&file).unwrap_or(&cause).trim_start();
        Some(Problem::in_file(library.describe(&file), None, cause))
    };
    library.files_under(folder.trim_end_matches('/')).unwrap_or_default().into_iter().filter_map(fault).collect()
}

#[cfg(feature = "window")]
fn decode(name: &str, kind: AssetKind, bytes: &[u8]) -> Result<(), String> {
    match kind {
        AssetKind::Image => crate::codecs::decode_image(bytes).map(drop),
        AssetKind::Sound => crate::codecs::decode_sound(name, bytes).map(drop),
    }
}

/// There is no decoder, so the header's check is all.
#[cfg(not(feature = "window"))]
fn decode(_: &str, _: AssetKind, _: &[u8]) -> Result<(), String> {
    Ok(())
}

/// Warnings of the files under `levels/GAME/` that neither the game nor any of its mods reads.
pub fn unread_levels(library: &Library, game: &str) -> Vec<Problem> {
    let Ok(manifest) = catalog::manifest(library, game) else { return Vec::new() };
    let mut formats = manifest.formats.clone();
    formats.extend(catalog::with_each_mod(library, game).iter().flat_map(|modded| modded.formats.clone()));
    formats.sort();
    formats.dedup();
    let kinds: Vec<String> =
        ["toml", "lua"].into_iter().chain(formats.iter().map(String::as_str)).map(|kind| format!(".{kind}")).collect();
    let folder = format!("levels/{game}");
    let warning = |file: String| {
        let why = if file[folder.len() + 1..].contains('/') {
            format!("levels lie in {folder}/ itself")
        } else if is_level_format(&extension(&file), &formats) {
            return None;
        } else {
            format!("the levels of `{game}` are {} files", kinds.join(", "))
        };
        Some(Problem::in_file(library.describe(&file), None, format!("warning: nothing reads this file; {why}")))
    };
    library.files_under(&folder).unwrap_or_default().into_iter().filter_map(warning).collect()
}

/// The same for each folder of levels whose name no game has.
pub fn levels_of_no_game(library: &Library) -> Vec<Problem> {
    let games = library.game_names();
    let strays = library.children("levels").into_iter().filter(|(name, _)| !games.contains(name));
    let warning = |(name, _): (String, _)| {
        let advice = crate::model::text::did_you_mean(&name, &games);
        Problem::in_file(
            format!("levels/{name}"),
            None,
            format!("warning: nothing reads this, as no game has that name{advice}"),
        )
    };
    strays.map(warning).collect()
}
