//! Depth-first search: the first empty cell, its digits in order.

use super::rules::{Rules, with_rules};
use super::trace::{Constraint, Listener, Note, Observer};
use super::{Goal, Report, SolveError, Solver, Stop, Tally};
use crate::grid::{Blank, PartialGrid};
use crate::{Deadline, Feature, Puzzle};

/// Classic backtracking. It fills the cells in reading order and infers nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backtracking;

impl Solver for Backtracking {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        Ok(Tally::run(goal, deadline, |tally| start(puzzle, tally)))
    }

    fn supported_features(&self) -> &'static [Feature] {
        Feature::ALL
    }

    fn run_trace(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
        listener: Listener,
    ) -> Result<Report, SolveError> {
        Ok(Tally::trace(puzzle, goal, deadline, listener, |tally| start(puzzle, tally)))
    }
}

fn start(puzzle: &Puzzle, tally: &mut Tally<impl Observer>) -> Result<(), Stop> {
    let Some(mut partial) = PartialGrid::new(puzzle) else { return Ok(()) };
    let blanks = partial.blanks();
    with_rules!(puzzle, |rules| backtrack(&mut partial, &blanks, rules, tally))
}

/// Tries each candidate of the first blank, and under each fills the rest.
fn backtrack(
    partial: &mut PartialGrid,
    blanks: &[Blank],
    rules: impl Rules,
    tally: &mut Tally<impl Observer>,
) -> Result<(), Stop> {
    let Some((&blank, rest)) = blanks.split_first() else { return tally.solution(partial.grid()) };
    rules.check_deadline(tally.deadline())?;
    let mut untried = rules.filter_in_grid(blank.cell, partial.candidates(blank), partial.grid());
    tally.note(|| Note::Branch(Constraint::Cell(blank.cell), untried.len()));
    while let Some(digit) = untried.pop() {
        tally.attempt(!untried.is_empty())?;
        tally.note(|| Note::Try(blank.cell, digit));
        partial.place(blank, digit);
        backtrack(partial, rest, rules, tally)?;
        partial.erase(blank, digit);
        tally.note(|| Note::Undo);
    }
    Ok(())
}
