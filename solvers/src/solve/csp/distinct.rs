//! Propagation over cells with distinct digits.

use smallvec::SmallVec;

use super::cell_set::{CellIndex, CellSet};
use super::sets::OpenCells;
use super::store::{Conflict, Store};
use crate::variant::MAX_SIDE;
use crate::variant::mask::{Mask, has_several};

/// Cells that are all peers of each other.
#[derive(Clone, Debug)]
pub struct Clique {
    pub set: CellSet,
    cells: [CellIndex; MAX_SIDE],
    length: usize,
}

impl Clique {
    /// Creates the clique of at most [`MAX_SIDE`] cells.
    pub fn new(set: CellSet) -> Clique {
        let (mut cells, mut length) = ([0; MAX_SIDE], 0);
        for cell in set.iter() {
            cells[length] = cell;
            length += 1;
        }
        Clique { set, cells, length }
    }

    #[inline]
    pub fn cells(&self) -> &[CellIndex] {
        &self.cells[..self.length]
    }

    /// If the cells have only as many candidates as there are cells, each of those is required.
    pub fn propagate_distinct(&self, store: &mut Store) -> Result<(), Conflict> {
        let (mut fixed, mut once, mut twice, mut thrice, mut more) = (0, 0, 0, 0, 0);
        for digits in self.cells().iter().map(|&cell| store.get(cell)) {
            fixed |= if has_several(digits) { 0 } else { digits };
            more |= thrice & digits;
            thrice |= twice & digits;
            twice |= once & digits;
            once |= digits;
        }
        match (once.count_ones() as usize).checked_sub(self.length).ok_or(Conflict)? {
            // A digit with more than three possible cells seldom excludes anything.
            0 => store.require_digits(self.set, once & !fixed & !more),
            _ => Ok(()),
        }
    }

    /// Propagates that the digits form one of `sets`.
    pub fn propagate_sets(&self, store: &mut Store, sets: &[Mask]) -> Result<(), Conflict> {
        let open = OpenCells::new(self.cells(), store);
        let sets = sets.iter().filter(|&set| open.fixed & !set == 0).map(|set| set & !open.fixed);
        open.filter_by_sets(store, &self.set, &SmallVec::<_, MAX_SIDE>::from_iter(sets))
    }
}
