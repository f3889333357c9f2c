//! Turns snapshots into codes at numbered places, and back. The first position gives the places: one for each field of
//! its `state`, one for each cell of the grids among those, and one for all the rest.

use std::ops::Range;
use std::sync::Arc;

use super::packing::{Changes, Code, FieldIndex};
use super::parts::{Part, Parts, Rest};
use crate::grid::{Cell, Grid};
use crate::model::run::snapshot::Snapshot;
use crate::model::value::{Key, Sharing, Table, Value};

pub const REST: FieldIndex = 0;
/// The code of a field that holds a grid of its first size, whose cells then have their own places.
pub const IN_CELLS: Code = -1;

/// No position has this for its rest, so that each lists its own.
const NO_PART: Code = -1;

pub struct StateCodec {
    /// In the order of their keys.
    pub fields: Vec<Field>,
    /// The keys that make no position different. They stay as they are in the first.
    pub ignored: Vec<(Key, Value)>,
    /// The codes of the first position, by place.
    pub usual: Vec<Code>,
    pub parts: Parts,
}

pub struct Field {
    pub key: Key,
    pub place: FieldIndex,
    first_value: Value,
    /// The places of its cells, if it is a grid.
    pub cells: Range<FieldIndex>,
}

/// A position as the rules take it, with what makes it quick to encode the next.
pub struct Decoded {
    pub run: Snapshot,
    rest: Arc<Rest>,
}

impl Decoded {
    pub fn is_whole(&self) -> bool {
        self.rest.whole.is_some()
    }
}

impl Field {
    pub fn place_of(&self, cell: Cell) -> Option<FieldIndex> {
        Some(self.cells.start + self.first_value.as_grid()?.index_of(cell).ok()? as FieldIndex)
    }
}

impl StateCodec {
    /// Returns the first position too.
    pub fn new(first: &Snapshot, ignore: &[Key]) -> (Self, Changes) {
        let first = Snapshot { state: first.state.clone().with_known_sharing(), ..first.clone() };
        let state = table_of(&first);
        let held = |key: &Key| (key.clone(), state.get(key).cloned().unwrap_or_default());
        let mut codec = Self {
            fields: Vec::new(),
            ignored: ignore.iter().map(held).collect(),
            usual: vec![NO_PART],
            parts: Parts::default(),
        };
        codec.ignored.sort_by(|one, other| one.0.cmp(&other.0));
        codec.ignored.dedup();
        for (key, value) in state.entries().filter(|(key, _)| !ignore.contains(key)) {
            let place = codec.usual.len() as FieldIndex;
            let code = if value.as_grid().is_some() { IN_CELLS } else { codec.code_of(value, None) };
            codec.usual.push(code);
            codec.usual.extend(value.as_grid().map(Grid::values).unwrap_or_default());
            let cells = place + 1..codec.usual.len() as FieldIndex;
            codec.fields.push(Field { key: key.clone(), place, first_value: value.clone(), cells });
        }
        let changes = codec.encode(&first, None);
        (codec, changes)
    }

    /// With its place among the fields.
    pub fn field(&self, key: &Key) -> Option<(usize, &Field)> {
        self.fields.binary_search_by(|field| field.key.cmp(key)).ok().map(|at| (at, &self.fields[at]))
    }

    /// How `run` differs from the first position. `near` is one that it shares much with, and its codes.
    pub fn encode(&self, run: &Snapshot, near: Option<(&Decoded, &[Code])>) -> Changes {
        let (state, rest) = (table_of(run), self.rest_of(run));
        let is_whole = rest.whole.is_some();
        let rest_code = match near {
            Some((near, codes)) if *near.rest == rest => codes[REST as usize],
            _ => {
                let bytes = near.map_or(0, |(near, _)| rest.run.bytes_beyond(&near.rest.run));
                self.parts.number(Part::Rest(Arc::new(rest)), || bytes) as Code
            }
        };
        let mut changes = vec![(REST, rest_code)];
        if is_whole {
            return changes;
        }
        for field in &self.fields {
            let value = state.get(&field.key).unwrap_or(&Value::Nil);
            let before = near.and_then(|(near, codes)| {
                let value = table_of(&near.run).get(&field.key).filter(|_| !near.is_whole())?;
                Some((value, codes[field.place as usize]))
            });
            let grids = value.as_grid().zip(field.first_value.as_grid());
            let same_size = grids.filter(|(now, first)| (now.rows(), now.cols()) == (first.rows(), first.cols()));
            let code = match before {
                _ if same_size.is_some() => IN_CELLS,
                Some((before, code)) if before.is_same(value) => code,
                _ => self.code_of(value, before.map(|before| before.0)),
            };
            if code != self.usual[field.place as usize] {
                changes.push((field.place, code));
            }
            if let Some((now, first)) = same_size {
                now.each_difference(first, |index, value| {
                    changes.push((field.cells.start + index as FieldIndex, value))
                });
            }
        }
        changes
    }

    /// `codes` are those of all places, and `changes` the ones that are not as usual.
    pub fn decode(&self, codes: &[Code], changes: &Changes) -> Decoded {
        let Part::Rest(rest) = self.parts.get(codes[REST as usize] as usize) else {
            unreachable!("only `fold` makes the code of the rest")
        };
        if rest.whole.is_some() {
            return Decoded { run: rest.run.clone(), rest };
        }
        let field = |field: &Field| (field.key.clone(), self.value_at(field, codes, changes));
        let others = self.ignored.iter().chain(table_of(&rest.run).entries()).cloned();
        let state = Value::Table(Arc::new(Table::new(self.fields.iter().map(field).chain(others).collect())));
        Decoded { run: Snapshot { state: state.with_sharing(Sharing::Nowhere), ..rest.run.clone() }, rest }
    }

    fn value_at(&self, field: &Field, codes: &[Code], changes: &Changes) -> Value {
        match (codes[field.place as usize], field.first_value.as_grid()) {
            (IN_CELLS, Some(first)) => {
                let mut grid = first.clone();
                for &(place, value) in changes.iter().filter(|change| field.cells.contains(&change.0)) {
                    grid.put((place - field.cells.start) as usize, value);
                }
                Value::Grid(Arc::new(grid))
            }
            (code, _) if code % 2 == 0 => Value::Int((code / 2).into()),
            (code, _) => match self.parts.get(code as usize / 2) {
                Part::Field(value) => value,
                Part::Rest(_) => unreachable!("only `code_of` makes the code of a field"),
            },
        }
    }

    /// A small whole number has an even code, and any other value an odd one.
    fn code_of(&self, value: &Value, near: Option<&Value>) -> Code {
        if let Value::Int(whole) = *value
            && let Some(code) = whole.checked_mul(2).and_then(|twice| Code::try_from(twice).ok())
        {
            return code;
        }
        2 * self.parts.number(Part::Field(value.clone()), || value.bytes_beyond(near)) as Code + 1
    }

    fn rest_of(&self, run: &Snapshot) -> Rest {
        let state = table_of(run);
        let is_ignored = |key: &Key| self.ignored.iter().any(|ignored| ignored.0 == *key);
        let (kept, whole) = if cannot_come_apart(run) {
            let first_values = self.ignored.iter().map(|(key, value)| (key.clone(), value.clone().unless_nil()));
            (state.changed(first_values.collect()).of_class(state.class().cloned()), Some(state.sharing().clone()))
        } else {
            let others = state.entries().filter(|(key, _)| self.field(key).is_none() && !is_ignored(key));
            (Table::of_sorted(others.cloned().collect()), None)
        };
        let state = Value::Table(Arc::new(kept));
        Rest { run: Snapshot { state, has_acted: true, held: Vec::new(), ending: None, ..run.clone() }, whole }
    }
}

pub fn cannot_come_apart(run: &Snapshot) -> bool {
    table_of(run).class().is_some() || *table_of(run).sharing() != Sharing::Nowhere
}

fn table_of(run: &Snapshot) -> &Table {
    run.state.as_table().expect("`state` is always a table")
}
