//! A run's timers. Each holds its rule's name, so after a reload it calls the new code.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::model::value::Value;

pub fn seconds(ms: u64) -> f64 {
    ms as f64 / 1000.0
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    pub rule: Arc<str>,
    pub args: Arc<[Value]>,
    pub period_ms: u64,
    pub due_ms: u64,
    pub repeats: bool,
}

impl Timer {
    pub fn is_for(&self, rule: &str, args: &[Value]) -> bool {
        *self.rule == *rule
            && self.args.len() == args.len()
            && self.args.iter().zip(args).all(|(ours, theirs)| ours.is_like(theirs))
    }

    /// The same for timers that share their arguments.
    fn place_of_args(&self) -> *const Value {
        Arc::as_ptr(&self.args).cast()
    }
}

/// In the order set, which is the order that ties fire in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timers(pub Arc<Vec<Timer>>);

impl Timers {
    pub fn find(&self, rule: &str, args: &[Value]) -> Option<&Timer> {
        self.0.iter().find(|timer| timer.is_for(rule, args))
    }

    pub fn set(&mut self, timer: Timer) {
        self.cancel(&timer.rule, &timer.args);
        Arc::make_mut(&mut self.0).push(timer);
    }

    pub fn cancel(&mut self, rule: &str, args: &[Value]) {
        Arc::make_mut(&mut self.0).retain(|timer| !timer.is_for(rule, args));
    }

    /// About how many bytes these hold that `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        if Arc::ptr_eq(&self.0, &other.0) {
            return 0;
        }
        let is_large = |timer: &&Timer| timer.args.iter().any(|arg| arg.size() > 1);
        let theirs: FxHashSet<*const Value> = other.0.iter().filter(is_large).map(Timer::place_of_args).collect();
        let new = self.0.iter().filter(is_large).filter(|timer| !theirs.contains(&timer.place_of_args()));
        let arguments: usize = new.flat_map(|timer| timer.args.iter()).map(|arg| arg.bytes_beyond(None)).sum();
        64 + self.0.len() * size_of::<Timer>() + arguments
    }

    /// Takes the first timer due by `until_ms`. One that repeats is set again, in the same place.
    pub fn take_due(&mut self, until_ms: u64) -> Option<Timer> {
        let due = self.0.iter().enumerate().filter(|(_, timer)| timer.due_ms <= until_ms);
        let (at, timer) = due.min_by_key(|(_, timer)| timer.due_ms).map(|(at, timer)| (at, timer.clone()))?;
        let timers = Arc::make_mut(&mut self.0);
        if timer.repeats {
            timers[at].due_ms += timer.period_ms;
        } else {
            timers.remove(at);
        }
        Some(timer)
    }
}
