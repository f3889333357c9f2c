//! Remembers which commands were no moves, and whose turn it was, by what those calls read. With no `moves`, most
//! commands that a player could give are refused, and most refusals depend on a cell or two.

use crate::model::run::snapshot::Snapshot;
use crate::model::value::reads::{Part, Read};
use crate::model::value::{Key, Value};
use crate::search::memo::{HitRate, Memo, Subject};

const MOST_BYTES: usize = 32 << 20;
/// A call that reads more is seldom met again.
const MOST_READS: usize = 12;
const LONGEST_TEXT: usize = 16;

/// What a call gave at a position, and what it read there. For a command, that it was no move.
pub struct Lesson {
    pub call: u64,
    pub run: Snapshot,
    pub reads: Vec<Read>,
    pub result: u32,
}

/// What one job has learnt. It is added only between rounds, so no job's cost depends on which thread had it.
#[derive(Default)]
pub struct Notes {
    pub lessons: Vec<Lesson>,
    pub refusals: HitRate,
    pub turns: HitRate,
}

pub struct KnownCalls {
    pub memo: Memo<Read, u32>,
    pub refusals: HitRate,
    pub turns: HitRate,
}

impl Default for KnownCalls {
    fn default() -> Self {
        Self { memo: Memo::new(MOST_BYTES), refusals: HitRate::default(), turns: HitRate::default() }
    }
}

impl KnownCalls {
    pub fn learn(&mut self, notes: Notes) {
        for (rate, more) in [(&mut self.refusals, notes.refusals), (&mut self.turns, notes.turns)] {
            *rate = HitRate { hits: rate.hits + more.hits, misses: rate.misses + more.misses };
        }
        for Lesson { call, run, mut reads, result } in notes.lessons {
            // The host itself looks at the size of the board.
            reads.push(Read::Field("board".into()));
            if reads.len() <= MOST_READS && reads.iter().all(|read| run.answer(read, |_| Some(())).is_some()) {
                self.memo.learn(call, &run, &reads, result, 0);
            }
        }
    }
}

/// It has no answer to a read of anything large.
impl Subject<Read> for Snapshot {
    #[inline]
    fn answer(&self, read: &Read, mut take: impl FnMut(i32) -> Option<()>) -> Option<()> {
        let field = |key: &Key| self.state.as_table()?.get(key);
        let mut tagged = |tag: i32, number: i32| take(number.checked_mul(8)? + tag);
        match read {
            Read::Field(key) => match field(key) {
                None => tagged(0, 0),
                Some(Value::Bool(flag)) => tagged(1, (*flag).into()),
                Some(Value::Int(whole)) => tagged(2, (*whole).try_into().ok()?),
                Some(Value::Grid(grid)) => tagged(3, (grid.rows() << 14 | grid.cols()) as i32),
                Some(Value::Text(bytes)) if bytes.len() <= LONGEST_TEXT => {
                    tagged(4, bytes.len() as i32)?;
                    bytes.iter().try_for_each(|&byte| tagged(4, byte.into()))
                }
                Some(_) => None,
            },
            Read::Grid(key, Part::Cell(cell)) => match field(key)?.as_grid()?.get(*cell) {
                Some(value) => tagged(2, value),
                None => tagged(0, 0),
            },
            Read::Grid(key, Part::Count(value)) => tagged(2, field(key)?.as_grid()?.count(*value) as i32),
            Read::Grid(..) | Read::EveryField => None,
        }
    }
}
