//! What is kept of a run: a save and its profile while it goes on, and its score and progress when it ends.

use crate::model::frame::{Scene, Sound};
use crate::model::manifest::Clock;
use crate::model::run::command::Command;
use crate::model::run::record::{Finish, Ranked, RunResult};
use crate::model::run::snapshot::{Ending, Status};
use crate::play::effect::Effect;
use crate::play::view::session_view::SessionView;
use crate::session::{ProfileLink, Session, catalog};

/// A move is stored this soon, so that a crash loses next to nothing.
const SAVE_AFTER_MOVE: f64 = 0.25;
const SAVE_WHILE_CLOCK_RUNS: f64 = 10.0;
/// A large run waits longer between saves, by these seconds for each part, so that saving never causes stutter.
const SPACING_PER_VALUE: f64 = 1e-5;
const SPACING_PER_COMMAND: f64 = 5e-5;
/// Between the last animation and the game-over panel, so that a late key presses none of its buttons.
const RESULT_DELAY: f64 = 0.35;

#[derive(Default)]
pub(in crate::play) struct Recorder {
    /// A try of an unsaved map keeps no score and no save.
    pub is_trial: bool,
    pub outcome: Option<Outcome>,
    pub profile: ProfileLink,
    /// The profile is not written again before this.
    profile_due: f64,
    /// There has been no move since the last save.
    is_saved: bool,
    save_due: Option<f64>,
    /// The least time between saves, going by the size of the last.
    spacing: f64,
}

pub struct Outcome {
    /// In the score table, from 0.
    pub place: Option<usize>,
    pub next_level: Option<String>,
    /// The actions that can take the run up again.
    pub ways_on: Vec<String>,
    /// When the panel appears, once that is known.
    shown_from: Option<f64>,
    pub(in crate::play) is_shown: bool,
}

impl Recorder {
    pub fn begin(&mut self) {
        self.outcome = None;
        self.save_due = None;
        self.is_saved = false;
    }

    pub fn note_move(&mut self, now: f64) {
        self.is_saved = false;
        let due = now + SAVE_AFTER_MOVE.max(self.spacing);
        self.save_due = Some(self.save_due.map_or(due, |earlier| earlier.min(due)));
    }

    pub fn keep_up(&mut self, session_view: &mut SessionView, now: f64, effects: &mut Vec<Effect>) {
        let session = session_view.session();
        if session.snapshot().ending.is_none() {
            self.outcome = None;
            if self.save_due.is_some_and(|due| due <= now) {
                effects.extend(self.save(session, now));
            }
            return;
        }
        if self.outcome.is_none() {
            let has_ended = session_view.session.note_end();
            self.outcome = Some(self.finish(session_view.session(), has_ended, effects));
        }
        if let Some(outcome) = &mut self.outcome
            && !session_view.is_animating()
        {
            if outcome.shown_from.is_none() {
                effects.push(Effect::Sound(jingle(session_view.session())));
                outcome.shown_from = Some(now + RESULT_DELAY);
            }
            outcome.is_shown = outcome.shown_from.is_some_and(|from| now >= from);
        }
    }

    /// A run that nobody has touched does not replace the one that was left before.
    pub fn save(&mut self, session: &Session, now: f64) -> Option<Effect> {
        let run = session.snapshot();
        self.spacing = run.state.size() as f64 * SPACING_PER_VALUE
            + session.journal().commands().len() as f64 * SPACING_PER_COMMAND;
        self.save_due = session.is_clock_running().then(|| now + SAVE_WHILE_CLOCK_RUNS.max(self.spacing));
        if !is_under_way(session) || self.is_trial {
            return None;
        }
        let run = Box::new(session.to_saved_run());
        Some(if std::mem::replace(&mut self.is_saved, true) { Effect::UpdateSave(run) } else { Effect::Save(run) })
    }

    /// The last save of a run that the player gives up for another.
    pub fn give_up(&mut self, session: &Session, now: f64) -> Option<Effect> {
        let mut effect = self.save(session, now);
        if let Some(Effect::Save(run) | Effect::UpdateSave(run)) = &mut effect {
            run.header.is_given_up = true;
        }
        effect
    }

    /// Asks for the stored profile if the run has not had it, or else stores what has changed.
    pub fn keep_profile(&mut self, session: &Session, now: f64, is_urgent: bool) -> Option<Effect> {
        if !ProfileLink::is_needed(session) {
            return None;
        }
        if self.profile.is_unread() {
            return Some(Effect::FetchProfile);
        }
        if self.is_trial || (now < self.profile_due && !is_urgent) {
            return None;
        }
        let change = self.profile.push(session)?;
        self.profile_due = now + SAVE_AFTER_MOVE.max(change.to.size() as f64 * SPACING_PER_VALUE);
        Some(Effect::KeepProfile(change))
    }

    fn finish(&self, session: &Session, has_ended: bool, effects: &mut Vec<Effect>) -> Outcome {
        let (spec, is_won) = (session.spec(), session.status() == Status::Won || session.snapshot().has_won);
        let is_level_won = is_won && !self.is_trial && session.is_as_written();
        if !self.is_trial {
            let search = &session.manifest().search;
            let is_own = !session.was_shown() && (search.count_of_people() > 0 || !search.has_turns());
            let finish = || Finish {
                game: spec.game.clone(),
                run: session.id(),
                is_again: has_ended || session.snapshot().has_won,
                conditions: session.conditions(),
                level: session.level_as_written(),
                has_won_level: is_won,
                ranked: ranked(session),
                result: Some(result(session)),
            };
            let finish = is_own.then(|| Box::new(finish()));
            effects.push(Effect::Finish { finish, run: Box::new(session.to_saved_run()), is_won });
        }
        let has_next = is_level_won && spec.daily.is_none();
        Outcome {
            place: None,
            next_level: if has_next { catalog::next_level(session.rules(), session.library(), spec) } else { None },
            ways_on: session.ways_on(),
            shown_from: None,
            is_shown: false,
        }
    }
}

/// Whether there is anything to go on with. A run that was undone to its start still has its redo.
pub(in crate::play) fn is_under_way(session: &Session) -> bool {
    let run = session.snapshot();
    let has_acted = run.has_acted || session.journal().commands().contains(&Command::Undo);
    (has_acted || (session.manifest().clock == Clock::Realtime && run.clock_ms > 0)) && run.ending.is_none()
}

fn jingle(session: &Session) -> Sound {
    Sound::plain(match &session.snapshot().ending {
        Some(ending) if ending.won => "win",
        Some(ending) if ending.is_tie() => "match",
        _ => "lose",
    })
}

fn result(session: &Session) -> RunResult {
    let (won, search) = (session.status() == Status::Won, &session.manifest().search);
    // A game with no turns has no seats, so whoever it names as the winner is a person.
    let is_between_people = search.count_of_people() > 1 || !search.has_turns();
    let winner = session
        .snapshot()
        .winner()
        .filter(|&winner| is_between_people && (winner != Ending::TIE || search.has_turns()));
    let score = (won || !session.manifest().scoring.needs_win).then(|| session.score());
    RunResult { won, tie: session.status() == Status::Tie, score, winner }
}

fn ranked(session: &Session) -> Option<Ranked> {
    let (scoring, score, has_won) = (session.manifest().scoring, session.score(), session.snapshot().has_won);
    let has_score = session.status() == Status::Won || has_won || (!scoring.needs_win && score != 0.0);
    if !has_score || session.unranked().is_some() {
        return None;
    }
    // The view may not have drawn the ending yet.
    let mut figures = session.frame(&Scene::default()).map(|frame| frame.summary).unwrap_or_default();
    figures.retain(|figure| figure.keeping.is_some());
    let (play_file, texts) = session.play_file_to_keep();
    Some(Ranked { scoring, score, seed: session.seed(), has_drawn: session.has_drawn(), play_file, texts, figures })
}
