//! How a player stands with each level.

use std::collections::BTreeMap;

use crate::model::manifest::Manifest;
use crate::model::run::identity::{LevelId, LevelIndex};
use crate::session::catalog::LevelInfo;
use crate::store::saves::SaveEntry;
use crate::store::scores::Scores;

#[derive(Default)]
pub struct Standing {
    pub is_won: bool,
    /// The keys of the tables that it has been played for.
    pub tables: Vec<String>,
}

#[derive(Default)]
pub struct Standings {
    /// By place in the list of levels, for those that have been played.
    pub levels: BTreeMap<usize, Standing>,
    /// Levels that have since been edited or removed.
    pub gone: Vec<(LevelId, Standing)>,
    /// For each kept run, its level's place.
    pub runs: Vec<Option<usize>>,
}

impl Standings {
    /// A game that does not load has no `manifest`.
    pub fn new(scores: &Scores, kept: &[SaveEntry], levels: &[LevelInfo], manifest: Option<&Manifest>) -> Self {
        let mut standings = Self::default();
        let is_needed = !(scores.wins.is_empty() && scores.about.is_empty() && kept.is_empty());
        let ids =
            manifest.filter(|_| is_needed).map(|manifest| levels.iter().map(|level| level.id(manifest)).collect());
        let index = LevelIndex::new(ids.unwrap_or_default());
        for level in &scores.wins {
            standings.of(level, &index).is_won = true;
        }
        for (key, about) in &scores.about {
            for level in &about.levels {
                let tables = &mut standings.of(level, &index).tables;
                tables.extend((!tables.contains(key)).then(|| key.clone()));
            }
        }
        let place = |run: &SaveEntry| index.find(run.header.level.as_ref().filter(|_| !run.spec.level.is_empty())?);
        Self { runs: kept.iter().map(place).collect(), ..standings }
    }

    pub fn is_won(&self, place: usize) -> bool {
        self.levels.get(&place).is_some_and(|standing| standing.is_won)
    }

    fn of(&mut self, level: &LevelId, index: &LevelIndex) -> &mut Standing {
        if let Some(place) = index.find(level) {
            return self.levels.entry(place).or_default();
        }
        let at = self.gone.iter().position(|(other, _)| other.own == level.own).unwrap_or_else(|| {
            self.gone.push((level.clone(), Standing::default()));
            self.gone.len() - 1
        });
        &mut self.gone[at].1
    }
}
