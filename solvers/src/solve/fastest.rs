//! The default solver, and the methods of [`Grid`] that call it.

use super::simd::{BEST, Threads};
use super::weighted::{QUICK_BUDGET, WeightedSearch};
use super::{
    Answers, Csp, Goal, Learning, Outcome, Report, SetupClock, SolveError, Solver, Verdict,
};
use crate::{AsPuzzle, Deadline, Feature, Grid, Puzzle, Shape};

/// The quickest solver for each size: [`Simd`](super::Simd) for 9×9. For the others, a short
/// search by [`Weighted`](super::Weighted), and [`Learning`] if that is not enough. For a
/// variant of any size, [`Csp`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Fastest;

impl Solver for Fastest {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        search_by_size(puzzle, goal, deadline, &Threads::new(1))
    }

    fn supported_features(&self) -> &'static [Feature] {
        Feature::ALL
    }

    fn search_batch(
        &self,
        puzzles: &[&Grid],
        goal: Goal,
        deadline: &dyn Fn() -> Deadline,
    ) -> Answers<Report> {
        BEST.reports(puzzles, |puzzle| self.search(puzzle, goal, &deadline()))
    }

    fn check_batch(&self, puzzles: &[&Grid], deadline: &dyn Fn() -> Deadline) -> Answers<Verdict> {
        BEST.verdicts(puzzles, |puzzle| self.check(puzzle, &deadline()))
    }

    fn prefers_batches(&self) -> bool {
        true
    }
}

/// [`Fastest`], which shares a long search of a 9×9 puzzle with pencil marks among threads.
///
/// Its reports are those of `Fastest`. Searches that run at the same time share the threads, so a
/// puzzle gets help only while some would be idle.
#[derive(Debug)]
pub struct ThreadedFastest(Threads);

impl ThreadedFastest {
    /// The solver for so many `threads`, those that call it included.
    pub fn new(threads: usize) -> ThreadedFastest {
        ThreadedFastest(Threads::new(threads))
    }
}

impl Solver for ThreadedFastest {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        search_by_size(puzzle, goal, deadline, &self.0)
    }

    fn supported_features(&self) -> &'static [Feature] {
        Feature::ALL
    }

    fn search_batch(
        &self,
        puzzles: &[&Grid],
        goal: Goal,
        deadline: &dyn Fn() -> Deadline,
    ) -> Answers<Report> {
        Fastest.search_batch(puzzles, goal, deadline)
    }

    fn check_batch(&self, puzzles: &[&Grid], deadline: &dyn Fn() -> Deadline) -> Answers<Verdict> {
        Fastest.check_batch(puzzles, deadline)
    }

    fn prefers_batches(&self) -> bool {
        true
    }
}

fn search_by_size(
    puzzle: &Puzzle,
    goal: Goal,
    deadline: &Deadline,
    threads: &Threads,
) -> Result<Report, SolveError> {
    if puzzle.is_variant() {
        return Ok(Report { setup: None, ..Csp.run_search(puzzle, goal, deadline)? });
    }
    if puzzle.shape() == Shape::CLASSIC {
        return BEST.search_on_threads(puzzle, goal, deadline, SetupClock::Off, threads);
    }
    let quick = WeightedSearch::report(puzzle, goal, QUICK_BUDGET, deadline, SetupClock::Off);
    if quick.outcome != Outcome::GaveUp {
        return Ok(quick);
    }
    let report = Learning.search(puzzle, goal, deadline)?;
    Ok(Report {
        guesses: [quick.guesses, report.guesses].into_iter().sum(),
        nodes: [quick.nodes, report.nodes].into_iter().sum(),
        setup: None,
        ..report
    })
}

impl Puzzle {
    /// A solution, if there is one. This is [`Fastest`] with no time limit.
    pub fn solve(&self) -> Option<Grid> {
        match self.search(Goal::AnySolution).outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// Whether there is one solution, several or none. This is [`Fastest`] with no time limit.
    pub fn check(&self) -> Verdict {
        self.search(Goal::Uniqueness).verdict()
    }

    fn search(&self, goal: Goal) -> Report {
        Fastest.search(self, goal, &Deadline::never()).expect("`Fastest` takes every grid")
    }
}

impl Grid {
    /// [`Puzzle::solve`] for the classic puzzle with these givens.
    pub fn solve(&self) -> Option<Grid> {
        self.as_puzzle().solve()
    }

    /// [`Puzzle::check`] for the classic puzzle with these givens.
    pub fn check(&self) -> Verdict {
        self.as_puzzle().check()
    }
}
