//! Plays one run with random commands, twice: once straight through, and once with a fresh VM and
//! a stored copy before every command. Where the two differ, something is kept outside `state`.

use std::rc::Rc;

use crate::content::library::Library;
use crate::model::command::Command;
use crate::model::frame::Scene;
use crate::model::generator::Generator;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::spec::RunSpec;
use crate::session::{CommandError, Printer, Session};

use super::random_play::random_command;
use super::spelling::check_spelling;
use super::test::scene_after_command;

/// Shortening a crash replays it many times; this bounds the work.
const SHORTENING_STEPS: u64 = 4 * limits::STEPS;

pub struct Finding {
    pub problem: Box<Problem>,
    /// Commands that make it happen again, if it is a crash.
    pub commands: Option<Vec<Command>>,
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self { problem: Box::new(problem), commands: None }
    }
}

pub fn exercise(library: &Library, spec: &RunSpec, length: usize, printer: &Rc<Printer>) -> Result<(), Finding> {
    let start = || Session::start_with(library, spec.clone(), printer.clone());
    let (mut steady, mut renewed) = (start()?, start()?);
    check_spelling(&steady)?;
    let mut dice = Generator::new(steady.seed());
    let mut commands = Vec::new();
    loop {
        let crash = |problem: Problem, commands: &[Command]| Finding {
            commands: Some(shorten(library, spec, commands.to_vec(), &problem)),
            problem: Box::new(problem),
        };
        let scene = scene_after_command(&mut steady);
        let shown = steady.try_showing(&scene).map_err(|problem| crash(problem, &commands))?;
        check_drawing_is_pure(&steady, &scene)?;
        ask_search(&steady)?;
        renewed.renew()?;
        if renewed.try_showing(&scene).ok().as_ref() != Some(&shown)
            || steady.try_showing(&scene).ok().as_ref() != Some(&shown)
        {
            return Err(hidden_state(&steady, "draw", "what is drawn").into());
        }
        if commands.len() == length {
            return Ok(());
        }
        let command = random_command(&steady, &shown.0.targets, &mut dice);
        commands.push(command.clone());
        let (result, twin_result) = (steady.apply(&command), renewed.apply(&command));
        if let Err(CommandError::Script(problem)) = result {
            return Err(crash(problem, &commands));
        }
        let difference = steady
            .snapshot()
            .first_difference(renewed.snapshot())
            .or_else(|| (result != twin_result).then(|| "the result".into()));
        if let Some(what) = difference {
            let rule = if let Command::Action { name, .. } = &command { name } else { "start" };
            return Err(hidden_state(&steady, rule, &format!("{what} after `{command}`")).into());
        }
    }
}

/// Calls the functions of `game.search` and `game.clipboard`.
fn ask_search(session: &Session) -> Result<(), Problem> {
    let (rules, run, search) = (session.rules(), session.snapshot(), &session.manifest().search);
    session.text_to_copy()?;
    if run.ending.is_some() {
        return Ok(());
    }
    let player = rules.turn(run)?;
    if search.has_turns() && search.seat(player).is_none() {
        let message =
            format!("warning: game.search.turn gave {player}, who has no seat; name every player in `players`");
        session.printer().warn(rules.problem_in("search.turn", message));
    }
    if search.has_moves {
        rules.candidates(run)?;
    }
    if search.has_estimate {
        rules.estimate(run)?;
    }
    if search.has_value {
        rules.value(run, player)?;
    }
    Ok(())
}

fn check_drawing_is_pure(session: &Session, scene: &Scene) -> Result<(), Problem> {
    let rules = session.rules();
    for rule in ["draw", "text"] {
        if let Some(path) = rules.change_made_by(rule, session.snapshot(), scene)? {
            let message =
                format!("game.{rule} changes {path}; drawing must change nothing, and the change is thrown away");
            return Err(rules.problem_in(rule, message));
        }
    }
    Ok(())
}

fn hidden_state(session: &Session, rule: &str, what: &str) -> Problem {
    let message = format!(
        "state is kept outside `state`: {what} differs once the scripts are loaded afresh, so undo, saves and reloads will go wrong"
    );
    let suspect = session.rules().sources().into_iter().rev().find_map(|source| {
        let (name, line) = changed_local(&source.text)?;
        Some(source.problem(Some(line), format!("{message}; this line changes the file-level local `{name}`")))
    });
    suspect.unwrap_or_else(|| session.rules().problem_in(rule, message))
}

/// A file-level local that an indented line writes to, and that line.
fn changed_local(text: &str) -> Option<(&str, usize)> {
    let declared =
        text.lines().filter_map(|line| line.strip_prefix("local ")).filter(|rest| !rest.starts_with("function "));
    let names: Vec<&str> =
        declared.flat_map(|rest| rest.split('=').next().unwrap_or_default().split(',')).map(str::trim).collect();
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let writes = |line: &str, name: &str| {
        line.match_indices(name).any(|(at, _)| {
            let (before, after) = (&line[..at], &line[at + name.len()..]);
            let is_whole = !before.ends_with(|c| is_name(c) || c == '.')
                && !after.starts_with(is_name)
                && !before.trim().starts_with("local ");
            let target = after
                .split_once('=')
                .filter(|(target, value)| !value.starts_with('=') && !target.ends_with(['~', '<', '>']));
            let is_assigned = target
                .is_some_and(|(target, _)| target.trim().is_empty() || target.starts_with(['.', '[']))
                && !before.contains(['(', '{', '=']);
            is_whole && (is_assigned || before.ends_with("table.insert(") || before.ends_with("table.remove("))
        })
    };
    let mut inside_functions =
        text.lines().zip(1..).filter(|(line, _)| line.starts_with([' ', '\t']) || line.starts_with("function "));
    inside_functions.find_map(|(line, number)| {
        let body = if line.starts_with("function ") { line.split_once(')')?.1 } else { line };
        Some((*names.iter().find(|name| !name.is_empty() && writes(body, name))?, number))
    })
}

/// Leaves out as many commands as can go with the same fault still happening.
fn shorten(library: &Library, spec: &RunSpec, mut commands: Vec<Command>, problem: &Problem) -> Vec<Command> {
    let mut steps = 0;
    // The commands that count, up to the fault: a refused one would fail the play file too soon.
    let mut reproduce = |commands: &[Command]| {
        if steps >= SHORTENING_STEPS {
            return None;
        }
        let mut session = Session::start_with(library, spec.clone(), Printer::quiet()).ok()?;
        let mut kept = Vec::new();
        for command in commands {
            let result = session.apply(command);
            if !matches!(result, Err(CommandError::Refused(_))) {
                kept.push(command.clone());
            }
            steps += session.rules().latest_steps();
            let scene = scene_after_command(&mut session);
            let fault = if let Err(CommandError::Script(fault)) = result {
                Some(fault)
            } else {
                session.try_showing(&scene).err()
            };
            steps += session.rules().latest_steps();
            if let Some(fault) = fault {
                return ((&fault.file, fault.line) == (&problem.file, problem.line)).then_some(kept);
            }
        }
        None
    };
    commands = reproduce(&commands).unwrap_or(commands);
    for run in std::iter::successors(Some(commands.len().div_ceil(2).max(1)), |&run| (run > 1).then_some(run / 2)) {
        let mut from = 0;
        while from + run <= commands.len() {
            match reproduce(&[&commands[..from], &commands[from + run..]].concat()) {
                Some(shorter) => commands = shorter,
                None => from += run,
            }
        }
    }
    commands
}
