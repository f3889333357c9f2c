//! The moments of a run, one for each command and timer firing, and going back to one.

use std::collections::VecDeque;
use std::rc::Rc;

use super::Session;
use crate::model::command::Command;
use crate::model::limits;
use crate::model::snapshot::Snapshot;

/// A place in the log, which may be part-way through a `wait`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    commands: usize,
    last_wait_ms: u64,
}

pub struct Moment {
    pub snapshot: Snapshot,
    pub(super) is_paused: bool,
    /// The timer's rule, if a firing made this moment.
    rule: Option<Rc<str>>,
    position: Position,
    bytes: usize,
}

/// Bounded in bytes: the oldest moments go first.
#[derive(Default)]
pub struct Timeline {
    pub moments: VecDeque<Moment>,
    /// How many have gone.
    pub(super) dropped: usize,
    bytes: usize,
    /// After a replay under new rules: the first moment that differs, counting those that have
    /// gone, and what differs in it.
    pub(super) difference: Option<(usize, String)>,
}

impl Timeline {
    pub fn difference(&self) -> Option<(usize, &str)> {
        let (number, what) = self.difference.as_ref()?;
        Some((number.saturating_sub(self.dropped).min(self.moments.len().saturating_sub(1)), what))
    }
}

impl Session {
    /// Starts to keep moments. Front ends that can't rewind save the memory.
    pub(crate) fn keep_timeline(&mut self) {
        if self.timeline.is_none() {
            self.timeline = Some(Timeline::default());
            self.mark_moment(None);
        }
    }

    pub(crate) fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    /// What led to a moment, such as `dig 3 4`.
    pub(crate) fn describe(&self, moment: &Moment) -> String {
        match (&moment.rule, self.log[..moment.position.commands].last()) {
            (Some(rule), _) => format!("timer: {rule}"),
            (None, Some(command)) => command.to_string(),
            (None, None) => "start".into(),
        }
    }

    /// Goes back to a moment and forgets what followed.
    pub(crate) fn rewind(&mut self, to: usize) {
        let Some(timeline) = &self.timeline else { return };
        let Some(moment) = timeline.moments.get(to) else { return };
        let position = moment.position;
        (self.now, self.is_paused) = (moment.snapshot.clone(), moment.is_paused);
        // An undo after that moment used up steps that a replay would still have.
        let undid_since = self.log[position.commands..].contains(&Command::Undo);
        self.history.truncate(if undid_since { 0 } else { position.commands });
        self.drop_moments_while(|at, _| at > to);
        self.go_back_to(position);
        self.mark_unranked("it was rewound");
        // A replay can't stop between two timers that fire at one instant, so neither may this.
        self.wait(0).ok();
        self.take_cues();
    }

    pub(super) fn position(&self) -> Position {
        let last_wait_ms = if let Some(Command::Wait { ms }) = self.log.last() { *ms } else { 0 };
        Position { commands: self.log.len(), last_wait_ms }
    }

    pub(super) fn go_back_to(&mut self, position: Position) {
        self.log.truncate(position.commands);
        if let Some(Command::Wait { ms }) = self.log.last_mut() {
            *ms = position.last_wait_ms;
        }
        self.drop_moments_while(|_, moment| moment.position > position);
    }

    fn drop_moments_while(&mut self, is_later: impl Fn(usize, &Moment) -> bool) {
        let Some(timeline) = &mut self.timeline else { return };
        while timeline.moments.back().is_some_and(|last| is_later(timeline.moments.len() - 1, last)) {
            timeline.bytes -= timeline.moments.pop_back().map_or(0, |moment| moment.bytes);
        }
        timeline.difference.take_if(|(number, _)| *number >= timeline.dropped + timeline.moments.len());
    }

    pub(super) fn mark_moment(&mut self, rule: Option<Rc<str>>) {
        let position = self.position();
        let Some(timeline) = &mut self.timeline else { return };
        let bytes =
            size_of::<Moment>() + timeline.moments.back().map_or(0, |last| self.now.bytes_beyond(&last.snapshot));
        timeline.moments.push_back(Moment {
            snapshot: self.now.clone(),
            is_paused: self.is_paused,
            rule,
            position,
            bytes,
        });
        timeline.bytes += bytes;
        while timeline.bytes > limits::TIMELINE_BYTES && timeline.moments.len() > 2 {
            timeline.bytes -= timeline.moments.pop_front().map_or(0, |moment| moment.bytes);
            timeline.dropped += 1;
        }
    }
}
