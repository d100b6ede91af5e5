//! A puzzle on one line among other fields, with no header to name them.

use std::borrow::Cow;

use super::cells::Cells;
use super::grid::Notation;
use super::map::Matrix;
use super::marks::{are_listed, parse_marks};
use super::programs::find_program_string;
use super::tokens::{
    Tokens, are_single_cells, have_equal_lengths, is_hash, is_long, is_scientific, is_word,
    split_comment, tokenize,
};
use crate::formats::error::{Hint, ReadError, Result, bail, quote};
use crate::formats::names::is_verdict;
use crate::formats::symbols::Symbols;
use crate::{Puzzle, Shape};

/// The parts of a line that holds a puzzle.
pub struct LineParts<'a> {
    /// The puzzle's text. It is a copy if its cells are spread over the line.
    pub puzzle: Cow<'a, str>,
    /// The text before and after the puzzle, up to the comment. Around spread cells, `before` is
    /// the whole line and `after` is empty.
    pub before: &'a str,
    pub after: &'a str,
    pub comment: &'a str,
    /// The other tokens that are meant as grids, such as a solution.
    pub other_grids: Tokens<'a>,
    /// A map of regions.
    pub map: Option<Matrix>,
}

impl LineParts<'_> {
    /// Whether no other token is beside the puzzle's.
    pub fn is_alone(&self) -> bool {
        let has_token = |text: &str| text.contains(char::is_alphanumeric);
        matches!(self.puzzle, Cow::Owned(_)) || !(has_token(self.before) || has_token(self.after))
    }
}

/// Finds the puzzle on `line`. `expects_solution` is true if the previous puzzle had a solution
/// beside it, and `is_grading` if a second grid with blanks is an answer.
pub fn split_line<'a>(
    line: &'a str,
    expects_solution: bool,
    is_grading: bool,
    notation: Notation,
) -> Result<LineParts<'a>> {
    let ((text, comment), symbols) = (split_comment(line), notation.symbols);
    let build = |puzzle: &'a str, other_grids, map| {
        let start = puzzle.as_ptr().addr() - text.as_ptr().addr();
        let (before, after) = (&text[..start], &text[start + puzzle.len()..]);
        LineParts { puzzle: puzzle.into(), before, after, comment, other_grids, map }
    };
    if let Some(range) = find_program_string(text) {
        let rest = [&text[..range.start], &text[range.end..]].into_iter().flat_map(tokenize);
        let is_grid = |token: &&str| {
            let is_small = || token.len() >= 16 && token.bytes().all(|byte| byte.is_ascii_digit());
            !is_hash(token) && (is_long(token, symbols) || is_small())
        };
        return Ok(build(&text[range], rest.filter(is_grid).collect(), None));
    }
    let mut tokens = tokenize(line);
    if let Some((puzzle, solution)) = find_classic_tokens(&tokens) {
        return Ok(build(puzzle, solution.into_iter().collect(), None));
    } else if is_verdict(text.trim()) {
        bail!("{} stands in place of a puzzle", quote(text.trim()));
    }
    tokens.retain(|token| !is_word(token, symbols));
    let mut grids = find_grid_tokens(&tokens, symbols);
    let parse_map = |(index, token): (usize, &&str)| {
        Some((index, Matrix::from_text(token).filter(Matrix::is_region_map)?))
    };
    let map = grids.iter().enumerate().filter(|_| grids.len() > 1).find_map(parse_map);
    let map = map.map(|(index, map)| (grids.remove(index), map).1);
    if grids.is_empty() {
        let puzzle = tokens.join(" ").into();
        return Ok(LineParts { puzzle, before: text, after: "", comment, other_grids: grids, map });
    }
    let is_unsolved = |token: &&str| count_blanks(token, symbols).is_some_and(|count| count > 0);
    let is_full = |token: &str| {
        let cells = Cells::from_text(token, symbols);
        Shape::with_area(cells.len()).is_some() && !cells.values.contains(&0)
    };
    // A second grid may be split into groups, as a spreadsheet writes thousands.
    let digit_count = text.bytes().filter(u8::is_ascii_digit).count();
    let has_more_digits = |grid: &str| grid.len() > 16 && digit_count > grid.len() * 3 / 2;
    let lacks_puzzle =
        |grid| expects_solution || follows_empty_field(text, grid) || has_more_digits(grid);
    let index = match grids[..] {
        [only] if map.is_none() && is_full(only) && lacks_puzzle(only) => {
            bail!("the puzzle is missing or damaged beside its solution")
        }
        _ if !is_grading && grids.iter().copied().filter(is_unsolved).count() > 1 => {
            return Err(ReadError::invalid("two puzzles on one line").with_hint(Hint::PuzzleColumn));
        }
        // A damaged grid is chosen over a full one, or the solution would be taken for the puzzle.
        _ => {
            grids.iter().position(is_unsolved).or_else(|| grids.iter().position(|it| !is_full(it)))
        }
    };
    let puzzle = grids.remove(index.unwrap_or(0));
    let is_marks = |text: &&str| {
        parse_marks(text, notation).is_some_and(|it| it.is_ok_and(|it| it.has_marks()))
    };
    if tokens.windows(81).any(are_listed) || grids.iter().any(is_marks) {
        let problem = "the line has both a puzzle and pencil marks";
        return Err(ReadError::invalid(problem).with_hint(Hint::PuzzleColumn));
    }
    Ok(build(puzzle, grids, map))
}

/// The fast path for the most common line: a 9×9 puzzle, possibly its solution, and short fields.
fn find_classic_tokens<'a>(tokens: &[&'a str]) -> Option<(&'a str, Option<&'a str>)> {
    // More short fields than that may be the candidates of each cell.
    (tokens.len() <= 81).then_some(())?;
    let (mut puzzle, mut solution) = (None, None);
    for &token in tokens.iter().filter(|token| token.len() > Shape::MAX_SIDE) {
        let bytes: &[u8; 81] = token.as_bytes().as_array()?;
        // Folds over bytes compile to vector code, which `all` does not.
        let all = |test: fn(u8) -> bool| bytes.iter().fold(true, |all, &byte| all & test(byte));
        let repeat_count: u8 = bytes.iter().zip(&bytes[1..]).map(|(a, b)| u8::from(a == b)).sum();
        let slot =
            if all(|byte| byte > b'0') && repeat_count < 9 { &mut solution } else { &mut puzzle };
        if !all(|byte| matches!(byte, b'.' | b'0'..=b'9')) || slot.replace(token).is_some() {
            return None;
        }
    }
    Some((puzzle?, solution))
}

/// Returns the tokens that are each meant as a grid. There are none if one grid is spread over all.
fn find_grid_tokens<'a>(tokens: &[&'a str], symbols: &Symbols) -> Tokens<'a> {
    let get_length = |token: &&str| token.chars().count();
    let group = tokens.first().map_or(0, get_length);
    let fits_rows = |shape: Shape| group.is_multiple_of(shape.side());
    let is_grouped = tokens.len() > 2
        && have_equal_lengths(tokens)
        && Shape::with_area(group * tokens.len())
            .or(Puzzle::find_marks_shape(group * tokens.len()))
            .is_some_and(fits_rows);
    if is_grouped || are_single_cells(tokens) {
        return Tokens::new();
    }
    let max_length = tokens.iter().filter(|token| is_long(token, symbols)).map(get_length).max();
    let is_grid = |token: &&str| match max_length {
        Some(81) if is_hash(token) => false,
        Some(_) => is_long(token, symbols),
        // The line is a 4×4 puzzle's.
        None => {
            let cells = Cells::from_tokens(&[token], symbols);
            cells.len() == 16 || (cells.len() > 8 && cells.values.iter().all(|&value| value <= 4))
        }
    };
    tokens.iter().copied().filter(|token| is_scientific(token) || is_grid(token)).collect()
}

/// Returns the number of blanks in `token`, if its cells make a grid.
fn count_blanks(token: &str, symbols: &Symbols) -> Option<usize> {
    let Cells { values, .. } = Cells::from_text(token, symbols);
    let side = Shape::with_area(values.len())?.side();
    let are_digits = values.iter().all(|&value| usize::from(value) <= side);
    are_digits.then(|| values.iter().filter(|&&value| value == 0).count())
}

fn follows_empty_field(line: &str, grid: &str) -> bool {
    let before = line.split_once(grid).map_or("", |(before, _)| before);
    let mut fields = before.rsplit([',', ';', '\t']);
    fields.nth(1).is_some_and(|field| field.trim_matches([' ', '"']).is_empty())
}
