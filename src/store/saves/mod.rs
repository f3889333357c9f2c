//! The runs that a game was left in, and saves that a player names.
//!
//! The latest run is in `saves/GAME.json`. When another takes its place, it goes into the folder `saves/GAME/`, and
//! stays until it ends or the player deletes it. Of the runs that were given up, each level keeps one.

pub mod packing;

use std::io;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::error::{Cause, StoreError};
use super::parts::SaveStore;
use crate::model::fingerprint::fingerprint;
use crate::model::run::record::{FEWEST_ACTIONS_THAT_MATTER, RunHeader, SavedRun};
use crate::model::run::spec::RunSpec;
use packing::{Outline, text_of_run};

const GIVEN_UP: &str = "-given-up.json";

#[derive(Clone, Debug, PartialEq)]
pub struct SaveEntry {
    pub spec: RunSpec,
    pub header: RunHeader,
    pub kind: SaveKind,
    path: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveKind {
    Latest,
    /// For another run.
    Left,
    /// For a restart, or a new game.
    GivenUp,
}

impl SaveEntry {
    /// Whether `run` is of the same level, with the same mods and options.
    fn is_like(&self, run: &SavedRun) -> bool {
        let is_same_level = match (&self.header.level, &run.header.level) {
            (Some(one), Some(other)) if one.own != other.own => false,
            (Some(one), Some(other)) if !one.title.is_empty() && one.title == other.title => true,
            (Some(_), Some(_)) => self.spec.level == run.spec.level,
            _ => false,
        };
        is_same_level && self.has_choices_of(&run.spec)
    }

    pub fn has_choices_of(&self, spec: &RunSpec) -> bool {
        (&self.spec.mods, self.spec.daily.is_some()) == (&spec.mods, spec.daily.is_some())
            && self.spec.chosen_options().eq(spec.chosen_options())
    }

    fn is_written_by(&self, header: &RunHeader) -> bool {
        (self.header.id, self.header.writer) == (header.id, header.writer)
    }
}

fn goes_on_from(later: &SavedRun, earlier: &SavedRun) -> bool {
    let mut moves = later.moves();
    earlier.moves().all(|line| moves.next() == Some(line))
}

fn matters(header: &RunHeader) -> bool {
    header.actions >= FEWEST_ACTIONS_THAT_MATTER
}

impl SaveStore<'_> {
    /// The latest first. If that one can't be read, it is told of when it is asked for.
    pub fn list(&self, game: &str) -> Vec<SaveEntry> {
        let shelved = |path: PathBuf| {
            let kind = if path.to_string_lossy().ends_with(GIVEN_UP) { SaveKind::GivenUp } else { SaveKind::Left };
            let Outline { spec, header, .. } = self.read_outline(&path).ok()??;
            Some(SaveEntry { spec, header, kind, path })
        };
        let files = self.store.storage.list(&self.store.game_path("saves", game, "")).into_iter();
        let mut others: Vec<SaveEntry> =
            files.filter(|path| path.extension().is_some_and(|kind| kind == "json")).filter_map(shelved).collect();
        self.order_as_format_1_did(game, &mut others);
        others.sort_by(|one, other| (other.header.order, &one.path).cmp(&(one.header.order, &other.path)));
        self.latest(game).into_iter().chain(others).collect()
    }

    pub fn latest(&self, game: &str) -> Option<SaveEntry> {
        let path = self.save_path(game);
        let (spec, header) = match self.read_outline(&path) {
            Ok(outline) => outline.map(|outline| (outline.spec, outline.header))?,
            Err(_) => (RunSpec::new(game), RunHeader::default()),
        };
        Some(SaveEntry { spec, header, kind: SaveKind::Latest, path })
    }

    /// The run that `kept` was when it was listed, wherever another window has put it since.
    pub fn load(&self, game: &str, kept: &SaveEntry) -> Result<Option<SavedRun>, StoreError> {
        let Some(kept) = self.find_again(game, kept) else { return Ok(None) };
        match self.read(&kept.path) {
            Err(StoreError { cause: Cause::Damaged(why), .. }) => {
                self.store.locked(&self.save_path(game), || self.store.set_aside(&kept.path, why)).map(|()| None)
            }
            other => other,
        }
    }

    /// Stores `run` as the latest. No other run is lost, even one that another window has made of the same save.
    pub fn save(&self, run: &SavedRun) -> Result<(), StoreError> {
        let (game, path) = (&run.spec.game, self.save_path(&run.spec.game));
        self.store.locked(&path, || {
            if self.latest(game).is_some_and(|latest| latest.is_written_by(&run.header)) {
                return self.write_run(&path, run);
            }
            self.store.set_aside_if_damaged::<Outline>(&path)?;
            let kept = self.list(game);
            let is_ahead = |other: SavedRun| goes_on_from(&other, run) && !goes_on_from(run, &other);
            let of_others =
                kept.iter().filter(|kept| kept.header.id == run.header.id && !kept.is_written_by(&run.header));
            if of_others.filter_map(|kept| self.read(&kept.path).ok()?).any(is_ahead) {
                return Ok(());
            }
            let (outdated, others): (Vec<_>, Vec<_>) = kept.iter().partition(|kept| self.is_outdated_by(kept, run));
            if let Some(latest) = others.first().filter(|kept| kept.kind == SaveKind::Latest) {
                self.put_aside(latest, &others, run)?;
            }
            self.write_run(&path, run)?;
            // Only now, so that a failed write loses nothing.
            outdated
                .iter()
                .filter(|kept| kept.kind != SaveKind::Latest)
                .try_for_each(|kept| self.store.remove(&kept.path))
        })
    }

    /// For a run that has had no move since it was saved. If another window has gone on with it or ended it, that stands.
    pub fn update(&self, run: &SavedRun) -> Result<(), StoreError> {
        let game = &run.spec.game;
        self.store.locked(&self.save_path(game), || {
            let is_own = |kept: &SaveEntry| kept.is_written_by(&run.header);
            let own = self.latest(game).filter(is_own).or_else(|| self.list(game).into_iter().find(is_own));
            let Some(own) = own else { return Ok(()) };
            let header = RunHeader { order: own.header.order, ..run.header.clone() };
            self.write_run(&own.path, &SavedRun { header, ..run.clone() })
        })
    }

    /// Removes the saves of a run that has ended. A win also removes what was given up on its level.
    pub fn forget(&self, run: &SavedRun, is_won: bool) -> Result<(), StoreError> {
        self.store.locked(&self.save_path(&run.spec.game), || {
            let is_given_up = |kept: &SaveEntry| kept.kind == SaveKind::GivenUp || kept.header.is_given_up;
            let is_done =
                |kept: &SaveEntry| self.is_outdated_by(kept, run) || (is_won && is_given_up(kept) && kept.is_like(run));
            self.list(&run.spec.game).into_iter().filter(is_done).try_for_each(|kept| self.store.remove(&kept.path))
        })
    }

    pub fn delete(&self, game: &str, kept: &SaveEntry) -> Result<(), StoreError> {
        self.store.locked(&self.save_path(game), || {
            self.find_again(game, kept).map_or(Ok(()), |kept| self.store.remove(&kept.path))
        })
    }

    /// Saves to a file that a player named, unless that would replace something that is not a save. Returns where a
    /// save that came from elsewhere, or was edited, is kept.
    pub fn save_as(&self, path: &Path, run: &SavedRun) -> Result<Option<PathBuf>, StoreError> {
        match self.read(path) {
            Ok(_) => {}
            Err(StoreError { cause: Cause::Damaged(_), .. }) if self.store.read_bytes(path)? == Some(Vec::new()) => {}
            Err(StoreError { cause: Cause::Damaged(_), .. }) => {
                let why = "it holds something other than a whole save, so it is left alone";
                return Err(Cause::Write(io::Error::other(why)).at(path));
            }
            Err(error) => return Err(error),
        }
        self.store.write_output(path, text_of_run(run).map_err(|cause| cause.at(path))?.as_bytes())
    }

    /// Gives a save of format 1 the level, the title and the level's name that `today` has for it.
    pub fn migrate(&self, entry: &SaveEntry, today: &SavedRun) -> Result<(), StoreError> {
        self.store.locked(&self.save_path(&entry.spec.game), || {
            let Some(mut run) = self.read(&entry.path)?.filter(|run| run.header.level.is_none()) else {
                return Ok(());
            };
            let (level, title) = (today.header.level.clone(), today.header.title.clone());
            run.header = RunHeader { level, title, order: entry.header.order, ..run.header };
            run.spec.level.clone_from(&today.spec.level);
            self.write_run(&entry.path, &run)
        })
    }

    /// Format 1 kept the order in a list of its own, the latest first.
    fn order_as_format_1_did(&self, game: &str, runs: &mut [SaveEntry]) {
        let index = self.store.read_bytes(&self.store.game_path("saves", game, "").join("index.json")).ok().flatten();
        let index: Json = index.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        for run in runs.iter_mut().filter(|run| run.header.level.is_none()) {
            let (spec, is_given_up) = (json!(run.spec), run.kind == SaveKind::GivenUp);
            let is_it = |listed: &Json| listed["spec"] == spec && (listed["shelf"] == "given_up") == is_given_up;
            let place = index["runs"].as_array().and_then(|listed| listed.iter().rev().position(is_it));
            run.header.order = place.map_or(run.header.order, |place| place as u64 + 1);
        }
    }

    fn find_again(&self, game: &str, kept: &SaveEntry) -> Option<SaveEntry> {
        let same_run = self.list(game).into_iter().filter(|other| other.header.id == kept.header.id);
        same_run.min_by_key(|other| !other.is_written_by(&kept.header))
    }

    /// Whether `run` holds all that `kept` does.
    fn is_outdated_by(&self, kept: &SaveEntry, run: &SavedRun) -> bool {
        let is_behind = || self.read(&kept.path).is_ok_and(|old| old.is_some_and(|old| goes_on_from(run, &old)));
        kept.is_written_by(&run.header) || (kept.header.id == run.header.id && is_behind())
    }

    /// Makes way for `next`. A new run of the same level gives up one that is too short to matter.
    fn put_aside(&self, latest: &SaveEntry, kept: &[&SaveEntry], next: &SavedRun) -> Result<(), StoreError> {
        let game = &next.spec.game;
        let mut run = match self.read(&latest.path) {
            Err(StoreError { cause: Cause::Damaged(why), .. }) => return self.store.set_aside(&latest.path, why),
            other => other?.ok_or_else(|| Cause::Read(io::ErrorKind::NotFound.into()).at(&latest.path))?,
        };
        let is_rival = latest.is_like(next) && latest.header.id != next.header.id;
        let is_given_up = run.header.is_given_up || (is_rival && !matters(&run.header));
        let replaced: Vec<_> =
            kept.iter().filter(|other| is_given_up && other.kind == SaveKind::GivenUp && other.is_like(&run)).collect();
        if !matters(&run.header) && replaced.iter().any(|older| matters(&older.header)) {
            return Ok(());
        }
        run.header.order = kept.iter().map(|other| other.header.order).max().unwrap_or(0).saturating_add(1);
        let name = fingerprint([&*format!("{} {}", run.header.id, run.header.writer)]);
        let path = self.store.game_path("saves", game, "").join(name + if is_given_up { GIVEN_UP } else { ".json" });
        self.write_run(&path, &run)?;
        replaced.iter().filter(|older| older.path != path).try_for_each(|older| self.store.remove(&older.path))
    }

    fn save_path(&self, game: &str) -> PathBuf {
        self.store.game_path("saves", game, ".json")
    }
}
