//! A constraint solver for variant puzzles.
//!
//! - `problem`: turns the primitives into peers and propagators.
//! - `implied`: derives further constraints from unions of houses.
//! - `distinct`, `sets`, `linear` and `propagator`: the propagators. All of them report the digits that
//!   their cells must contain, which `store` removes from the common peers.
//! - `fixpoint`: schedules the propagators.
//! - `search`: branches on the cells of recent conflicts, after dom/wdeg (Boussemart, Hemery,
//!   Lecoutre and Sais, 2004).
//!
//! Implied sums, required digits and the partition of a sum into distinct cells are ideas that
//! Interactive Sudoku Solver also uses.

mod cell_set;
mod distinct;
mod fixpoint;
mod implied;
mod linear;
mod problem;
mod propagator;
mod search;
mod sets;
mod store;

use std::ops::ControlFlow;

use self::problem::Problem;
use self::search::Search;
use self::store::Domains;
use super::{Goal, Outcome, Report, SolveError, Solver, Stop, Tally};
use crate::variant::MAX_SIDE;
use crate::{Deadline, Expired, Feature, Grid, Puzzle};

/// Propagation over every kind of constraint, with implied sums and conflict-weighted branching.
///
/// It is deterministic, and takes sides up to 16.
#[derive(Clone, Copy, Debug, Default)]
pub struct Csp;

impl Solver for Csp {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        if puzzle.shape().side() > MAX_SIDE {
            return Err(SolveError::new(format!(
                "`csp` takes grids up to {MAX_SIDE}×{MAX_SIDE}, and this one is {}",
                puzzle.shape()
            )));
        }
        Ok(Tally::run(goal, deadline, |tally| {
            let problem = Problem::new(puzzle);
            let mut search = Search::new(&problem);
            let Some(root) = search.find_root() else { return Ok(()) };
            search.run(&root, tally, |tally, solution| tally.solution(solution))
        }))
    }

    fn supported_features(&self) -> &'static [Feature] {
        Feature::ALL
    }
}

/// The solutions of a variant puzzle, in disjoint parts that threads can enumerate independently.
pub(crate) struct Partition {
    problem: Problem,
    parts: Vec<Domains>,
}

impl Partition {
    /// Splits the solutions of `puzzle` into at most `max_part_count` parts.
    pub fn new(puzzle: &Puzzle, max_part_count: usize) -> Partition {
        let problem = Problem::new(puzzle);
        let mut search = Search::new(&problem);
        let parts = search.find_root().map_or(Vec::new(), |it| search.split(it, max_part_count));
        Partition { problem, parts }
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// Calls `visit` with each solution of the part at `index`, until it returns `Break`.
    pub fn enumerate_part(
        &self,
        index: usize,
        deadline: &Deadline,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Expired> {
        let report = Tally::run(Goal::Uniqueness, deadline, |tally| {
            Search::new(&self.problem).run(&self.parts[index], tally, |_, solution| {
                visit(solution).continue_value().ok_or(Stop::GoalMet)
            })
        });
        if report.outcome == Outcome::TimedOut { Err(Expired) } else { Ok(()) }
    }
}
