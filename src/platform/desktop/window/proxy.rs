//! How other threads reach the frame loop, which may be asleep.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use crate::model::problem::Problem;

/// The `x` of the made-up pointer event that wakes the loop on X11. No pointer is ever there.
pub const WAKE_UP: i16 = i16::MIN;

const FIRST_NUDGE: Duration = Duration::from_millis(1);
const LAST_NUDGE: Duration = Duration::from_secs(1);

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
    ///
    /// If events came during a frame, macroquad waits for one more before it acts on them. Nothing tells when that frame has
    /// reached the screen, so `nudge` sends such an event a few times, at growing intervals.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub fn ring(self, wake: impl Fn(), nudge: impl Fn()) {
        let (mut due, mut interval) = (None::<Instant>, FIRST_NUDGE);
        loop {
            let left = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            interval = match self.0.recv_timeout(left.min(interval)) {
                Ok(time) => {
                    due = Some(due.map_or(time, |due| due.min(time)));
                    FIRST_NUDGE
                }
                Err(RecvTimeoutError::Timeout) if left <= interval => {
                    due = None;
                    wake();
                    FIRST_NUDGE
                }
                Err(RecvTimeoutError::Timeout) => {
                    nudge();
                    LAST_NUDGE.min(3 * interval)
                }
                Err(RecvTimeoutError::Disconnected) => return,
            };
        }
    }
}
