//! The reader's options.

use super::symbols::Symbols;
use crate::variant::GlobalRule;
use crate::{Shape, UnknownName};

/// What a file does not state itself, and which parts of its records to read.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, if it is not to be detected.
    pub format: Option<InputFormat>,
    /// The alphabet, if not the standard one. Its length fixes the size of every puzzle.
    pub symbols: Option<Symbols>,
    /// The shape of every puzzle's boxes. It also decides whether sixteen lines of sixteen cells
    /// are one grid or sixteen.
    pub shape: Option<Shape>,
    /// Rules that are added to every puzzle.
    pub global_rules: Vec<GlobalRule>,
    /// The column of puzzles, by its header or its number from 1.
    pub puzzle_column: Option<String>,
    /// The column of solutions, likewise.
    pub solution_column: Option<String>,
    /// The column of ratings, likewise.
    pub rating_column: Option<String>,
    /// The names of fields that do not change the puzzle, whatever they hold. In text without
    /// named fields, `note` is any title, comment or word, and `map` is a second grid.
    pub ignored_fields: Vec<String>,
    /// What is read beside each puzzle.
    pub wanted: Wanted,
    /// Whether to fill [`Record::fields`](super::Record::fields).
    pub keep_fields: bool,
    /// Whether to leave [`Puzzle::validate`](crate::Puzzle::validate) to the caller.
    pub defer_clash_check: bool,
    /// Whether the caller supports pencil marks. Otherwise they are a fatal error.
    pub marks: bool,
    /// Whether the caller supports constraints. Otherwise they are a fatal error.
    pub variants: bool,
}

/// What is read beside each puzzle. An invalid solution or rating is an error only if requested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    /// Nothing.
    #[default]
    Puzzles,
    /// Its id.
    Ids,
    /// Its id and its solution.
    Solutions,
    /// Its id, its solution and its rating.
    Everything,
    /// Its id and an [`Answer`](super::Answer) to grade. A file with two fields that may hold the
    /// answer is refused.
    Answers,
}

/// The formats that have a parser.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = InputFormat::unknown)]
#[non_exhaustive]
pub enum InputFormat {
    /// A puzzle on each line, grids over several lines, or both.
    Text,
    /// A table with any delimiter, with or without a header.
    Csv,
    /// JSON Lines, or one JSON document.
    Json,
    /// OpenSudoku XML.
    Xml,
}

impl InputFormat {
    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<InputFormat>(word, "format of input", "formats")
    }
}

impl Wanted {
    pub(super) fn has_solutions(self) -> bool {
        !matches!(self, Wanted::Puzzles | Wanted::Ids)
    }
}

impl ReadOptions {
    /// Returns these options for a caller that supports every kind of puzzle.
    pub fn with_all_features(self) -> ReadOptions {
        ReadOptions { marks: true, variants: true, ..self }
    }

    /// The names of the columns of puzzles, solutions and ratings.
    pub(super) fn get_columns(&self) -> [Option<&str>; 3] {
        [&self.puzzle_column, &self.solution_column, &self.rating_column].map(Option::as_deref)
    }

    pub(super) fn is_grading(&self) -> bool {
        self.wanted == Wanted::Answers
    }

    /// Whether nothing but the puzzle's own text is needed, which the fast paths require.
    #[inline]
    pub(super) fn needs_only_puzzles(&self) -> bool {
        self.wanted == Wanted::Puzzles && !self.keep_fields
    }
}
