//! Adding up the products of three bands' fillings over the deals of three stacks.

use super::chute::Key;
use super::kernel::Block;
use super::orbits::Orbit;
use super::table::{Band, LANES, Table};
use crate::vector::{Kernel, Vector};
use crate::{Deadline, Expired};

/// The deadline is checked after so many deals of the second stack: a few milliseconds at most.
const DEALS_PER_CHECK: usize = 256;

/// Everything that the batches of one count share.
pub(super) struct Sum {
    bands: [Band; 3],
    second_stack: Vec<Key>,
    third_stack: Vec<Block>,
}

/// The work that one thread takes at a time.
pub(super) struct Batch<'a> {
    pub(super) sum: &'a Sum,
    /// Up to [`LANES`] orbits of the lead stack.
    pub(super) orbits: &'a [Orbit],
    /// The deals of the second stack, or a [piece](Sum::piece) of them.
    pub(super) second_stack: &'a [Key],
    /// Scratch space.
    pub(super) tables: &'a mut [Table; 3],
    pub(super) deadline: &'a Deadline,
}

impl Sum {
    pub(super) fn new(bands: [Band; 3], mut second: Vec<Key>, mut third: Vec<Key>) -> Sum {
        // Deals that follow each other then share their entries in the top band.
        second.sort_unstable_by_key(|key| key[0]);
        third.sort_unstable_by_key(|key| key[0]);
        Sum { bands, second_stack: second, third_stack: Block::all_of(&third) }
    }

    /// One of `pieces` nearly equal parts of the second stack's deals.
    pub(super) fn piece(&self, piece: usize, pieces: usize) -> &[Key] {
        let [start, end] = [piece, piece + 1].map(|at| at * self.second_stack.len() / pieces);
        &self.second_stack[start..end]
    }
}

impl Kernel for Batch<'_> {
    /// The batch's solutions, before any exchange of lines.
    type Output = Result<u128, Expired>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<u128, Expired> {
        let Batch { sum, orbits, second_stack, tables, deadline } = self;
        for (at, (table, band)) in tables.iter_mut().zip(&sum.bands).enumerate() {
            deadline.check()?;
            table.fill(band, orbits.iter().map(|orbit| orbit.key[at]));
        }
        // A lane's total is at most 15,680² × 288³, which is below 2⁵³.
        let mut totals = [0u64; LANES];
        for keys in second_stack.chunks(DEALS_PER_CHECK) {
            deadline.check()?;
            for &[top, middle, bottom] in keys {
                let rows = [tables[0].row(top), tables[1].row(middle), tables[2].row(bottom)];
                for block in &sum.third_stack {
                    let terms = if V::HAS_DOT {
                        block.products_by_dot::<V>(rows)
                    } else {
                        block.products(rows)
                    };
                    for (total, term) in totals.iter_mut().zip(terms) {
                        *total += u64::from(term);
                    }
                }
            }
        }
        let weigh = |(orbit, total): (&Orbit, u64)| u128::from(orbit.size) * u128::from(total);
        Ok(orbits.iter().zip(totals).map(weigh).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::super::plan::Plan;
    use super::*;
    use crate::Grid;
    use crate::vector::Instructions;

    /// The slower paths are reached only on other CPUs, so they are called by name here.
    #[test]
    fn the_slower_paths_count_right() {
        let many = ".....6....59.....82....8....45........3........6..3.54...325..6";
        for (board, solutions) in [(many, 148_357_268), ("", 6_670_903_752_021_072_936_960)] {
            let board: Grid = format!("{board:.<81}").parse().unwrap();
            let plan = Plan::new(&board).unwrap();
            let multiplicity = plan.multiplicity();
            let (sum, orbits) = plan.into_sum();
            for instructions in [Instructions::UpToAvx2, Instructions::Portable] {
                let count = |orbits| {
                    let (second_stack, deadline) = (sum.piece(0, 1), &Deadline::never());
                    let tables = &mut Default::default();
                    let batch = Batch { sum: &sum, orbits, second_stack, tables, deadline };
                    instructions.run(batch).unwrap()
                };
                assert_eq!(orbits.chunks(LANES).map(count).sum::<u128>() * multiplicity, solutions);
            }
        }
    }
}
