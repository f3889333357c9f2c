//! The three content roots, seen as one tree. Every name that content supplies is resolved here,
//! and none leads outside the roots.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::source::{Source, display_path, extension, read_bounded};
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::spec::{CLASSIC, RunSpec, is_path};
use crate::model::text::{find_by_name, harmless, unknown};

static BUILT_IN: [(&str, Dir); 2] =
    [("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")), ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels"))];

/// The folders of a root that hold content.
pub const FOLDERS: [&str; 2] = ["scripts", "levels"];
/// The folder under `scripts` that games share.
pub const SHARED: &str = "lib";

/// The mod name for a game's `preview.lua`, which plays it by itself in the picker.
pub const PREVIEW: &str = ":preview";

/// Where games, levels and mods are found: what is built in, then folders that hide it in turn.
#[derive(Clone, Debug, Default)]
pub struct Library {
    roots: Vec<(Origin, PathBuf)>,
    /// Texts that stand in for files, by path.
    copies: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    User,
    Project,
}

impl Origin {
    pub fn name(self) -> &'static str {
        ["built-in", "user", "project"][self as usize]
    }
}

/// A game, level file or mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    /// Its place in the tree, such as `levels/mines/expert.toml`.
    pub file: String,
    pub origin: Origin,
}

impl Library {
    /// Only the games that are built in.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// Adds a folder that may hold `scripts/` and `levels/`. Its files hide earlier ones of the
    /// same name.
    pub fn with_folder(self, folder: impl AsRef<Path>) -> Self {
        self.with_root(Origin::Project, folder.as_ref())
    }

    /// The names of the games, in natural order.
    pub fn game_names(&self) -> Vec<String> {
        self.games().into_iter().map(|game| game.name).collect()
    }

    pub(crate) fn with_root(mut self, origin: Origin, folder: &Path) -> Self {
        self.roots.push((origin, absolute(folder)));
        self
    }

    pub(crate) fn with_copies(mut self, copies: impl IntoIterator<Item = (String, String)>) -> Self {
        self.copies.extend(copies);
        self
    }

    pub(crate) fn copy_of(&self, path: &str) -> Option<&str> {
        self.copies.get(path).map(String::as_str)
    }

    /// Where new games and tests go.
    pub(crate) fn project_folder(&self) -> &Path {
        self.root(Origin::Project).unwrap_or(".".as_ref())
    }

    pub(crate) fn root(&self, wanted: Origin) -> Option<&Path> {
        self.roots.iter().rfind(|(origin, _)| *origin == wanted).map(|(_, folder)| folder.as_path())
    }

    /// The `scripts` and `levels` folders of each root, whether or not they exist yet.
    pub(crate) fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.roots.iter().flat_map(|(_, root)| FOLDERS.map(|folder| root.join(folder)))
    }

    /// Whether `path` is content, once links are followed.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        let inside = |real: PathBuf| {
            self.roots
                .iter()
                .any(|(_, root)| FOLDERS.iter().any(|folder| real.starts_with(absolute(root).join(folder))))
        };
        path.canonicalize().is_ok_and(inside)
    }

    pub(crate) fn games(&self) -> Vec<Entry> {
        let game = |(name, _): (String, Origin)| {
            let file = format!("scripts/{name}/game.lua");
            Some(Entry { origin: self.origin_of(&file).filter(|_| name != SHARED)?, name, file })
        };
        self.children("scripts").into_iter().filter_map(game).collect()
    }

    pub(crate) fn game(&self, name: &str) -> Result<Entry, Problem> {
        pick(&self.games(), "game", name)
    }

    pub(crate) fn mods(&self, game: &str) -> Vec<Entry> {
        self.entries(&format!("scripts/{game}/mods"), |extension| extension == "lua")
    }

    /// Level files in natural order. `formats` are the extensions that the game reads itself.
    pub(crate) fn levels(&self, game: &str, formats: &[String]) -> Vec<Entry> {
        self.entries(&format!("levels/{game}"), |extension| {
            matches!(extension, "toml" | "lua") || formats.iter().any(|known| known == extension)
        })
    }

    pub(crate) fn read_mod(&self, game: &str, name: &str) -> Result<Source, Problem> {
        match name {
            PREVIEW => self.read(&format!("scripts/{game}/preview.lua")),
            _ if is_path(name) => self.read_named_file(name),
            _ => self.read(&pick(&self.mods(game), "mod", name)?.file),
        }
    }

    /// `None` means the defaults: for no name, or a classic level that has no file.
    pub(crate) fn read_level(&self, game: &str, name: &str, formats: &[String]) -> Result<Option<Source>, Problem> {
        if is_path(name) {
            return self.read_named_file(name).map(Some);
        }
        let levels = self.levels(game, formats);
        let entry = match pick(&levels, "level", name) {
            Err(_) if name.is_empty() || name.eq_ignore_ascii_case(CLASSIC) => return Ok(None),
            found => found?,
        };
        let twin = levels.iter().find(|other| {
            other.name == entry.name && other.file != entry.file && entry.name.eq_ignore_ascii_case(name)
        });
        match twin {
            Some(twin) => Err(Problem::in_file(
                &entry.file,
                None,
                format!("{} is also a level called `{name}`; rename one", twin.file),
            )),
            None => self.read(&entry.file).map(Some),
        }
    }

    /// A file that the person running Gridling named, so it may be anywhere.
    fn read_named_file(&self, path: &str) -> Result<Source, Problem> {
        match self.copies.get(path) {
            Some(text) => Ok(Source { name: display_path(path.as_ref()), path: None, text: text.clone() }),
            None => Source::read(path.as_ref())
                .map_err(|problem| Problem { is_wrong_call: !Path::new(path).exists(), ..problem }),
        }
    }

    pub(crate) fn read(&self, file: &str) -> Result<Source, Problem> {
        let (name, path) = self.describe(file);
        Source::decode(name, path, &self.bytes(file, limits::TEXT_FILE_BYTES)?)
    }

    /// The name of `file` for messages, and where it is on disk.
    pub(crate) fn describe(&self, file: &str) -> (String, Option<PathBuf>) {
        let path = self.on_disk(file).map(|(_, path)| path);
        (path.as_deref().map_or_else(|| format!("<built-in>/{file}"), display_path), path)
    }

    pub(crate) fn bytes(&self, file: &str, most: usize) -> Result<Cow<'static, [u8]>, Problem> {
        match self.on_disk(file) {
            Some((_, path)) if self.holds(&path) => read_bounded(&path, most).map(Cow::Owned),
            Some((_, path)) => {
                Err(Problem::in_file(display_path(&path), None, "is a link that leads outside the content folders"))
            }
            None => {
                built_in_file(file).map(Cow::Borrowed).ok_or_else(|| Problem::in_file(file, None, "does not exist"))
            }
        }
    }

    pub(crate) fn origin_of(&self, file: &str) -> Option<Origin> {
        self.on_disk(file).map(|(origin, _)| origin).or_else(|| built_in_file(file).map(|_| Origin::BuiltIn))
    }

    fn on_disk(&self, file: &str) -> Option<(Origin, PathBuf)> {
        let candidates = self.roots.iter().rev().map(|(origin, root)| (*origin, root.join(file)));
        candidates
            .filter(|_| is_plain_name(file))
            .find(|(_, path)| path.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir()))
    }

    /// Files by their name without the extension. A later root's hides an earlier one's.
    fn entries(&self, folder: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Entry> {
        let entry = |(child, origin): (String, Origin)| {
            let name = child.rsplit_once('.').filter(|_| is_wanted(&extension(&child)))?.0.to_owned();
            Some(Entry { name, file: format!("{folder}/{child}"), origin })
        };
        let all: Vec<Entry> = self.children(folder).into_iter().filter_map(entry).collect();
        let mut latest: BTreeMap<&str, u8> = BTreeMap::new();
        for entry in &all {
            let origin = latest.entry(&entry.name).or_default();
            *origin = (entry.origin as u8).max(*origin);
        }
        let mut shown: Vec<Entry> =
            all.iter().filter(|entry| latest[entry.name.as_str()] == entry.origin as u8).cloned().collect();
        shown.sort_by(|one, other| natord::compare_ignore_case(&one.name, &other.name));
        shown
    }

    /// The names in `folder` across the roots, in natural order.
    pub(crate) fn children(&self, folder: &str) -> Vec<(String, Origin)> {
        let mut found = BTreeMap::new();
        let built_in = built_in_tree(folder)
            .and_then(|(tree, rest)| if rest.is_empty() { Some(tree) } else { tree.get_dir(rest) });
        for entry in built_in.map_or(&[][..], Dir::entries) {
            found.extend(entry.path().file_name().and_then(|name| Some((name.to_str()?.to_owned(), Origin::BuiltIn))));
        }
        for (origin, root) in self.roots.iter().filter(|_| is_plain_name(folder)) {
            let listing = std::fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
            found.extend(listing.filter_map(|entry| Some((entry.file_name().into_string().ok()?, *origin))));
        }
        let mut names: Vec<_> = found.into_iter().filter(|(name, _)| is_content_name(name)).collect();
        names.sort_by(|one, other| natord::compare_ignore_case(&one.0, &other.0));
        names
    }
}

fn pick(entries: &[Entry], kind: &str, name: &str) -> Result<Entry, Problem> {
    let by_file = || find_by_name(entries, name, |entry| entry.file.rsplit('/').next().unwrap_or_default());
    let found = find_by_name(entries, name, |entry| &entry.name).or_else(by_file);
    found.cloned().ok_or_else(|| Problem::wrong_call(unknown(kind, name, entries.iter().map(|entry| &entry.name))))
}

fn built_in_tree(file: &str) -> Option<(&'static Dir<'static>, &str)> {
    let (top, rest) = file.split_once('/').unwrap_or((file, ""));
    BUILT_IN.iter().find(|(name, _)| *name == top).map(|(_, tree)| (tree, rest))
}

fn built_in_file(file: &str) -> Option<&'static [u8]> {
    let (tree, rest) = built_in_tree(file)?;
    Some(tree.get_file(rest)?.contents())
}

fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// Whether `name` only goes down into folders, on every platform.
pub fn is_plain_name(name: &str) -> bool {
    name.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':', '\0']))
}

/// Editors' swap, lock and backup files are no content.
pub fn is_content_name(name: &str) -> bool {
    is_plain_name(name)
        && !name.starts_with(['#', '~'])
        && !name.ends_with('~')
        && name.chars().all(|c| harmless(c) == c)
}

/// Turns each level or mod of `spec` that is a file in or from `folder` into that file's full path.
pub fn resolve_files(spec: &mut RunSpec, folder: &Path) {
    let resolve = |name: &str| {
        let path = folder.join(name);
        (is_path(name) || (name.contains('.') && path.is_file())).then(|| absolute(&path).display().to_string())
    };
    let (level, number) = spec.level_and_number();
    if let Some(path) = resolve(level) {
        spec.level = number.map_or(path.clone(), |number| format!("{path}:{number}"));
    }
    for name in &mut spec.mods {
        *name = resolve(name).unwrap_or_else(|| name.clone());
    }
}
