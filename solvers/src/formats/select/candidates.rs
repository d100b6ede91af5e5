//! Which field of a record is the puzzle, and which is its solution.
//!
//! A name decides. Content decides only where no name does, and a tie is an error.

use super::cages::is_cages_name;
use crate::formats::error::{Hint, ReadError, Result, quote, quote_all};
use crate::formats::extract::{Content, is_prose_value};
use crate::formats::names::{PUZZLE, Role, SOLUTION, is_among, is_attempt, is_count, is_missing};
use crate::formats::notation::Notation;
use crate::formats::value::Value;

/// A field of the record from which the roles are chosen.
pub struct Candidate<'a> {
    pub index: usize,
    pub name: &'a str,
    pub role: Role,
    pub content: Content,
    pub text: &'a str,
    /// Whether it has words, among which any grid stands.
    pub is_prose: bool,
}

impl Candidate<'_> {
    /// Whether it has one of the usual names for a puzzle, at any depth.
    pub fn has_puzzle_name(&self) -> bool {
        self.role == Role::Puzzle && self.name.rsplit('.').take(1).any(|key| is_among(key, PUZZLE))
    }
}

pub fn list_candidates<'a>(
    names: &'a [impl AsRef<str>],
    row: &'a [Value],
    notation: Notation,
) -> Vec<Candidate<'a>> {
    let to_candidate = |(index, name): (usize, &'a str)| {
        let (role, value) = (Role::from_name(name), row.get(index));
        let content = match value.filter(|_| !matches!(role, Role::Rule(_))) {
            Some(value) => Content::classify(value, notation),
            None => Content::Nothing,
        };
        let is_prose = value.is_some_and(|value| is_prose_value(value, notation.symbols));
        Candidate { index, name, role, content, text: value.map_or("", Value::get_text), is_prose }
    };
    names.iter().map(AsRef::as_ref).enumerate().map(to_candidate).collect()
}

type Candidates<'a, 'b> = Vec<&'a Candidate<'b>>;

/// Returns the `fields` that pass the first of `tests` that any of them passes.
fn filter_by_priority<'a, 'b>(
    fields: &[&'a Candidate<'b>],
    tests: &[&dyn Fn(&Candidate) -> bool],
) -> Candidates<'a, 'b> {
    let passing = tests.iter().map(|test| fields.iter().copied().filter(|field| test(field)));
    passing.map(Vec::from_iter).find(|fields| !fields.is_empty()).unwrap_or_default()
}

/// Returns the highest-priority puzzle columns in `fields`. More than one is ambiguous.
pub fn find_puzzle_candidates<'a, 'b>(fields: &[&'a Candidate<'b>]) -> Candidates<'a, 'b> {
    let is_named = |field: &Candidate| field.role == Role::Puzzle;
    let is_unnamed = |field: &Candidate| field.role == Role::Other;
    let is_damaged = |field: &Candidate| field.content == Content::Damaged;
    // Beside a sentence or a list of clues, an answer is that of a puzzle which cannot be read.
    let has_description = fields.iter().any(|field| {
        let is_sentence = field.is_prose && field.text.len() > 40 && field.text.contains(' ');
        !field.content.is_full()
            && (is_sentence || (is_named(field) && field.text.starts_with(['[', '{'])))
    });
    let is_solution = |field: &Candidate| field.role.is_answer() && !is_attempt(field.name);
    let mut best = filter_by_priority(
        fields,
        &[
            &|field| is_named(field) && field.content.is_open(),
            &|field| is_named(field) && is_damaged(field),
            &|field| field.has_puzzle_name() && is_missing(field.text),
            &|field| is_unnamed(field) && field.content.is_givens(),
            &|field| is_unnamed(field) && field.content.is_open(),
            &|field| is_unnamed(field) && is_damaged(field) && !field.is_prose,
            &|field| is_named(field) && field.content.is_full(),
            &|field| field.has_puzzle_name(),
            // A killer needs no givens.
            &|field| is_cages_name(field.name) && field.text.starts_with('['),
            &|field| is_unnamed(field) && is_damaged(field),
            &|field| is_unnamed(field) && field.content.is_full() && !has_description,
            &|field| is_solution(field) && field.content.is_grid() && !has_description,
        ],
    );
    if let Some(&first) = best.first().filter(|first| !first.content.is_puzzle()) {
        // A full grid is the puzzle only if no other field has blanks.
        return match fields.iter().find(|field| field.content.is_open() && first.content.is_full())
        {
            Some(open) if first.content.completes(&open.content) => vec![open],
            Some(open) => vec![first, open],
            None => vec![first],
        };
    }
    // `puzzle` has priority over `last_puzzle`, but `board` not over `initial_board`.
    let is_exact = |field: &&Candidate| is_among(field.name, PUZZLE);
    if best.iter().any(|field| is_exact(field) && !is_among(field.name, &["board", "grid"])) {
        best.retain(is_exact);
    }
    // A prompt may repeat the puzzle of another field.
    best.sort_by_key(|field| field.is_prose);
    best.dedup_by(|later, earlier| later.is_prose && later.content == earlier.content);
    best
}

/// Returns the one of `fields` that holds the puzzle. `names` are those of all columns.
pub fn select_puzzle<'a, 'b>(
    fields: &[&'a Candidate<'b>],
    names: &[String],
) -> Result<&'a Candidate<'b>> {
    match find_puzzle_candidates(fields)[..] {
        [only] => Ok(only),
        [] => {
            let problem = format!("none of {} seems to hold puzzles", quote_all(names));
            Err(ReadError::fatal(problem).with_hint(Hint::PuzzleColumn))
        }
        ref several => Err(describe_ambiguity(
            several.iter().map(|it| (it.index, it.name)),
            Hint::PuzzleColumn,
        )),
    }
}

/// Returns the index of the one of `fields` that holds the solution of `puzzle`, if any does.
pub fn select_solution(fields: &[&Candidate], puzzle: &Candidate) -> Result<Option<usize>> {
    let is_named = |field: &Candidate| is_among(field.name, SOLUTION) && !is_count(field.text);
    let fits = |field: &Candidate| match (&field.content, &puzzle.content) {
        (Content::Full(full), Content::Open(open)) => full.shape().side() == open.shape().side(),
        _ => field.content.is_full(),
    };
    let mut best = filter_by_priority(
        &Vec::from_iter(fields.iter().copied().filter(|field| field.index != puzzle.index)),
        &[
            &|field| is_named(field) && field.content.is_grid(),
            &|field| is_named(field),
            &|field| field.role.is_answer() && !is_attempt(field.name) && fits(field),
            &|field| !field.is_prose && fits(field),
        ],
    );
    best.dedup_by(|later, earlier| later.content == earlier.content);
    match best[..] {
        [] | [_] => Ok(best.first().map(|field| field.index)),
        _ => {
            Err(describe_ambiguity(best.iter().map(|it| (it.index, it.name)), Hint::SolutionColumn))
        }
    }
}

/// Returns the error for several `columns`, by index and name, in the role that `hint` assigns.
pub fn describe_ambiguity<'a>(
    columns: impl Iterator<Item = (usize, &'a str)>,
    hint: Hint,
) -> ReadError {
    let describe = |(index, name): (usize, &str)| format!("{} ({})", index + 1, quote(name));
    let columns = Vec::from_iter(columns.take(5).map(describe)).join(" and ");
    let role =
        if hint == Hint::PuzzleColumn { "hold puzzles" } else { "may each hold the answers" };
    ReadError::fatal(format!("columns {columns} {role}")).with_hint(hint)
}
