//! No two unknowns have the same value. This is Régin's method, on sets of bits.

use super::domain::{Mask, Scratch, Strike, bits};

const MOST: usize = Mask::BITS as usize;

struct Matcher {
    domains: [Mask; MOST],
    /// By value.
    owners: [u8; MOST],
    taken: Mask,
}

impl Matcher {
    /// Gives `at` a value, by moving others along if it must.
    fn place(&mut self, at: usize, tried: &mut Mask) -> bool {
        let free = self.domains[at] & !self.taken;
        let mut found = bits(free).next();
        while found.is_none() {
            let Some(value) = bits(self.domains[at] & !*tried).next() else { return false };
            *tried |= 1 << value;
            found = self.place(self.owners[value].into(), tried).then_some(value);
        }
        found.inspect(|&value| (self.owners[value], self.taken) = (at as u8, self.taken | 1 << value)).is_some()
    }
}

pub fn prune(scope: &[usize], domains: &[Mask], scratch: &mut Scratch, out: &mut Vec<Strike>) -> bool {
    let (mut fixed, mut open, mut count) = (0, [0; MOST], 0);
    for &unknown in scope {
        let domain = domains[unknown];
        if domain & domain.wrapping_sub(1) != 0 && count < MOST {
            (open[count], count) = (unknown as u32, count + 1);
        } else if domain & !fixed == 0 || !domain.is_power_of_two() {
            return false;
        } else {
            fixed |= domain;
        }
    }
    let open = &open[..count];
    let mut matcher = Matcher { domains: [0; MOST], owners: [0; MOST], taken: 0 };
    for (at, &unknown) in open.iter().enumerate() {
        matcher.domains[at] = domains[unknown as usize] & !fixed;
        if !matcher.place(at, &mut 0) {
            return false;
        }
    }
    scratch.work += 3 * (count * count) as u64;
    // For each open unknown, the values that are freed in turn if it moves.
    let (mut reach, mut own) = (matcher.domains, [0; MOST]);
    for value in bits(matcher.taken) {
        let owner = usize::from(matcher.owners[value]);
        own[owner] = 1 << value;
        let onward = reach[owner];
        reach[..count].iter_mut().for_each(|reach| *reach |= onward & (*reach >> value & 1).wrapping_neg());
    }
    for (at, &unknown) in open.iter().enumerate() {
        let room = own[at] | !matcher.taken;
        let can_move = |other: usize| if reach[other] & room != 0 { own[other] } else { 0 };
        let keep = (0..count).fold(room, |keep, other| keep | can_move(other)) & !fixed;
        if domains[unknown as usize] & !keep != 0 {
            out.push((unknown as usize, keep));
        }
    }
    true
}
