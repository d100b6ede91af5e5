//! The field that holds the answer to grade.

use super::candidates::describe_ambiguity;
use crate::formats::context::Context;
use crate::formats::error::{Hint, ReadError, Result};
use crate::formats::extract::{Content, find_answer, is_prose_value};
use crate::formats::metadata::is_ignored;
use crate::formats::names::{
    Role, has_any, is_among, is_attempt, is_count, is_known_metadata, is_missing, split_words,
};
use crate::formats::notation::{completes, is_full, is_map_text, is_valid, iterate_shapes};
use crate::formats::value::Value;
use crate::{Puzzle, Shape};

/// A column other than the puzzle's.
pub struct AnswerCandidate {
    index: usize,
    name: String,
    role: Role,
    is_attempt: bool,
    /// Whether its name does not exclude that it holds the attempts.
    is_unexplained: bool,
}

impl AnswerCandidate {
    pub fn new(index: usize, name: &str, role: Role, context: &Context) -> Option<AnswerCandidate> {
        let is_unexplained = matches!(role, Role::Other | Role::PossibleAnswer)
            && name.contains(char::is_alphabetic)
            && !is_known_metadata(name);
        let is_candidate = !matches!(role, Role::Rule(_)) && !is_ignored(name, &context.options);
        let (name, is_attempt) = (name.to_owned(), is_attempt(name));
        is_candidate.then_some(AnswerCandidate { index, name, role, is_attempt, is_unexplained })
    }

    fn holds_answer(&self, value: &Value, puzzle: &Puzzle, context: &Context) -> bool {
        let (text, notation) = (value.get_text(), context.get_notation());
        match self.role {
            Role::Answer => return !is_count(text),
            Role::Puzzle if is_prose_value(value, notation.symbols) => return false,
            _ if 2 * text.len() < puzzle.shape().area() => return false,
            Role::Puzzle | Role::Other if is_map_text(text) => return false,
            _ => {}
        }
        match find_answer(value, puzzle, notation) {
            // A mask of ones and zeros adds no digits.
            Ok(grid) => grid
                .is_some_and(|it| it.clues() > puzzle.givens().clues() && it.values().contains(&2)),
            // An attempt may be truncated.
            Err(_) => Content::classify(value, notation).is_grid(),
        }
    }

    /// Whether `value` could be an attempt that has no grid.
    fn may_hold_failure(&self, value: &Value) -> bool {
        let text = value.get_text();
        let is_author = is_among(&self.name, &["model", "student", "solver", "participant"]);
        let is_text = text.contains(char::is_alphabetic) && !is_count(text);
        self.is_unexplained && (is_missing(text) || (is_text && (!is_author || text.len() > 40)))
    }
}

/// Returns the column of answers, given the `previous` choice. Every row is checked, because an
/// attempt may hold no grid, and grading the reference instead would give a false score.
pub fn select_answer(
    candidates: &[AnswerCandidate],
    previous: Option<usize>,
    row: &[Value],
    puzzle: &Puzzle,
    context: &Context,
) -> Result<Option<usize>> {
    let missing = Value::default();
    let get_value = |candidate: &AnswerCandidate| row.get(candidate.index).unwrap_or(&missing);
    let is_answer = |it: &&AnswerCandidate| {
        Some(it.index) == previous || it.holds_answer(get_value(it), puzzle, context)
    };
    let mut columns = Vec::from_iter(candidates.iter().filter(is_answer));
    if let [only] = columns[..]
        && !only.is_attempt
    {
        columns.extend(
            candidates
                .iter()
                .filter(|it| it.index != only.index && it.may_hold_failure(get_value(it))),
        );
        columns.sort_by_key(|column| column.index);
    }
    match columns[..] {
        [] | [_] => Ok(columns.first().map(|column| column.index)),
        _ => Err(describe_ambiguity(
            columns.iter().map(|it| (it.index, &*it.name)),
            Hint::SolutionColumn,
        )),
    }
}

/// Rejects a record whose prompt describes boxes, which are not parsed, if its `answers` fit only
/// boxes other than the default ones.
pub fn check_described_boxes<'a>(
    puzzle: &Puzzle,
    row: &[Value],
    answers: impl Iterator<Item = &'a Value<'a>>,
    context: &mut Context,
) -> Result<()> {
    let shape = puzzle.shape();
    let others = Vec::from_iter(iterate_shapes(shape.side()).filter(|&other| other != shape));
    let box_words = ["box", "boxe", "block", "subgrid", "sub", "region", "rectangle"];
    let describes_boxes = |value: &Value| has_any(&split_words(&value.text), &[&box_words]);
    if others.is_empty() || context.has_default_boxes || !row.iter().any(describes_boxes) {
        return Ok(());
    }
    let grids =
        answers.filter_map(|value| find_answer(value, puzzle, context.get_notation()).ok()?);
    let grids =
        Vec::from_iter(grids.filter(|grid| is_full(grid) && completes(grid, puzzle.givens())));
    let fits = |shape: &Shape| grids.iter().any(|grid| is_valid(*shape, grid.values()));
    match (fits(&shape), others.into_iter().find(fits)) {
        (true, None) => context.has_default_boxes = true,
        (false, Some(other)) => {
            let problem = format!(
                "the text describes the boxes in words, which are not read, and the answer has a \
                 clash with the default boxes of {}",
                shape.box_size()
            );
            return Err(ReadError::fatal(problem).with_hint(Hint::Shape(other)));
        }
        _ => {}
    }
    Ok(())
}
