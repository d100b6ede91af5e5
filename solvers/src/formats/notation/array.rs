//! A grid as a JSON array of cells or of rows.

use serde_json::Value;

use super::cells::{Cells, is_4x4};
use super::grid::Notation;
use super::line_kind::is_grid;
use super::marks::{build_9x9, has_choice, parse_listed};
use super::tokens::normalize_cell;
use crate::formats::error::{ReadError, Result, bail};
use crate::formats::symbols::Symbols;
use crate::{DigitSet, Grid, Puzzle, Shape};

/// The length of an array that may be a grid.
const MAX_ARRAY_BYTES: usize = 64 << 10;

/// The content of an array that is one field, and not a list of values.
#[derive(Clone, Debug)]
pub enum ArrayContent {
    /// Cells, and the number in each row if the rows do not make a square.
    Cells(Cells, Vec<usize>),
    /// The candidates of 81 cells.
    Marks(Vec<DigitSet>),
    /// Strings that are the lines of one text.
    Text(String),
}

impl ArrayContent {
    /// Returns the puzzle, or `None` if the content is text.
    pub fn to_puzzle(&self, notation: Notation) -> Option<Result<Puzzle>> {
        Some(match self {
            Self::Cells(cells, row_lengths) => check_rows(row_lengths)
                .and_then(|()| notation.build_from_line(cells, false).map(Puzzle::from)),
            Self::Marks(cells) => build_9x9(cells, notation),
            Self::Text(_) => return None,
        })
    }

    /// Returns the solution of a puzzle of `shape`, or `None` if the content is text.
    pub fn to_solution(&self, shape: Shape, notation: Notation) -> Option<Result<Grid>> {
        match self {
            Self::Cells(cells, row_lengths) if cells.len() == shape.area() => {
                Some(check_rows(row_lengths).and_then(|()| notation.build_grid(cells, shape)))
            }
            _ => {
                let puzzle = self.to_puzzle(Notation { shape: Some(shape), ..notation })?;
                Some(puzzle.map(|puzzle| puzzle.givens().clone()))
            }
        }
    }
}

/// Parses the JSON array `json`. Returns `None` for a list of objects, of grids or of other values.
pub fn parse_array(json: &str, symbols: &Symbols) -> Option<ArrayContent> {
    if let Some(cells) = parse_9x9_digits(json).filter(|_| symbols.side().is_none()) {
        return Some(ArrayContent::Cells(cells, Vec::new()));
    } else if json.len() > MAX_ARRAY_BYTES || json.contains('{') {
        return None;
    }
    let items: Vec<Value> = serde_json::from_str(json).ok()?;
    if let Some(marks) = parse_candidates(&items, symbols) {
        return Some(ArrayContent::Marks(marks));
    }
    let mut cells = Cells::default();
    if !items.is_empty() && append_cells(&mut cells, &items, symbols).is_some() {
        return Some(ArrayContent::Cells(cells, Vec::new()));
    } else if let Some(rows) = items.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
        let is_complete_grid = |row: &&str| {
            row.len() > 100 || row.contains('\n') || (row.len() >= 16 && is_grid(row, symbols))
        };
        let is_list = match rows.len() == 16 && Cells::from_text(rows[0], symbols).len() == 16 {
            true => rows.iter().any(|row| is_4x4(row, symbols)),
            false => rows.iter().any(is_complete_grid) || rows.iter().any(|row| row.contains('~')),
        };
        let is_square = rows.iter().all(|row| row.len() == rows.len() && !row.contains(' '));
        return (!is_list)
            .then(|| ArrayContent::Text(rows.join(if is_square { " " } else { "\n" })));
    }
    let (mut cells, mut row_lengths) = (Cells::default(), Vec::new());
    for row in &items {
        let row = row.as_array().filter(|row| (4..=Shape::MAX_SIDE).contains(&row.len()))?;
        append_cells(&mut cells, row, symbols)?;
        row_lengths.push(row.len());
    }
    // Sixteen cells up to 4 are a whole puzzle, unless they can be the row of a 16×16 one.
    let is_4x4 = |row: &[u8]| {
        let repeats = |digit| row.iter().filter(|&&value| value == digit).count() > 1;
        row.iter().all(|&value| value <= 4) && (items.len() != 16 || (1..=4).any(repeats))
    };
    let is_list = row_lengths.iter().all(|&it| it == 16) && cells.values.chunks(16).any(is_4x4);
    (!is_list).then_some(ArrayContent::Cells(cells, row_lengths))
}

/// The fast path for 81 one-digit numbers, in one array or in nine rows of nine.
pub fn parse_9x9_digits(json: &str) -> Option<Cells> {
    let (mut digits, mut count, mut bracket_count, mut comma_count) = ([0; 81], 0, 0, 0);
    for &byte in json.as_bytes() {
        match byte {
            b'0'..=b'9' if count == comma_count => {
                *digits.get_mut(count)? = byte;
                count += 1;
            }
            b',' => comma_count += 1,
            b'[' | b']' if count % 9 == 0 => bracket_count += 1,
            b' ' | b'\n' | b'\t' => {}
            _ => return None,
        }
    }
    let mut cells = Cells::default();
    cells.extend_from_digits(&digits);
    (count == 81 && comma_count == 80 && matches!(bracket_count, 2 | 20)).then_some(cells)
}

/// Appends `items` to `cells`, if each is a short scalar.
fn append_cells(cells: &mut Cells, items: &[Value], symbols: &Symbols) -> Option<()> {
    items.iter().try_for_each(|item| {
        let text = format_scalar(item)?;
        let token = Some(normalize_cell(&text)).filter(|token| token.chars().count() <= 2)?;
        // In an alphabet such as 0-F, a number above 9 stands for a letter.
        let letter = token.parse().ok().and_then(|number| char::from_digit(number, 26));
        cells.push_token(&letter.map_or(token.into(), String::from), symbols);
        Some(())
    })
}

fn check_rows(row_lengths: &[usize]) -> Result<()> {
    let side = row_lengths.len();
    if let Some((length, number)) = row_lengths.iter().zip(1..).find(|it| *it.0 != side) {
        bail!("row {number} of the grid has {length} cells, but there are {side} rows");
    }
    Ok(())
}

/// Parses the 81 cells or nine rows of a grid of candidates. A cell is `357`, `"357"`, `[3, 5, 7]`
/// or nine booleans.
fn parse_candidates(items: &[Value], symbols: &Symbols) -> Option<Vec<DigitSet>> {
    let cells = match items.len() {
        81 => Vec::from_iter(items),
        9 => Vec::from_iter(items.iter().filter_map(Value::as_array).flatten()),
        _ => return None,
    };
    let format_candidate = |(item, digit): (&Value, u8)| match item {
        Value::Bool(is_set) => Some(if *is_set { digit.to_string() } else { String::new() }),
        _ => format_scalar(item),
    };
    let format_cell = |cell: &&Value| match cell {
        Value::Array(items) if items.len() <= 9 => {
            items.iter().zip(1..).map(format_candidate).collect()
        }
        _ => format_scalar(cell),
    };
    let lists: Vec<String> = cells.iter().map(format_cell).collect::<Option<_>>()?;
    let is_nested = cells.iter().all(|cell| cell.is_array());
    parse_listed(&lists, symbols).filter(|it| it.len() == 81 && (is_nested || has_choice(it)))
}

fn format_scalar(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::Number(number) => Some(number.to_string()),
        value => Some(value.as_str()?.trim().to_owned()),
    }
}
