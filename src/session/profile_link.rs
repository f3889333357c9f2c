//! Keeps a run's profile in step with a stored one, which other windows may change. The caller reads and writes.

use super::rules::{CommandError, first_profile};
use super::session::Session;
use crate::model::run::command::Command;
use crate::model::run::profile::Change;
use crate::model::value::Value;

#[derive(Default)]
pub struct ProfileLink {
    /// The run's profile when the two last agreed. `None` until the stored one has been read.
    agreed: Option<Value>,
    /// The stored one as it was last read. If it is still that, there is no news, even if a write has failed.
    last_read: Option<Value>,
    /// A saved run can't start again with the stored profile.
    is_resumed: bool,
    /// The game could not start with the stored profile, so this run must not write over it.
    has_failed: bool,
}

impl ProfileLink {
    /// Whether the run plays with the player's own profile.
    pub fn is_needed(session: &Session) -> bool {
        session.manifest().has_profile() && !session.spec().has_guest_profile
    }

    pub fn of_resumed_run() -> Self {
        Self { is_resumed: true, ..Self::default() }
    }

    pub fn is_unread(&self) -> bool {
        self.agreed.is_none() && !self.has_failed
    }

    /// Gives the run the stored profile. Returns whether the run started again with it, as one that is untouched does.
    pub fn pull(&mut self, session: &mut Session, stored: Option<Value>) -> Result<bool, CommandError> {
        let is_new = self.agreed.is_none() && !self.is_resumed && !session.snapshot().has_acted;
        let whole = |kept: &Value| session.rules.program.whole_profile(kept);
        let own = if is_new { whole(&first_profile(session.spec())?) } else { session.snapshot().profile.clone() };
        let agreed = self.agreed.get_or_insert(own);
        let stored = stored.as_ref().map(whole);
        let last_read = std::mem::replace(&mut self.last_read, stored.clone());
        let Some(stored) = stored.filter(|stored| stored != agreed && Some(stored) != last_read.as_ref()) else {
            return Ok(false);
        };
        if is_new {
            let started = session.successor(session.rules.clone(), session.seed(), &stored);
            *session = started.inspect_err(|_| *self = Self { has_failed: true, ..Self::default() })?;
        } else {
            session.apply(&Command::Profile(stored.clone()))?;
        }
        self.agreed = Some(stored);
        Ok(is_new)
    }

    /// What the run has done to its profile since this was last called.
    pub fn push(&mut self, session: &Session) -> Option<Change> {
        let (agreed, to) = (self.agreed.as_mut()?, &session.snapshot().profile);
        if agreed == to || to.as_table().is_none() {
            return None;
        }
        Some(Change { game: session.spec().game.clone(), from: std::mem::replace(agreed, to.clone()), to: to.clone() })
    }
}
