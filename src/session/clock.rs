//! Moves the run's clock, firing each timer on the way as a transaction of its own.

use super::{CommandError, Session};
use crate::model::command::{Command, seconds};
use crate::model::limits;
use crate::model::manifest::Clock;
use crate::model::snapshot::Status;
use crate::script::Failure;

impl Session {
    pub(crate) fn is_clock_running(&self) -> bool {
        self.status() == Status::Playing && (self.now.has_acted || self.manifest().clock != Clock::FirstAction)
    }

    /// If a firing fails, the clock stays at the one before it. If the firings together are too
    /// much work, none of them happened.
    pub(super) fn wait(&mut self, ms: u64) -> Result<(), CommandError> {
        if !self.is_clock_running() {
            return Ok(());
        }
        let (start, unranked, position, steps_before) =
            (self.now.clone(), self.unranked.clone(), self.position(), self.steps);
        let until_ms = start.clock_ms + ms;
        while self.now.ending.is_none() {
            let mut before = self.now.clone();
            let Some(timer) = before.timers.take_due(until_ms) else {
                self.log_wait(until_ms - self.now.clock_ms, 0);
                self.now.clock_ms = until_ms;
                break;
            };
            if self.steps - steps_before > limits::WAIT_STEPS {
                let message =
                    format!("the timers of `wait {}` ran too long and were stopped; wait less at a time", seconds(ms));
                (self.now, self.unranked) = (start, unranked);
                self.go_back_to(position);
                self.take_cues();
                return Err(self.program.problem_in(&timer.rule, message).into());
            }
            let passed_ms = timer.due_ms.saturating_sub(before.clock_ms);
            before.clock_ms += passed_ms;
            self.steps += 4 * before.timers.0.len() as u64;
            match self.call(&before, &timer.rule, &timer.args, limits::STEPS) {
                Ok(turn) => drop(self.commit(turn)),
                // Nobody asked for this firing, so there is nobody to tell.
                Err(Failure::Refused(_)) => {
                    self.steps += STEPS_PER_REFUSAL;
                    self.now = before;
                }
                Err(Failure::Broken(problem)) => return Err(problem.into()),
            }
            self.log_wait(passed_ms, self.program.steps_used() + STEPS_PER_REFUSAL);
            self.mark_moment(Some(timer.rule));
        }
        Ok(())
    }

    /// Joins waits that follow each other, for as long as one command could replay them.
    fn log_wait(&mut self, passed_ms: u64, steps: u64) {
        self.steps_in_wait += steps;
        match self.log.last_mut() {
            Some(Command::Wait { ms }) if *ms + passed_ms <= limits::WAIT_MS && self.steps_in_wait < limits::STEPS => {
                *ms += passed_ms
            }
            _ if passed_ms == 0 && steps == 0 => {}
            _ => {
                self.log.push(Command::Wait { ms: passed_ms });
                self.steps_in_wait = steps;
            }
        }
    }
}

/// What raising and reporting a refusal costs.
const STEPS_PER_REFUSAL: u64 = 3000;
