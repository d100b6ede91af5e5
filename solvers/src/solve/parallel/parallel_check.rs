//! A sequential search whose row, column and box checks are three parallel tasks.

use super::workers::Workers;
use crate::grid::{Blank, PartialGrid};
use crate::solve::{Goal, Report, SolveError, Solver, Stop, Tally};
use crate::{Deadline, DigitSet, Feature, Puzzle};

/// Backtracking that asks a cell's row, column and box in parallel which digits they allow.
///
/// It visits the same nodes as [`Backtracking`](crate::solve::Backtracking) at any thread count.
/// A check costs far less than handing it to a thread, so the tasks are too small to pay.
#[derive(Debug)]
pub struct ParallelCheck(Workers);

impl ParallelCheck {
    /// The solver, with a pool of `threads` threads. Three at most find work at once.
    pub fn new(threads: usize) -> Result<ParallelCheck, SolveError> {
        Workers::start("parallel-check", threads).map(ParallelCheck)
    }
}

impl Solver for ParallelCheck {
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

fn search(_: &rayon::ThreadPool, puzzle: &Puzzle, goal: Goal, deadline: &Deadline) -> Report {
    Tally::run(goal, deadline, |tally| {
        let Some(mut partial) = PartialGrid::new(puzzle) else { return Ok(()) };
        let blanks = partial.blanks();
        fill(&mut partial, &blanks, tally)
    })
}

/// Tries each candidate of the first blank, and fills the other blanks under it.
fn fill(partial: &mut PartialGrid, blanks: &[Blank], tally: &mut Tally) -> Result<(), Stop> {
    let Some((&blank, rest)) = blanks.split_first() else { return tally.solution(partial.grid()) };
    let mut untried = candidates(partial, blank);
    while let Some(digit) = untried.pop() {
        tally.attempt(!untried.is_empty())?;
        partial.place(blank, digit);
        fill(partial, rest, tally)?;
        partial.erase(blank, digit);
    }
    Ok(())
}

/// The digits that pass all three checks, each of which is a task that another thread may take.
fn candidates(partial: &PartialGrid, blank: Blank) -> DigitSet {
    // With the same house three times, the candidates are the digits that it lacks.
    let check = |house| move || partial.candidates(Blank { houses: [house; 3], ..blank });
    let [row, column, block] = blank.houses.map(check);
    let (row, (column, block)) = rayon::join(row, || rayon::join(column, block));
    row & column & block
}
