//! Choosing the orientation and the order of stacks that make a count cheapest.
//!
//! The most expensive boards have six to eight clues with distinct digits, rows and columns. Fewer
//! clues leave more symmetry to exploit, and more clues leave fewer deals.

use super::chute::{Chute, Key, ORDERS};
use super::orbits::{Orbit, orbits};
use super::sum::Sum;
use super::table::{Band, LANES};
use crate::grid::PartialGrid;
use crate::{DigitSet, Grid, Shape};

/// A board, transposed if need be and ordered so that its count takes the least work.
pub(in crate::count) struct Plan {
    bands: [Chute; 3],
    stacks: [Chute; 3],
    /// The lead stack, whose deals go in the lanes, then the second and the third.
    order: [usize; 3],
    /// The deals of the lead stack that have to be counted.
    orbits: Vec<Orbit>,
    /// The estimated work for one batch of orbits, in processor cycles.
    pub(in crate::count) batch_cycles: u64,
}

impl Plan {
    /// Tries both orientations of a 9×9 board with every order of the stacks.
    ///
    /// There is no plan, and no solution, if clues clash or a band or stack has no deal.
    pub(in crate::count) fn new(puzzle: &Grid) -> Option<Plan> {
        let used: DigitSet = puzzle.givens().map(|(_, digit)| digit).collect();
        let unused = Shape::CLASSIC.digits() - used;
        let mut chutes = Chute::all_of(&PartialGrid::new(puzzle)?);
        if chutes.as_flattened().iter().any(|chute| chute.deals.is_empty()) {
            return None;
        }
        let mut orbits =
            chutes.each_ref().map(|all| all.each_ref().map(|chute| orbits(chute, unused)));
        let choices = (0..2).flat_map(|axis| ORDERS.map(|order| (axis, order)));
        let priced = choices.map(|(axis, order)| {
            let batches = orbits[axis][order[0]].len().div_ceil(LANES);
            let each = batch_cycles(&chutes[1 - axis], &chutes[axis], order);
            (batches as u64 * each + memory_cycles(&chutes[axis], order), each, axis, order)
        });
        let (_, batch_cycles, axis, order) = priced.min()?;
        chutes.swap(0, axis);
        let [stacks, bands] = chutes;
        let orbits = std::mem::take(&mut orbits[axis][order[0]]);
        Some(Plan { bands, stacks, order, orbits, batch_cycles })
    }

    /// The estimated work for the whole count, in processor cycles.
    pub(super) fn cycles(&self) -> u64 {
        self.orbits.len().div_ceil(LANES) as u64 * self.batch_cycles
    }

    /// How many solutions each one that is counted stands for, by exchanging lines without clues.
    pub(super) fn multiplicity(&self) -> u128 {
        self.bands.iter().chain(&self.stacks).map(|chute| chute.symmetries.len() as u128).product()
    }

    /// The sum to work out, and the orbits to work it out for.
    pub(super) fn into_sum(mut self) -> (Sum, Vec<Orbit>) {
        let stacks = self.order.map(|at| &self.stacks[at]);
        // The band with the fewest groupings in the third stack goes on top, for the longest runs.
        let mut bands = [0, 1, 2];
        bands.sort_by_key(|&band| stacks[2].groupings[band].len());
        let reorder = |key: &Key| bands.map(|band| key[band]);
        for orbit in &mut self.orbits {
            orbit.key = reorder(&orbit.key);
        }
        let [second, third] = [1, 2].map(|at| stacks[at].keys.iter().map(reorder).collect());
        let bands = bands.map(|band| {
            let columns = stacks.map(|stack| stack.groupings[band].as_slice());
            Band::new(&self.bands[band], self.order, columns)
        });
        (Sum::new(bands, second, third), self.orbits)
    }
}

/// Roughly the cycles that one batch takes: filling three tables, then adding up products.
fn batch_cycles(bands: &[Chute; 3], stacks: &[Chute; 3], [lead, second, third]: [usize; 3]) -> u64 {
    let table = |band: usize| {
        let rows = bands[band].groupings.each_ref().map(Vec::len);
        let columns = stacks.each_ref().map(|stack| stack.groupings[band].len());
        // About one grouping in seven crosses a given one.
        let per_entry = 4 + rows[third] / 7;
        let per_row = rows[third] + 3 * bands[band].deals.len() / 7 + columns[third] * per_entry;
        LANES * rows[lead] + columns[second] * per_row
    };
    let runs = stacks[third].groupings.iter().map(Vec::len).min().unwrap_or(0);
    let per_second_deal = 30 + 3 * stacks[third].deals.len() + 5 * runs;
    ((0..3).map(table).sum::<usize>() + stacks[second].deals.len() * per_second_deal) as u64
}

/// Roughly the cycles that the system takes to supply the tables' memory, which is paid once.
fn memory_cycles(stacks: &[Chute; 3], [_, second, third]: [usize; 3]) -> u64 {
    let entries = |band: usize| [second, third].map(|at| stacks[at].groupings[band].len());
    (0..3).map(entries).map(|[rows, width]| 100 * (rows * width) as u64).sum()
}
