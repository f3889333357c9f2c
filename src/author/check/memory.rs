//! Finds what a game keeps outside `state`. A census of its variables says when one has changed, and from then on a
//! twin run, loaded afresh for each call, says whether that matters. A mere cache passes.

use crate::model::frame::{Frame, Scene};
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::value::Value;
use crate::model::value::census::Census;
use crate::session::{CommandError, Rules, Session};

pub struct Memory {
    latest: Census,
    /// How many files had been read by then.
    files: usize,
    /// The variable that changed last.
    suspect: Option<String>,
    /// Once another file has been required, two censuses can't be compared.
    has_required: bool,
}

impl Memory {
    /// `rules` have only been loaded.
    pub fn of(rules: &Rules) -> Result<Self, Problem> {
        Ok(Self { latest: rules.census()?, files: rules.sources().len(), suspect: None, has_required: false })
    }

    /// Whether the scripts may now differ from ones that are loaded afresh.
    pub fn is_in_doubt(&mut self, session: &Session) -> Result<bool, Problem> {
        self.look(session.rules())?;
        Ok(self.suspect.is_some() || self.has_required)
    }

    pub fn check_drawing(&self, session: &Session, scene: &Scene, shown: &(Frame, Vec<String>)) -> Result<(), Problem> {
        let mut twin = session.fork();
        twin.renew()?;
        if [&twin, session].iter().all(|run| run.try_showing(scene).ok().as_ref() == Some(shown)) {
            return Ok(());
        }
        Err(self.fault(session, "draw", "what is drawn"))
    }

    /// `twin` is the run from before the command.
    pub fn check_command(
        &self,
        mut twin: Session,
        command: &Command,
        result: &Result<Value, CommandError>,
        after: &Session,
    ) -> Result<(), Problem> {
        twin.renew()?;
        let is_same_result = twin.apply(command) == *result;
        match after.snapshot().first_difference(twin.snapshot()) {
            None if is_same_result => Ok(()),
            what => {
                let what = format!("{} after `{command}`", what.as_deref().unwrap_or("the result"));
                Err(self.fault(after, rule_of(command), &what))
            }
        }
    }

    /// A refused command is in no play file, so what it leaves behind makes a replay differ.
    pub fn check_refusal(&mut self, session: &Session, command: &Command) -> Result<(), Problem> {
        if let Some(name) = self.look(session.rules())? {
            let message = format!(
                "warning: game.{} changes `{name}` and then refuses, and only `state` is taken back; that is harmless only in a cache",
                rule_of(command)
            );
            session.printer().warn(place(session.rules(), &name, rule_of(command), message));
        }
        Ok(())
    }

    /// A variable that has changed since the last look.
    fn look(&mut self, rules: &Rules) -> Result<Option<String>, Problem> {
        let (now, files) = (rules.census()?, rules.sources().len());
        let changed = if files == self.files { now.change_since(&self.latest).map(str::to_owned) } else { None };
        self.has_required |= files != self.files;
        self.suspect = changed.clone().or(self.suspect.take());
        self.latest = now;
        self.files = files;
        Ok(changed)
    }

    fn fault(&self, session: &Session, rule: &str, what: &str) -> Problem {
        let message = format!(
            "state is kept outside `state`: {what} differs once the scripts are loaded afresh, so undo, saves and reloads will go wrong"
        );
        match &self.suspect {
            Some(name) => place(session.rules(), name, rule, format!("{message}; `{name}` changes in play")),
            None => session.rules().problem_in(rule, message),
        }
    }
}

fn rule_of(command: &Command) -> &str {
    if let Command::Action { name, .. } = command { name } else { "start" }
}

/// At a line that looks like the change, or else at the rule.
fn place(rules: &Rules, name: &str, rule: &str, message: String) -> Problem {
    let sources = rules.sources();
    match sources.iter().rev().find_map(|source| Some((source, line_that_changes(&source.text, name)?))) {
        Some((source, line)) => source.problem(Some(line), message),
        None => rules.problem_in(rule, message),
    }
}

/// The first line in a function where `name`, or a field of it, is on the left of an `=` or goes to `table.insert`.
fn line_that_changes(text: &str, name: &str) -> Option<usize> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let is_change = |line: &str, at: usize| {
        let (before, after) = (&line[..at], &line[at + name.len()..]);
        let is_whole = !before.ends_with(|c| is_name(c) || c == '.') && !after.starts_with(is_name);
        let is_assigned = after.split_once('=').is_some_and(|(rest, value)| {
            let is_target = rest.trim().is_empty() || rest.starts_with(['.', '[', ',']);
            is_target && !value.starts_with('=') && !rest.ends_with(['~', '<', '>'])
        });
        let is_inserted = before.ends_with("table.insert(") || before.ends_with("table.remove(");
        is_whole && !before.ends_with("local ") && (is_assigned || is_inserted)
    };
    let in_functions =
        text.lines().zip(1..).filter(|(line, _)| line.starts_with([' ', '\t']) || line.contains("function"));
    in_functions
        .filter(|(line, _)| line.match_indices(name).any(|(at, _)| is_change(line, at)))
        .map(|found| found.1)
        .next()
}
