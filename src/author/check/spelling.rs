//! A misspelt declaration is legal, since `game` may hold anything, but it is never what was meant.

use crate::model::manifest::{DECLARATIONS, EXTRA_DECLARATIONS};
use crate::model::problem::Problem;
use crate::model::run::spec::CLASSIC;
use crate::model::text::{did_you_mean, nearest};
use crate::session::Session;

/// The slip, if there is one. A name that may as well be a game's own data gets only a warning.
pub fn check_spelling(session: &Session) -> Result<(), Problem> {
    let (rules, manifest) = (session.rules(), session.manifest());
    let names: Vec<String> = rules.data_names().into_iter().chain(rules.rule_names().iter().cloned()).collect();
    let sources = rules.sources();
    check_search(session);
    check_level_order(session);
    for name in names.iter().filter(|name| !DECLARATIONS.contains(&name.as_str()) && manifest.action(name).is_none()) {
        let written = format!("game.{name}");
        if sources.iter().map(|source| source.text.matches(&written).count()).sum::<usize>() != 1 {
            continue;
        }
        let is_slip = |meant: &&str| strsim::osa_distance(name, meant) == 1;
        let is_missing = |meant: &&str| names.iter().all(|name| name != meant);
        let unused = |start: &str, advice: String| {
            rules.problem_near(&[&written], format!("{start}{written} is never used; {advice}"))
        };
        if let Some(meant) = nearest(name, DECLARATIONS).filter(is_slip).filter(is_missing) {
            return Err(unused("", format!("did you mean `{meant}`?")));
        }
        // A rule may be named in a string, as a timer's is.
        let is_named_once =
            || sources.iter().map(|source| source.text.matches(name.as_str()).count()).sum::<usize>() == 1;
        let rule_names = rules.rule_names().iter().map(String::as_str).filter(|rule| !DECLARATIONS.contains(rule));
        let near_rules =
            rule_names.filter(|rule| is_slip(rule) && !name.ends_with(char::is_numeric) && is_named_once());
        for meant in DECLARATIONS.into_iter().chain(EXTRA_DECLARATIONS).filter(is_slip).chain(near_rules) {
            session.printer().warn(unused("warning: ", format!("did you mean `{meant}`?")));
        }
    }
    Ok(())
}

fn check_level_order(session: &Session) {
    let manifest = session.manifest();
    let files = session.library().levels(&session.spec().game, &manifest.formats);
    let known = || files.iter().map(|file| file.name.as_str()).chain([CLASSIC]);
    for name in manifest.level_order.iter().flatten().filter(|name| !known().any(|own| own.eq_ignore_ascii_case(name)))
    {
        let message = format!("warning: game.levels lists `{name}`, which is no level{}", did_you_mean(name, known()));
        session.printer().warn(session.rules().problem_near(&["game.levels", name], message));
    }
}

fn check_search(session: &Session) {
    let (rules, search) = (session.rules(), &session.manifest().search);
    let warn = |word: &str, message: String| {
        session.printer().warn(rules.problem_near(&["game.search", word], format!("warning: {message}")));
    };
    let sources = rules.sources();
    for key in search.ignore.iter().chain(&search.stale.ignore) {
        let (name, state) = (key.to_string(), session.snapshot().state.as_table());
        let is_mentioned = sources.iter().any(|source| source.text.contains(&format!("state.{name}")));
        if name.contains('.') || !(is_mentioned || state.is_some_and(|state| state.get(key).is_some())) {
            warn(&name, format!("game.search.ignore lists `{name}`, which is no key of `state`"));
        }
    }
}
