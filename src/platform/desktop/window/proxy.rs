//! How other threads reach the frame loop, which may be asleep.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Instant;

use crate::model::problem::Problem;

/// The `x` of the made-up pointer event that wakes the loop on X11. No pointer is ever there.
pub const WAKE_UP: i16 = i16::MIN;

pub enum UserEvent {
    Changed(Vec<PathBuf>),
    Warning(String),
    /// Only X11 has a clipboard that can keep us waiting.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Pasted(String),
    Dropped(PathBuf),
    /// What was written, or why nothing was.
    Exported(Result<String, String>),
    /// All that the check of the latest save has found so far.
    Checked(Vec<Problem>),
    Quit,
}

#[derive(Clone)]
pub struct EventLoopProxy {
    event: Sender<UserEvent>,
    alarms: Sender<Instant>,
}

pub struct Alarms(Receiver<Instant>);

impl EventLoopProxy {
    pub fn new() -> (Self, Receiver<UserEvent>, Alarms) {
        let ((event, inbox), (alarms, set)) = (channel(), channel());
        (Self { event, alarms }, inbox, Alarms(set))
    }

    /// An event for a window that has closed is dropped.
    pub fn send(&self, event: UserEvent) {
        self.event.send(event).ok();
        self.wake_at(Instant::now());
    }

    /// Only the earliest time that is asked for counts.
    pub fn wake_at(&self, time: Instant) {
        self.alarms.send(time).ok();
    }
}

impl Alarms {
    /// Calls `wake` as each comes due, for as long as the program runs.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub fn ring(self, wake: impl Fn()) {
        while let Ok(mut due) = self.0.recv() {
            loop {
                match self.0.recv_timeout(due.saturating_duration_since(Instant::now())) {
                    Ok(other) => due = due.min(other),
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
            wake();
        }
    }
}
