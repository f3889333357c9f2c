//! A run as a [`SavedRun`], and back.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::catalog;
use super::journal::Journal;
use super::reload::migration::Migration;
use super::reload::relocating::locate;
use super::reload::{Reloaded, changed_options};
use super::rules::Rules;
use super::session::{Session, Setup, Tracking};
use crate::content::library::Library;
use crate::model::limits;
use crate::model::problem::{Problem, ProblemKind};
use crate::model::run::command::Command;
use crate::model::run::identity::{LevelId, fingerprint_of_options};
use crate::model::run::record::{RunHeader, SavedRun};
use crate::model::run::spec::RunSpec;
use crate::model::text::printable;
use crate::model::value::Value;
use crate::model::value::stored::StoredSnapshot;
use crate::script::Printer;

impl Setup {
    /// Loads the level that a run was saved in, wherever it is now, with the `options` that it had.
    fn load_as_saved(
        &mut self,
        level: Option<&LevelId>,
        options: &BTreeMap<String, Value>,
    ) -> Result<Rc<Rules>, Problem> {
        let mut loaded = self.load();
        if loaded.as_ref().is_ok_and(|rules| changed_options(rules, options).is_empty()) {
            return loaded;
        }
        let level = match level {
            Some(level) => level.clone(),
            // Format 1 has only the options to go by.
            None => {
                let manifest = catalog::manifest(&self.library, &self.spec.game)?;
                LevelId { whole: fingerprint_of_options(&manifest, options), ..LevelId::default() }
            }
        };
        let is_in_place = |rules: &Rc<Rules>, spec: &RunSpec| rules.level_id(spec).has_contents_of(&level);
        if !loaded.as_ref().is_ok_and(|rules| is_in_place(rules, &self.spec)) {
            let Some(name) = locate(&self.library, &self.spec, &level) else { return loaded };
            self.spec.level = name;
            loaded = self.load();
        }
        let rules = loaded?;
        let mut pinned = self.clone();
        for option in changed_options(&rules, options) {
            pinned.spec.set.push((option.name.clone(), option.write(&options[&option.name])));
            pinned.spec.pinned.push(option.name.clone());
        }
        // The game may no longer allow the old values.
        Ok(pinned.load().inspect(|_| self.spec = pinned.spec.clone()).unwrap_or(rules))
    }
}

impl Session {
    pub(crate) fn to_saved_run(&self) -> SavedRun {
        let sources = self.rules.sources();
        let text_of = |file: &str| {
            let source = sources.iter().find(|source| source.path.as_deref() == Some(file.as_ref()));
            Some((
                file.to_owned(),
                source.map(|source| source.text.as_str()).or_else(|| self.library().copy_of(file))?.to_owned(),
            ))
        };
        SavedRun {
            spec: self.spec().clone(),
            seed: self.seed(),
            header: RunHeader {
                id: self.tracking.id,
                writer: self.tracking.writer,
                has_ended: self.tracking.has_ended,
                level: Some(self.level_id()),
                title: Some(self.level_title()),
                actions: self.journal.count_of_actions(),
                ..RunHeader::default()
            },
            scripts_hash: self.rules.program.hash.clone(),
            options: self
                .rules
                .program
                .level
                .options
                .iter()
                .map(|(name, value)| (name.clone(), value.to_json()))
                .collect(),
            paused: self.live.is_paused,
            unranked: self.live.unranked.clone(),
            known_seed: self.live.known_seed.as_ref().map(|(reason, _)| reason.clone()),
            files: self.spec().files().filter_map(text_of).collect(),
            commands: self.journal.commands().iter().map(Command::to_string).collect(),
            origin: (&self.origin).into(),
            now: (&self.live.now).into(),
        }
    }

    /// Takes up a saved run under the scripts as they are now. `trusted` names files outside the
    /// content roots that may be read; for any other, the save's own copy is used.
    pub(crate) fn resume(
        library: &Library,
        saved: &SavedRun,
        trusted: Option<&RunSpec>,
        printer: Rc<Printer>,
    ) -> Result<(Self, Reloaded), Problem> {
        let damaged = |fault: String| Problem::new(format!("the save is damaged: {fault}")).of_kind(ProblemKind::Save);
        let may_read = |file: &str| {
            library.holds(file.as_ref())
                || trusted.is_some_and(|spec| spec.files().any(|own| own == file && library.copy_of(own).is_none()))
        };
        let copy = |file: &str| {
            saved
                .files
                .get(file)
                .map(|text| (file.to_owned(), text.clone()))
                .ok_or_else(|| damaged(format!("{file} is outside the content folders")))
        };
        let copies: Vec<_> = saved.spec.files().filter(|file| !may_read(file)).map(copy).collect::<Result<_, _>>()?;
        let library = library.clone().with_copies(copies);
        let log: Vec<Command> =
            saved.commands.iter().map(|line| Command::parse(line)).collect::<Result<_, _>>().map_err(damaged)?;
        let (origin, now) = (saved.origin.restore().map_err(damaged)?, saved.now.restore().map_err(damaged)?);

        let options = saved.options.iter().map(|(name, json)| (name.clone(), Value::from_json(json))).collect();
        let mut setup = Setup { library, spec: saved.spec.clone(), seed: saved.seed, printer };
        let rules = setup.load_as_saved(saved.header.level.as_ref(), &options)?;
        let is_changed = rules.program.hash != saved.scripts_hash;
        let mut session = setup.begin(rules)?;
        session.keep_timeline();
        let fresh = session.sibling(session.rules.clone(), saved.seed)?;
        // Under scripts that have changed, the undo steps are still good if they lead to the same place.
        let mut expected = now.clone();
        Migration::new(&origin, &fresh.origin, fresh.rules.rule_names()).apply(&mut expected);
        let is_borne_out = session.retrace(&log) && session.live.now == expected;
        if !is_borne_out {
            session.journal = Journal::of_commands(log);
        }
        session.origin = origin;
        session.live.now = now;
        session.live.is_paused = saved.paused;
        session.live.unranked = saved.unranked.as_deref().map(printable);
        if let Some(reason) = &saved.known_seed {
            session.mark_seed_known(&printable(reason));
        }
        session.keep_timeline();
        session.take_cues();
        session.tracking = Tracking { id: saved.header.id, has_ended: saved.header.has_ended, ..session.tracking };
        let unranked = session.live.unranked.clone();
        let reloaded = session.adopt(fresh, &options, is_changed)?;
        if is_borne_out && reloaded == Reloaded::Kept {
            // Today's scripts make the same of its commands, so it is as good a run as any.
            session.live.unranked = unranked;
        }
        session.try_showing(&Default::default())?;
        Ok((session, reloaded))
    }

    /// Keeps the run, but in a fresh VM and as a stored copy, so that anything else is forgotten.
    pub(crate) fn renew(&mut self) -> Result<(), Problem> {
        self.rules = self.setup.load()?;
        self.live.now = StoredSnapshot::from(&self.live.now).restore().map_err(Problem::new)?;
        Ok(())
    }

    /// Plays `log` again to get its undo steps and timeline back, if that is quick.
    fn retrace(&mut self, log: &[Command]) -> bool {
        let was_quiet = self.printer().is_quiet.replace(true);
        let is_whole = log.iter().all(|command| {
            !matches!(command, Command::Restart | Command::New)
                && self.rules.steps() < limits::STEPS
                && self.apply(command).is_ok()
        });
        self.printer().is_quiet.set(was_quiet);
        is_whole && self.journal.commands() == log
    }
}
