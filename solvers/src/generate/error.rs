//! The error of a generator that is running.

use crate::Expired;
use crate::rate::RateError;
use crate::solve::SolveError;

/// Why generation stopped early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The deadline passed.
    #[error("timed out")]
    TimedOut,
    /// The solver failed.
    #[error(transparent)]
    Solver(#[from] SolveError),
    /// The rater failed.
    #[error(transparent)]
    Rater(RateError),
    /// This many random grids gave no variant puzzle.
    #[error(
        "none of {0} random grids gave a puzzle with every requested variant; request fewer variants or another size"
    )]
    RetryLimit(usize),
}

impl From<Expired> for GenerateError {
    fn from(_: Expired) -> GenerateError {
        GenerateError::TimedOut
    }
}

impl From<RateError> for GenerateError {
    fn from(error: RateError) -> GenerateError {
        match error {
            RateError::TimedOut { .. } => GenerateError::TimedOut,
            other => GenerateError::Rater(other),
        }
    }
}
