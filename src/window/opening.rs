//! Gets runs ready for the screens that show them: saved ones, the daily puzzle, and those behind scores.

use std::error::Error;
use std::rc::Rc;

use super::screens::spec_with_choices;
use super::shell::Shell;
use crate::content::disk::display_path;
use crate::content::library::Origin;
use crate::content::source::Source;
use crate::content::texts::Texts;
use crate::model::daily::day_of;
use crate::model::problem::Problem;
use crate::play::{Play, Replay};
use crate::session::play_file::PlayFile;
use crate::session::{Reloaded, Session, catalog};
use crate::store::saves::{KeptRun, Shelf};
use crate::store::scores::Score;

/// The run that the game of `fresh` was left in, if it can go on.
pub fn resume_or(fresh: Session, shell: &mut Shell) -> Play {
    let game = &fresh.spec().game;
    if let Some(kept) =
        shell.services.keeper.store().kept_runs(game).into_iter().find(|kept| kept.shelf == Shelf::Latest)
    {
        match resume(game, &kept, shell) {
            Ok(play) => return play,
            Err(fault) => shell.notices.warn(fault),
        }
    }
    Play::new(fresh, shell.now)
}

/// A save that can't be taken up as it was is kept.
pub fn resume(game: &str, kept: &KeptRun, shell: &mut Shell) -> Result<Play, Box<dyn Error>> {
    let store = shell.services.keeper.settled();
    let saved = store.saved_run(game, kept)?.ok_or("There is no saved run to go on with")?;
    let resumed = Session::resume(&shell.services.library, &saved, None, Rc::default());
    if matches!(resumed, Err(_) | Ok((_, Reloaded::Restarted))) {
        store.keep_copy_of_run(game, kept).unwrap_or_else(|error| store.warn(error));
    }
    let (mut session, reloaded) =
        resumed.map_err(|problem| format!("The saved run is kept, but can't go on: {problem}"))?;
    if reloaded == Reloaded::Restarted {
        shell.notices.notify("The level changed, so the run restarted", &[]);
    }
    if kept.shelf == Shelf::GivenUp {
        session.note_given_up();
    }
    Ok(Play::resumed(session, shell.now))
}

/// Everyone gets the same run, so only personal options come with it. A second try is unranked.
pub fn daily(game: &str, shell: &mut Shell) -> Result<Play, Box<dyn Error>> {
    let (library, day) = (&shell.services.library, day_of(shell.services.clock.date()));
    let is_todays = |kept: &KeptRun| kept.spec.daily == Some(day) && kept.shelf != Shelf::GivenUp;
    if let Some(kept) = shell.services.keeper.settled().kept_runs(game).into_iter().find(is_todays) {
        return resume(game, &kept, shell);
    }
    let (mut spec, manifest) = (catalog::daily(library, game, day)?, catalog::manifest(library, game)?);
    spec.set = spec_with_choices(library, &shell.settings, game, &spec.level).set;
    spec.set.retain(|(name, _)| manifest.options.iter().any(|option| option.name == *name && option.is_personal));
    let mut session = Session::start(library, spec)?;
    let store = shell.services.keeper.store();
    if store.begin_daily(game, day).map_err(|error| store.warn(error)).unwrap_or(true) {
        // Saved before any move, so that a look at it does not use up the try.
        store.save_run(session.save()).unwrap_or_else(|error| store.warn(error));
    } else {
        session.mark_seed_known("today's puzzle was already played");
    }
    Ok(Play::new(session, shell.now))
}

/// It plays under the scripts that it was made with, if their copies are there.
pub fn watch(game: &str, score: &Score, shell: &mut Shell) -> Result<Replay, Box<dyn Error>> {
    let (store, mut library) = (shell.services.keeper.store(), shell.services.library.clone());
    let path = store.play_path(game, score);
    let bytes =
        store.read_bytes(&path)?.ok_or_else(|| Problem::in_file(display_path(&path), None, "does not exist"))?;
    let play = PlayFile::parse(Source::decode(display_path(&path), None, &bytes))?.confine(&path, &library)?;
    if let Some(texts) = store.texts_of(game, score) {
        library = library.with_root(Origin::Project, Texts(texts));
    }
    let session = play.start(&library)?;
    for warning in play.warnings(&session) {
        shell.notices.complain(warning.message);
    }
    Ok(Replay::new(session, play.commands().cloned().collect()))
}
