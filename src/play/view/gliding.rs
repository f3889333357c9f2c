//! The things that are gliding now. It remembers the latest steps, so that undo and redo can show them again.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::grid::{Cell, Grid};
use crate::model::frame::motion::{Motion, Step};
use crate::model::manifest::site::Site;
use crate::session::Session;

const COMMANDS_REMEMBERED: usize = 200;
/// A glide takes the first of these seconds, and the second for each cell.
const SETTING_OFF: f32 = 0.05;
const PER_CELL: f32 = 0.06;
const LONGEST_SECONDS: f32 = 1.2;

type Grids = Vec<Option<Grid>>;

#[derive(Default)]
pub struct Gliding {
    /// The layers as the last command left them.
    grids: Grids,
    past: VecDeque<Change>,
    running: Vec<Running>,
}

struct Change {
    before: Grids,
    after: Grids,
    steps: Vec<Step>,
}

struct Running {
    motion: Arc<Motion>,
    began: f64,
    cells_per_second: f32,
}

fn grids_of(session: &Session) -> Grids {
    let (layers, state) = (&session.manifest().layers, &session.snapshot().state);
    layers.iter().map(|layer| layer.grid_in(state).filter(|_| layer.site == Site::Cell).cloned()).collect()
}

impl Gliding {
    /// After any command, with the steps that it made.
    pub fn note(&mut self, steps: Vec<Step>, session: &Session, now: f64) {
        let before = std::mem::replace(&mut self.grids, grids_of(session));
        if steps.is_empty() {
            return;
        }
        self.start(Motion::of_steps(steps.iter().copied(), &before, &self.grids), now);
        self.past.push_back(Change { before, after: self.grids.clone(), steps });
        self.past.drain(..self.past.len().saturating_sub(COMMANDS_REMEMBERED));
    }

    /// After an undo or a redo, and before [`Self::note`].
    pub fn retrace(&mut self, is_undo: bool, session: &Session, now: f64) {
        let grids = grids_of(session);
        let (earlier, later) = if is_undo { (&grids, &self.grids) } else { (&self.grids, &grids) };
        // One step of undo may be several commands. The shortest such stretch is taken.
        let stretch_from = |first: usize| {
            let count = self.past.range(first..).position(|change| change.after == *later)?;
            Some(first..=first + count)
        };
        let starts = (0..self.past.len()).rev().filter(|&at| earlier != later && self.past[at].before == *earlier);
        let Some(stretch) = starts.filter_map(stretch_from).min_by_key(|stretch| stretch.end() - stretch.start())
        else {
            return;
        };
        let mut steps: Vec<Step> = self.past.range(stretch).flat_map(|change| change.steps.iter().copied()).collect();
        if is_undo {
            steps = steps.into_iter().rev().map(|step| Step { from: step.to, to: step.from, ..step }).collect();
        }
        self.start(Motion::of_steps(steps, &self.grids, &grids), now);
    }

    /// All go at one speed, so that a thing never overtakes the one that it pushes.
    fn start(&mut self, motions: Vec<Motion>, now: f64) {
        let longest = motions.iter().map(Motion::length).fold(1.0, f32::max);
        let cells_per_second = longest / (SETTING_OFF + PER_CELL * longest).min(LONGEST_SECONDS);
        let ends: std::collections::HashSet<_> = motions.iter().flat_map(Motion::ends).collect();
        self.running.retain(|old| !ends.contains(&old.motion.ends()[1]));
        self.running.extend(motions.into_iter().map(|motion| Running {
            motion: motion.into(),
            began: now,
            cells_per_second,
        }));
    }

    pub fn skip_from(&mut self, cell: Cell) {
        self.running.retain(|running| running.motion.ends()[0].1 != cell);
    }

    pub fn stop(&mut self) {
        self.running.clear();
    }

    pub fn is_running(&self) -> bool {
        !self.running.is_empty()
    }

    /// Each that has not arrived by `now`, with how many cells it has gone.
    pub fn at(&mut self, now: f64) -> Vec<(Arc<Motion>, f32)> {
        let gone = |running: &Running| (now - running.began) as f32 * running.cells_per_second;
        self.running.retain(|running| gone(running) < running.motion.length());
        self.running.iter().map(|running| (running.motion.clone(), gone(running))).collect()
    }
}
