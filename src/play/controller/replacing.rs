//! Puts another run or other scripts in place of the present ones: a restart, a run got back, or a reload.

use super::{INSPECTED, PauseStyle, Request, RunController, recorder};
use crate::content::assets::AssetKind;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::record::FEWEST_ACTIONS_THAT_MATTER;
use crate::play::effect::Effect;
use crate::session::{ProfileLink, Reloaded, Session, Timeline};

impl RunController {
    /// `changed` names the files, as they are shown.
    pub(in crate::play) fn reload(&mut self, how: fn(&mut Session) -> Result<Reloaded, Problem>, changed: &[String]) {
        let reloaded = how(&mut self.session_view.session);
        let has_new_asset = changed.iter().any(|file| AssetKind::of(file).is_some());
        let was_broken = self.fault.as_ref().is_some_and(|fault| fault.is_reload);
        let notice = match reloaded {
            Err(problem) => return self.fail(problem, true),
            Ok(Reloaded::Unchanged) if !has_new_asset && !was_broken => return,
            Ok(Reloaded::Restarted) => {
                self.begin();
                Effect::Notice("The level changed, so the run restarted", String::new())
            }
            Ok(Reloaded::Replayed) => match self.session().journal().timeline().and_then(Timeline::difference) {
                Some((_, what)) => Effect::Notice("Replayed; the first difference is in {}", what.into()),
                None => Effect::Notice("Replayed; the run is the same", String::new()),
            },
            Ok(_) => Effect::Notice("Reloaded {}", changed.last().cloned().unwrap_or_default()),
        };
        self.effects.push(notice);
        self.session_view.draw_problem = None;
        self.pause = if self.session().unranked().is_some() { PauseStyle::Label } else { PauseStyle::Menu };
        let fault = self.fault.take();
        if fault.is_some_and(|fault| fault.has_paused) && self.is_focused {
            self.resume();
        }
    }

    pub(super) fn start_over(&mut self, request: Request) {
        let before = recorder::is_under_way(self.session()).then(|| self.session().fork());
        // Its save stays, until the store puts it aside for the new run's.
        self.effects.extend(self.recorder.give_up(self.session_view.session(), self.now));
        let was_guest = self.session().spec().has_guest_profile;
        let result = if request == Request::Restart {
            self.session_view.send(&Command::Restart, self.now)
        } else {
            self.session_view.session.start_fresh()
        };
        if !self.settle(result) {
            return;
        }
        if was_guest {
            self.recorder.profile = ProfileLink::default();
        }
        self.fault.take_if(|fault| !fault.is_reload || fault.needs_restart);
        if let Some(before) = before
            && self.given_up.as_ref().is_none_or(|older| outweighs(&before, older))
        {
            self.given_up = Some(before);
            self.effects.push(Effect::Notice("Undo brings the last run back", String::new()));
        }
        self.take_up();
    }

    /// Only while the new run is too short to matter, so that holding the key down can't leave it.
    pub(super) fn does_undo_get_back(&self) -> bool {
        let is_at_start = !self.session().journal().can_undo() && !self.is_over();
        self.given_up.is_some() && is_at_start && actions(self.session()) < FEWEST_ACTIONS_THAT_MATTER
    }

    pub(super) fn get_back(&mut self, mut run: Session) {
        self.effects.extend(self.recorder.give_up(self.session_view.session(), self.now));
        run.note_given_up();
        let left = std::mem::replace(&mut self.session_view.session, run);
        if recorder::is_under_way(&left) && actions(&left) >= FEWEST_ACTIONS_THAT_MATTER {
            self.given_up = Some(left);
        }
        self.take_up();
        // The scripts may have been saved since, and the profile changed.
        self.reload(Session::reload, &[]);
        self.recorder.profile = ProfileLink::of_resumed_run();
        self.recorder.note_move(self.now);
        self.resume();
    }

    /// The session is another run now.
    fn take_up(&mut self) {
        self.moment = None;
        self.begin();
        if self.is_inspecting {
            self.session_view.session.mark_unranked(INSPECTED);
        }
    }
}

/// A few keys pressed after a slip of the hand don't make a run that is more worth getting back.
fn outweighs(run: &Session, older: &Session) -> bool {
    actions(run) >= actions(older).min(FEWEST_ACTIONS_THAT_MATTER)
}

fn actions(run: &Session) -> usize {
    run.journal().count_of_actions()
}
