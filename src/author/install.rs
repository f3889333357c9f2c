//! `gridling install`: adds an archive's games to the user's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::content::archive::Archive;
use crate::content::disk::{display_path, kept_as};
use crate::content::emoji::EmojiArt;
use crate::content::files::FOLDERS;
use crate::content::library::{INSTALLED, SHARED};
use crate::content::names::{extension, is_level_format};
use crate::model::problem::Problem;
use crate::session::catalog;
use crate::store::outputs::Writer;
use crate::store::{Store, StoreError};

struct Change<'a> {
    path: PathBuf,
    old: Option<Vec<u8>>,
    /// `None` removes the file.
    new: Option<&'a [u8]>,
}

/// Returns the lines to print. If a file can't be written, those before it are put back as they were.
pub fn run(archive: &Archive, store: &Store, may_replace: bool) -> Result<Vec<String>, Problem> {
    let (games, home) = (archive.library(EmojiArt::default()).game_names(), store.data_folder());
    let files = games.iter().flat_map(|game| files_of(archive, game));
    let files: BTreeMap<PathBuf, &[u8]> = files.map(|(file, bytes)| (home.join(file), bytes)).collect();
    let installed = store.outputs(Writer::Install);
    let mut changes = Vec::new();
    for (path, &bytes) in &files {
        let old = store.read_bytes(path).map_err(Problem::new)?;
        changes.extend((old.as_deref() != Some(bytes)).then(|| Change { path: path.clone(), old, new: Some(bytes) }));
    }
    for game in &games {
        let manifest = catalog::manifest(&archive.library(EmojiArt::default()), game);
        let formats = manifest.map(|manifest| manifest.formats.clone()).unwrap_or_default();
        let present = FOLDERS.iter().flat_map(|folder| store.files_under(&home.join(folder).join(game)));
        for path in present.filter(|path| !files.contains_key(path)) {
            let Ok(Some(old)) = store.read_bytes(&path) else { continue };
            let is_level = path.parent() == Some(&home.join("levels").join(game));
            if installed.is_untouched(&path, &old) || (is_level && has_namesake(&path, &files, &formats)) {
                changes.push(Change { path, old: Some(old), new: None });
            }
        }
    }
    let replaced: Vec<&Change> = changes.iter().filter(|change| change.old.is_some()).collect();
    if let ([first, others @ ..], false) = (&replaced[..], may_replace) {
        let more = if others.is_empty() { String::new() } else { format!(", as do {} more", others.len()) };
        let cause = format!("already exists and differs{more}, so nothing was installed; --force replaces them");
        return Err(Problem::in_file(display_path(&first.path), None, cause));
    }
    let failed = |error: StoreError| Problem::new(format!("{error}, so nothing was installed"));
    let mut lines = Vec::new();
    for Change { path, old, .. } in replaced {
        if let Some(old) = old.as_ref().filter(|old| !installed.is_untouched(path, old)) {
            lines.push(kept_as(&store.keep_copy(path, old).map_err(failed)?));
        }
    }
    apply(&changes, store).map_err(failed)?;
    store.note_outputs(Writer::Install, changes.iter().filter_map(|change| Some((&*change.path, change.new?))));
    let folder = |game: &String| display_path(&home.join("scripts").join(game));
    lines.extend(games.iter().map(|game| format!("installed {game} in {}", folder(game))));
    Ok(lines)
}

fn apply(changes: &[Change], store: &Store) -> Result<(), StoreError> {
    let put =
        |path, bytes: Option<&[u8]>| bytes.map_or_else(|| store.remove(path), |bytes| store.write_bytes(path, bytes));
    for (done, change) in changes.iter().enumerate() {
        let undo = |_: &StoreError| changes[..done].iter().for_each(|made| _ = put(&made.path, made.old.as_deref()));
        put(&change.path, change.new).inspect_err(undo)?;
    }
    Ok(())
}

/// Whether `files` has a level of the same name as `level` in another format. With both there, neither would open.
fn has_namesake(level: &Path, files: &BTreeMap<PathBuf, &[u8]>, formats: &[String]) -> bool {
    let kinds = ["toml", "lua"].into_iter().chain(formats.iter().map(String::as_str));
    is_level_format(&extension(&level.to_string_lossy()), formats)
        && kinds.into_iter().any(|kind| files.contains_key(&level.with_extension(kind)))
}

/// Libraries go inside the game's folder, where `require` looks first. In the shared one, they would change
/// every other game that uses the same names.
fn files_of<'a>(archive: &'a Archive, game: &str) -> BTreeMap<String, &'a [u8]> {
    let (scripts, levels) = (format!("scripts/{game}/"), format!("levels/{game}/"));
    let moves = [
        (format!("scripts/{SHARED}/"), format!("{scripts}{INSTALLED}/{SHARED}/")),
        ("licences/".into(), format!("{scripts}{INSTALLED}/licences/")),
        (scripts.clone(), scripts),
        (levels.clone(), levels),
    ];
    let mut files = BTreeMap::new();
    for (from, to) in moves {
        let inside = archive.contents().range(from.clone()..);
        files.extend(inside.map_while(|(file, bytes)| Some((to.clone() + file.strip_prefix(&from)?, &bytes[..]))));
    }
    files
}
