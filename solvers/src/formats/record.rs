//! One puzzle of a file, with what stands beside it.

use super::error::Result;
use super::options::Wanted;
use crate::{Grid, Puzzle};

/// One puzzle of a file. [`Wanted`] decides which other members are filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its path in a JSON document, such as `item 3 of results`.
    pub item: Option<Box<str>>,
    /// The puzzle. Its givens do not clash, unless that check was deferred.
    pub puzzle: Puzzle,
    /// The game in progress, if the file distinguishes a player's entries from the givens.
    pub game: Option<Box<Game>>,
    /// Its solution as the file gives it, unchecked.
    pub solution: Option<Grid>,
    /// Its id or name, as written; see [`spreadsheet_safe`](super::spreadsheet_safe).
    pub id: Option<String>,
    /// Its rating, which is finite.
    pub rating: Option<f64>,
    /// Under [`Wanted::Answers`], the field from which `solution` was read.
    pub answer: Option<Box<Answer>>,
    /// Under [`keep_fields`](super::ReadOptions::keep_fields), every field that is not a part of
    /// `puzzle`, in the order of the file.
    pub fields: Box<[Field]>,
}

/// A saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The digits of the puzzle as it was set.
    pub givens: Grid,
    /// The givens, the player's entries and any pencil marks. The entries may clash.
    pub position: Puzzle,
}

/// The field that holds a proposed solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// A description of the field, such as ``column `prediction` ``.
    pub source: String,
    /// Why no grid could be read from it, unless it is empty.
    pub fault: Option<String>,
}

/// A field beside a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its header or key. A nested key is a path such as `meta.author`.
    pub name: String,
    /// Its text, or its JSON if `is_json`.
    pub text: String,
    /// Whether it is a JSON value other than a string.
    pub is_json: bool,
    /// How it relates to the puzzle.
    pub content: FieldContent,
}

/// How a [`Field`] relates to its puzzle, and so what a symmetry of the puzzle does to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldContent {
    /// It is the source of [`Record::id`].
    Id,
    /// It is the source of [`Record::solution`].
    Solution,
    /// It is only a grid of the puzzle's shape, such as a prediction.
    Grid(Grid),
    /// It refers to cells in another way, such as a prompt that contains the grid.
    CellData,
    /// It does not refer to cells.
    Metadata,
}

impl Record {
    /// Creates the record of `puzzle` on `line`, with nothing beside it.
    #[inline]
    pub fn new(line: u64, puzzle: impl Into<Puzzle>) -> Record {
        Record {
            line,
            item: None,
            puzzle: puzzle.into(),
            game: None,
            solution: None,
            id: None,
            rating: None,
            answer: None,
            fields: Box::default(),
        }
    }

    /// Describes its location for a message: its path in a JSON document, or else `line 7`.
    pub fn describe_location(&self) -> String {
        self.item.as_deref().map_or_else(|| format!("line {}", self.line), str::to_owned)
    }

    /// Returns the field called `name`, ignoring case if there is no exact match.
    pub fn get_field(&self, name: &str) -> Option<&Field> {
        let exact = self.fields.iter().find(|field| field.name == name);
        exact.or_else(|| self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name)))
    }

    /// Appends a field.
    pub(super) fn push_field(&mut self, name: &str, text: &str, content: FieldContent) {
        let field = Field { name: name.to_owned(), text: text.to_owned(), is_json: false, content };
        self.fields = std::mem::take(&mut self.fields).into_iter().chain([field]).collect();
    }

    /// Stores the `solution` that was read from `source`. An error invalidates the record, except
    /// under [`Wanted::Answers`].
    pub(super) fn set_solution(
        &mut self,
        source: impl FnOnce() -> String,
        solution: Result<Option<Grid>>,
        wanted: Wanted,
    ) -> Result<()> {
        if wanted == Wanted::Answers {
            let fault = solution.as_ref().err().map(|error| error.problem().to_owned());
            self.answer = Some(Box::new(Answer { source: source(), fault }));
            self.solution = solution.unwrap_or_default();
        } else if wanted.has_solutions() {
            let add_context =
                |error: super::error::ReadError| error.with_prefix("in the solution, ");
            self.solution = solution.map_err(add_context)?;
        }
        Ok(())
    }
}
