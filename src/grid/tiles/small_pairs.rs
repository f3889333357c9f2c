//! Every pair that links in two turns, on a board so small that all its rows fit in one vector.

use multiversion::multiversion;
use wide::{CmpEq, CmpGt, i8x16, i16x16};

use crate::grid::row::Row;
use crate::grid::{Cell, Grid};

/// With the ring around it, a line is 16 cells.
const LONGEST_SIDE: usize = 14;
const NO_TILE: u8 = 0;

const BITS: [i16; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, i16::MIN];

/// For each two places, a bit for each that lies strictly between them.
static BETWEEN: [[i16; 16]; 16] = {
    let (mut table, mut both) = ([[0; 16]; 16], 0);
    while both < 256 {
        let (one, other) = (both / 16, both % 16);
        table[one][other] = (-1 << one ^ -1 << other) & !(BITS[one] | BITS[other]);
        both += 1;
    }
    table
};

/// For each byte, the places of its set bits, a byte each.
static ONES: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};

/// A cell is a byte: its row in the high half, and its column in the low.
fn row_and_col(cell: u8) -> (usize, usize) {
    (usize::from(cell >> 4), usize::from(cell & 15))
}

/// By line and then by place along it, the lines that a cell can reach straight across, its own included.
#[inline(always)]
fn reaches(blocked: &[i16; 16], count: usize) -> [i16x16; 16] {
    let (mut reaches, mut onwards, mut backwards) = ([i16x16::ZERO; 16], i16x16::ZERO, i16x16::ZERO);
    for step in 0..count.min(16) {
        for (open, line) in [(&mut onwards, step), (&mut backwards, (count - 1 - step) % 16)] {
            let so_far = *open | i16x16::splat(1 << line);
            reaches[line] |= so_far;
            *open = so_far & (i16x16::splat(blocked[line]) & i16x16::new(BITS)).cmp_eq(i16x16::ZERO);
        }
    }
    reaches
}

/// The lines that are clear strictly between two places.
#[inline(always)]
fn clear_between(lines: i16x16, one: usize, other: usize) -> i16 {
    (lines & i16x16::splat(BETWEEN[one][other])).cmp_eq(i16x16::ZERO).move_mask() as i16
}

/// `None` if the board is too large, or holds a value that is.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(in crate::grid) fn pairs(grid: &Grid, outside: bool) -> Option<Vec<(Cell, Cell)>> {
    let (height, width) = (grid.rows(), grid.cols());
    if height.max(width) > LONGEST_SIDE {
        return None;
    }
    let beyond = if outside { (u32::MAX << (width + 2)) as i16 } else { -1 << (width + 1) | 1 };
    let (mut rows, mut kinds) = ([-1; 16], [[0; 16]; 16]);
    rows[..height + 2].fill(if outside { beyond } else { -1 });
    for (line, row) in kinds[1..=height].iter_mut().zip(0..) {
        let Row::Narrow(cells) = grid.row(row) else { return None };
        line[1..=width].copy_from_slice(cells);
    }
    let (mut tiles, mut count) = ([NO_TILE; 256], 0);
    for row in 1..=height {
        let lanes = i8x16::new(kinds[row]);
        rows[row] = beyond | !lanes.cmp_eq(i8x16::ZERO).move_mask() as i16;
        let with_tiles = lanes.cmp_gt(i8x16::ZERO).move_mask();
        for (half, bits) in [(0, with_tiles as u8), (8, (with_tiles >> 8) as u8)] {
            let cells = ONES[usize::from(bits)] + (16 * row + half) as u64 * (u64::MAX / 255);
            tiles[count..][..8].copy_from_slice(&cells.to_le_bytes());
            count += bits.count_ones() as usize;
        }
    }
    let row_lanes = i16x16::new(rows);
    let cols: [i16; 16] = std::array::from_fn(|col| (row_lanes << (15 - col as i32)).move_mask() as i16);
    let (col_lanes, kinds) = (i16x16::new(cols), kinds.as_flattened());

    let (reach_rows, reach_cols) = (reaches(&rows, height + 2), reaches(&cols, width + 2));

    // By cell, the next tile of its kind.
    let (mut next, mut latest) = ([NO_TILE; 256], [NO_TILE; 128]);
    let (mut testing, mut waiting) = ([[NO_TILE; 2]; 256], 0u8);
    for &tile in tiles[..count].iter().rev() {
        let at = usize::from(tile);
        next[at] = std::mem::replace(&mut latest[kinds[at] as usize % 128], tile);
        testing[usize::from(waiting)] = [tile, next[at]];
        waiting = waiting.wrapping_add(u8::from(next[at] != NO_TILE));
    }

    // Each tile is tested against the next of its kind, then the one after, a round at a time and with no branch.
    let (mut keys, mut round) = (Vec::with_capacity(64), [0; 256]);
    while waiting > 0 {
        let mut found = 0u8;
        for at in 0..std::mem::take(&mut waiting) {
            let [one, other] = testing[usize::from(at)];
            let ((row, col), (other_row, other_col)) = (row_and_col(one), row_and_col(other));
            let across = reach_rows[row].as_array_ref()[col]
                & reach_rows[other_row].as_array_ref()[other_col]
                & clear_between(row_lanes, col, other_col);
            let down = reach_cols[col].as_array_ref()[row]
                & reach_cols[other_col].as_array_ref()[other_row]
                & clear_between(col_lanes, row, other_row);
            round[usize::from(found)] = u16::from_be_bytes([one, other]);
            found = found.wrapping_add(u8::from(across | down != 0));
            testing[usize::from(waiting)] = [one, next[usize::from(other)]];
            waiting = waiting.wrapping_add(u8::from(next[usize::from(other)] != NO_TILE));
        }
        keys.extend_from_slice(&round[..usize::from(found)]);
    }
    Some(in_order(keys))
}

#[inline(always)]
fn in_order(mut keys: Vec<u16>) -> Vec<(Cell, Cell)> {
    const FEW: usize = 32;
    let pair = |key: u16| {
        let [one, other] = key.to_be_bytes().map(|cell| (i32::from(cell >> 4), i32::from(cell & 15)));
        (one, other)
    };
    let count = keys.len();
    if count > FEW {
        keys.sort_unstable();
        return keys.into_iter().map(pair).collect();
    }
    // A key's place is the number of smaller ones, and counting those needs no branch.
    let (mut all, mut pairs) = ([u16::MAX; FEW], vec![Default::default(); count]);
    all[..count].copy_from_slice(&keys);
    for key in keys {
        pairs[usize::from(all.iter().map(|&other| u16::from(other < key)).sum::<u16>())] = pair(key);
    }
    pairs
}
