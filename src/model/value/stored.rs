//! A [`Snapshot`] as serde data. Tables and grids stand once each, in a flat list, so shared ones
//! stay shared, and reading never recurses.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Key, Table, Value};
use crate::grid::Grid;
use crate::model::limits;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::{Ending, Snapshot};
use crate::model::run::timers::{Timer, Timers};
use crate::model::text::printable;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredSnapshot {
    clock_ms: u64,
    has_acted: bool,
    ending: Option<Ending>,
    generator: RunRng,
    timers: Vec<StoredTimer>,
    held: Vec<(String, Vec<Item>)>,
    state: Item,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    profile: Option<Item>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_won: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    marks: Option<Item>,
    /// Each refers only to those before it.
    objects: Vec<Object>,
}

/// One value, in the same way.
#[derive(Serialize, Deserialize)]
pub struct StoredValue(Item, Vec<Object>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredTimer {
    rule: String,
    args: Vec<Item>,
    period_ms: u64,
    due_ms: u64,
    repeats: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Item {
    Nil,
    Bool(bool),
    Int(i64),
    /// As text, since JSON has no infinity.
    Float(String),
    Text(String),
    Bytes(Vec<u8>),
    Object(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Object {
    Table(Vec<(Item, Item)>),
    Instance { class: String, entries: Vec<(Item, Item)> },
    Grid { rows: usize, cols: usize, cells: Vec<i32> },
}

#[derive(Default)]
struct Writer {
    objects: Vec<Object>,
    places: FxHashMap<*const (), usize>,
}

impl Writer {
    fn item(&mut self, value: &Value) -> Item {
        match value {
            Value::Nil => Item::Nil,
            Value::Bool(flag) => Item::Bool(*flag),
            Value::Int(whole) => Item::Int(*whole),
            // Lua prints the sign of a NaN, and Rust does not.
            Value::Float(number) if number.is_nan() && number.is_sign_negative() => Item::Float("-NaN".into()),
            Value::Float(number) => Item::Float(format!("{number:?}")),
            Value::Text(bytes) => {
                value.as_str().map_or_else(|| Item::Bytes(bytes.to_vec()), |text| Item::Text(text.to_owned()))
            }
            Value::Grid(grid) => self.object(Arc::as_ptr(grid).cast(), |_| Object::Grid {
                rows: grid.rows(),
                cols: grid.cols(),
                cells: grid.values(),
            }),
            Value::Table(table) => self.object(Arc::as_ptr(table).cast(), |writer| {
                let entries = table.entries().map(|(key, value)| (writer.key(key), writer.item(value))).collect();
                match table.class() {
                    Some(class) => Object::Instance { class: class.to_string(), entries },
                    None => Object::Table(entries),
                }
            }),
        }
    }

    fn key(&mut self, key: &Key) -> Item {
        match key {
            Key::Int(place) => Item::Int(*place),
            Key::Text(bytes) => self.item(&Value::Text(bytes.clone())),
        }
    }

    fn items(&mut self, values: &[Value]) -> Vec<Item> {
        values.iter().map(|value| self.item(value)).collect()
    }

    fn object(&mut self, identity: *const (), make: impl FnOnce(&mut Self) -> Object) -> Item {
        if !self.places.contains_key(&identity) {
            let object = make(self);
            self.places.insert(identity, self.objects.len());
            self.objects.push(object);
        }
        Item::Object(self.places[&identity])
    }
}

impl From<&Snapshot> for StoredSnapshot {
    fn from(snapshot: &Snapshot) -> Self {
        let mut writer = Writer::default();
        let store = |timer: &Timer| {
            let Timer { period_ms, due_ms, repeats, .. } = *timer;
            StoredTimer { rule: timer.rule.to_string(), args: writer.items(&timer.args), period_ms, due_ms, repeats }
        };
        let timers = snapshot.timers.0.iter().map(store).collect();
        let held = snapshot.held.iter().map(|(name, args)| (name.clone(), writer.items(args))).collect();
        let state = writer.item(&snapshot.state);
        let profile = snapshot.profile.as_table().map(|_| writer.item(&snapshot.profile));
        let marks = snapshot.marks.clone().map(|marks| writer.item(&Value::Grid(marks)));
        let Snapshot { clock_ms, has_acted, has_won, ending, generator, .. } = snapshot.clone();
        Self {
            clock_ms,
            has_acted,
            ending,
            generator,
            timers,
            held,
            state,
            profile,
            has_won,
            marks,
            objects: writer.objects,
        }
    }
}

impl From<&Value> for StoredValue {
    fn from(value: &Value) -> Self {
        let mut writer = Writer::default();
        Self(writer.item(value), writer.objects)
    }
}

impl StoredValue {
    pub fn restore(&self) -> Result<Value, String> {
        self.0.restore(&restore_all(&self.1)?)
    }

    /// Its tables and grids, each counted once however many places it stands in.
    pub fn object_count(&self) -> usize {
        self.1.len()
    }
}

fn restore_all(stored: &[Object]) -> Result<Vec<Value>, String> {
    let mut objects = Vec::new();
    for object in stored {
        objects.push(object.restore(&objects)?);
    }
    Ok(objects)
}

impl StoredSnapshot {
    /// The copy, or what is wrong with it.
    pub fn restore(&self) -> Result<Snapshot, String> {
        let objects = restore_all(&self.objects)?;
        let values = |items: &[Item]| items.iter().map(|item| item.restore(&objects)).collect::<Result<Vec<_>, _>>();
        let state = self.state.restore(&objects)?;
        let profile = self.profile.as_ref().map_or(Ok(Value::Nil), |profile| profile.restore(&objects))?;
        if self.profile.is_some() && profile.as_table().is_none() {
            return Err("its profile is not a table".into());
        }
        if state.as_table().is_none() || self.clock_ms > 1000 * limits::TIMER_MS || self.timers.len() > limits::TIMERS {
            return Err("its state, clock or timers are out of range".into());
        }
        let restore_timer = |timer: &StoredTimer| {
            let StoredTimer { period_ms, due_ms, repeats, .. } = *timer;
            let is_in_reach = (self.clock_ms..=self.clock_ms + limits::TIMER_MS).contains(&due_ms);
            if !is_in_reach || !(u64::from(repeats)..=limits::TIMER_MS).contains(&period_ms) {
                return Err(format!("the timer for `{}` is out of range", timer.rule));
            }
            Ok(Timer {
                rule: timer.rule.as_str().into(),
                args: values(&timer.args)?.into(),
                period_ms,
                due_ms,
                repeats,
            })
        };
        let marks = match self.marks.as_ref().map(|marks| marks.restore(&objects)).transpose()? {
            None => None,
            Some(Value::Grid(marks)) => Some(marks),
            Some(_) => return Err("its pencil marks are not a grid".into()),
        };
        Ok(Snapshot {
            marks,
            state,
            profile,
            has_won: self.has_won,
            generator: self.generator.clone(),
            clock_ms: self.clock_ms,
            has_acted: self.has_acted,
            timers: Timers(Arc::new(self.timers.iter().map(restore_timer).collect::<Result<_, _>>()?)),
            ending: self
                .ending
                .as_ref()
                .map(|ending| Ending { reason: ending.reason.as_deref().map(printable), ..*ending }),
            held: self
                .held
                .iter()
                .map(|(name, args)| Ok((name.clone(), values(args)?)))
                .collect::<Result<_, String>>()?,
        })
    }
}

impl Object {
    fn restore(&self, earlier: &[Value]) -> Result<Value, String> {
        match self {
            Self::Grid { rows, cols, cells } => Ok(Value::Grid(Arc::new(
                Grid::from_values(*rows, *cols, cells).map_err(|_| "a grid's size does not fit its cells")?,
            ))),
            Self::Table(entries) | Self::Instance { entries, .. } => {
                let entry = |(key, value): &(Item, Item)| match key.restore(earlier)? {
                    Value::Int(place) => Ok((Key::Int(place), value.restore(earlier)?)),
                    Value::Text(bytes) => Ok((Key::Text(bytes), value.restore(earlier)?)),
                    other => Err(format!("{other} can't be a key")),
                };
                let class = if let Self::Instance { class, .. } = self { Some(class.as_str().into()) } else { None };
                let table = Table::new(entries.iter().map(entry).collect::<Result<_, _>>()?).of_class(class);
                table.check_limits().map_err(|limit| format!("its state {limit}"))?;
                Ok(Value::Table(Arc::new(table)))
            }
        }
    }
}

impl Item {
    fn restore(&self, objects: &[Value]) -> Result<Value, String> {
        Ok(match self {
            Self::Nil => Value::Nil,
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Int(whole) => Value::Int(*whole),
            Self::Float(text) => Value::Float(text.parse().map_err(|_| format!("`{text}` is no number"))?),
            Self::Text(text) => text.as_str().into(),
            Self::Bytes(bytes) => Value::Text(bytes.as_slice().into()),
            Self::Object(place) => objects.get(*place).cloned().ok_or("it refers to a table that it does not hold")?,
        })
    }
}
