//! Pencil marks on one line or in one field.
//!
//! A cell's candidates are either *positional*, as in `..3.5.7..`, or *listed*, as in `357`.

use super::grid::Notation;
use super::tokens::tokenize;
use crate::formats::error::{ReadError, Result, bail};
use crate::formats::symbols::Symbols;
use crate::{Digit, DigitSet, Puzzle, Shape};

/// Parses `text` if all of it is meant as pencil marks.
pub fn parse_marks(text: &str, notation: Notation) -> Option<Result<Puzzle>> {
    let mut tokens = tokenize(text);
    // A grid of candidates in a field has rules between its bands.
    tokens.retain(|token| !token.contains("--") || token.contains(char::is_alphanumeric));
    match parse_listed(&tokens, notation.symbols) {
        Some(cells) if cells.len() == 81 && has_choice(&cells) => Some(build_9x9(&cells, notation)),
        _ => parse_positional(&Vec::from_iter(tokens.iter().flat_map(|it| it.chars())), notation),
    }
}

/// Whether `tokens` list the candidates of a row or of a grid, as in `357 4 12 …`.
pub fn are_listed(tokens: &[&str]) -> bool {
    let is_ascending = |token: &&str| {
        token.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
            && token.bytes().is_sorted_by(|a, b| a < b)
    };
    matches!(tokens.len(), 9 | 81)
        && tokens.iter().all(is_ascending)
        && tokens.iter().any(|token| token.len() > 1)
}

/// Parses the candidates of cells of a 9×9 grid, if each token lists some with no repeat. All nine
/// must be in ascending order, or the rows of a solution would be taken for cells.
pub fn parse_listed(tokens: &[impl AsRef<str>], symbols: &Symbols) -> Option<Vec<DigitSet>> {
    let parse_digit = |symbol| Digit::new(symbols.value(symbol)).filter(|digit| digit.get() <= 9);
    let parse_cell = |token: &str| {
        let digits: DigitSet = token.chars().map(parse_digit).collect::<Option<_>>()?;
        let is_cell = digits.len() < 9 || token.chars().map(|c| symbols.value(c)).is_sorted();
        (is_cell && digits.len() == token.chars().count()).then_some(digits)
    };
    tokens.iter().map(|token| parse_cell(token.as_ref())).collect()
}

/// Whether some cell has several candidates, as none of a classic grid has.
pub fn has_choice(cells: &[DigitSet]) -> bool {
    cells.iter().any(|cell| cell.has_several())
}

/// Returns the puzzle with the candidates of 81 `cells`.
pub fn build_9x9(cells: &[DigitSet], notation: Notation) -> Result<Puzzle> {
    check_shape(Shape::CLASSIC, notation)?;
    Ok(Puzzle::from_candidates(Shape::CLASSIC, cells))
}

/// Counts the positional `characters` that are neither a blank nor the digit of their position.
pub fn count_misplaced(characters: &[char], side: usize, symbols: &Symbols) -> usize {
    let values = characters.iter().map(|&symbol| usize::from(symbols.value(symbol)));
    values.zip((1..=side).cycle()).filter(|&(value, digit)| value != 0 && value != digit).count()
}

fn parse_positional(characters: &[char], notation: Notation) -> Option<Result<Puzzle>> {
    let (default, symbols) = (Puzzle::find_marks_shape(characters.len())?, notation.symbols);
    let stated = notation.shape.filter(|shape| shape.side() == default.side());
    let (shape, side) = (stated.unwrap_or(default), default.side());
    let result = Puzzle::parse_marks(characters.iter().copied(), shape, |it| symbols.value(it));
    let is_marks = match &result {
        // The marks of a 4×4 grid are as long as an 8×8 puzzle. If each cell has a candidate,
        // that puzzle would have a clash.
        Ok(puzzle) if side == 4 && stated.is_none() => {
            notation.shape.is_none()
                && shape.cells().all(|cell| !puzzle.candidates(cell).is_empty())
        }
        Ok(_) => true,
        // Unless most characters are in position, the length is a coincidence.
        Err(_) => side > 4 && count_misplaced(characters, side, symbols) < shape.area(),
    };
    is_marks.then(|| check_shape(shape, notation).and(result.map_err(ReadError::invalid)))
}

fn check_shape(shape: Shape, notation: Notation) -> Result<()> {
    if let Some(stated) = notation.shape.filter(|&stated| stated != shape) {
        bail!(
            "the pencil marks of a {shape} grid, where the box size or the symbols ask for {stated}"
        );
    }
    Ok(())
}
