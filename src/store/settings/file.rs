//! `settings.toml`. People edit it and windows share it, so each setting is read, and is written, by itself.

use std::path::{Path, PathBuf};

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

use super::Settings;
use crate::model::encoding::{self, Decoded};
use crate::model::text::printable;
use crate::store::error::{Cause, StoreError};
use crate::store::file::Store;

const FORMAT: u32 = 1;
/// With more broken lines than this, the file is taken for damaged.
const MOST_BROKEN_LINES: usize = 5;

/// What a file comes to.
#[derive(Default)]
struct Reading {
    settings: Settings,
    /// What had to be passed over.
    slips: Vec<String>,
    /// The file, with the lines that are not TOML made into comments.
    text: String,
}

impl Store {
    pub fn settings(&self) -> Result<Settings, StoreError> {
        let path = self.settings_path();
        let reading = match self.read_settings(&path) {
            Err(StoreError { cause: Cause::Damaged(_), .. }) => {
                self.locked(&path, || self.read_or_move_settings(&path))?
            }
            other => other?,
        };
        reading.slips.into_iter().for_each(|slip| self.warn(slip));
        Ok(reading.settings)
    }

    /// Stores what differs between `before` and `after`, and leaves the rest as another window may have made it.
    pub fn change_settings(&self, before: &Settings, after: &Settings) -> Result<(), StoreError> {
        let path = self.settings_path();
        self.locked(&path, || {
            let stored = self.read_or_move_settings(&path)?;
            let bytes = self.read_bytes(&path)?.unwrap_or_default();
            if encoding::decode(&bytes).mended_line.is_some() {
                self.write_bytes(&self.place_for_damaged(&path), &bytes)?;
            }
            // A new file shows every setting, so that it is easy to edit.
            let before = if stored.text.is_empty() { Table::new() } else { table_of(before) };
            let mut document: DocumentMut = stored.text.parse().unwrap_or_default();
            if !document.iter().any(|(key, _)| key.eq_ignore_ascii_case("format")) {
                document["format"] = toml_edit::value(i64::from(FORMAT));
            }
            carry_changes(&before, table_of(after), document.as_table_mut(), true);
            self.write_text(&path, &document.to_string())
        })
    }

    fn settings_path(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    fn read_or_move_settings(&self, path: &Path) -> Result<Reading, StoreError> {
        match self.read_settings(path) {
            Err(StoreError { cause: Cause::Damaged(why), .. }) => {
                self.set_aside(path, why).map(|()| Reading::default())
            }
            other => other,
        }
    }

    fn read_settings(&self, path: &Path) -> Result<Reading, StoreError> {
        let Some(bytes) = self.read_bytes(path)? else {
            return Ok(Reading::default());
        };
        let Decoded { text, mended_line } = encoding::decode(&bytes);
        let name = path.display().to_string();
        let mut slips = Vec::from_iter(mended_line.map(|line| encoding::warning(&name, Some(line)).to_string()));
        let mut slip = |line: usize, what: &str| {
            slips.push(format!("{name}:{line}: {}; the other settings are kept", printable(what)))
        };
        let (written, readable) = parse_what_can_be(&text, &mut slip).map_err(|why| Cause::Damaged(why).at(path))?;
        let mut understood = Table::new();
        for (key, value) in written {
            match (key.to_lowercase(), value) {
                (name, Value::Integer(format)) if name == "format" && format > FORMAT.into() => {
                    return Err(Cause::Newer(format.unsigned_abs()).at(path));
                }
                (name, value) => {
                    let mut refuse = |keys: &[&str]| {
                        slip(
                            line_of(&text, keys),
                            &format!("the value of `{}` is not one that it can have", keys.join(".")),
                        )
                    };
                    if let Some(value) = understand(&[&name], value, &mut refuse) {
                        understood.insert(name, value);
                    }
                }
            }
        }
        Ok(Reading { settings: understood.try_into().unwrap_or_default(), slips, text: readable })
    }
}

/// Leaves out the lines that are not TOML. Something must be left.
fn parse_what_can_be(text: &str, slip: &mut impl FnMut(usize, &str)) -> Result<(Table, String), String> {
    let (mut lines, mut first_fault): (Vec<String>, _) = (text.lines().map(str::to_owned).collect(), None);
    for _ in 0..=MOST_BROKEN_LINES {
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let error = match text.parse::<Table>() {
            Ok(table) if table.is_empty() && first_fault.is_some() => break,
            Ok(table) => return Ok((table, text)),
            Err(error) => error,
        };
        let at = error.span().and_then(|span| text.get(..span.start)).map_or(0, |before| before.matches('\n').count());
        first_fault.get_or_insert_with(|| format!("{} at line {}", error.message(), at + 1));
        let Some(line) = lines.get_mut(at) else { break };
        slip(at + 1, &format!("`{}` can't be read: {}", line.trim(), error.message()));
        *line = format!("# {}", printable(line));
    }
    Err(first_fault.unwrap_or_default())
}

/// All that can be kept of the value that `keys` lead to.
fn understand(keys: &[&str], value: Value, refuse: &mut impl FnMut(&[&str])) -> Option<Value> {
    let meant = if keys.len() == 1 { spellings(value.clone()) } else { spellings_of_choice(value.clone()) };
    if let Some(meant) = meant.into_iter().find(|meant| fits(keys, meant.clone())) {
        return Some(meant);
    }
    match value {
        Value::Table(table) if fits(keys, Table::new().into()) => {
            let keep = |(key, value): (String, Value)| {
                understand(&[keys, &[&key]].concat(), value, refuse).map(|value| (key, value))
            };
            Some(Value::Table(table.into_iter().filter_map(keep).collect()))
        }
        _ => {
            refuse(keys);
            None
        }
    }
}

/// The value as it is, and as it may have been meant.
fn spellings(value: Value) -> Vec<Value> {
    let text = value.as_str().map(|text| text.trim().to_lowercase());
    let unquoted = text.as_ref().and_then(|text| text.parse::<Value>().ok());
    let whole = unquoted.as_ref().unwrap_or(&value).as_float().map(|number| Value::Integer(number.round() as i64));
    [text.map(Value::String), Some(value), unquoted, whole].into_iter().flatten().collect()
}

/// The same for a game's choice, whose letter case matters: it may lack its quotes, or its list's brackets.
fn spellings_of_choice(value: Value) -> Vec<Value> {
    match value {
        Value::Table(_) | Value::Array(_) => vec![value],
        Value::String(_) => vec![value.clone(), vec![value].into()],
        _ => vec![value.to_string().into()],
    }
}

fn fits(keys: &[&str], value: Value) -> bool {
    let within = |value, key: &&str| Value::Table(Table::from_iter([(key.to_string(), value)]));
    keys.iter().rev().fold(value, within).try_into::<Settings>().is_ok()
}

fn line_of(text: &str, keys: &[&str]) -> usize {
    let text = text.to_lowercase();
    let is_a_key =
        |at: &usize| text[..*at].trim_end_matches([' ', '\t']).ends_with(['\n', '[', '.', '{', ',']) || *at == 0;
    let next = |from: usize, key: &&str| {
        text[from..].match_indices(&key.to_lowercase()).map(|(at, _)| from + at).find(is_a_key).unwrap_or(from)
    };
    1 + text[..keys.iter().fold(0, next)].matches('\n').count()
}

fn table_of(settings: &Settings) -> Table {
    Table::try_from(settings).unwrap_or_default()
}

/// Changes only the values that differ, so that comments, order and unknown keys stay. The keys at the top of the
/// file may be in any letter case.
fn carry_changes(before: &Table, after: Table, onto: &mut toml_edit::Table, is_top: bool) {
    let as_written = |onto: &toml_edit::Table, key: &str| {
        let mut keys = onto.iter().map(|(own, _)| own);
        keys.find(|own| is_top && own.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
    };
    for gone in before.keys().filter(|key| !after.contains_key(*key)) {
        onto.remove(&as_written(onto, gone));
    }
    for (key, new) in after.into_iter().filter(|(key, new)| before.get(key) != Some(new)) {
        let name = as_written(onto, &key);
        let item = &mut onto[&name];
        if let Value::Table(new) = new {
            if !item.is_table_like() {
                let mut table = toml_edit::Table::new();
                table.set_implicit(true);
                *item = table.into();
            }
            let old = before.get(&key).and_then(Value::as_table).cloned().unwrap_or_default();
            match item {
                Item::Table(inner) => carry_changes(&old, new, inner, false),
                // It can hold only inline tables, so it is changed as a plain one.
                Item::Value(toml_edit::Value::InlineTable(inline)) => {
                    let (decor, mut inner) = (inline.decor().clone(), std::mem::take(inline).into_table());
                    carry_changes(&old, new, &mut inner, false);
                    *inline = inner.into_inline_table();
                    *inline.decor_mut() = decor;
                }
                _ => {}
            }
        } else if let Ok(mut value) = new.to_string().parse::<toml_edit::Value>() {
            *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = value.into();
        }
    }
}
