//! A conflict-driven solver for hard puzzles above 9×9, specialised to exactly-one constraints.
//!
//! It follows the plan of a SAT solver, but only ever decides to place a digit, and what it learns
//! are *nogoods*: sets of placements that cannot all be made. `problem` numbers what singles leave
//! open, `state` propagates, `analysis` learns from a conflict, `beliefs` estimates which
//! candidates are right, and `search` decides. No result depends on the clock or on the CPU.

mod analysis;
mod beliefs;
mod problem;
mod search;
mod state;

use std::thread;

pub(super) use search::LearningSearch;

use super::cover::Cover;
use super::{Goal, Outcome, Report, SetupClock, SolveError, Solver};
use crate::{CancelFlag, Deadline, Feature, Puzzle};

/// Nogood learning with look-ahead, guided by belief propagation.
///
/// Its guesses include the placements that it only tries out, and its nodes are those and the
/// conflicts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Learning;

impl Solver for Learning {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        Ok(report(puzzle, goal, 0, deadline, SetupClock::start()))
    }

    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }
}

/// A race of differently seeded [`Learning`] searches, one on each thread.
///
/// Which of several solutions it gives depends on the winner.
#[derive(Clone, Copy, Debug)]
pub struct Portfolio {
    threads: usize,
}

impl Portfolio {
    /// A race among this many `threads`, which must be at least one.
    pub fn new(threads: usize) -> Result<Portfolio, SolveError> {
        let none = || SolveError::new("`portfolio` needs at least one thread");
        (threads > 0).then_some(Portfolio { threads }).ok_or_else(none)
    }
}

impl Solver for Portfolio {
    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }

    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        let setup = SetupClock::start();
        let ended = &CancelFlag::default();
        let deadline = &deadline.clone().or_when(ended);
        let reports = thread::scope(|scope| {
            let start = |seed| {
                let racer = thread::Builder::new().spawn_scoped(scope, move || {
                    let report = report(puzzle, goal, seed, deadline, setup);
                    ended.raise();
                    report
                });
                racer.map_err(|error| {
                    ended.raise();
                    SolveError::ours(format!("`portfolio` cannot start its threads: {error}"))
                })
            };
            let racers: Vec<_> = (0..self.threads as u64).map(start).collect::<Result<_, _>>()?;
            let reports =
                racers.into_iter().map(|racer| racer.join().expect("a search does not panic"));
            Ok::<_, SolveError>(reports.collect::<Vec<Report>>())
        })?;
        let winner = reports.iter().find(|report| report.outcome != Outcome::TimedOut);
        Ok(Report {
            guesses: reports.iter().map(|report| report.guesses).sum(),
            nodes: reports.iter().map(|report| report.nodes).sum(),
            ..winner.unwrap_or(&reports[0]).clone()
        })
    }
}

fn report(
    puzzle: &Puzzle,
    goal: Goal,
    seed: u64,
    deadline: &Deadline,
    mut setup: SetupClock,
) -> Report {
    let cover = Cover::of(puzzle.shape());
    let Ok(root) = cover.options_of(puzzle) else {
        return Report {
            guesses: Some(0),
            nodes: Some(0),
            setup: setup.read(),
            ..Report::of(Outcome::Unsolvable)
        };
    };
    let mut search = LearningSearch::new(cover, &root, seed);
    setup.stop();
    let report = match search.next_solution(deadline) {
        first @ Outcome::Solved(_) if goal == Goal::Uniqueness => {
            Report::of_two(first, &search.next_solution(deadline))
        }
        first => Report::of(first),
    };
    Report {
        guesses: Some(search.guesses),
        nodes: Some(search.guesses + search.conflicts),
        setup: setup.read(),
        ..report
    }
}
