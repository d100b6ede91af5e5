//! The reader's error: its cause, its location, and the option that may resolve it.

use crate::Shape;
use crate::variant::ConstraintError;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// An invalid record, or the reason why a file cannot be read any further.
///
/// It prints as `file:line: cause`, or as `file: cause` if it does not concern one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {problem}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct ReadError {
    file: String,
    line: Option<u64>,
    problem: String,
    hint: Option<Hint>,
    is_fatal: bool,
}

/// The change to the [`ReadOptions`](super::ReadOptions) that may resolve a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Set `puzzle_column`.
    PuzzleColumn,
    /// Set `solution_column`.
    SolutionColumn,
    /// Set `symbols`, if the file has an alphabet of its own.
    Symbols,
    /// Set `symbols` to this alphabet, if `0` is a digit.
    SymbolsFromZero(&'static str),
    /// Set `shape` to this one, under which the digits do not clash.
    Shape(Shape),
    /// Set `shape` to 4x4 boxes for one puzzle, or to 2x2 boxes for sixteen.
    OneOrSixteen,
    /// Change `shape` or `symbols`, which disagree with the file or with each other.
    Mismatch,
    /// Add this name to `ignored_fields`, if the field does not change the puzzle.
    IgnoreField(Box<str>),
}

impl ReadError {
    /// Creates the error of an invalid record, for a source of puzzles that is read elsewhere.
    pub fn bad_record(file: &str, line: u64, cause: impl ToString) -> ReadError {
        ReadError::invalid(cause).with_line(line).with_file(file)
    }

    /// Creates the error that ends the reading of such a source.
    pub fn unusable(file: &str, cause: impl ToString) -> ReadError {
        ReadError::fatal(cause).with_file(file)
    }

    /// Whether nothing more can be read. Otherwise one record is invalid and reading continues.
    pub fn is_fatal(&self) -> bool {
        self.is_fatal
    }

    /// The line number, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The cause, without the file or the line.
    pub fn problem(&self) -> &str {
        &self.problem
    }

    /// The option that may resolve the error. The caller words it for its own interface.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// Replaces the hint with `advice`, which is appended to the cause.
    pub fn advised(self, advice: &str) -> ReadError {
        ReadError { problem: format!("{}; {advice}", self.problem), hint: None, ..self }
    }

    pub(super) fn invalid(problem: impl ToString) -> ReadError {
        let problem = problem.to_string();
        ReadError { file: String::new(), line: None, problem, hint: None, is_fatal: false }
    }

    pub(super) fn fatal(problem: impl ToString) -> ReadError {
        ReadError::invalid(problem).fatal_if(true)
    }

    pub(super) fn fatal_if(self, condition: bool) -> ReadError {
        ReadError { is_fatal: self.is_fatal || condition, ..self }
    }

    /// Sets the line number, unless the error already has one.
    pub(super) fn with_line(self, line: u64) -> ReadError {
        ReadError { line: self.line.or(Some(line)), ..self }
    }

    /// Removes a line number that is relative to a field and not to the file.
    pub(super) fn without_line(self) -> ReadError {
        ReadError { line: None, ..self }
    }

    pub(super) fn with_hint(self, hint: impl Into<Option<Hint>>) -> ReadError {
        ReadError { hint: hint.into(), ..self }
    }

    pub(super) fn with_prefix(self, prefix: &str) -> ReadError {
        ReadError { problem: format!("{prefix}{}", self.problem), ..self }
    }

    pub(super) fn with_file(self, file: &str) -> ReadError {
        ReadError { file: file.to_owned(), ..self }
    }
}

impl From<ConstraintError> for ReadError {
    fn from(error: ConstraintError) -> ReadError {
        ReadError::invalid(escape_controls(&error.to_string()))
    }
}

/// Returns the error of an invalid record, with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err(ReadError::invalid(format!($($message)*))) };
}
pub(super) use bail;

/// Escapes the characters of `text` that a terminal would interpret.
pub(super) fn escape_controls(text: &str) -> String {
    let escape =
        |c: char| if "\"'\\".contains(c) { c.into() } else { c.escape_debug().to_string() };
    text.chars().map(escape).collect()
}

/// Returns the first 40 characters of `text`, escaped and in backquotes, for a message.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", escape_controls(&text[..end])),
        None => format!("`{}`", escape_controls(text)),
    }
}

/// Quotes the first 30 `names` and joins them with commas.
pub(super) fn quote_all(names: &[impl AsRef<str>]) -> String {
    let quoted = Vec::from_iter(names.iter().take(30).map(|name| quote(name.as_ref())));
    quoted.join(", ") + if names.len() > quoted.len() { "…" } else { "" }
}
