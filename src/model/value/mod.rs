//! Plain data, as `state` may hold it. Values never change, so copies share them.

pub mod census;
pub mod error;
pub mod json;
pub mod pages;
pub mod paths;
pub mod reads;
pub mod stored;

use std::collections::HashSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::limits;
use crate::grid::{Cell, Grid};
use pages::{Measure, Measured, Pages};

/// It starts the class of an empty table that stands for that class itself.
const REFERENCE: char = '\0';

/// A table or grid that stands in two places is one `Arc`, and stays shared when a script gets it.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<[u8]>),
    Grid(Arc<Grid>),
    Table(Arc<Table>),
}

/// Keys sort as `pairs` walks them: numbers ascending, then strings.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Int(i64),
    Text(Arc<[u8]>),
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    entries: Pages<Key, Value>,
    /// The name in `game.classes` of its metatable.
    class: Option<Arc<str>>,
    /// Known only for a `state` that a rule has made. It is no part of the value.
    sharing: Sharing,
}

/// The places inside a table that hold a table or grid which also stands somewhere else.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sharing {
    #[default]
    Unknown,
    Nowhere,
    /// The keys that lead to each.
    At(Arc<Vec<Vec<Key>>>),
}

impl Measured for (Key, Value) {
    fn measure(&self) -> Measure {
        let size = self.1.size().saturating_add(self.0.extra_size());
        match self.1.as_table().map(|table| table.entries.total()) {
            Some(inside) => Measure { size, entries: inside.entries.saturating_add(1), depth: inside.depth + 1 },
            None => Measure { size, entries: 1, depth: 0 },
        }
    }
}

impl Table {
    /// Nil values are dropped, and so is all but the first entry for a key.
    pub fn new(mut entries: Vec<(Key, Value)>) -> Self {
        entries.retain(|(_, value)| !matches!(value, Value::Nil));
        entries.sort_by(|one, other| one.0.cmp(&other.0));
        entries.dedup_by(|later, earlier| later.0 == earlier.0);
        Self::of_sorted(entries)
    }

    /// `entries` are in order, with no key twice and no nil.
    pub fn of_sorted(entries: Vec<(Key, Value)>) -> Self {
        Self { entries: Pages::new(entries), class: None, sharing: Sharing::Unknown }
    }

    pub fn of_class(self, class: Option<Arc<str>>) -> Self {
        Self { class, ..self }
    }

    /// What stands in plain data for a table of `game.classes` itself.
    pub fn reference_to(class: &str) -> Self {
        Self::default().of_class(Some(format!("{REFERENCE}{class}").into()))
    }

    #[inline]
    pub fn class_referred_to(&self) -> Option<&str> {
        self.class.as_ref()?.strip_prefix(REFERENCE)
    }

    /// Another of the same class.
    pub fn with_entries(&self, entries: Vec<(Key, Value)>) -> Value {
        Value::Table(Arc::new(Self::new(entries).of_class(self.class.clone())))
    }

    /// A copy of no class with `changes`, which are in order. It costs what they touch. `None` takes a key out.
    pub fn changed(&self, changes: Vec<(Key, Option<Value>)>) -> Self {
        Self { entries: self.entries.changed(changes), class: None, sharing: Sharing::Unknown }
    }

    pub fn class(&self) -> Option<&Arc<str>> {
        self.class.as_ref()
    }

    pub fn sharing(&self) -> &Sharing {
        &self.sharing
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &(Key, Value)> + Clone {
        self.entries.iter()
    }

    /// The entries, if there are few enough to be kept in one piece.
    pub fn few_entries(&self) -> Option<&[(Key, Value)]> {
        self.entries.as_slice()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The entries of this table and of all those inside it.
    pub fn deep_len(&self) -> usize {
        self.entries.total().entries as usize
    }

    pub fn get(&self, key: &Key) -> Option<&Value> {
        self.entries.find(|other| other.cmp(key))
    }

    pub fn field(&self, name: &str) -> Option<&Value> {
        self.entries.find(|key| match key {
            Key::Int(_) => std::cmp::Ordering::Less,
            Key::Text(bytes) => bytes[..].cmp(name.as_bytes()),
        })
    }

    /// Whether the keys are just 1 to n.
    pub fn is_list(&self) -> bool {
        let is_at = |entry: Option<&(Key, Value)>, place| entry.is_none_or(|entry| entry.0 == Key::Int(place));
        is_at(self.entries().next(), 1) && is_at(self.entries().next_back(), self.len() as i64)
    }

    /// The values, if the keys are just 1 to n.
    pub fn as_list(&self) -> Option<impl Iterator<Item = &Value>> {
        self.is_list().then(|| self.entries().map(|(_, value)| value))
    }

    /// Says which limit the table is past, if any.
    pub fn check_limits(&self) -> Result<(), String> {
        let Measure { size, depth, .. } = self.entries.total();
        if size > limits::STATE_VALUES {
            return Err(too_large());
        }
        if depth as usize >= limits::NESTING { Err(too_deep()) } else { Ok(()) }
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.class == other.class && self.len() == other.len() && self.entries().eq(other.entries())
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.class, self.len()).hash(hasher);
        self.entries().for_each(|entry| entry.hash(hasher));
    }
}

pub fn too_large() -> String {
    format!("holds more than {} values; a Grid holds a large board in one", limits::STATE_VALUES)
}

pub fn too_deep() -> String {
    format!("is nested more than {} tables deep", limits::NESTING)
}

impl Value {
    pub fn list(values: impl IntoIterator<Item = Self>) -> Self {
        Self::Table(Arc::new(Table::new((1..).map(Key::Int).zip(values).collect())))
    }

    pub fn as_table(&self) -> Option<&Arc<Table>> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn unless_nil(self) -> Option<Self> {
        (self != Self::Nil).then_some(self)
    }

    pub fn as_grid(&self) -> Option<&Grid> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }

    /// The same value, with a note of its sharing if it is a table.
    pub fn with_sharing(mut self, sharing: Sharing) -> Self {
        if let Self::Table(table) = &mut self
            && table.sharing != sharing
        {
            Arc::make_mut(table).sharing = sharing;
        }
        self
    }

    /// The same value. If it is a table whose sharing is unknown and that shares nothing, it has a note of that.
    pub fn with_known_sharing(self) -> Self {
        let is_unknown = self.as_table().is_some_and(|table| table.sharing == Sharing::Unknown);
        if is_unknown && self.is_tree(&mut HashSet::new()) { self.with_sharing(Sharing::Nowhere) } else { self }
    }

    /// Whether no table or grid stands in two places.
    fn is_tree(&self, seen: &mut HashSet<usize>) -> bool {
        match self {
            Self::Grid(grid) => seen.insert(Arc::as_ptr(grid).addr()),
            Self::Table(table) => {
                seen.insert(Arc::as_ptr(table).addr()) && table.entries().all(|(_, inside)| inside.is_tree(seen))
            }
            _ => true,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(whole) => Some(whole as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_whole(&self) -> Option<i64> {
        match *self {
            Self::Int(whole) => Some(whole),
            Self::Float(number) if number.fract() == 0.0 && number.abs() < 9e18 => Some(number as i64),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(bytes) = self { std::str::from_utf8(bytes).ok() } else { None }
    }

    /// Equality as Lua sees it, where 1 is 1.0.
    pub fn is_like(&self, other: &Self) -> bool {
        self == other || self.as_whole().is_some_and(|whole| other.as_whole() == Some(whole))
    }

    /// Equality that looks inside no table or grid.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Table(ours), Self::Table(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Grid(ours), Self::Grid(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => self == other,
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Text(bytes) => 1 + bytes.len() / limits::BYTES_PER_VALUE,
            Self::Grid(grid) => 1 + grid.area() / limits::CELLS_PER_VALUE,
            Self::Table(table) => table.entries.total().size.saturating_add(1),
            _ => 1,
        }
    }

    /// About how many bytes this holds that `other`, a copy from another moment, does not share.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        match (self, other) {
            (Self::Text(ours), Some(Self::Text(theirs))) if Arc::ptr_eq(ours, theirs) => 0,
            (Self::Text(bytes), _) => 32 + bytes.len(),
            (_, Some(other)) if self.is_same(other) => 0,
            (Self::Grid(grid), Some(Self::Grid(theirs))) => 64 + grid.bytes_beyond(Some(theirs)),
            (Self::Grid(grid), _) => 64 + grid.bytes_beyond(None),
            (Self::Table(table), _) => {
                let theirs = other.and_then(Self::as_table);
                let inside = |(key, value): &(Key, Self), theirs: Option<&Self>| {
                    limits::BYTES_PER_VALUE * key.extra_size() + value.bytes_beyond(theirs)
                };
                32 + size_of::<Table>() + table.entries.bytes_beyond(theirs.map(|theirs| &theirs.entries), &inside)
            }
            _ => 0,
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nil, Self::Nil) => true,
            (Self::Bool(ours), Self::Bool(theirs)) => ours == theirs,
            (Self::Int(ours), Self::Int(theirs)) => ours == theirs,
            (Self::Float(ours), Self::Float(theirs)) => {
                ours.to_bits() == theirs.to_bits() || (ours.is_nan() && theirs.is_nan())
            }
            (Self::Text(ours), Self::Text(theirs)) => ours == theirs,
            (Self::Grid(ours), Self::Grid(theirs)) => ours.is_clone_of(theirs) || ours == theirs,
            (Self::Table(ours), Self::Table(theirs)) => Arc::ptr_eq(ours, theirs) || ours == theirs,
            _ => false,
        }
    }
}

/// Floats compare by their bits, with every NaN alike, so a value always equals itself.
impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::mem::discriminant(self).hash(hasher);
        match self {
            Self::Nil => {}
            Self::Bool(flag) => flag.hash(hasher),
            Self::Int(whole) => whole.hash(hasher),
            Self::Float(number) if number.is_nan() => {}
            Self::Float(number) => number.to_bits().hash(hasher),
            Self::Text(bytes) => bytes.hash(hasher),
            Self::Grid(grid) => grid.hash(hasher),
            Self::Table(table) => table.hash(hasher),
        }
    }
}

/// A short description for messages.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => out.write_str("nil"),
            Self::Bool(flag) => write!(out, "{flag}"),
            Self::Int(whole) => write!(out, "{whole}"),
            Self::Float(number) => write!(out, "{number:?}"),
            Self::Text(bytes) => write!(out, "{:?}", String::from_utf8_lossy(&bytes[..bytes.len().min(80)])),
            Self::Grid(grid) => write!(out, "a {} by {} grid", grid.rows(), grid.cols()),
            Self::Table(_) => out.write_str("a table"),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.as_bytes().into())
    }
}

impl From<Cell> for Value {
    fn from((row, col): Cell) -> Self {
        let entry = |place, part: i32| (Key::Int(place), Self::Int(part.into()));
        Self::Table(Arc::new(Table::of_sorted(vec![entry(1, row), entry(2, col)])))
    }
}

impl Key {
    fn extra_size(&self) -> usize {
        if let Self::Text(bytes) = self { bytes.len() / limits::BYTES_PER_VALUE } else { 0 }
    }
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Text(name.as_bytes().into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(place) => write!(out, "{place}"),
            Self::Text(bytes) => out.write_str(&String::from_utf8_lossy(bytes)),
        }
    }
}
