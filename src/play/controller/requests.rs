//! Carries out what the player asks of a run, besides its moves.

use super::{INSPECTED, PauseStyle, Request, RunController};
use crate::model::run::command::Command;
use crate::play::assist::assistant::Want;
use crate::play::effect::Effect;
use crate::session::Session;

impl RunController {
    pub(in crate::play) fn request(&mut self, request: Request) {
        match request {
            Request::Pause => self.pause_with_menu(),
            Request::PauseInSight if self.is_realtime() || !self.session().snapshot().timers.0.is_empty() => {
                self.pause_with_label()
            }
            Request::PauseInSight => {}
            Request::Resume => self.resume(),
            Request::Menu => self.pause = PauseStyle::Menu,
            Request::Undo if !self.does_undo_get_back() => self.step_through_history(&Command::Undo),
            Request::Undo | Request::GetBack => {
                if let Some(run) = self.given_up.take() {
                    self.get_back(run);
                }
            }
            Request::TakeScreen => {
                self.handover.take_screen();
                self.refusal = None;
            }
            Request::Copy => self.copy(),
            Request::Redo => self.step_through_history(&Command::Redo),
            Request::Restart | Request::NewGame => self.start_over(request),
            Request::Inspector => {
                self.is_inspecting = !self.is_inspecting;
                self.moment = None;
                self.session_view.session.mark_unranked(INSPECTED);
            }
            Request::ShowMoment(at) => self.show_moment(at),
            Request::PlayOn => {
                self.play_on_from_moment();
                self.pause_with_menu();
                self.resume();
            }
            Request::ReplayMoves => self.reload(Session::replay, &[]),
            Request::Hint => self.ask_for(Want::Hint),
            Request::ShowMe => self.ask_for(Want::Solution),
        }
    }

    pub(in crate::play) fn paste(&mut self, text: &str) {
        let Some(name) = self.session().manifest().paste.clone() else { return };
        let command = Command::Action { name, args: vec![text.into()] };
        // It must be a line that a save and a play file can hold.
        match Command::parse(&command.to_string()) {
            Ok(_) => _ = self.send(&command),
            Err(fault) => self.refuse(&fault),
        }
    }

    fn copy(&mut self) {
        match self.session().text_to_copy() {
            Ok(Some(text)) => self.effects.push(Effect::Copy(text)),
            Ok(None) => self.refuse("There is nothing to copy"),
            Err(problem) => self.fail(problem, false),
        }
    }

    fn step_through_history(&mut self, command: &Command) {
        if *command == Command::Undo && self.has_only_computer_moved() {
            return self.refuse("There is nothing to undo");
        }
        let is_done = self.send(command);
        // A step is the person's move with the computer's answers.
        let has_more = |controller: &Self| {
            let (session, journal) = (controller.session(), controller.session().journal());
            let can_step = if *command == Command::Undo { journal.can_undo() } else { journal.can_redo() };
            can_step && session.manifest().search.count_of_people() > 0 && controller.assistant.holds_seat(session)
        };
        while is_done && has_more(self) && self.send(command) {}
        if is_done && self.is_realtime() {
            self.pause_with_label();
        }
    }

    /// To take back such moves would only make the run unranked, and have the computer make them again.
    fn has_only_computer_moved(&self) -> bool {
        let search = &self.session().manifest().search;
        if search.count_of_people() == 0 || search.count_of_people() == search.seats.len() {
            return false;
        }
        let mut trial = self.session().fork();
        let mut can_undo = || trial.apply(&Command::Undo).is_ok().then(|| self.assistant.holds_seat(&trial));
        self.session().journal().can_undo()
            && can_undo().is_some_and(|first| first && std::iter::from_fn(can_undo).all(|is_computers| is_computers))
    }

    /// Looking back stops the clock, and coming back to the end leaves the run paused.
    fn show_moment(&mut self, at: usize) {
        let shown = (at < self.last_moment()).then_some(at);
        if shown.is_none() && self.past_moment().is_some() {
            self.pause_with_label();
        }
        self.moment = shown;
        self.session_view.jump();
    }
}
