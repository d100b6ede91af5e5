//! Enumerating the solutions of a variant puzzle, by the search of the `csp` solver.

use rayon::prelude::*;

use super::sequential::{Job, Visitor};
use crate::solve::Partition;
use crate::{Expired, Puzzle};

/// The parts of a parallel enumeration. Their sizes vary, so there are many more than threads.
const MAX_PART_COUNT: usize = 256;

/// Passes every solution of `puzzle` to `job`, and returns how many it counted.
pub(super) fn enumerate(
    puzzle: &Puzzle,
    job: &Job<impl Visitor>,
    is_parallel: bool,
) -> Result<u128, Expired> {
    let is_parallel = is_parallel && rayon::current_num_threads() > 1;
    let partition = Partition::new(puzzle, if is_parallel { MAX_PART_COUNT } else { 1 });
    let count_part = |index| {
        let mut count = 0;
        let result =
            partition.enumerate_part(index, &job.deadline, |grid| job.record(grid, &mut count));
        result.map_or_else(|Expired| job.stopped(count), |()| Ok(count))
    };
    let indices = 0..partition.part_count();
    match is_parallel {
        true => indices.into_par_iter().with_max_len(1).map(count_part).sum(),
        false => indices.map(count_part).sum(),
    }
}
