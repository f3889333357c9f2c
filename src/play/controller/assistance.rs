//! Asks the counsel for help, and does to the run what it says.

use super::Course;
use super::clock_gate::Gate;
use crate::model::manifest::search::HELPED;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Status;
use crate::play::assist::assistant::{Deed, Standing, Want};
use crate::play::assist::prover::Finding;
use crate::session::CommandError;

impl Course {
    /// Plays a solution from the position on screen.
    pub(in crate::play) fn show_solution(&mut self, commands: Vec<Command>) {
        self.resume();
        self.counsel.show(commands);
    }

    pub(super) fn ask_for(&mut self, want: Want) {
        let search = &self.session().manifest().search;
        let is_offered = search.is_declared && (want == Want::Hint || search.is_puzzle());
        match self.counsel.finding().cloned() {
            _ if self.counsel.is_showing() => self.counsel.ask_for(Want::Nothing),
            Some(Finding::Solvable { commands, .. }) if want == Want::Solution => self.show_solution(commands),
            _ if is_offered && self.session().status() == Status::Playing => self.counsel.ask_for(want),
            _ => {}
        }
    }

    pub(super) fn take_counsel(&mut self) {
        let (session, moment) = (self.stage.session(), self.past_moment());
        let standing = Standing {
            session,
            shown: session.snapshot_at(moment),
            is_live: moment.is_none() && self.gate != Gate::Driven,
            is_animating: self.stage.is_animating(),
            is_inspecting: self.is_inspecting,
            now: self.now,
        };
        let Some(deed) = self.counsel.keep_up(&standing) else { return };
        match deed {
            Deed::ShowMove(_) => self.stage.session.mark_shown(),
            Deed::HintGiven => self.stage.session.mark_unranked(HELPED),
            _ => {}
        }
        match deed {
            Deed::ComputerMoves(command) | Deed::ShowMove(command) => {
                if !self.carry_out(&command, true) {
                    self.counsel.start_over();
                }
            }
            Deed::HintGiven => self.refusal = None,
            Deed::Tell(message) => _ = self.settle(Err(CommandError::Refused(message))),
            Deed::Fail(problem) => self.fail(problem, false),
        }
    }
}
