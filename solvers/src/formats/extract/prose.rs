//! The grids among words. The words are removed, and each stretch of cells between them is parsed.

use crate::Shape;
use crate::formats::container::Lines;
use crate::formats::error::ReadError;
use crate::formats::names::is_missing;
use crate::formats::notation::{
    Block, Cells, LineKind, Matrix, Notation, are_single_cells, is_long, is_word, parse_puzzle,
    read_blocks, split_line, tokenize,
};
use crate::formats::symbols::{INVALID_CELL, Symbols, is_separator};

/// The cells that make a damaged grid, and not a number in a sentence.
const MIN_CELLS: usize = 12;

/// Whether `text` has words, markup or several lines, and so is more than a grid on one line.
pub fn is_prose(text: &str, symbols: &Symbols) -> bool {
    // Nearly every field is one run of cells.
    if text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'.' | b'_' | b'-')) {
        return false;
    }
    let has_other_script = || {
        text.contains(|c| is_other_script(c, symbols))
            && text.contains(|c: char| c.is_ascii_digit())
    };
    text.contains(|c| c == '\n' || is_markup(c)) || has_words(text, symbols) || has_other_script()
}

pub fn has_words(text: &str, symbols: &Symbols) -> bool {
    text.split(is_gap).any(|token| is_prose_word(token, symbols))
}

/// Returns the grids and maps in `text`, in order. Among words, anything with under half the cells
/// of a grid is a quoted row or a list of digits, and is omitted.
pub fn find_blocks(text: &str, notation: Notation) -> Vec<Block> {
    let symbols = notation.symbols;
    let get_area = |block: &Block| match block {
        Block::Puzzle(record) => record.as_ref().ok().map(|record| record.puzzle.shape().area()),
        Block::Map(_, map) => Some(map.labels.len()),
    };
    let is_cells =
        |line: &&str| matches!(LineKind::classify(line, symbols), LineKind::Row | LineKind::Puzzle);
    let (mut sized_blocks, has_words) = (Vec::new(), has_words(text, symbols));
    // A map of letters would be taken for words.
    let unsplit_blocks = parse_stretch(text, notation);
    if unsplit_blocks.iter().any(|block| matches!(block, Block::Map(..)))
        && unsplit_blocks.iter().all(|it| get_area(it).is_some())
        && unsplit_blocks.len() > 1
    {
        return unsplit_blocks;
    }
    for stretch in split_at_words(text, symbols).iter().filter(|it| it.len() >= MIN_CELLS) {
        let blocks = parse_stretch(stretch, notation);
        let count_unparsed = || {
            let rows =
                stretch.lines().filter(is_cells).map(|row| Cells::from_text(row, symbols).len());
            rows.sum::<usize>().saturating_sub(blocks.iter().filter_map(get_area).sum())
        };
        let has_error = blocks.iter().any(|block| get_area(block).is_none());
        let unparsed_count = if has_error { count_unparsed() } else { 0 };
        sized_blocks
            .extend(blocks.into_iter().map(|it| (get_area(&it).unwrap_or(unparsed_count), it)));
    }
    let max_size = sized_blocks.iter().map(|(size, _)| *size).max().unwrap_or(0);
    let half = if has_words { notation.shape.map_or(max_size, Shape::area) / 2 } else { 0 };
    let min_size = MIN_CELLS.max(half);
    sized_blocks.into_iter().filter(|(size, _)| *size >= min_size).map(|(_, block)| block).collect()
}

fn parse_stretch(text: &str, mut notation: Notation) -> Vec<Block> {
    let (mut lines, mut blocks, mut is_in_list) = (Lines::from_text(text), Vec::new(), false);
    notation.previous_shape = None;
    while let Some(line) = lines.peek(0) {
        let kind = LineKind::classify(line.text, notation.symbols);
        if let Some(drawn) = read_blocks(&mut lines, kind, is_in_list, notation) {
            is_in_list = false;
            blocks.extend(drawn);
        } else if let Some(line) =
            lines.next().filter(|_| matches!(kind, LineKind::Puzzle | LineKind::Row))
        {
            is_in_list = true;
            blocks.push(match Matrix::from_text(line.text).filter(Matrix::is_map) {
                Some(map) => Block::Map(line.number, map),
                None => Block::Puzzle(
                    split_line(line.text, false, false, notation)
                        .and_then(|parts| parse_puzzle(&parts.puzzle, parts.is_alone(), notation)),
                ),
            });
        }
        if let Some(Block::Puzzle(Ok(record))) = blocks.last() {
            notation.previous_shape = Some(record.puzzle.shape());
        }
    }
    let remove_line = |block| match block {
        Block::Puzzle(record) => Block::Puzzle(record.map_err(ReadError::without_line)),
        map => map,
    };
    blocks.into_iter().map(remove_line).collect()
}

/// Returns the stretches of `text` that have no word in them, with their line breaks.
fn split_at_words(text: &str, symbols: &Symbols) -> Vec<String> {
    let text = normalize(text, symbols);
    let (mut stretches, mut stretch) = (Vec::new(), String::new());
    for line in text.lines() {
        let runs = split_line_at_words(remove_row_label(line), symbols);
        for (index, run) in runs.iter().enumerate() {
            if index > 0 && !stretch.is_empty() {
                stretches.push(std::mem::take(&mut stretch));
            }
            // A few cells between words are a number in a sentence.
            if runs.len() == 1 || (run.len() >= 4 && Cells::from_text(run, symbols).len() >= 4) {
                stretch.extend([remove_full_stop(run), "\n"]);
            }
        }
    }
    stretches.push(stretch);
    stretches
}

/// Returns `text` with plain line breaks, each row on one line, and a word for each character of a
/// script that has no spaces.
fn normalize(text: &str, symbols: &Symbols) -> String {
    let text = text.replace("\\hline", "").replace("\\n", "\n").replace("</", "<");
    let text = text.replace(|c| is_other_script(c, symbols), " word ");
    // Indented JSON has a line for each cell.
    let join_cell = |line: &str| match line.trim() {
        cell if cell.len() <= 4 && cell.ends_with(',') && !cell.starts_with(']') => cell.to_owned(),
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(join_cell).collect()
}

/// Whether `c` is a letter, full stop or arrow from outside ASCII, and not a cell.
fn is_other_script(c: char, symbols: &Symbols) -> bool {
    !c.is_ascii()
        && (c.is_alphabetic() || "。，：→".contains(c))
        && symbols.value(c) == INVALID_CELL
}

/// Returns the parts of `line` between its words, with spaces instead of its markup.
fn split_line_at_words(line: &str, symbols: &Symbols) -> Vec<String> {
    let is_sentence = has_words(line, symbols);
    // In a sentence, `a` and `in` are words, though a large grid has cells of those letters.
    let is_short_word = |token: &str| {
        let is_lowercase = |c: char| c.is_lowercase() && c != 'x';
        symbols.side().is_none() && token.contains(is_lowercase) && !is_long(token, symbols)
    };
    let (mut runs, mut run) = (Vec::new(), String::new());
    for piece in line.split_inclusive(is_gap) {
        let (token, gap) = piece.split_at(piece.trim_end_matches(is_gap).len());
        let token = remove_emphasis(token);
        if is_sentence && (is_prose_word(token, symbols) || is_short_word(token) || token == "**") {
            runs.push(std::mem::take(&mut run));
        } else if token.len() > Shape::MAX_SIDE && has_grid_length(remove_full_stop(token)) {
            runs.extend([std::mem::take(&mut run), token.to_owned()]);
        } else if is_sentence && gap == ":" {
            runs.push(std::mem::take(&mut run) + token);
        } else {
            // What closes a grid stays a bracket, so that a full stop after it is recognised.
            let gap = if matches!(gap, "`" | "$") { ")" } else { gap };
            run.extend([token, if gap.contains(is_markup) { " " } else { gap }]);
        }
    }
    runs.push(run);
    runs
}

/// Whether `c` belongs to a tag, to Markdown or to LaTeX.
fn is_markup(c: char) -> bool {
    matches!(c, '<' | '>' | '`' | '#' | '\\' | '$' | '&')
}

fn is_gap(c: char) -> bool {
    is_separator(c) || is_markup(c)
}

fn is_prose_word(token: &str, symbols: &Symbols) -> bool {
    let has_letter =
        || token.chars().any(|c| c.is_alphabetic() && symbols.value(c) == INVALID_CELL);
    token.contains(char::is_alphabetic)
        && token.len() > 1
        && (has_letter() || is_word(token, symbols))
        && !is_long(token, symbols)
        && !is_missing(token)
}

fn has_grid_length(token: &str) -> bool {
    Shape::with_area(token.chars().count()).is_some()
}

/// Removes Markdown's `**` from around a cell or a whole grid.
fn remove_emphasis(token: &str) -> &str {
    let inner = token.strip_prefix("**").unwrap_or(token);
    let inner = inner.strip_suffix("**.").or_else(|| inner.strip_suffix("**")).unwrap_or(inner);
    let is_cell = inner.len() == 1 && token.len() >= "**1**".len();
    if is_cell || (has_grid_length(inner) && !has_grid_length(token)) { inner } else { token }
}

/// Removes a last `.` or `?` that ends a sentence and cannot be a blank.
fn remove_full_stop(run: &str) -> &str {
    let Some(rest) = run.trim_end().strip_suffix(['.', '?']) else { return run };
    let is_spaced = || rest.ends_with(char::is_numeric) && are_single_cells(&tokenize(rest));
    let ends_with_grid = || rest.rsplit(is_separator).next().is_some_and(has_grid_length);
    if rest.ends_with([']', ')', '}', '"']) || is_spaced() || ends_with_grid() { rest } else { run }
}

/// Removes a leading `Row 3:` or `R3:`.
fn remove_row_label(line: &str) -> &str {
    let Some((label, row)) = line.split_once([':', '=']) else { return line };
    let label = label.trim_matches([' ', '-', '*']);
    let word = label.trim_end_matches(char::is_numeric);
    let is_row = ["row", "r"].iter().any(|name| word.trim_end().eq_ignore_ascii_case(name));
    if is_row && word != label { row.strip_prefix("** ").unwrap_or(row) } else { line }
}
