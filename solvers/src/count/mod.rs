//! Counting solutions.
//!
//! ```
//! use sudoku_solvers::count::{Method, Options, count};
//! use sudoku_solvers::{Deadline, Grid, Shape};
//!
//! let empty = Grid::empty(Shape::with_side(4)?);
//! let solutions = count(&empty, Method::Auto, &Options::default(), &Deadline::never())?;
//! assert_eq!(solutions, 288u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto;
mod bands;
mod enumerate;
mod options;
mod parallel;
mod progress;
mod pruned;
mod sequential;
mod stats;
mod variant;

use std::ops::ControlFlow;

pub use bands::estimated_cycles;
pub use num_bigint::BigUint;
pub use options::{CellOrder, Cutoff, Options};
pub use progress::Progress;
pub use stats::Stats;

use self::enumerate::Enumerator;
use self::progress::Listener;
use crate::{AsPuzzle, Deadline, Expired, Feature, Grid, Puzzle, Shape, Unsupported};

/// A way to count. On a variant, all but `Bands` enumerate by the search of
/// [`Csp`](crate::solve::Csp), and use only the limit of the [`Options`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Whichever is quickest for the board, on the current rayon pool.
    #[default]
    Auto,
    /// Visit every solution on one thread.
    Sequential,
    /// Visit every solution on the current rayon pool.
    Parallel,
    /// Multiply and add the bands' numbers of fillings, on the current rayon pool. Only for 9×9,
    /// without pencil marks or constraints.
    Bands,
}

impl Method {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["auto", "sequential", "parallel", "bands"][self as usize]
    }
}

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    /// The deadline passed.
    #[error(transparent)]
    TimedOut(#[from] Expired),
    /// [`Method::Bands`] was asked to count a grid of another size.
    #[error("the bands method counts only 9×9 grids, and this one is {0}")]
    NotClassic(Shape),
    /// [`Method::Bands`] was asked to count a puzzle with pencil marks.
    #[error("the bands method does not take pencil marks")]
    HasMarks,
    /// [`Method::Bands`] was asked to count a variant.
    #[error("the bands method does not take {}", .0.0)]
    Unsupported(#[from] Unsupported),
}

impl Puzzle {
    /// The exact number of solutions. This is [`Method::Auto`] with no time limit. A sparse grid
    /// above 9×9 has too many to count: give [`count`] a limit or a deadline instead.
    pub fn count_solutions(&self) -> BigUint {
        let solutions = auto::count(self, &Options::default(), &Deadline::never(), None);
        solutions.expect("there is no deadline").into()
    }
}

impl Grid {
    /// [`Puzzle::count_solutions`] for the classic puzzle with these givens.
    pub fn count_solutions(&self) -> BigUint {
        self.as_puzzle().count_solutions()
    }
}

/// The exact number of solutions of `puzzle`, or [`Options::limit`] if that is smaller.
///
/// It takes a `&Grid` or a `&Puzzle`. A puzzle whose givens clash has none.
pub fn count(
    puzzle: &dyn AsPuzzle,
    method: Method,
    options: &Options,
    deadline: &Deadline,
) -> Result<BigUint, CountError> {
    run(&puzzle.as_puzzle(), method, options, deadline, None)
}

/// The same as [`count`], calling `progress` now and then from the threads that do the work.
pub fn count_with_progress(
    puzzle: &dyn AsPuzzle,
    method: Method,
    options: &Options,
    deadline: &Deadline,
    progress: impl Fn(Progress) + Sync,
) -> Result<BigUint, CountError> {
    run(&puzzle.as_puzzle(), method, options, deadline, Some(&progress))
}

/// Calls `visit` once with each solution, in a fixed order, and returns the number of calls. A
/// `Break` ends the search. It is quick on unsolvable and on large boards too.
pub fn for_each(
    puzzle: &dyn AsPuzzle,
    options: &Options,
    deadline: &Deadline,
    visit: impl Fn(&Grid) -> ControlFlow<()> + Sync,
) -> Result<u128, Expired> {
    auto::enumerate(Enumerator::Sequential, &puzzle.as_puzzle(), options, deadline, visit)
}

impl Method {
    /// [`for_each`] by this method.
    ///
    /// Under `Parallel` the solutions come in no fixed order, and other threads may each visit a
    /// few more after a `Break`. `Bands` never sees a solution, so here it means `Auto`.
    pub fn for_each(
        self,
        puzzle: &dyn AsPuzzle,
        options: &Options,
        deadline: &Deadline,
        visit: impl Fn(&Grid) -> ControlFlow<()> + Sync,
    ) -> Result<u128, Expired> {
        match self {
            Method::Sequential => {
                Enumerator::Sequential.for_each(&puzzle.as_puzzle(), options, deadline, visit)
            }
            Method::Parallel => {
                Enumerator::Parallel.for_each(&puzzle.as_puzzle(), options, deadline, visit)
            }
            Method::Auto | Method::Bands => for_each(puzzle, options, deadline, visit),
        }
    }
}

fn run(
    puzzle: &Puzzle,
    method: Method,
    options: &Options,
    deadline: &Deadline,
    listener: Listener,
) -> Result<BigUint, CountError> {
    let enumerate = |by: Enumerator| match listener {
        Some(listener) => by.for_each(puzzle, options, deadline, progress::reporter(listener)),
        None => by.for_each(puzzle, options, deadline, |_: &Grid| ControlFlow::Continue(())),
    };
    let solutions = match method {
        Method::Auto => auto::count(puzzle, options, deadline, listener)?,
        Method::Sequential => enumerate(Enumerator::Sequential)?,
        Method::Parallel => enumerate(Enumerator::Parallel)?,
        Method::Bands => bands::count(
            puzzle.require_classic().map_err(|error| match error.0 {
                Feature::PencilMarks => CountError::HasMarks,
                _ => error.into(),
            })?,
            options.limit,
            deadline,
            listener,
        )?,
    };
    Ok(solutions.into())
}
