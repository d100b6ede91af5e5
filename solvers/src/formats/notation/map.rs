//! Grids of labels: a map of regions or cages, and a killer's grid of sums.

use super::cells::Cells;
use super::grid::{Notation, iterate_shapes};
use super::line_kind::LineKind;
use super::tokens::{have_equal_lengths, split_sheet_row, tokenize};
use crate::formats::container::Lines;
use crate::formats::error::{Hint, ReadError, Result, bail, quote};
use crate::formats::names::is_missing;
use crate::formats::symbols::Symbols;
use crate::variant::{build_cages, build_jigsaw};
use crate::{Grid, Puzzle, Shape};

/// The empty lines, rules and titles that may precede a matrix or lie inside it.
const MAX_GAP: usize = 4;

/// A square grid with any text for each cell, in row-major order.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub labels: Vec<String>,
}

impl Matrix {
    /// Parses all of `text`, which has a token or a character for each cell.
    pub fn from_text(text: &str) -> Option<Matrix> {
        let mut tokens = tokenize(text);
        tokens.retain(|token| !token.contains("---") || token.contains(char::is_alphanumeric));
        let is_area = |count: usize| (16..=625).contains(&count) && count.isqrt().pow(2) == count;
        let labels: Vec<String> = match tokens.iter().all(|token| token.len() <= 3) {
            true if is_area(tokens.len()) => tokens.iter().map(|&token| token.into()).collect(),
            _ if have_equal_lengths(&tokens) => tokens.concat().chars().map(String::from).collect(),
            _ => return None,
        };
        is_area(labels.len()).then_some(Matrix { labels })
    }

    /// Finds the matrix, or two side by side, at or shortly after the line `start` of the
    /// lookahead. Also returns the index of the line after it.
    pub fn peek(
        lines: &mut Lines,
        start: usize,
        symbols: &Symbols,
    ) -> Option<(Vec<Matrix>, usize)> {
        let (mut rows, mut index, mut gap) = (Vec::<Vec<String>>::new(), start, 0);
        while rows.first().is_none_or(|first| rows.len() < first.len()) && gap <= MAX_GAP {
            let Some(line) = lines.peek(index) else { break };
            let (kind, labels) = (LineKind::classify(line.text, symbols), split_row(line.text));
            let is_row = !matches!(kind, LineKind::Blank | LineKind::Comment | LineKind::Rule)
                && (4..=2 * Shape::MAX_SIDE).contains(&labels.len())
                && rows.first().is_none_or(|first| first.len() == labels.len())
                && (kind != LineKind::RuleOrRow || line.text.contains([' ', ',', ';', '\t']))
                && !line.text.trim_end().ends_with(':');
            let is_separator = matches!(kind, LineKind::Rule | LineKind::RuleOrRow);
            if !is_row && !is_separator && (!rows.is_empty() || start == 0) {
                break;
            }
            rows.extend(is_row.then_some(labels));
            (index, gap) = (index + 1, if is_row { 0 } else { gap + 1 });
        }
        let (side, width) = (rows.len(), rows.first()?.len());
        let get_layer = |layer: usize| Matrix {
            labels: rows.iter().flat_map(|row| &row[layer * side..][..side]).cloned().collect(),
        };
        let is_square = side >= 4 && (width == side || width == 2 * side);
        is_square.then(|| ((0..width / side).map(get_layer).collect(), index))
    }

    pub fn side(&self) -> usize {
        self.labels.len().isqrt()
    }

    pub fn count_distinct(&self) -> usize {
        std::collections::HashSet::<&String>::from_iter(&self.labels).len()
    }

    /// Whether equal labels form connected areas, as digits never do.
    pub fn is_map(&self) -> bool {
        has_areas(&self.labels, |label| is_blank(label))
    }

    /// Whether it is a map with as many regions as rows, all of equal size.
    pub fn is_region_map(&self) -> bool {
        let get_size = |label| self.labels.iter().filter(|&other| other == label).count();
        self.is_map() && self.labels.iter().all(|label| get_size(label) == self.side())
    }

    /// Returns the shape of a puzzle that has a cell for each label.
    pub fn find_shape(&self, notation: Notation) -> Result<Shape> {
        let (side, stated) = (self.side(), notation.shape);
        let shape = stated.filter(|shape| shape.side() == side).or(Shape::for_variant(side));
        let shape = shape.map_or_else(|| Shape::with_side(side), Ok).map_err(ReadError::invalid)?;
        notation.with_stated_shape(Some(shape)).map(|_| shape)
    }

    /// Parses the labels as the givens of a puzzle.
    pub fn to_givens(&self, notation: Notation) -> Result<Grid> {
        let mut cells = Cells::default();
        for label in &self.labels {
            cells.push_token(if label.is_empty() { "." } else { label }, notation.symbols);
        }
        notation.build_givens(&cells, self.find_shape(notation)?)
    }

    /// Parses the labels as the sums of a killer whose cages are in the map `cages`.
    pub fn to_killer(&self, cages: &Matrix, notation: Notation) -> Result<Puzzle> {
        let shape = self.find_shape(notation)?;
        let parse_sum = |label: &String| match label.parse::<u16>() {
            _ if is_blank(label) => Ok(0),
            Ok(sum) => Ok(i32::from(sum)),
            Err(_) => bail!("{} is not the sum of a cage", quote(label)),
        };
        let sums = self.labels.iter().map(parse_sum).collect::<Result<Vec<_>>>()?;
        let get_cage = |label| Some(label).filter(|&it: &&String| it == "0" || !is_blank(it));
        let cages = build_cages(shape, &Vec::from_iter(cages.labels.iter().map(get_cage)), &sums)?;
        Ok(Puzzle::from(Grid::empty(shape)).with_constraints(cages)?)
    }
}

/// Whether the cell `values` of a grid, with 0 for a blank, are a map and not givens.
pub fn is_map(values: &[u8]) -> bool {
    has_areas(values, |&value| value == 0)
}

/// Whether many non-blank `labels` of a square grid equal a neighbor, in rows and in columns.
fn has_areas<T: PartialEq>(labels: &[T], is_blank: impl Fn(&T) -> bool) -> bool {
    let side = labels.len().isqrt();
    let count_equal = |offset: usize| {
        // A sum without branches compiles to vector code.
        let pairs = labels.iter().zip(&labels[offset..]);
        usize::from(pairs.map(|(a, b)| u16::from((a == b) & !is_blank(a))).sum::<u16>())
    };
    let counts = [1, side].map(|offset| if side >= 4 { count_equal(offset) } else { 0 });
    !counts.contains(&0) && 3 * (counts[0] + counts[1]) >= labels.len()
}

/// Whether all of `text` is a map.
pub fn is_map_text(text: &str) -> bool {
    Matrix::from_text(text).is_some_and(|matrix| matrix.is_map())
}

/// Returns `puzzle` with the regions of `map` instead of its boxes. If the regions are rectangular
/// boxes, the result is a classic puzzle with those boxes.
pub fn apply_regions(puzzle: Puzzle, map: &Matrix) -> Result<Puzzle> {
    let (side, labels) = (puzzle.shape().side(), &map.labels);
    if map.side() != side {
        bail!("the map of regions is {0}×{0}, but the puzzle is {1}", map.side(), puzzle.shape());
    }
    let has_these_boxes = |shape: &Shape| {
        let boxes = Vec::from_iter(shape.cells().map(|cell| shape.houses_of(cell)[2]));
        let agrees = |a: usize, b: usize| (labels[a] == labels[b]) == (boxes[a] == boxes[b]);
        (0..labels.len()).all(|a| (0..a).all(|b| agrees(a, b)))
    };
    match (iterate_shapes(side).find(has_these_boxes), puzzle.as_classic()) {
        (Some(shape), _) if shape == puzzle.shape() => Ok(puzzle),
        (Some(shape), Some(givens)) => {
            Ok(Grid::from_values(shape, givens.values()).map_err(ReadError::invalid)?.into())
        }
        _ if !map.is_region_map() => {
            let problem =
                format!("the map beside the puzzle does not have {side} regions of {side} cells");
            Err(ReadError::invalid(problem).with_hint(Hint::IgnoreField("map".into())))
        }
        _ => {
            let constraints = build_jigsaw(puzzle.shape(), labels)?;
            Ok(puzzle.with_constraints(constraints)?)
        }
    }
}

fn is_blank(label: &str) -> bool {
    is_missing(label) || matches!(label, "." | "0" | "_" | "*" | "-1" | "x" | "X" | "?" | "·")
}

fn split_row(text: &str) -> Vec<String> {
    let sheet_row = split_sheet_row(text).filter(|fields| fields[..fields.len() - 1].contains(&""));
    let tokens = sheet_row.unwrap_or_else(|| tokenize(text));
    if tokens.len() >= 4 && tokens.iter().all(|token| token.len() <= 2) {
        return tokens.iter().map(|&token| token.into()).collect();
    }
    let characters = tokens.iter().flat_map(|token| token.chars()).map(String::from);
    if have_equal_lengths(&tokens) { characters.collect() } else { Vec::new() }
}
