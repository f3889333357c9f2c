//! Hot reload. Everything is built aside, and swapped in only when nothing can fail.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Session;
use super::carry::Carry;
use crate::content::source::Source;
use crate::model::frame::Scene;
use crate::model::problem::Problem;
use crate::model::snapshot::Snapshot;
use crate::model::value::Value;
use crate::script::Program;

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
        let options = self.program.level.options.clone();
        let newer = fresh.program.clone();
        self.adopt(fresh, &options, is_changed).inspect_err(|_| self.newer = Some(newer))
    }

    /// Whether scripts are waiting that load but can't draw this run, so that a restart or a
    /// replay would help.
    pub(crate) fn needs_restart(&self) -> bool {
        let can_draw_afresh = |newer: &Rc<Program>| {
            self.sibling(newer.clone(), self.seed).is_ok_and(|fresh| fresh.try_showing(&Scene::default()).is_ok())
        };
        self.newer.as_ref().is_some_and(can_draw_afresh)
    }

    /// Reads the scripts again and plays this run's commands under them, noting on the timeline
    /// where the two runs first differ.
    pub(crate) fn reload_by_replay(&mut self) -> Result<Reloaded, Problem> {
        let (mut fresh, is_changed) = self.load_again()?;
        if !is_changed {
            return self.reload();
        }
        for command in &self.log {
            // A move that the new rules refuse is a difference to show, not a failure.
            if let Err(super::CommandError::Script(problem)) = fresh.apply(command) {
                return Err(problem);
            }
        }
        fresh.try_showing(&Scene::default())?;
        let difference = self.first_difference(&fresh);
        fresh.timeline.iter_mut().for_each(|timeline| timeline.difference = difference.clone());
        fresh.unranked = self.unranked.take().or(Some(SCRIPTS_CHANGED.into()));
        fresh.take_cues();
        *self = fresh;
        Ok(Reloaded::Replayed)
    }

    /// A new run from the files as they are now, and whether they have changed.
    fn load_again(&self) -> Result<(Self, bool), Problem> {
        let program = Program::load(&self.library, &self.spec, self.printer.clone())?;
        // Files that a rule required later are not in the hash.
        let was_edited = |source: &Rc<Source>| {
            source.path.as_ref().is_some_and(|path| Source::read(path).is_ok_and(|now| now.text != source.text))
        };
        let is_changed = program.hash != self.program.hash || self.program.sources().iter().any(was_edited);
        Ok((self.sibling(Rc::new(program), self.seed)?, is_changed))
    }

    /// Moves this run, which was begun under `options`, to the scripts of `fresh`. Reloading,
    /// resuming and loading all come through here.
    pub(super) fn adopt(
        &mut self,
        mut fresh: Self,
        options: &BTreeMap<String, Value>,
        is_changed: bool,
    ) -> Result<Reloaded, Problem> {
        let differs = |(name, value): (&String, &Value)| {
            options.get(name).is_some_and(|old| !old.is_like(value) && old.to_json() != value.to_json())
        };
        if fresh.program.level.options.iter().any(differs) {
            fresh.try_showing(&Scene::default())?;
            fresh.mark_unranked(SCRIPTS_CHANGED);
            *self = fresh;
            return Ok(Reloaded::Restarted);
        }
        let (old_start, new_start, program) = (self.origin.clone(), fresh.origin.clone(), fresh.program.clone());
        let mut carry = Carry::new(&old_start, &new_start, program.rules());
        (fresh.now, fresh.is_paused) = (self.now.clone(), self.is_paused);
        carry.apply(&mut fresh.now);
        fresh
            .now
            .state
            .as_table()
            .map_or(Ok(()), |state| state.check_limits())
            .map_err(|limit| program.problem_in("start", format!("state {limit}")))?;
        if is_changed {
            fresh.try_showing(&Scene::default())?;
            self.mark_unranked(SCRIPTS_CHANGED);
        }
        let moments =
            self.timeline.iter_mut().flat_map(|timeline| &mut timeline.moments).map(|moment| &mut moment.snapshot);
        self.history.snapshots().chain(moments).filter(|_| is_changed).for_each(|snapshot| carry.apply(snapshot));
        (self.now, self.origin, self.program, self.newer) = (fresh.now, fresh.origin, fresh.program, None);
        Ok(if is_changed { Reloaded::Kept } else { Reloaded::Unchanged })
    }

    fn first_difference(&self, replayed: &Self) -> Option<(usize, String)> {
        let (old, new) = self.timeline.as_ref().zip(replayed.timeline.as_ref())?;
        let mut carry = Carry::new(&self.origin, &replayed.origin, replayed.program.rules());
        let ends = [old, new].map(|timeline| timeline.dropped + timeline.moments.len());
        let differs = |number: usize| {
            let (Some(before), Some(after)) =
                (old.moments.get(number - old.dropped), new.moments.get(number - new.dropped))
            else {
                return Some((number, "how far the run gets".into()));
            };
            // A field that the new `start` adds is no difference until a rule changes it.
            let mut before: Snapshot = before.snapshot.clone();
            carry.apply(&mut before);
            Some((number, before.first_difference(&after.snapshot)?))
        };
        (old.dropped.max(new.dropped)..ends[0].max(ends[1])).find_map(differs)
    }
}
