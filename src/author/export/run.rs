//! Checks a game, packs it, and writes each file that was asked for.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::gather::gather;
use super::players::Players;
use crate::author::check;
use crate::content::archive::{self, Archive, Cover, joined};
use crate::content::disk::{display_path, kept_as};
use crate::content::library::Library;
use crate::content::names::extension;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::session::{Printer, Session};
use crate::store::Store;

/// Makes a file's bytes from an archive.
type Maker = Box<dyn FnOnce(&Archive) -> Result<Vec<u8>, Problem>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Archive,
    Page,
    WindowsProgram,
    OwnProgram,
}

pub struct Export {
    /// The game, with the level and mods to open on. With none, every game goes.
    pub opens_on: Option<RunSpec>,
    /// Whether a page gets the editor.
    pub has_studio: bool,
}

/// The archive of an export, if `check` finds nothing wrong.
pub fn checked_archive(
    library: &Library,
    store: &Store,
    export: Export,
    out: &mut impl Write,
) -> Result<Archive, Problem> {
    let session = export.opens_on.map(|spec| Session::start_with(library, spec, Printer::quiet())).transpose()?;
    let check = |library: &Library, spec: Option<&RunSpec>, out: &mut dyn Write| {
        let targets = spec.map_or_else(|| check::find(library, &[]), |spec| Ok(check::of_run(library, spec)))?;
        match check::run(&targets, store, &mut { out }).map_err(Problem::new)?.first() {
            Some(problem) => {
                Err(Problem::new(format!("nothing was exported, since `check` found a problem: {problem}")))
            }
            None => Ok(()),
        }
    };
    check(library, session.as_ref().map(Session::spec), out)?;
    let archive = gather(library, session.as_ref(), export.has_studio)?;
    // Where the disk ignores letter case, `require("Rules")` has found rules.lua, and in the archive it will not.
    if library.ignores_case() {
        let Cover { game, mods, .. } = archive.cover.clone();
        let spec = game.map(|game| RunSpec { mods, ..RunSpec::new(&game).level(archive.cover.level()) });
        check(&archive.library(library.emoji().clone()), spec.as_ref(), &mut std::io::sink())?;
    }
    Ok(archive)
}

/// Nothing is written unless all the files can be made. Returns a line about each.
pub fn run(
    library: &Library,
    store: &Store,
    players: &Players,
    mut export: Export,
    files: &[PathBuf],
    out: &mut impl Write,
) -> Result<Vec<String>, Problem> {
    let kinds: Vec<Kind> = files.iter().map(|file| kind_of(file, players)).collect::<Result<_, _>>()?;
    let has_page = kinds.contains(&Kind::Page);
    if export.has_studio && !has_page {
        return Err(Problem::wrong_call("--studio is for a web page, whose name ends in .html"));
    }
    export.has_studio |= has_page && export.opens_on.is_none();
    let makers: Vec<Maker> =
        kinds.iter().map(|&kind| maker(kind, players, export.has_studio)).collect::<Result<_, _>>()?;
    let archive = checked_archive(library, store, export, out)?;
    let made: Vec<Vec<u8>> = makers.into_iter().map(|make| make(&archive)).collect::<Result<_, _>>()?;

    let mut lines = Vec::new();
    for ((file, kind), bytes) in files.iter().zip(kinds).zip(made) {
        let file = match players.own.extension() {
            Some(usual) if kind == Kind::OwnProgram && usual == "exe" => file.with_added_extension(usual),
            _ => file.clone(),
        };
        lines.extend(store.write_output(&file, &bytes).map_err(Problem::new)?.as_deref().map(kept_as));
        if kind == Kind::OwnProgram {
            let runnable = fs::metadata(&players.own).and_then(|own| fs::set_permissions(&file, own.permissions()));
            runnable.map_err(|error| Problem::in_file(display_path(&file), None, error))?;
        }
        let what = if kind == Kind::OwnProgram { ", a program for this system" } else { "" };
        lines.push(format!("wrote {} ({}){what}", display_path(&file), size(bytes.len())));
    }
    Ok(lines)
}

fn kind_of(file: &Path, players: &Players) -> Result<Kind, Problem> {
    let refuse = |cause: &str| Problem { is_wrong_call: true, ..Problem::in_file(display_path(file), None, cause) };
    if file.is_dir() || file.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(refuse("is a folder; name a file, such as game.html"));
    }
    let is_export = || File::open(file).and_then(joined::archive_in).is_ok_and(|archive| archive.is_some());
    match extension(&file.to_string_lossy()).as_str() {
        archive::EXTENSION => Ok(Kind::Archive),
        "html" | "htm" => Ok(Kind::Page),
        "zip" => Err(refuse("an archive's name ends in .gridling, and a web page's in .html")),
        // Any name makes a program, so a slip must not cost a file.
        _ if fs::metadata(file).is_ok_and(|old| old.len() > 0) && !is_export() || *file == players.own => {
            Err(refuse("exists, and is no exported program, so it is left alone"))
        }
        "exe" => Ok(Kind::WindowsProgram),
        _ => Ok(Kind::OwnProgram),
    }
}

/// Finds the player now, so that a missing one is told of before the wait for `check`.
#[cfg_attr(not(feature = "window"), expect(unused_variables))]
fn maker(kind: Kind, players: &Players, has_studio: bool) -> Result<Maker, Problem> {
    match kind {
        Kind::Archive => Ok(Box::new(|archive| archive.pack().map_err(Problem::new))),
        #[cfg(feature = "window")]
        Kind::Page => {
            let (parts, fonts) = (super::parts::Parts::of_program(players)?, crate::window::text::fonts::built_in());
            Ok(Box::new(move |archive| super::page::join(&parts, &fonts, archive, has_studio)))
        }
        #[cfg(feature = "window")]
        Kind::WindowsProgram | Kind::OwnProgram => {
            let player = super::program::Player::find(players, kind == Kind::WindowsProgram)?;
            Ok(Box::new(move |archive| player.join(archive)))
        }
        #[cfg(not(feature = "window"))]
        _ => Err(Problem::new("this Gridling was built without its `window` feature, so it exports only archives")),
    }
}

fn size(bytes: usize) -> String {
    if bytes < 1_000_000 { format!("{} kB", bytes.div_ceil(1000)) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}
