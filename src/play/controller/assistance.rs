//! Passes requests for hints to the assistant, and applies its moves and messages to the run.

use super::RunController;
use super::clock_gate::ClockGate;
use crate::model::manifest::search::HELPED;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Status;
use crate::play::assist::assistant::{AssistantAction, Situation, Want};
use crate::play::assist::prover::Finding;
use crate::session::CommandError;

impl RunController {
    /// Plays a solution from the position on screen.
    pub(in crate::play) fn show_solution(&mut self, commands: Vec<Command>) {
        self.resume();
        self.assistant.show(commands);
    }

    pub(super) fn ask_for(&mut self, want: Want) {
        let search = &self.session().manifest().search;
        let is_offered = search.is_declared && !self.handover.is_due() && (want == Want::Hint || search.is_puzzle());
        match self.assistant.finding().cloned() {
            _ if self.assistant.is_showing() => self.assistant.ask_for(Want::Nothing),
            Some(Finding::Solvable { commands, .. }) if want == Want::Solution => self.show_solution(commands),
            _ if is_offered && self.session().status() == Status::Playing => self.assistant.ask_for(want),
            _ => {}
        }
    }

    pub(super) fn update_assistant(&mut self) {
        let (session, moment) = (self.session_view.session(), self.past_moment());
        let situation = Situation {
            session,
            shown: session.snapshot_at(moment),
            is_live: moment.is_none() && self.gate != ClockGate::Driven,
            is_animating: self.session_view.is_animating(),
            is_inspecting: self.is_inspecting,
            now: self.now,
        };
        let Some(action) = self.assistant.keep_up(&situation) else { return };
        match action {
            AssistantAction::ShowMove(_) => self.session_view.session.mark_shown(),
            AssistantAction::HintGiven => self.session_view.session.mark_unranked(HELPED),
            _ => {}
        }
        match action {
            AssistantAction::ComputerMoves(command) | AssistantAction::ShowMove(command) => {
                if !self.carry_out(&command, true) {
                    self.assistant.start_over();
                }
            }
            AssistantAction::HintGiven => self.refusal = None,
            AssistantAction::Tell(message) => _ = self.settle(Err(CommandError::Refused(message))),
            AssistantAction::Fail(problem) => self.fail(problem, false),
        }
    }
}
