//! The rules of Sudoku, checked without trusting any solver.

use super::constraint::Violation;
use super::{Cell, Digit, DigitSet, Grid, House, Shape};

/// Two cells of one house that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} and {} both hold {digit} in {}",
    shape.cell_name(cells[0]), shape.cell_name(cells[1]), shape.house_name(*house)
)]
pub struct Clash {
    /// The shape of the grid, which gives the cells their names.
    pub shape: Shape,
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
    /// The house that they share.
    pub house: House,
    /// The digit that both hold.
    pub digit: Digit,
}

/// Why a grid is not a solution of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The grid, then the puzzle, have these shapes.
    #[error("it is {0} but the puzzle is {1}")]
    Shape(Shape, Shape),
    /// A cell is still empty.
    #[error("{} is empty", .0.cell_name(*.1))]
    Empty(Shape, Cell),
    /// A cell differs from the puzzle's given.
    #[error("it changes the given in {}", .0.cell_name(*.1))]
    ChangedGiven(Shape, Cell),
    /// A cell holds a digit that the puzzle's pencil marks rule out.
    #[error("{2} is not a candidate of {cell}", cell = .0.cell_name(*.1))]
    Eliminated(Shape, Cell, Digit),
    /// A digit is repeated in a house.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// A constraint of a variant puzzle is violated.
    #[error(transparent)]
    Constraint(#[from] Violation),
}

impl Grid {
    /// Checks that no digit is repeated in a house. A grid that passes may still be unsolvable.
    pub fn validate(&self) -> Result<(), Clash> {
        self.validate_houses(true)
    }

    /// Same as [`validate`](Self::validate), but checks the boxes only if `has_boxes`.
    #[inline]
    pub(super) fn validate_houses(&self, has_boxes: bool) -> Result<(), Clash> {
        let layout = self.shape.layout();
        let mut seen = [DigitSet::EMPTY; 3 * Shape::MAX_SIDE];
        for (cell, digit) in self.givens() {
            for house in layout.houses_of(cell).into_iter().take(2 + usize::from(has_boxes)) {
                if seen[house.index()].contains(digit) {
                    let mut members = layout.cells_of(house).iter().copied();
                    let first = members.find(|&other| self.get(other) == Some(digit));
                    let cells = [first.unwrap_or(cell), cell];
                    return Err(Clash { shape: self.shape, cells, house, digit });
                }
                seen[house.index()].insert(digit);
            }
        }
        Ok(())
    }

    /// Checks that this grid is full, keeps the givens of `puzzle` and breaks no rule.
    pub fn solves(&self, puzzle: &Grid) -> Result<(), Flaw> {
        self.check_completes(puzzle)?;
        Ok(self.validate()?)
    }

    /// Checks that this grid is full and has the shape and the givens of `puzzle`.
    pub(super) fn check_completes(&self, puzzle: &Grid) -> Result<(), Flaw> {
        if self.shape != puzzle.shape {
            return Err(Flaw::Shape(self.shape, puzzle.shape));
        }
        if let Some(cell) = self.empty_cells().next() {
            return Err(Flaw::Empty(self.shape, cell));
        }
        if let Some((cell, _)) = puzzle.givens().find(|&(at, given)| self.get(at) != Some(given)) {
            return Err(Flaw::ChangedGiven(self.shape, cell));
        }
        Ok(())
    }
}
