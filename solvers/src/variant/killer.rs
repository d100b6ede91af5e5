//! Two one-line notations of 9×9 killer puzzles.

use super::builders::{GlobalRule, build_cages};
use crate::grid::constraint::ConstraintError;
use crate::{Cell, Grid, Puzzle, Shape};

const SHAPE: Shape = Shape::CLASSIC;

/// Returns the row and column offsets of a pointer of the killer string.
fn parse_pointer(symbol: u8) -> Option<(isize, isize)> {
    let index = b"`^'< >,v.".iter().position(|&it| it == symbol && it != b' ')? as isize;
    Some((index / 3 - 1, index % 3 - 1))
}

/// Returns the sum of a character of the killer string: `0`-`9`, `A`-`Z` from 10, `a`-`j` from 36.
fn parse_sum(symbol: u8) -> Option<i32> {
    match symbol {
        b'a'..=b'j' => Some(i32::from(symbol - b'a') + 36),
        b'0'..=b'9' | b'A'..=b'Z' => char::from(symbol).to_digit(36).map(|sum| sum as i32),
        _ => None,
    }
}

/// Whether `text` has the length and the characters of a killer string, with one of `<>^v`.
pub fn is_killer_string(text: &str) -> bool {
    text.len() == SHAPE.area()
        && text.contains(['<', '>', '^', 'v'])
        && text.bytes().all(|symbol| parse_pointer(symbol).is_some() || parse_sum(symbol).is_some())
}

/// Parses the 81-character killer string of the Enjoy Sudoku forum.
///
/// One cell of each cage has its sum: `0`-`9`, `A`-`Z` for 10 to 35, or `a`-`j` for 36 to 45. Each
/// other cell points to a neighbor in its cage: `<`, `>`, `^`, `v`, or `` ` ``, `'`, `,` and `.` for
/// up-left, up-right, down-left and down-right.
pub fn parse_killer_string(text: &str) -> Result<Puzzle, ConstraintError> {
    let error = |reason| ConstraintError::Syntax(format!("invalid killer string: {reason}"));
    let symbols = text.as_bytes();
    if !text.is_ascii() || symbols.len() != SHAPE.area() {
        let found = ConstraintError::excerpt(text);
        return Err(error(format!("expected 81 ASCII characters, found `{found}`")));
    }
    let find_root = |start: Cell| {
        let mut cell = start;
        for _ in symbols {
            let symbol = symbols[cell.index()];
            if parse_sum(symbol).is_some() {
                return Ok(Some(cell));
            }
            let describe =
                |it| format!("`{}` in {} {it}", symbol.escape_ascii(), SHAPE.cell_name(cell));
            let (rows, columns) =
                parse_pointer(symbol).ok_or_else(|| describe("is not a sum or a pointer"))?;
            let target = SHAPE.offset_cell(cell, rows, columns);
            cell = target.ok_or_else(|| describe("points outside the grid"))?;
        }
        Err(format!("the pointers from {} form a cycle", SHAPE.cell_name(start)))
    };
    let roots: Vec<_> = SHAPE.cells().map(find_root).collect::<Result<_, _>>().map_err(error)?;
    let sums = Vec::from_iter(symbols.iter().map(|&symbol| parse_sum(symbol).unwrap_or(0)));
    Puzzle::from(Grid::empty(SHAPE)).with_constraints(build_cages(SHAPE, &roots, &sums)?)
}

/// Whether `text` starts like SumoCue's notation, valid or not.
pub fn is_sumocue_string(text: &str) -> bool {
    text.strip_prefix("3x3:").is_some_and(|rest| rest.split(':').nth(1) == Some("k"))
}

/// Parses SumoCue's notation: `3x3::k:`, or `3x3:d:k:` with both diagonals, then 81 numbers that
/// each end with a colon. A number is 256 times the cage's sum plus the cage's label. A cell whose
/// sum is 0 is in no cage.
pub fn parse_sumocue_string(text: &str) -> Result<Puzzle, ConstraintError> {
    let error = |expected: &str, found: &str| {
        let found = ConstraintError::excerpt(found);
        ConstraintError::Syntax(format!(
            "invalid SumoCue string: expected {expected}, found `{found}`"
        ))
    };
    let (mut constraints, numbers) = match text.split_once(":k:") {
        Some(("3x3:", numbers)) => (Vec::new(), numbers),
        Some(("3x3:d", numbers)) => (GlobalRule::Diagonal.to_constraints(), numbers),
        _ => return Err(error("the prefix `3x3::k:` or `3x3:d:k:`", text)),
    };
    let parse_number = |text: &str| text.parse().map_err(|_| error("a number below 65536", text));
    let numbers: Vec<u16> =
        numbers.split_terminator(':').map(parse_number).collect::<Result<_, _>>()?;
    let sums = Vec::from_iter(numbers.iter().map(|number| i32::from(number / 256)));
    let labels = Vec::from_iter(numbers.iter().map(|&it| (it >= 256).then_some(it % 256)));
    constraints.extend(build_cages(SHAPE, &labels, &sums)?);
    Puzzle::from(Grid::empty(SHAPE)).with_constraints(constraints)
}
