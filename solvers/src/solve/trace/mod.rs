//! The steps of a search, as [`Solver::trace`](super::Solver::trace) reports them.
//!
//! ```
//! use sudoku_solvers::solve::trace::Event;
//! use sudoku_solvers::solve::{Goal, Mrv, Solver};
//! use sudoku_solvers::{Deadline, Grid};
//!
//! let puzzle: Grid = ".2.4.4.221434321".parse()?;
//! let mut events = Vec::new();
//! Mrv.trace(&puzzle, Goal::AnySolution, &Deadline::never(), &mut |step| events.push(step.event))?;
//! assert!(matches!(events[..], [Event::Choice { options: 2, .. }, .., Event::Solution]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod observer;
#[cfg(feature = "formats")]
mod text;

pub(super) use observer::{Note, Observer, Tracer};

use crate::{Cell, Digit, House};

/// Is called with each step of a search, as it happens.
pub type Listener<'a> = &'a mut dyn FnMut(Step);

/// An event, and where it lies in the search tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The choices in force. A choice and its undoing do not count that choice itself.
    pub depth: usize,
    /// What happened.
    pub event: Event,
}

/// Something that a search does or finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// It tries one of several ways to meet a constraint. Each but the last counts as a guess.
    Choice {
        /// The cell that it fills.
        cell: Cell,
        /// The digit that it writes there.
        digit: Digit,
        /// The constraint that it branches on.
        constraint: Constraint,
        /// Which of the ways this is, from 1.
        option: usize,
        /// How many ways there are.
        options: usize,
    },
    /// It fills a cell because a constraint can be met in no other way: a naked or hidden single.
    Single {
        /// The cell that it fills.
        cell: Cell,
        /// The digit that it writes there.
        digit: Digit,
        /// The constraint that had one option left.
        constraint: Constraint,
    },
    /// It rules out a candidate. Those that a filled cell rules out of its peers are not reported.
    Elimination {
        /// The cell that loses a candidate.
        cell: Cell,
        /// The candidate.
        digit: Digit,
        /// Why it cannot be right.
        reason: Reason,
    },
    /// This constraint can no longer be met.
    DeadEnd(Constraint),
    /// It takes back the latest choice in force, and all that followed from it.
    Undo {
        /// The cell of that choice.
        cell: Cell,
        /// The digit of that choice.
        digit: Digit,
    },
    /// The grid is full.
    Solution,
}

/// Something that every solution does exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// This cell holds a digit.
    Cell(Cell),
    /// This house holds this digit.
    Digit(House, Digit),
}

/// Why a candidate cannot be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// The digit's places in this house all lie in one other house, which the cell is in too.
    LockedCandidates(House),
    /// Two other cells of this house have the same two candidates, and it is one of them.
    NakedPair(House),
    /// Two other digits have only the same two places in this house, and the cell is one of them.
    HiddenPair(House),
    /// The singles that follow from it lead to a dead end.
    Probing,
}
