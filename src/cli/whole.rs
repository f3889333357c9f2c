//! Gridling's own commands.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand};

use super::failure::Failure;
use super::flags::{self, RunFlags, StyleFlags};
use super::searching::{self, GenerateFlags, LimitFlags, SolveFlags};
use crate::author::export::Export;
use crate::author::{check, export, install, new, solve, test};
use crate::console;
use crate::content::archive::{Archive, Cover, is_archive_name};
use crate::content::disk::{Folder, display_path, resolve_files};
use crate::content::library::{Library, Origin};
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::platform::desktop::{self, Environment};
use crate::play::{Capabilities, Launch, LaunchOptions, Surroundings};
use crate::session::Session;
use crate::session::play_file::PlayFile;

/// A host for grid games. With no command, it opens the window at the game picker.
#[derive(Parser)]
#[command(name = "gridling", version)]
struct Cli {
    /// The project folder, which holds scripts/ and levels/ [default: the current folder]
    #[arg(long, global = true, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    #[command(subcommand)]
    call: Option<Call>,
}

#[derive(Subcommand)]
enum Call {
    /// Open the window, straight into a run
    Play(RunArgs),
    /// Play with commands from standard input; no display is needed
    Console {
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        style: StyleFlags,
    },
    /// Watch a play file in the window
    Replay {
        /// A .play file
        file: PathBuf,
    },
    /// Run play files and their `expect` lines
    Test {
        /// Play files, or folders of them [default: tests/plays]
        paths: Vec<PathBuf>,
    },
    /// Load and exercise games, levels and mods, and report what is wrong
    Check {
        /// Files, folders or game names [default: everything]
        paths: Vec<PathBuf>,
        /// Also prove that each level of each puzzle can be won, in a minute at most unless --seconds says otherwise
        #[arg(long)]
        solve: bool,
        #[command(flatten)]
        limits: LimitFlags,
    },
    /// Find a shortest solution, or prove that there is none
    Solve {
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Make new levels by rearranging a level's map, or deal logic puzzles
    Generate {
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        flags: GenerateFlags,
    },
    /// Write a small working game, level or mod to start from
    #[command(subcommand)]
    New(New),
    /// Make one file to give away: FILE.html, FILE.exe, FILE.gridling, or a program for this system
    #[command(override_usage = "gridling export [OPTIONS] GAME FILE...\n       gridling export --all FILE...")]
    Export(ExportArgs),
    /// Add the games of an archive to your own
    Install {
        /// A .gridling file
        file: PathBuf,
        /// Replace files that differ; a copy is kept of each that you have edited
        #[arg(long)]
        force: bool,
    },
    /// List games, levels and mods, and where each comes from
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show wins and best scores, with a line for each level that has been played
    Scores {
        /// The game [default: every game]
        game: Option<String>,
        /// Print a line of JSON for each
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
enum New {
    /// A game, in scripts/NAME/
    Game {
        name: String,
        /// What to start from: clicking, moving, dragging or realtime, or a game to copy
        #[arg(long, value_name = "KIND|GAME", default_value = "moving")]
        like: String,
    },
    /// A level, in levels/GAME/
    Level { game: String, name: String },
    /// A mod, in scripts/GAME/mods/
    Mod { game: String, name: String },
}

#[derive(Args)]
struct RunArgs {
    /// The game, as `gridling list` names it, or a .gridling file
    game: String,
    /// Which game, in an archive that has several
    #[arg(value_name = "GAME_INSIDE")]
    inside: Option<String>,
    #[command(flatten)]
    flags: RunFlags,
}

#[derive(Args)]
struct ExportArgs {
    /// The game, then the files to write
    #[arg(required = true, value_name = "GAME FILE")]
    names: Vec<PathBuf>,
    /// Every game, with the picker; a page gets the studio too
    #[arg(long, conflicts_with_all = ["level", "mods"])]
    all: bool,
    /// Put the studio in the page, so that people can remix the game
    #[arg(long)]
    studio: bool,
    /// The level that it opens on
    #[arg(long, value_name = "NAME|FILE")]
    level: Option<String>,
    /// A mod that it opens with; may be repeated
    #[arg(long = "mod", value_name = "NAME|FILE")]
    mods: Vec<String>,
}

impl RunArgs {
    fn start(self, own: Environment) -> Result<Session, Problem> {
        let (environment, cover, wanted) = self.resolve(own)?;
        flags::session(&environment, &cover, wanted)
    }

    /// What there is to play, what it opens on by itself, and what is asked of it.
    fn resolve(self, own: Environment) -> Result<(Environment, Cover, LaunchOptions), Problem> {
        if is_archive_name(&self.game) && own.library.game(&self.game).is_err() {
            let archive = Archive::read(self.game.as_ref())?;
            let environment = Environment::of_archive(&archive, &own.store, Surroundings::Window);
            return Ok((environment, archive.cover, self.flags.wanted(self.inside)));
        }
        match self.inside {
            Some(extra) => Err(Problem::wrong_call(format!("unexpected `{extra}`; a level is named with --level"))),
            None => Ok((own, Cover::default(), self.flags.wanted(Some(self.game)))),
        }
    }
}

impl ExportArgs {
    /// What to export, and to which files.
    fn resolve(mut self) -> Result<(Export, Vec<PathBuf>), Problem> {
        if self.all {
            return Ok((Export { opens_on: None, has_studio: self.studio }, self.names));
        }
        let mut spec = RunSpec { mods: self.mods, ..RunSpec::new(&self.names.remove(0).to_string_lossy()) };
        if self.names.is_empty() {
            return Err(Problem::wrong_call("name a game and a file, as in `gridling export GAME game.html`"));
        }
        spec.level = self.level.unwrap_or(spec.level);
        resolve_files(&mut spec, ".".as_ref());
        Ok((Export { opens_on: Some(spec), has_studio: self.studio }, self.names))
    }
}

/// Whether the content was fine.
pub fn carry_out() -> Result<bool, Failure> {
    let cli = Cli::parse();
    let project = cli.dir.unwrap_or_else(|| ".".into());
    if !project.is_dir() && !matches!(cli.call, Some(Call::New(_))) {
        return Err(Problem::wrong_call(format!("--dir: {} is not a folder", display_path(&project))).into());
    }
    let store = desktop::locate_store();
    let library = Library::built_in().with_root(Origin::User, Folder::new(store.data_folder())).with_folder(project);
    let names = library.clone();
    let store = store.telling_games_apart(move |game| names.is_bundled(game));
    let own = || Environment { library: library.clone(), store: store.clone(), capabilities: Capabilities::whole() };
    let out = &mut io::BufWriter::new(io::stdout());
    match cli.call {
        None => {
            desktop::close_own_console();
            desktop::open_window(own(), Launch::Picker)?;
        }
        Some(Call::Play(run)) => {
            let (environment, cover, wanted) = run.resolve(own())?;
            flags::play(environment, &cover, wanted)?;
        }
        Some(Call::Replay { file }) => {
            let play = PlayFile::read(&file, &library)?;
            let session = Box::new(play.start(&library)?);
            play.warnings(&session).iter().try_for_each(|warning| writeln!(io::stderr(), "{warning}"))?;
            desktop::open_window(own(), Launch::Replay(session, play.commands().cloned().collect()))?;
        }
        Some(Call::Console { run, style }) => {
            let (environment, cover, wanted) = run.resolve(own())?;
            flags::console(&environment, &cover, wanted, &style)?;
        }
        Some(Call::Test { paths }) => {
            return Ok(test::run(&library, &test::find(&library, &paths)?, &mut io::stdout())?);
        }
        Some(Call::Check { paths, solve, limits }) => {
            let targets = check::find(&library, &paths)?;
            let is_fine = check::run(&targets, &store, &mut io::stdout())?.is_empty();
            let is_proved =
                !solve || solve::prove(&targets, limits.allowance(Some(solve::TIME_FOR_PROOF)), &mut io::stdout())?;
            return Ok(is_fine && is_proved);
        }
        Some(Call::Solve { run, flags }) => return searching::solve(&run.start(own())?, &flags, &store),
        Some(Call::Generate { run, flags }) => searching::generate(&run.start(own())?, &flags, &store)?,
        Some(Call::New(what)) => {
            let made = match what {
                New::Game { name, like } => new::game(&library, &store, &name, &like),
                New::Level { game, name } => new::level(&library, &store, &game, &name),
                New::Mod { game, name } => new::modification(&library, &store, &game, &name),
            }?;
            made.files.iter().try_for_each(|file| writeln!(out, "wrote {}", display_path(file)))?;
            writeln!(out, "Next, play it and edit it while it runs:\n  {}", made.next_command)?;
        }
        Some(Call::Export(arguments)) => {
            let ((wanted, files), players) = (arguments.resolve()?, desktop::locate_players(&store));
            let written = export::run(&library, &store, &players, wanted, &files, &mut io::stdout())?;
            written.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Some(Call::Install { file, force }) => {
            let lines = install::run(&Archive::read(&file)?, &store, force)?;
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Some(Call::List { json }) => console::list::print(&library, json, out)?,
        Some(Call::Scores { game, json }) => {
            let lines = console::scores::lines(&library, &store, game.as_deref())?;
            store.take_warnings().iter().try_for_each(|warning| writeln!(io::stderr(), "{warning}"))?;
            console::scores::print(&lines, json, out)?;
        }
        Some(Call::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridling", &mut script);
            out.write_all(&script)?;
        }
    }
    out.flush()?;
    Ok(true)
}
