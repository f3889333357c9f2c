//! What the console prints: a line of JSON for a program, or a numbered board for a person.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value as Json;
use unicode_width::UnicodeWidthChar;

use crate::grid::Cell;
use crate::model::frame::{Frame, Readout, Scene};
use crate::model::manifest::Manifest;
use crate::model::manifest::layout::Layout;
use crate::model::manifest::site::{Place, Site, size_of_grid};
use crate::model::puzzle::Reason;
use crate::model::run::snapshot::Status;
use crate::model::text::{harmless, json_line};
use crate::model::value::Value;
use crate::session::Session;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub is_json: bool,
    pub shows_board: bool,
    pub prompts: bool,
}

/// What a command has to say, besides the board.
pub(super) enum Reply {
    /// The run may have changed.
    Played(Json),
    /// The answer to a question, such as `state`.
    Answer(Json),
    /// A command, and in a logic puzzle the rules that force it.
    Hint(String, Vec<Reason>),
    Failed(String),
}

const MOST_BUTTONS: usize = 200;
const HOST_COMMANDS: [(&str, &str); 14] = [
    ("wait SECONDS", "Let time pass"),
    ("pause, resume", "Stop and start the clock"),
    ("undo, redo", "Take back the last action, or play it again"),
    ("restart", "Start again on the same seed"),
    ("new", "Start again on the next seed"),
    ("state", "Show the whole state"),
    (":profile [JSON]", "Show the profile, or replace it"),
    (":mark ROW COL VALUE", "Make or rub out a pencil mark"),
    (":moves", "List the moves that there are"),
    (":hint", "Show the best one"),
    (":think [LEVEL]", "Let the computer move: easy, normal or hard"),
    ("reload", "Read the scripts again, and keep the board"),
    ("save FILE, load FILE", "Keep the run in a file, or take it up again"),
    ("help, quit", "Show this, or leave"),
];

pub(super) fn help(manifest: &Manifest) -> String {
    let actions = manifest.actions.iter().map(|action| (action.usage(), action.help.english.as_str()));
    let lines: Vec<String> = actions
        .chain(HOST_COMMANDS.map(|(usage, help)| (usage.into(), help)))
        .map(|(usage, help)| format!("  {usage:<22} {help}"))
        .collect();
    lines.join("\n")
}

pub(super) fn greeting(session: &Session, style: Style, out: &mut impl Write) -> io::Result<()> {
    if style.is_json {
        return Ok(());
    }
    let (game, level) = (&session.manifest().title.english, session.level_title().english);
    writeln!(out, "{game}: {level}, seed {}. Type `help` for the commands.", session.seed())
}

pub(super) fn farewell(session: &Session, style: Style, out: &mut impl Write) -> io::Result<()> {
    if style.is_json { reply(session, Reply::Answer(Json::Null), style, out) } else { Ok(()) }
}

pub(super) fn prompt(style: Style, out: &mut impl Write) -> io::Result<()> {
    if style.prompts && !style.is_json {
        write!(out, "> ")?;
    }
    out.flush()
}

pub(super) fn reply(session: &Session, reply: Reply, style: Style, out: &mut impl Write) -> io::Result<()> {
    if style.is_json {
        return writeln!(out, "{}", json_line(&Line::new(session, reply, style)));
    }
    for_person(session, reply, style, out)?;
    prompt(style, out)
}

/// What `--json` prints for a command.
#[derive(Serialize)]
pub(super) struct Line {
    ok: bool,
    status: &'static str,
    score: Json,
    time: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(Cell, Vec<i32>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken: Vec<Cited>,
    result: Json,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    because: Vec<Cited>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Line {
    pub fn new(session: &Session, reply: Reply, style: Style) -> Self {
        let because = if let Reply::Hint(_, because) = &reply { cited(session, because) } else { Vec::new() };
        let (result, mut error) = match reply {
            Reply::Hint(command, _) => (command.into(), None),
            Reply::Played(result) | Reply::Answer(result) => (result, None),
            Reply::Failed(error) => (Json::Null, Some(error)),
        };
        let board = match style.shows_board.then(|| session.text()) {
            None => None,
            Some(Ok(rows)) => Some(rows),
            Some(Err(problem)) => {
                error = error.or(Some(problem.to_string()));
                Some(Vec::new())
            }
        };
        let score = Value::Float(session.score());
        Self {
            ok: error.is_none(),
            status: session.status().name(),
            score: score.as_whole().map_or(score.to_json(), Json::from),
            time: session.time(),
            winner: session.snapshot().winner(),
            board,
            message: story(session),
            marks: if style.shows_board { marks(session) } else { Vec::new() },
            broken: cited(session, &session.broken_rules()),
            result,
            because,
            error,
        }
    }
}

/// A rule of a logic puzzle. Each of its places is as a command would give it.
#[derive(Serialize)]
struct Cited {
    rule: String,
    cells: Vec<Vec<Json>>,
}

fn cited(session: &Session, reasons: &[Reason]) -> Vec<Cited> {
    let board = session.board().map_or((0, 0), size_of_grid);
    let words = |&(site, at): &Place| site.arguments(at, board).iter().map(Value::to_json).collect();
    let cite =
        |reason: &Reason| Cited { rule: reason.text.english.clone(), cells: reason.places.iter().map(words).collect() };
    reasons.iter().map(cite).collect()
}

/// Such as `A row holds each digit once: (1, 1) (1, 5)`.
fn lines_of_rules(session: &Session, reasons: &[Reason]) -> impl Iterator<Item = String> {
    let word = |word: &Json| word.as_str().map_or_else(|| word.to_string(), str::to_owned);
    let place = move |words: &Vec<Json>| format!(" ({})", Vec::from_iter(words.iter().map(word)).join(", "));
    cited(session, reasons)
        .into_iter()
        .map(move |Cited { rule, cells }| format!("{rule}:{}", String::from_iter(cells.iter().map(place))))
}

/// What the level has to say, before the first move and after the win.
fn story(session: &Session) -> Option<String> {
    let is_due = !session.snapshot().has_acted || session.status() == Status::Won;
    let texts: Vec<&str> = session.story().into_iter().map(|text| text.english.as_str()).collect();
    (is_due && !texts.is_empty()).then(|| texts.join(" "))
}

/// Each cell that shows pencil marks, with their values.
fn marks(session: &Session) -> Vec<(Cell, Vec<i32>)> {
    let cells = session.snapshot().marks.iter().flat_map(|marks| Site::Cell.all(size_of_grid(marks)));
    cells.map(|cell| (cell, session.snapshot().marks_shown(cell))).filter(|(_, values)| !values.is_empty()).collect()
}

/// Such as `Marks: (1, 2) 3 7`.
fn line_of_marks(session: &Session) -> Option<String> {
    let of_cell = |(cell, values): (Cell, Vec<i32>)| {
        values.iter().fold(format!("{cell:?}"), |text, value| format!("{text} {value}"))
    };
    let cells: Vec<String> = marks(session).into_iter().map(of_cell).collect();
    (!cells.is_empty()).then(|| format!("Marks: {}", cells.join("; ")))
}

fn for_person(session: &Session, reply: Reply, style: Style, out: &mut impl Write) -> io::Result<()> {
    let (result, shows_run) = match reply {
        Reply::Played(result) => (result, true),
        Reply::Answer(Json::Null) => ("Done.".into(), false),
        Reply::Answer(result) => (result, false),
        Reply::Hint(command, because) => {
            (lines_of_rules(session, &because).fold(command, |text, line| format!("{text}\n  {line}")).into(), false)
        }
        Reply::Failed(error) => return complain(&error),
    };
    if shows_run {
        match session.text().and_then(|rows| Ok((rows, session.frame(&Scene::default())?))) {
            Ok((rows, frame)) => {
                let rows = if style.shows_board { numbered(session, rows) } else { Vec::new() };
                rows.iter().chain(&standing(session, &frame)).try_for_each(|line| writeln!(out, "{line}"))?;
                lines_of_rules(session, &session.broken_rules())
                    .try_for_each(|line| writeln!(out, "Broken: {line}"))?;
            }
            Err(problem) => complain(&problem.to_string())?,
        }
    }
    match result {
        Json::Null => Ok(()),
        Json::String(text) => {
            text.lines().try_for_each(|line| writeln!(out, "{}", line.chars().map(harmless).collect::<String>()))
        }
        other => writeln!(out, "{}", json_line(&other)),
    }
}

pub(super) fn warnings(warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    for warning in warnings {
        // A closed standard error is no reason to stop a game.
        writeln!(io::stderr(), "{warning}").ok();
    }
}

fn complain(error: &str) -> io::Result<()> {
    writeln!(io::stderr(), "error: {error}")
}

/// Puts row and column numbers around rows that have a character for each cell.
fn numbered(session: &Session, rows: Vec<String>) -> Vec<String> {
    let split = |row| session.manifest().split_row(row);
    let fits = |board: &&crate::grid::Grid| {
        rows.len() == board.rows() && rows.iter().all(|row| split(row).0.chars().count() == board.cols())
    };
    let Some(board) = session.board().filter(fits) else { return rows };
    let margin = board.rows().to_string().len();
    let mut width = board.cols().to_string().len() + 1;
    let mut shift = 0;
    if session.manifest().layout == Layout::Hex {
        width = width.next_multiple_of(2);
        shift = width / 2;
    }
    let header = (1..=board.cols()).fold(" ".repeat(margin + 2), |line, col| line + &format!("{col:>width$}"));
    let rule = format!("{} +{}-+", " ".repeat(margin), "-".repeat(width * board.cols() + shift));
    let line = |(row, number): (&String, usize)| {
        let (row, beneath) = session.manifest().split_row(row);
        let cells: String = row
            .chars()
            .flat_map(|c| std::iter::repeat_n(' ', width.saturating_sub(c.width().unwrap_or(1))).chain([c]))
            .collect();
        let before = if number % 2 == 0 { shift } else { 0 };
        format!("{number:>margin$} |{}{cells}{} | {number}{beneath}", " ".repeat(before), " ".repeat(shift - before))
    };
    [header.clone(), rule.clone()].into_iter().chain(rows.iter().zip(1..).map(line)).chain([rule, header]).collect()
}

/// The commands that a window would offer to be clicked.
fn buttons(session: &Session, frame: &Frame) -> Option<String> {
    let mut commands: Vec<String> = match session.status() {
        Status::Playing => frame.targets.iter().take(MOST_BUTTONS).map(|target| target.command.to_string()).collect(),
        Status::Won => session.ways_on(),
        Status::Paused | Status::Lost | Status::Tie => Vec::new(),
    };
    commands.dedup();
    (!commands.is_empty()).then(|| format!("Buttons: {}", commands.join(", ")))
}

fn standing(session: &Session, frame: &Frame) -> Vec<String> {
    let readouts = |readouts: &[Readout]| {
        readouts
            .iter()
            .map(|readout| format!("{} {}", readout.label.english, readout.value))
            .collect::<Vec<_>>()
            .join("   ")
    };
    let figures = if frame.status.is_empty() {
        format!("Score {}   Time {}", session.score(), session.time())
    } else {
        readouts(&frame.status)
    };
    let mut lines = vec![format!("[{}]   {figures}", session.status().name())];
    lines.extend(frame.note.iter().map(|note| note.english.clone()));
    lines.extend(line_of_marks(session).into_iter().chain(story(session)).chain(buttons(session, frame)));
    if let Some(ending) = &session.snapshot().ending {
        let verdict = match (ending.winner, session.status()) {
            _ if ending.is_tie() => "It's a tie.".into(),
            (Some(player), _) => format!("{} wins.", session.manifest().search.name_of(player).english),
            (None, Status::Won) => "You won!".into(),
            (None, _) => "Game over.".to_owned(),
        };
        lines.push(format!("{verdict} {}", ending.reason.as_deref().unwrap_or_default()).trim_end().to_owned());
        if !frame.summary.is_empty() {
            lines.push(readouts(&frame.summary));
        }
        lines.extend(session.unranked().map(|reason| format!("Unranked: {reason}.")));
    }
    lines
}
