//! The line-by-line front end. It needs no display, and its clock moves only by `wait`.

pub mod list;
mod report;

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::rc::Rc;

use serde_json::Value as Json;

use crate::content::encoding::Lines;
use crate::model::command::{first_word, unquote};
use crate::model::record::SavedRun;
use crate::session::{Reloaded, Session};
use crate::store::{file, saves};

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub is_json: bool,
    pub shows_board: bool,
    pub prompts: bool,
}

/// What a command has to say, besides the board.
enum Reply {
    /// The run may have changed.
    Played(Json),
    /// The answer to a question, such as `state`.
    Answer(Json),
    Failed(String),
}

pub fn run(mut session: Session, style: Style, input: impl BufRead, out: &mut impl Write) -> io::Result<()> {
    report::greeting(&session, style, out)?;
    report::reply(&session, Reply::Played(Json::Null), style, out)?;
    for line in Lines::new(input) {
        let line = line.map(|line| line.trim().to_owned());
        let reply = match line.as_deref() {
            Ok(line) if line.is_empty() || line.starts_with('#') => {
                report::prompt(style, out)?;
                continue;
            }
            Ok(line) if line.eq_ignore_ascii_case("quit") => return report::farewell(&session, style, out),
            Ok(line) => carry_out(&mut session, line).unwrap_or_else(Reply::Failed),
            Err(fault) => Reply::Failed(fault.clone()),
        };
        report::reply(&session, reply, style, out)?;
    }
    Ok(())
}

fn carry_out(session: &mut Session, line: &str) -> Result<Reply, String> {
    let (word, rest) = first_word(line);
    match (word.to_lowercase().as_str(), rest) {
        ("state", "") => Ok(Reply::Answer(session.state())),
        ("help", "") => Ok(Reply::Answer(report::help(session.manifest()).into())),
        ("reload", "") => reload(session),
        (word @ ("state" | "help" | "reload" | "quit"), _) => Err(format!("`{word}` takes no arguments")),
        (word @ ("save" | "load"), "") => Err(format!("the command is `{word} FILE`")),
        ("save", file) => {
            saves::save_as(unquote(file).as_ref(), &session.save()).map_err(|error| error.to_string())?;
            Ok(Reply::Answer(Json::Null))
        }
        ("load", file) => load(session, unquote(file).as_ref()),
        _ => session.run(line).map(Reply::Played).map_err(|error| error.to_string()),
    }
}

fn reload(session: &mut Session) -> Result<Reply, String> {
    match session.reload() {
        Ok(reloaded) => Ok(mention_restart(reloaded)),
        Err(problem) if session.needs_restart() => {
            Err(format!("{problem} (the new scripts can't draw this run; `restart` takes them)"))
        }
        Err(problem) => Err(problem.to_string()),
    }
}

fn load(session: &mut Session, path: &Path) -> Result<Reply, String> {
    let name = crate::content::source::display_path(path);
    let saved: SavedRun =
        file::read(path).map_err(|error| error.to_string())?.ok_or_else(|| format!("{name}: there is no such file"))?;
    if saved.spec.game != session.spec().game {
        return Err(crate::model::text::printable(&format!(
            "{name} is a save of `{}`, not of `{}`",
            saved.spec.game,
            session.spec().game
        )));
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
