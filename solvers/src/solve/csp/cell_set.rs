//! Sets of cells as bit sets.

use std::ops::{BitAnd, BitOr, Sub};

/// The index of a cell. Any value indexes an array of [`CELL_LIMIT`] without a bounds check.
pub type CellIndex = u8;

/// The number of cells of the largest variant puzzle.
pub const CELL_LIMIT: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSet([u64; CELL_LIMIT / 64]);

impl CellSet {
    pub const EMPTY: CellSet = CellSet([0; _]);

    #[inline]
    pub fn contains(&self, cell: CellIndex) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: CellIndex) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: CellIndex) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |union, word| union | word) == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// Iterates in ascending order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = CellIndex> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let cell = index * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(cell as CellIndex)
        })
    }
}

macro_rules! implement_operator {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl $trait for CellSet {
            type Output = CellSet;

            #[inline]
            fn $method(self, other: CellSet) -> CellSet {
                CellSet(std::array::from_fn(|index| $combine(self.0[index], other.0[index])))
            }
        }
    };
}

implement_operator!(BitAnd, bitand, |a, b| a & b);
implement_operator!(BitOr, bitor, |a, b| a | b);
implement_operator!(Sub, sub, |a: u64, b: u64| a & !b);

impl FromIterator<CellIndex> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellIndex>>(cells: I) -> CellSet {
        let mut set = CellSet::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
