//! Plays one run with random commands, and looks for crashes, and for anything that is kept outside `state`.

use std::rc::Rc;

use super::layers::check_layers;
use super::memory::Memory;
use super::random_play::random_command;
use super::spelling::check_spelling;
use crate::author::test::scene_after_command;
use crate::content::library::Library;
use crate::model::frame::Scene;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::rng::RunRng;
use crate::model::run::spec::RunSpec;
use crate::session::{CommandError, Printer, Rules, Session};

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
    let rules = Rules::load_with(library, spec, printer.clone())?;
    let mut memory = Memory::of(&rules)?;
    let mut session = Session::start_under(rules, library, spec.clone(), printer.clone())?;
    check_spelling(&session)?;
    let mut dice = RunRng::new(session.seed());
    let mut commands = Vec::new();
    loop {
        let crash = |problem: Problem, commands: &[Command]| Finding {
            commands: Some(commands.to_vec()),
            problem: Box::new(problem),
        };
        let scene = scene_after_command(&mut session);
        let shown = session.try_showing(&scene).map_err(|problem| crash(problem, &commands))?;
        check_drawing_is_pure(&session, &scene)?;
        check_layers(&session, commands.iter().rev().find_map(Command::action_name).unwrap_or("start"))?;
        ask_search(&session)?;
        let needs_twin = memory.is_in_doubt(&session)?;
        if needs_twin {
            memory.check_drawing(&session, &scene, &shown)?;
        }
        if commands.len() == length {
            return Ok(());
        }
        let command = random_command(&session, &shown.0.targets, &mut dice);
        commands.push(command.clone());
        let before = needs_twin.then(|| session.fork());
        let result = session.apply(&command);
        if let Err(CommandError::Script(problem)) = result {
            return Err(crash(problem, &commands));
        }
        if let Some(before) = before {
            memory.check_command(before, &command, &result, &session)?;
        }
        if result.is_err() {
            memory.check_refusal(&session, &command)?;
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
    if search.lists_all_moves() {
        rules.candidates(run)?;
    }
    if search.has_true_estimate() {
        rules.estimate(run)?;
    }
    if search.has_value {
        rules.value(run, player)?;
    }
    if search.has_redeal {
        // What the player sees is what they know, so a redeal must leave it alone.
        let (dealt, scene) = (rules.redeal(run, player, 1)?, Scene { viewer: Some(player), ..Scene::default() });
        if session.frame_of(&dealt, &scene)?.items != session.frame_of(run, &scene)?.items {
            let message = format!("warning: game.search.redeal changes what player {player} sees");
            session.printer().warn(rules.problem_in("search.redeal", message));
        }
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

/// Leaves out as many commands as can go with the same fault still happening.
pub fn shorten(library: &Library, spec: &RunSpec, mut commands: Vec<Command>, problem: &Problem) -> Vec<Command> {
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
