//! The candidates of a search node, and the record of what their changes make pending.

use super::cell_set::{CELL_LIMIT, CellIndex, CellSet};
use crate::variant::MAX_SIDE;
use crate::variant::mask::{Mask, has_several, iterate_values, to_mask};

/// The candidates cannot satisfy a constraint.
#[derive(Clone, Copy, Debug)]
pub struct Conflict;

/// The candidates, indexed both by cell and by digit.
#[derive(Clone)]
pub struct Domains {
    digits: [Mask; CELL_LIMIT],
    /// For each digit, the cells that have it as a candidate.
    cells: [CellSet; MAX_SIDE],
}

impl Domains {
    /// Returns the domains in which each of `area` cells has all `digits`.
    pub fn new(area: usize, digits: Mask) -> Domains {
        let cells = CellSet::from_iter((0..area).map(|cell| cell as CellIndex));
        Domains { digits: [digits; _], cells: [cells; _] }
    }

    #[inline]
    pub fn get(&self, cell: CellIndex) -> Mask {
        self.digits[usize::from(cell)]
    }

    #[inline]
    pub fn get_cells(&self, value: i32) -> CellSet {
        self.cells[(value - 1) as usize % MAX_SIDE]
    }
}

/// The domains under propagation.
pub struct Store<'a> {
    pub domains: Domains,
    /// For each cell, the cells that must have another digit.
    pub peers: &'a [CellSet; CELL_LIMIT],
    /// The cells whose candidates have changed since their propagators were last scheduled.
    pub changed: CellSet,
    /// The cells with one candidate, which their peers may still have.
    pub fixed: Vec<CellIndex>,
}

impl Store<'_> {
    #[inline]
    pub fn get(&self, cell: CellIndex) -> Mask {
        self.domains.get(cell)
    }

    /// Removes the candidates of `cell` that are not in `allowed`.
    #[inline]
    pub fn restrict(&mut self, cell: CellIndex, allowed: Mask) -> Result<(), Conflict> {
        let (removed, kept) = (self.get(cell) & !allowed, self.get(cell) & allowed);
        if removed == 0 {
            return Ok(());
        }
        if kept == 0 {
            return Err(Conflict);
        }
        self.domains.digits[usize::from(cell)] = kept;
        for value in iterate_values(removed) {
            self.domains.cells[(value - 1) as usize % MAX_SIDE].remove(cell);
        }
        self.changed.insert(cell);
        if !has_several(kept) {
            self.fixed.push(cell);
        }
        Ok(())
    }

    /// Removes the digit `value` from all `cells`.
    #[inline]
    pub fn eliminate(&mut self, cells: CellSet, value: i32) -> Result<(), Conflict> {
        let cells = cells & self.domains.get_cells(value);
        if cells.is_empty() {
            return Ok(());
        }
        cells.iter().try_for_each(|cell| self.restrict(cell, !to_mask(value)))
    }

    /// Propagates that each of `digits` is in one of `cells`. A digit with one possible cell goes
    /// there, and a cell that is a peer of all its possible cells cannot have it.
    #[inline]
    pub fn require_digits(&mut self, cells: CellSet, digits: Mask) -> Result<(), Conflict> {
        for value in iterate_values(digits) {
            let possible = self.domains.get_cells(value);
            let mut holders = (cells & possible).iter();
            let first = holders.next().ok_or(Conflict)?;
            let (mut excluded, mut is_single) = (possible & self.peers[usize::from(first)], true);
            for cell in holders {
                (excluded, is_single) = (excluded & self.peers[usize::from(cell)], false);
            }
            match is_single {
                true => self.restrict(first, to_mask(value))?,
                false => self.eliminate(excluded, value)?,
            }
        }
        Ok(())
    }
}
