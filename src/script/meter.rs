//! Counts a script's work in steps: one for a Lua instruction, and as many for a native call as
//! take the same time.

use std::cell::Cell;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::stop::Stop;
use crate::grid::Budget;

/// One instruction can do unbounded work, such as comparing two huge strings, and Lua offers no
/// way to count it. So processor time far beyond what the steps explain also stops a script.
const GRACE: Duration = Duration::from_millis(700);
const SLOWEST_STEP_NANOS: u64 = 60;
/// Reading processor time is a system call, so it is done on some ticks only.
const TICKS_PER_READING: u64 = 64;

#[derive(Default)]
pub struct Meter {
    used: Cell<u64>,
    allowed: Cell<u64>,
    ticks: Cell<u64>,
    /// The latest reading of processor time, and the steps used by then.
    reading: Cell<Option<(ThreadTime, u64)>>,
    unexplained: Cell<Duration>,
}

impl Meter {
    pub fn start(&self, allowed: u64) {
        self.used.set(0);
        self.allowed.set(allowed);
        self.ticks.set(0);
        self.reading.set(None);
        self.unexplained.set(Duration::ZERO);
    }

    /// A charge that went far past the limit was never worked off, so it counts up to the limit only.
    pub fn used(&self) -> u64 {
        self.used.get().min(self.allowed.get())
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
        let now = ThreadTime::try_now().ok().map(|now| (now, self.used.get()));
        if let Some(((before, used_before), (now, used))) = self.reading.replace(now).zip(now) {
            let explained = Duration::from_nanos((used - used_before) * SLOWEST_STEP_NANOS);
            self.unexplained.set((self.unexplained.get() + now.duration_since(before)).saturating_sub(explained));
        }
        if self.unexplained.get() > GRACE { Err(Stop::too_slow()) } else { Ok(()) }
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
