//! Hot-seat play with hidden information: tracks who is viewing, and covers the board between turns.

use crate::model::value::Value;
use crate::session::Session;

/// So that a person sees what their move did before the board is covered.
const SECONDS_TO_LOOK: f64 = 1.2;

#[derive(Default)]
pub struct Handover {
    /// The person who last took the screen.
    viewer: Option<u32>,
    /// Another person, whose turn it is, and since when.
    due: Option<(u32, f64)>,
    is_covered: bool,
    /// The `state` whose turn is known.
    seen: Value,
}

impl Handover {
    pub fn viewer(&self) -> Option<u32> {
        self.viewer
    }

    /// Whether the turn is not the viewer's to take.
    pub fn is_due(&self) -> bool {
        self.due.is_some()
    }

    /// The person who must take the screen before the board shows again.
    pub fn awaited(&self) -> Option<u32> {
        self.due.filter(|_| self.is_covered).map(|due| due.0)
    }

    pub fn take_screen(&mut self) {
        if let Some(player) = self.awaited() {
            (self.viewer, self.due, self.is_covered) = (Some(player), None, false);
        }
    }

    pub fn keep_up(&mut self, session: &Session, is_animating: bool, now: f64) {
        let (search, run) = (&session.manifest().search, session.snapshot());
        if !search.has_redeal || search.count_of_people() < 2 || run.ending.is_some() {
            *self = Self { viewer: self.viewer.filter(|_| run.ending.is_some()), ..Self::default() };
            return;
        }
        if !std::mem::replace(&mut self.seen, run.state.clone()).is_same(&run.state) {
            // A `turn` that fails is reported elsewhere.
            let mover = session.printer().quietly(|| session.rules().turn(run)).ok();
            let person = mover.filter(|&player| search.computer_at(player).is_none());
            let next = person.or(self.viewer).or(search.first_person()).filter(|&next| Some(next) != self.viewer);
            self.due = next.map(|player| (player, now));
        }
        let is_time = |(_, since)| self.viewer.is_none() || (!is_animating && now >= since + SECONDS_TO_LOOK);
        self.is_covered = self.due.is_some_and(|due| self.is_covered || is_time(due));
    }
}
