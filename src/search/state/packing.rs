//! A position in a few bytes: only the places at which it differs from the first.

/// A field of `state`, a cell of one of its grids, or all the rest, by number.
pub type FieldIndex = u32;
/// What stands at a place.
pub type Code = i32;
/// In order of place.
pub type Changes = Vec<(FieldIndex, Code)>;

pub fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
pub fn take_number(bytes: &mut &[u8]) -> u32 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u32::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}

#[derive(Default)]
pub struct Packer {
    last: FieldIndex,
}

impl Packer {
    /// Places come in order.
    #[inline]
    pub fn push(&mut self, bytes: &mut Vec<u8>, (place, code): (FieldIndex, Code)) {
        push_number(bytes, place - self.last);
        // The sign goes in the lowest bit, so that small negative codes are short too.
        push_number(bytes, (code << 1 ^ code >> 31) as u32);
        self.last = place;
    }
}

pub fn pack(changes: &Changes) -> Vec<u8> {
    let (mut packer, mut bytes) = (Packer::default(), Vec::new());
    changes.iter().for_each(|&change| packer.push(&mut bytes, change));
    bytes
}

pub fn unpack(mut bytes: &[u8], changes: &mut Changes) {
    changes.clear();
    let mut place = 0;
    while !bytes.is_empty() {
        place += take_number(&mut bytes);
        let folded = take_number(&mut bytes);
        changes.push((place, (folded >> 1) as Code ^ -((folded & 1) as Code)));
    }
}
