//! The classification of a line of text, from that line alone.

use super::cells::{Cells, parse_plain_row};
use super::classic::is_digit_or_dot;
use super::marks::are_listed;
use super::programs::find_program_string;
use super::tokens::{
    Tokens, are_single_cells, is_lettered, is_long, is_mostly_cells, is_scientific, is_underline,
    is_word, parse_cell_field, split_comment, split_sheet_row, tokenize,
};
use crate::Shape;
use crate::formats::names::{RuleKey, has_cell_references, is_verdict, split_label};
use crate::formats::symbols::{INVALID_CELL, Symbols, is_bar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Blank,
    Comment,
    /// A horizontal rule between or around boxes.
    Rule,
    /// A rule or an empty row, as `---------` and `,,,,,,,,` may be. Its grid decides.
    RuleOrRow,
    /// A row of a grid. With sixteen cells it may also be a 4×4 puzzle.
    Row,
    /// A whole puzzle, valid or damaged, possibly among other fields.
    Puzzle,
    /// A title, a header or any other words.
    Prose,
}

impl LineKind {
    #[inline]
    pub fn classify(text: &str, symbols: &Symbols) -> LineKind {
        let is_rule_byte = |byte| matches!(byte, b'-' | b'+' | b'|' | b' ');
        if text.is_empty() {
            LineKind::Blank
        } else if parse_plain_row(text, symbols).is_some() {
            LineKind::Row
        } else if text.bytes().all(is_rule_byte) && text.contains('+') {
            LineKind::Rule
        } else {
            classify_tokens(text, symbols)
        }
    }
}

fn classify_tokens(text: &str, symbols: &Symbols) -> LineKind {
    let trimmed = text.trim();
    if is_comment(trimmed) {
        return LineKind::Comment;
    }
    // The fast path: a run of 81 cells.
    let uncommented = split_comment(trimmed).0;
    let mut runs = uncommented.as_bytes().split(|&byte| !is_digit_or_dot(byte));
    if uncommented.len() >= 81 && runs.any(|run| run.len() == 81) {
        return LineKind::Puzzle;
    }
    let tokens = tokenize(trimmed);
    let is_sheet_row = || split_sheet_row(text).is_some();
    let is_4x4 =
        |token: &&str| token.len() >= 16 && Cells::from_tokens(&[token], symbols).fits_4x4();
    let is_complete_grid =
        |token: &&str| token.len() > 3 && (is_long(token, symbols) || is_scientific(token));
    if tokens.is_empty() {
        let is_drawn = trimmed.contains(|c| is_bar(c) || c == '=') || is_sheet_row();
        return if is_drawn { LineKind::RuleOrRow } else { LineKind::Blank };
    } else if trimmed.ends_with('[') && trimmed.contains('=') {
        return LineKind::Prose;
    } else if let Some(kind) = classify_drawing(trimmed, &tokens) {
        return kind;
    } else if is_large_sheet_row(text, symbols) || is_row_of_letters(text, &tokens) {
        return LineKind::Row;
    } else if is_lettered(&tokens) {
        let is_row = tokens.concat().len() <= Shape::MAX_SIDE;
        return if is_row { LineKind::Row } else { LineKind::Puzzle };
    } else if tokens.iter().any(is_complete_grid)
        || (tokens.len() > 1 && tokens.iter().any(is_4x4))
        || are_listed(&tokens)
        || is_verdict(trimmed)
        || find_program_string(uncommented).is_some()
    {
        return LineKind::Puzzle;
    }
    let has_words = tokens.iter().any(|token| token.len() > 1 && is_word(token, symbols));
    let is_cells = |token: &&str| !(is_underline(token) || (has_words && is_word(token, symbols)));
    let cells = Vec::from_iter(tokens.iter().copied().filter(is_cells));
    let count = Cells::from_tokens(&cells, symbols).len();
    // Every character of `box: 2x3` is also a cell of a large grid.
    let is_rule = || trimmed.split([':', '=', ' ']).next().and_then(RuleKey::from_name).is_some();
    let has_references = || split_label(trimmed).is_some_and(|it| has_cell_references(it.1));
    if !is_mostly_cells(&cells.concat(), symbols)
        || (count < 16 && !has_words && is_rule())
        || (count < 36 && has_references())
    {
        LineKind::Prose
    } else if count >= 36 || (count > Shape::MAX_SIDE && !has_words) {
        LineKind::Puzzle
    } else if has_words {
        if count >= 9 && are_single_cells(&cells) { LineKind::Row } else { LineKind::Prose }
    } else if tokens.concat().chars().count() > 2 || is_sheet_row() || text.contains(is_bar) {
        LineKind::Row
    } else {
        LineKind::Prose
    }
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//") || text.starts_with("```")
}

/// Whether the field `text` is meant as a whole grid.
pub fn is_grid(text: &str, symbols: &Symbols) -> bool {
    !is_verdict(text)
        && (LineKind::classify(text, symbols) == LineKind::Puzzle
            || Cells::from_text(text, symbols).fits_4x4())
}

/// Whether `text` is a spreadsheet's row of a large grid, which may have few cells and all letters.
fn is_large_sheet_row(text: &str, symbols: &Symbols) -> bool {
    let is_cell =
        |field: &&str| parse_cell_field(field).is_some_and(|it| symbols.value(it) != INVALID_CELL);
    let is_row = |row: Tokens| {
        (10..=Shape::MAX_SIDE + 1).contains(&row.len())
            && row.iter().all(is_cell)
            && row.iter().rev().skip(1).any(|field| field.is_empty())
    };
    split_sheet_row(text).is_some_and(is_row)
}

/// Whether `text` is a drawn row that may have only letters, because its blanks are spaces.
fn is_row_of_letters(text: &str, tokens: &[&str]) -> bool {
    let is_symbol = |token: &&str| token.parse().is_ok_and(char::is_alphanumeric);
    let is_compact = || {
        text.trim().split(is_bar).all(|part| part.len() <= 5 && !part.contains(char::is_lowercase))
    };
    let bar_count = text.matches(is_bar).count();
    tokens.len() <= Shape::MAX_SIDE
        && (bar_count >= 2 || (bar_count == 1 && text.contains("  ")))
        && ((tokens.iter().all(is_symbol) && text.contains(' ')) || is_compact())
}

/// Classifies a line that has no digit or letter, only rules and blanks.
fn classify_drawing(text: &str, tokens: &[&str]) -> Option<LineKind> {
    let characters = || tokens.iter().flat_map(|token| token.chars());
    if !characters().all(|c| matches!(c, '-' | '_' | '*' | '.' | '+' | '~' | '–' | '—')) {
        return None;
    }
    let first = characters().next()?;
    let is_uniform = characters().all(|c| c == first) && !text.contains('=');
    match (first, characters().count()) {
        ('.', _) if is_uniform => None,
        ('-' | '_' | '*', 81) if is_uniform => Some(LineKind::Puzzle),
        ('-' | '_' | '*', ..=Shape::MAX_SIDE) if is_uniform => Some(LineKind::RuleOrRow),
        _ => Some(LineKind::Rule),
    }
}
