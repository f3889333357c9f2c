//! The content roots, seen as one tree. Every name that content supplies is resolved here,
//! and none leads outside the roots.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::built_in::BuiltIn;
use super::disk::{self, Folder, display_path};
use super::emoji::EmojiArt;
use super::files::{FOLDERS, Files, Role};
use super::hiding;
use super::names::{extension, is_content_name, is_level_format, is_plain_name};
use super::pack_cache::PackCache;
use super::source::Source;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::spec::{CLASSIC, RunSpec, is_path};
use crate::model::text::{find_by_name, unknown};

/// The folder under `scripts` that games share.
pub const SHARED: &str = "lib";

/// The folder in a game's own where `install` puts the libraries and licences that came with it.
pub const INSTALLED: &str = "installed";

/// The mod name for a game's `preview.lua`, which plays it by itself in the picker.
pub const PREVIEW: &str = ":preview";

const DEEPEST_FOLDER: usize = 24;

/// Where games, levels and mods are found: what is built in, then folders that hide it in turn.
#[derive(Clone, Debug)]
pub struct Library {
    roots: Vec<Root>,
    /// Texts that stand in for files, by path.
    copies: BTreeMap<String, String>,
    /// The texts that have been read, if they are to stay as they were.
    memory: Option<Arc<Mutex<BTreeMap<String, Source>>>>,
    /// The level files that have been listed, if each folder is to be listed only once.
    listings: Option<Arc<Mutex<Listings>>>,
    pub(crate) packs: PackCache,
    emoji: EmojiArt,
}

type Root = (Origin, Arc<dyn Files>);
/// By game and formats.
type Listings = BTreeMap<(String, Vec<String>), Arc<[Entry]>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    BuiltIn,
    User,
    Project,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Self::BuiltIn => "built-in",
            Self::User => "user",
            Self::Project => "project",
        }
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

impl Default for Library {
    fn default() -> Self {
        Self::built_in()
    }
}

impl Library {
    /// Only the games that are built in.
    pub fn built_in() -> Self {
        Self::empty(EmojiArt::built_in()).with_root(Origin::BuiltIn, BuiltIn)
    }

    /// Adds a folder that may hold `scripts/` and `levels/`. Its files hide earlier ones of the
    /// same name.
    pub fn with_folder(self, folder: impl AsRef<Path>) -> Self {
        self.with_root(Origin::Project, Folder::new(folder.as_ref()))
    }

    /// The names of the games, in natural order.
    pub fn game_names(&self) -> Vec<String> {
        self.games().into_iter().map(|game| game.name).collect()
    }

    pub(crate) fn empty(emoji: EmojiArt) -> Self {
        Self {
            roots: Vec::new(),
            copies: BTreeMap::new(),
            memory: None,
            listings: None,
            packs: PackCache::default(),
            emoji,
        }
    }

    pub(crate) fn emoji(&self) -> &EmojiArt {
        &self.emoji
    }

    pub(crate) fn with_root(mut self, origin: Origin, files: impl Files + 'static) -> Self {
        self.roots.push((origin, Arc::new(files)));
        self
    }

    pub(crate) fn with_copies(mut self, copies: impl IntoIterator<Item = (String, String)>) -> Self {
        self.copies.extend(copies);
        self
    }

    /// A library that reads each text once, so that all that is loaded from it agrees, whatever is saved meanwhile.
    pub(crate) fn remembering(&self) -> Self {
        Self { memory: Some(self.memory.clone().unwrap_or_default()), ..self.clone() }
    }

    /// A library for opening many levels in turn.
    pub(crate) fn listing_once(&self) -> Self {
        Self { listings: Some(self.listings.clone().unwrap_or_default()), ..self.clone() }
    }

    /// All that a library from [`Self::remembering`] has read, by name.
    pub(crate) fn remembered(&self) -> BTreeMap<String, String> {
        let Some(memory) = &self.memory else { return BTreeMap::new() };
        let memory = memory.lock().unwrap_or_else(PoisonError::into_inner);
        memory.iter().map(|(name, source)| (name.clone(), source.text.clone())).collect()
    }

    /// Whether the two give the same texts, because they remember together.
    pub(crate) fn reads_as(&self, other: &Self) -> bool {
        self.memory.as_ref().zip(other.memory.as_ref()).is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
    }

    /// Every file that a run of `game` may read, with the texts as they are remembered.
    pub(crate) fn files_of(&self, game: &str) -> Result<BTreeMap<String, Vec<u8>>, Problem> {
        let mut files = BTreeMap::new();
        for folder in [format!("scripts/{game}"), format!("scripts/{SHARED}"), format!("levels/{game}")] {
            let read = |file: String| Some((self.bytes(&file, limits::ASSET_BYTES).ok()?.into(), file));
            files.extend(self.files_under(&folder)?.into_iter().filter_map(read).map(|(bytes, file)| (file, bytes)));
        }
        let texts = self.copies.clone().into_iter().chain(self.remembered());
        files.extend(texts.map(|(file, text)| (file, text.into())));
        Ok(files)
    }

    fn recall(&self, name: &str, read: impl FnOnce() -> Result<Source, Problem>) -> Result<Source, Problem> {
        let Some(memory) = &self.memory else { return read() };
        let mut memory = memory.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(source) = memory.get(name) {
            return Ok(source.clone());
        }
        let source = read()?;
        memory.insert(name.to_owned(), source.clone());
        Ok(source)
    }

    pub(crate) fn copy_of(&self, path: &str) -> Option<&str> {
        self.copies.get(path).map(String::as_str)
    }

    /// Where new games and tests go.
    pub(crate) fn project_folder(&self) -> &Path {
        self.root(Origin::Project).unwrap_or(".".as_ref())
    }

    /// The folder on disk of the latest root from `wanted`.
    pub(crate) fn root(&self, wanted: Origin) -> Option<&Path> {
        self.roots.iter().rfind(|(origin, _)| *origin == wanted)?.1.folder()
    }

    /// The `scripts` and `levels` folders of each root on disk, whether or not they exist yet.
    pub(crate) fn folders(&self) -> impl Iterator<Item = PathBuf> {
        let roots = self.roots.iter().filter_map(|(_, files)| files.folder()).map(disk::absolute);
        roots.flat_map(|root| FOLDERS.map(|folder| root.join(folder)))
    }

    /// Whether some root is on a disk that finds a file by its name in any letter case.
    pub(crate) fn ignores_case(&self) -> bool {
        self.roots.iter().filter_map(|(_, files)| files.folder()).any(disk::ignores_case)
    }

    /// Whether `path` is content, once links are followed.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        self.folders().any(|folder| disk::is_inside(path, &folder))
    }

    pub(crate) fn games(&self) -> Vec<Entry> {
        let game = |name: String| {
            let file = hiding::main_file(&name);
            Some(Entry { origin: self.root_of(&file)?.0, name, file })
        };
        self.children("scripts")
            .into_iter()
            .map(|(name, _)| name)
            .filter(|name| name != SHARED)
            .filter_map(game)
            .collect()
    }

    pub(crate) fn game(&self, name: &str) -> Result<Entry, Problem> {
        pick(&self.games(), "game", name)
    }

    pub(crate) fn mods(&self, game: &str) -> Vec<Entry> {
        self.entries(&format!("scripts/{game}/mods"), |extension| extension == "lua")
    }

    /// Level files in natural order. `formats` are the extensions that the game reads itself.
    pub(crate) fn levels(&self, game: &str, formats: &[String]) -> Arc<[Entry]> {
        let list = || self.entries(&format!("levels/{game}"), |extension| is_level_format(extension, formats)).into();
        let Some(listings) = &self.listings else { return list() };
        let mut listings = listings.lock().unwrap_or_else(PoisonError::into_inner);
        listings.entry((game.to_owned(), formats.to_vec())).or_insert_with(list).clone()
    }

    /// The level files in the order that they are offered: those of `order`, which is `game.levels`, then the classic
    /// level, then the others by name. `None` is a classic level that has no file.
    pub(crate) fn levels_in_order(
        &self,
        game: &str,
        order: Option<&[String]>,
        formats: &[String],
    ) -> Vec<Option<Entry>> {
        let mut files: Vec<Option<Entry>> = self.levels(game, formats).iter().cloned().map(Some).collect();
        let is_classic = |name: &str| name.eq_ignore_ascii_case(CLASSIC);
        let is_wanted = files.is_empty() || order.is_none_or(|order| order.iter().any(|name| is_classic(name)));
        if is_wanted && !files.iter().any(|file| is_classic(level_name(file))) {
            files.push(None);
        }
        let order: Vec<&str> = order.into_iter().flatten().map(String::as_str).chain([CLASSIC]).collect();
        let place = |file: &Option<Entry>| order.iter().position(|name| name.eq_ignore_ascii_case(level_name(file)));
        files.sort_by_cached_key(|file| place(file).unwrap_or(usize::MAX));
        files
    }

    /// The level that `spec` names, or the first in place of a classic level that the game does not have.
    pub(crate) fn level_meant(
        &self,
        game: &str,
        spec: &RunSpec,
        order: Option<&[String]>,
        formats: &[String],
    ) -> String {
        let is_classic = |name: &str| name.eq_ignore_ascii_case(CLASSIC);
        if !is_classic(&spec.level) || order.is_none_or(|order| order.iter().any(|name| is_classic(name))) {
            return spec.level.clone();
        }
        let files = self.levels_in_order(game, order, formats);
        match files.first() {
            _ if files.iter().any(|file| is_classic(level_name(file))) => spec.level.clone(),
            Some(first) if !spec.may_be_defaults => level_name(first).to_owned(),
            _ => String::new(),
        }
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
            Some(text) => self.recall(path, || Ok(Source::decode(display_path(path.as_ref()), None, text.as_bytes()))),
            None => self.recall(path, || disk::read_source(path.as_ref())),
        }
    }

    pub(crate) fn read(&self, file: &str) -> Result<Source, Problem> {
        self.recall(file, || {
            let bytes = self.bytes(file, limits::TEXT_FILE_BYTES)?;
            let path = self.root_of(file).and_then(|(_, files)| Some(files.folder()?.join(file)));
            Source::read(self.describe(file), path, &bytes)
        })
    }

    /// The name of `file` for messages.
    pub(crate) fn describe(&self, file: &str) -> String {
        self.root_of(file).map_or_else(|| file.to_owned(), |(_, files)| files.describe(file))
    }

    pub(crate) fn bytes(&self, file: &str, most: usize) -> Result<Cow<'static, [u8]>, Problem> {
        let (_, files) = self.root_of(file).ok_or_else(|| Problem::in_file(file, None, "does not exist"))?;
        if files.folder().is_some_and(|folder| !self.holds(&folder.join(file))) {
            return Err(Problem::in_file(
                files.describe(file),
                None,
                "is a link that leads outside the content folders",
            ));
        }
        files.read(file, most)
    }

    pub(crate) fn has(&self, file: &str) -> bool {
        self.root_of(file).is_some()
    }

    /// The latest root that has `file`.
    fn root_of(&self, file: &str) -> Option<&Root> {
        if !is_plain_name(file) {
            return None;
        }
        let mut roots = self.roots.iter().enumerate();
        roots.rfind(|(at, (_, files))| files.has(file) && !self.is_hidden(*at, file)).map(|(_, root)| root)
    }

    fn trees(&self) -> Vec<&dyn Files> {
        self.roots.iter().map(|(_, files)| &**files).collect()
    }

    /// Whether `place`, in the root at `at`, belongs to a game that another of its name hides.
    fn is_hidden(&self, at: usize, place: &str) -> bool {
        place.split('/').nth(1).is_some_and(|game| game != SHARED && hiding::is_hidden(&self.trees(), at, game))
    }

    /// Whether `game` is one of Gridling's own, even if some of its files have been replaced.
    pub(crate) fn is_bundled(&self, game: &str) -> bool {
        let has_it = |files: &&dyn Files| files.role() == Role::Bundled && files.has(&hiding::main_file(game));
        self.trees().iter().any(has_it) && hiding::owner(&self.trees(), game).is_none()
    }

    /// Files by their name without the extension. A later root's hides an earlier one's.
    fn entries(&self, folder: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Entry> {
        let entry = |(child, origin): (String, Origin)| {
            let name = child.rsplit_once('.')?.0.to_owned();
            Some(Entry { name, file: format!("{folder}/{child}"), origin })
        };
        let all: Vec<Entry> = self
            .children(folder)
            .into_iter()
            .filter(|(child, _)| is_wanted(&extension(child)))
            .filter_map(entry)
            .collect();
        let mut latest: BTreeMap<&str, Origin> = BTreeMap::new();
        for entry in &all {
            let origin = latest.entry(&entry.name).or_insert(entry.origin);
            *origin = entry.origin.max(*origin);
        }
        let mut shown: Vec<Entry> =
            all.iter().filter(|entry| latest[entry.name.as_str()] == entry.origin).cloned().collect();
        shown.sort_by(|one, other| natord::compare_ignore_case(&one.name, &other.name));
        shown
    }

    pub(crate) fn files_under(&self, folder: &str) -> Result<Vec<String>, Problem> {
        if folder.split('/').count() > DEEPEST_FOLDER {
            return Err(Problem::in_file(folder, None, format!("is more than {DEEPEST_FOLDER} folders deep")));
        }
        let mut files = Vec::new();
        for (name, _) in self.children(folder) {
            let path = format!("{folder}/{name}");
            let below = self.files_under(&path)?;
            if below.is_empty() && self.has(&path) {
                files.push(path);
            }
            files.extend(below);
        }
        Ok(files)
    }

    /// The names in `folder` across the roots, in natural order.
    pub(crate) fn children(&self, folder: &str) -> Vec<(String, Origin)> {
        if !is_plain_name(folder) {
            return Vec::new();
        }
        let mut found = BTreeMap::new();
        for (_, (origin, files)) in self.roots.iter().enumerate().filter(|(at, _)| !self.is_hidden(*at, folder)) {
            found.extend(files.children(folder).into_iter().map(|name| (name, *origin)));
        }
        let mut names: Vec<_> = found.into_iter().filter(|(name, _)| is_content_name(name)).collect();
        names.sort_by(|one, other| natord::compare_ignore_case(&one.0, &other.0));
        names
    }
}

/// The name of one of [`Library::levels_in_order`].
pub fn level_name(file: &Option<Entry>) -> &str {
    file.as_ref().map_or(CLASSIC, |entry| &entry.name)
}

fn pick(entries: &[Entry], kind: &str, name: &str) -> Result<Entry, Problem> {
    let by_file = || find_by_name(entries, name, |entry| entry.file.rsplit('/').next().unwrap_or_default());
    let found = find_by_name(entries, name, |entry| &entry.name).or_else(by_file);
    found
        .cloned()
        .ok_or_else(|| Problem::wrong_call(unknown(kind, name, entries.iter().map(|entry| &entry.name))).about(name))
}
