//! The position that a search is looking at, spread out so that any place can be read at once.

use std::ops::Range;

use super::packing::{Changes, Code, FieldIndex, Packer, unpack};
use crate::search::memo::Subject;

pub struct Position {
    /// By place.
    pub codes: Vec<Code>,
    /// The places that are not as usual.
    pub changes: Changes,
}

/// Something that a rule has looked at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    FieldIndex(FieldIndex),
    /// How many of these places hold a code.
    Count(Range<FieldIndex>, Code),
    /// Which of them do.
    Find(Range<FieldIndex>, Code),
    All(Range<FieldIndex>),
}

impl Query {
    /// Whether its answer may change when `place` goes from one code to another.
    #[inline(always)]
    pub fn heeds(&self, place: FieldIndex, from: Code, to: Code) -> bool {
        match self {
            Self::FieldIndex(own) => *own == place,
            Self::Count(places, code) | Self::Find(places, code) => {
                (from == *code || to == *code) && places.contains(&place)
            }
            Self::All(places) => places.contains(&place),
        }
    }
}

/// It ends an answer that has several words, and is no place.
const END: i32 = -1;

impl Position {
    pub fn new(usual: &[Code]) -> Self {
        Self { codes: usual.to_vec(), changes: Vec::new() }
    }

    pub fn go_to(&mut self, packed: &[u8], usual: &[Code]) {
        for &(place, _) in &self.changes {
            self.codes[place as usize] = usual[place as usize];
        }
        unpack(packed, &mut self.changes);
        for &(place, code) in &self.changes {
            self.codes[place as usize] = code;
        }
    }

    /// What must be written here to make the position that has `changes`.
    pub fn writes_towards(&self, changes: &Changes, usual: &[Code]) -> Changes {
        let is_kept = |place: FieldIndex| changes.binary_search_by_key(&place, |change| change.0).is_ok();
        let undone =
            self.changes.iter().filter(|change| !is_kept(change.0)).map(|&(place, _)| (place, usual[place as usize]));
        let made = changes.iter().filter(|&&(place, code)| self.codes[place as usize] != code).copied();
        let mut writes: Changes = made.chain(undone).collect();
        writes.sort_unstable();
        writes
    }

    /// Adds to `bytes` the position that `writes` make of this one.
    #[inline]
    pub fn pack_after(&self, writes: &[(FieldIndex, Code)], usual: &[Code], bytes: &mut Vec<u8>) {
        let (mut packer, mut old) = (Packer::default(), self.changes.iter().copied().peekable());
        for &(place, code) in writes {
            while let Some(earlier) = old.next_if(|old| old.0 < place) {
                packer.push(bytes, earlier);
            }
            old.next_if(|old| old.0 == place);
            if code != usual[place as usize] {
                packer.push(bytes, (place, code));
            }
        }
        old.for_each(|later| packer.push(bytes, later));
    }
}

impl Subject<Query> for Position {
    #[inline(always)]
    fn answer(&self, query: &Query, mut take: impl FnMut(i32) -> Option<()>) -> Option<()> {
        let codes = |places: &Range<FieldIndex>| &self.codes[places.start as usize..places.end as usize];
        match query {
            Query::FieldIndex(place) => take(self.codes[*place as usize]),
            Query::Count(places, wanted) => take(codes(places).iter().map(|code| i32::from(code == wanted)).sum()),
            Query::Find(places, wanted) => {
                for (chunk, start) in codes(places).chunks(32).zip((0..).step_by(32)) {
                    let mut found =
                        chunk.iter().zip(0..).fold(0u32, |bits, (code, at)| bits | u32::from(code == wanted) << at);
                    while found != 0 {
                        take(start + found.trailing_zeros() as i32)?;
                        found &= found - 1;
                    }
                }
                take(END)
            }
            Query::All(places) => {
                for &(place, code) in self.changes.iter().filter(|change| places.contains(&change.0)) {
                    take(place as i32)?;
                    take(code)?;
                }
                take(END)
            }
        }
    }
}
