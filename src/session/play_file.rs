//! Play files: a run as text, with `expect` lines that make it a test.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use super::rules::CommandError;
use super::session::Session;
use crate::content::disk;
use crate::content::library::Library;
use crate::content::source::Source;
use crate::grid::Cell;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::command::{Command, first_word, host_word, is_bare, line_too_long, parse_word, unquote};
use crate::model::run::profile;
use crate::model::run::record::place_of_copy;
use crate::model::run::snapshot::{Ending, Status};
use crate::model::run::spec::{CLASSIC, RunSpec, is_path};
use crate::model::text::{json_line, unknown};
use crate::model::value::{Key, Value};

const FORMAT: u32 = 1;
const HEADER_WORDS: [&str; 8] = ["game", "level", "mod", "set", "seed", "profile", "format", "scripts"];
/// A recorded test pins at most this many rows and fields, so that it stays readable.
const MOST_EXPECTED: usize = 40;

#[derive(Clone, Debug)]
pub struct PlayFile {
    pub source: Source,
    pub spec: RunSpec,
    scripts_hash: Option<String>,
    /// Each with its line.
    pub steps: Vec<(usize, Step)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Command(Command),
    Expect(Expectation),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Status(Status),
    Score(f64),
    Row(usize, String),
    /// The path below `state`.
    State(String, Value),
    /// The path below `profile`.
    Profile(String, Value),
    Winner(u32),
    /// How many rules of a logic puzzle are broken.
    Broken(u32),
    /// The pencil marks that a cell shows, in order.
    Marks(Cell, Vec<i32>),
    Refused,
}

impl PlayFile {
    pub fn read(path: &Path, library: &Library) -> Result<Self, Problem> {
        let source = disk::read_source(path).map_err(|problem| Problem { is_wrong_call: false, ..problem })?;
        Self::parse(source)?.confine(path, library)
    }

    /// Finds its level and mod files from its own `path`. They must be content, or lie in or below its folder.
    pub fn confine(mut self, path: &Path, library: &Library) -> Result<Self, Problem> {
        let folder = &disk::folder_of(path);
        disk::resolve_files(&mut self.spec, folder);
        let is_near = |file: &&str| library.holds(file.as_ref()) || disk::is_inside(file.as_ref(), folder);
        let stray = self.spec.files().find(|file| !is_near(file));
        match stray {
            Some(file) => {
                let line = self.source.line_of(&[&Path::new(file).file_name().unwrap_or_default().to_string_lossy()]);
                Err(self.source.problem(
                    line,
                    format!("{file} is missing, or outside both the content folders and this file's folder"),
                ))
            }
            None => Ok(self),
        }
    }

    pub fn parse(source: Source) -> Result<Self, Problem> {
        let mut play =
            Self { spec: RunSpec::new("").seed(0), scripts_hash: None, steps: Vec::new(), source: source.clone() };
        let mut seen = Vec::new();
        for (text, line) in
            source.text.lines().map(str::trim).zip(1..).filter(|(text, _)| !text.is_empty() && !text.starts_with('#'))
        {
            play.read_line(text, line, &mut seen).map_err(|fault| source.problem(Some(line), fault))?;
        }
        if play.spec.game.is_empty() {
            return Err(source
                .problem(Some(play.steps.first().map_or(1, |step| step.0)), "a play file starts with `game NAME`"));
        }
        if seen.iter().any(|word| word == "format") {
            play.migrate_recording(&seen);
        }
        Ok(play)
    }

    /// Version 0.1 recorded a tie as `lost` with `winner 0`, and left out the level when the defaults were played.
    fn migrate_recording(&mut self, header: &[String]) {
        for at in 1..self.steps.len() {
            if self.steps[at].1 != Step::Expect(Expectation::Winner(Ending::TIE)) {
                continue;
            }
            let before = self.steps[..at].iter_mut().rev().take_while(|step| matches!(step.1, Step::Expect(_)));
            if let Some(status) = before.take(2).find(|step| step.1 == Step::Expect(Expectation::Status(Status::Lost)))
            {
                status.1 = Step::Expect(Expectation::Status(Status::Tie));
            }
        }
        self.spec.may_be_defaults = !header.iter().any(|word| word == "level");
    }

    fn read_line(&mut self, text: &str, line: usize, seen: &mut Vec<String>) -> Result<(), String> {
        let (word, rest) = first_word(text);
        let word = host_word(word);
        if self.steps.is_empty() && is_header(&word, rest) {
            if !["mod", "set"].contains(&&*word) && seen.contains(&word) {
                return Err(format!("`{word}` is given twice"));
            }
            self.read_header(&word, rest)?;
            if !seen.contains(&word) {
                seen.push(word);
            }
        } else if word == "expect" {
            if text.len() > limits::LINE_BYTES {
                return Err(line_too_long());
            }
            self.steps.push((line, Step::Expect(parse_expectation(rest)?)));
        } else {
            self.steps.push((line, Step::Command(Command::parse(text)?)));
        }
        Ok(())
    }

    fn read_header(&mut self, word: &str, rest: &str) -> Result<(), String> {
        match (word, rest.split_once('=')) {
            _ if rest.is_empty() => return Err(format!("`{word}` needs a value after it")),
            ("game", _) => self.spec.game = unquote(rest),
            ("level", _) => self.spec.level = unquote(rest),
            ("mod", _) => self.spec.mods.push(unquote(rest)),
            ("set", Some((name, value))) => self.spec.set.push((name.trim().to_owned(), unquote(value.trim()))),
            ("seed", _) => {
                self.spec.seed =
                    Some(rest.parse().map_err(|_| format!("a seed is a whole number, 0 or more, not `{rest}`"))?)
            }
            ("profile", _) => self.spec.profile = Some(profile::to_json(&profile::parse(rest)?)),
            ("scripts", _) => self.scripts_hash = Some(rest.to_lowercase()),
            _ if rest.parse() == Ok(FORMAT) => {}
            _ => {
                return Err(format!(
                    "this play file has format {rest}, and this Gridling reads format {FORMAT}; a newer one may read it"
                ));
            }
        }
        Ok(())
    }

    /// Starts the run. A fault in the header is reported at its line.
    pub fn start(&self, library: &Library) -> Result<Session, Problem> {
        Session::start(library, self.spec.clone()).map_err(|problem| match problem.file {
            Some(_) => Problem { is_wrong_call: false, ..problem },
            None => self
                .source
                .problem(problem.word.and_then(|word| self.source.line_of(&[&word])).or(Some(1)), problem.message),
        })
    }

    /// About this file, and those that starting `session` read.
    pub fn warnings(&self, session: &Session) -> Vec<Problem> {
        let mut warnings = Vec::from_iter(self.source.warning());
        warnings.extend(session.take_warnings());
        if self.scripts_hash.as_ref().is_some_and(|hash| *hash != session.rules.program.hash) {
            let message = "warning: this was recorded with other scripts, so it may play differently";
            warnings.push(self.source.problem(self.source.line_of(&["scripts"]), message));
        }
        warnings
    }

    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.steps.iter().filter_map(|(_, step)| if let Step::Command(command) = step { Some(command) } else { None })
    }
}

/// A game may have an action called `set`, which has no `=`, or one called `profile`, which has no JSON.
fn is_header(word: &str, rest: &str) -> bool {
    match word {
        "set" => rest.contains('='),
        "profile" => rest.starts_with(['{', '[']),
        _ => HEADER_WORDS.contains(&word),
    }
}

fn parse_expectation(text: &str) -> Result<Expectation, String> {
    let (word, rest) = first_word(text);
    match word.to_lowercase().as_str() {
        "refused" if rest.is_empty() => Ok(Expectation::Refused),
        "status" => {
            let found = Status::ALL.into_iter().find(|status| status.name().eq_ignore_ascii_case(rest));
            found.map(Expectation::Status).ok_or_else(|| unknown("status", rest, Status::ALL.map(Status::name)))
        }
        "score" => parse_word(rest)
            .as_number()
            .map(Expectation::Score)
            .ok_or_else(|| format!("`expect score` takes a number, not `{rest}`")),
        "winner" => rest
            .parse()
            .map(Expectation::Winner)
            .map_err(|_| format!("`expect winner` takes a player, or 0 for a tie, not `{rest}`")),
        "broken" => rest
            .parse()
            .map(Expectation::Broken)
            .map_err(|_| format!("`expect broken` takes a number of rules, not `{rest}`")),
        "marks" => match rest.split_whitespace().map(str::parse).collect::<Result<Vec<i32>, _>>().as_deref_mut() {
            Ok([row, col, values @ ..]) => {
                values.sort_unstable();
                Ok(Expectation::Marks((*row, *col), values.to_vec()))
            }
            _ => Err("the form is `expect marks ROW COL VALUE…`".into()),
        },
        "row" => {
            let (number, row) = first_word(rest);
            Ok(Expectation::Row(number.parse().map_err(|_| "the form is `expect row N \"TEXT\"`")?, unquote(row)))
        }
        _ => match word.split_at(word.find(['.', '[']).unwrap_or(0)) {
            (root, path) if root.eq_ignore_ascii_case("state") => {
                Ok(Expectation::State(path.into(), parse_expected("state", rest)?))
            }
            (root, path) if root.eq_ignore_ascii_case("profile") => {
                Ok(Expectation::Profile(path.into(), parse_expected("profile", rest)?))
            }
            _ => Err(format!(
                "`expect` takes status, score, winner, row, marks, broken, state.PATH, profile.PATH or refused, not `{text}`"
            )),
        },
    }
}

fn parse_expected(root: &str, text: &str) -> Result<Value, String> {
    match serde_json::from_str(text) {
        _ if text.is_empty() => Err(format!("the form is `expect {root}.PATH VALUE`")),
        _ if text.eq_ignore_ascii_case("nil") => Ok(Value::Nil),
        Ok(json) => Ok(Value::from_json(&json)),
        Err(_) => Ok(parse_word(text)),
    }
}

/// A play file for `spec` and `commands`. Only a record of a real run has `scripts_hash`.
pub fn write(spec: &RunSpec, scripts_hash: Option<&str>, commands: &[Command]) -> String {
    let word = |text: &str| if is_bare(text) { text.to_owned() } else { json_line(&text) };
    let mut lines = vec![format!("format {FORMAT}"), format!("game {}", word(&spec.game))];
    // A record with no level means the defaults, which a game may not have as a level.
    lines.extend((spec.level != CLASSIC || scripts_hash.is_none()).then(|| format!("level {}", word(&spec.level))));
    lines.extend(spec.mods.iter().map(|name| format!("mod {}", word(name))));
    lines.extend(spec.set.iter().map(|(name, value)| format!("set {}={}", name.trim(), word(value))));
    lines.extend(spec.seed.map(|seed| format!("seed {seed}")));
    lines.extend(spec.profile.iter().map(|profile| format!("profile {}", json_line(profile))));
    lines.extend(scripts_hash.map(|hash| format!("scripts {hash}")));
    // An action that shares a header's word must not come first.
    let looks_like_header =
        matches!(commands.first(), Some(Command::Action { name, .. }) if HEADER_WORDS.contains(&&*name.to_lowercase()));
    lines.extend(looks_like_header.then(|| "wait 0".to_owned()));
    lines.extend(commands.iter().map(Command::to_string));
    lines.join("\n") + "\n"
}

impl Session {
    /// The run so far as a play file, which `gridling replay` shows and `gridling test` runs.
    pub fn play_file(&self) -> String {
        write(&self.spec().clone().seed(self.seed()), Some(&self.rules.program.hash), self.journal.commands())
    }

    /// The same for a score, with the texts that it was played with. It names its level and mod files by the copies
    /// that are kept beside it.
    pub(crate) fn play_file_to_keep(&self) -> (String, BTreeMap<String, String>) {
        let (texts, mut spec) = (self.rules.library().remembered(), self.spec().clone().seed(self.seed()));
        let copy_of =
            |file: &str| if is_path(file) { texts.get(file).map(|text| place_of_copy(file, text)) } else { None };
        let (level, number) = spec.level_and_number();
        if let Some(copy) = copy_of(level) {
            spec.level = number.map_or(copy.clone(), |number| format!("{copy}:{number}"));
        }
        for name in &mut spec.mods {
            *name = copy_of(name).unwrap_or_else(|| name.clone());
        }
        (write(&spec, Some(&self.rules.program.hash), self.journal.commands()), texts)
    }

    /// The run from its start under the scripts as they are now, less the commands that they refuse. After a reload
    /// it may stand otherwise than this one.
    pub(crate) fn played_again(&self) -> Result<Self, Problem> {
        let mut again = self.as_it_began()?;
        for command in self.journal.commands() {
            if let Err(CommandError::Script(problem)) = self.printer().quietly(|| again.apply(command)) {
                return Err(problem);
            }
        }
        Ok(again)
    }

    /// The run so far as a test of `spec` that pins how it stands. A test is meant to outlive edits, so it has
    /// no hash.
    pub(crate) fn play_test(&self, spec: &RunSpec) -> String {
        let mut text = write(&spec.clone().seed(self.seed()), None, self.journal.commands());
        let mut expect = |what: String| writeln!(text, "expect {what}").unwrap_or(());
        expect(format!("status {}", self.status().name()));
        expect(format!("score {}", self.score()));
        if let Some(winner) = self.snapshot().winner() {
            expect(format!("winner {winner}"));
        }
        for (row, number) in self.text().unwrap_or_default().into_iter().zip(1..=MOST_EXPECTED) {
            expect(format!("row {number} {}", json_line(&row)));
        }
        let is_simple = |(key, value): &&(Key, Value)| {
            let is_named = matches!(key, Key::Text(name) if name.first().is_some_and(u8::is_ascii_alphabetic) && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_'));
            is_named
                && *key != "score".into()
                && value.as_table().is_none()
                && value.size() < 16
                && Value::from_json(&value.to_json()) == *value
        };
        for (key, value) in self
            .live
            .now
            .state
            .as_table()
            .iter()
            .flat_map(|state| state.entries())
            .filter(is_simple)
            .take(MOST_EXPECTED)
        {
            expect(format!("state.{key} {}", json_line(&value.to_json())));
        }
        text
    }
}
