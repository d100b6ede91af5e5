//! SVG drawings of puzzles and their solutions.
//!
//! ```
//! use sudoku_solvers::{Puzzle, draw::draw_puzzle};
//!
//! let puzzle: Puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2".parse()?;
//! assert!(draw_puzzle(&puzzle, None, |digit| digit).starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A document is one line of text. It has no style sheet, script, identifier or external
//! reference, so a page with a strict content security policy can inline any number of them.

mod canvas;
mod constraints;
mod groups;
mod svg;

use std::fmt::Display;

use self::canvas::{CELL_SIZE, Canvas, Layer};
use self::svg::BLACK;
use crate::variant::list_boxes;
use crate::{Cell, Digit, DigitSet, Grid, Puzzle};

const SOLUTION_COLOR: &str = "#1d5fd1";

/// Returns an SVG document of `puzzle`, with each digit written as its `symbol`, which is escaped.
///
/// The digits of `solution` are blue, and replace the pencil marks of their cells. It may be
/// partial, and it is ignored if it has another side. A legend under the grid states the global
/// rules and the meaning of each color.
pub fn draw_puzzle<S: Display>(
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    symbol: impl Fn(Digit) -> S,
) -> String {
    let (shape, symbol) = (puzzle.shape(), |digit| symbol(digit).to_string());
    let solution = solution.filter(|grid| grid.shape().side() == shape.side());
    let mut canvas = Canvas::new(shape);
    draw_grid(&mut canvas, puzzle.has_boxes());
    constraints::draw_constraints(&mut canvas, puzzle, &symbol);
    for cell in shape.cells() {
        let (given, candidates) = (puzzle.givens().get(cell), puzzle.candidates(cell));
        if let Some(digit) = given.or_else(|| solution?.get(cell)) {
            let (color, symbol) =
                (if given.is_some() { BLACK } else { SOLUTION_COLOR }, symbol(digit));
            let size = if symbol.chars().count() > 1 { 24.0 } else { 29.0 };
            canvas
                .add(Layer::Labels, svg::format_text(canvas.get_center(cell), size, color, symbol));
        } else if candidates != shape.digits() || puzzle.has_marks() && !puzzle.is_variant() {
            // A variant needs the border of the cell for cages and dots.
            let extent = if puzzle.is_variant() && shape.side() <= 9 { 30.0 } else { 42.0 };
            draw_pencil_marks(&mut canvas, cell, candidates, extent, &symbol);
        }
    }
    canvas.into_document()
}

/// Returns one SVG document that has `drawings` in rows of three.
///
/// An item that is not a result of [`draw_puzzle`], such as the status `unsolvable`, is shown as
/// escaped text.
pub fn combine_drawings(drawings: &[impl AsRef<str>]) -> String {
    const GAP: f32 = 16.0;
    let (mut body, mut width, mut y) = (String::new(), 0.0_f32, GAP);
    for row in drawings.chunks(3) {
        let (mut x, mut row_height) = (GAP, 0.0_f32);
        for drawing in row.iter().map(AsRef::as_ref) {
            let (size, element) = match svg::parse_document_size(drawing) {
                Some(size) => (size, drawing.to_owned()),
                None => ((448.0, 48.0), svg::format_text((224.0, 24.0), 17.0, BLACK, drawing)),
            };
            body += &svg::format_translated((x, y), &element);
            (x, row_height) = (x + size.0 + GAP, row_height.max(size.1));
        }
        (width, y) = (width.max(x), y + row_height + GAP);
    }
    svg::format_document((width.max(GAP), y), &body)
}

fn draw_grid(canvas: &mut Canvas, has_boxes: bool) {
    let (shape, size) = (canvas.shape, canvas.shape.side() as f32 * CELL_SIZE);
    let offsets = (1..shape.side()).map(|index| index as f32 * CELL_SIZE);
    let lines =
        Vec::from_iter(offsets.flat_map(|it| [[(it, 0.0), (it, size)], [(0.0, it), (size, it)]]));
    canvas.add(Layer::Borders, svg::format_path(&lines, "#888", 1.0, ""));
    let regions = if has_boxes { list_boxes(shape) } else { vec![shape.cells().collect()] };
    regions.iter().for_each(|cells| canvas.draw_border(cells));
}

/// Draws each of `candidates` at its fixed position in a square of side `extent`, or a red cross if
/// there are none.
fn draw_pencil_marks(
    canvas: &mut Canvas,
    cell: Cell,
    candidates: DigitSet,
    extent: f32,
    symbol: &dyn Fn(Digit) -> String,
) {
    let ((x, y), side) = (canvas.get_center(cell), canvas.shape.side());
    if candidates.is_empty() {
        canvas.add(Layer::Labels, svg::format_text((x, y), 29.0, "#d11", "×"));
    }
    let column_count = (side - 1).isqrt() + 1;
    let step = extent / column_count as f32;
    let get_offset = |index: usize, count: usize| (index as f32 - (count - 1) as f32 / 2.0) * step;
    for digit in candidates.iter() {
        let x = x + get_offset(digit.index() % column_count, column_count);
        let y = y + get_offset(digit.index() / column_count, side.div_ceil(column_count));
        let size = if side > 9 { 0.8 * step } else { step.min(12.0) };
        canvas.add(Layer::Labels, svg::format_text((x, y), size, "#444", symbol(digit)));
    }
}
