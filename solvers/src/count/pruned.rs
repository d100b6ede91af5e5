//! Enumerating above 9×9 or with pencil marks, where backtracking alone gets lost in subtrees that
//! have no solution.
//!
//! The fastest solver splits the puzzle into small parts that have solutions, and the sequential
//! enumerator visits those of each part.

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::parallel::is_small;
use super::sequential::{self, Job, Visitor};
use super::{Enumerator, Options};
use crate::solve::Parts;
use crate::{Deadline, Expired, Puzzle};

/// What [`Enumerator::for_each`] does, for which `Parallel` shares out the parts.
pub(super) fn for_each(
    enumerator: Enumerator,
    puzzle: &Puzzle,
    options: &Options,
    deadline: &Deadline,
    visit: impl Visitor,
) -> Result<u128, Expired> {
    let (job, mut parts) = (Job::new(options, deadline, visit), Parts::of(puzzle));
    let parts = std::iter::from_fn(|| {
        parts.next(|part, blanks| is_small(part, blanks, options.cutoff), &job.deadline).transpose()
    });
    let mut stopped = false;
    let parts = parts.map_while(|part| part.inspect_err(|Expired| stopped = true).ok());
    let enumerate = |part| sequential::enumerate(part, &job);
    let found: Result<u128, Expired> = match enumerator {
        Enumerator::Sequential => parts.map(enumerate).sum(),
        Enumerator::Parallel => parts.fuse().par_bridge().map(enumerate).sum(),
    };
    if stopped { job.stopped(found?) } else { found }
}
