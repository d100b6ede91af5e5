//! Visiting every solution, on one thread or on many.

use super::sequential::{self, Job, Visitor};
use super::{Options, parallel, variant};
use crate::grid::PartialGrid;
use crate::{Deadline, Expired, Puzzle};

/// A search that visits every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Enumerator {
    /// Iterative backtracking on one thread.
    Sequential,
    /// Fork/join on the current rayon pool, with sequential search below the cut-off.
    Parallel,
}

impl Enumerator {
    /// Calls `visit` once with each solution, and returns the number of calls.
    pub(super) fn for_each(
        self,
        puzzle: &Puzzle,
        options: &Options,
        deadline: &Deadline,
        visit: impl Visitor,
    ) -> Result<u128, Expired> {
        if options.limit == Some(0) {
            return Ok(0);
        }
        let job = Job::new(options, deadline, visit);
        if puzzle.is_variant() {
            return variant::enumerate(puzzle, &job, self == Enumerator::Parallel);
        }
        let Some(partial) = PartialGrid::new(puzzle) else { return Ok(0) };
        match self {
            Enumerator::Sequential => sequential::enumerate(partial, &job),
            Enumerator::Parallel => parallel::enumerate(partial, &job, 0),
        }
    }
}
