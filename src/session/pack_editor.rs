//! Changes one level of a pack in the pack's own text. An edit stands only if the game reads the new text back as exactly
//! the levels that it should hold.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::rules::Rules;
use crate::content::library::Library;
use crate::content::pack_text::{self, Edit};
use crate::grid::Grid;
use crate::model::manifest::Manifest;
use crate::model::manifest::options::MAP;
use crate::model::manifest::pack::ENDING;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::model::value::Value;
use crate::script::Printer;

/// What a level sets.
type Written = BTreeMap<String, Value>;

pub struct PackEditor {
    library: Library,
    spec: RunSpec,
    manifest: Rc<Manifest>,
    extension: String,
    /// The place of the level, from 0.
    pub at: usize,
    pub count: usize,
}

fn map_of(level: &Written) -> &str {
    let map = level.iter().find(|(name, _)| name.eq_ignore_ascii_case(MAP));
    map.and_then(|(_, map)| map.as_str()).unwrap_or_default()
}

impl PackEditor {
    /// `None` unless the level of `spec` is in a pack.
    pub fn new(library: &Library, spec: &RunSpec, rules: &Rules) -> Option<Self> {
        Some(Self {
            library: library.clone(),
            spec: RunSpec { set: Vec::new(), ..spec.clone() },
            manifest: rules.manifest().clone(),
            extension: rules.level_source()?.extension(),
            at: spec.level_and_number().1.unwrap_or(1) - 1,
            count: rules.pack_size()?,
        })
    }

    /// As `--level` takes it.
    pub fn level_name(&self) -> String {
        format!("{}:{}", self.spec.level_and_number().0, self.at + 1)
    }

    fn read(&self, text: &str) -> Result<Vec<Written>, Problem> {
        let name = format!("./pack.{}", self.extension);
        let library = self.library.clone().with_copies([(name.clone(), text.to_owned())]);
        let rules = Rules::load_with(&library, &self.spec.clone().level(&name), Printer::quiet())?;
        Ok(rules.program.level.pack.iter().flat_map(|pack| &pack.levels).map(|level| level.0.clone()).collect())
    }

    fn grid_of(&self, level: &Written) -> Option<Grid> {
        self.manifest.read_map(map_of(level)).ok()
    }

    /// Finds the level that had the map `saved`, which may have moved. Returns the map that it has now.
    pub fn follow(&mut self, text: &str, saved: &Grid) -> Result<Option<Grid>, Problem> {
        let levels = self.read(text)?;
        let mut nearest_first: Vec<usize> = (0..levels.len()).collect();
        nearest_first.sort_by_key(|at| at.abs_diff(self.at));
        let found = nearest_first.into_iter().find(|&at| self.grid_of(&levels[at]).as_ref() == Some(saved));
        // With other levels added or gone too, there is no telling which it has become.
        if found.is_none() && levels.len() != self.count {
            return Ok(None);
        }
        (self.at, self.count) = (found.unwrap_or(self.at), levels.len());
        Ok(self.grid_of(&levels[self.at]))
    }

    /// `text` with `edit` done to the level at `at`, if its format allows that.
    pub fn edited(&self, text: &str, at: usize, edit: Edit) -> Option<String> {
        let before = self.read(text).ok()?;
        let mut wanted = before.clone();
        let with_map = |mut level: Written, rows: &[String], stale: &[&str]| {
            level.retain(|name, _| !stale.iter().chain(&[MAP]).any(|gone| gone.eq_ignore_ascii_case(name)));
            level.insert(MAP.into(), rows.join("\n").as_str().into());
            level
        };
        match edit {
            Edit::Map { rows, stale } => *wanted.get_mut(at)? = with_map(before[at].clone(), rows, stale),
            Edit::Add(rows) => wanted.insert(before.get(at).map(|_| at + 1)?, with_map(Written::new(), rows, &[])),
            Edit::SwapWithNext => wanted.swap(at, before.get(at + 1).map(|_| at + 1)?),
        }
        let is_new = |place: usize| matches!(edit, Edit::Add(_)) && place == at + 1;
        let is_right = |guess: &String| {
            self.read(guess).is_ok_and(|found| {
                let mut pairs = found.iter().zip(&wanted).enumerate();
                found.len() == wanted.len()
                    && pairs.all(|(place, (one, other))| self.are_alike(one, other, is_new(place)))
            })
        };
        let maps: Vec<&str> = before.iter().map(map_of).collect();
        pack_text::guesses(text, self.extension == "lua", &maps, at, edit).into_iter().find(is_right)
    }

    /// A reader may give a new level a title of its own, and a pack's ending stays with its last place.
    fn are_alike(&self, one: &Written, other: &Written, is_new: bool) -> bool {
        let rest = |level: &Written| -> Written {
            level.clone().into_iter().filter(|(name, _)| !name.eq_ignore_ascii_case(MAP) && name != ENDING).collect()
        };
        let has_same_map =
            map_of(one) == map_of(other) || self.grid_of(one).is_some_and(|grid| Some(grid) == self.grid_of(other));
        has_same_map && (is_new || rest(one) == rest(other))
    }
}
