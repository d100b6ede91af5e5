//! The fields of a row of CSV.
//!
//! Rows are split one line at a time, so that a stray quote invalidates one row and not the rest of
//! the file. The csv crate reports no such quote, and accepts no padding around quotes.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use super::container::Lines;
use super::error::{ReadError, Result, bail};
use super::limits::MAX_LINE_BYTES;
use super::notation::parse_cell_field;
use super::value::Value;

/// Fields without their quotes and padding.
pub(super) type Row<'a> = SmallVec<Value<'a>, 8>;

/// The delimiters, in the order in which they are tried. A space stands for any run of spaces.
pub(super) const DELIMITERS: [u8; 5] = *b"\t;,| ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum QuoteError {
    #[error("a quote is never closed")]
    Unclosed,
    #[error("text follows a closing quote")]
    TrailingText,
}

/// Splits the row `text` into its fields.
pub(super) fn split_row(mut text: &str, delimiter: u8) -> Result<Row<'_>, QuoteError> {
    let mut row = Row::new();
    if delimiter == b' ' {
        text = text.trim_end();
    }
    loop {
        text = text.trim_start_matches(' ');
        let (field, rest) = match text.strip_prefix('"') {
            Some(content) => split_quoted_field(content, delimiter)?,
            None => {
                let end = memchr::memchr(delimiter, text.as_bytes()).unwrap_or(text.len());
                (Cow::Borrowed(text[..end].trim()), &text[end..])
            }
        };
        row.push(Value::from_text(field));
        match rest.as_bytes().first() {
            None => return Ok(row),
            Some(&next) if next == delimiter => text = &rest[1..],
            Some(_) => return Err(QuoteError::TrailingText),
        }
    }
}

/// Returns the field whose opening quote precedes `text`, and the text after it.
fn split_quoted_field(text: &str, delimiter: u8) -> Result<(Cow<'_, str>, &str), QuoteError> {
    let mut offset = 0;
    let end = loop {
        let quote = offset + text[offset..].find('"').ok_or(QuoteError::Unclosed)?;
        if !text[quote + 1..].starts_with('"') {
            break quote;
        }
        offset = quote + 2;
    };
    let (field, rest) = (text[..end].trim(), &text[end + 1..]);
    let field = if offset == 0 { field.into() } else { field.replace("\"\"", "\"").into() };
    Ok((field, if delimiter == b' ' { rest } else { rest.trim_start_matches(' ') }))
}

/// Joins the line at `start`, which has an open quote, with the lines up to the one that closes it
/// or to the end. Also returns the index after those. Returns `None` at the length limit, or at a
/// line for which `is_next_row` is true.
pub(super) fn join_quoted_lines(
    lines: &mut Lines,
    start: usize,
    is_next_row: impl Fn(&str) -> bool,
) -> Option<(String, usize)> {
    let mut text = lines.get(start).text.to_owned();
    for index in start + 1.. {
        let Some(line) = lines.peek(index) else { return Some((text, index)) };
        text.extend(["\n", line.text]);
        if line.text.matches('"').count() % 2 == 1 {
            return Some((text, index + 1));
        } else if text.len() > MAX_LINE_BYTES || is_next_row(line.text) {
            break;
        }
    }
    None
}

/// The columns of a table that has one for each cell of the puzzle, and possibly of its solution.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct CellColumns {
    range: Range<usize>,
    area: usize,
    /// The number of columns of the table, without empty ones at the end.
    width: usize,
}

impl CellColumns {
    /// Finds them in a header, or in the data row that has the index `row_index`.
    pub fn find(row: &[Value], row_index: Option<usize>) -> Option<CellColumns> {
        let has_gaps = row.iter().rev().skip(1).any(|field| field.text.is_empty());
        let is_cell = |field: &&Value| match row_index {
            None => field.text.contains(char::is_numeric) && !field.text.starts_with("Unnamed"),
            Some(_) => {
                parse_cell_field(&field.text).is_some() && (has_gaps || !field.text.is_empty())
            }
        };
        let find_run =
            |start| Some(start..start + row.get(start..)?.iter().take_while(is_cell).count());
        let run = (0..9).filter_map(find_run).find(|run| run.len() >= 81)?;
        let fits = |area: &usize| run.len() % area < 2 && run.len() / area < 3;
        let area = [81, 256, 625].into_iter().find(fits)?;
        let range = run.start + run.len() % area..run.end;
        let cells = &row[range.clone()];
        let is_valid = match row_index {
            // Candidates are numbers too, but the names in a header differ.
            None => (1..area).all(|it| cells[..it].iter().all(|name| name.text != cells[it].text)),
            // An extra column is an index only if it counts the rows.
            Some(index) => {
                let is_counter =
                    [index, index + 1].iter().any(|it| row[run.start].text == it.to_string());
                (range == run || is_counter) && cells.iter().any(|cell| !cell.text.is_empty())
            }
        };
        is_valid.then(|| CellColumns { width: count_fields(row).max(range.end), range, area })
    }

    /// Replaces the names of the cells in `header` with `puzzle` and `solution`.
    pub fn merge_names<'a>(&self, header: &[Value<'a>]) -> Row<'a> {
        let names = ["puzzle", "solution"].into_iter().take(self.range.len() / self.area);
        self.splice(header, names.map(Value::from_text))
    }

    /// Replaces the cells in `row` with one field for each grid. A short row is not of this table,
    /// and is unchanged.
    pub fn merge_cells<'a>(&self, row: &[Value<'a>]) -> Result<Row<'a>> {
        if row.len() < self.area / 2 || count_fields(row) == 0 {
            return Ok(row.iter().cloned().collect());
        } else if row.len() < self.width || count_fields(row) > self.width {
            let count = (self.range.len() + row.len()).saturating_sub(self.width);
            bail!("{count} cells, where the table has {}", self.range.len());
        }
        let to_char = |field: &Value| parse_cell_field(&field.text).unwrap_or('~');
        let grids = row[self.range.clone()].chunks(self.area);
        Ok(self.splice(
            row,
            grids.map(|it| Value::from_text(String::from_iter(it.iter().map(to_char)))),
        ))
    }

    fn splice<'a>(&self, row: &[Value<'a>], grids: impl Iterator<Item = Value<'a>>) -> Row<'a> {
        let (before, after) = (&row[..self.range.start], &row[self.range.end..]);
        before.iter().cloned().chain(grids).chain(after.iter().cloned()).collect()
    }
}

/// Counts the fields of `row` up to the last that is not empty.
fn count_fields(row: &[Value]) -> usize {
    row.iter().rposition(|field| !field.text.is_empty()).map_or(0, |index| index + 1)
}
