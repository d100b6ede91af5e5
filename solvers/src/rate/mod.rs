//! The Sudoku Explainer Rating (SER), on the scale of Nicolas Juillerat's Sudoku Explainer 1.2.1.
//!
//! A puzzle is solved by always taking the easiest step available, and rated by its hardest step.
//! Which of two equal steps comes first changes the path and sometimes the rating, so the scan
//! orders and tie-breaks noted in these files are those of Sukaku Explainer, the reference,
//! when it is limited to the techniques of 1.2.1. Its default techniques are newer, and rate many
//! puzzles lower: see `docs/toolkit.md`.
//!
//! ```
//! use sudoku_solvers::{Deadline, Grid, Tier, rate};
//!
//! let line = ".2.............65...6..4..9....91.7596.7.52.4...2...6..47.2......3.16...15.......";
//! let puzzle: Grid = line.parse()?;
//! let rating = rate::rate(&puzzle, &Deadline::never())?;
//! assert_eq!(rating.er.to_string(), "7.1");
//! assert_eq!(rate::tier(&puzzle, &Deadline::never())?, Tier::Expert);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chains;
mod deduction;
mod family;
mod geometry;
mod hint;
mod marks;
mod path;
mod patterns;
mod rules;
mod ser;
mod step;
mod technique;
pub(crate) mod tier;
mod words;

use std::fmt;
use std::sync::LazyLock;

pub use deduction::{Chain, Inference};
pub use family::Family;
pub use hint::{Hint, HintError, Move, find_hints, hint};
pub use ser::{ParseSerError, Ser, ratings_of};
pub use step::Step;
pub use technique::{Argument, Nesting, Technique};

use self::path::Start;
use crate::solve::SolveError;
use crate::{AsPuzzle, Deadline, Grid, Shape, Tier, Unsupported};

/// How hard a puzzle is. `Display` writes `ER/EP/ED`, such as `7.2/1.2/1.2`.
///
/// A correct full grid needs no step: it is `0.0/0.0/0.0`, by [`Technique::AlreadySolved`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rating {
    /// The hardest step of all. This is the puzzle's SER.
    pub er: Ser,
    /// The hardest step up to the first placement.
    pub ep: Ser,
    /// The first step.
    pub ed: Ser,
    /// The technique of the hardest step.
    pub technique: Technique,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}/{}", self.er, self.ep, self.ed))
    }
}

/// Why a puzzle has no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RateError {
    /// The scale is for 9×9 puzzles alone.
    #[error("only 9×9 puzzles have a rating, and this one is {0}")]
    NotClassic(Shape),
    /// The scale has no techniques for the constraints of a variant.
    #[error("a rating does not take {}", .0.0)]
    Unsupported(#[from] Unsupported),
    /// The puzzle has two solutions or more.
    #[error("the puzzle has more than one solution")]
    Multiple,
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// The deadline passed.
    #[error("timed out; the rating is at least {at_least}")]
    TimedOut {
        /// The lower bound on ER that had been reached.
        at_least: Ser,
    },
    /// Not even the deepest nested chains make progress. No such puzzle without pencil marks is known.
    #[error("the puzzle is beyond every technique of the scale")]
    BeyondScale,
    /// The solver that checks uniqueness failed.
    #[error(transparent)]
    Solver(#[from] SolveError),
}

/// The path to a puzzle's rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Every step in order; after a time-out, those found until then.
    pub steps: Vec<Step>,
    /// What [`rate`] gives.
    pub rating: Result<Rating, RateError>,
}

impl Grid {
    /// This puzzle's rating, with no time limit. The hardest known puzzles take seconds.
    pub fn rate(&self) -> Result<Rating, RateError> {
        rate(self, &Deadline::never())
    }
}

/// Rates a `&Grid` or a `&Puzzle`. The eliminations of its pencil marks cost no step.
pub fn rate(puzzle: &dyn AsPuzzle, deadline: &Deadline) -> Result<Rating, RateError> {
    rate_from(Start::new(&puzzle.as_puzzle(), deadline)?, deadline, None)
}

fn rate_from(
    start: Start,
    deadline: &Deadline,
    steps: Option<&mut Vec<Step>>,
) -> Result<Rating, RateError> {
    path::follow(start, Ser::MAX, deadline, steps)?.ok_or(RateError::BeyondScale)
}

/// Rates `puzzle` as [`rate`] does, but stops with `None` as soon as ER is known to exceed `cap`.
pub fn rate_up_to(
    puzzle: &dyn AsPuzzle,
    cap: Ser,
    deadline: &Deadline,
) -> Result<Option<Rating>, RateError> {
    path::follow(Start::new(&puzzle.as_puzzle(), deadline)?, cap, deadline, None)
}

/// The tier of `puzzle`. This is far cheaper than [`rate`] for an expert puzzle.
pub fn tier(puzzle: &dyn AsPuzzle, deadline: &Deadline) -> Result<Tier, RateError> {
    static BELOW_EXPERT: LazyLock<Ser> = LazyLock::new(|| *ratings_of(Tier::Hard).end());
    let rating = rate_up_to(puzzle, *BELOW_EXPERT, deadline)?;
    Ok(rating.map_or(Tier::Expert, |rating| rating.er.tier()))
}

/// Rates `puzzle` as [`rate`] does, and puts each step into words.
pub fn explain(puzzle: &dyn AsPuzzle, deadline: &Deadline) -> Explanation {
    let (start, mut steps) = (Start::new(&puzzle.as_puzzle(), deadline), Vec::new());
    let rating = start.and_then(|start| rate_from(start, deadline, Some(&mut steps)));
    Explanation { steps, rating }
}
