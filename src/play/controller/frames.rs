//! What each frame does to a run: it gives it time, and draws it.

use super::RunController;
use super::clock_gate::ClockGate;
use crate::play::view::session_view::Viewpoint;

/// After a stall, such as a laptop asleep, the run's clock moves on by no more than these seconds.
const LONGEST_STEP: f64 = 2.0;
const LONGEST_REALTIME_STEP: f64 = 0.25;

impl RunController {
    /// A realtime run gets its keys first, so that a turn made just in time counts. Any other gets
    /// its time first, so that none from before a first click is charged to the run.
    pub(in crate::play) fn begin_frame(&mut self, elapsed: f64) {
        if self.gate != ClockGate::Open || !self.is_realtime() {
            self.advance(elapsed.min(LONGEST_STEP));
        } else if !self.is_paused() {
            self.owed = elapsed.min(LONGEST_REALTIME_STEP);
        }
    }

    pub(in crate::play) fn end_frame(&mut self) {
        let owed = std::mem::take(&mut self.owed);
        self.advance(owed);
        self.update_assistant();
        self.follow_turn();
    }

    /// Runs `game.draw`. Returns whether the next frame should come soon.
    pub(in crate::play) fn redraw(&mut self, viewpoint: Viewpoint) -> bool {
        let was_fine = self.session_view.draw_problem.is_none();
        let is_moving = self.session_view.redraw(viewpoint, self.now);
        if let Some(problem) = self.session_view.draw_problem.clone()
            && (was_fine || self.fault.is_none())
        {
            self.fail(problem, false);
        }
        self.recorder.keep_up(&mut self.session_view, self.now, &mut self.effects);
        let is_racing = self.is_realtime()
            && self.session().is_clock_running()
            && !matches!(self.gate, ClockGate::FirstKey | ClockGate::Driven);
        let awaits_result = self.recorder.outcome.as_ref().is_some_and(|outcome| !outcome.is_shown);
        let awaits_cover = self.handover.is_due() && self.handover.awaited().is_none();
        is_moving || is_racing || awaits_result || awaits_cover || self.assistant.is_busy(self.now)
    }

    fn advance(&mut self, seconds: f64) {
        if self.gate.lets_time_through(self.now) && self.past_moment().is_none() {
            let result = self.session_view.advance(seconds, self.now);
            self.settle(result);
        }
    }
}
