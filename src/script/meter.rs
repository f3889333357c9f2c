//! Counts a script's work in steps: one for a Lua instruction, and as many for a native call as
//! take the same time.

use std::cell::Cell;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::fault::Stop;
use crate::grid::Budget;

/// One instruction can do unbounded work, such as comparing two huge strings, and Lua offers no
/// way to count it. So processor time far beyond what the steps explain also stops a script.
const GRACE: Duration = Duration::from_millis(700);
const SLOWEST_STEP_NANOS: u64 = if cfg!(debug_assertions) { 60 } else { 20 };
/// Reading processor time is a system call, so it is done on some ticks only.
const TICKS_PER_READING: u64 = 64;

#[derive(Default)]
pub struct Meter {
    used: Cell<u64>,
    allowed: Cell<u64>,
    ticks: Cell<u64>,
    started: Cell<Option<ThreadTime>>,
}

impl Meter {
    pub fn start(&self, allowed: u64) {
        self.used.set(0);
        self.allowed.set(allowed);
        self.ticks.set(0);
        self.started.set(None);
    }

    pub fn used(&self) -> u64 {
        self.used.get()
    }

    pub fn left(&self) -> u64 {
        self.allowed.get().saturating_sub(self.used.get())
    }

    #[inline]
    pub fn charge(&self, steps: usize) -> Result<(), Stop> {
        self.used.set(self.used.get().saturating_add(steps as u64));
        if self.left() == 0 { Err(Stop::too_long()) } else { Ok(()) }
    }

    /// Charges for `instructions` of Lua. `is_heavy` says that they may have been very slow ones.
    pub fn tick(&self, instructions: usize, is_heavy: bool) -> Result<(), Stop> {
        self.charge(instructions)?;
        self.ticks.set(self.ticks.get() + 1);
        if !is_heavy && !self.ticks.get().is_multiple_of(TICKS_PER_READING) {
            return Ok(());
        }
        let Some(started) = self.started.get() else {
            self.started.set(ThreadTime::try_now().ok());
            return Ok(());
        };
        let explained = GRACE + Duration::from_nanos(self.used.get() * SLOWEST_STEP_NANOS);
        if started.try_elapsed().is_ok_and(|spent| spent > explained) { Err(Stop::too_long()) } else { Ok(()) }
    }

    /// Runs a native routine on at most `most` of the steps that are left, and charges what it used.
    pub fn lend<T>(&self, most: u64, work: impl FnOnce(&mut Budget) -> T) -> Result<T, Stop> {
        let lent = most.min(self.left());
        let mut budget = Budget::new(lent);
        let result = work(&mut budget);
        self.charge((lent - budget.left()) as usize)?;
        Ok(result)
    }
}
