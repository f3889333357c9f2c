//! The flags that choose a run and a console's style, which an exported program takes too.

use std::io::{self, IsTerminal, Write};

use clap::Args;

use super::failure::Failure;
use crate::console::{self, Style};
use crate::content::archive::Cover;
use crate::content::disk::resolve_files;
use crate::content::library::Library;
use crate::model::problem::Problem;
use crate::model::spec::RunSpec;
use crate::platform::desktop::{self, Seat};
use crate::play::{Opening, Wanted};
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
    pub fn wanted(self, game: Option<String>) -> Wanted {
        let mods = (!self.mods.is_empty()).then_some(self.mods);
        Wanted { game, level: self.level, mods, set: self.set, seed: self.seed.map(|seed| seed.to_string()) }
    }
}

fn start(library: &Library, mut spec: RunSpec) -> Result<Session, Problem> {
    resolve_files(&mut spec, ".".as_ref());
    Session::start(library, spec)
}

pub fn play(seat: Seat, cover: &Cover, wanted: Wanted) -> Result<(), Problem> {
    let opening = Opening::wanted(cover, &seat.library, wanted, start)?;
    desktop::open_window(seat, opening)
}

pub fn session(seat: &Seat, cover: &Cover, wanted: Wanted) -> Result<Session, Problem> {
    start(&seat.library, wanted.spec(cover, &seat.library)?)
}

pub fn console(seat: &Seat, cover: &Cover, wanted: Wanted, style: &StyleFlags) -> Result<(), Failure> {
    let session = session(seat, cover, wanted)?;
    let style = Style { is_json: style.json, shows_board: !style.no_board, prompts: io::stdin().is_terminal() };
    let out = &mut io::BufWriter::new(io::stdout());
    console::commands::run(session, &seat.store, style, io::stdin().lock(), out)?;
    Ok(out.flush()?)
}
