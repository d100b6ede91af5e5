//! The library's SVG drawing of one puzzle.

use pyo3::prelude::*;
use sudoku_solvers::draw::draw_puzzle;
use sudoku_solvers::formats::Symbols;
use sudoku_solvers::{Grid, Puzzle, Shape};

use crate::grids::box_size;
use crate::value_error;

/// Returns the SVG document of the one-line forms `puzzle` and `solution`. The `boxes` of a prime
/// side are its rows.
#[pyfunction]
pub fn draw(puzzle: &str, boxes: (usize, usize), solution: Option<&str>) -> PyResult<String> {
    let default_shape = Shape::for_variant(boxes.0.saturating_mul(boxes.1));
    let shape = default_shape.filter(|&shape| box_size(shape) == boxes);
    let shape = shape.map_or_else(|| Shape::new(boxes.0, boxes.1), Ok).map_err(value_error)?;
    let puzzle = Puzzle::parse_with_shape(puzzle, shape).map_err(value_error)?;
    let solution = solution.map(|line| Grid::parse_with_shape(line, shape));
    let (solution, symbols) = (solution.transpose().map_err(value_error)?, Symbols::default());
    Ok(draw_puzzle(&puzzle, solution.as_ref(), |digit| symbols.symbol(digit)))
}
