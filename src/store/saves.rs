//! The runs that a game was left in, and saves that a player names.
//!
//! The latest run is in `saves/GAME.json`. When another takes its place, it goes into the folder `saves/GAME/`, which
//! keeps for each level the run that was left there, and the one that was given up for it.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::{Cause, StoreError};
use super::file::Store;
use crate::model::record::{FEWEST_ACTIONS_THAT_MATTER, SavedRun, fingerprint};
use crate::model::spec::RunSpec;

/// The oldest goes first.
const MOST_KEPT_RUNS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptRun {
    pub spec: RunSpec,
    #[serde(default)]
    pub shelf: Shelf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shelf {
    #[default]
    Latest,
    /// For a run of another level.
    Left,
    /// For a restart, or a new run of the same level.
    GivenUp,
}

/// The latest first.
#[derive(Default, Serialize, Deserialize)]
struct Index {
    runs: Vec<KeptRun>,
}

/// Runs of one level, with the same mods and options, share it.
fn slot(spec: &RunSpec) -> String {
    let level = [spec.level.as_str(), if spec.daily.is_some() { "daily" } else { "" }];
    let set = spec.set.iter().flat_map(|(name, value)| [name.as_str(), value]);
    fingerprint(level.into_iter().chain(spec.mods.iter().map(String::as_str)).chain(set))
}

/// The last command of the earlier may be a wait that has grown.
fn goes_on_from(later: &SavedRun, earlier: &SavedRun) -> bool {
    let sure = earlier.commands.iter().rposition(|line| !line.starts_with("wait ")).map_or(0, |last| last + 1);
    later.seed == earlier.seed
        && slot(&later.spec) == slot(&earlier.spec)
        && later.commands.starts_with(&earlier.commands[..sure])
}

fn matters(run: &SavedRun) -> bool {
    run.commands.iter().filter(|line| !line.starts_with("wait ")).count() >= FEWEST_ACTIONS_THAT_MATTER
}

impl Store {
    /// The latest first. One that can't be read is told of when it is asked for.
    pub fn kept_runs(&self, game: &str) -> Vec<KeptRun> {
        let unreadable = |_| Some(KeptRun { spec: RunSpec::new(game), shelf: Shelf::Latest });
        let latest = self.read(&self.save_path(game)).unwrap_or_else(unreadable);
        let others = self.read::<Index>(&self.index_path(game)).ok().flatten().unwrap_or_default().runs;
        latest.into_iter().chain(others.into_iter().filter(|kept| self.has(&self.path_of(game, kept)))).collect()
    }

    pub fn saved_run(&self, game: &str, kept: &KeptRun) -> Result<Option<SavedRun>, StoreError> {
        self.read_or_set_aside(&self.path_of(game, kept))
    }

    pub fn save_run(&self, run: SavedRun) -> Result<(), StoreError> {
        let old_places = self.update(&self.save_path(&run.spec.game), |latest: Option<SavedRun>| {
            let is_same_run = latest.as_ref().is_some_and(|latest| goes_on_from(&run, latest));
            let old_places = if is_same_run { Vec::new() } else { self.make_room_for(&run, latest)? };
            Ok((run, old_places))
        })?;
        // Only now, so that a failed write loses nothing. The oldest may already have gone to make room.
        old_places.iter().filter(|path| self.has(path)).try_for_each(|path| self.remove(path))
    }

    /// Removes the saves of a run that has ended; another window may have left one with another seed. A win also
    /// removes what was given up on its level.
    pub fn forget_run(&self, spec: &RunSpec, seed: u64, is_won: bool) -> Result<(), StoreError> {
        let game = &spec.game;
        let is_of_level = |kept: &KeptRun| slot(&kept.spec) == slot(spec);
        for kept in self.kept_runs(game).into_iter().filter(is_of_level) {
            let path = self.path_of(game, &kept);
            let is_done = |saved: &SavedRun| if kept.shelf == Shelf::GivenUp { is_won } else { saved.seed == seed };
            self.locked(&self.save_path(game), || match self.read::<SavedRun>(&path) {
                Ok(Some(saved)) if is_done(&saved) => self.remove(&path),
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    /// Copies a save that could not be resumed to where the next run will not replace it.
    pub fn keep_copy_of_run(&self, game: &str, kept: &KeptRun) -> Result<(), StoreError> {
        let Some(bytes) = self.read_bytes(&self.path_of(game, kept))? else { return Ok(()) };
        let text = crate::model::encoding::decode(&bytes).text;
        self.write_text(&self.save_path(game).with_added_extension(format!("kept-{}", fingerprint([&*text]))), &text)
    }

    /// Puts aside the runs that `run` would replace. Returns the files that are of no use once it is stored.
    fn make_room_for(&self, run: &SavedRun, latest: Option<SavedRun>) -> Result<Vec<PathBuf>, StoreError> {
        let path = |shelf| self.path_of(&run.spec.game, &KeptRun { spec: run.spec.clone(), shelf });
        let read = |shelf| self.read::<SavedRun>(&path(shelf)).ok().flatten();
        let (left, given_up) = (read(Shelf::Left), read(Shelf::GivenUp));
        let mut is_taken_back =
            given_up.as_ref().is_some_and(|given_up| goes_on_from(run, given_up) && matters(given_up));
        let is_guarded = !is_taken_back && given_up.as_ref().is_some_and(matters);
        for older in left.iter().filter(|left| !goes_on_from(run, left)).chain(&latest) {
            if slot(&older.spec) != slot(&run.spec) {
                self.put_aside(older, Shelf::Left)?;
            } else if matters(older) || !(is_guarded || is_taken_back) {
                self.put_aside(older, Shelf::GivenUp)?;
                is_taken_back = false;
            }
        }
        let old_places = [left.map(|_| path(Shelf::Left)), is_taken_back.then(|| path(Shelf::GivenUp))];
        Ok(old_places.into_iter().flatten().collect())
    }

    fn put_aside(&self, run: &SavedRun, shelf: Shelf) -> Result<(), StoreError> {
        let (game, kept) = (&run.spec.game, KeptRun { spec: run.spec.clone(), shelf });
        let path = self.path_of(game, &kept);
        self.set_aside_if_damaged::<SavedRun>(&path)?;
        self.write(&path, run)?;
        let mut index: Index = self.set_aside_if_damaged(&self.index_path(game))?.unwrap_or_default();
        index.runs.retain(|other| self.path_of(game, other) != path && self.has(&self.path_of(game, other)));
        index.runs.insert(0, kept);
        for oldest in index.runs.split_off(MOST_KEPT_RUNS.min(index.runs.len())) {
            self.remove(&self.path_of(game, &oldest))?;
        }
        self.write(&self.index_path(game), &index)
    }

    /// Saves to a file that a player named, unless that would replace something that is not a save.
    pub fn save_as(&self, path: &Path, run: &SavedRun) -> Result<(), StoreError> {
        match self.read::<SavedRun>(path) {
            Ok(_) => {}
            Err(StoreError { cause: Cause::Damaged(_), .. }) if self.read_bytes(path)? == Some(Vec::new()) => {}
            Err(StoreError { cause: Cause::Damaged(_), .. }) => {
                let why = "it holds something other than a whole save, so it is left alone";
                return Err(Cause::Write(io::Error::other(why)).at(path));
            }
            Err(error) => return Err(error),
        }
        self.write(path, run)
    }

    fn path_of(&self, game: &str, kept: &KeptRun) -> PathBuf {
        let in_folder = |ending: &str| self.game_path("saves", game, "").join(slot(&kept.spec) + ending);
        match kept.shelf {
            Shelf::Latest => self.save_path(game),
            Shelf::Left => in_folder(".json"),
            Shelf::GivenUp => in_folder("-given-up.json"),
        }
    }

    fn index_path(&self, game: &str) -> PathBuf {
        self.game_path("saves", game, "").join("index.json")
    }

    fn save_path(&self, game: &str) -> PathBuf {
        self.game_path("saves", game, ".json")
    }
}
