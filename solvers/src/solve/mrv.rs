//! Backtracking on the most constrained cell.

use super::rules::{Rules, with_rules};
use super::trace::{Constraint, Listener, Note, Observer};
use super::{Goal, Report, SolveError, Solver, Stop, Tally};
use crate::grid::{Blank, PartialGrid};
use crate::{Deadline, DigitSet, Feature, Puzzle};

/// Backtracking with the minimum remaining values rule: fill the cell with the fewest candidates.
///
/// That one choice is all that separates it from [`Backtracking`](super::Backtracking). A tie goes
/// to the first in its list of blanks, whose order changes as each chosen blank is swapped forward.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mrv;

impl Solver for Mrv {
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
    let mut blanks = partial.blanks();
    with_rules!(puzzle, |rules| search(&mut partial, &mut blanks, rules, tally))
}

/// Tries each candidate of the most constrained blank, and under each fills the rest.
fn search(
    partial: &mut PartialGrid,
    blanks: &mut [Blank],
    rules: impl Rules,
    tally: &mut Tally<impl Observer>,
) -> Result<(), Stop> {
    if blanks.is_empty() {
        return tally.solution(partial.grid());
    }
    rules.check_deadline(tally.deadline())?;
    let get_candidates =
        |blank: Blank| rules.filter_in_grid(blank.cell, partial.candidates(blank), partial.grid());
    blanks.swap(0, find_min_candidates(blanks, get_candidates));
    let (blank, rest) = (blanks[0], &mut blanks[1..]);
    let mut untried = get_candidates(blank);
    tally.note(|| Note::Branch(Constraint::Cell(blank.cell), untried.len()));
    while let Some(digit) = untried.pop() {
        tally.attempt(!untried.is_empty())?;
        tally.note(|| Note::Try(blank.cell, digit));
        partial.place(blank, digit);
        search(partial, rest, rules, tally)?;
        partial.erase(blank, digit);
        tally.note(|| Note::Undo);
    }
    Ok(())
}

/// The index of the blank with the fewest candidates; the first of them if several tie.
///
/// The scan ends at a cell with one candidate or none, since placing it costs no guess.
#[inline]
pub(crate) fn fewest_candidates(partial: &PartialGrid, blanks: &[Blank]) -> usize {
    find_min_candidates(blanks, |blank| partial.candidates(blank))
}

#[inline]
fn find_min_candidates(blanks: &[Blank], get_candidates: impl Fn(Blank) -> DigitSet) -> usize {
    let (mut best, mut fewest) = (0, usize::MAX);
    for (index, &blank) in blanks.iter().enumerate() {
        let candidates = get_candidates(blank);
        if !candidates.has_several() {
            return index;
        }
        if candidates.len() < fewest {
            (best, fewest) = (index, candidates.len());
        }
    }
    best
}
