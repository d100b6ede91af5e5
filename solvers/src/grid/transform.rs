//! The symmetries of Sudoku.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::constraint::ConstraintKind;
use super::{Cell, Digit, Feature, Grid, Puzzle, Shape, Unsupported};
use crate::support::random;

/// A relabelling of the digits and a rearrangement of the cells that turns every solution into a
/// solution, and so keeps a puzzle's logic and its number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transform {
    shape: Shape,
    /// Where each cell goes.
    cells: Vec<Cell>,
    /// What each digit becomes.
    digits: Vec<Digit>,
}

impl Transform {
    /// A uniformly random symmetry: it shuffles the digits, the bands, the stacks and the lines
    /// within each, and where the boxes are square it transposes half the time.
    pub fn random(shape: Shape, rng: &mut impl Rng) -> Transform {
        let rows = shuffled_lines(shape.side(), shape.box_rows(), rng);
        let columns = shuffled_lines(shape.side(), shape.box_columns(), rng);
        let transpose = shape.box_rows() == shape.box_columns() && rng.random();
        let destination = |cell| {
            let (row, column) = shape.position(cell);
            let (row, column) = (rows[row], columns[column]);
            if transpose { shape.cell(column, row) } else { shape.cell(row, column) }
        };
        Transform {
            cells: shape.cells().map(destination).collect(),
            ..Self::relabelling(shape, rng)
        }
    }

    /// A uniformly random relabelling of the digits, which moves no cell.
    pub fn relabelling(shape: Shape, rng: &mut impl Rng) -> Transform {
        let mut digits: Vec<Digit> = shape.digits().iter().collect();
        digits.shuffle(rng);
        Transform { shape, cells: shape.cells().collect(), digits }
    }

    /// The endless symmetries that `seed` gives to the puzzle with this `number` in a list.
    ///
    /// They do not depend on the other puzzles, so a list can be shuffled in any order or in parts.
    pub fn seeded(shape: Shape, seed: u64, number: u64) -> impl Iterator<Item = Transform> {
        let mut rng = random::seeded(seed, number);
        std::iter::repeat_with(move || Transform::random(shape, &mut rng))
    }

    /// The image of `grid`.
    ///
    /// # Panics
    /// If the transform was made for another shape.
    pub fn apply(&self, grid: &Grid) -> Grid {
        assert_eq!(grid.shape(), self.shape, "the transform was made for another shape");
        let mut image = Grid::empty(self.shape);
        for (cell, digit) in grid.givens() {
            image.set(self.cells[cell.index()], self.digits[digit.index()]);
        }
        image
    }

    /// The image of `puzzle`, with its pencil marks. It is an error if the puzzle has a constraint
    /// other than `NoBoxes`, since a symmetry need not preserve it.
    ///
    /// # Panics
    /// If the transform was made for another shape.
    pub fn apply_to_puzzle(&self, puzzle: &Puzzle) -> Result<Puzzle, Unsupported> {
        puzzle.require_features(&[
            Feature::PencilMarks,
            Feature::Constraint(ConstraintKind::NoBoxes),
        ])?;
        let mut image = puzzle.apply_constraints_to(self.apply(puzzle.givens()));
        for (cell, digit) in puzzle.eliminations() {
            image.eliminate(self.cells[cell.index()], self.digits[digit.index()]);
        }
        Ok(image)
    }
}

/// An order of `side` lines in which each run of `group` lines stays together.
fn shuffled_lines(side: usize, group: usize, rng: &mut impl Rng) -> Vec<usize> {
    let mut starts: Vec<usize> = (0..side).step_by(group).collect();
    starts.shuffle(rng);
    let mut lines: Vec<usize> = starts.into_iter().flat_map(|start| start..start + group).collect();
    lines.chunks_mut(group).for_each(|run| run.shuffle(rng));
    lines
}
