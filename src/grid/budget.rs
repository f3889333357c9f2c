//! A count of work that a routine may still do, so that no input can make it run for long.

/// Work left, in steps of a few nanoseconds each. Counting steps rather than time gives the same
/// answer on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    left: u64,
}

/// A routine stopped because its [`Budget`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work ran past its budget")]
pub struct OverBudget;

impl Budget {
    /// A budget of `steps`.
    pub fn new(steps: u64) -> Self {
        Self { left: steps }
    }

    /// A budget that never runs out.
    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// The steps not yet spent.
    pub fn left(&self) -> u64 {
        self.left
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), OverBudget> {
        self.left = self.left.saturating_sub(steps as u64);
        if self.left == 0 { Err(OverBudget) } else { Ok(()) }
    }
}
