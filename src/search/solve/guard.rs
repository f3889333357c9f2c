//! Watches for what would make a proof worthless: a game that remembers things outside `state`, or looks at the clock.

use crate::model::problem::Problem;
use crate::model::value::census::Census;
use crate::session::Rules;

/// After each of the first calls there is a look, so that a small puzzle is watched all the way.
const STEPS_OF_FIRST_LOOKS: u64 = 600_000;
const STEPS_PER_VALUE_SEEN: u64 = 10;
/// Later the looks get one part in this many of the time.
const SHARE: u64 = 31;

/// The default one never looks.
#[derive(Default)]
pub struct Guard {
    at_start: Option<Census>,
    files: usize,
    next_look: u64,
    spent: u64,
    /// The first reason not to trust a proof.
    pub doubt: Option<Problem>,
    /// Whether a move has drawn a random number, so that the result holds for one seed only.
    pub has_met_chance: bool,
}

impl Guard {
    pub fn new(rules: &Rules) -> Result<Self, Problem> {
        Ok(Self { at_start: Some(rules.census()?), files: rules.sources().len(), ..Self::default() })
    }

    pub fn after_call(&mut self, rules: &Rules) -> Result<(), Problem> {
        if rules.steps() < self.next_look {
            return Ok(());
        }
        let cost = STEPS_PER_VALUE_SEEN * self.at_start.as_ref().map_or(0, |census| census.size) as u64;
        self.spent += cost;
        if self.spent > STEPS_OF_FIRST_LOOKS {
            self.next_look = rules.steps() + SHARE * cost;
        }
        self.look(rules)
    }

    pub fn look(&mut self, rules: &Rules) -> Result<(), Problem> {
        let (Some(at_start), None) = (&self.at_start, &self.doubt) else { return Ok(()) };
        let (now, files) = (rules.census()?, rules.sources().len());
        if files != self.files {
            // A rule has required another file, and that is no memory of the run.
            self.at_start = Some(now);
            self.files = files;
        } else if let Some(name) = now.change_since(at_start) {
            let message = format!("state is kept outside `state`: `{name}` changes in play, so nothing can be proved");
            self.doubt = Some(rules.problem_near(&[name], message));
        }
        Ok(())
    }

    /// For a rule that has looked at the clock and has not won.
    pub fn note_clock(&mut self, rules: &Rules) {
        let message = "a rule looks at the clock, which stands still in a search, so nothing can be proved";
        self.doubt.get_or_insert_with(|| rules.problem_near(&["run.time"], message));
    }
}
