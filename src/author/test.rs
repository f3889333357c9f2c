//! `gridling test`: runs play files and their `expect` lines.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::content::disk::display_path;
use crate::content::library::Library;
use crate::content::names::{extension, is_content_name};
use crate::model::frame::{Drag, Scene};
use crate::model::problem::Problem;
use crate::model::text::json_line;
use crate::model::value::Value;
use crate::session::play_file::{Expectation, PlayFile, Step};
use crate::session::{CommandError, Session};

/// The play files at or under `paths`; by default, the project's.
pub fn find(library: &Library, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let usual = [library.project_folder().join("tests/plays")];
    let mut files = Vec::new();
    for path in if paths.is_empty() { &usual } else { paths } {
        let before = files.len();
        if path.is_file() {
            files.push(path.clone());
        }
        collect(path, &mut files);
        if files.len() == before {
            return Err(Problem::wrong_call(format!("there is no play file at {}", display_path(path))));
        }
    }
    Ok(files)
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) {
    let mut entries: Vec<_> = std::fs::read_dir(folder).into_iter().flatten().flatten().collect();
    entries.sort_by(|one, other| {
        natord::compare(&one.file_name().to_string_lossy(), &other.file_name().to_string_lossy())
    });
    for entry in entries.iter().filter(|entry| is_content_name(&entry.file_name().to_string_lossy())) {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            collect(&entry.path(), files);
        } else if extension(&entry.file_name().to_string_lossy()) == "play" {
            files.push(entry.path());
        }
    }
}

/// Whether all of them passed.
pub fn run(library: &Library, files: &[PathBuf], out: &mut impl Write) -> io::Result<bool> {
    let mut failed = 0;
    for file in files {
        let outcome = PlayFile::read(file, library).and_then(|play| run_one(library, &play));
        writeln!(out, "{} {}", if outcome.is_ok() { "ok  " } else { "FAIL" }, display_path(file))?;
        if let Err(problem) = outcome {
            writeln!(io::stderr(), "{problem}")?;
            failed += 1;
        }
    }
    writeln!(out, "{} passed, {failed} failed", files.len() - failed)?;
    Ok(failed == 0)
}

/// Draws after every command too, so that a test covers the drawing code.
fn run_one(library: &Library, play: &PlayFile) -> Result<(), Problem> {
    let mut session = play.start(library)?;
    warn(play.warnings(&session));
    show(&mut session)?;
    let mut steps = play.steps.iter().peekable();
    while let Some((line, step)) = steps.next() {
        let fail = |message: String| play.source.problem(Some(*line), message);
        let command = match step {
            Step::Command(command) => command,
            Step::Expect(expectation) => {
                verify(&session, expectation).map_err(fail)?;
                continue;
            }
        };
        let should_be_refused = steps.next_if(|(_, next)| *next == Step::Expect(Expectation::Refused)).is_some();
        match (session.apply(command), should_be_refused) {
            (Ok(_), false) => {
                show(&mut session).map_err(|problem| fail(format!("drawing after `{command}` failed: {problem}")))?
            }
            (Ok(_), true) => {
                return Err(fail(format!("`{command}` was expected to be refused, but it was carried out")));
            }
            (Err(CommandError::Refused(_)), true) => {}
            (Err(CommandError::Refused(why)), false) => return Err(fail(format!("`{command}` was refused: {why}"))),
            (Err(CommandError::Script(problem)), _) => return Err(fail(format!("`{command}` failed: {problem}"))),
        }
    }
    Ok(())
}

fn show(session: &mut Session) -> Result<(), Problem> {
    let scene = scene_after_command(session);
    session.try_showing(&scene)?;
    warn(session.take_warnings());
    Ok(())
}

fn warn(warnings: Vec<Problem>) {
    for warning in warnings {
        writeln!(io::stderr(), "{warning}").ok();
    }
}

/// Has the latest command's effects half done, and a button held over the first cell, which is being dragged.
pub(super) fn scene_after_command(session: &mut Session) -> Scene {
    let effects = session.take_cues().effects.into_iter().rev().take(64).rev().map(|effect| (effect, 0.5)).collect();
    let pointer = session.board().map(|_| (1, 1));
    let to = session.board().and_then(|board| board.contains((1, 2)).then_some((1, 2)));
    let has_drag = session.manifest().actions.iter().any(|action| action.is_drag);
    let drag = (has_drag && pointer.is_some()).then_some(Drag { from: (1, 1), to, at: (1.0, 1.6), is_held: true });
    Scene { pointer, buttons: [true, false, false], effects, drag, ..Scene::default() }
}

fn verify(session: &Session, expectation: &Expectation) -> Result<(), String> {
    let (what, wanted, found): (String, Value, Value) = match expectation {
        Expectation::Refused => return Err("`expect refused` must come straight after a command".into()),
        Expectation::Status(status) => ("status".into(), status.name().into(), session.status().name().into()),
        Expectation::Score(score) => ("score".into(), Value::Float(*score), Value::Float(session.score())),
        Expectation::State(path, value) => {
            (format!("state{path}"), value.clone(), session.snapshot().state.at_path(path))
        }
        Expectation::Profile(path, value) => {
            (format!("profile{path}"), value.clone(), session.snapshot().profile.at_path(path))
        }
        Expectation::Winner(player) => {
            let found = session.snapshot().winner().map(|winner| Value::Int(winner.into()));
            ("the winner".into(), Value::Int((*player).into()), found.unwrap_or_default())
        }
        Expectation::Broken(count) => (
            "the number of broken rules".into(),
            Value::Int((*count).into()),
            Value::Int(session.broken_rules().len() as i64),
        ),
        Expectation::Marks(cell, values) => {
            let list = |values: &[i32]| Value::list(values.iter().map(|&value| Value::Int(value.into())));
            (format!("the marks of {cell:?}"), list(values), list(&session.snapshot().marks_shown(*cell)))
        }
        Expectation::Row(number, row) => {
            let rows = session.text().map_err(|problem| problem.to_string())?;
            (
                format!("row {number}"),
                row.as_str().into(),
                rows.get(number.wrapping_sub(1)).map_or(Value::Nil, |row| row.as_str().into()),
            )
        }
    };
    let is_close =
        wanted.as_number().zip(found.as_number()).is_some_and(|(wanted, found)| (wanted - found).abs() <= 1e-9);
    let shown = |value: &Value| value.as_whole().map_or_else(|| with_nil(&value.to_json()), |whole| whole.to_string());
    if is_close || wanted.to_json() == found.to_json() {
        Ok(())
    } else {
        Err(format!("expected {what} to be {}, but it is {}", shown(&wanted), shown(&found)))
    }
}

/// JSON on one line, with Lua's word for what is missing.
fn with_nil(json: &Json) -> String {
    match json {
        Json::Null => "nil".into(),
        Json::Array(items) => format!("[{}]", items.iter().map(with_nil).collect::<Vec<_>>().join(",")),
        Json::Object(fields) => {
            let fields: Vec<String> =
                fields.iter().map(|(name, value)| format!("{}:{}", json_line(name), with_nil(value))).collect();
            format!("{{{}}}", fields.join(","))
        }
        plain => json_line(plain),
    }
}
