//! What there is to try in a position, and what `game.search` says of it.

use super::{CommandError, Rules};
use crate::grid::Cell;
use crate::model::frame::Scene;
use crate::model::limits;
use crate::model::manifest::Action;
use crate::model::manifest::search::MOST_PLAYERS;
use crate::model::manifest::site::{Size, size_of_grid};
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Snapshot;
use crate::model::text::unknown;
use crate::model::value::{Key, Value};

const MOVES: &str = "search.moves";
/// So many commands are quicker to compare in pairs than to hash.
const FEW: usize = 12;

impl Rules {
    /// The commands that are moves in `run`: those that the rules take, and that change something.
    pub fn moves(&self, run: &Snapshot) -> Result<Vec<String>, Problem> {
        Ok(self.legal_moves(run)?.iter().map(Command::to_string).collect())
    }

    pub(crate) fn legal_moves(&self, run: &Snapshot) -> Result<Vec<Command>, Problem> {
        let mut moves = Vec::new();
        for command in self.candidates(run)? {
            if self.after_move(run, &command)?.is_some() {
                moves.push(command);
            }
        }
        Ok(moves)
    }

    /// Every command that may be a move, none of them twice.
    pub(crate) fn candidates(&self, run: &Snapshot) -> Result<Vec<Command>, Problem> {
        self.commands_in(run, |_| !self.manifest().search.lists_all_moves())
    }

    /// The same, but a stale `moves` is trusted for the actions that it was written for. It is quicker, and no proof.
    pub(crate) fn likely_candidates(&self, run: &Snapshot) -> Result<Vec<Command>, Problem> {
        let search = &self.manifest().search;
        self.commands_in(run, |action| !search.has_moves || search.stale.new_actions.contains(&action.name))
    }

    /// What `moves` lists, and then every command of the actions that it can't be trusted for.
    fn commands_in(&self, run: &Snapshot, is_unlisted: impl Fn(&Action) -> bool) -> Result<Vec<Command>, Problem> {
        if run.ending.is_some() {
            return Ok(Vec::new());
        }
        let search = &self.manifest().search;
        let mut commands = match search.has_moves.then(|| self.listed(run)) {
            // It may not fit the rules as they now are.
            Some(Err(_)) if search.stale.moves => Vec::new(),
            listed => listed.transpose()?.unwrap_or_default(),
        };
        if self.manifest().actions.iter().any(|action| action.is_for_people) {
            let action_of = |command: &Command| self.manifest().action(command.action_name()?);
            commands.retain(|command| !action_of(command).is_some_and(|action| action.is_for_people));
        }
        let unlisted: Vec<&Action> = self.manifest().searched_actions().filter(|action| is_unlisted(action)).collect();
        if unlisted.is_empty() && commands.len() <= FEW && !has_twins(&commands) {
            return Ok(commands);
        }
        self.add_all_commands(&unlisted, run, &mut commands)?;
        let distinct: indexmap::IndexSet<Command, rustc_hash::FxBuildHasher> = commands.into_iter().collect();
        Ok(distinct.into_iter().collect())
    }

    /// The run after `command`, unless that is refused.
    pub(crate) fn attempt(&self, run: &Snapshot, command: &Command) -> Result<Option<Snapshot>, Problem> {
        let Command::Action { name, args } = command else { return Ok(None) };
        match self.check(run, name, args).and_then(|chosen| self.program.unseen(|| self.make(run, &chosen))) {
            Ok(turn) => Ok(Some(turn.after)),
            Err(CommandError::Refused(_)) => Ok(None),
            Err(CommandError::Script(problem)) => Err(problem),
        }
    }

    /// The same, unless it changes nothing either.
    pub(crate) fn after_move(&self, run: &Snapshot, command: &Command) -> Result<Option<Snapshot>, Problem> {
        let differs = |after: &Snapshot| {
            (&after.ending, &after.generator, &after.timers) != (&run.ending, &run.generator, &run.timers)
                || after.profile != run.profile
                || !self.fields_that_count(after).eq(self.fields_that_count(run))
        };
        Ok(self.attempt(run, command)?.filter(differs))
    }

    /// The entries of `state` that `ignore` does not list.
    pub(crate) fn fields_that_count<'a>(&'a self, run: &'a Snapshot) -> impl Iterator<Item = &'a (Key, Value)> {
        let fields = run.state.as_table().into_iter().flat_map(|state| state.entries());
        fields.filter(|(key, _)| !self.manifest().search.ignore.contains(key))
    }

    /// Who moves. In a game for one, that is player 1.
    pub(crate) fn turn(&self, run: &Snapshot) -> Result<u32, Problem> {
        if !self.manifest().search.has_turns() {
            return Ok(1);
        }
        let answer = self.ask(run, "search.turn", &[])?;
        let player = answer.as_whole().filter(|player| (1..=MOST_PLAYERS as i64).contains(player));
        let wanted = || format!("a player from 1 to {MOST_PLAYERS}");
        player.map(|player| player as u32).ok_or_else(|| self.wrong_answer("search.turn", &wanted(), &answer))
    }

    pub(crate) fn value(&self, run: &Snapshot, player: u32) -> Result<f64, Problem> {
        self.ask_for_number(run, "search.value", &[Value::Int(player.into())])
    }

    /// A position that `player` can't tell from `run`. `luck` decides which.
    pub(crate) fn redeal(&self, run: &Snapshot, player: u32, luck: u64) -> Result<Snapshot, Problem> {
        let dealt = self.program.redeal(&Snapshot { generator: RunRng::new(luck), ..run.clone() }, player);
        self.charge(self.program.steps_used());
        dealt
    }

    /// Whether the candidates depend on nothing but the size of the board.
    pub(crate) fn has_fixed_candidates(&self) -> bool {
        !self.manifest().search.has_moves && !self.manifest().searched_actions().any(Action::has_open_arguments)
    }

    pub(crate) fn estimate(&self, run: &Snapshot) -> Result<f64, Problem> {
        self.ask_for_number(run, "search.estimate", &[])
    }

    /// Why [`Self::candidates`] may have missed a command that a player could give, if it may have.
    pub(crate) fn doubt_of_candidates(&self, has_tried: impl Fn(&str) -> bool) -> Result<Option<Problem>, Problem> {
        let mut drawn = self.manifest().searched_actions().filter(|action| action.has_open_arguments()).peekable();
        if self.manifest().search.lists_all_moves() || drawn.peek().is_none() {
            return Ok(None);
        }
        let advice = format!("so nothing is proved; list the moves in game.{MOVES}");
        let is_untried = |action: &&Action| action.bindings.is_empty() && !has_tried(&action.name);
        if let Some(action) = drawn.find(is_untried) {
            let message = format!("`{}` was not tried, {advice}", action.usage());
            return Ok(Some(self.problem_near(&["game.actions", &action.name], message)));
        }
        Ok(self.program.what_varies_targets()?.map(|function| {
            self.problem_near(
                &[function],
                format!("what game.draw offers to click may depend on `{function}`, {advice}"),
            )
        }))
    }

    fn ask_for_number(&self, run: &Snapshot, function: &str, args: &[Value]) -> Result<f64, Problem> {
        let answer = self.ask(run, function, args)?;
        answer
            .as_number()
            .filter(|number| !number.is_nan())
            .ok_or_else(|| self.wrong_answer(function, "a number", &answer))
    }

    fn wrong_answer(&self, function: &str, wanted: &str, answer: &Value) -> Problem {
        self.problem_in(function, format!("game.{function} must return {wanted}, not {answer}"))
    }

    fn listed(&self, run: &Snapshot) -> Result<Vec<Command>, Problem> {
        let answer = self.ask(run, MOVES, &[])?;
        let wrong = || {
            self.problem_in(MOVES, format!("game.{MOVES} must return a list, such as {{ \"up\", {{ \"drop\", 3 }} }}"))
        };
        let items = answer.as_table().and_then(|table| table.as_list()).ok_or_else(wrong)?;
        let read = |(item, place): (&Value, usize)| {
            self.read_move(item).map_err(|fault| self.problem_in(MOVES, format!("game.{MOVES}: item {place}: {fault}")))
        };
        items.zip(1..).map(read).collect()
    }

    /// `"up"`, `"drop 3"` or `{ "drop", 3 }`.
    pub(in crate::session) fn read_move(&self, item: &Value) -> Result<Command, String> {
        let wrong = || "a move is an action's name, or a list of that and its arguments".to_owned();
        let (name, args) = match item.as_str().map(Command::parse).transpose()? {
            Some(Command::Action { name, args }) => (name, args),
            Some(_) => return Err(wrong()),
            None => {
                let mut words = item.as_table().and_then(|table| table.as_list()).ok_or_else(wrong)?;
                (words.next().and_then(Value::as_str).ok_or_else(wrong)?.to_owned(), words.cloned().collect())
            }
        };
        if args.iter().any(|arg| matches!(arg, Value::Table(_) | Value::Grid(_))) {
            return Err("a move's arguments are numbers, strings or booleans".into());
        }
        let known = self.manifest().actions.iter().map(|action| &action.name);
        let action = self.manifest().action(&name).ok_or_else(|| unknown("action", &name, known))?;
        action.split_flag(&args)?;
        Ok(Command::Action { name, args })
    }

    /// All that a player could make of `actions`, with keys, clicks, drags, sweeps and what is drawn.
    fn add_all_commands(
        &self,
        actions: &[&Action],
        run: &Snapshot,
        commands: &mut Vec<Command>,
    ) -> Result<(), Problem> {
        let board = run.board().map_or((0, 0), size_of_grid);
        for action in actions {
            let endings = argument_lists(action);
            // With no command to count, the limit below would not cut the walk over its cells short.
            if endings.is_empty() {
                continue;
            }
            for cells in cell_lists(action, board) {
                let command = |own: &Vec<Value>| {
                    let cells = cells.iter().flat_map(|&at| action.site.arguments(at, board));
                    Command::Action { name: action.name.clone(), args: cells.chain(own.iter().cloned()).collect() }
                };
                commands.extend(endings.iter().map(command));
                if commands.len() > limits::MOVES {
                    let most = limits::MOVES;
                    let message = format!("there are more than {most} commands to try; list the moves in game.{MOVES}");
                    return Err(self.problem_near(&["game.actions"], message));
                }
            }
        }
        if actions.iter().any(|action| action.has_open_arguments()) {
            let is_wanted =
                |command: &Command| actions.iter().any(|action| command.action_name() == Some(&action.name));
            let viewer = self.manifest().search.has_redeal.then(|| self.turn(run)).transpose()?;
            let targets = self.draw(run, false, &Scene { viewer, ..Scene::default() })?.targets;
            self.charge(self.program.steps_used());
            for command in targets.into_iter().map(|target| target.command).filter(is_wanted) {
                let release = self.release_of(&command);
                commands.extend([command].into_iter().chain(release));
            }
        }
        Ok(())
    }

    fn release_of(&self, command: &Command) -> Option<Command> {
        let Command::Action { name, args } = command else { return None };
        let action = self.manifest().action(name).filter(|action| action.is_held)?;
        Some(Command::Action {
            name: name.clone(),
            args: [action.split_flag(args).ok()?.0, &[Value::Bool(false)]].concat(),
        })
    }
}

fn has_twins(commands: &[Command]) -> bool {
    commands.iter().enumerate().any(|(at, command)| commands[..at].contains(command))
}

/// What may follow an action's cells: nothing, or what an input is bound with.
fn argument_lists(action: &Action) -> Vec<Vec<Value>> {
    if action.writes() {
        return action.values.iter().chain(&[0]).map(|&value| vec![Value::Int(value.into())]).collect();
    }
    let bound = action.bindings.iter().map(|(_, args)| args.clone()).filter(|args| !args.is_empty());
    let mut lists: Vec<Vec<Value>> = (action.required_args() == 0).then(Vec::new).into_iter().chain(bound).collect();
    // A release, or a sweep past its first cell.
    if action.has_flag() {
        let releases: Vec<_> = lists.iter().map(|args| [&args[..], &[Value::Bool(false)]].concat()).collect();
        lists.extend(releases);
    }
    lists
}

/// The cells that an action can be given: none, one, or a drag's two.
fn cell_lists(action: &Action, (rows, cols): Size) -> Box<dyn Iterator<Item = Vec<Cell>> + '_> {
    let within = move |(row, col): Cell, reach: i32| {
        let cols = 1.max(col - reach)..=cols.min(col + reach);
        (1.max(row - reach)..=rows.min(row + reach)).flat_map(move |row| cols.clone().map(move |col| (row, col)))
    };
    let (whole_board, reach) = (rows.max(cols), action.reach.and_then(|reach| i16::try_from(reach).ok()));
    let cells = within((1, 1), whole_board);
    match action.cell_count() {
        0 => Box::new(std::iter::once(Vec::new())),
        1 => Box::new(action.site.all((rows, cols)).filter(move |_| rows > 0).map(|at| vec![at])),
        _ => Box::new(cells.flat_map(move |from| {
            let ends = within(from, reach.map_or(whole_board, i32::from));
            ends.filter(move |&to| to != from).map(move |to| vec![from, to])
        })),
    }
}
