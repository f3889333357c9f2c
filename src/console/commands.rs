//! Reads the console's lines, and carries out those that only the console has.

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::lines::Lines;
use super::report::{self, Line, Reply, Style};
use crate::content::disk::{display_path, kept_as};
use crate::model::encoding;
use crate::model::manifest::search::{HELPED, Strength};
use crate::model::problem::Problem;
use crate::model::run::command::{HOST_WORDS, first_word, host_word, unquote};
use crate::model::run::spec::RunSpec;
use crate::model::text::{printable, unknown};
use crate::search;
use crate::session::{ProfileLink, Reloaded, Session};
use crate::store::Store;
use crate::store::profiles::HeldProfile;

/// `check` says what is wrong with the files that have been saved since it was last called. It is told whether the
/// run's own scripts have changed.
pub fn run(
    mut session: Session,
    store: &Store,
    style: Style,
    mut check: impl FnMut(&RunSpec, bool) -> Vec<Problem>,
    input: impl BufRead,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut link = ProfileLink::default();
    let held = hold_profile(&session, store);
    keep_profile(&mut session, &mut link, held.as_ref(), store);
    drop(held);
    report::warnings(session.take_warnings());
    report::greeting(&session, style, out)?;
    report::reply(&session, Reply::Played(Json::Null), style, out)?;
    let mut lines = Lines::new(input);
    let mut has_warned = false;
    loop {
        // Whoever waits for a reply has sent no later command, so a batch of replies can go out as one.
        if !lines.has_next() {
            out.flush()?;
        }
        let Some(line) = lines.next() else { return Ok(()) };
        if lines.was_mended && !has_warned {
            report::warnings([encoding::warning("standard input", None)]);
            has_warned = true;
        }
        let reply = match line {
            Ok(line) if line.is_empty() || line.starts_with('#') => {
                report::prompt(style, out)?;
                continue;
            }
            Ok(line) if host_word(&line) == "quit" => return report::farewell(&session, style, out),
            Ok(line) => {
                let word = host_word(first_word(&line).0);
                let hash = if word == "reload" { session.scripts_hash().to_owned() } else { String::new() };
                // It is held from before the command until after, so that two consoles never earn from one start.
                let held = hold_profile(&session, store);
                keep_profile(&mut session, &mut link, held.as_ref(), store);
                let reply = carry_out(&mut session, store, &line).unwrap_or_else(Reply::Failed);
                if word == "load" && !matches!(reply, Reply::Failed(_)) {
                    link = ProfileLink::of_resumed_run();
                }
                keep_profile(&mut session, &mut link, held.as_ref(), store);
                drop(held);
                if word == "reload" {
                    let known = session.take_warnings();
                    let is_told = |problem: &Problem| {
                        known.contains(problem)
                            || matches!(&reply, Reply::Failed(told) if told.starts_with(&problem.to_string()))
                    };
                    let found: Vec<Problem> = check(session.spec(), session.scripts_hash() != hash)
                        .into_iter()
                        .filter(|problem| !is_told(problem))
                        .collect();
                    report::warnings(known.into_iter().chain(found));
                }
                reply
            }
            Err(fault) => Reply::Failed(fault),
        };
        report::warnings(session.take_warnings());
        report::reply(&session, reply, style, out)?;
    }
}

fn hold_profile<'a>(session: &Session, store: &'a Store) -> Option<HeldProfile<'a>> {
    ProfileLink::is_needed(session).then(|| store.hold_profile(&session.spec().game))
}

/// Stores what the run has done to its profile, and takes up what anyone else has.
fn keep_profile(session: &mut Session, link: &mut ProfileLink, held: Option<&HeldProfile>, store: &Store) {
    let Some(held) = held.filter(|_| ProfileLink::is_needed(session)) else { return };
    let push = |link: &mut ProfileLink, session: &Session| {
        if let Some(change) = link.push(session) {
            report::warnings(held.change(&change).err());
        }
    };
    push(link, session);
    report::warnings(link.pull(session, held.read()).err());
    // `game.start` may have changed it.
    push(link, session);
    report::warnings(store.take_warnings());
}

/// What `--json` prints for one line.
pub fn answer(session: &mut Session, store: &Store, line: &str) -> Json {
    let line = line.trim();
    let reply = if line.is_empty() || line.starts_with('#') || host_word(line) == "quit" {
        Reply::Answer(Json::Null)
    } else {
        carry_out(session, store, line).unwrap_or_else(Reply::Failed)
    };
    json!(Line::new(session, reply, Style { is_json: true, shows_board: true, prompts: false }))
}

fn carry_out(session: &mut Session, store: &Store, line: &str) -> Result<Reply, String> {
    let (word, rest) = first_word(line);
    match (host_word(word).as_str(), rest) {
        ("state", "") => Ok(Reply::Answer(session.state())),
        (":profile", "") => Ok(Reply::Answer(session.snapshot().profile())),
        ("help", "") => Ok(Reply::Answer(report::help(session.manifest()).into())),
        ("reload", "") => reload(session),
        (":moves", "") => Ok(Reply::Answer(session.moves().map_err(|problem| problem.to_string())?.into())),
        (":hint", "") => hint(session),
        (":think", strength) => think(session, strength),
        (word @ ("state" | "help" | "reload" | "quit" | ":moves" | ":hint"), _) => {
            Err(format!("`{word}` takes no arguments"))
        }
        (word @ ("save" | "load"), "") => Err(format!("the command is `{word} FILE`")),
        ("save", file) => {
            let copy = store
                .saves()
                .save_as(unquote(file).as_ref(), &session.to_saved_run())
                .map_err(|error| error.to_string())?;
            report::warnings(copy.as_deref().map(kept_as));
            Ok(Reply::Answer(Json::Null))
        }
        ("load", file) => load(session, store, unquote(file).as_ref()),
        (word, _) if word.starts_with(':') && ![":profile", ":mark"].contains(&word) => {
            let with_colon =
                HOST_WORDS.iter().chain(&["moves", "hint", "think", "profile", "mark"]).map(|own| format!(":{own}"));
            Err(printable(&unknown("command", word, with_colon)))
        }
        _ => session.run(line).map(Reply::Played).map_err(|error| error.to_string()),
    }
}

fn hint(session: &mut Session) -> Result<Reply, String> {
    let advice = search::explained_hint(session).map_err(|problem| problem.to_string())?;
    let (because, command) = (advice.reasons().to_vec(), advice.into_move().map_err(|problem| problem.to_string())?);
    session.mark_unranked(HELPED);
    Ok(Reply::Hint(command.to_string(), because))
}

/// With no strength named, it is that of the computer in the seat, or else normal.
fn think(session: &mut Session, named: &str) -> Result<Reply, String> {
    let seated = session.computer_to_move().map_err(|problem| problem.to_string())?;
    let strength = match named {
        "" => seated.unwrap_or(Strength::Normal),
        _ => Strength::named(named)
            .ok_or_else(|| printable(&unknown("level", named, Strength::ALL.map(Strength::name))))?,
    };
    let command = search::think(session, strength).map_err(|problem| problem.to_string())?;
    session.run(&command).map_err(|error| error.to_string())?;
    if seated.is_none() {
        session.mark_unranked(HELPED);
    }
    Ok(Reply::Played(command.into()))
}

fn reload(session: &mut Session) -> Result<Reply, String> {
    match session.reload() {
        Ok(reloaded) => Ok(mention_restart(reloaded)),
        Err(problem) if session.needs_restart() => {
            Err(format!("{problem} (the new scripts can't take this run over; `restart` takes them)"))
        }
        Err(problem) => Err(problem.to_string()),
    }
}

fn load(session: &mut Session, store: &Store, path: &Path) -> Result<Reply, String> {
    let name = display_path(path);
    let saved = store
        .saves()
        .read(path)
        .map_err(|error| error.to_string())?
        .ok_or_else(|| format!("{name}: there is no such file"))?;
    report::warnings(store.take_warnings());
    if saved.spec.game != session.spec().game {
        return Err(printable(&format!("{name} is a save of `{}`, not of `{}`", saved.spec.game, session.spec().game)));
    }
    let (mut loaded, reloaded) = Session::resume(session.library(), &saved, Some(session.spec()), Rc::default())
        .map_err(|problem| format!("{name}: {problem}"))?;
    loaded.mark_unranked("it was loaded from a file");
    *session = loaded;
    Ok(mention_restart(reloaded))
}

fn mention_restart(reloaded: Reloaded) -> Reply {
    Reply::Played(if reloaded == Reloaded::Restarted {
        "the level's options changed, so the run restarted".into()
    } else {
        Json::Null
    })
}
