//! Gets runs ready for the screens that show them: saved ones, the daily puzzle, and those behind scores.

use std::error::Error;
use std::rc::Rc;

use super::screens::spec_with_choices;
use super::shell::Shell;
use crate::model::run::daily::day_of;
use crate::play::{Play, Replay};
use crate::progress::replays;
use crate::session::{Reloaded, Session, catalog};
use crate::store::saves::{SaveEntry, SaveKind};
use crate::store::scores::Score;

/// The run that the game of `fresh` was left in, if it can go on.
pub fn resume_or(fresh: Session, shell: &mut Shell) -> Play {
    let game = &fresh.spec().game;
    if let Some(kept) = shell.services.writes.store().saves().latest(game) {
        match resume(game, &kept, shell) {
            Ok(play) => return play,
            Err(fault) => shell.notices.warn(fault),
        }
    }
    Play::new(fresh, shell.now)
}

/// A run that was asked for by name. A link may name a daily puzzle.
pub fn begin(session: Session, shell: &mut Shell) -> Play {
    let of_day = session.spec().daily.map(|day| daily(&session.spec().game, day, shell));
    let of_day = of_day.and_then(|play| play.map_err(|fault| shell.notices.warn(fault)).ok());
    of_day.unwrap_or_else(|| Play::new(session, shell.now))
}

/// A save that can't be taken up as it was stays among the saved runs.
pub fn resume(game: &str, kept: &SaveEntry, shell: &mut Shell) -> Result<Play, Box<dyn Error>> {
    let saved =
        shell.services.writes.settled().saves().load(game, kept)?.ok_or("There is no saved run to go on with")?;
    let (mut session, reloaded) = Session::resume(&shell.services.library, &saved, None, Rc::default())
        .map_err(|problem| format!("The saved run is kept, but can't go on: {problem}"))?;
    if reloaded == Reloaded::Restarted {
        shell.notices.notify("The level changed, so the run restarted", &[]);
    }
    if kept.kind == SaveKind::GivenUp {
        session.note_given_up();
    }
    Ok(Play::resumed(session, shell.now))
}

/// Everyone gets the same run, so only personal options come with it. A second try is unranked.
pub fn daily(game: &str, day: u64, shell: &mut Shell) -> Result<Play, Box<dyn Error>> {
    let (library, today) = (&shell.services.library, day_of(shell.services.clock.date()));
    let is_todays = |kept: &SaveEntry| kept.spec.daily == Some(day) && kept.kind != SaveKind::GivenUp;
    if let Some(kept) = shell.services.writes.settled().saves().list(game).into_iter().find(is_todays) {
        return resume(game, &kept, shell);
    }
    let (mut spec, manifest) = (catalog::daily(library, game, day)?, catalog::manifest(library, game)?);
    spec.set = spec_with_choices(library, &shell.settings, game, &spec.level).set;
    spec.set.retain(|(name, _)| manifest.options.iter().any(|option| option.name == *name && option.is_personal));
    let mut session = Session::start(library, spec)?;
    session.open_as_the_seed_says()?;
    let store = shell.services.writes.store();
    if day != today {
        session.mark_unranked("it is another day's puzzle");
    } else if store.scores().begin_daily(game, day).map_err(|error| store.warn(error)).unwrap_or(true) {
        // Saved before any move, so that a look at it does not use up the try.
        store.saves().save(&session.to_saved_run()).unwrap_or_else(|error| store.warn(error.for_player()));
    } else {
        session.mark_seed_known("today's puzzle was already played");
    }
    Ok(Play::new(session, shell.now))
}

/// It plays under the scripts that it was made with, if their copies are there.
pub fn watch(game: &str, score: &Score, shell: &mut Shell) -> Result<Replay, Box<dyn Error>> {
    let (play, library) = replays::of_score(&shell.services.library, shell.services.writes.store(), game, score)?;
    let session = play.start(&library)?;
    for warning in play.warnings(&session) {
        shell.notices.complain(warning.message);
    }
    Ok(Replay::new(session, play.commands().cloned().collect()))
}
