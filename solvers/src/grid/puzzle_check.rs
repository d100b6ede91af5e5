//! The checks of a puzzle's givens and of a proposed solution.

use super::constraint::find_violation;
use super::{Cell, Clash, Digit, Flaw, Grid, Puzzle};

impl Puzzle {
    /// Checks that no given is repeated in a row, a column or, if the puzzle has them, a box.
    pub fn validate(&self) -> Result<(), Clash> {
        self.find_clash(self.givens()).map_or(Ok(()), Err)
    }

    /// Checks that `grid` is full, agrees with the givens and the pencil marks, has no clash and
    /// satisfies every constraint.
    pub fn check_solution(&self, grid: &Grid) -> Result<(), Flaw> {
        grid.check_completes(self.givens())?;
        self.find_clash(grid).map_or(Ok(()), Err)?;
        self.find_eliminated_digit(grid).or_else(|| self.find_violation(grid)).map_or(Ok(()), Err)
    }

    /// Returns the first clash of `grid` in this puzzle's rows, columns and boxes.
    pub(crate) fn find_clash(&self, grid: &Grid) -> Option<Clash> {
        grid.validate_houses(self.has_boxes()).err()
    }

    /// Returns the first constraint that the filled cells of `grid`, which has this shape, violate.
    pub(crate) fn find_violation(&self, grid: &Grid) -> Option<Flaw> {
        find_violation(self.constraints(), grid).map(Flaw::Constraint)
    }

    /// Returns the first cell of `grid`, which has this shape, whose digit is not a candidate.
    pub(crate) fn find_eliminated_digit(&self, grid: &Grid) -> Option<Flaw> {
        let is_used = |&(cell, digit): &(Cell, Digit)| grid.get(cell) == Some(digit);
        let (cell, digit) = self.eliminations().find(is_used)?;
        Some(Flaw::Eliminated(self.shape(), cell, digit))
    }
}
