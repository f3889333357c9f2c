//! The studio's project. It is a folder in Emscripten's file system in memory, so the tools work on it as they do on a
//! disk. The page keeps it in step with the editor, and stores it.

use std::fs;
use std::io;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::browser::{fetch, tell};
use crate::content::archive::link::Link;
use crate::content::archive::{Archive, Contents, Cover};
use crate::content::emoji::EmojiArt;
use crate::content::library::Library;
use crate::model::frame::colour::Colour;
use crate::model::problem::Problem;

pub const FOLDER: &str = "/project";

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProjectCall {
    /// Leaves the folder empty.
    Clear,
    /// With the call's data.
    Write(String),
    Remove(String),
    /// Gives the page its own games' files, and replies with their cover.
    OwnFiles,
    /// The same for the archive of this name, which is the call's data.
    Unpack(String),
    /// The same for a link, but the reply is the files that it removes.
    LinkFiles(String),
    /// Replies with an archive. Each file has a name there, and one in the folder.
    Pack(Cover, Vec<(String, String)>),
    /// Replies with each colour's red, green, blue and alpha in the light theme and in the dark.
    Colours(Vec<String>),
}

/// With the art that `own` has.
pub fn library(own: &Archive) -> Library {
    Library::empty(own.library(EmojiArt::default()).emoji().clone()).with_folder(FOLDER)
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// A folder goes with its last file, as it does in the editor.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)?;
    path.ancestors().skip(1).take_while(|folder| *folder != Path::new(FOLDER)).try_for_each(fs::remove_dir).ok();
    Ok(())
}

fn clear() -> io::Result<()> {
    // The current folder can't be removed. Messages name files from it.
    std::env::set_current_dir("/")?;
    fs::remove_dir_all(FOLDER).ok();
    fs::create_dir(FOLDER)?;
    std::env::set_current_dir(FOLDER)
}

fn give_files<'a>(files: impl IntoIterator<Item = (&'a String, &'a Vec<u8>)>) {
    files.into_iter().for_each(|(file, bytes)| tell("replyFile", json!(file), bytes));
}

pub fn answer(own: &Archive, call: ProjectCall) -> Result<Json, Problem> {
    let (folder, data) = (Path::new(FOLDER), || fetch("data").map_err(Problem::new));
    let at = |file: &str, error: io::Error| Problem::in_file(file, None, error);
    match call {
        ProjectCall::Clear => clear().map_err(Problem::new)?,
        ProjectCall::Write(file) => write(&folder.join(&file), &data()?).map_err(|error| at(&file, error))?,
        ProjectCall::Remove(file) => _ = remove(&folder.join(file)),
        ProjectCall::OwnFiles => {
            give_files(own.contents());
            return Ok(json!(own.cover));
        }
        ProjectCall::Unpack(name) => {
            let archive = Archive::unpack(&name, &data()?)?;
            give_files(archive.contents());
            return Ok(json!(archive.cover));
        }
        ProjectCall::LinkFiles(text) => {
            let changes = Link::decode(&text).map_err(Problem::new)?.changes;
            give_files(changes.iter().filter_map(|(file, bytes)| Some((file, bytes.as_ref()?))));
            return Ok(changes.into_iter().filter(|(_, bytes)| bytes.is_none()).map(|(file, _)| file).collect());
        }
        ProjectCall::Pack(cover, files) => {
            let read = |(name, file): (String, String)| {
                Ok((name, fs::read(folder.join(&file)).map_err(|error| at(&file, error))?))
            };
            let contents: Contents = files.into_iter().map(read).collect::<Result<_, Problem>>()?;
            tell("replyData", Json::Null, &Archive::new("the project", cover, contents)?.pack().map_err(Problem::new)?);
        }
        ProjectCall::Colours(names) => {
            let both =
                |name: &String| Colour::parse(name).map_or(Json::Null, |colour| json!([colour.light, colour.dark]));
            return Ok(names.iter().map(both).collect());
        }
    }
    Ok(Json::Null)
}
