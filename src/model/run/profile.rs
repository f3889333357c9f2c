//! A profile: what a game remembers between runs. This writes one down, and joins two.

use serde_json::Value as Json;

use crate::model::value::stored::StoredValue;
use crate::model::value::{Key, Table, Value};

/// What a run has done to a game's profile since it last agreed with the stored one.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub game: String,
    pub from: Value,
    pub to: Value,
}

/// An object, which anyone can read and write, where that loses nothing. Otherwise an array, which is exact.
pub fn to_json(profile: &Value) -> Json {
    let is_empty = profile.as_table().is_some_and(|table| table.is_empty());
    let plain = if is_empty { Json::Object(Default::default()) } else { profile.to_json() };
    let exact = StoredValue::from(profile);
    let read_back = serde_json::from_str(&plain.to_string()).map(|json| Value::from_json(&json));
    if plain.is_object()
        && read_back
            .is_ok_and(|copy| copy == *profile && StoredValue::from(&copy).object_count() == exact.object_count())
    {
        return plain;
    }
    serde_json::to_value(exact).unwrap_or(plain)
}

/// The profile, or what is wrong with it.
pub fn from_json(json: &Json) -> Result<Value, String> {
    let wrong = || "a profile is written as JSON, such as {\"gold\": 5}".to_owned();
    let profile = match json {
        Json::Object(_) => Value::from_json(json),
        _ => serde_json::from_value::<StoredValue>(json.clone()).map_err(|_| wrong())?.restore()?,
    };
    profile.as_table().ok_or_else(wrong)?.check_limits().map_err(|limit| format!("the profile {limit}"))?;
    Ok(profile)
}

pub fn parse(text: &str) -> Result<Value, String> {
    from_json(&serde_json::from_str(text).unwrap_or_default())
}

/// `profile` with each named field of `declared` that it lacks, at any depth.
pub fn with_defaults(profile: &Value, declared: &Value) -> Value {
    let (Value::Table(table), Value::Table(defaults)) = (profile, declared) else {
        return if *profile == Value::Nil { declared.clone() } else { profile.clone() };
    };
    let filled = |(key, default): &(Key, Value)| {
        let own = table.get(key).unwrap_or(&Value::Nil);
        let value = with_defaults(own, default);
        (matches!(key, Key::Text(_)) && !value.is_same(own)).then(|| (key.clone(), value))
    };
    let changed: Vec<(Key, Value)> = defaults.entries().filter_map(filled).collect();
    if changed.is_empty() {
        profile.clone()
    } else {
        table.with_entries(changed.into_iter().chain(table.entries().cloned()).collect())
    }
}

/// `theirs`, with the changes that lead from `base` to `ours`. Where both changed one field or list, ours stands.
pub fn merge(base: &Value, ours: &Value, theirs: &Value) -> Value {
    if ours == base {
        return theirs.clone();
    }
    let (Value::Table(our_table), Value::Table(their_table)) = (ours, theirs) else { return ours.clone() };
    if theirs == base || (our_table.as_list().is_some() && their_table.as_list().is_some()) {
        return ours.clone();
    }
    let field = |table: Option<&Table>, key: &Key| table.and_then(|table| table.get(key)).cloned().unwrap_or_default();
    let merged = |(key, _): &(Key, Value)| {
        let base = field(base.as_table().map(|table| &**table), key);
        (key.clone(), merge(&base, &field(Some(our_table), key), &field(Some(their_table), key)))
    };
    let only_theirs = their_table.entries().filter(|(key, _)| our_table.get(key).is_none());
    our_table.with_entries(our_table.entries().chain(only_theirs).map(merged).collect())
}
