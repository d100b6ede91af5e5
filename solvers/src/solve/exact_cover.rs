//! The rules of Sudoku as constraints that must each be met exactly once.
//!
//! There is one for each cell (it holds a digit) and one for each house and digit (the house holds
//! that digit). Dancing links, the integer program and the formula all state this same model.

use super::trace::Constraint;
use crate::{Cell, Digit, Shape};

/// The number of constraints.
pub(super) fn constraints(shape: Shape) -> usize {
    4 * shape.area()
}

/// The number of those constraints that apply to `puzzle`. The constraints of the boxes are last.
#[cfg(any(feature = "ilp", feature = "sat"))]
pub(super) fn count_applicable(puzzle: &crate::Puzzle) -> usize {
    constraints(puzzle.shape()) - if puzzle.has_boxes() { 0 } else { puzzle.shape().area() }
}

/// Every digit in every cell.
#[cfg(any(feature = "ilp", feature = "sat"))]
pub(super) fn placements(shape: Shape) -> impl Iterator<Item = (Cell, Digit)> {
    shape.cells().flat_map(move |cell| shape.digits().iter().map(move |digit| (cell, digit)))
}

/// The four constraints that are met by putting `digit` in `cell`.
#[inline]
pub(super) fn met_by(shape: Shape, cell: Cell, digit: Digit) -> [usize; 4] {
    let houses = shape.layout().houses_of(cell);
    let [row, column, block] =
        houses.map(|house| shape.area() + house.index() * shape.side() + digit.index());
    [cell.index(), row, column, block]
}

/// What the constraint with this `number` asks for.
pub(super) fn meaning(shape: Shape, number: usize) -> Constraint {
    let Some(number) = number.checked_sub(shape.area()) else {
        return Constraint::Cell(Cell::new(number));
    };
    let house = shape.houses().nth(number / shape.side()).expect("there is such a constraint");
    Constraint::Digit(house, Digit::from_index(number % shape.side()))
}
