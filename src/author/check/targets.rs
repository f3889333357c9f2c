//! Works out which runs `gridling check` should try, from the paths that it was given.

use std::path::{Path, PathBuf};

use crate::content::archive::{Archive, is_archive_name};
use crate::content::disk::display_path;
use crate::content::files::FOLDERS;
use crate::content::library::{Entry, Library, SHARED};
use crate::content::names::{extension, is_level_format};
use crate::model::manifest::Manifest;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::session::catalog;

/// Of a pack's levels, every one is started, and this many are played.
const PLAYED_PER_PACK: usize = 3;

pub struct Target {
    pub library: Library,
    pub spec: RunSpec,
    pub depth: Depth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Start,
    Brief,
    Thorough,
}

/// Which of a game's files to check.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part<'a> {
    Everything,
    Level(&'a str),
    Mod(&'a str),
}

pub fn find(library: &Library, paths: &[PathBuf]) -> Result<Vec<Target>, Problem> {
    if paths.is_empty() {
        return Ok(every_game(library));
    }
    Ok(paths.iter().map(|path| for_path(library, path)).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// All of the game, and its level and mods together if they are not checked by that.
pub fn of_run(library: &Library, spec: &RunSpec) -> Vec<Target> {
    let mut targets = for_game(library, &spec.game, Part::Everything);
    if !targets.iter().any(|target| (&target.spec.level, &target.spec.mods) == (&spec.level, &spec.mods)) {
        targets.push(Target { library: library.clone(), spec: spec.clone(), depth: Depth::Thorough });
    }
    targets
}

fn every_game(library: &Library) -> Vec<Target> {
    library.game_names().iter().flat_map(|game| for_game(library, game, Part::Everything)).collect()
}

fn for_path(library: &Library, path: &Path) -> Result<Vec<Target>, Problem> {
    let Ok(full) = path.canonicalize() else {
        let game = library
            .game(&path.to_string_lossy())
            .map_err(|_| Problem::wrong_call(format!("{} is no file, folder or game", display_path(path))))?;
        return Ok(for_game(library, &game.name, Part::Everything));
    };
    if extension(&full.to_string_lossy()) == "play" {
        return Err(Problem::wrong_call(format!("{} is a play file; run it with `gridling test`", display_path(path))));
    }
    if full.is_file() && is_archive_name(&full.to_string_lossy()) {
        return Ok(every_game(&Archive::read(path)?.library(library.emoji().clone())));
    }
    let is_root = |folder: &&Path| {
        FOLDERS
            .iter()
            .any(|name| folder.join(name).is_dir() && (full == **folder || full.starts_with(folder.join(name))))
    };
    let Some(root) = full.ancestors().find(is_root) else { return for_loose_file(library, &full) };
    let library = library.clone().with_folder(root);
    let parts: Vec<&str> = full.strip_prefix(root).unwrap_or(&full).iter().filter_map(|part| part.to_str()).collect();
    Ok(match parts[..] {
        [_, _, ..] => of_content(&library, &parts),
        _ => {
            let is_here = |game: &&String| FOLDERS.iter().any(|folder| root.join(folder).join(game).is_dir());
            library
                .game_names()
                .iter()
                .filter(is_here)
                .flat_map(|game| for_game(&library, game, Part::Everything))
                .collect()
        }
    })
}

/// The runs that a file or folder of content has a part in. `parts` is its path from a root, such as `levels/GAME`.
pub(in crate::author) fn of_content(library: &Library, parts: &[&str]) -> Vec<Target> {
    let stem = parts.last().and_then(|name| Path::new(name).file_stem()?.to_str()).unwrap_or_default();
    match *parts {
        ["scripts", SHARED, ..] => every_game(library),
        ["levels", game, _] => for_game(library, game, Part::Level(stem)),
        ["scripts", game, "mods", _] => for_game(library, game, Part::Mod(stem)),
        [_, game, ..] => for_game(library, game, Part::Everything),
        _ => Vec::new(),
    }
}

/// A level outside any content folder belongs to the game that its folder is named after.
fn for_loose_file(library: &Library, file: &Path) -> Result<Vec<Target>, Problem> {
    let folder = file.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    match library.game(&folder) {
        Ok(game) if file.is_file() => Ok(vec![Target {
            library: library.clone(),
            spec: RunSpec::new(&game.name).level(&file.to_string_lossy()),
            depth: Depth::Thorough,
        }]),
        _ => Err(Problem::wrong_call(format!(
            "can't tell which game {} belongs to; put it under scripts/GAME/ or levels/GAME/",
            display_path(file)
        ))),
    }
}

fn for_game(library: &Library, game: &str, part: Part) -> Vec<Target> {
    let library = &library.listing_once();
    let target = |spec: RunSpec, depth| Target { library: library.clone(), spec, depth };
    let Ok(manifest) = catalog::manifest(library, game) else {
        return vec![target(RunSpec::new(game), Depth::Start)];
    };
    let mut targets = Vec::new();
    for (at, spec) in levels_of(library, game, &manifest).into_iter().enumerate() {
        let (file, number) = spec.level_and_number();
        let depth = match part {
            Part::Level(wanted) if wanted != file => continue,
            Part::Mod(_) => break,
            _ if number.is_some_and(|number| number > PLAYED_PER_PACK) => Depth::Start,
            Part::Everything if at > 0 => Depth::Brief,
            _ => Depth::Thorough,
        };
        targets.push(target(spec, depth));
    }
    let mods =
        library.mods(game).into_iter().filter(|entry| part == Part::Everything || part == Part::Mod(&entry.name));
    targets.extend(mods.map(|entry| target(RunSpec::new(game).with_mod(&entry.name), Depth::Thorough)));
    if targets.is_empty() {
        targets.push(target(RunSpec::new(game), Depth::Start));
    }
    targets
}

/// The game's levels, then those that only a mod reads, each with that mod.
fn levels_of(library: &Library, game: &str, manifest: &Manifest) -> Vec<RunSpec> {
    let own = catalog::levels(library, game, manifest);
    let mut specs: Vec<RunSpec> = own.iter().map(|level| RunSpec::new(game).level(&level.name)).collect();
    for modded in catalog::with_each_mod(library, game).iter().filter(|modded| modded.formats != manifest.formats) {
        let is_new = |entry: &Entry| !is_level_format(&extension(&entry.file), &manifest.formats);
        let levels =
            catalog::levels(library, game, modded).into_iter().filter(|level| level.entry.as_ref().is_some_and(is_new));
        specs.extend(levels.map(|level| RunSpec::new(game).level(&level.name).with_mod(&modded.mods[0].0)));
    }
    specs
}
