//! What the host does for a logic puzzle around its rules: it deals, guards the givens, and calls the win.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::error::Failure;
use crate::grid::Grid;
use crate::logic::{Compiler, Dealer, Dealt, Difficulty, Outcome, Plan, TooLarge};
use crate::model::limits;
use crate::model::manifest::logic::{GIVENS, Logic};
use crate::model::manifest::site::size_of_grid;
use crate::model::problem::{Problem, ProblemKind};
use crate::model::puzzle::{Puzzle, Stating};
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::{Ending, Snapshot};
use crate::model::value::{Key, Value};

const MOST_LAYOUTS: usize = 3000;

/// The script's side.
pub trait Script {
    /// Runs `game.rules` on `run`.
    fn state_rules(&self, run: Snapshot, stating: Stating) -> Result<Stating, Problem>;

    /// A fault at the line where `rule` is defined.
    fn fault_in(&self, rule: &str, message: String) -> Problem;
}

pub struct Referee {
    logic: Logic,
    compiler: RefCell<Compiler>,
    /// The latest puzzle, with the `state` and `profile` that it was stated on.
    known: RefCell<Option<([Value; 2], Rc<Puzzle>)>>,
    /// For a session whose start nobody will see.
    pub skips_dealing: Cell<bool>,
}

fn grid_in<'a>(run: &'a Snapshot, field: &str) -> Option<&'a Grid> {
    run.state.as_table()?.field(field)?.as_grid()
}

fn set_field(run: &mut Snapshot, field: &str, grid: Option<Grid>) {
    let change = vec![(Key::from(field), grid.map(|grid| Value::Grid(Arc::new(grid))))];
    if let Some(state) = run.state.as_table() {
        run.state = Value::Table(Arc::new(state.changed(change)));
    }
}

impl Referee {
    pub fn new(logic: Logic) -> Self {
        Self { logic, compiler: RefCell::default(), known: RefCell::default(), skips_dealing: Cell::default() }
    }

    /// The layer that the player decides.
    pub fn layer<'a>(&self, script: &impl Script, run: &'a Snapshot) -> Result<&'a Grid, Problem> {
        let Logic { layer, site, .. } = &self.logic;
        let size = run.board().map(|board| site.grid_size(size_of_grid(board)));
        let missing =
            || script.fault_in("start", format!("game.logic needs state.board, and a state.{layer} that fits it"));
        grid_in(run, layer).filter(|grid| Some(size_of_grid(grid)) == size).ok_or_else(missing)
    }

    /// The rules see neither the player's entries nor the score, so they can't depend on them.
    fn as_it_began(&self, run: &Snapshot, givens: &Grid) -> Snapshot {
        let mut run = run.clone();
        set_field(&mut run, &self.logic.layer, Some(givens.clone()));
        set_field(&mut run, GIVENS, Some(givens.clone()));
        set_field(&mut run, "score", None);
        run
    }

    fn state(&self, script: &impl Script, run: Snapshot, givens: &Grid) -> Result<Stating, Problem> {
        let board = run.board().map_or((0, 0), size_of_grid);
        let logic = Logic { values: run.in_play(&self.logic.values), ..self.logic.clone() };
        if logic.values.len() < 2 || logic.drafts.iter().any(|draft| draft.1 & !logic.full() != 0) {
            return Err(script.fault_in("start", "state.highest leaves too few of the `values` of game.logic".into()));
        }
        script.state_rules(run, Stating::new(logic, board, givens.clone()))
    }

    pub fn puzzle(&self, script: &impl Script, run: &Snapshot) -> Result<Rc<Puzzle>, Problem> {
        let layer = self.layer(script, run)?;
        let givens = grid_in(run, GIVENS).unwrap_or(layer);
        if size_of_grid(givens) != size_of_grid(layer) {
            return Err(script.fault_in(
                "rules",
                "state.givens no longer fits; a rule that changes the puzzle sets it to nil".into(),
            ));
        }
        let run = self.as_it_began(run, givens);
        let key = [run.state.clone(), run.profile.clone()];
        if let Some((_, puzzle)) = self.known.borrow().as_ref().filter(|known| known.0 == key) {
            return Ok(puzzle.clone());
        }
        let puzzle = Puzzle::new(self.state(script, run, givens)?, &mut self.compiler.borrow_mut());
        let puzzle = Rc::new(puzzle.map_err(|fault| script.fault_in("rules", fault))?);
        self.known.replace(Some((key, puzzle.clone())));
        Ok(puzzle)
    }

    /// After a rule. A run with no `state.givens` begins a puzzle as it stands.
    pub fn judge(&self, script: &impl Script, run: &mut Snapshot) -> Result<(), Failure> {
        let layer = self.layer(script, run).map_err(Failure::Broken)?.clone();
        if grid_in(run, GIVENS).is_none() {
            set_field(run, GIVENS, Some(layer.clone()));
            run.marks = None;
        }
        let puzzle = self.puzzle(script, run).map_err(Failure::Broken)?;
        let givens = grid_in(run, GIVENS).map(Grid::values).unwrap_or_default();
        if givens.into_iter().zip(layer.values()).any(|(given, now)| given != 0 && given != now) {
            return Err(Failure::Refused(Problem::new("That is part of the puzzle")));
        }
        if puzzle.is_solved(&layer) {
            run.ending.get_or_insert(Ending { won: true, reason: None, winner: None });
        }
        Ok(())
    }

    /// Makes a puzzle of `first`, or else of a later layout. `lay_out` runs `game.start` again.
    pub fn deal(
        &self,
        script: &impl Script,
        first: Snapshot,
        difficulty: Difficulty,
        lay_out: impl Fn(RunRng) -> Result<Snapshot, Problem>,
    ) -> Result<Snapshot, Problem> {
        let (mut dealer, mut fallback, mut run) = (Dealer::new(difficulty, limits::DEALING_WORK), None, first);
        for _ in 0..MOST_LAYOUTS {
            // The entries that a layout has are only a suggestion.
            let suggested = self.layer(script, &run)?.clone();
            let mut empty = suggested.clone();
            for &value in &self.logic.values {
                empty.stamp(&suggested, value, 0).map_err(Problem::new)?;
            }
            let stated = self.state(script, self.as_it_began(&run, &empty), &empty)?;
            let plan = Plan {
                statement: &stated.statement,
                suggestion: &Vec::from_iter(stated.entries(&suggested).map(|entry| entry.0)),
                numbers: &stated.numbers(),
                optional_clues: (0..stated.clues.len()).filter(|&clue| !stated.clues[clue].style.is_kept).collect(),
                givens: stated.groups_of_givens(),
            };
            let outcome = dealer.try_layout(&plan, &mut self.compiler.borrow_mut(), &mut run.generator);
            match outcome.map_err(|TooLarge(rule)| script.fault_in("rules", stated.too_large(rule)))? {
                _ if dealer.is_out_of_work() => {
                    let message = "dealing this puzzle takes too long; make it smaller or easier".into();
                    return Err(script.fault_in("start", message).of_kind(ProblemKind::Limit));
                }
                Outcome::Done(dealt) => return Ok(with_puzzle(run, &stated, &dealt)),
                Outcome::Fallback(dealt) => fallback = Some(with_puzzle(run.clone(), &stated, &dealt)),
                Outcome::Nothing => {}
            }
            if dealer.is_out_of_patience() {
                break;
            }
            run = lay_out(run.generator)?;
        }
        let message = || {
            let level = difficulty.name();
            format!(
                "none of {MOST_LAYOUTS} layouts gave a puzzle with one solution, at the difficulty `{level}`; the rules may conflict, or need `givens` or clues"
            )
        };
        fallback.ok_or_else(|| script.fault_in("rules", message()))
    }
}

/// The layout, with the givens and the clues that were dealt.
fn with_puzzle(mut run: Snapshot, stated: &Stating, dealt: &Dealt) -> Snapshot {
    let mut layer = stated.givens.clone();
    for (&at, &given) in stated.places.iter().zip(&dealt.givens) {
        layer.set(at, stated.logic.entry_for(given)).ok();
    }
    set_field(&mut run, &stated.logic.layer, Some(layer));
    for (clue, number) in stated.clues.iter().zip(&dealt.numbers) {
        let mut grid = grid_in(&run, &clue.style.layer).cloned();
        let value = number.map_or(clue.style.none, |number| clue.style.zero.saturating_add(number as i32));
        grid.iter_mut().for_each(|grid| _ = grid.set(clue.cell, value));
        set_field(&mut run, &clue.style.layer, grid);
    }
    set_field(&mut run, GIVENS, None);
    run
}
