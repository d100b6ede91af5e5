//! The columns of a variant whose primitives are all houses.

use crate::variant::compile::compile_constraints;
use crate::{Cell, Digit, Puzzle};

/// A column for each cell, then one for each digit of each house.
pub struct VariantColumns {
    pub count: usize,
    /// For each cell, the column of the digit 1 in each of its houses.
    house_columns: Vec<Vec<usize>>,
}

impl VariantColumns {
    pub fn new(puzzle: &Puzzle) -> VariantColumns {
        let shape = puzzle.shape();
        let standard = puzzle.list_standard_houses().map(<[Cell]>::to_vec);
        let added = compile_constraints(puzzle).into_iter().map(|house| house.list_cells());
        let (mut count, mut house_columns) = (shape.area(), vec![Vec::new(); shape.area()]);
        for house in standard.chain(added) {
            house.iter().for_each(|cell| house_columns[cell.index()].push(count));
            count += shape.side();
        }
        VariantColumns { count, house_columns }
    }

    /// Returns the largest number of columns in a row.
    pub fn get_row_width(&self) -> usize {
        1 + self.house_columns.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Returns the columns that putting `digit` in `cell` covers, padded to `WIDTH`.
    pub fn get_row<const WIDTH: usize>(&self, cell: Cell, digit: Digit) -> [usize; WIDTH] {
        let houses = self.house_columns[cell.index()].iter().map(|first| first + digit.index());
        let mut columns = std::iter::once(cell.index()).chain(houses);
        std::array::from_fn(|_| columns.next().unwrap_or(self.count))
    }
}
