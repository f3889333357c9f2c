//! The command line of a game that was exported as a program.

use std::io::{self, Write};

use clap::{Args, Parser, Subcommand};

use super::failure::Failure;
use super::flags::{self, RunFlags, StyleFlags};
use crate::content::archive::{Archive, licences};
use crate::platform::desktop::{self, Environment};

/// A game made with Gridling. With no command, it opens its window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(flatten)]
    run: Run,
    #[command(subcommand)]
    call: Option<Call>,
}

#[derive(Subcommand)]
enum Call {
    /// Open the window
    Play(Run),
    /// Play with commands from standard input; no display is needed
    Console {
        #[command(flatten)]
        run: Run,
        #[command(flatten)]
        style: StyleFlags,
    },
    /// Print the licences of what this program holds
    #[command(alias = "licenses")]
    Licences,
}

#[derive(Args)]
struct Run {
    /// Which game, in a program that has several
    game: Option<String>,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn carry_out(archive: &Archive) -> Result<(), Failure> {
    let Cli { run, call } = Cli::parse();
    let environment = Environment::of_program(archive, &desktop::locate_store());
    match call.unwrap_or(Call::Play(run)) {
        Call::Play(run) => {
            desktop::close_own_console();
            flags::play(environment, &archive.cover, run.flags.wanted(run.game))?;
        }
        Call::Console { run, style } => {
            flags::console(&environment, &archive.cover, run.flags.wanted(run.game), &style)?
        }
        Call::Licences => {
            for (covered, text) in licences::of(&environment.capabilities.notices) {
                writeln!(io::stdout(), "== {covered}\n\n{text}")?;
            }
        }
    }
    Ok(())
}
