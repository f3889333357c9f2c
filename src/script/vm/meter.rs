//! Counts a script's work in steps: one for a Lua instruction, and as many for a native call as
//! take the same time.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;

use crate::grid::Budget;
use crate::script::error::ScriptError;

/// One instruction can do unbounded work, such as comparing two huge strings, and Lua offers no
/// way to count it. So processor time far beyond what the steps explain also stops a script.
const GRACE: Duration = Duration::from_millis(700);
const SLOWEST_STEP_NANOS: u64 = 60;
/// Both are for a machine on which a round of `measure_slowness` takes this long. A slower one gets more.
const USUAL_ROUND_NANOS: f64 = 2.0;
const MOST_SLOWNESS: f64 = 200.0;
/// Some browsers' clocks are coarse.
const MEASURING_TIME: Duration = Duration::from_millis(30);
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
    /// How many times as slow as usual this machine is, once that has mattered.
    slowness: Cell<Option<f64>>,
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
    pub fn charge(&self, steps: usize) -> Result<(), ScriptError> {
        self.used.set(self.used.get().saturating_add(steps as u64));
        if self.left() == 0 { Err(ScriptError::too_long()) } else { Ok(()) }
    }

    /// Charges for `instructions` of Lua. `is_heavy` says that they may have been very slow ones.
    pub fn tick(&self, instructions: usize, is_heavy: bool) -> Result<(), ScriptError> {
        self.charge(instructions)?;
        self.ticks.set(self.ticks.get() + 1);
        if !is_heavy && !self.ticks.get().is_multiple_of(TICKS_PER_READING) {
            return Ok(());
        }
        let now = ThreadTime::try_now().ok().map(|now| (now, self.used.get()));
        let slowness = self.slowness.get().unwrap_or(1.0);
        if let Some(((before, used_before), (now, used))) = self.reading.replace(now).zip(now) {
            let explained = Duration::from_nanos((used - used_before) * SLOWEST_STEP_NANOS);
            let taken = now.duration_since(before).div_f64(slowness);
            self.unexplained.set((self.unexplained.get() + taken).saturating_sub(explained));
        }
        if self.unexplained.get() <= GRACE {
            return Ok(());
        }
        let measured = measure_slowness();
        if measured < 2.0 * slowness {
            return Err(ScriptError::too_slow());
        }
        self.slowness.set(Some(measured));
        self.unexplained.set(Duration::ZERO);
        self.reading.set(None);
        Ok(())
    }

    /// Runs a native routine on at most `most` of the steps that are left, and charges what it used.
    pub fn lend<T>(&self, most: u64, work: impl FnOnce(&mut Budget) -> T) -> Result<T, ScriptError> {
        let lent = most.min(self.left());
        let mut budget = Budget::new(lent);
        let result = work(&mut budget);
        self.charge((lent - budget.left()) as usize)?;
        Ok(result)
    }
}

/// Times plain arithmetic, which no script can slow down.
fn measure_slowness() -> f64 {
    const BATCH: u32 = 50_000;
    let Ok(began) = ThreadTime::try_now() else { return 1.0 };
    let round = |bits: u64, _| {
        let bits = bits ^ (bits << 13);
        let bits = bits ^ (bits >> 7);
        bits ^ (bits << 17)
    };
    let mut rounds = 0.0;
    while began.elapsed() < MEASURING_TIME {
        black_box((0..BATCH).fold(black_box(1), round));
        rounds += f64::from(BATCH);
    }
    (began.elapsed().as_nanos() as f64 / rounds / USUAL_ROUND_NANOS).min(MOST_SLOWNESS)
}
