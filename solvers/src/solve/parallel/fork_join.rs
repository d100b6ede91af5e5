//! Fork on a cell's candidates, and cancel the other branches once one succeeds.

use rayon::ThreadPool;
use rayon::prelude::*;

use super::branch::Branch;
use super::shared_tally::SharedTally;
use super::workers::Workers;
use crate::solve::{Goal, Report, SolveError, Solver, Stop};
use crate::{Deadline, Feature, Puzzle};

/// Backtracking on rayon's work-stealing pool.
///
/// An idle thread steals the oldest fork, which lies nearest the root and far from where a
/// sequential search would look next. So the threads may visit many more nodes than
/// [`Backtracking`](crate::solve::Backtracking), or with luck many fewer.
#[derive(Debug)]
pub struct ForkJoin(Workers);

impl ForkJoin {
    /// The solver, with a pool of `threads` threads.
    pub fn new(threads: usize) -> Result<ForkJoin, SolveError> {
        Workers::start("fork-join", threads).map(ForkJoin)
    }
}

impl Solver for ForkJoin {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        Ok(self.0.run(search, puzzle, goal, deadline))
    }

    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }
}

fn search(pool: &ThreadPool, puzzle: &Puzzle, goal: Goal, deadline: &Deadline) -> Report {
    Branch::search(puzzle, goal, deadline, |root, tally| explore(pool, root, tally))
}

/// Searches `branch`, forking whenever this thread has nothing left for another to steal.
///
/// That needs no cut-off depth, which would suit some puzzles and not others.
fn explore(pool: &ThreadPool, mut branch: Branch, tally: &SharedTally) -> Result<(), Stop> {
    // Once any thread meets the goal, `advance` fails in all of them: that is the cancellation.
    while branch.advance(tally)? {
        if pool.current_thread_has_pending_tasks() == Some(true) {
            continue;
        }
        let mut forks = branch.split();
        if !forks.is_empty() {
            forks.insert(0, branch);
            let tasks = forks.into_par_iter().with_max_len(1);
            return tasks.try_for_each(|fork| explore(pool, fork, tally));
        }
    }
    Ok(())
}
