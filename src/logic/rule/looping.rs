//! The chosen edges form one closed loop. It deduces only what a person sees at once: a path may not close while there
//! is line elsewhere, and a closed loop leaves no room for more. Other rules watch each corner.

use super::domain::{Mask, Member, Scratch, Strike, member, refill};

/// The far end of a corner that a path goes through.
const INSIDE: u32 = u32::MAX;

pub struct Loop {
    /// The two corners of each edge.
    pub ends: Vec<(u32, u32)>,
    pub corners: usize,
}

impl Loop {
    pub(super) fn prune(
        &self,
        scope: &[usize],
        of: Mask,
        domains: &[Mask],
        scratch: &mut Scratch,
        out: &mut Vec<Strike>,
    ) -> bool {
        let [far_end, chosen, open, _] = &mut scratch.numbers;
        let (chosen, open) = (refill(chosen, scope.len() + 1, 0), refill(open, scope.len() + 1, 0));
        let (mut chosen_count, mut open_count) = (0, 0);
        for (at, &unknown) in scope.iter().enumerate() {
            let (can_be, must_be) = (domains[unknown] & of != 0, domains[unknown] & !of == 0);
            (chosen[chosen_count], open[open_count]) = (at as u32, at as u32);
            chosen_count += usize::from(must_be);
            open_count += usize::from(can_be & !must_be);
        }
        far_end.clear();
        far_end.extend(0..self.corners as u32);
        let (mut paths, mut loops) = (0, 0);
        for &at in &chosen[..chosen_count] {
            let (a, b) = self.ends[at as usize];
            let (from, to) = (far_end[a as usize], far_end[b as usize]);
            if from == INSIDE || to == INSIDE {
                return false;
            }
            paths += 1 - i32::from(from != a) - i32::from(to != b);
            (far_end[a as usize], far_end[b as usize]) = (INSIDE, INSIDE);
            if from == b {
                loops += 1;
            } else {
                (far_end[from as usize], far_end[to as usize]) = (to, from);
            }
        }
        let open = open[..open_count].iter().map(|&at| at as usize);
        if loops > 0 {
            out.extend(open.map(|at| (scope[at], !of)));
            return loops == 1 && paths == 0;
        }
        let before = out.len();
        let closes_early = |&at: &usize| paths > 1 && far_end[self.ends[at].0 as usize] == self.ends[at].1;
        out.extend(open.filter(closes_early).map(|at| (scope[at], !of)));
        out.len() - before < open_count
    }

    /// The chosen edges that are left once every loose end has been trimmed off.
    pub(super) fn closed(&self, scope: &[usize], of: Mask, domains: &[Mask]) -> Vec<usize> {
        let mut kept: Vec<usize> =
            (0..scope.len()).filter(|&at| member(domains[scope[at]], of) == Member::Yes).collect();
        loop {
            let (mut degrees, before) = (vec![0; self.corners], kept.len());
            let corners = |at: usize| [self.ends[at].0, self.ends[at].1].map(|corner| corner as usize);
            kept.iter().flat_map(|&at| corners(at)).for_each(|corner| degrees[corner] += 1);
            kept.retain(|&at| corners(at).iter().all(|&corner| degrees[corner] > 1));
            if kept.len() == before {
                return kept;
            }
        }
    }
}
