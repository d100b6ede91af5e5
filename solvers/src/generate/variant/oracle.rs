//! Solver calls with a work limit, which makes their results independent of the machine.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::generate::error::GenerateError;
use crate::solve::{Csp, Goal, Outcome, Report, Solver, Verdict};
use crate::variant::Constraint;
use crate::{Cell, Deadline, Grid, Puzzle};

/// Runs [`Csp`] for at most `work_limit` of its deadline checks. It makes one after each 1,024
/// nodes and after each 1,024 propagator runs.
#[derive(Clone, Copy)]
pub struct Oracle<'a> {
    pub deadline: &'a Deadline,
    pub work_limit: u32,
}

impl Oracle<'_> {
    /// Returns the outcome of a search for one solution. It is `TimedOut` at the work limit.
    pub fn solve(self, puzzle: &Puzzle) -> Result<Outcome, GenerateError> {
        Ok(self.search(puzzle, Goal::AnySolution)?.outcome)
    }

    /// Returns whether the puzzle is proved unique within the work limit.
    pub fn proves_unique(
        self,
        givens: &Grid,
        constraints: &[Constraint],
    ) -> Result<bool, GenerateError> {
        let report = self.search(&build_puzzle(givens, constraints), Goal::Uniqueness)?;
        Ok(report.verdict() == Verdict::Unique)
    }

    /// Returns a random solution of `puzzle`, which has no givens, starting from one `solution`.
    ///
    /// Each cell in random order takes the first digit, in random order, that leaves a solution.
    /// Below the work limit, the result does not depend on which solutions the solver prefers.
    pub fn randomize_solution(
        self,
        puzzle: &Puzzle,
        mut solution: Grid,
        rng: &mut impl Rng,
    ) -> Result<Grid, GenerateError> {
        let shape = puzzle.shape();
        let mut cells = Vec::from_iter(shape.cells());
        let (mut digits, mut givens) = (Vec::from_iter(shape.digits().iter()), Grid::empty(shape));
        cells.shuffle(rng);
        for cell in cells {
            digits.shuffle(rng);
            for &digit in &digits {
                givens.set(cell, digit);
                if solution.get(cell) == Some(digit) {
                    break;
                }
                if puzzle.find_clash(&givens).is_none()
                    && let Outcome::Solved(other) =
                        self.solve(&puzzle.with_givens(givens.clone()))?
                {
                    solution = other;
                    break;
                }
            }
        }
        Ok(solution)
    }

    fn search(self, puzzle: &Puzzle, goal: Goal) -> Result<Report, GenerateError> {
        let report = Csp.search(puzzle, goal, &self.deadline.with_check_limit(self.work_limit))?;
        self.deadline.check()?;
        Ok(report)
    }
}

/// Returns the puzzle of `givens` and generated `constraints`.
pub fn build_puzzle(givens: &Grid, constraints: &[Constraint]) -> Puzzle {
    let puzzle = Puzzle::from(givens.clone()).with_constraints(constraints.to_vec());
    puzzle.expect("generated constraints fit the grid")
}

/// Returns the values of `cells` in `solution`.
pub fn list_values(solution: &Grid, cells: &[Cell]) -> Vec<i32> {
    cells.iter().map(|cell| solution.values()[cell.index()].into()).collect()
}
