//! How a run begins, and begins again; and what its seed means for its ranking.

use std::rc::Rc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::journal::Journal;
use super::live::Live;
use super::rules::{CommandError, Rules, first_profile};
use super::session::{Session, Setup, Tracking};
use crate::content::library::Library;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::rng::{RunRng, fresh_seed};
use crate::model::run::spec::RunSpec;
use crate::model::run::{daily, profile};
use crate::model::value::Value;
use crate::script::Printer;

const CHOSEN_SEED: &str = "the seed was chosen";
const SEEN_BEFORE: &str = "it restarted a board that was already seen";
const RESTART_COMMAND: &str = "restart.command";
const MOST_OPENINGS_TRIED: usize = 50;

impl Setup {
    pub fn load(&self) -> Result<Rc<Rules>, Problem> {
        Rules::load_with(&self.library, &self.spec, self.printer.clone()).map(Rc::new)
    }

    pub fn begin(mut self, rules: Rc<Rules>) -> Result<Session, Problem> {
        let turn = rules.program.start(self.seed, &first_profile(&self.spec)?)?;
        self.spec.game = rules.program.game_name().to_owned();
        if self.spec.level != rules.program.level.name {
            let first_of_pack = if rules.pack_size().is_some() { ":1" } else { "" };
            self.spec.level = rules.program.level.name.clone() + first_of_pack;
        }
        let (origin, is_seed_chosen) = (turn.after.clone(), self.spec.seed.is_some());
        let (live, journal, tracking) = (Live::new(turn), Journal::default(), Tracking::new());
        let mut session = Session { setup: self, rules, newer: None, origin, live, journal, tracking };
        if is_seed_chosen {
            session.mark_seed_known(CHOSEN_SEED);
        }
        Ok(session)
    }
}

impl Session {
    pub(crate) fn start_with(library: &Library, spec: RunSpec, printer: Rc<Printer>) -> Result<Self, Problem> {
        Self::start_under(Rules::load_with(library, &spec, printer.clone())?, library, spec, printer)
    }

    /// `rules` were loaded with the same arguments.
    pub(crate) fn start_under(
        rules: Rules,
        library: &Library,
        spec: RunSpec,
        printer: Rc<Printer>,
    ) -> Result<Self, Problem> {
        let seed = spec.seed.or(spec.daily.map(|day| daily::seed(&spec.game, day))).unwrap_or_else(fresh_seed);
        Setup { library: library.clone(), seed, spec, printer }.begin(Rc::new(rules))
    }

    /// Whether the seed has played a part so far.
    pub(crate) fn has_drawn(&self) -> bool {
        self.live.now.generator != RunRng::new(self.seed())
    }

    /// Whether it has, or a first move would let it.
    pub(crate) fn begins_with_chance(&self) -> bool {
        let (rules, start) = (&self.rules, self.snapshot());
        let draws = |command: &Command| {
            rules
                .attempt(start, command)
                .is_ok_and(|after| after.is_some_and(|after| after.generator != start.generator))
        };
        self.has_drawn() || self.printer().quietly(|| rules.candidates(start).is_ok_and(|all| all.iter().any(draws)))
    }

    /// To know the seed is no help until the run draws a random number, so only then is it unranked.
    pub(crate) fn mark_seed_known(&mut self, reason: &str) {
        self.live.known_seed.get_or_insert((reason.to_owned(), RunRng::new(self.seed())));
        self.live.note_any_draw();
    }

    /// It is taken up after another run. A game that hides its board in a pause must not let that be a way to study it.
    pub(crate) fn note_given_up(&mut self) {
        if self.manifest().hide_paused {
            self.mark_unranked("it was given up and got back");
        }
    }

    /// A new run on a seed that nobody chose, even if this one's was.
    pub(crate) fn start_fresh(&mut self) -> Result<(), CommandError> {
        let chosen = self.setup.spec.seed.take();
        self.start_anew(fresh_seed()).inspect_err(|_| self.setup.spec.seed = chosen)
    }

    /// The same run, before any time had passed.
    pub(crate) fn as_it_began(&self) -> Result<Self, Problem> {
        let mut fresh = self.sibling(self.rules.clone(), self.seed())?;
        fresh.live.unranked.clone_from(&self.live.unranked);
        fresh.live.known_seed.clone_from(&self.live.known_seed);
        fresh.tracking = self.tracking;
        Ok(fresh)
    }

    pub(super) fn restart(&mut self) -> Result<(), CommandError> {
        let first = self.restart_command()?;
        let mut fresh = self.next_run(self.seed())?;
        fresh.mark_seed_known(SEEN_BEFORE);
        first.map(|command| fresh.open_with(&command)).transpose()?;
        *self = fresh;
        Ok(())
    }

    /// Makes the first move for the player, in a game whose board depends on it. A refusal leaves the run as it was.
    pub(crate) fn open_with(&mut self, first: &Command) -> Result<(), Problem> {
        if let Err(CommandError::Script(problem)) = self.apply(first) {
            return Err(problem);
        }
        self.journal.forget_steps();
        // It was not the player's move, so it starts no clock.
        self.live.now.has_acted = false;
        Ok(())
    }

    /// In a game whose board depends on the first move, makes one that the seed picks.
    pub(crate) fn open_as_the_seed_says(&mut self) -> Result<(), Problem> {
        if !self.manifest().has_restart_command {
            return Ok(());
        }
        let mut candidates = self.printer().quietly(|| self.rules.candidates(self.snapshot()))?;
        candidates.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.seed()));
        for command in candidates.iter().take(MOST_OPENINGS_TRIED) {
            let mut trial = self.fork();
            if self.printer().quietly(|| trial.apply(command)).is_ok()
                && let Some(first) = trial.restart_command()?
            {
                return self.open_with(&first);
            }
        }
        Ok(())
    }

    /// Another seed makes it no daily puzzle, and no copy of a friend's run.
    pub(super) fn start_anew(&mut self, seed: u64) -> Result<(), CommandError> {
        let kept = if self.spec().has_guest_profile { Value::Nil } else { self.live.now.profile.clone() };
        *self = self.next_run_with(seed, &kept)?;
        self.setup.spec.daily = None;
        self.setup.spec.has_guest_profile = false;
        Ok(())
    }

    /// Another run of the same level under `rules`.
    pub(super) fn sibling(&self, rules: Rc<Rules>, seed: u64) -> Result<Self, Problem> {
        self.begin_like_this(Setup { seed, ..self.setup.clone() }, rules)
    }

    /// The same, starting with the profile `kept`.
    pub(super) fn successor(&self, rules: Rc<Rules>, seed: u64, kept: &Value) -> Result<Self, Problem> {
        self.successor_on(&self.spec().level, rules, seed, kept)
    }

    fn successor_on(&self, level: &str, rules: Rc<Rules>, seed: u64, kept: &Value) -> Result<Self, Problem> {
        let is_own = kept.as_table().is_some() && *kept != rules.manifest().profile;
        let spec = RunSpec { profile: is_own.then(|| profile::to_json(kept)), ..self.spec().clone().level(level) };
        self.begin_like_this(Setup { seed, spec, ..self.setup.clone() }, rules)
    }

    /// A guest's run begins again as it began.
    pub(super) fn next_run(&self, seed: u64) -> Result<Self, Problem> {
        let is_guest = self.spec().has_guest_profile;
        self.next_run_with(seed, &if is_guest { first_profile(self.spec())? } else { self.live.now.profile.clone() })
    }

    fn next_run_with(&self, seed: u64, kept: &Value) -> Result<Self, Problem> {
        let (rules, level) = self.newer.clone().unwrap_or_else(|| (self.rules.clone(), self.spec().level.clone()));
        self.successor_on(&level, rules, seed, kept)
    }

    pub(super) fn begin_like_this(&self, setup: Setup, rules: Rc<Rules>) -> Result<Self, Problem> {
        let mut sibling = setup.begin(rules)?;
        if self.journal.timeline.is_some() {
            sibling.keep_timeline();
        }
        Ok(sibling)
    }

    /// The first move that deals this board again.
    pub(crate) fn restart_command(&self) -> Result<Option<Command>, Problem> {
        if !self.manifest().has_restart_command {
            return Ok(None);
        }
        match self.rules.ask(&self.live.now, RESTART_COMMAND, &[])? {
            Value::Nil | Value::Bool(false) => Ok(None),
            answer => self
                .rules
                .read_move(&answer)
                .map(Some)
                .map_err(|fault| self.rules.problem_in(RESTART_COMMAND, format!("game.{RESTART_COMMAND}: {fault}"))),
        }
    }
}
