//! Picking the quickest way to count a board, or to visit its solutions.
//!
//! How many solutions a board has cannot be told from its clues, so the methods are tried in
//! order, the cheapest to start first. Each gets about as long as the next one needs at the least.

use std::ops::ControlFlow;

use super::bands::Plan;
use super::progress::{self, Listener, Progress};
use super::sequential::Visitor;
use super::{Enumerator, Options, pruned};
use crate::grid::{Blank, PartialGrid};
use crate::solve::{Fastest, Goal, Outcome, Simd, Solver};
use crate::{Deadline, Expired, Grid, Puzzle, Shape};

/// Up to this side, backtracking soon leaves a subtree that has no solution.
const LARGEST_BACKTRACKING_SIDE: usize = 9;

/// The vector solver gets this many guesses first. They take about as long as the quickest count
/// by the bands method.
const SHORT_TRY: u64 = 1024;

/// Roughly what the vector solver spends on a guess. Among many solutions, each guess finds one.
const CYCLES_PER_GUESS: u64 = 400;

/// The number of solutions, or the limit in `options` if that is smaller.
pub(super) fn count(
    puzzle: &Puzzle,
    options: &Options,
    deadline: &Deadline,
    listener: Listener,
) -> Result<u128, Expired> {
    let limit = options.limit.unwrap_or(u64::MAX);
    let classic = marks_add_nothing(puzzle).then(|| Puzzle::from(puzzle.givens().clone()));
    let puzzle = classic.as_ref().unwrap_or(puzzle);
    if (puzzle.shape() != Shape::CLASSIC || puzzle.is_variant()) && limit > 2 {
        let by = Enumerator::Parallel;
        return match listener {
            Some(listener) => {
                enumerate(by, puzzle, options, deadline, progress::reporter(listener))
            }
            None => enumerate(by, puzzle, options, deadline, |_: &Grid| ControlFlow::Continue(())),
        };
    }
    if let Some(solutions) = count_up_to_two(puzzle, limit, deadline)? {
        return Ok(solutions.into());
    }
    let Some(puzzle) = puzzle.as_classic() else {
        let report = |found| listener.into_iter().for_each(|tell| tell(Progress::Solutions(found)));
        return Simd.count_with_marks(puzzle, limit, deadline, &report).map(u128::from);
    };
    if let Some(solutions) = Simd.count(puzzle, limit, SHORT_TRY, deadline)? {
        return Ok(solutions.into());
    }
    let Some(plan) = Plan::new(puzzle) else { return Ok(0) };
    // Even under a limit, the bands method has to finish a batch.
    let one_batch = plan.batch_cycles / CYCLES_PER_GUESS;
    if limit < one_batch
        && let Some(solutions) = Simd.count(puzzle, limit, one_batch, deadline)?
    {
        return Ok(solutions.into());
    }
    plan.count(options.limit, deadline, listener)
}

/// Whether `puzzle` has no constraints, and has pencil marks but only for digits that its givens rule out anyway.
fn marks_add_nothing(puzzle: &Puzzle) -> bool {
    puzzle.has_marks()
        && !puzzle.is_variant()
        && PartialGrid::new(puzzle.givens()).is_none_or(|plain| {
            let is_kept = |&blank: &Blank| {
                (plain.candidates(blank) - puzzle.candidates(blank.cell)).is_empty()
            };
            plain.blanks().iter().all(is_kept)
        })
}

/// What the enumerator `by` does, but quick on unsolvable boards and on large ones too.
pub(super) fn enumerate(
    by: Enumerator,
    puzzle: &Puzzle,
    options: &Options,
    deadline: &Deadline,
    visit: impl Visitor,
) -> Result<u128, Expired> {
    if options.limit == Some(0) {
        Ok(0)
    } else if puzzle.is_variant() {
        by.for_each(puzzle, options, deadline, visit)
    } else if puzzle.shape().side() > LARGEST_BACKTRACKING_SIDE || puzzle.has_marks() {
        pruned::for_each(by, puzzle, options, deadline, visit)
    } else if count_up_to_two(puzzle, 1, deadline)? == Some(0) {
        // An enumerator can take minutes to find that out.
        Ok(0)
    } else {
        by.for_each(puzzle, options, deadline, visit)
    }
}

/// The count, if a solver that stops at the second solution is enough to find it.
fn count_up_to_two(
    puzzle: &Puzzle,
    limit: u64,
    deadline: &Deadline,
) -> Result<Option<u64>, Expired> {
    let goal = match limit {
        0 => return Ok(Some(0)),
        1 => Goal::AnySolution,
        _ => Goal::Uniqueness,
    };
    let report = Fastest.search(puzzle, goal, deadline).expect("`Fastest` takes every grid");
    match report.outcome {
        Outcome::TimedOut | Outcome::GaveUp => Err(Expired),
        Outcome::Unsolvable => Ok(Some(0)),
        Outcome::Solved(_) if report.found_second => Ok((limit <= 2).then_some(limit)),
        Outcome::Solved(_) => Ok(Some(1)),
    }
}
