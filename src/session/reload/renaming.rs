//! Notices that a field of `state` has been renamed in mid-run. The run would keep its value under the old name, where
//! the new rules never look.

use std::collections::BTreeSet;

use crate::model::problem::Problem;
use crate::model::value::{Key, Value};
use crate::session::rules::Rules;
use crate::session::session::Session;

impl Session {
    /// Fails if the scripts of `fresh` have dropped a field that this run has played on, and have gained another.
    pub(in crate::session) fn check_fields_of(&self, fresh: &Self) -> Result<(), Problem> {
        let (old_start, new_start, now) =
            (fields(&self.origin.state), fields(&fresh.origin.state), &self.live.now.state);
        let is_played_on = |path: &Vec<Key>| value_at(now, path) != value_at(&self.origin.state, path);
        let has_new_field =
            !new_start.is_subset(&old_start) || !named_fields(&fresh.rules).is_subset(&named_fields(&self.rules));
        if !has_new_field {
            return Ok(());
        }
        let (old_words, new_words) = (words(&self.rules), words(&fresh.rules));
        let is_unnamed = |key: &Key| old_words.contains(&key.to_string()) && !new_words.contains(&key.to_string());
        let is_dropped = |path: &Vec<Key>| {
            !new_start.contains(path) && (old_start.contains(path) || path.last().is_some_and(is_unnamed))
        };
        let Some(path) = fields(now).into_iter().find(|path| is_dropped(path) && is_played_on(path)) else {
            return Ok(());
        };
        let path: Vec<String> = path.iter().map(Key::to_string).collect();
        let message = format!("this run keeps `state.{}`, which the new scripts no longer have", path.join("."));
        Err(fresh.rules.sources().first().map_or_else(|| Problem::new(&message), |main| main.problem(None, &message)))
    }
}

/// The paths to the named fields of `state`, and to those of its tables.
fn fields(state: &Value) -> BTreeSet<Vec<Key>> {
    let named = |value: &Value| {
        let entries = value.as_table().into_iter().flat_map(|table| table.entries());
        entries.filter(|(key, _)| matches!(key, Key::Text(_))).cloned().collect::<Vec<_>>()
    };
    let with_inner = |(key, value): (Key, Value)| {
        let inner: Vec<_> = named(&value).into_iter().map(|(inner, _)| vec![key.clone(), inner]).collect();
        inner.into_iter().chain([vec![key]])
    };
    named(state).into_iter().flat_map(with_inner).collect()
}

fn value_at<'a>(state: &'a Value, path: &[Key]) -> Option<&'a Value> {
    path.iter().try_fold(state, |value, key| value.as_table()?.get(key))
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn words(rules: &Rules) -> BTreeSet<String> {
    let sources = rules.sources();
    sources.iter().flat_map(|source| source.text.split(|c| !is_in_name(c))).map(str::to_owned).collect()
}

/// Each `NAME` that the scripts write as `state.NAME`.
fn named_fields(rules: &Rules) -> BTreeSet<String> {
    let name = |rest: &str| rest.chars().take_while(|&c| is_in_name(c)).collect();
    rules
        .sources()
        .iter()
        .flat_map(|source| source.text.split("state.").skip(1).map(name).collect::<Vec<_>>())
        .collect()
}
