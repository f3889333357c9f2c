//! Says what `check` would about files that have just been saved. It prints nothing and writes nothing.

use std::path::{Path, PathBuf};

use super::files::{broken_assets, levels_of_no_game, unread_levels};
use super::targets::{Depth, Target, of_content};
use super::{Tried, is_same_fault, try_target};
use crate::content::library::{Library, SHARED};
use crate::content::names::is_content_name;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;

/// `run` is the one being played, and goes first. `tell` gets all that is found so far after each step, and returns
/// whether to go on.
pub fn check(
    library: &Library,
    files: &[PathBuf],
    run: Option<&RunSpec>,
    tell: impl FnMut(&[Problem]) -> bool,
) -> Vec<Problem> {
    let mut report = Report { found: Vec::new(), faults: Vec::new(), tell };
    let own = run.map(|spec| Target { library: library.clone(), spec: spec.clone(), depth: Depth::Thorough });
    if own.is_none_or(|target| report.try_run(&target)) {
        _ = places_of(library, files).iter().all(|place| report.try_place(library, place));
    }
    report.found
}

/// Its methods return whether to go on.
struct Report<T> {
    found: Vec<Problem>,
    faults: Vec<Problem>,
    tell: T,
}

impl<T: FnMut(&[Problem]) -> bool> Report<T> {
    fn add(&mut self, new: impl IntoIterator<Item = Problem>) -> bool {
        for problem in new {
            if !self.found.contains(&problem) {
                self.found.push(problem);
            }
        }
        (self.tell)(&self.found)
    }

    fn try_run(&mut self, target: &Target) -> bool {
        let Tried { warnings, fault } = try_target(target);
        let Some((_, finding)) = fault else { return self.add(warnings) };
        let (fault, is_crash) = (*finding.problem, finding.commands.is_some());
        let is_known = self.faults.iter().any(|known| is_same_fault(known, &fault));
        self.faults.push(fault.clone());
        // Every level would meet a crash in a rule, and a runaway rule takes a second each time.
        self.add((!is_known).then_some(fault).into_iter().chain(warnings)) && !is_crash
    }

    fn try_place(&mut self, library: &Library, place: &[String]) -> bool {
        let parts: Vec<&str> = place.iter().map(String::as_str).collect();
        let Some(&game) = parts.get(1) else { return true };
        if game != SHARED && library.game_names().iter().all(|known| known != game) {
            return self.add(levels_of_no_game(library));
        }
        self.add([broken_assets(library, game), unread_levels(library, game)].concat())
            && of_content(library, &parts).iter().all(|target| self.try_run(target))
    }
}

/// The parts of each file's path in the content tree. Any script of a game stands for the whole game.
fn places_of(library: &Library, files: &[PathBuf]) -> Vec<Vec<String>> {
    let place = |file: &PathBuf| {
        let file = std::path::absolute(file).ok()?;
        let root = library.folders().find(|folder| file.starts_with(folder))?;
        let parts = file.strip_prefix(root.parent().unwrap_or(Path::new(""))).ok()?.iter();
        let mut parts: Vec<String> = parts.map(|part| part.to_string_lossy().into()).collect();
        let is_content = parts.iter().all(|part| is_content_name(part));
        if parts[0] == "scripts" && parts.get(2).is_none_or(|part| part != "mods") {
            parts.truncate(2);
        }
        is_content.then_some(parts)
    };
    let mut places: Vec<Vec<String>> = files.iter().filter_map(place).collect();
    places.sort();
    places.dedup();
    places
}
