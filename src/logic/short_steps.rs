//! Steps that need at most three rules, and no memory beyond what a player can write down.
//!
//! Assume that an unknown is not as it should be. Apply up to two rules, each to the board as it stands. If a third
//! is then broken, the step is proved.

use super::network::Network;
use super::rule::{Mask, Scratch, Strike};

pub const MOST_HELPERS: usize = 2;

pub struct ShortSteps<'a> {
    network: &'a Network,
    is_enabled: &'a [bool],
    pub scratch: Scratch,
    board: Vec<Mask>,
    /// For each unknown, each rule that strikes at it, with the values that it leaves.
    strikes: Vec<Vec<(u32, Mask)>>,
    /// The board after all of those.
    struck: Vec<Mask>,
    found: Vec<Strike>,
}

impl<'a> ShortSteps<'a> {
    pub fn new(network: &'a Network, is_enabled: &'a [bool], board: &[Mask]) -> Self {
        let mut steps = Self {
            network,
            is_enabled,
            scratch: Scratch::default(),
            board: board.to_vec(),
            strikes: vec![Vec::new(); board.len()],
            struck: board.to_vec(),
            found: Vec::new(),
        };
        (0..network.stated).for_each(|rule| steps.apply(rule as u32));
        steps
    }

    /// Writes down an entry that is true.
    pub fn write(&mut self, unknown: usize, entry: Mask) {
        self.board[unknown] = entry;
        self.struck[unknown] &= entry;
        for &rule in &self.network.watchers[unknown] {
            self.apply(rule);
        }
    }

    /// Notes a rule's strikes.
    fn apply(&mut self, rule: u32) {
        self.found.clear();
        if self.is_enabled[rule as usize] {
            self.network.rules[rule as usize].prune(&self.board, &mut self.scratch, &mut self.found);
        }
        for &(unknown, keep) in &self.found {
            match self.strikes[unknown].iter_mut().find(|strike| strike.0 == rule) {
                Some(strike) => strike.1 &= keep,
                None => self.strikes[unknown].push((rule, keep)),
            }
            self.struck[unknown] &= keep;
        }
    }

    /// The rules, at most `1 + helpers` and as few as can be, that prove `unknown` to be in `entry`.
    pub fn prove(&mut self, unknown: usize, entry: Mask, helpers: usize) -> Option<Vec<usize>> {
        let before = (self.board[unknown], self.struck[unknown]);
        self.board[unknown] &= !entry;
        self.struck[unknown] &= !entry;
        let proof = self.refute(unknown, helpers);
        (self.board[unknown], self.struck[unknown]) = before;
        proof
    }

    fn refute(&mut self, assumed: usize, helpers: usize) -> Option<Vec<usize>> {
        let network = self.network;
        let is_enabled = self.is_enabled;
        let watchers = |unknown: usize| network.watchers[unknown].iter().filter(|&&rule| is_enabled[rule as usize]);
        let mut extra: Vec<(u32, Strike)> = Vec::new();
        for &rule in watchers(assumed) {
            self.found.clear();
            if !network.rules[rule as usize].prune(&self.board, &mut self.scratch, &mut self.found) {
                return Some(vec![rule as usize]);
            }
            let is_new = |&&(unknown, keep): &&Strike| {
                self.strikes[unknown]
                    .iter()
                    .all(|&(own, known)| own != rule || known & self.board[unknown] & !keep != 0)
            };
            extra.extend(self.found.iter().filter(is_new).map(|&strike| (rule, strike)));
        }
        if helpers == 0 {
            return None;
        }
        let mut kept = Vec::new();
        for &(rule, (unknown, keep)) in &extra {
            kept.push(self.struck[unknown]);
            self.struck[unknown] &= keep;
            self.strikes[unknown].push((rule, keep));
        }
        let touched = extra.iter().map(|(_, strike)| strike.0).chain([assumed]);
        let mut rules: Vec<u32> = touched.flat_map(watchers).copied().collect();
        rules.sort_unstable();
        rules.dedup();
        rules.retain(|&rule| is_broken(network, rule, &self.struck, &mut self.scratch, &mut self.found));
        let proof = (1..=helpers).find_map(|count| rules.iter().find_map(|&rule| self.find_helpers(rule, count)));
        for (&(_, (unknown, _)), before) in extra.iter().zip(kept).rev() {
            self.struck[unknown] = before;
            self.strikes[unknown].pop();
        }
        proof
    }

    /// `rule` and one or two others whose strikes break it.
    fn find_helpers(&mut self, rule: u32, count: usize) -> Option<Vec<usize>> {
        let scope = &self.network.rules[rule as usize].scope;
        let mut strikes: Vec<(u32, Strike)> = Vec::new();
        for &unknown in scope.iter() {
            let narrows = |strike: &&(u32, Mask)| strike.0 != rule && self.board[unknown] & !strike.1 != 0;
            strikes.extend(self.strikes[unknown].iter().filter(narrows).map(|&(by, keep)| (by, (unknown, keep))));
        }
        strikes.sort_unstable();
        let helpers: Vec<&[(u32, Strike)]> = strikes.chunk_by(|one, other| one.0 == other.0).collect();
        let mut kept = Vec::new();
        for (at, first) in helpers.iter().enumerate() {
            for second in if count == 1 { &helpers[at..=at] } else { &helpers[at + 1..] } {
                for &(_, (unknown, keep)) in first.iter().chain(*second) {
                    kept.push((unknown, self.board[unknown]));
                    self.board[unknown] &= keep;
                }
                let is_proof = is_broken(self.network, rule, &self.board, &mut self.scratch, &mut self.found);
                kept.drain(..).rev().for_each(|(unknown, before)| self.board[unknown] = before);
                if is_proof {
                    return Some([rule, first[0].0, second[0].0][..=count].iter().map(|&rule| rule as usize).collect());
                }
            }
        }
        None
    }
}

fn is_broken(network: &Network, rule: u32, domains: &[Mask], scratch: &mut Scratch, found: &mut Vec<Strike>) -> bool {
    let rule = &network.rules[rule as usize];
    found.clear();
    rule.scope.iter().any(|&unknown| domains[unknown] == 0) || !rule.prune(domains, scratch, found)
}
