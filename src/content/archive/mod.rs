//! A `.gridling` file: a zip of games and all that they need. `docs/sharing.md` describes the format.

pub mod icon;
pub mod joined;
pub mod licences;
pub mod link;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::disk::{display_path, read_named};
use super::emoji::{self, EmojiArt};
use super::files::Files;
use super::library::{Library, Origin};
use super::memory;
use super::names::{extension, is_content_name};
use super::source::Source;
use crate::model::fingerprint::fingerprint;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::spec::{CLASSIC, is_path};

pub const EXTENSION: &str = "gridling";
const FORMAT: u64 = 1;
const COVER: &str = "gridling.toml";

pub type Contents = BTreeMap<String, Vec<u8>>;

/// What an archive is called, and what it opens on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cover {
    pub title: String,
    /// `None` opens on the picker.
    pub game: Option<String>,
    pub level: Option<String>,
    pub mods: Vec<String>,
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

#[derive(Clone, Debug)]
pub struct Archive {
    pub cover: Cover,
    /// What messages call it.
    name: String,
    contents: Arc<Contents>,
}

pub fn is_archive_name(name: &str) -> bool {
    extension(name) == EXTENSION
}

impl Cover {
    pub fn level(&self) -> &str {
        self.level.as_deref().unwrap_or(CLASSIC)
    }

    /// Names the place of its players' data. It is the same for each new version of a game, and tells
    /// apart two games of one name that share a site.
    pub fn identity(&self) -> String {
        format!("{}-{}", self.game.as_deref().unwrap_or("all"), &fingerprint([&*self.title])[..8])
    }
}

impl Archive {
    pub fn new(name: &str, cover: Cover, contents: Contents) -> Result<Self, Problem> {
        check_size(contents.len(), contents.values().map(|bytes| bytes.len() as u64))
            .map_err(|cause| Problem::in_file(name, None, cause))?;
        Ok(Self { cover, name: name.to_owned(), contents: Arc::new(contents) })
    }

    pub fn read(file: &Path) -> Result<Self, Problem> {
        Self::unpack(&display_path(file), &read_named(file, limits::ARCHIVE_BYTES)?)
    }

    /// Reads and checks all of it, so that nothing goes wrong later.
    pub fn unpack(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let refuse = |cause: String| Problem::in_file(name, None, cause);
        let mut contents = unzip(bytes).map_err(refuse)?;
        let cover = contents
            .remove(COVER)
            .ok_or_else(|| refuse(format!("is no Gridling archive: it has no {COVER} at its top")))?;
        let cover = read_cover(&Source::decode(format!("{name}/{COVER}"), None, &cover))?;
        let archive = Self::new(name, cover, contents)?;
        let games = archive.library(EmojiArt::default()).game_names();
        match &archive.cover.game {
            Some(game) if !games.contains(game) => Err(refuse(format!("is damaged: it lacks its game, `{game}`"))),
            None if games.is_empty() => Err(refuse("is damaged: it holds no game".into())),
            _ => Ok(archive),
        }
    }

    /// The same files always give the same bytes.
    pub fn pack(&self) -> io::Result<Vec<u8>> {
        self.zip(SimpleFileOptions::DEFAULT.compression_level(Some(9)))
    }

    /// A zip of stored files, gzipped whole. That is smaller, and a browser unpacks it quickly by itself.
    pub fn pack_for_page(&self) -> io::Result<Vec<u8>> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(&self.zip(SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored))?)?;
        packer.finish()
    }

    fn zip(&self, options: SimpleFileOptions) -> io::Result<Vec<u8>> {
        let cover = format!("format = {FORMAT}\n{}", toml::to_string(&self.cover).map_err(io::Error::other)?);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(COVER, options)?;
        zip.write_all(cover.as_bytes())?;
        for (file, bytes) in &*self.contents {
            zip.start_file(file, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    pub fn with_files(mut self, files: Contents) -> Self {
        Arc::make_mut(&mut self.contents).extend(files);
        self
    }

    /// Its games, and nothing that is built in but the art in `other_emoji`.
    pub fn library(&self, other_emoji: EmojiArt) -> Library {
        let art = |(file, svg): (&String, &Vec<u8>)| Some((emoji::in_file(file)?, String::from_utf8_lossy(svg).into()));
        let art = other_emoji.carrying(self.contents.iter().filter_map(art));
        Library::empty(art).with_root(Origin::BuiltIn, self.clone())
    }
}

impl Files for Archive {
    fn has(&self, file: &str) -> bool {
        self.contents.contains_key(file)
    }

    fn read(&self, file: &str, most: usize) -> Result<Cow<'static, [u8]>, Problem> {
        memory::read(&self.contents, file, most).map_err(|cause| Problem::in_file(self.describe(file), None, cause))
    }

    fn children(&self, folder: &str) -> Vec<String> {
        memory::children(&self.contents, folder)
    }

    fn describe(&self, file: &str) -> String {
        format!("{}/{file}", self.name)
    }
}

fn check_size(files: usize, sizes: impl Iterator<Item = u64>) -> Result<(), String> {
    if files > limits::ARCHIVE_FILES {
        return Err(format!("holds more than the limit of {} files", limits::ARCHIVE_FILES));
    }
    if sizes.fold(0, u64::saturating_add) > limits::ARCHIVE_BYTES as u64 {
        return Err(format!("is too large: unpacked, it is over the limit of {} MiB", limits::ARCHIVE_BYTES >> 20));
    }
    Ok(())
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged, or is no Gridling archive ({cause})")
}

fn unzip(bytes: &[u8]) -> Result<Contents, String> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let count = zip.len();
    check_size(count, (0..count).filter_map(|at| Some(zip.by_index_raw(at).ok()?.size())))?;
    let mut contents = Contents::new();
    for at in 0..count {
        let entry = zip.by_index(at).map_err(damaged)?;
        let (file, size) = (String::from_utf8_lossy(entry.name_raw()).into_owned(), entry.size());
        let leads_out = file.starts_with('/') || file.contains(['\\', ':']) || file.split('/').any(|part| part == "..");
        if leads_out || entry.is_symlink() {
            return Err(format!("names a path outside itself, `{file}`"));
        }
        // Packing by hand leaves entries for folders, and a system's hidden files.
        if !file.split('/').all(is_content_name) {
            continue;
        }
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(format!("{file}: {error}")))?;
        if bytes.len() as u64 != size {
            return Err(damaged(format!("{file} is not of the size that it says")));
        }
        contents.insert(file, bytes);
    }
    if let Some(both) = contents.keys().find(|file| is_folder(&contents, file)) {
        return Err(damaged(format!("{both} is both a file and a folder")));
    }
    Ok(contents)
}

fn is_folder(contents: &Contents, name: &str) -> bool {
    let folder = format!("{name}/");
    contents.range(folder.clone()..).next().is_some_and(|(file, _)| file.starts_with(folder.as_str()))
}

fn read_cover(source: &Source) -> Result<Cover, Problem> {
    let unreadable = |error: toml::de::Error| {
        let line = error.span().and_then(|span| source.text.get(..span.start)).map(|read| read.split('\n').count());
        source.problem(line, error.message())
    };
    let Version { format } = toml::from_str(&source.text).map_err(unreadable)?;
    if format > FORMAT {
        let cause =
            format!("is too new: it has format {format}, and this Gridling reads {FORMAT}. Get a newer Gridling");
        return Err(source.problem(None, cause));
    }
    let cover: Cover = toml::from_str(&source.text).map_err(unreadable)?;
    match cover.level.iter().chain(&cover.mods).find(|name| is_path(name)) {
        Some(path) => Err(source.problem(source.line_of(&[path]), format!("names a path outside itself, `{path}`"))),
        None => Ok(cover),
    }
}
