//! What holds a realtime run's clock, besides a pause.

use crate::model::run::command::Command;
use crate::session::Session;

/// About the time that a person needs to see a slip and mend it.
const REACTION_MS: u64 = 500;
const COUNTDOWN_SECONDS: f64 = 1.5;
const COUNT_FROM: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClockGate {
    Open,
    FirstKey,
    /// A program is playing, so time passes only when it says so, until a person joins in.
    Driven,
    CountdownUntil(f64),
}

impl ClockGate {
    pub(in crate::play) fn at_start(is_realtime: bool) -> Self {
        if is_realtime { Self::FirstKey } else { Self::Open }
    }

    pub(in crate::play) fn note_input(&mut self) {
        if matches!(self, Self::FirstKey | Self::Driven) {
            *self = Self::Open;
        }
    }

    /// A run that has not begun still waits for its first key.
    pub(in crate::play) fn count_down(&mut self, now: f64) {
        if !matches!(self, Self::FirstKey | Self::Driven) {
            *self = Self::CountdownUntil(now + COUNTDOWN_SECONDS);
        }
    }

    /// Whether time may pass. The frame in which a countdown ends gets none.
    pub(in crate::play) fn lets_time_through(&mut self, now: f64) -> bool {
        let was_open = *self == Self::Open;
        if matches!(*self, Self::CountdownUntil(until) if until <= now) {
            *self = Self::Open;
        }
        was_open
    }

    /// The number that a countdown shows.
    pub fn count(self, now: f64) -> Option<u32> {
        let Self::CountdownUntil(until) = self else { return None };
        Some(((until - now) * COUNT_FROM / COUNTDOWN_SECONDS).ceil().max(1.0) as u32)
    }
}

/// The key that starts a run is also a move. Where that move alone would end the run before anyone could react, the
/// key only starts it.
pub(in crate::play) fn is_fatal_start(session: &Session, command: &Command) -> bool {
    let is_soon_fatal = |mut run: Session| {
        let was_running = run.snapshot().ending.is_none();
        run.apply(&Command::Wait { ms: REACTION_MS }).ok();
        // A win with no points is another player's.
        was_running && run.snapshot().ending.as_ref().is_some_and(|ending| !ending.won || run.score() == 0.0)
    };
    let mut moved = session.fork();
    let is_first_move = session.time() == 0.0 && matches!(command, Command::Action { .. });
    is_first_move
        && session
            .printer()
            .quietly(|| moved.apply(command).is_ok() && is_soon_fatal(moved) && !is_soon_fatal(session.fork()))
}
