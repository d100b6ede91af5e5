//! Grids of candidates, with a line for each of the nine rows.
//!
//! All rows up to a title, or up to an empty line after a whole grid, are read before any grid is
//! built. A truncated grid therefore cannot take rows from the next one.

use super::cells::parse_plain_row;
use super::grid::Notation;
use super::line_kind::LineKind;
use super::marks::{build_9x9, count_misplaced, has_choice, parse_listed};
use super::tokens::{have_equal_lengths, tokenize};
use crate::formats::container::{Line, Lines};
use crate::formats::error::{ReadError, Result, bail};
use crate::formats::record::{Game, Record};
use crate::formats::symbols::{Symbols, is_bar, is_separator};
use crate::{Digit, DigitSet, Grid, Shape};

/// The rows that are read at once, where grids follow each other with no gap.
const MAX_ROWS: usize = 900;

/// The rules and empty lines between two rows.
const MAX_GAP: usize = 4;

struct Row {
    line: u64,
    /// `None` if the row is damaged.
    cells: Option<Vec<DigitSet>>,
    /// The columns that SudoCue's `.sdx` format marks as the player's entries, one bit each.
    entries: u16,
}

/// Reads the grids of candidates that start at the next line, if any do.
pub fn read_mark_rows(lines: &mut Lines, notation: Notation) -> Option<Vec<Result<Record>>> {
    let rows = gather_rows(lines, notation.symbols)?;
    let count = rows.len();
    let build = |rows: &[Row]| {
        if !count.is_multiple_of(9) {
            bail!("{count} rows of candidates do not make whole grids of nine rows");
        } else if let Some(row) = rows.iter().find(|row| row.cells.is_none()) {
            bail!("line {} does not have the candidates of nine cells", row.line);
        }
        build_record(rows, notation)
    };
    let grids = rows.chunks(if count.is_multiple_of(9) { 9 } else { count });
    Some(grids.map(|rows| build(rows).map_err(|error| error.with_line(rows[0].line))).collect())
}

fn build_record(rows: &[Row], notation: Notation) -> Result<Record> {
    let cells = Vec::from_iter(rows.iter().flat_map(|row| row.cells.iter().flatten().copied()));
    let mut record = Record::new(rows[0].line, build_9x9(&cells, notation)?);
    if rows.iter().any(|row| row.entries != 0) {
        let (mut givens, mut digits) = (Grid::empty(Shape::CLASSIC), Grid::empty(Shape::CLASSIC));
        for (cell, digit) in record.puzzle.givens().givens() {
            digits.set(cell, digit);
            givens.set(cell, digit);
        }
        let is_entry = |index: usize| rows[index / 9].entries >> (index % 9) & 1 == 1;
        for cell in Shape::CLASSIC.cells().filter(|cell| is_entry(cell.index())) {
            cells[cell.index()].single().inspect(|&digit| digits.set(cell, digit));
            givens.clear(cell);
        }
        record.puzzle = record.puzzle.with_givens(digits);
        record.game = Some(Box::new(Game { givens, position: record.puzzle.clone() }));
    }
    Ok(record)
}

/// Consumes the rows that come next, if the first nine have a cell with several candidates.
fn gather_rows(lines: &mut Lines, symbols: &Symbols) -> Option<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::new();
    let (mut line_count, mut gap, mut has_marks) = (0, 0, false);
    while rows.len() < if has_marks { MAX_ROWS } else { 9 }
        && gap <= MAX_GAP
        && let Some(Line { number, text }) = lines.peek(line_count)
    {
        let (cells, is_inside_grid) = (parse_row(text, symbols), !rows.len().is_multiple_of(9));
        has_marks |= cells.as_deref().is_some_and(has_choice);
        let is_row = match cells {
            Some(_) => true,
            // A rule has no digit. This spares a classic puzzle the classification of its line.
            None if rows.is_empty() && text.bytes().any(|byte| byte.is_ascii_digit()) => break,
            None => match LineKind::classify(text, symbols) {
                LineKind::Rule | LineKind::RuleOrRow => false,
                LineKind::Blank if is_inside_grid => false,
                LineKind::Row | LineKind::Puzzle if has_marks && is_inside_grid => true,
                _ => break,
            },
        };
        if is_row {
            let flags = text.split_whitespace().map(|word| u16::from(is_sdx_entry(word)));
            let entries = flags.take(9).zip(0..).map(|(flag, column)| flag << column).sum();
            let entries = if text.contains(is_bar) { 0 } else { entries };
            rows.push(Row { line: number, cells, entries });
        }
        (line_count, gap) = (line_count + 1, if is_row { 0 } else { gap + 1 });
    }
    has_marks.then(|| {
        lines.skip(line_count);
        rows
    })
}

/// Parses `text` if it is a row of a 9×9 grid in which each cell has a candidate.
fn parse_row(text: &str, symbols: &Symbols) -> Option<Vec<DigitSet>> {
    let has_blank = |row: [u8; 9]| row.iter().any(|&byte| byte <= b'0');
    let has_no_digit = || symbols.side().is_none() && !text.contains(char::is_numeric);
    if parse_plain_row(text, symbols).is_some_and(has_blank)
        || has_no_digit()
        || has_classic_blank(text, symbols)
    {
        return None;
    }
    let tokens = tokenize(text);
    let parse_positional = || {
        let count: usize = tokens.iter().map(|token| token.chars().count()).sum();
        let characters = (count == 81).then(|| Vec::from_iter(tokens.concat().chars()))?;
        let parse_digit = |&symbol: &char| Digit::new(symbols.value(symbol));
        let cells = characters.chunks(9).map(|cell| cell.iter().filter_map(parse_digit).collect());
        (count_misplaced(&characters, 9, symbols) == 0).then(|| cells.collect())
    };
    let cells = (tokens.len() == 9).then(|| parse_listed(&tokens, symbols)).flatten();
    let cells = cells.or_else(parse_positional).or_else(|| parse_annotated_row(text, symbols));
    cells.filter(|cells| !cells.contains(&DigitSet::EMPTY))
}

fn is_sdx_entry(word: &str) -> bool {
    matches!(word.as_bytes(), [b'u', b'1'..=b'9'])
}

/// Parses a row of an `.sdx` file, or a row from a forum in which letters, signs and brackets mark
/// a pattern, as in `| a12 (3)5* 4-78 |`. The candidate after a `-` has not been eliminated yet.
fn parse_annotated_row(text: &str, symbols: &Symbols) -> Option<Vec<DigitSet>> {
    let is_sdx = || text.split_whitespace().any(is_sdx_entry);
    let row = text.rsplit_once('|').map(|(row, _)| row).or_else(|| is_sdx().then_some(text))?;
    let is_bracket = |c: char| "()[]{}<>".contains(c);
    let words = row.split(|c| is_separator(c) && !is_bracket(c)).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words);
    // Nine groups of one length are the rows of a classic puzzle.
    if symbols.side().is_some() || words.len() != 9 || (have_equal_lengths(&words) && !is_sdx()) {
        return None;
    }
    let is_annotation = |c: char| c.is_ascii_alphabetic() || "*#^+-@".contains(c) || is_bracket(c);
    parse_listed(&Vec::from_iter(words.iter().map(|word| word.replace(is_annotation, ""))), symbols)
}

/// Whether `text` has a blank that no row of candidates could have. In such a row, a blank before
/// any bar or comment is in a run of at least nine characters, with every digit in position.
fn has_classic_blank(text: &str, symbols: &Symbols) -> bool {
    let bytes = text.as_bytes();
    let bytes = &bytes[..memchr::memchr3(b'|', b'#', b'/', bytes).unwrap_or(bytes.len())];
    let Some(blank) = memchr::memchr2(b'.', b'0', bytes) else { return false };
    let is_cell = |byte: &&u8| matches!(byte, b'.' | b'0'..=b'9');
    let start = blank - bytes[..blank].iter().rev().take_while(is_cell).count();
    let run = || bytes[start..].iter().take_while(is_cell);
    let is_misplaced = |(&byte, digit): (&u8, u8)| byte > b'0' && byte != digit;
    symbols.side().is_none()
        && (run().zip((b'1'..=b'9').cycle()).any(is_misplaced) || run().count() < 9)
}
