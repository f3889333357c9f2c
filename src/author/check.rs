//! `gridling check`: loads and exercises games, levels and mods, and reports what it finds.

use std::io::{self, Write};

use super::belongings::{broken_assets, levels_of_no_game, unread_levels};
use super::exercise::{Finding, exercise};
use super::progress::{ProgressLine, counted};
use super::targets::{Depth, Target};
use crate::content::disk::display_path;
use crate::model::problem::Problem;
use crate::model::record::fingerprint;
use crate::model::spec::RunSpec;
use crate::session::{Printer, play_file};
use crate::store::Store;

pub use super::targets::{find, of_run};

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
    for (done, target) in targets.iter().enumerate() {
        let (seeds, length) = match target.depth {
            Depth::Start => (1, 0),
            Depth::Brief => (1, 20),
            Depth::Thorough => (3, 80),
        };
        for spec in (1..=seeds).map(|seed| target.spec.clone().seed(seed)) {
            progress.show(|| format!("checking {} of {} ({})", done + 1, targets.len(), spec.describe()));
            let printer = Printer::quiet();
            let exercised = exercise(&target.library, &spec, length, &printer);
            for warning in printer.warnings.take() {
                progress.clear();
                say_once(warning, &mut warned)?;
            }
            let Err(finding) = exercised else { continue };
            // One fault in a game would otherwise be reported for each of its levels.
            let problem = &finding.problem;
            let is_same = |known: &Problem| {
                (&known.file, known.line) == (&problem.file, problem.line)
                    && (problem.line.is_some() || known.message == problem.message)
            };
            if !reported.iter().any(is_same) {
                progress.clear();
                report(&finding, &spec, store, &mut io::stderr())?;
                reported.push(*finding.problem);
            }
            break;
        }
    }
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

fn say_once(problem: Problem, said: &mut Vec<Problem>) -> io::Result<()> {
    if !said.contains(&problem) {
        writeln!(io::stderr(), "{problem}")?;
        said.push(problem);
    }
    Ok(())
}

fn report(finding: &Finding, spec: &RunSpec, store: &Store, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", finding.problem)?;
    if let Some(line) = &finding.problem.source_line {
        writeln!(out, "    | {line}")?;
    }
    let Some(commands) = &finding.commands else { return Ok(()) };
    let text = play_file::write(spec, None, commands);
    let path = store.data_folder().join("crashes").join(format!("{}-{}.play", spec.game, &fingerprint([&*text])[..8]));
    match store.write_text(&path, &text) {
        Ok(()) => writeln!(out, "  This play file reproduces it: {}", display_path(&path))?,
        Err(error) => writeln!(out, "  This play file reproduces it ({error}):")?,
    }
    text.lines().try_for_each(|line| writeln!(out, "    {line}"))
}
