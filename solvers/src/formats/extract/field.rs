//! The puzzle that a field poses, and the answer that a field gives.

use super::prose::{find_blocks, has_words, is_prose};
use crate::formats::error::{ReadError, Result, bail, quote};
use crate::formats::names::is_absent;
use crate::formats::notation::{
    Block, Notation, apply_regions, completes, find_program_string, is_full, parse_classic,
    parse_puzzle, parse_solution, resembles, split_box_size,
};
use crate::formats::record::Record;
use crate::formats::symbols::Symbols;
use crate::formats::value::{Value, ValueKind};
use crate::{AsPuzzle, Grid, Puzzle, Shape};

/// Returns the last grid in `reply`, which answers a puzzle of `shape`. It is `None` if the reply
/// is empty or marked as missing, and its digits may clash.
///
/// ```
/// use sudoku_solvers::formats::read_answer;
///
/// let reply = "I think that it is <answer>1243342143122134</answer>.";
/// assert_eq!(read_answer(reply, "2x2".parse()?)?, Some("1243342143122134".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_answer(reply: &str, shape: Shape) -> Result<Option<Grid>, ReadError> {
    read_answer_to(reply, &Grid::empty(shape))
}

/// Same as [`read_answer`], and skips any restatement of `puzzle` that follows the answer.
pub fn read_answer_to(reply: &str, puzzle: &dyn AsPuzzle) -> Result<Option<Grid>, ReadError> {
    let notation = Notation { symbols: &Symbols::default(), shape: None, previous_shape: None };
    let answer = find_answer(&Value::from_text(reply.trim()), &puzzle.as_puzzle(), notation);
    answer.map_err(|error| error.with_file("reply"))
}

/// Whether `value` is text that has more than one grid's cells in it.
pub fn is_prose_value(value: &Value, symbols: &Symbols) -> bool {
    let is_json = matches!(value.kind, ValueKind::Array(_) | ValueKind::List);
    let text = value.get_text();
    !(is_json && text == value.text) && is_prose(text, symbols)
}

/// Returns the puzzle in `value`, as a record on line 0. `is_alone` is true unless a spreadsheet
/// may have written it.
#[inline]
pub fn find_puzzle(value: &Value, is_alone: bool, notation: Notation) -> Result<Record> {
    let text = value.get_text();
    match &value.kind {
        ValueKind::List => bail!("{} is not a grid", quote(text)),
        ValueKind::Array(content) if let Some(puzzle) = content.to_puzzle(notation) => {
            return Ok(Record::new(0, puzzle?));
        }
        _ if notation.allows_classic()
            && let Some(givens) = parse_classic(text.as_bytes()) =>
        {
            return Ok(Record::new(0, givens));
        }
        _ => {}
    }
    let (text, shape) = split_box_size(text);
    let notation = notation.with_stated_shape(shape)?;
    match find_program_string(text) {
        Some(range) => parse_puzzle(&text[range], true, notation),
        None if is_prose(text, notation.symbols) => find_in_prompt(text, notation),
        None => parse_puzzle(text, is_alone, notation),
    }
}

/// Returns the last grid in `value`, other than `puzzle` itself, unless it is marked as missing.
pub fn find_answer(value: &Value, puzzle: &Puzzle, notation: Notation) -> Result<Option<Grid>> {
    let shape = puzzle.shape();
    match &value.kind {
        ValueKind::List => return Err(describe_no_grid(&value.text)),
        ValueKind::Array(content) if let Some(grid) = content.to_solution(shape, notation) => {
            return grid.map(Some);
        }
        _ => {}
    }
    let (text, _) = split_box_size(value.get_text());
    let direct_result = parse_solution(text, shape, notation);
    if (direct_result.is_ok() && !text.contains('\n')) || is_absent(text) {
        return direct_result;
    }
    let notation = Notation { shape: Some(shape), ..notation };
    let to_grid = |block| match block {
        Block::Puzzle(record) => record.map(|record: Record| record.puzzle.givens().clone()),
        Block::Map(_, matrix) => matrix.to_givens(notation),
    };
    let mut grids = Vec::from_iter(find_blocks(text, notation).into_iter().map(to_grid));
    while grids.len() > 1 && grids.last().is_some_and(|last| last.as_ref() == Ok(puzzle.givens())) {
        grids.pop();
    }
    match grids.pop() {
        Some(Ok(grid)) => Ok(Some(grid)),
        _ if !is_prose(text, notation.symbols) => direct_result,
        last => last.unwrap_or_else(|| Err(describe_no_grid(text))).map(Some),
    }
}

/// Returns the one puzzle that `prompt` poses, with any map of its regions. A worked example or an
/// empty template is not that puzzle, but only words can introduce those.
fn find_in_prompt(prompt: &str, notation: Notation) -> Result<Record> {
    let (mut records, mut maps) = (Vec::new(), Vec::new());
    for block in find_blocks(prompt, notation) {
        match block {
            Block::Puzzle(record) => {
                records.push(record.map(|record| Record { line: 0, ..record }))
            }
            Block::Map(_, map) => maps.push(map),
        }
    }
    let grids = records.iter().flatten().map(|record| record.puzzle.givens());
    let solutions = Vec::from_iter(grids.filter(|grid| is_full(grid)).cloned());
    let is_solved = |grid: &Grid| solutions.iter().any(|solution| completes(solution, grid));
    let get_rank = |record: &Result<Record>| match record.as_ref().map(|record| &record.puzzle) {
        Ok(puzzle) if is_full(puzzle.givens()) => 3,
        Ok(puzzle) if puzzle.as_classic().is_some_and(|grid| grid.clues() == 0) => 2,
        Ok(puzzle) => usize::from(is_solved(puzzle.givens())),
        Err(_) => 0,
    };
    let best_rank = records.iter().map(get_rank).min().ok_or_else(|| describe_no_grid(prompt))?;
    let is_unexplained = best_rank == 0 && !has_words(prompt, notation.symbols);
    let posed = records.iter().find(|record| get_rank(record) == best_rank).cloned();
    let is_attempt = |record: &Result<Record>| match (record, &posed) {
        (Ok(Record { puzzle, .. }), Some(Ok(posed))) => {
            is_full(puzzle.givens()) && resembles(puzzle.givens(), posed.puzzle.givens())
        }
        _ => false,
    };
    records.retain(|it| get_rank(it) == best_rank || (is_unexplained && !is_attempt(it)));
    records.dedup();
    let count = records.len();
    let mut record = records.into_iter().collect::<Result<Vec<_>>>()?.remove(0);
    if count > 1 {
        bail!("the text holds {count} puzzles, not one");
    } else if maps.len() > 1 {
        bail!("the text holds {} maps of regions, not one", maps.len());
    } else if let Some(map) = maps.first() {
        record.puzzle = apply_regions(record.puzzle, map).map_err(|error| error.with_hint(None))?;
    }
    Ok(record)
}

fn describe_no_grid(text: &str) -> ReadError {
    ReadError::invalid(format!("there is no grid in {}", quote(text)))
}
