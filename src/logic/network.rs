//! A puzzle's rules, with the way from each unknown to those that watch it.

use super::rule::{Kind, Mask, Rule, Scratch};

pub struct Network {
    /// Those that were stated, in their order, and then those that only speed up a search.
    pub(super) rules: Vec<Rule>,
    pub(super) stated: usize,
    pub(super) watchers: Vec<Vec<u32>>,
    pub(super) is_slow: Vec<bool>,
    /// Every value.
    pub full: Mask,
    /// The sets of values that a player can write down, the single values first.
    pub(super) entries: Vec<Mask>,
    /// The value that a player need not write down.
    pub(super) blank: Mask,
}

impl Network {
    pub(super) fn new(unknowns: usize, rules: Vec<Rule>, stated: usize, entries: Vec<Mask>, blank: Mask) -> Self {
        let mut watchers = vec![Vec::new(); unknowns];
        for (at, rule) in rules.iter().enumerate().filter(|(_, rule)| !matches!(rule.kind, Kind::Free)) {
            rule.scope.iter().for_each(|&unknown| watchers[unknown].push(at as u32));
        }
        let (is_slow, full) = (rules.iter().map(Rule::is_slow).collect(), entries.iter().fold(0, |all, one| all | one));
        Self { rules, stated, watchers, is_slow, full, entries, blank }
    }

    /// The rules that can't be met with these values, whatever is put elsewhere.
    pub fn broken<'a>(&'a self, domains: &'a [Mask]) -> impl Iterator<Item = usize> + 'a {
        let (mut scratch, mut strikes) = (Scratch::default(), Vec::new());
        (0..self.stated).filter(move |&at| {
            strikes.clear();
            !self.rules[at].prune(domains, &mut scratch, &mut strikes)
        })
    }

    pub fn is_about(&self, rule: usize, unknown: usize) -> bool {
        self.watchers[unknown].contains(&(rule as u32))
    }

    /// Where a broken rule shows, as places in its scope. A graph's own nodes follow those.
    pub fn culprits(&self, rule: usize, domains: &[Mask]) -> Vec<usize> {
        self.rules[rule].culprits(domains)
    }

    /// What a player could write for an unknown that is known to be in `domain`, and is in truth `truth`.
    pub(super) fn advances(&self, domain: Mask, truth: Mask) -> impl Iterator<Item = Mask> + '_ {
        self.entries.iter().copied().filter(move |&entry| entry & truth != 0 && entry != domain && entry & !domain == 0)
    }
}
