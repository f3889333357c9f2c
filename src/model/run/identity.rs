//! What a level and a score table are, apart from their names, their places in a pack and today's defaults.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::model::fingerprint::fingerprint;
use crate::model::manifest::Manifest;
use crate::model::manifest::options::OptionSpec;
use crate::model::value::Value;

/// A longer value, such as a map, is stored as `#` and its fingerprint.
const LONGEST_PLAIN_VALUE: usize = 40;

/// A level by its contents. The name and title only choose between levels whose contents are the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelId {
    /// As `--level` took it.
    pub name: String,
    pub title: String,
    /// A fingerprint of the options that the level sets.
    pub own: String,
    /// The same with the defaults, so that it stays the same when a level spells one out.
    pub whole: String,
}

impl LevelId {
    pub fn has_contents_of(&self, other: &Self) -> bool {
        self.own == other.own || self.whole == other.whole
    }

    fn file(&self) -> &str {
        self.name.rsplit_once(':').map_or(&self.name, |(file, _)| file)
    }

    /// Higher is likelier to be the same level.
    fn likeness(&self, other: &Self) -> impl Ord + use<> {
        let has_title = !self.title.is_empty() && self.title == other.title;
        (self.own == other.own, self.file() == other.file(), has_title, self.name == other.name)
    }
}

/// Finds a stored level among those that there are now.
pub struct LevelIndex {
    levels: Vec<LevelId>,
    by_fingerprint: HashMap<String, Vec<usize>>,
}

impl LevelIndex {
    pub fn new(levels: Vec<LevelId>) -> Self {
        let mut by_fingerprint: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, level) in levels.iter().enumerate() {
            for key in [&level.own, &level.whole].into_iter().filter(|key| !key.is_empty()) {
                by_fingerprint.entry(key.clone()).or_default().push(at);
            }
        }
        Self { levels, by_fingerprint }
    }

    pub fn get(&self, at: usize) -> &LevelId {
        &self.levels[at]
    }

    /// Its place in the list that the index was made from.
    pub fn find(&self, wanted: &LevelId) -> Option<usize> {
        let places = [&wanted.own, &wanted.whole].into_iter().filter_map(|key| self.by_fingerprint.get(key));
        let same = places.flatten().copied().filter(|&at| self.levels[at].has_contents_of(wanted));
        same.max_by_key(|&at| (self.levels[at].likeness(wanted), std::cmp::Reverse(at)))
    }
}

/// All that runs must share to be in one score table. Values are JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditions {
    /// The options that were not at their defaults.
    pub changed: BTreeMap<String, String>,
    /// Those that were. They are kept, since a default may change.
    pub usual: BTreeMap<String, String>,
    /// A Lua level counts by name too, since it may change the rules.
    pub script: Option<String>,
    pub mods: Vec<String>,
    pub is_daily: bool,
    /// The table's name in format 1 of the scores, if the defaults are what they were then.
    #[serde(skip)]
    pub format_1_key: String,
}

impl Conditions {
    pub fn new(
        manifest: &Manifest,
        options: &BTreeMap<String, Value>,
        script: Option<String>,
        mut mods: Vec<String>,
        is_daily: bool,
    ) -> Self {
        mods.sort();
        let mut conditions = Self { script, mods, is_daily, ..Self::default() };
        let mut old_parts = Vec::new();
        for (option, value) in counting(manifest, options) {
            let json = value.to_json().to_string();
            let is_changed = option.default != *value;
            old_parts.extend(is_changed.then(|| format!("{}={json}", option.name)));
            let short = if json.len() > LONGEST_PLAIN_VALUE { format!("#{}", fingerprint([&*json])) } else { json };
            let list = if is_changed { &mut conditions.changed } else { &mut conditions.usual };
            list.insert(option.name.clone(), short);
        }
        old_parts.extend(conditions.rule_changes());
        Self { format_1_key: fingerprint(old_parts.iter().map(String::as_str)), ..conditions }
    }

    /// The name of a new table.
    pub fn key(&self) -> String {
        let options: BTreeMap<_, _> = self.changed.iter().chain(&self.usual).collect();
        let options = options.into_iter().map(|(name, value)| format!("{name}:{value}"));
        let parts: Vec<String> = options.chain(self.rule_changes()).collect();
        fingerprint(parts.iter().map(String::as_str).chain(["table"]))
    }

    /// An option that only one of the two has must be at its default, so a game can gain one and keep its tables.
    pub fn matches(&self, other: &Self) -> bool {
        let fits = |one: &Self, other: &Self| {
            let value = |name: &String| other.changed.get(name).or(other.usual.get(name));
            one.changed.iter().all(|(name, own)| value(name) == Some(own))
                && one.usual.iter().all(|(name, own)| value(name).is_none_or(|value| value == own))
        };
        fits(self, other) && fits(other, self) && self.rule_changes().eq(other.rule_changes())
    }

    fn rule_changes(&self) -> impl Iterator<Item = String> {
        let script = self.script.iter().map(|name| format!("level {name}"));
        script.chain(self.mods.iter().map(|name| format!("mod {name}"))).chain(self.is_daily.then(|| "daily".into()))
    }
}

/// A fingerprint of those of `options` that make a game another.
pub fn fingerprint_of_options(manifest: &Manifest, options: &BTreeMap<String, Value>) -> String {
    let parts = counting(manifest, options).map(|(option, value)| format!("{}={}", option.name, value.to_json()));
    fingerprint(parts.collect::<Vec<_>>().iter().map(String::as_str))
}

/// In the order of their names.
pub fn counting<'a>(
    manifest: &'a Manifest,
    options: &'a BTreeMap<String, Value>,
) -> impl Iterator<Item = (&'a OptionSpec, &'a Value)> {
    options.iter().filter_map(|(name, value)| {
        let option = manifest.options.iter().find(|option| option.name == *name)?;
        (!option.is_of_map && !option.is_personal).then_some((option, value))
    })
}
