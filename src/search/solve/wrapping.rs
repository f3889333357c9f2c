//! Keeps a count of moves among the few values that the rules can tell apart, so that positions run out.

use crate::model::manifest::search::Counter;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Snapshot;
use crate::model::value::Value;
use crate::session::Rules;

/// How many periods later the second try of a command is.
const PERIODS_AHEAD: i64 = 100_003;

/// `after`, which `command` makes of `before`, with the lowest count that the rules would take for the same. It fails
/// if the key does not behave as a count: each command must add to it what it would add to a far larger one.
pub fn wrap(
    rules: &Rules,
    counter: &Counter,
    (before, command): (&Snapshot, &Command),
    after: Snapshot,
) -> Result<Snapshot, Problem> {
    let Counter { key, bound, period } = counter;
    let no_count = || Problem::new(format!("state.{key} is no plain count"));
    let count = |run: &Snapshot| run.state.as_table()?.get(key)?.as_whole();
    let with_count = |run: &Snapshot, count: i64| {
        let table = run.state.as_table()?;
        let entries = table
            .entries()
            .map(|(own, value)| (own.clone(), if own == key { Value::Int(count) } else { value.clone() }));
        Some(Snapshot { state: table.with_entries(entries.collect()), ..run.clone() })
    };
    let (old, new) = count(before).zip(count(&after)).ok_or_else(no_count)?;
    if old > *bound {
        let ahead = PERIODS_AHEAD * period;
        let later = rules.attempt(&with_count(before, old.saturating_add(ahead)).ok_or_else(no_count)?, command)?;
        let later = later.as_ref().and_then(count).ok_or_else(no_count)?;
        if later != new && (new < old || later != new.saturating_add(ahead)) {
            return Err(no_count());
        }
    }
    if new <= bound + period {
        Ok(after)
    } else {
        with_count(&after, bound + 1 + (new - bound - 1) % period).ok_or_else(no_count)
    }
}
