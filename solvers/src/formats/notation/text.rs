//! A puzzle or a solution that is all of one line or field.

use super::cells::Cells;
use super::classic::parse_classic;
use super::grid::{IMPORT_AS_TEXT, Notation, describe_cell_count};
use super::marks::parse_marks;
use super::programs::parse_program_string;
use super::tokens::{are_single_cells, have_equal_lengths, is_scientific, tokenize};
use crate::formats::error::{ReadError, Result, bail, quote};
use crate::formats::names::is_absent;
use crate::formats::record::Record;
use crate::{Grid, Puzzle, Shape};

/// The significant digits of a number that a spreadsheet keeps at most.
const MAX_SPREADSHEET_DIGITS: usize = 17;

/// Parses all of `text` as a puzzle. `is_alone` is true if no other field is beside it. The
/// record's line is 0.
#[inline]
pub fn parse_puzzle(text: &str, is_alone: bool, notation: Notation) -> Result<Record> {
    if notation.allows_classic()
        && let Some(givens) = parse_classic(text.as_bytes())
    {
        return Ok(Record::new(0, givens));
    }
    parse_program_string(text, notation).unwrap_or_else(|| {
        let marks = (text.len() >= 64).then(|| parse_marks(text, notation)).flatten();
        let parse_classic = || parse_givens(text, is_alone, notation).map(Puzzle::from);
        marks.unwrap_or_else(parse_classic).map(|puzzle| Record::new(0, puzzle))
    })
}

/// Parses all of `text` as a solution of a puzzle of `shape`. Returns `None` if it is marked as
/// missing.
pub fn parse_solution(text: &str, shape: Shape, notation: Notation) -> Result<Option<Grid>> {
    let notation = Notation { shape: Some(shape), ..notation };
    let classic = notation.allows_classic().then(|| parse_classic(text.as_bytes())).flatten();
    if classic.is_some() || is_absent(text) {
        return Ok(classic);
    }
    let cells = parse_cells(text, notation)?;
    if cells.len() == shape.area() {
        return notation.build_grid(&cells, shape).map(Some);
    }
    match parse_marks(text, notation) {
        Some(Ok(marks)) => Ok(Some(marks.givens().clone())),
        _ => Err(describe_cell_count(&cells, shape, false)),
    }
}

/// Splits a box size from the end of `text`, as in `2..6.5… 3x2`. A square such as `4x4` is left,
/// because it may be the size of the grid.
pub fn split_box_size(text: &str) -> (&str, Option<Shape>) {
    let trimmed = text.trim_end();
    let length = trimmed.bytes().rev().take(6).position(|byte| b" ,;\t=".contains(&byte));
    let parts = length.map(|length| trimmed.split_at(trimmed.len() - length));
    let parts = parts.filter(|(puzzle, size)| {
        size.contains('x') && (puzzle.len() > 36 || puzzle.starts_with(".Shape"))
    });
    match parts.and_then(|(puzzle, size)| Some((puzzle, size.parse::<Shape>().ok()?))) {
        Some((puzzle, shape)) if shape.box_rows() != shape.box_columns() => {
            (puzzle[..puzzle.len() - 1].trim_end(), Some(shape))
        }
        _ => (text, None),
    }
}

fn parse_givens(text: &str, is_alone: bool, notation: Notation) -> Result<Grid> {
    let cells = parse_cells(text, notation)?;
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit())
        && !text.starts_with('0')
        && notation.symbols.value('0') == 0;
    // On a line of its own, a first row and then zeros is more likely typed than rounded.
    let min_length = if is_alone { 10 } else { 1 };
    let length = text.trim_end_matches('0').len();
    if is_number && text.len() >= 36 && (min_length..=MAX_SPREADSHEET_DIGITS).contains(&length) {
        bail!(
            "a spreadsheet seems to have rounded this to {length} digits and zeros; \
             {IMPORT_AS_TEXT}, or write blanks as `.` if it is meant"
        );
    }
    notation.build_from_line(&cells, is_number)
}

fn parse_cells(text: &str, notation: Notation) -> Result<Cells> {
    let tokens = tokenize(text);
    if is_scientific(text) {
        bail!("a spreadsheet turned the grid into {}; {IMPORT_AS_TEXT}", quote(text));
    } else if text.is_empty() {
        bail!("the puzzle is missing");
    } else if tokens.is_empty() {
        bail!("{} is not a grid", quote(text));
    } else if !are_single_cells(&tokens) && !have_equal_lengths(&tokens) {
        // If they were joined, a short puzzle and a number after it could add up to a grid.
        bail!("{} is not a grid: its cells are in uneven groups", quote(text));
    }
    Ok(Cells::from_tokens(&tokens, notation.symbols))
}
