//! What can be deduced at each difficulty. Each runs to a fixed point, so the order of its steps makes no difference.

use super::rule::{Mask, Rule, bits};
use super::short_steps::{MOST_HELPERS, ShortSteps};
use super::solver::{ASSUMED, Solver};

/// With so few values, one rule often settles a place, so a step of three rules is no longer an easy one.
const FEW_VALUES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// Each step needs at most three rules, and no notes.
    Easy,
    /// Candidates are kept. One is struck out if assuming it breaks a rule within a few steps of local rules.
    Normal,
    /// The same, after any number of steps.
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

impl Solver<'_> {
    pub fn is_solved(&self) -> bool {
        self.domains.iter().all(|domain| domain.is_power_of_two())
    }

    pub fn has_few_values(&self) -> bool {
        self.network.full.count_ones() <= FEW_VALUES
    }

    /// Leaves in `domains` all that follows from `known`, which `solution` fits. Returns whether that is everything.
    pub fn deduces(&mut self, known: &[Mask], solution: &[Mask], level: Difficulty) -> bool {
        self.reset(known);
        match level {
            Difficulty::Easy => self.take_short_steps(solution),
            Difficulty::Normal => _ = self.propagate() && self.probe(Some(solution), Some(self.waves_of_normal)),
            Difficulty::Hard => _ = self.propagate() && self.probe(Some(solution), None),
        }
        self.is_solved()
    }

    fn take_short_steps(&mut self, solution: &[Mask]) {
        let network = self.network;
        // With two values, all that a rule strikes out can be written down.
        let has_two_values = network.full.count_ones() == 2;
        if has_two_values && (!self.propagate() || self.is_solved()) {
            return;
        }
        let helpers = if self.has_few_values() { 1 } else { MOST_HELPERS };
        let is_usable = |(rule, is_enabled): (&Rule, &bool)| *is_enabled && !rule.is_global();
        let usable: Vec<bool> = network.rules.iter().zip(&self.is_enabled).map(is_usable).collect();
        let mut steps = ShortSteps::new(network, &usable, &self.domains);
        let mut idle = 0;
        for unknown in (0..solution.len()).cycle() {
            idle += 1;
            if idle > solution.len() {
                break;
            }
            let mut entries = network.advances(self.domains[unknown], solution[unknown]);
            let Some(entry) = entries.find(|&entry| steps.prove(unknown, entry, helpers).is_some()) else { continue };
            let mark = self.trail.len();
            self.narrow(unknown, entry, ASSUMED);
            if has_two_values {
                self.propagate();
            }
            for change in &self.trail[mark..] {
                steps.write(change.unknown as usize, self.domains[change.unknown as usize]);
            }
            idle = 0;
        }
        self.scratch.work += steps.scratch.work;
    }

    /// Strikes out each value that breaks a rule when it is assumed, within so many `waves` or any number. No rule may
    /// be waiting. No work goes into refuting a known `solution`. Returns false if there is none.
    pub fn probe(&mut self, solution: Option<&[Mask]>, waves: Option<usize>) -> bool {
        let count = self.domains.len();
        // Values that followed from one that broke no rule, so that they can't either.
        let mut harmless: Vec<Mask> = solution.map_or_else(|| vec![0; count], <[Mask]>::to_vec);
        let mut idle = 0;
        for unknown in (0..count).cycle() {
            idle += 1;
            if idle > count {
                break;
            }
            for value in bits(self.domains[unknown]).map(|value| 1 << value) {
                if self.is_decided(unknown) || self.domains[unknown] & value & !harmless[unknown] == 0 {
                    continue;
                }
                let mark = self.trail.len();
                self.narrow(unknown, value, ASSUMED);
                let holds = if let Some(waves) = waves { self.propagate_in_waves(waves) } else { self.propagate() };
                for change in self.trail[mark..].iter().filter(|_| holds && waves.is_none()) {
                    let domain = self.domains[change.unknown as usize];
                    harmless[change.unknown as usize] |= if domain.is_power_of_two() { domain } else { 0 };
                }
                self.undo(mark);
                if holds {
                    continue;
                }
                if !(self.narrow(unknown, !value, ASSUMED) && self.propagate()) {
                    return false;
                }
                match solution {
                    Some(solution) => harmless.copy_from_slice(solution),
                    None => harmless.fill(0),
                }
                idle = 0;
            }
        }
        true
    }
}
