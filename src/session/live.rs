//! A run's present moment, and how it takes in what a rule has done.

use crate::model::frame::Cues;
use crate::model::limits;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Snapshot;
use crate::model::value::Value;
use crate::script::Turn;

/// The run as it stands: its snapshot, and what an undo must leave alone.
#[derive(Clone)]
pub(super) struct Live {
    pub now: Snapshot,
    pub is_paused: bool,
    pub unranked: Option<String>,
    /// Why the run will be unranked once its generator is no longer this one.
    pub known_seed: Option<(String, RunRng)>,
    pub cues: Cues,
}

impl Live {
    pub fn new(start: Turn) -> Self {
        Self { now: start.after, is_paused: false, unranked: start.unranked, known_seed: None, cues: start.cues }
    }

    pub fn note_any_draw(&mut self) {
        if let Some((reason, _)) = self.known_seed.take_if(|(_, untouched)| *untouched != self.now.generator) {
            self.unranked.get_or_insert(reason);
        }
    }

    pub fn commit(&mut self, turn: Turn) -> Value {
        self.now = turn.after;
        self.note_any_draw();
        self.unranked = self.unranked.take().or(turn.unranked);
        self.cues.effects.retain(|effect| !turn.cues.stopped.contains(&effect.name));
        keep_latest(&mut self.cues.stopped, turn.cues.stopped, limits::EFFECTS);
        keep_latest(&mut self.cues.effects, turn.cues.effects, limits::EFFECTS);
        keep_latest(&mut self.cues.sounds, turn.cues.sounds, limits::SOUNDS);
        keep_latest(&mut self.cues.steps, turn.cues.steps, limits::GLIDING_STEPS);
        turn.result
    }
}

/// Cues pile up through a long wait, and only the last could still be seen or heard.
fn keep_latest<T>(kept: &mut Vec<T>, new: Vec<T>, most: usize) {
    kept.extend(new);
    if kept.len() > 2 * most {
        kept.drain(..kept.len() - most);
    }
}
