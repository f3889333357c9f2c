//! Sets of values, and what every kind of rule uses to narrow them.

/// A set of values, with a bit for each.
pub type Mask = u32;

/// An unknown, and the values that it may keep.
pub type Strike = (usize, Mask);

/// Room to work in, which is kept between calls.
#[derive(Default)]
pub struct Scratch {
    pub(super) flags: Vec<u8>,
    pub(super) numbers: [Vec<u32>; 4],
    /// In units of about a nanosecond, and the same on every machine.
    pub work: u64,
}

/// Whether an unknown has one of some values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Member {
    No,
    Maybe,
    Yes,
}

#[inline]
pub fn member(domain: Mask, of: Mask) -> Member {
    match domain & of {
        0 => Member::No,
        kept if kept == domain => Member::Yes,
        _ => Member::Maybe,
    }
}

pub fn refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) -> &mut [T] {
    list.clear();
    list.resize(length, value);
    list
}

/// The places of a mask's bits, from the lowest.
pub fn bits(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
