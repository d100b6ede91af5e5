//! The error of a constraint or of its notation.

use super::model::{MAX_SIDE, MAX_TEXT_LENGTH};

/// Why constraints, or their text, make no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConstraintError {
    /// No supported constraint has this name.
    #[error("the constraint `{0}` is not supported")]
    Unknown(String),
    /// An argument is missing, malformed or out of range.
    #[error("invalid `{name}`: {reason}")]
    Invalid {
        /// The name of the constraint.
        name: &'static str,
        /// The problem, with the value.
        reason: String,
    },
    /// A variant cannot have this side.
    #[error("a variant puzzle must have a side from 4 to {MAX_SIDE}, found {0}")]
    Side(usize),
    /// A constraint string has this many bytes, which exceeds the limit.
    #[error("the constraint string has {0} bytes, and the limit is {MAX_TEXT_LENGTH}")]
    TooLong(usize),
    /// The text does not follow its notation.
    #[error("{0}")]
    Syntax(String),
}

impl ConstraintError {
    pub(crate) fn invalid(name: impl Into<&'static str>, reason: String) -> ConstraintError {
        ConstraintError::Invalid { name: name.into(), reason }
    }

    /// Escapes and truncates `text` from the input, for use in a message.
    pub(crate) fn excerpt(text: &str) -> String {
        let mut characters = text.chars();
        let prefix: String = characters.by_ref().take(40).flat_map(char::escape_debug).collect();
        if characters.next().is_some() { prefix + "…" } else { prefix }
    }
}
