//! Brings scores and saves up from format 1, which knew a level by its name and a table by how it differed from the defaults.
//!
//! It only adds to what is stored, in one write. What matches nothing stays as it is, and is tried again next time.

use std::collections::BTreeMap;

use super::replays;
use crate::content::library::Library;
use crate::model::run::identity::{Conditions, LevelId};
use crate::model::run::spec::RunSpec;
use crate::session::{Printer, Reloaded, Session, catalog};
use crate::store::saves::SaveEntry;
use crate::store::scores::{Score, Scores};
use crate::store::{Store, StoreError};

#[derive(Default)]
struct Found {
    /// By key.
    tables: BTreeMap<String, (Conditions, Option<LevelId>)>,
    /// By the name that the level had.
    wins: BTreeMap<String, LevelId>,
}

/// A game's scores, migrated if they need it. If they can't be written, they still open.
pub fn scores(library: &Library, store: &Store, game: &str) -> Result<Scores, StoreError> {
    let mut scores = store.scores().read(game)?;
    if scores.levels_won.is_empty() && !scores.keys().iter().any(|key| scores.is_of_format_1(key)) {
        return Ok(scores);
    }
    let mut found = Found::default();
    found.read_replays(library, store, game, &scores);
    found.match_levels(library, game, &scores);
    if !found.tables.is_empty() || !found.wins.is_empty() {
        found.apply(&mut scores);
        store.scores().change(game, |stored| found.apply(stored)).ok();
    }
    Ok(scores)
}

impl Found {
    /// A replay has the scripts and the pack as they were, so it is right whatever has been edited since.
    fn read_replays(&mut self, library: &Library, store: &Store, game: &str, scores: &Scores) {
        let start = |key: &str, score: &Score| {
            let (play, library) = replays::of_score(library, store, game, score).ok()?;
            let start_as =
                |daily| Session::start_with(&library, RunSpec { daily, ..play.spec.clone() }, Printer::quiet());
            // A play file does not say that it was a daily puzzle.
            let mut sessions = [None, Some(0)].into_iter().map_while(|daily| start_as(daily).ok());
            sessions.find(|session| session.conditions().format_1_key == key)
        };
        for (key, table) in scores.tables.iter().filter(|(key, _)| scores.is_of_format_1(key)) {
            let Some(session) = table.iter().find_map(|score| start(key, score)) else { continue };
            let level = session.level_as_written();
            if let Some(level) = level.as_ref().filter(|level| scores.levels_won.contains(&level.name)) {
                self.wins.entry(level.name.clone()).or_insert_with(|| level.clone());
            }
            self.tables.insert(key.clone(), (session.conditions(), level));
        }
    }

    /// The rest go by the levels as they are now.
    fn match_levels(&mut self, library: &Library, game: &str, scores: &Scores) {
        let Ok(manifest) = catalog::manifest(library, game) else { return };
        for level in catalog::levels(library, game, &manifest) {
            let Some(conditions) = level.conditions(&manifest) else { continue };
            if scores.levels_won.contains(&level.name) {
                self.wins.entry(level.name.clone()).or_insert_with(|| level.id(&manifest));
            }
            if scores.is_of_format_1(&conditions.format_1_key) {
                let key = conditions.format_1_key.clone();
                self.tables.entry(key).or_insert_with(|| (conditions, Some(level.id(&manifest))));
            }
        }
    }

    fn apply(&self, scores: &mut Scores) {
        for (key, (conditions, level)) in &self.tables {
            scores.describe(key, conditions, level.as_ref());
        }
        for (name, level) in &self.wins {
            if scores.levels_won.remove(name) {
                scores.add_win(level);
            }
        }
    }
}

/// A game's saved runs, the latest first. Those of format 1 are told which level they are of, by the options that they hold.
pub fn saved_runs(library: &Library, store: &Store, game: &str) -> Vec<SaveEntry> {
    let runs = store.saves().list(game);
    let migrate = |entry: &SaveEntry| {
        let old = store.saves().load(game, entry).ok()??;
        let (session, reloaded) = Session::resume(library, &old, None, Printer::quiet()).ok()?;
        (reloaded != Reloaded::Restarted).then(|| store.saves().migrate(entry, &session.to_saved_run()).ok())?
    };
    let is_old = |entry: &&SaveEntry| entry.header.level.is_none() && entry.header.id != 0;
    if runs.iter().filter(is_old).filter_map(migrate).count() > 0 { store.saves().list(game) } else { runs }
}
