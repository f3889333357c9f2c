//! Hot reload. Everything is built aside, and swapped in only when nothing can fail.

pub mod migration;
pub mod relocating;
pub mod renaming;

use std::collections::BTreeMap;
use std::rc::Rc;

use super::rules::{CommandError, Rules};
use super::session::Session;
use crate::content::disk::was_edited;
use crate::model::frame::Scene;
use crate::model::manifest::options::OptionSpec;
use crate::model::problem::Problem;
use crate::model::value::Value;
use migration::Migration;
use relocating::{follow_in_pack, locate};

const SCRIPTS_CHANGED: &str = "the scripts changed";

/// What a reload did to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reloaded {
    /// The files are as they were.
    Unchanged,
    /// The run goes on under the new scripts.
    Kept,
    /// The level's options changed, so the run restarted on the same seed.
    Restarted,
    /// The same commands were played again under the new scripts.
    Replayed,
}

impl Session {
    /// Reads the scripts again and keeps the board. If that fails, the old scripts go on.
    pub fn reload(&mut self) -> Result<Reloaded, Problem> {
        let (fresh, is_changed) = self.load_again()?;
        let options = self.rules.program.level.options.clone();
        let newer = (fresh.rules.clone(), fresh.spec().level.clone());
        let is_same_level = changed_options(&fresh.rules, &options).is_empty();
        let fits = if is_changed && is_same_level { self.check_fields_of(&fresh) } else { Ok(()) };
        let unranked = (is_same_level && self.has_scripts_of(&fresh)).then(|| self.live.unranked.clone());
        let reloaded = fits.and_then(|()| self.adopt(fresh, &options, is_changed));
        if let Some(unranked) = unranked {
            self.live.unranked = unranked;
        }
        reloaded.inspect_err(|_| self.newer = Some(newer))
    }

    /// Whether nothing but a level file of plain data may differ between the two.
    fn has_scripts_of(&self, fresh: &Self) -> bool {
        let scripts = |run: &Self| run.rules.sources().into_iter().filter(|source| source.extension() == "lua");
        self.rules.program.data_files().is_empty()
            && scripts(self).map(|source| source.text.clone()).eq(scripts(fresh).map(|source| source.text.clone()))
    }

    /// Whether scripts are waiting that load but can't take this run over, so that a restart or a replay would help.
    pub(crate) fn needs_restart(&self) -> bool {
        self.newer.is_some()
            && self.next_run(self.seed()).is_ok_and(|fresh| fresh.try_showing(&Scene::default()).is_ok())
    }

    /// Like [`reload`](Self::reload), but scripts that have changed get a replay.
    pub(crate) fn reload_by_replay(&mut self) -> Result<Reloaded, Problem> {
        let (fresh, is_changed) = self.load_again()?;
        if is_changed { self.replay_in(fresh) } else { self.reload() }
    }

    /// Reads the scripts again and plays this run's commands under them, even if an earlier reload has taken them.
    pub(crate) fn replay(&mut self) -> Result<Reloaded, Problem> {
        let (fresh, _) = self.load_again()?;
        self.replay_in(fresh)
    }

    /// The timeline notes where the two runs first differ.
    fn replay_in(&mut self, mut fresh: Self) -> Result<Reloaded, Problem> {
        for command in self.journal.commands() {
            // A move that the new rules refuse is a difference to show, not a failure.
            if let Err(CommandError::Script(problem)) = fresh.apply(command) {
                return Err(problem);
            }
        }
        fresh.try_showing(&Scene::default())?;
        if let (Some(old), Some(new)) = (&self.journal.timeline, &mut fresh.journal.timeline) {
            let mut migration = Migration::new(&self.origin, &fresh.origin, fresh.rules.rule_names());
            new.compare_with(old, |before, after| {
                // A field that the new `start` adds is no difference until a rule changes it.
                let mut before = before.clone();
                migration.apply(&mut before);
                before.first_difference(after)
            });
        }
        fresh.live.unranked = self.live.unranked.take().or(Some(SCRIPTS_CHANGED.into()));
        fresh.tracking = self.tracking;
        fresh.take_cues();
        *self = fresh;
        Ok(Reloaded::Replayed)
    }

    /// A new run from the files as they are now, and whether they have changed.
    fn load_again(&self) -> Result<(Self, bool), Problem> {
        let mut setup = self.setup.clone();
        let mut loaded = setup.load();
        let is_in_place = |rules: &Rc<Rules>| rules.level_id(self.spec()).own == self.level_id().own;
        let moved_to = match &loaded {
            Ok(rules) if is_in_place(rules) => None,
            Err(problem) if problem.is_wrong_call => locate(self.library(), self.spec(), &self.level_id()),
            _ => self.rules.pack_size().and_then(|_| follow_in_pack(self.library(), self.spec(), &self.rules)),
        };
        if let Some(name) = moved_to {
            setup.spec.level = name;
            loaded = setup.load();
        }
        let rules = loaded?;
        // Files that a rule required later are not in the hash.
        let is_changed = rules.program.hash != self.rules.program.hash
            || self.rules.sources().iter().chain(&self.rules.program.data_files()).any(|source| was_edited(source));
        Ok((self.begin_like_this(setup, rules)?, is_changed))
    }

    /// Moves this run, which was begun under `options`, to the scripts of `fresh`. Reloading,
    /// resuming and loading all come through here.
    pub(super) fn adopt(
        &mut self,
        mut fresh: Self,
        options: &BTreeMap<String, Value>,
        is_changed: bool,
    ) -> Result<Reloaded, Problem> {
        if !changed_options(&fresh.rules, options).is_empty() {
            if fresh.manifest().has_profile() {
                fresh = fresh.successor(fresh.rules.clone(), fresh.seed(), &self.live.now.profile)?;
            }
            fresh.try_showing(&Scene::default())?;
            fresh.mark_unranked(SCRIPTS_CHANGED);
            *self = fresh;
            return Ok(Reloaded::Restarted);
        }
        let mut migration = Migration::new(&self.origin, &fresh.origin, fresh.rules.rule_names());
        fresh.live.now = self.live.now.clone();
        fresh.live.is_paused = self.live.is_paused;
        migration.apply(&mut fresh.live.now);
        if let Some(state) = fresh.live.now.state.as_table() {
            state.check_limits().map_err(|limit| fresh.rules.problem_in("start", format!("state {limit}")))?;
        }
        if is_changed {
            fresh.try_showing(&Scene::default())?;
            self.journal.snapshots().for_each(|snapshot| migration.apply(snapshot));
            self.mark_unranked(SCRIPTS_CHANGED);
        }
        self.live.now = fresh.live.now;
        self.origin = fresh.origin;
        self.setup.spec.level = fresh.setup.spec.level;
        self.rules = fresh.rules;
        self.newer = None;
        Ok(if is_changed { Reloaded::Kept } else { Reloaded::Unchanged })
    }
}

/// The options of `rules` that a run which was begun under `options` can't go on with.
pub(super) fn changed_options<'a>(rules: &'a Rules, options: &BTreeMap<String, Value>) -> Vec<&'a OptionSpec> {
    let differs = |option: &&OptionSpec| {
        let values = options.get(&option.name).zip(rules.program.level.options.get(&option.name));
        !option.is_live && values.is_some_and(|(old, new)| !old.is_like(new) && old.to_json() != new.to_json())
    };
    rules.manifest().options.iter().filter(differs).collect()
}
