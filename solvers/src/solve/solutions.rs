//! Splitting a puzzle into parts that have solutions, and the iterator over those solutions.

use super::mrv::fewest_candidates;
use super::{Fastest, Goal, Outcome, Solver};
use crate::grid::{Blank, PartialGrid};
use crate::{Deadline, Expired, Grid, Puzzle};

/// What is left of a puzzle's solutions, as puzzles that have none in common.
///
/// It splits a puzzle on a cell only if the fastest solver finds several solutions, so it never
/// explores a subtree that has none.
#[derive(Clone, Debug)]
pub(crate) struct Parts {
    /// The givens of each part.
    open: Vec<Grid>,
    /// The puzzle that the parts add givens to.
    whole: Puzzle,
}

impl Parts {
    pub fn of(puzzle: &Puzzle) -> Parts {
        Parts { open: vec![puzzle.givens().clone()], whole: puzzle.clone() }
    }

    /// Takes out a part that has a solution, and is either full or `is_small`.
    pub fn next(
        &mut self,
        is_small: impl Fn(&PartialGrid, &[Blank]) -> bool,
        deadline: &Deadline,
    ) -> Result<Option<PartialGrid>, Expired> {
        while let Some(givens) = self.open.pop() {
            deadline.check()?;
            let puzzle = &self.whole.with_givens(givens);
            let report = Fastest.search(puzzle, Goal::Uniqueness, deadline);
            let report = report.expect("`Fastest` takes every grid");
            let solution = match report.outcome {
                Outcome::Solved(solution) if report.found_second => solution,
                Outcome::Solved(solution) => return Ok(Some(PartialGrid::full(solution))),
                Outcome::Unsolvable => continue,
                Outcome::TimedOut | Outcome::GaveUp => return Err(Expired),
            };
            // Follow that solution, and leave each other candidate on the way for later.
            let mut part = PartialGrid::new(puzzle).expect("a solvable puzzle has no clash");
            let mut blanks = part.blanks();
            while !blanks.is_empty() && !is_small(&part, &blanks) {
                let blank = blanks.swap_remove(fewest_candidates(&part, &blanks));
                let known = solution.get(blank.cell).expect("a solution is full");
                for other in part.candidates(blank).iter().filter(|&digit| digit != known) {
                    let mut rest = part.grid().clone();
                    rest.set(blank.cell, other);
                    self.open.push(rest);
                }
                part.place(blank, known);
            }
            return Ok(Some(part));
        }
        Ok(None)
    }
}

/// The iterator of [`Puzzle::solutions`].
#[derive(Clone, Debug)]
pub struct Solutions(Parts);

impl Puzzle {
    /// Every solution, once each, found on demand. To visit millions,
    /// [`count::for_each`](crate::count::for_each) is faster.
    pub fn solutions(&self) -> Solutions {
        Solutions(Parts::of(self))
    }
}

impl Grid {
    /// [`Puzzle::solutions`] for the classic puzzle with these givens.
    pub fn solutions(&self) -> Solutions {
        Puzzle::from(self.clone()).solutions()
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        let part = self.0.next(|_, _| false, &Deadline::never()).expect("there is no deadline");
        part.map(|full| full.grid().clone())
    }
}
