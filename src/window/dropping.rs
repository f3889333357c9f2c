//! A pack of levels that is dropped on the window becomes one of the player's own.

use std::path::Path;

use crate::content::disk::{self, absolute};
use crate::content::library::Library;
use crate::content::names::extension;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::session::catalog;
use crate::store::Store;

/// Returns the game, and the pack's name in it. Of the games that read such files, `likeliest` is tried first.
pub fn add_pack(
    library: &Library,
    store: &Store,
    file: &Path,
    likeliest: Option<&str>,
) -> Result<(String, String), Problem> {
    let (file, kind) = (absolute(file), extension(&file.to_string_lossy()));
    let mut games = library.game_names();
    games.sort_by_key(|game| Some(game.as_str()) != likeliest);
    let reads_it =
        |game: &String| catalog::manifest(library, game).is_ok_and(|manifest| manifest.formats.contains(&kind));
    let Some(game) = games.into_iter().find(reads_it) else {
        return Err(Problem::new("That is no pack of levels that a game reads, nor a .gridling file"));
    };
    let manifest = catalog::resolve(library, &RunSpec::new(&game).level(&file.to_string_lossy()))?.manifest;
    let bytes = disk::read_named(&file, limits::TEXT_FILE_BYTES)?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().map(|c| if c.is_alphanumeric() || " -_".contains(c) { c } else { '-' }).collect();
    let (folder, taken) = (store.data_folder().join("levels").join(&game), library.levels(&game, &manifest.formats));
    for number in 1.. {
        let name = if number == 1 { stem.clone() } else { format!("{stem} {number}") };
        let path = folder.join(format!("{name}.{kind}"));
        if store.read_bytes(&path).map_err(Problem::new)?.as_ref() == Some(&bytes) {
            return Ok((game, name));
        }
        if !store.has(&path) && taken.iter().all(|level| !level.name.eq_ignore_ascii_case(&name)) {
            return store.create(&path, &bytes).map(|()| (game, name)).map_err(Problem::new);
        }
    }
    Err(Problem::new("there is no free name for the pack"))
}
