//! The values that each unknown may still have. It applies the rules, and takes their effects back.

use std::collections::VecDeque;

use super::network::Network;
use super::rule::{Mask, Scratch, Strike};

/// In place of a rule, for what is assumed or given.
pub const ASSUMED: u32 = u32::MAX;
const WAVES_OF_NORMAL: usize = 2;

#[derive(Clone, Copy)]
pub struct Change {
    pub unknown: u32,
    pub before: Mask,
    pub rule: u32,
}

pub struct Solver<'a> {
    pub network: &'a Network,
    pub domains: Vec<Mask>,
    pub trail: Vec<Change>,
    pub is_enabled: Vec<bool>,
    /// The rule that was last found broken.
    pub failed: u32,
    pub scratch: Scratch,
    /// How many steps may follow from an assumption at the normal difficulty.
    pub waves_of_normal: usize,
    /// The quick rules, and the slow.
    queues: [VecDeque<u32>; 2],
    /// A rule that is not enabled counts as queued, and so never is.
    is_queued: Vec<bool>,
    strikes: Vec<Strike>,
}

impl<'a> Solver<'a> {
    /// With the stated rules enabled. It must be [`reset`](Self::reset) before use.
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            domains: Vec::new(),
            trail: Vec::new(),
            is_enabled: (0..network.rules.len()).map(|rule| rule < network.stated).collect(),
            failed: ASSUMED,
            scratch: Scratch::default(),
            waves_of_normal: WAVES_OF_NORMAL,
            queues: Default::default(),
            is_queued: Vec::new(),
            strikes: Vec::new(),
        }
    }

    /// Starts again from `domains`, with every enabled rule waiting to be applied.
    pub fn reset(&mut self, domains: &[Mask]) {
        self.scratch.work += (domains.len() + 2 * self.is_enabled.len()) as u64;
        domains.clone_into(&mut self.domains);
        self.trail.clear();
        self.queues.iter_mut().for_each(VecDeque::clear);
        self.is_queued.clear();
        self.is_queued.resize(self.is_enabled.len(), true);
        for rule in (0..self.is_enabled.len()).filter(|&rule| self.is_enabled[rule]) {
            self.queues[usize::from(self.network.is_slow[rule])].push_back(rule as u32);
        }
    }

    /// The work done since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.scratch.work)
    }

    pub fn is_decided(&self, unknown: usize) -> bool {
        self.domains[unknown].is_power_of_two()
    }

    /// Returns false if no value is left.
    #[inline]
    pub fn narrow(&mut self, unknown: usize, keep: Mask, rule: u32) -> bool {
        let before = self.domains[unknown];
        if before & keep != before {
            self.domains[unknown] = before & keep;
            self.trail.push(Change { unknown: unknown as u32, before, rule });
            for &other in &self.network.watchers[unknown] {
                if !std::mem::replace(&mut self.is_queued[other as usize], true) {
                    self.queues[usize::from(self.network.is_slow[other as usize])].push_back(other);
                }
            }
        }
        before & keep != 0
    }

    /// Applies the rules until they change no more. Returns false if one is broken.
    pub fn propagate(&mut self) -> bool {
        let mut strikes = std::mem::take(&mut self.strikes);
        let mut is_fine = true;
        while is_fine && let Some(rule) = self.queues[0].pop_front().or_else(|| self.queues[1].pop_front()) {
            strikes.clear();
            is_fine = self.network.rules[rule as usize].prune(&self.domains, &mut self.scratch, &mut strikes)
                && strikes.iter().all(|&(unknown, keep)| self.narrow(unknown, keep, rule));
            // No rule finds more in its own strikes.
            self.is_queued[rule as usize] = false;
            self.failed = rule;
        }
        self.strikes = strikes;
        is_fine
    }

    /// Applies the waiting local rules all at once, then those that they wake, and so on, this many times.
    pub fn propagate_in_waves(&mut self, waves: usize) -> bool {
        let mut strikes = std::mem::take(&mut self.strikes);
        let mut is_fine = true;
        for wave in 1..=waves {
            strikes.clear();
            while is_fine && let Some(rule) = self.queues[0].pop_front().or_else(|| self.queues[1].pop_front()) {
                self.is_queued[rule as usize] = false;
                let rule = &self.network.rules[rule as usize];
                is_fine = rule.is_global() || rule.prune(&self.domains, &mut self.scratch, &mut strikes);
            }
            if !is_fine || strikes.is_empty() || wave == waves {
                break;
            }
            is_fine = strikes.iter().all(|&(unknown, keep)| self.narrow(unknown, keep, ASSUMED));
        }
        self.strikes = strikes;
        is_fine
    }

    /// Goes back to when the trail had this length, and no rule was waiting.
    pub fn undo(&mut self, length: usize) {
        for change in self.trail.drain(length..).rev() {
            self.domains[change.unknown as usize] = change.before;
        }
        for rule in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.is_queued[rule as usize] = false;
        }
    }
}
