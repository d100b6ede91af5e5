//! What intersections, subsets and fish have in common: `n` groups have their candidates in only
//! `n` positions, so no other group can use those positions.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::rate::deduction::Deduction;
use crate::rate::geometry::{Candidate, Cells, Group, Nine, each, size};
use crate::rate::marks::Options;

/// Some groups whose candidates all lie at a few positions, and the step that this gives.
pub struct Lock {
    pub groups: SmallVec<Group, 4>,
    pub positions: Nine,
    pub deduction: Deduction,
}

/// Is called with each lock as it is found, and may end the search with a step.
pub trait Visitor: FnMut(Lock) -> ControlFlow<Deduction> {}

impl<F: FnMut(Lock) -> ControlFlow<Deduction>> Visitor for F {}

/// The visitor that ends the search at the first lock.
pub fn take_first(lock: Lock) -> ControlFlow<Deduction> {
    ControlFlow::Break(lock.deduction)
}

/// The cells of the candidates left in `groups`.
pub fn cells_of(options: &Options, groups: &[Group]) -> Cells {
    let members = groups.iter().flat_map(|&group| options.members(group));
    members.fold(0, |cells, member| cells | 1 << member.cell())
}

/// Nine groups whose positions line up, so that no two can use the same one: the cells of a
/// house, the digits of a house, or one digit's rows or columns.
pub struct Family {
    pub groups: [Group; 9],
    pub sets: [Nine; 9],
}

impl Family {
    #[inline]
    pub fn new(options: &Options, groups: [Group; 9]) -> Family {
        Family { groups, sets: groups.map(|group| options[group]) }
    }

    /// Visits each choice of `count` unsolved groups that have only `count` positions between
    /// them, with those positions. The choices come in ascending order of their bits.
    #[inline]
    pub fn each_set<B>(
        &self,
        count: usize,
        mut visit: impl FnMut(Nine, Nine) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let fits = |i: usize| Nine::from((2..=count).contains(&size(self.sets[i]))) << i;
        let eligible = (0..9).map(fits).sum();
        if size(eligible) < count {
            return ControlFlow::Continue(());
        }
        each_choice(&self.sets, eligible, count, (0, 0), count, &mut visit)
    }

    /// The groups at the bits of `chosen`.
    pub fn pick(&self, chosen: Nine) -> SmallVec<Group, 4> {
        each(chosen).map(|i| self.groups[i]).collect()
    }

    /// The candidates that the groups not `chosen` have at `positions`, position by position.
    pub fn others_at(&self, chosen: Nine, positions: Nine) -> impl Iterator<Item = Candidate> {
        let overlaps = |i: usize| Nine::from(self.sets[i] & positions != 0) << i;
        let others = (0..9).map(overlaps).sum::<Nine>() & !chosen;
        each(if others == 0 { 0 } else { positions }).flat_map(move |position| {
            let there = each(others).filter(move |&i| self.sets[i] >> position & 1 != 0);
            there.map(move |i| self.groups[i].member(position))
        })
    }
}

/// Visits each choice of `count` of the `eligible` `sets` that brings `union` to exactly `total`
/// members. `visit` gets the choice added to `chosen`, in ascending order, and the new union.
pub fn each_choice<B>(
    sets: &[Nine; 9],
    eligible: Nine,
    count: usize,
    (chosen, union): (Nine, Nine),
    total: usize,
    visit: &mut impl FnMut(Nine, Nine) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if count == 0 {
        return if size(union) == total { visit(chosen, union) } else { ControlFlow::Continue(()) };
    }
    // The highest bit is chosen first, and the rest from below it.
    for top in each(eligible) {
        let (below, wider) = (eligible & ((1 << top) - 1), union | sets[top]);
        if size(wider) <= total && size(below) + 1 >= count {
            each_choice(sets, below, count - 1, (chosen | 1 << top, wider), total, visit)?;
        }
    }
    ControlFlow::Continue(())
}
