//! The moments of a run, one for each command and timer firing, bounded in bytes.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::model::limits;
use crate::model::run::snapshot::Snapshot;

/// A place in the log, which may be part-way through a `wait`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::session) struct Position {
    pub commands: usize,
    pub last_wait_ms: u64,
}

#[derive(Clone)]
pub struct Moment {
    pub snapshot: Snapshot,
    pub(in crate::session) is_paused: bool,
    /// The timer's rule, if a firing made this moment.
    pub(in crate::session) rule: Option<Arc<str>>,
    pub(in crate::session) position: Position,
}

/// The oldest moments go first.
#[derive(Clone, Default)]
pub struct Timeline {
    /// Each with the bytes that it holds beyond the one before.
    moments: VecDeque<(Moment, usize)>,
    /// How many have gone.
    dropped: usize,
    bytes: usize,
    /// After a replay under new rules: the first moment that differs, counting those that have
    /// gone, and what differs in it.
    difference: Option<(usize, String)>,
}

impl Timeline {
    pub fn get(&self, at: usize) -> Option<&Moment> {
        self.moments.get(at).map(|(moment, _)| moment)
    }

    /// The place of the latest moment.
    pub fn last(&self) -> usize {
        self.moments.len().saturating_sub(1)
    }

    pub fn difference(&self) -> Option<(usize, &str)> {
        let (number, what) = self.difference.as_ref()?;
        Some((number.saturating_sub(self.dropped).min(self.last()), what))
    }

    pub(in crate::session) fn push(&mut self, moment: Moment) {
        let changed = self.moments.back().map_or(0, |(last, _)| moment.snapshot.bytes_beyond(&last.snapshot));
        let bytes = size_of::<(Moment, usize)>() + changed;
        self.moments.push_back((moment, bytes));
        self.bytes += bytes;
        while self.bytes > limits::TIMELINE_BYTES && self.moments.len() > 2 {
            self.bytes -= self.moments.pop_front().map_or(0, |(_, bytes)| bytes);
            self.dropped += 1;
        }
    }

    /// Keeps the first `length` moments.
    pub(in crate::session) fn truncate(&mut self, length: usize) {
        while self.moments.len() > length {
            self.bytes -= self.moments.pop_back().map_or(0, |(_, bytes)| bytes);
        }
        let end = self.end();
        self.difference.take_if(|(number, _)| *number >= end);
    }

    pub(in crate::session) fn forget_after(&mut self, position: Position) {
        self.truncate(self.moments.partition_point(|(moment, _)| moment.position <= position));
    }

    pub(in crate::session) fn snapshots(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.moments.iter_mut().map(|(moment, _)| &mut moment.snapshot)
    }

    /// Notes the first moment in which `differs` finds something between `old` and this.
    pub(in crate::session) fn compare_with(
        &mut self,
        old: &Self,
        mut differs: impl FnMut(&Snapshot, &Snapshot) -> Option<String>,
    ) {
        let mut numbers = old.dropped.max(self.dropped)..old.end().max(self.end());
        self.difference =
            numbers.find_map(|number| match (old.get(number - old.dropped), self.get(number - self.dropped)) {
                (Some(before), Some(after)) => Some((number, differs(&before.snapshot, &after.snapshot)?)),
                _ => Some((number, "how far the run gets".into())),
            });
    }

    /// How many moments there have been.
    fn end(&self) -> usize {
        self.dropped + self.moments.len()
    }
}
