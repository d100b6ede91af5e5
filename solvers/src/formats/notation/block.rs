//! Anything that is drawn over several lines: grids, grids of candidates, and maps.

use super::cells::{Cells, is_4x4};
use super::grid::Notation;
use super::line_kind::LineKind;
use super::map::{Matrix, is_map};
use super::mark_rows::read_mark_rows;
use super::rows::peek_grids;
use super::tokens::{have_equal_lengths, tokenize};
use crate::formats::container::Lines;
use crate::formats::error::Result;
use crate::formats::record::Record;

#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for each puzzle")]
pub enum Block {
    Puzzle(Result<Record>),
    /// A map that belongs to a neighboring puzzle, with the number of its first line.
    Map(u64, Matrix),
}

/// Consumes the blocks that start at the next line, whose kind is `kind`. Returns `None` if that
/// line stands alone. `is_in_list` is true if the previous puzzle was on one line.
pub fn read_blocks(
    lines: &mut Lines,
    kind: LineKind,
    is_in_list: bool,
    notation: Notation,
) -> Option<Vec<Block>> {
    if matches!(kind, LineKind::Blank | LineKind::Comment) {
        return None;
    } else if let Some(records) = read_mark_rows(lines, notation) {
        return Some(records.into_iter().map(Block::Puzzle).collect());
    }
    match kind {
        LineKind::Prose if !have_equal_lengths(&tokenize(lines.get(0).text)) => return None,
        LineKind::Prose => return read_matrices(lines, notation),
        LineKind::Puzzle => return None,
        LineKind::Row if is_4x4_puzzle(lines.get(0).text, is_in_list, notation) => return None,
        _ => {}
    }
    let (records, line_count) = peek_grids(lines, notation);
    let is_givens = |record: &Record| !is_map(record.puzzle.givens().values());
    if records.first().is_some_and(|first| !first.as_ref().is_ok_and(is_givens))
        && let Some(blocks) = read_matrices(lines, notation)
    {
        return Some(blocks);
    }
    lines.skip(line_count);
    Some(records.into_iter().map(Block::Puzzle).collect())
}

/// Whether `text` is a 4×4 puzzle whatever follows it, and not a row of a 16×16 one.
fn is_4x4_puzzle(text: &str, is_in_list: bool, notation: Notation) -> bool {
    let get_cells = || Cells::from_text(text, notation.symbols);
    let follows_4x4 = is_in_list && notation.previous_shape.is_some_and(|shape| shape.side() == 4);
    match notation.shape {
        Some(shape) => shape.side() == 4 && get_cells().len() > 8,
        None => is_4x4(text, notation.symbols) || (follows_4x4 && get_cells().fits_4x4()),
    }
}

/// Consumes a map, or a grid of givens or sums together with the map that follows it.
fn read_matrices(lines: &mut Lines, notation: Notation) -> Option<Vec<Block>> {
    let (mut layers, mut line_count) = Matrix::peek(lines, 0, notation.symbols)?;
    let (line, side) = (lines.get(0).number, layers[0].side());
    // Below a puzzle, letters where it has digits are a map even if they form no areas.
    let is_overlay = notation.symbols.side().is_none()
        && notation.previous_shape.is_some_and(|shape| shape.side() == side && side <= 9)
        && !layers[0].labels.iter().any(|label| label.contains(|c| matches!(c, '1'..='9')))
        && layers[0].to_givens(notation).is_err();
    if layers.len() == 1 && !layers[0].is_map() && !is_overlay {
        let (below, end) = Matrix::peek(lines, line_count, notation.symbols)?;
        (layers, line_count) = ([layers, below].concat(), end);
    }
    let to_block = |puzzle: Result<_>| {
        Block::Puzzle(puzzle.map(|it| Record::new(line, it)).map_err(|error| error.with_line(line)))
    };
    let blocks = match &layers[..] {
        [map] => vec![Block::Map(line, map.clone())],
        [first, map] if map.side() != side || !map.is_map() || first.is_map() => return None,
        [givens, map] if map.is_region_map() => {
            let puzzle = givens.to_givens(notation).map(Into::into);
            vec![to_block(puzzle), Block::Map(line, map.clone())]
        }
        [sums, cages] => vec![to_block(sums.to_killer(cages, notation))],
        _ => return None,
    };
    lines.skip(line_count);
    Some(blocks)
}
