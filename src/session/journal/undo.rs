//! Undo and redo: copies of the run, bounded in bytes.

use std::collections::VecDeque;

use crate::model::limits;
use crate::model::run::snapshot::Snapshot;
use crate::model::value::Value;

/// However large the copies, this many can be undone.
const ALWAYS_KEPT: usize = 3;

#[derive(Clone)]
struct Step {
    before: Snapshot,
    bytes: usize,
    /// The length of the log when this became undoable.
    log_length: usize,
}

#[derive(Clone, Default)]
pub struct History {
    done: VecDeque<Step>,
    /// Each with the run as it was when the step was undone.
    undone: Vec<(Step, Snapshot)>,
    bytes: usize,
    /// The `state` that the latest step led to.
    measured_against: Value,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn remember(&mut self, before: Snapshot, after: &Snapshot, log_length: usize) {
        self.undone.clear();
        // Timers may have changed much since the last action, so that step is measured again.
        if let Some(last) = self.done.back_mut()
            && !(self.measured_against.is_same(&before.state)
                && before.timers.0.is_empty()
                && before.profile == Value::Nil)
        {
            let bytes = last.before.bytes_beyond(&before);
            self.bytes = self.bytes + bytes - last.bytes;
            last.bytes = bytes;
        }
        self.measured_against = after.state.clone();
        self.push(Step { bytes: before.bytes_beyond(after), before, log_length });
        while self.bytes > limits::UNDO_BYTES && self.done.len() > ALWAYS_KEPT {
            self.bytes -= self.done.pop_front().map_or(0, |step| step.bytes);
        }
    }

    /// The run has changed as part of the last step.
    pub fn join(&mut self) {
        self.undone.clear();
    }

    pub fn undo(&mut self, now: &Snapshot) -> Option<Snapshot> {
        let step = self.pop()?;
        let before = step.before.clone();
        self.undone.push((step, now.clone()));
        Some(before)
    }

    pub fn redo(&mut self, log_length: usize) -> Option<Snapshot> {
        let (step, after) = self.undone.pop()?;
        self.push(Step { log_length, ..step });
        Some(after)
    }

    /// Forgets the steps from the log's entry `log_length` on.
    pub fn truncate(&mut self, log_length: usize) {
        self.undone.clear();
        while self.done.back().is_some_and(|step| step.log_length >= log_length) {
            self.pop();
        }
    }

    pub fn snapshots(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        let undone = self.undone.iter_mut().flat_map(|(step, after)| [&mut step.before, after]);
        self.done.iter_mut().map(|step| &mut step.before).chain(undone)
    }

    fn push(&mut self, step: Step) {
        self.bytes += step.bytes;
        self.done.push_back(step);
    }

    fn pop(&mut self) -> Option<Step> {
        self.done.pop_back().inspect(|step| self.bytes -= step.bytes)
    }
}
