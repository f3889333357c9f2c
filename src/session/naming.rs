//! What a level and a mod are called.

use std::path::Path;

use super::rules::Rules;
use crate::model::run::spec::{CLASSIC, RunSpec};
use crate::model::text::Text;

pub(super) fn level_title(name: &str, title: Option<Text>) -> Text {
    let plain = || {
        if name == CLASSIC {
            "Classic".into()
        } else {
            Path::new(name).file_name().unwrap_or_default().to_string_lossy().as_ref().into()
        }
    };
    title.filter(|title| !title.english.trim().is_empty()).unwrap_or_else(plain)
}

pub(super) fn run_title(rules: &Rules, spec: &RunSpec) -> Text {
    match spec.level.as_str() {
        CLASSIC if spec.daily.is_some() => "Daily puzzle".into(),
        "" => "Custom game".into(),
        CLASSIC if !is_as_written(rules, spec) => "Custom game".into(),
        name => with_pack(level_title(name, rules.level_label().title.clone()), rules, spec),
    }
}

/// Many packs only number their levels.
fn with_pack(title: Text, rules: &Rules, spec: &RunSpec) -> Text {
    let (Some(pack), Ok(number)) = (&rules.program.level.pack, title.english.parse::<u32>()) else { return title };
    let mut named = level_title(spec.level_and_number().0, pack.label.title.clone());
    for text in std::iter::once(&mut named.english).chain(named.others.values_mut()) {
        *text += &format!(" {number}");
    }
    named
}

/// Whether no option was set, but for those that the level page itself offers.
pub(super) fn is_as_written(rules: &Rules, spec: &RunSpec) -> bool {
    let is_offered = |name: &str| {
        let mut options = rules.manifest().options.iter().filter(|option| option.is_for_players());
        options.any(|option| option.name == name && (option.is_personal || !option.presets.is_empty()))
    };
    spec.chosen_options().all(|(name, _)| is_offered(name))
}

/// A level's or mod's name, whether it was given as a name or as a file.
pub fn short_name(name: &str) -> &str {
    let file = name.rsplit(std::path::is_separator).next().unwrap_or(name);
    file.strip_suffix(".lua").unwrap_or(file)
}
