//! How a second grid in a record relates to the record's puzzle.

use crate::formats::notation::{
    Cells, Matrix, Notation, completes, is_full, is_scientific, parse_marks, resembles, tokenize,
};
use crate::formats::symbols::Symbols;
use crate::{Grid, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// It is no grid, or is a solution, an attempt, a stage of the same game or a mask of the
    /// givens.
    Metadata,
    /// It is another valid puzzle.
    Puzzle,
    /// It is pencil marks.
    Marks,
    /// It is other data for each cell or edge, such as regions, sums or dots.
    Map,
}

/// Classifies all of `text`, or else the long tokens in it.
pub fn classify_grids(text: &str, puzzle: &Puzzle, symbols: &Symbols) -> Relation {
    let is_uuid = text.len() == 36 && text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    if text.len() < 16 || is_uuid {
        return Relation::Metadata;
    }
    let text = text.replace("true", "1").replace("false", "0");
    classify_grid(&text, puzzle, symbols).unwrap_or_else(|| {
        let tokens = tokenize(&text);
        let is_number = |token: &&str| token.len() <= 3 && !token.contains(char::is_alphabetic);
        // Clues outside the grid have a number for each row and column.
        if tokens.len() >= 2 * puzzle.shape().side()
            && tokens.len() > 9
            && tokens.iter().all(is_number)
        {
            return Relation::Map;
        }
        let long_tokens = tokens.iter().filter(|token| token.len() >= 16);
        long_tokens
            .filter_map(|it| classify_grid(it, puzzle, symbols))
            .max()
            .unwrap_or(Relation::Metadata)
    })
}

/// Returns `None` unless all of `text` is meant as a grid.
fn classify_grid(text: &str, puzzle: &Puzzle, symbols: &Symbols) -> Option<Relation> {
    let (shape, cells) = (puzzle.shape(), Cells::from_text(text, symbols));
    let notation = Notation { symbols, shape: Some(shape), previous_shape: None };
    if let Some(Ok(marks)) = parse_marks(text, notation) {
        let is_new = marks.has_marks() && marks != *puzzle;
        return Some(if is_new { Relation::Marks } else { relate_grid(marks.givens(), puzzle) });
    }
    // A spreadsheet damages a solution, but keeps its first digits.
    let digits = text.trim_end_matches('0');
    let is_rounded =
        2 * digits.len() < text.len() && digits.len() > 9 && !digits.contains(['0', '.']);
    if is_rounded || is_scientific(text) {
        return Some(Relation::Metadata);
    }
    let Some(matrix) = Matrix::from_text(text).filter(|matrix| matrix.side() == shape.side())
    else {
        let bytes = text.as_bytes();
        let repeat_count = bytes.array_windows().filter(|[a, b]| a == b).count();
        let is_sparse = bytes.len() >= 32 && 4 * repeat_count >= bytes.len() && !text.contains(' ');
        let is_digit = |value: &u8| (1..=shape.side()).contains(&usize::from(*value));
        let is_solution = 2 * cells.len() > shape.area() && cells.values.iter().all(is_digit);
        return match is_sparse && text.contains(char::is_alphanumeric) {
            true => Some(Relation::Map),
            false => (is_solution && !text.contains(' ')).then_some(Relation::Metadata),
        };
    };
    let is_given = puzzle.givens().values().iter().map(|&value| value > 0);
    let mut mask_pairs = Vec::from_iter(is_given.zip(&matrix.labels));
    mask_pairs.sort_unstable();
    mask_pairs.dedup();
    let is_mask = matches!(mask_pairs[..], [(false, blank), (true, given)] if blank != given);
    let is_cell_data = || {
        matrix.count_distinct() <= shape.side() + 1 || text.len() > shape.area() + shape.area() / 2
    };
    Some(match notation.build_grid(&cells, shape) {
        _ if is_mask || mask_pairs.len() == 1 => Relation::Metadata,
        _ if matrix.is_map() => Relation::Map,
        Ok(grid) => relate_grid(&grid, puzzle),
        Err(_) => is_cell_data().then_some(Relation::Map)?,
    })
}

fn relate_grid(grid: &Grid, puzzle: &Puzzle) -> Relation {
    let (givens, is_valid) = (puzzle.givens(), puzzle.find_clash(grid).is_none());
    if (givens.clues() > 0 && resembles(grid, givens))
        || completes(givens, grid)
        || (is_valid && is_full(grid))
    {
        Relation::Metadata
    } else if is_valid {
        Relation::Puzzle
    } else {
        Relation::Map
    }
}
