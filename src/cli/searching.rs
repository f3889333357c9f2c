//! The flags of `solve`, `generate` and `check --solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::failure::Failure;
use crate::author::check::spelling::check_spelling;
use crate::author::generate::{self, GenerateRequest};
use crate::author::solve::{SolveLimits, Solver};
use crate::platform::desktop;
use crate::search::Limits;
use crate::session::Session;
use crate::store::Store;

#[derive(Args)]
pub struct LimitFlags {
    /// Stop after this many positions
    #[arg(long, value_name = "N", value_parser = positive)]
    states: Option<usize>,
    /// Stop after this long
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The memory for positions, up to 16000 [default: 2000]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=16_000))]
    memory: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<usize>,
}

#[derive(Args)]
pub struct SolveFlags {
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// Write the solution as a play file
    #[arg(long, value_name = "FILE.play")]
    output: Option<PathBuf>,
    /// Count the move sequences of this length instead
    #[arg(long, value_name = "DEPTH", conflicts_with = "output")]
    count: Option<usize>,
}

#[derive(Args)]
pub struct GenerateFlags {
    /// The fewest moves that each level must need; a logic puzzle takes --set difficulty=… instead
    #[arg(long, value_name = "N", value_parser = positive)]
    moves: Option<usize>,
    /// How many levels to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive)]
    levels: usize,
    /// A .toml file for one level, or a .lua file for a pack
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    limits: LimitFlags,
}

fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("it must be a whole number, 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("it must be a number of seconds")
}

impl LimitFlags {
    /// From now on, Ctrl+C only ends the search.
    pub fn allowance(&self, usual_time: Option<Duration>) -> SolveLimits {
        let usual = Limits::default();
        let limits = usual
            .states(self.states.unwrap_or(usual.states))
            .megabytes(self.memory.unwrap_or(usual.megabytes))
            .threads(self.threads.unwrap_or(usual.threads));
        SolveLimits { limits, time: self.seconds.or(usual_time), is_interrupted: desktop::catch_interruption() }
    }
}

/// Whether every level was solved.
pub fn solve(session: &Session, flags: &SolveFlags, store: &Store) -> Result<bool, Failure> {
    warn(session);
    let mut solver =
        Solver { allowance: flags.limits.allowance(None), is_json: flags.json, store, out: &mut io::stdout() };
    Ok(match flags.count {
        Some(depth) => solver.count(session, depth)?.map(|()| true)?,
        None => solver.run(session, flags.output.as_deref())??,
    })
}

pub fn generate(session: &Session, flags: &GenerateFlags, store: &Store) -> Result<(), Failure> {
    warn(session);
    let order = GenerateRequest { moves: flags.moves, levels: flags.levels, output: &flags.output };
    let delivery = generate::run(session, &order, flags.limits.allowance(None), store)?;
    delivery.lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?;
    delivery.shortfall.map_or(Ok(()), |problem| Err(problem.into()))
}

/// A misspelt `game.search` would only make the search slow, with no word of why.
fn warn(session: &Session) {
    let slip = check_spelling(session).err();
    for warning in slip.into_iter().chain(session.take_warnings()) {
        writeln!(io::stderr(), "{warning}").ok();
    }
}
