//! Errors and warnings that the user can do something about.

use std::fmt::Display;

use sudoku_solvers::formats::{Hint, ReadError};

/// What would mend a [`Problem`]. The command line and the page each have their own words for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    Resume,
    MoveBackAndResume,
    StartAfresh,
    OtherFolder,
    Measure,
    SameSample,
    RaiseTimeLimit,
    GroupByClues,
    ChooseRating,
    /// Read the file with another option.
    Reread(Hint),
}

/// The words for each remedy, or `None` if the user has no such choice.
pub type Advice = fn(Remedy) -> Option<String>;

/// A cause, in words that suit any interface.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Problem {
    pub cause: String,
    pub remedy: Option<Remedy>,
}

impl Problem {
    pub fn new(cause: impl Display, remedy: Remedy) -> Problem {
        Problem { cause: cause.to_string(), remedy: Some(remedy) }
    }

    /// The cause, followed by the `advice` on its remedy.
    pub fn describe(&self, advice: Advice) -> String {
        match self.remedy.clone().and_then(advice) {
            Some(advice) => format!("{}; {advice}", self.cause),
            None => self.cause.clone(),
        }
    }
}

impl From<String> for Problem {
    fn from(cause: String) -> Problem {
        Problem { cause, remedy: None }
    }
}

impl From<&ReadError> for Problem {
    fn from(error: &ReadError) -> Problem {
        Problem { cause: error.to_string(), remedy: error.hint().cloned().map(Remedy::Reread) }
    }
}

/// The whole chain of causes, with the remedy of the problem in it.
impl From<&anyhow::Error> for Problem {
    fn from(error: &anyhow::Error) -> Problem {
        let remedy = match error.downcast_ref::<ReadError>() {
            Some(unreadable) => Problem::from(unreadable).remedy,
            None => error.downcast_ref::<Problem>().and_then(|problem| problem.remedy.clone()),
        };
        Problem { cause: format!("{error:#}"), remedy }
    }
}
