//! Plays recorded commands against the clock, with pause, speed and seeking.

use super::view::session_view::{SessionView, Viewpoint};
use crate::model::frame::Sound;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::session::{CommandError, Session};

/// A file with no waits would flash by, so its commands are shown this far apart.
const UNTIMED_GAP_MS: u64 = 350;
const MOST_MARKS: usize = 32;
const LONGEST_FRAME: f64 = 0.25;

pub struct Replay {
    pub speed: f64,
    pub is_paused: bool,
    session_view: SessionView,
    script: Vec<Step>,
    next: usize,
    /// How much of the next step has passed.
    done_ms: u64,
    problem: Option<Problem>,
    /// Copies of the run from before some of the steps, in order, so that going back is quick.
    marks: Vec<(usize, Session)>,
}

struct Step {
    begins_ms: u64,
    /// Time to show before the command, in which the run's clock does not move.
    gap_ms: u64,
    command: Command,
}

impl Step {
    fn length_ms(&self) -> u64 {
        self.gap_ms + if let Command::Wait { ms } = self.command { ms } else { 0 }
    }
}

impl Replay {
    pub fn new(session: Session, commands: Vec<Command>) -> Self {
        let is_wait = |command: &Command| matches!(command, Command::Wait { .. });
        let is_untimed = commands.iter().filter(|command| is_wait(command)).count() * 4 < commands.len();
        let mut script: Vec<Step> = Vec::new();
        for command in commands {
            let (begins_ms, gap_ms) = match script.last() {
                None => (0, 2 * UNTIMED_GAP_MS),
                Some(last) if is_untimed && !is_wait(&command) => (last.begins_ms + last.length_ms(), UNTIMED_GAP_MS),
                Some(last) => (last.begins_ms + last.length_ms(), 0),
            };
            script.push(Step { begins_ms, gap_ms, command });
        }
        Self {
            speed: 1.0,
            is_paused: false,
            marks: vec![(0, session.fork())],
            session_view: SessionView::new(session),
            script,
            next: 0,
            done_ms: 0,
            problem: None,
        }
    }

    pub fn session_view(&self) -> &SessionView {
        &self.session_view
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref().or(self.session_view.draw_problem.as_ref())
    }

    pub fn is_over(&self) -> bool {
        self.next == self.script.len() || self.problem.is_some()
    }

    pub fn length_ms(&self) -> u64 {
        self.script.last().map_or(0, |last| last.begins_ms + last.length_ms())
    }

    pub fn shown_ms(&self) -> u64 {
        self.script.get(self.next).map_or(self.length_ms(), |step| step.begins_ms + self.done_ms)
    }

    /// Goes to any moment, with no sounds or animations on the way.
    pub fn seek(&mut self, ms: u64, now: f64) {
        let is_before = |(next, _): &&(usize, Session)| self.script.get(*next).is_none_or(|step| step.begins_ms <= ms);
        if let Some((next, session)) = self.marks.iter().rfind(is_before)
            && (ms < self.shown_ms() || *next > self.next)
        {
            self.session_view.session = session.fork();
            self.next = *next;
            self.done_ms = 0;
            self.problem = None;
        }
        if ms > 0 {
            self.play_for(ms.saturating_sub(self.shown_ms()), now);
        }
        self.session_view.jump();
    }

    /// Returns the sounds that were made.
    pub fn advance(&mut self, elapsed: f64, now: f64) -> Vec<Sound> {
        if !self.is_paused {
            let ms = self.session_view.whole_ms(elapsed.min(LONGEST_FRAME) * self.speed);
            self.play_for(ms, now);
        }
        self.session_view.take_sounds(now)
    }

    /// Returns whether the next frame should come soon.
    pub fn redraw(&mut self, now: f64) -> bool {
        self.session_view.redraw(Viewpoint::default(), now) || !(self.is_paused || self.is_over())
    }

    pub fn watch_again(&mut self, now: f64) {
        self.seek(0, now);
        self.is_paused = false;
    }

    fn play_for(&mut self, mut ms: u64, now: f64) {
        while !self.is_over() {
            let (step, before) = (&self.script[self.next], self.done_ms);
            self.done_ms = step.length_ms().min(before + ms);
            ms -= self.done_ms - before;
            let is_done = self.done_ms == step.length_ms();
            let command = match &step.command {
                Command::Wait { .. } => Command::Wait { ms: self.done_ms.saturating_sub(before.max(step.gap_ms)) },
                command if is_done => command.clone(),
                _ => return,
            };
            // A test may hold commands that it expects to be refused.
            if let Err(CommandError::Script(problem)) = self.session_view.send(&command, now) {
                self.problem = Some(problem);
            }
            if !is_done {
                return;
            }
            self.next += 1;
            self.done_ms = 0;
            let marked = self.marks.last().map_or(0, |mark| mark.0);
            if self.problem.is_none()
                && self.next > marked + self.script.len() / MOST_MARKS
                && self.next < self.script.len()
            {
                self.marks.push((self.next, self.session_view.session().fork()));
            }
        }
    }
}
