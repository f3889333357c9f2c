//! Finds the commonest reason that a search never ends: a count of moves, which makes every position new.

use crate::model::run::snapshot::Snapshot;
use crate::model::value::Key;
use crate::session::Session;

const MOVES: usize = 12;
const MOST_TRIES: usize = 400;

/// Advice to put after a message, or nothing.
pub fn advice(session: &Session) -> String {
    let advise = |key| format!("; if state.{key} only counts moves, list it in game.search.ignore");
    session.printer().quietly(|| find(session)).map(advise).unwrap_or_default()
}

/// A field that goes up with each of some moves.
fn find(session: &Session) -> Option<Key> {
    let (rules, mut run) = (session.rules(), session.snapshot().clone());
    let number = |run: &Snapshot, key: &Key| run.state.as_table()?.get(key)?.as_whole();
    let mut suspects: Vec<Key> = rules.fields_that_count(&run).map(|field| field.0.clone()).collect();
    for made in 0..MOVES {
        let mut commands = rules.likely_candidates(&run).ok()?;
        // Another move each time, so that a walk in one direction is not taken for a count.
        let turns = made.checked_rem(commands.len())?;
        commands.rotate_left(turns);
        let mut results =
            commands.iter().take(MOST_TRIES).filter_map(|command| rules.after_move(&run, command).ok()?);
        let next = results.find(|after| after.ending.is_none())?;
        suspects.retain(|key| number(&run, key).zip(number(&next, key)).is_some_and(|(before, after)| after > before));
        run = next;
    }
    suspects.into_iter().next()
}
