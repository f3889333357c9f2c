//! One row of a grid, shared between copies until it is written.

use std::hash::{Hash, Hasher};

use triomphe::Arc;
use wide::{CmpEq, i8x16};

/// Nearly every board holds small values, and a byte a cell lets a vector take 16 cells at once.
#[derive(Clone, Debug)]
pub(super) enum Row {
    Narrow(Arc<[i8]>),
    Wide(Arc<[i32]>),
}

/// A choice of cell values, such as those that a path may cross.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// Just these.
    Only(Vec<i32>),
    /// All but these.
    Except(Vec<i32>),
}

impl Values {
    /// Just `value`.
    pub fn one(value: i32) -> Self {
        Self::Only(vec![value])
    }

    /// Whether `value` is among them.
    pub fn contains(&self, value: i32) -> bool {
        let (listed, inverted) = self.parts();
        listed.contains(&value) != inverted
    }

    fn parts(&self) -> (&[i32], bool) {
        match self {
            Self::Only(listed) => (listed, false),
            Self::Except(listed) => (listed, true),
        }
    }
}

/// The items, copied first if they are shared. Unlike the standard `Arc`, this one can tell with no locked instruction.
#[inline]
pub(super) fn own<T: Clone>(items: &mut Arc<[T]>) -> &mut [T] {
    if !items.is_unique() {
        *items = items.iter().cloned().collect();
    }
    Arc::get_mut(items).unwrap_or_default()
}

impl Row {
    pub fn new(values: &[i32]) -> Self {
        if values.iter().all(|&value| i8::try_from(value).is_ok()) {
            Self::Narrow(values.iter().map(|&value| value as i8).collect())
        } else {
            Self::Wide(values.into())
        }
    }

    #[inline]
    pub fn get(&self, col: usize) -> i32 {
        match self {
            Self::Narrow(cells) => cells[col].into(),
            Self::Wide(cells) => cells[col],
        }
    }

    #[inline]
    pub fn set(&mut self, col: usize, value: i32) {
        match (&mut *self, i8::try_from(value)) {
            (Self::Narrow(cells), Ok(small)) => own(cells)[col] = small,
            (Self::Wide(cells), _) => own(cells)[col] = value,
            (Self::Narrow(cells), Err(_)) => {
                *self = Self::Wide(cells.iter().map(|&cell| cell.into()).collect());
                self.set(col, value);
            }
        }
    }

    pub fn copy_to(&self, out: &mut [i32]) {
        match self {
            Self::Narrow(cells) => out.iter_mut().zip(cells.iter()).for_each(|(to, &from)| *to = from.into()),
            Self::Wide(cells) => out.copy_from_slice(cells),
        }
    }

    #[inline]
    pub fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Narrow(ours), Self::Narrow(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Wide(ours), Self::Wide(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Narrow(cells) => cells.len(),
            Self::Wide(cells) => 4 * cells.len(),
        }
    }

    pub fn count(&self, value: i32) -> usize {
        match (self, i8::try_from(value)) {
            (Self::Narrow(cells), Ok(small)) => {
                // A byte-wide sum vectorises, and 240 cells can't overflow it.
                let count_run = |run: &[i8]| run.iter().map(|&cell| u8::from(cell == small)).fold(0, u8::wrapping_add);
                cells.chunks(240).map(|run| usize::from(count_run(run))).sum()
            }
            (Self::Narrow(_), Err(_)) => 0,
            (Self::Wide(cells), _) => cells.iter().filter(|&&cell| cell == value).count(),
        }
    }

    /// Writes 1 for each cell among `values`, and 0 for the others.
    #[inline(always)]
    pub fn mark(&self, values: &Values, out: &mut [i8]) {
        let Self::Narrow(cells) = self else {
            out.iter_mut().enumerate().for_each(|(col, mark)| *mark = values.contains(self.get(col)).into());
            return;
        };
        let (listed, inverted) = values.parts();
        if let &[only] = listed
            && let Ok(small) = i8::try_from(only)
        {
            // A last run that overlaps the one before it is quicker than a tail of single cells.
            let whole = if cells.len() < 128 { cells.len() } else { cells.len() / 128 * 128 };
            let last = if whole < cells.len() { cells.len() - 128 } else { whole };
            for range in [0..whole, last..cells.len()] {
                for (mark, &cell) in out[range.clone()].iter_mut().zip(&cells[range]) {
                    *mark = i8::from((cell == small) != inverted);
                }
            }
            return;
        }
        out.fill(0);
        for small in listed.iter().filter_map(|&value| i8::try_from(value).ok()) {
            out.iter_mut().zip(cells.iter()).for_each(|(mark, &cell)| *mark |= i8::from(cell == small));
        }
        if inverted {
            out.iter_mut().for_each(|mark| *mark ^= 1);
        }
    }

    /// Sets a bit for each negative cell.
    #[inline(always)]
    pub fn negative_bits(&self, out: &mut [u64]) {
        match self {
            Self::Narrow(cells) => pack(cells, out, |lanes| lanes),
            Self::Wide(cells) => pack_wide(cells, out, |cell| cell < 0),
        }
    }

    /// Sets a bit for each cell among `values`.
    #[inline]
    pub fn matching_bits(&self, values: &Values, out: &mut [u64]) {
        match self {
            Self::Narrow(cells) => {
                let (listed, inverted) = values.parts();
                if let (&[only @ -128..=127], false) = (listed, inverted) {
                    return pack(cells, out, |lanes| lanes.cmp_eq(i8x16::splat(only as i8)));
                }
                let flip = i8x16::splat(-i8::from(inverted));
                pack(cells, out, |lanes| {
                    let smalls = listed.iter().filter_map(|&value| i8::try_from(value).ok());
                    smalls.fold(i8x16::splat(0), |found, small| found | lanes.cmp_eq(i8x16::splat(small))) ^ flip
                });
            }
            Self::Wide(cells) => pack_wide(cells, out, |cell| values.contains(cell)),
        }
    }

    /// Takes the cells whose bit is set from `source`.
    #[inline(always)]
    pub fn blend(&mut self, source: &Self, bits: &[u64]) {
        let (Self::Narrow(ours), Self::Narrow(theirs)) = (&mut *self, source) else {
            super::bits::ones(bits).for_each(|col| self.set(col, source.get(col)));
            return;
        };
        let ((our_runs, our_rest), (their_runs, their_rest)) =
            (own(ours).as_chunks_mut::<64>(), theirs.as_chunks::<64>());
        for ((ours, theirs), &word) in our_runs.iter_mut().zip(their_runs).zip(bits) {
            blend_run(ours, theirs, word);
        }
        if let Some(&word) = bits.get(their_runs.len()) {
            let [mut ours, theirs] = [padded(our_rest), padded(their_rest)];
            blend_run(&mut ours, &theirs, word);
            our_rest.copy_from_slice(&ours[..their_rest.len()]);
        }
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            _ if self.is_shared_with(other) => true,
            (Self::Narrow(ours), Self::Narrow(theirs)) => ours == theirs,
            (Self::Wide(wide), row) | (row, Self::Wide(wide)) => {
                wide.iter().enumerate().all(|(col, &cell)| row.get(col) == cell)
            }
        }
    }
}

impl Eq for Row {}

/// A row that was once wide may hold only small values again, and must then hash as a narrow one.
impl Hash for Row {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Narrow(cells) => cells.hash(hasher),
            Self::Wide(cells) => match Self::new(cells) {
                Self::Narrow(small) => small.hash(hasher),
                Self::Wide(_) => cells.hash(hasher),
            },
        }
    }
}

#[inline(always)]
fn padded(cells: &[i8]) -> [i8; 64] {
    let mut run = [0; 64];
    run[..cells.len()].copy_from_slice(cells);
    run
}

#[inline(always)]
fn blend_run(ours: &mut [i8; 64], theirs: &[i8; 64], word: u64) {
    // A copy, which the compiler can tell that `ours` does not overlap.
    let mut masks = [[0; 8]; 8];
    for (mask, byte) in masks.iter_mut().zip(word.to_le_bytes()) {
        *mask = SPREAD[usize::from(byte)];
    }
    for ((ours, theirs), mask) in ours.iter_mut().zip(theirs).zip(masks.as_flattened()) {
        *ours = *ours & !mask | theirs & mask;
    }
}

/// For each byte, its eight bits as eight lanes of all ones or all zeros.
static SPREAD: [[i8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        table[at / 8][at % 8] = -(((at / 8) >> (at % 8) & 1) as i8);
        at += 1;
    }
    table
};

/// Packs the sign bits that `test` gives each lane. Bits past the row's end stay clear.
#[inline]
fn pack(cells: &[i8], out: &mut [u64], test: impl Fn(i8x16) -> i8x16) {
    let pack_word = |run: &[i8; 64]| {
        let quarters = run.as_chunks::<16>().0.iter().enumerate();
        quarters.fold(0, |word, (at, &lanes)| word | (test(i8x16::new(lanes)).move_mask() as u64) << (16 * at))
    };
    let (runs, rest) = cells.as_chunks::<64>();
    out.iter_mut().zip(runs).for_each(|(word, run)| *word = pack_word(run));
    if !rest.is_empty() {
        out[runs.len()] = pack_word(&padded(rest)) & ((1 << rest.len()) - 1);
    }
}

fn pack_wide(cells: &[i32], out: &mut [u64], test: impl Fn(i32) -> bool) {
    for (word, run) in out.iter_mut().zip(cells.chunks(64)) {
        *word = run.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(test(cell)));
    }
}
