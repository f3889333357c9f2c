//! New levels from an old one. A map is changed a little at a time, and a change stays if the solution gets no shorter.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::rearrange::Rearranger;
use crate::content::library::Library;
use crate::grid::{Dice, Grid};
use crate::model::manifest::Manifest;
use crate::model::manifest::options::MAP;
use crate::model::problem::Problem;
use crate::model::run::rng::RunRng;
use crate::model::run::spec::RunSpec;
use crate::search::error::SearchError;
use crate::search::solve::astar::{AStar, Goal};
use crate::search::solve::plan::Plan;
use crate::search::solve::proof::{open, prove};
use crate::search::solve::solution::{Limits, Solution};
use crate::search::solve::solver::solve;
use crate::search::task::{Progress, SearchTask, TaskContext};
use crate::session::{Checkpoint, Session};

/// A changed map gets this many positions, or some times as many as the one before it took.
const FEWEST_STATES: usize = 30_000;
const STATES_GROWTH: usize = 4;
/// After this many changes with no gain, the climb starts from somewhere else.
const CHANGES_BEFORE_RESTART: usize = 400;
const RESTARTS: usize = 8;
/// One change in this many may make the solution shorter by up to a fifth, which gets a climb off a low peak.
const ONE_SETBACK_IN: usize = 12;

/// A level, with the proof that it is as hard as was asked.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Level {
    /// Its map, a row at a time.
    pub rows: Vec<String>,
    /// The length of its shortest solution.
    pub moves: usize,
    /// The positions that it took to prove that.
    pub states: usize,
}

#[derive(Clone)]
struct Rated {
    map: Grid,
    /// 0 if it is not proved.
    moves: usize,
    states: usize,
}

pub struct LevelGenerator {
    library: Library,
    spec: RunSpec,
    limits: Limits,
    manifest: Rc<Manifest>,
    /// Every map is first tried in this one VM.
    sketchbook: Session,
    given: Grid,
    rearranger: Rearranger,
    dice: RunRng,
    /// `None` for a map that the game refuses.
    ratings: HashMap<Grid, Option<(usize, usize)>>,
    /// The given map, and the levels that have been made.
    taken: HashSet<Grid>,
    best: usize,
}

impl LevelGenerator {
    /// `spec` has a seed, which decides all that is made.
    pub async fn open(
        library: &Library,
        spec: RunSpec,
        limits: Limits,
        context: &TaskContext,
    ) -> Result<Self, Problem> {
        let library = library.remembering();
        let from = Checkpoint::at_start(&library, spec.clone());
        let session = open(&from, context).await?;
        let manifest = session.manifest().clone();
        let Some(text) = session.rules().level_map() else {
            return Err(Problem::wrong_call("levels are made by rearranging a map, and this level has none"));
        };
        let given = manifest.read_map(text).map_err(Problem::new)?;
        // What stops the game from being solved at all is told now, and not taken for a fault of each new map.
        solve(&from, limits.states(1).into(), context).await.map_err(SearchError::into_problem)?;
        Ok(Self {
            rearranger: Rearranger::new(&given, manifest.layers.clone()),
            dice: RunRng::new(session.seed()),
            ratings: HashMap::new(),
            taken: HashSet::from([given.clone()]),
            best: 0,
            sketchbook: session,
            library,
            spec,
            limits,
            manifest,
            given,
        })
    }

    /// The most moves that any map has needed so far.
    pub fn best(&self) -> usize {
        self.best
    }

    /// A level unlike the others that needs at least `moves`, unless none is found.
    pub async fn make(&mut self, moves: usize, context: &TaskContext) -> Option<Level> {
        for _ in 0..RESTARTS {
            let start = self.scramble(context).await;
            if let Some(level) = self.climb(start, moves, context).await {
                return Some(level);
            }
        }
        None
    }

    /// A level much like the given one that needs more moves, unless none is found.
    pub async fn make_harder(&mut self, context: &TaskContext) -> Option<Level> {
        let start = self.rate(self.given.clone(), self.limits.states, context).await?;
        self.climb(start.clone(), start.moves + 1, context).await
    }

    /// Some map that is far from the given one, and if it can be, solvable.
    async fn scramble(&mut self, context: &TaskContext) -> Rated {
        let mut here = Rated { map: self.given.clone(), moves: 0, states: 0 };
        for _ in 0..self.rearranger.count_of_free_cells().min(CHANGES_BEFORE_RESTART) {
            if let Some(next) = self.next_to(&here, context).await.filter(|next| next.moves > 0 || here.moves == 0) {
                here = next;
            }
        }
        here
    }

    async fn climb(&mut self, mut here: Rated, goal: usize, context: &TaskContext) -> Option<Level> {
        let (mut peak, mut changes, goal) = (here.moves, 0, goal.max(1));
        while changes < CHANGES_BEFORE_RESTART {
            if here.moves >= goal && self.taken.insert(here.map.clone()) {
                here = self.prove(here.map, context).await;
                if here.moves >= goal {
                    let rows = self.manifest.write_map(&here.map);
                    return Some(Level { rows, moves: here.moves, states: here.states });
                }
            }
            changes += 1;
            let Some(next) = self.next_to(&here, context).await else { continue };
            let slack = if self.dice.below(ONE_SETBACK_IN) == 0 { peak / 5 } else { 0 };
            if next.moves > peak {
                peak = next.moves;
                changes = 0;
            }
            if next.moves >= here.moves || next.moves + slack >= peak {
                here = next;
            }
        }
        None
    }

    async fn next_to(&mut self, here: &Rated, context: &TaskContext) -> Option<Rated> {
        context.pause().await;
        let map = self.rearranger.change(&here.map, &mut self.dice)?;
        let states = if here.moves == 0 { FEWEST_STATES } else { FEWEST_STATES.max(STATES_GROWTH * here.states) };
        self.rate(map, states.min(self.limits.states), context).await
    }

    async fn rate(&mut self, map: Grid, most_states: usize, context: &TaskContext) -> Option<Rated> {
        if !self.ratings.contains_key(&map) {
            let goal = Goal { is_guarded: false, ..self.limits.states(most_states).into() };
            let (from, sketch) = (self.start_of(&map), self.sketchbook.sketch_with_map(&self.text_of(&map)));
            let search = async |context: &TaskContext| {
                let sketch = sketch.ok().filter(|sketch| sketch.snapshot().ending.is_none())?;
                AStar::new(&from, sketch, &Plan::listed(&self.manifest.search), goal, context).ok()?.search().await.ok()
            };
            let rating = SearchTask::new(search).within(context).await.as_ref().map(rating);
            self.ratings.insert(map.clone(), rating);
        }
        let (moves, states) = self.ratings[&map]?;
        self.best = self.best.max(moves);
        context.progress.set(Progress { states: self.ratings.len(), bytes: 0, moves: self.best });
        Some(Rated { map, moves, states })
    }

    /// Rates a map in VMs of its own, with every check.
    async fn prove(&mut self, map: Grid, context: &TaskContext) -> Rated {
        let from = self.start_of(&map);
        let plan = Plan::listed(&self.manifest.search);
        let proof = async |context: &TaskContext| {
            prove(&from, open(&from, context).await?, &plan, self.limits.into(), context).await
        };
        let found = SearchTask::new(proof).within(context).await;
        let proved = found.as_ref().ok().map(rating);
        self.ratings.insert(map.clone(), proved);
        let (moves, states) = proved.unwrap_or_default();
        Rated { map, moves, states }
    }

    fn text_of(&self, map: &Grid) -> String {
        self.manifest.write_map(map).join("\n")
    }

    fn start_of(&self, map: &Grid) -> Checkpoint {
        Checkpoint::at_start(&self.library, self.spec.clone().set(MAP, self.text_of(map)))
    }
}

/// Its moves, if they are proved the fewest, and its positions.
fn rating(found: &Solution) -> (usize, usize) {
    (if found.is_shortest { found.commands.len() } else { 0 }, found.states)
}
