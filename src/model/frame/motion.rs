//! Things that glide to where a rule has moved them.

use std::collections::HashMap;

use crate::grid::{Cell, Grid};
use crate::model::manifest::layout::Point;

/// One call of `Grid:move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub layer: usize,
    pub value: i32,
    pub from: Cell,
    pub to: Cell,
}

/// All the way of one thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    pub layer: usize,
    value: i32,
    path: Vec<Cell>,
    /// What other layers held along the way, which shows until the thing gets there.
    ahead: Vec<Ahead>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ahead {
    distance: f32,
    layer: usize,
    cell: Cell,
    value: i32,
}

/// By layer. Those that are not of cells have none.
pub type Grids = [Option<Grid>];

fn distance(from: Cell, to: Cell) -> f32 {
    ((to.0 - from.0) as f32).hypot((to.1 - from.1) as f32)
}

impl Motion {
    /// A step that starts where another ended goes on with it.
    pub fn of_steps(steps: impl IntoIterator<Item = Step>, before: &Grids, after: &Grids) -> Vec<Self> {
        let (mut motions, mut by_end) = (Vec::<Self>::new(), HashMap::new());
        for Step { layer, value, from, to } in steps {
            let at = by_end.remove(&(layer, from)).unwrap_or_else(|| {
                motions.push(Self { layer, value, path: vec![from], ahead: Vec::new() });
                motions.len() - 1
            });
            motions[at].path.push(to);
            by_end.insert((layer, to), at);
        }
        by_end.extend(motions.iter().map(|motion| ((motion.layer, motion.path[0]), 0)));
        for motion in &mut motions {
            let mut gone = 0.0;
            for ends in motion.path.windows(2) {
                let cell = ends[1];
                gone += distance(ends[0], cell);
                let changed = |(layer, (old, new)): (usize, (&Option<Grid>, &Option<Grid>))| {
                    let value = old.as_ref()?.get(cell)?;
                    let is_own_doing = layer == motion.layer || by_end.contains_key(&(layer, cell));
                    (!is_own_doing && new.as_ref()?.get(cell)? != value).then_some(Ahead {
                        distance: gone,
                        layer,
                        cell,
                        value,
                    })
                };
                motion.ahead.extend(before.iter().zip(after).enumerate().filter_map(changed));
            }
        }
        motions
    }

    /// In cells.
    pub fn length(&self) -> f32 {
        self.path.windows(2).map(|ends| distance(ends[0], ends[1])).sum()
    }

    /// Where it starts and ends, each with its layer.
    pub fn ends(&self) -> [(usize, Cell); 2] {
        [0, self.path.len() - 1].map(|at| (self.layer, self.path[at]))
    }

    /// Makes the grid of a layer look as it does when the thing has gone `gone` cells.
    pub fn hold_back(&self, gone: f32, layer: usize, grid: &mut Grid) {
        let ahead = self.ahead.iter().filter(|ahead| ahead.layer == layer && gone < ahead.distance - 0.5);
        let own = self.path.last().filter(|_| layer == self.layer).map(|&end| (end, 0));
        for (cell, value) in ahead.map(|ahead| (ahead.cell, ahead.value)).chain(own) {
            // A rule may have made the grid smaller since.
            grid.set(cell, value).ok();
        }
    }

    /// The thing, and where it is then.
    pub fn after(&self, mut gone: f32) -> (i32, Point) {
        let mut at = (self.path[0].0 as f32, self.path[0].1 as f32);
        for ends in self.path.windows(2) {
            let length = distance(ends[0], ends[1]);
            let part = (gone / length).clamp(0.0, 1.0);
            at = (at.0 + part * (ends[1].0 - ends[0].0) as f32, at.1 + part * (ends[1].1 - ends[0].1) as f32);
            gone -= length;
        }
        (self.value, at)
    }
}
