//! A solver for grids of any size that branches where it has met the most conflicts.
//!
//! A sparse 16×16 or 25×25 puzzle defeats the rule "branch on the fewest options", which keeps
//! guessing far from the contradiction. Here each constraint gains weight whenever it is left with
//! no option, and the search branches on the one with the fewest options for its weight (dom/wdeg:
//! Boussemart, Hemery, Lecoutre and Sais, 2004).

mod search;

pub(crate) use search::{QUICK_BUDGET, SearchEnd, WeightedSearch};

use super::{Goal, Report, SetupClock, SolveError, Solver};
use crate::{Deadline, Feature, Puzzle};

/// Singles, conflict-weighted branching and restarts: quick on all but the hardest puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weighted;

impl Solver for Weighted {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        Ok(WeightedSearch::report(puzzle, goal, u64::MAX, deadline, SetupClock::start()))
    }

    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }
}
