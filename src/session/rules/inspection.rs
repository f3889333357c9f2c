//! What the rules can tell of their scripts and their level, for searches, checks and screens.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Rules;
use crate::content::library::Library;
use crate::content::source::Source;
use crate::model::frame::Scene;
use crate::model::manifest::pack::Label;
use crate::model::problem::Problem;
use crate::model::run::snapshot::Snapshot;
use crate::model::value::Value;
use crate::model::value::census::Census;
use crate::model::value::reads::Read;

impl Rules {
    /// It gives the texts that these rules were loaded from, whatever has been saved since.
    pub(crate) fn library(&self) -> &Library {
        self.program.library()
    }

    /// Every file read so far.
    pub(crate) fn sources(&self) -> Vec<Rc<Source>> {
        self.program.sources()
    }

    pub(crate) fn source_count(&self) -> usize {
        self.program.source_count()
    }

    /// The names of the functions on `game`, sorted.
    pub(crate) fn rule_names(&self) -> &[String] {
        self.program.rules()
    }

    /// The other names on `game`.
    pub(crate) fn data_names(&self) -> Vec<String> {
        self.program.data_names()
    }

    /// `None` when the defaults are the level.
    pub(crate) fn level_source(&self) -> Option<&Source> {
        self.program.level.source.as_deref()
    }

    pub(crate) fn has_level_changed_game(&self) -> bool {
        self.program.level.has_changed_game
    }

    pub(crate) fn level_map(&self) -> Option<&str> {
        self.program.level.map()
    }

    pub(crate) fn level_label(&self) -> &Label {
        &self.program.level.label
    }

    pub(crate) fn level_settings(&self) -> &BTreeMap<String, Value> {
        &self.program.level.written
    }

    pub(crate) fn level_options(&self) -> &BTreeMap<String, Value> {
        &self.program.level.options
    }

    /// How many levels the level's file has, if it is a pack.
    pub(crate) fn pack_size(&self) -> Option<usize> {
        self.program.level.pack.as_ref().map(|pack| pack.levels.len())
    }

    /// The steps of the latest call, which may have been a draw.
    pub(crate) fn latest_steps(&self) -> u64 {
        self.program.steps_used()
    }

    /// Whether the latest call looked at the clock or a timer.
    pub(crate) fn has_read_clock(&self) -> bool {
        self.program.has_read_clock()
    }

    /// Whether the latest command, which was tried on `run` and refused, drew a random number first.
    pub(crate) fn was_refused_by_chance(&self, run: &Snapshot) -> bool {
        self.program.generator_of_failed_call().is_some_and(|generator| generator != run.generator)
    }

    /// Runs `work`, whose calls are all on `run`, and says what they read of a `state` that has no class and shares nothing.
    pub(crate) fn traced<T>(&self, run: &Snapshot, work: impl FnOnce() -> T) -> (T, Option<Vec<Read>>) {
        self.program.traced(&run.state, work)
    }

    /// Warnings of calls, anywhere in the scripts, of functions that the host lacks.
    pub(crate) fn unknown_calls(&self) -> Result<Vec<Problem>, Problem> {
        self.program.unknown_calls()
    }

    /// What the scripts hold outside `state`.
    pub(crate) fn census(&self) -> Result<Census, Problem> {
        self.program.census()
    }

    /// The path to what `rule`, which is `draw` or `text`, changes in its copy of `state` or `profile`.
    pub(crate) fn change_made_by(&self, rule: &str, run: &Snapshot, scene: &Scene) -> Result<Option<String>, Problem> {
        if self.program.has_rule(rule) { self.program.change_made_by(rule, run, scene) } else { Ok(None) }
    }
}
