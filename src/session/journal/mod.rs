//! What led a run to where it is: its commands, its undo steps and its timeline. It calls no rule.

pub mod timeline;
pub mod undo;

use std::sync::Arc;

use crate::model::limits;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Snapshot;
use timeline::{Moment, Position, Timeline};
use undo::History;

#[derive(Clone, Default)]
pub struct Journal {
    log: Vec<Command>,
    /// The steps behind the log's last `wait`, which must stay within one command's limit.
    steps_in_wait: u64,
    history: History,
    /// Kept only for front ends that can rewind.
    pub(super) timeline: Option<Timeline>,
}

impl Journal {
    /// One that knows the commands, but none of the moments between them.
    pub(super) fn of_commands(log: Vec<Command>) -> Self {
        // What its last wait cost is not known, so no other may join it.
        Self { log, steps_in_wait: limits::STEPS, ..Self::default() }
    }

    pub fn count_of_actions(&self) -> usize {
        self.commands().iter().filter(|command| matches!(command, Command::Action { .. })).count()
    }

    pub fn commands(&self) -> &[Command] {
        &self.log
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// What led to a moment, such as `dig 3 4`.
    pub fn describe(&self, moment: &Moment) -> String {
        match (&moment.rule, self.log[..moment.position.commands].last()) {
            (Some(rule), _) => format!("timer: {rule}"),
            (None, Some(command)) => command.to_string(),
            (None, None) => "start".into(),
        }
    }

    pub(super) fn log(&mut self, command: Command) {
        self.log.push(command);
    }

    /// Joins waits that follow each other, for as long as one command could replay them.
    pub(super) fn log_wait(&mut self, passed_ms: u64, steps: u64) {
        self.steps_in_wait += steps;
        match self.log.last_mut() {
            Some(Command::Wait { ms }) if *ms + passed_ms <= limits::WAIT_MS && self.steps_in_wait < limits::STEPS => {
                *ms += passed_ms
            }
            _ if passed_ms == 0 && steps == 0 => {}
            _ => {
                self.log.push(Command::Wait { ms: passed_ms });
                self.steps_in_wait = steps;
            }
        }
    }

    /// Adds a moment at the log's end. `rule` is the timer that made it, if one did.
    pub(super) fn mark(&mut self, now: &Snapshot, is_paused: bool, rule: Option<Arc<str>>) {
        let position = self.position();
        if let Some(timeline) = &mut self.timeline {
            timeline.push(Moment { snapshot: now.clone(), is_paused, rule, position });
        }
    }

    /// Makes the next command one that undo goes back over.
    pub(super) fn remember(&mut self, before: Snapshot, after: &Snapshot) {
        self.history.remember(before, after, self.log.len());
    }

    /// Makes the next command a part of the last step.
    pub(super) fn join(&mut self) {
        self.history.join();
    }

    /// Nothing so far can be undone.
    pub(super) fn forget_steps(&mut self) {
        self.history.truncate(0);
    }

    pub(super) fn undo(&mut self, now: &Snapshot) -> Option<Snapshot> {
        self.history.undo(now)
    }

    pub(super) fn redo(&mut self) -> Option<Snapshot> {
        self.history.redo(self.log.len())
    }

    pub(super) fn position(&self) -> Position {
        let last_wait_ms = if let Some(Command::Wait { ms }) = self.log.last() { *ms } else { 0 };
        Position { commands: self.log.len(), last_wait_ms }
    }

    /// Forgets the commands and moments after `position`.
    pub(super) fn go_back_to(&mut self, position: Position) {
        self.log.truncate(position.commands);
        if let Some(Command::Wait { ms }) = self.log.last_mut() {
            *ms = position.last_wait_ms;
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.forget_after(position);
        }
    }

    /// Forgets all that followed a moment, and returns that moment.
    pub(super) fn rewind(&mut self, to: usize) -> Option<&Moment> {
        let timeline = self.timeline.as_mut()?;
        let position = timeline.get(to)?.position;
        timeline.truncate(to + 1);
        // An undo after that moment used up steps that a replay would still have.
        let undid_since = self.log[position.commands..].contains(&Command::Undo);
        self.history.truncate(if undid_since { 0 } else { position.commands });
        self.go_back_to(position);
        self.timeline.as_ref()?.get(to)
    }

    /// Every copy of the run that is kept.
    pub(super) fn snapshots(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.history.snapshots().chain(self.timeline.iter_mut().flat_map(Timeline::snapshots))
    }
}
