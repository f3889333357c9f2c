//! What is kept of a run: a save while it goes on, and its score and progress when it ends.

use crate::model::options::MAP;
use crate::model::snapshot::Status;
use crate::model::spec::{RunSpec, is_path};
use crate::session::{Session, catalog};
use crate::store::scores::{Finish, Ranked};
use crate::window::screens::levels::spec_with_choices;
use crate::window::screens::scores::seconds_since_1970;
use crate::window::shell::Shell;
use crate::window::stage::Stage;

/// A move is on disk this soon, so that a crash loses next to nothing.
const SAVE_AFTER_MOVE: f64 = 0.25;
const SAVE_WHILE_CLOCK_RUNS: f64 = 10.0;
/// A large run waits this many times as long as its last save took, so saving never causes stutter.
const SAVE_SPACING: f64 = 200.0;
/// Between the last effect and the game-over panel, so that a late key presses none of its buttons.
const RESULT_DELAY: f64 = 0.35;

#[derive(Default)]
pub struct Record {
    pub is_trial: bool,
    pub result: Option<Outcome>,
    save_due: Option<f64>,
    save_seconds: f64,
}

pub struct Outcome {
    /// In the score table, from 0.
    pub place: Option<usize>,
    pub next_level: Option<String>,
    /// When the panel appears, once that is known.
    shown_from: Option<f64>,
    is_shown: bool,
}

impl Record {
    pub fn begin(&mut self) {
        (self.result, self.save_due) = (None, None);
    }

    pub fn shows_result(&self) -> bool {
        self.result.as_ref().is_some_and(|outcome| outcome.is_shown)
    }

    pub fn note_move(&mut self, shell: &Shell) {
        let due = shell.seconds() + SAVE_AFTER_MOVE.max(SAVE_SPACING * self.save_seconds);
        self.save_due = Some(self.save_due.map_or(due, |earlier| earlier.min(due)));
    }

    pub fn keep_up(&mut self, shell: &mut Shell, stage: &Stage) {
        let (session, now) = (&stage.session, shell.seconds());
        if session.now().ending.is_none() {
            self.result = None;
            if self.save_due.is_some_and(|due| due <= now) {
                self.save(shell, session);
            }
            return;
        }
        if self.result.is_none() {
            self.result = Some(self.finish(shell, session));
        }
        let Some(outcome) = self.result.as_mut().filter(|outcome| !outcome.is_shown && !stage.has_effects()) else {
            return;
        };
        outcome.is_shown = now >= *outcome.shown_from.get_or_insert(now + RESULT_DELAY);
        shell.context.request_repaint();
    }

    /// A run that nobody has touched does not replace the one that was left before.
    pub fn save(&mut self, shell: &Shell, session: &Session) {
        let began = shell.seconds();
        let is_begun = session.now().has_acted
            || (session.manifest().clock == crate::model::manifest::Clock::Realtime && session.time() > 0.0);
        if !self.is_trial && is_begun && session.now().ending.is_none() {
            shell.keeper.save_run(session.save());
        }
        self.save_seconds = shell.seconds() - began;
        self.save_due =
            session.is_clock_running().then(|| began + SAVE_WHILE_CLOCK_RUNS.max(SAVE_SPACING * self.save_seconds));
    }

    pub fn abandon(&self, shell: &Shell, session: &Session) {
        if !self.is_trial {
            shell.keeper.forget_run(session.spec().game.clone(), session.seed());
        }
    }

    pub fn next_level(&self, shell: &Shell, session: &Session) -> Option<RunSpec> {
        let (spec, level) = (session.spec(), self.result.as_ref()?.next_level.as_ref()?);
        Some(RunSpec { mods: spec.mods.clone(), ..spec_with_choices(shell, &spec.game, level) })
    }

    fn finish(&self, shell: &mut Shell, session: &Session) -> Outcome {
        let (spec, manifest, is_won) = (session.spec(), session.manifest(), session.status() == Status::Won);
        shell.speaker.cue(if is_won { "win" } else { "lose" });
        self.abandon(shell, session);
        let is_preset = |name: &String| {
            name != MAP && manifest.options.iter().any(|option| option.name == *name && !option.presets.is_empty())
        };
        let is_level = is_won && !self.is_trial && spec.set.iter().all(|(name, _)| is_preset(name));
        let (scoring, table, play_file) = (manifest.scoring, session.score_key(), session.play_file());
        let has_score = is_won || (!scoring.needs_win && session.score() != 0.0);
        let ranked = Ranked {
            table: &table,
            scoring,
            score: session.score(),
            seed: session.seed(),
            when: seconds_since_1970(),
            play_file: &play_file,
        };
        let finish = Finish {
            game: &spec.game,
            level_won: Some(&*spec.level).filter(|level| is_level && !is_path(level)),
            ranked: Some(ranked).filter(|_| has_score && !self.is_trial && session.unranked().is_none()),
        };
        let recorded = if finish.level_won.is_some() || finish.ranked.is_some() {
            shell.store.record(&finish)
        } else {
            Ok((None, None))
        };
        let (place, fault) = recorded.unwrap_or_else(|error| (None, Some(error)));
        fault.into_iter().for_each(|error| shell.complain(error));
        let next_level = is_level.then(|| catalog::next_level(session.library(), spec)).flatten();
        Outcome { place, next_level, shown_from: None, is_shown: false }
    }
}
