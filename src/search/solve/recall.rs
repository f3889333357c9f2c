//! What one thread of the solver remembers of the calls that it has made.

use crate::model::value::reads::{Part, Read};
use crate::search::memo::{HitRate, Memo};
use crate::search::state::codec::{REST, StateCodec};
use crate::search::state::packing::Changes;
use crate::search::state::position::{Position, Query};

/// A memo that is dropped when it does not pay.
pub struct Recall<T> {
    pub memo: Memo<Query, T>,
    rate: HitRate,
    has_room: bool,
}

impl<T> Recall<T> {
    pub fn new(most_bytes: usize) -> Self {
        Self { memo: Memo::new(most_bytes), rate: HitRate::default(), has_room: most_bytes > 0 }
    }

    #[inline(always)]
    pub fn is_paying(&self) -> bool {
        self.rate.is_paying() && self.has_room
    }

    #[inline(always)]
    pub fn get(&mut self, call: u32, position: &Position) -> Option<&T> {
        if self.is_paying() { self.rate.note(self.memo.recall(call.into(), position)) } else { None }
    }
}

/// Turns what a call has read into questions to a position.
pub struct Reading {
    /// By field, whether it is a grid that no move has written to yet, such as a table of distances. One question then
    /// covers all reads of it.
    is_constant: Vec<bool>,
}

impl Reading {
    pub fn new(codec: &StateCodec) -> Self {
        Self { is_constant: codec.fields.iter().map(|field| !field.cells.is_empty()).collect() }
    }

    /// Returns whether a grid has proved to be no constant, so that what was remembered asks too much of it.
    pub fn note_changes(&mut self, codec: &StateCodec, changes: &Changes) -> bool {
        let mut is_news = false;
        for (field, is_constant) in codec.fields.iter().zip(&mut self.is_constant) {
            if *is_constant && changes.iter().any(|change| field.cells.contains(&change.0)) {
                (*is_constant, is_news) = (false, true);
            }
        }
        is_news
    }

    /// The encoded fields that `reads` cover. The host itself looks at the rest, and at the size of the board.
    pub fn queries(&self, codec: &StateCodec, reads: &[Read]) -> Vec<Query> {
        let mut found = vec![Query::FieldIndex(REST)];
        found.extend(codec.field(&"board".into()).map(|(_, board)| Query::FieldIndex(board.place)));
        for read in reads {
            match read {
                Read::EveryField => found.extend(codec.fields.iter().map(|field| Query::FieldIndex(field.place))),
                Read::Field(key) => found.extend(codec.field(key).map(|(_, field)| Query::FieldIndex(field.place))),
                Read::Grid(key, part) => {
                    let Some((number, field)) = codec.field(key) else { continue };
                    found.extend(match *part {
                        _ if self.is_constant[number] => Some(Query::All(field.cells.clone())),
                        Part::Cell(cell) => field.place_of(cell).map(Query::FieldIndex),
                        Part::Count(value) => Some(Query::Count(field.cells.clone(), value)),
                        Part::Find(value) => Some(Query::Find(field.cells.clone(), value)),
                        Part::Whole => Some(Query::All(field.cells.clone())),
                    });
                }
            }
        }
        found.dedup();
        found
    }
}

/// All that any estimate so far has read. A move that changes none of it leaves the estimate as it was.
#[derive(Clone)]
pub struct EstimateInputs(Option<Vec<Query>>);

impl EstimateInputs {
    /// To check more would cost as much as it saves.
    const MOST: usize = 24;

    pub fn new() -> Self {
        Self(Some(Vec::new()))
    }

    /// For when they are too many, or an estimate has not been traced.
    pub fn unknown() -> Self {
        Self(None)
    }

    pub fn add(&mut self, queries: &[Query]) {
        let Some(known) = &mut self.0 else { return };
        for query in queries {
            if known.len() <= Self::MOST && !known.contains(query) {
                known.push(query.clone());
            }
        }
        self.0.take_if(|known| known.len() > Self::MOST);
    }

    #[inline(always)]
    pub fn heed(&self, position: &Position, writes: &Changes) -> bool {
        let Some(queries) = &self.0 else { return true };
        writes
            .iter()
            .any(|&(place, code)| queries.iter().any(|query| query.heeds(place, position.codes[place as usize], code)))
    }
}
