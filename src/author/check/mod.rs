//! `gridling check`: loads and exercises games, levels and mods, and reports what it finds.

pub mod exercise;
pub mod files;
pub mod layers;
pub mod memory;
pub mod random_play;
pub mod saved;
pub mod spelling;
pub mod targets;

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;

use super::progress::{ProgressLine, counted};
use crate::browser::IS_IN_PAGE;
use crate::content::disk::display_path;
use crate::content::library::Library;
use crate::model::fingerprint::fingerprint;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::search::STACK_BYTES;
use crate::session::{Printer, Rules, play_file};
use crate::store::Store;
use exercise::{Finding, exercise, shorten};
use files::{broken_assets, levels_of_no_game, unread_levels};
use targets::{Depth, Target};

pub use targets::{find, of_run};

pub(super) struct Tried {
    pub warnings: Vec<Problem>,
    /// With the run that met it.
    pub fault: Option<(RunSpec, Finding)>,
}

/// Returns the problems, once it has printed them. Play files that reproduce crashes go in the store's `crashes` folder.
pub fn run(targets: &[Target], store: &Store, out: &mut impl Write) -> io::Result<Vec<Problem>> {
    let (mut reported, mut warned): (Vec<Problem>, _) = (Vec::new(), Vec::new());
    for of_game in targets.chunk_by(|one, other| one.spec.game == other.spec.game) {
        let Target { library, spec, .. } = &of_game[0];
        for warning in [unread_levels(library, &spec.game), levels_of_no_game(library)].concat() {
            say_once(warning, &mut warned)?;
        }
        for problem in broken_assets(library, &spec.game) {
            say_once(problem, &mut reported)?;
        }
    }
    let mut progress = ProgressLine::start();
    try_on_every_core(targets, |done, Tried { warnings, fault }| {
        progress.show(|| format!("checking {} of {} ({})", done + 1, targets.len(), targets[done].spec.describe()));
        for warning in warnings {
            progress.clear();
            say_once(warning, &mut warned)?;
        }
        // One fault in a game would otherwise be reported for each of its levels.
        if let Some((spec, finding)) = fault
            && !reported.iter().any(|known| is_same_fault(known, &finding.problem))
        {
            progress.clear();
            report(&finding, &targets[done].library, &spec, store, &mut io::stderr())?;
            reported.push(*finding.problem);
        }
        Ok(())
    })?;
    progress.clear();
    let mods = targets.iter().filter(|target| !target.spec.mods.is_empty()).count();
    writeln!(
        out,
        "Checked {} and {}: {}.",
        counted(targets.len() - mods, "level"),
        counted(mods, "mod"),
        counted(reported.len(), "problem")
    )?;
    Ok(reported)
}

/// Gives `take` each target's number and result, in order.
fn try_on_every_core(targets: &[Target], mut take: impl FnMut(usize, Tried) -> io::Result<()>) -> io::Result<()> {
    if IS_IN_PAGE {
        return targets.iter().enumerate().try_for_each(|(at, target)| take(at, try_target(target)));
    }
    let cores = thread::available_parallelism().map_or(1, usize::from).min(targets.len());
    thread::scope(|scope| {
        let mut results = Vec::new();
        for core in 0..cores {
            let (sender, receiver) = mpsc::channel();
            let share = targets.iter().skip(core).step_by(cores);
            let work = move || _ = share.map(try_target).try_for_each(|tried| sender.send(tried).ok());
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            results.push(receiver);
        }
        (0..targets.len()).try_for_each(|at| take(at, results[at % cores].recv().map_err(io::Error::other)?))
    })
}

pub(super) fn try_target(target: &Target) -> Tried {
    let (seeds, length) = match target.depth {
        Depth::Start => (1, 0),
        Depth::Brief => (1, 20),
        Depth::Thorough => (3, 80),
    };
    let rules =
        (target.depth == Depth::Thorough).then(|| Rules::load_with(&target.library, &target.spec, Printer::quiet()));
    let mut warnings = rules.and_then(|rules| rules.ok()?.unknown_calls().ok()).unwrap_or_default();
    let fault = (1..=seeds).map(|seed| target.spec.clone().seed(seed)).find_map(|spec| {
        let printer = Printer::quiet();
        let finding = exercise(&target.library, &spec, length, &printer).err();
        warnings.extend(printer.warnings.take());
        Some((spec, finding?))
    });
    Tried { warnings, fault }
}

pub fn is_same_fault(one: &Problem, other: &Problem) -> bool {
    (&one.file, one.line) == (&other.file, other.line) && (one.line.is_some() || one.message == other.message)
}

fn say_once(problem: Problem, said: &mut Vec<Problem>) -> io::Result<()> {
    if !said.contains(&problem) {
        writeln!(io::stderr(), "{problem}")?;
        said.push(problem);
    }
    Ok(())
}

fn report(finding: &Finding, library: &Library, spec: &RunSpec, store: &Store, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", finding.problem)?;
    if let Some(line) = &finding.problem.source_line {
        writeln!(out, "    | {line}")?;
    }
    let Some(commands) = &finding.commands else { return Ok(()) };
    let text = play_file::write(spec, None, &shorten(library, spec, commands.clone(), &finding.problem));
    let path = store.data_folder().join("crashes").join(format!("{}-{}.play", spec.game, &fingerprint([&*text])[..8]));
    match store.write_output(&path, text.as_bytes()) {
        Ok(_) => writeln!(out, "  This play file reproduces it: {}", display_path(&path))?,
        Err(error) => writeln!(out, "  This play file reproduces it ({error}):")?,
    }
    text.lines().try_for_each(|line| writeln!(out, "    {line}"))
}
