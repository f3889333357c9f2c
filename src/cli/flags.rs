//! The flags that choose a run and a console's style, which an exported program takes too.

use std::io::{self, IsTerminal, Write};

use clap::Args;

use super::failure::Failure;
use crate::author::check::saved;
use crate::console::{self, Style};
use crate::content::archive::Cover;
use crate::content::disk::resolve_files;
use crate::content::library::{Library, SHARED};
use crate::model::problem::Problem;
use crate::model::run::spec::{CLASSIC, RunSpec, is_path};
use crate::platform::desktop::{self, Environment, SavedFiles};
use crate::play::{Launch, LaunchOptions};
use crate::session::Session;

#[derive(Args)]
pub struct RunFlags {
    /// A level's name or file, with :N after a pack
    #[arg(long, value_name = "NAME|FILE")]
    level: Option<String>,
    /// A mod's name or file; may be repeated
    #[arg(long = "mod", value_name = "NAME|FILE")]
    mods: Vec<String>,
    /// The seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Set one of the game's options; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
}

#[derive(Args)]
pub struct StyleFlags {
    /// Print one line of JSON at the start and one for each command
    #[arg(long)]
    json: bool,
    /// Leave the board out
    #[arg(long)]
    no_board: bool,
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.trim().to_owned(), value.to_owned())).ok_or("the form is KEY=VALUE")
}

impl RunFlags {
    pub fn wanted(self, game: Option<String>) -> LaunchOptions {
        let mods = (!self.mods.is_empty()).then_some(self.mods);
        LaunchOptions {
            game,
            level: self.level,
            mods,
            set: self.set,
            seed: self.seed.map(|seed| seed.to_string()),
            ..LaunchOptions::default()
        }
    }
}

/// `named` is the level that was typed.
fn start(library: &Library, mut spec: RunSpec, named: Option<&str>) -> Result<Session, Problem> {
    resolve_files(&mut spec, ".".as_ref());
    let session = Session::start(library, spec)?;
    let first = &session.spec().level;
    if named.is_some_and(|name| name.eq_ignore_ascii_case(CLASSIC) && !name.eq_ignore_ascii_case(first))
        && !is_path(first)
    {
        return Err(Problem::wrong_call(format!("this game has no level `{CLASSIC}`; its first is `{first}`")));
    }
    Ok(session)
}

pub fn play(environment: Environment, cover: &Cover, wanted: LaunchOptions) -> Result<(), Problem> {
    let named = wanted.level.clone();
    let opening =
        Launch::wanted(cover, &environment.library, wanted, |library, spec| start(library, spec, named.as_deref()))?;
    desktop::open_window(environment, opening)
}

pub fn session(environment: &Environment, cover: &Cover, wanted: LaunchOptions) -> Result<Session, Problem> {
    let named = wanted.level.clone();
    start(&environment.library, wanted.spec(cover, &environment.library)?, named.as_deref())
}

pub fn console(
    environment: &Environment,
    cover: &Cover,
    wanted: LaunchOptions,
    style: &StyleFlags,
) -> Result<(), Failure> {
    let session = session(environment, cover, wanted)?;
    let style = Style { is_json: style.json, shows_board: !style.no_board, prompts: io::stdin().is_terminal() };
    let out = &mut io::BufWriter::new(io::stdout());
    let mut saved_files = SavedFiles::from_now();
    let check = |run: &RunSpec, has_changed: bool| {
        let files =
            saved_files.take(environment.library.folders().flat_map(|root| [root.join(&run.game), root.join(SHARED)]));
        let is_due = environment.capabilities.has_tools && (has_changed || !files.is_empty());
        if is_due { saved::check(&environment.library, &files, Some(run), |_| true) } else { Vec::new() }
    };
    console::commands::run(session, &environment.store, style, check, io::stdin().lock(), out)?;
    Ok(out.flush()?)
}
