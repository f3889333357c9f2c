//! `gridling solve`, and the proofs of `check --solve`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::check::targets::Target;
use super::progress::{ProgressLine, counted};
use crate::content::disk::{absolute, display_path, kept_as};
use crate::content::names::extension;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::text::{json_line, printable};
use crate::search::{self, Limits, Progress, Solution, Verdict};
use crate::session::{Printer, Session, play_file};
use crate::store::Store;

/// For each level, in `check --solve`.
pub const TIME_FOR_PROOF: Duration = Duration::from_secs(60);

/// All that may end a search early.
#[derive(Clone, Copy)]
pub struct SolveLimits {
    pub limits: Limits,
    pub time: Option<Duration>,
    /// Set by Ctrl+C.
    pub is_interrupted: &'static AtomicBool,
}

/// Keeps one search within its time, and shows its progress.
pub struct Watch {
    allowance: SolveLimits,
    began: Instant,
    line: ProgressLine,
}

impl Watch {
    pub fn start(allowance: SolveLimits) -> Self {
        Self { allowance, began: Instant::now(), line: ProgressLine::start() }
    }

    pub fn may_go_on(&mut self, progress: impl FnOnce() -> String) -> bool {
        self.line.show(progress);
        self.reason_to_stop().is_none()
    }

    pub fn reason_to_stop(&self) -> Option<String> {
        if self.allowance.is_interrupted.load(Ordering::Relaxed) {
            return Some("it was interrupted".into());
        }
        let time = self.allowance.time.filter(|time| self.began.elapsed() >= *time)?;
        Some(format!("the limit of {} s came first", time.as_secs_f64()))
    }
}

/// What `--json` prints for a level.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    verdict: &'static str,
    moves: Vec<String>,
    shortest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<f64>,
    states: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub struct Solver<'a, W> {
    pub allowance: SolveLimits,
    pub is_json: bool,
    pub store: &'a Store,
    pub out: &'a mut W,
}

impl<W: Write> Solver<'_, W> {
    /// Solves the level of `session`, or each level if that is a whole pack. Returns whether all are solved.
    pub fn run(&mut self, session: &Session, output: Option<&Path>) -> Result<io::Result<bool>, Problem> {
        let Some(levels) = levels_of_whole_pack(session) else {
            if let Some(path) =
                output.filter(|path| extension(&path.to_string_lossy()) != "play" && self.store.has(path))
            {
                return Err(Problem::wrong_call(format!(
                    "--output {}: that is no play file, so it is left alone",
                    display_path(path)
                )));
            }
            let solution = solve(session, self.allowance)?;
            let reported = self.report(session, None, &solution);
            if let (Some(path), Verdict::Solved) = (output, solution.verdict) {
                write_play_file(session, &solution.commands, path, self.store)?;
            }
            return Ok(reported);
        };
        if output.is_some() {
            let level = &session.spec().level;
            return Err(Problem::wrong_call(format!("a play file holds one level; name one, as in --level {level}:1")));
        }
        let mut are_all_solved = true;
        for level in levels {
            let spec = session.spec().clone().level(&level);
            let started = Session::start_with(session.rules().library(), spec, Printer::quiet());
            let solution = started.as_ref().map_err(Problem::clone).and_then(|own| solve(own, self.allowance));
            let solution = solution.unwrap_or_else(|problem| Solution::unknown(0, problem));
            match self.report(started.as_ref().unwrap_or(session), Some(&level), &solution) {
                Ok(is_solved) => are_all_solved &= is_solved,
                Err(error) => return Ok(Err(error)),
            }
            if self.allowance.is_interrupted.load(Ordering::Relaxed) {
                return Ok(Ok(false));
            }
        }
        Ok(Ok(are_all_solved))
    }

    pub fn count(&mut self, session: &Session, depth: usize) -> Result<io::Result<()>, Problem> {
        let mut watch = Watch::start(self.allowance);
        let describe = |progress: Progress| format!("counting: move {} of {depth}, {}", progress.moves, size(progress));
        let paths = search::count_watched(session, depth, self.allowance.limits, |progress| {
            watch.may_go_on(|| describe(progress))
        });
        let count = paths.map_err(|problem| watch.reason_to_stop().map_or(problem, Problem::new))?;
        drop(watch);
        let mut line = serde_json::json!({ "paths": count.paths });
        if session.spec().seed.is_none() && (count.has_met_chance || session.has_drawn()) {
            line["seed"] = session.seed().into();
        }
        Ok(writeln!(self.out, "{}", json_line(&line)))
    }

    fn report(&mut self, session: &Session, level: Option<&str>, solution: &Solution) -> io::Result<bool> {
        let seed = seed_that_matters(session, solution).filter(|_| session.spec().seed.is_none());
        let reason = solution.reason.as_ref().map(Problem::to_string);
        if let Some(fault) = solution.reason.as_ref().filter(|reason| self.is_json && reason.file.is_some()) {
            writeln!(io::stderr(), "{fault}").ok();
        }
        if self.is_json {
            let (verdict, moves) = (solution.verdict.name(), solution.moves());
            let line = Line {
                level,
                verdict,
                moves,
                shortest: solution.is_shortest,
                unique: solution.is_unique(),
                grade: solution.grade(),
                states: solution.states,
                seed,
                reason,
            };
            writeln!(self.out, "{}", json_line(&line))?;
        } else {
            let level = level.map(|level| printable(level) + ": ").unwrap_or_default();
            writeln!(self.out, "{level}{}", describe(solution, session))?;
            if level.is_empty() && !solution.commands.is_empty() {
                writeln!(self.out, "{}", solution.moves().join(", "))?;
            }
        }
        self.out.flush()?;
        Ok(solution.verdict == Verdict::Solved)
    }
}

/// Proves each level of `targets` that is a puzzle, and returns whether all can be won.
pub fn prove(targets: &[Target], allowance: SolveLimits, out: &mut impl Write) -> io::Result<bool> {
    let (mut solved, mut failed, mut passed_over) = (0, 0, Vec::new());
    for Target { library, spec, .. } in targets.iter().filter(|target| target.spec.mods.is_empty()) {
        // `check` has reported any that does not start.
        let Ok(session) = Session::start_with(library, spec.clone().seed(1), Printer::quiet()) else { continue };
        if let Some(why) = why_no_puzzle(&session) {
            let note = format!("{}: passed over, since {why}", printable(&spec.game));
            if !passed_over.contains(&note) {
                writeln!(out, "{note}")?;
                passed_over.push(note);
            }
            continue;
        }
        let solution = solve(&session, allowance).unwrap_or_else(|problem| Solution::unknown(0, problem));
        if solution.verdict == Verdict::Solved && solution.is_unique() != Some(false) {
            solved += 1;
            writeln!(out, "{}: {}", printable(&spec.describe()), describe(&solution, &session))?;
        } else {
            failed += 1;
            let file = session.rules().level_source().map(|source| format!("{}: ", source.name)).unwrap_or_default();
            writeln!(io::stderr(), "{file}{}: {}", printable(&spec.describe()), describe(&solution, &session))?;
        }
        if allowance.is_interrupted.load(Ordering::Relaxed) {
            return Ok(false);
        }
    }
    writeln!(out, "Solved {solved} of {}.", counted(solved + failed, "level"))?;
    Ok(failed == 0)
}

/// A game that declares nothing is taken for a puzzle unless its start or a first move draws a random number.
fn why_no_puzzle(session: &Session) -> Option<&'static str> {
    let (manifest, start) = (session.manifest(), session.snapshot());
    if manifest.search.has_turns() {
        Some("it is a game of turns")
    } else if !session.may_be_solved(start) {
        Some("it runs on timers")
    } else if manifest.search.has_redeal {
        Some("it has hidden information, so it is no puzzle")
    } else if manifest.search.is_declared {
        manifest.search.has_value.then_some("it has a `value`, so it is no puzzle")
    } else {
        session.begins_with_chance().then_some("it has chance in it, and no game.search")
    }
}

fn solve(session: &Session, allowance: SolveLimits) -> Result<Solution, Problem> {
    let mut watch = Watch::start(allowance);
    let describe = |progress: Progress| {
        format!(
            "solving {}: {} or more, {}",
            session.spec().describe(),
            counted(progress.moves, "move"),
            size(progress)
        )
    };
    let mut was_stopped = false;
    let mut solution = search::solve_watched(session, allowance.limits, |progress| {
        was_stopped = !watch.may_go_on(|| describe(progress));
        !was_stopped
    })?;
    if was_stopped {
        solution.reason = watch.reason_to_stop().map(Problem::new);
    }
    Ok(solution)
}

fn size(progress: Progress) -> String {
    format!("{}, {} MB", counted(progress.states, "position"), progress.bytes >> 20)
}

fn describe(solution: &Solution, session: &Session) -> String {
    let (moves, positions) = (counted(solution.commands.len(), "move"), counted(solution.states, "position"));
    let seed = seed_that_matters(session, solution).map(|seed| format!(" The seed is {seed}.")).unwrap_or_default();
    let verdict = match (solution.verdict, &solution.reason) {
        (Verdict::Solved, why) if session.manifest().logic.is_some() => match (solution.is_unique(), why) {
            (Some(true), _) => format!(
                "One solution{}.",
                solution.grade().map(|grade| format!(", of grade {grade}")).unwrap_or_default()
            ),
            (_, Some(why)) => format!("Solved, but maybe not in only one way: {why}."),
            _ => "Several solutions.".into(),
        },
        (Verdict::Unsolvable, _) if session.manifest().logic.is_some() => "No solution.".into(),
        (Verdict::Solved, None) if !solution.is_shortest => {
            format!("Solved in {moves}, but maybe not the fewest ({positions}).")
        }
        (Verdict::Solved, None) => format!("Solved in {moves}, the fewest possible ({positions})."),
        (Verdict::Solved, Some(why)) => format!("Solved in {moves}, but maybe not the fewest ({positions}): {why}."),
        (Verdict::Unsolvable, _) => {
            format!("Can't be solved: every position was tried ({positions}){}.", trusted(session))
        }
        (Verdict::Unknown, why) => {
            let why = why.as_ref().map(Problem::to_string).unwrap_or_default();
            format!("Unknown after {positions}: {why}{}.", search::advice_on_counter(session))
        }
    };
    verdict + &seed
}

/// What a proof rests on, to put after it.
fn trusted(session: &Session) -> String {
    let search = &session.manifest().search;
    let fields = [
        (search.lists_all_moves(), "`moves`"),
        (!search.ignore.is_empty(), "`ignore`"),
        (search.has_true_estimate(), "`estimate`"),
    ];
    let used: Vec<&str> = fields.into_iter().filter(|field| field.0).map(|field| field.1).collect();
    if used.is_empty() { String::new() } else { format!(", trusting game.search for {}", used.join(", ")) }
}

fn levels_of_whole_pack(session: &Session) -> Option<Vec<String>> {
    let (size, (name, number)) = (session.rules().pack_size()?, session.spec().level_and_number());
    number.is_none().then(|| (1..=size).map(|number| format!("{name}:{number}")).collect())
}

/// The seed, if the verdict may be another with another seed.
fn seed_that_matters(session: &Session, solution: &Solution) -> Option<u64> {
    (session.has_drawn() || solution.has_met_chance).then(|| session.seed())
}

fn write_play_file(session: &Session, commands: &[Command], path: &Path, store: &Store) -> Result<(), Problem> {
    let text = play_file::write(&session.spec().clone().seed(session.seed()), None, commands) + "expect status won\n";
    let written = store.write_output(&absolute(path), text.as_bytes());
    if let Some(copy) = written.map_err(|error| Problem::in_file(display_path(path), None, error.cause))? {
        writeln!(io::stderr(), "{}", kept_as(&copy)).ok();
    }
    Ok(())
}
