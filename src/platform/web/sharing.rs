//! Makes links, and follows those that carry files or moves.

use serde_json::{Value as Json, json};

use crate::content::archive::link::{self, Link};
use crate::content::archive::{Archive, Cover};
use crate::content::emoji::EmojiArt;
use crate::content::library::Library;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::play::{Launch, LaunchOptions};
use crate::session::play_file;

const TOO_LARGE: &str = "This is too large for a link. Export a page instead";

/// The page's games as the link changes them, and its run.
pub fn follow(own: &Archive, text: &str) -> Result<(Archive, Launch), Problem> {
    let Link { play, changes } = Link::decode(text).map_err(Problem::new)?;
    let mut archive = own.clone().changed_by(&changes);
    let opening = Launch::of_link(&archive.library(EmojiArt::default()), &play)?;
    if let Launch::Run(session) | Launch::Resume(session) = &opening {
        archive.cover =
            Cover { game: Some(session.spec().game.clone()), title: archive.cover.title, ..Cover::default() };
    }
    Ok((archive, opening))
}

/// The fields of a link to the start of a run. They are plain if the page has the same files.
pub fn to_start(own: &Archive, library: &Library, run: LaunchOptions) -> Result<Json, Problem> {
    let game = run.game.clone().unwrap_or_default();
    if link::changes(own, library, &game)?.is_empty() {
        let mods = run.mods.clone().filter(|mods| !own.cover.mods.is_empty() || !mods.is_empty());
        return Ok(json!(LaunchOptions { game: own.cover.game.is_none().then_some(game), mods, ..run }));
    }
    let first = run.first.as_deref().map(Command::parse).transpose().map_err(Problem::new)?;
    to_play(own, library, &game, play_file::write(&run.spec(&own.cover, library)?, None, first.as_slice()))
}

/// The same for where a play file of `game` ends.
pub fn to_play(own: &Archive, library: &Library, game: &str, play: String) -> Result<Json, Problem> {
    let link = Link { play, changes: link::changes(own, library, game)? };
    Ok(json!({ "share": link.encode().map_err(|_| Problem::new(TOO_LARGE))? }))
}
