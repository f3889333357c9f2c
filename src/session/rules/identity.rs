//! Tells what a level is, and which score table a run belongs in.

use std::collections::BTreeMap;

use super::Rules;
use crate::model::fingerprint::fingerprint;
use crate::model::manifest::Manifest;
use crate::model::manifest::options::MAP;
use crate::model::run::identity::{Conditions, LevelId, counting, fingerprint_of_options};
use crate::model::run::spec::RunSpec;
use crate::model::value::Value;
use crate::script::Level;
use crate::session::naming::short_name;

/// The level called `name`, which sets `written`.
pub fn level_id(name: &str, written: &BTreeMap<String, Value>, is_script: bool, manifest: &Manifest) -> LevelId {
    let is_written = |option: &str| written.keys().any(|key| key.eq_ignore_ascii_case(option));
    let mut options = Level::options_of(written, manifest);
    let whole = fingerprint_of_options(manifest, &options);
    let is_all_rules = is_script && counting(manifest, &options).all(|(option, _)| !is_written(&option.name));
    // A level is its map, even where that is the default.
    options.retain(|option, value| is_written(option) || (option == MAP && *value != Value::Nil));
    let title = Level::title_of(written).unwrap_or_default().english;
    if is_all_rules {
        // Only its name says what it is.
        let own = fingerprint(["script", short_name(name)]);
        return LevelId { name: name.into(), title, whole: own.clone(), own };
    }
    let own = fingerprint([&*fingerprint_of_options(manifest, &options), "own"]);
    LevelId { name: name.into(), title, own, whole }
}

pub fn script_name(level: &Level) -> Option<String> {
    level.source.as_ref().filter(|source| source.extension() == "lua").map(|source| short_name(&source.name).into())
}

impl Rules {
    pub(in crate::session) fn level_id(&self, spec: &RunSpec) -> LevelId {
        let level = &self.program.level;
        level_id(&spec.level, &level.written, script_name(level).is_some(), self.manifest())
    }

    pub(in crate::session) fn conditions(&self, spec: &RunSpec) -> Conditions {
        let (level, mods) = (&self.program.level, spec.mods.iter().map(|name| short_name(name).to_lowercase()));
        Conditions::new(self.manifest(), &level.options, script_name(level), mods.collect(), spec.daily.is_some())
    }

    /// The levels of the pack that this level is in.
    pub(in crate::session) fn pack_ids(&self, spec: &RunSpec) -> Vec<LevelId> {
        let (level, file) = (&self.program.level, spec.level_and_number().0);
        let is_script = script_name(level).is_some();
        let id = |at: usize| level_id(&format!("{file}:{}", at + 1), &level.written_at(at), is_script, self.manifest());
        (0..self.pack_size().unwrap_or(0)).map(id).collect()
    }
}
