//! From cells to a grid: choosing its shape, and naming the cause if they make none.

use super::cells::Cells;
use super::classic::has_clash;
use crate::formats::error::{Hint, ReadError, Result, bail, quote};
use crate::formats::symbols::{INVALID_CELL, Symbols};
use crate::{Cell, Grid, Shape};

pub const IMPORT_AS_TEXT: &str = "import the original with that column as text";

/// What is known about a grid before its text is parsed.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub symbols: &'a Symbols,
    /// The shape that the options or the file give it.
    pub shape: Option<Shape>,
    /// The shape of the previous puzzle of the file.
    pub previous_shape: Option<Shape>,
}

impl Notation<'_> {
    /// Returns this notation with the boxes that a record has `stated`, if they agree with it.
    pub fn with_stated_shape(self, stated: Option<Shape>) -> Result<Self> {
        match (stated, self.shape) {
            (Some(stated), Some(shape)) if stated != shape => {
                let (stated, shape) = (stated.box_size(), shape.box_size());
                bail!("the file has boxes of {stated}, not the {shape} asked for")
            }
            _ => Ok(Notation { shape: stated.or(self.shape), ..self }),
        }
    }

    /// Whether a grid of 81 characters is a 9×9 one in the standard alphabet.
    #[inline]
    pub fn allows_classic(self) -> bool {
        self.symbols.side().is_none() && self.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }

    /// Returns the givens whose `cells` were on one line. `is_number` is true if they were one
    /// integer, from which a spreadsheet may have removed leading zeros.
    pub fn build_from_line(self, cells: &Cells, is_number: bool) -> Result<Grid> {
        let count = cells.len();
        let expected = self.shape.or(self.previous_shape).unwrap_or_else(|| guess_shape(count));
        let count_error = || describe_cell_count(cells, expected, is_number);
        let shape = self.shape.or(Shape::with_area(count)).filter(|shape| shape.area() == count);
        let shape = shape.ok_or_else(count_error)?;
        if count < expected.area() && is_truncated(cells, expected, is_number) {
            bail!("{}; keep {shape} puzzles in a file of their own", count_error().problem());
        }
        // A 9×9 puzzle without 17 leading zeros has the length of an 8×8 one.
        let is_shape_known = self.shape.or(self.previous_shape).is_some();
        if is_number && !is_shape_known && count < 81 && cells.values.contains(&9) {
            return Err(describe_cell_count(cells, Shape::CLASSIC, is_number));
        }
        self.build_givens(cells, shape)
    }

    /// Same as [`build_grid`](Self::build_grid), and rejects a grid that may count from 0.
    pub fn build_givens(self, cells: &Cells, shape: Shape) -> Result<Grid> {
        let (givens, side) = (self.build_grid(cells, shape)?, shape.side());
        let has_last_digit = || cells.values.contains(&(side as u8));
        if cells.zero_count == 0 || self.symbols.side().is_some() || has_last_digit() {
            return Ok(givens);
        }
        let error = if givens.clues() + cells.zero_count < shape.area() {
            ReadError::invalid("`0` stands beside another kind of blank, so it may be a digit")
                .fatal_if(self.previous_shape.is_none())
        } else if side >= 9 && cells.zero_count == side {
            ReadError::fatal("`0` is all that the grid lacks to be full, so it may be a digit")
        } else {
            return Ok(givens);
        };
        Err(error.with_hint(Hint::SymbolsFromZero(&"0123456789ABCDEFGHIJKLMNO"[..side])))
    }

    /// Returns the grid of `shape` with these `cells`, whose number is its area.
    pub fn build_grid(self, cells: &Cells, shape: Shape) -> Result<Grid> {
        let count_blanks = || cells.values.iter().filter(|&&value| value == 0).count();
        if let Some((_, index)) = cells.question_marks.filter(|&(count, _)| count < count_blanks())
        {
            let cell = shape.cell_name(Cell::new(index));
            bail!("{cell} holds `?`, though blanks have another mark");
        }
        Grid::from_values(shape, &cells.values).map_err(|error| {
            let index = cells.values.iter().position(|&value| usize::from(value) > shape.side());
            index.map_or_else(
                || ReadError::invalid(error),
                |it| self.describe_cell(cells, it, shape),
            )
        })
    }

    /// Returns the error for the cell at `index`, which is not a digit of `shape`.
    fn describe_cell(self, cells: &Cells, index: usize, shape: Shape) -> ReadError {
        let text = match (cells.values[index], &cells.first_invalid) {
            (INVALID_CELL, Some(text)) => quote(text),
            (value @ 10..=25, _) => format!("`{}` or {value}", char::from(b'A' - 10 + value)),
            (value, _) => format!("`{value}`"),
        };
        let (expected, hint) = match self.symbols.side() {
            Some(_) => ("among the symbols".to_owned(), Hint::Mismatch),
            None => (format!("a digit of a {shape} grid"), Hint::Symbols),
        };
        // A first grid with no digit shows that the whole file has another alphabet.
        let is_other_alphabet = self.previous_shape.is_none()
            && self.symbols.side().is_none()
            && !cells.values.iter().any(|value| (1..=9).contains(value));
        let cell = shape.cell_name(Cell::new(index));
        let error = ReadError::invalid(format!("{cell} holds {text}, which is not {expected}"));
        error.with_hint(hint).fatal_if(is_other_alphabet)
    }
}

/// Returns every shape with boxes that has `side`, by ascending box height.
pub fn iterate_shapes(side: usize) -> impl Iterator<Item = Shape> {
    let shapes = (2..side).filter_map(move |height| Shape::new(height, side / height).ok());
    shapes.filter(move |shape| shape.side() == side)
}

pub fn is_full(grid: &Grid) -> bool {
    !grid.values().contains(&0)
}

/// Whether `later` has every given of `earlier`.
pub fn completes(later: &Grid, earlier: &Grid) -> bool {
    let (later, earlier) = (later.values(), earlier.values());
    later.len() == earlier.len() && later.iter().zip(earlier).all(|(a, b)| a == b || *b == 0)
}

/// Whether `grid` keeps at least half of `givens`, as even a wrong answer does.
pub fn resembles(grid: &Grid, givens: &Grid) -> bool {
    let kept = grid.values().iter().zip(givens.values()).filter(|&(a, b)| a == b && *b > 0);
    grid.values().len() == givens.values().len() && 2 * kept.count() >= givens.clues()
}

/// Whether `values` make a grid of `shape` with no clash.
pub fn is_valid(shape: Shape, values: &[u8]) -> bool {
    Grid::from_values(shape, values).is_ok_and(|grid| !has_clash(&grid))
}

/// Returns the error for `cells` whose number is not the area of `shape`.
pub fn describe_cell_count(cells: &Cells, shape: Shape, is_number: bool) -> ReadError {
    let (count, area) = (cells.len(), shape.area());
    let mut problem = format!("{count} cells, where a {shape} grid has {area}");
    if let Some(text) = &cells.first_invalid {
        problem += &format!(", and {} is no cell", quote(text));
    } else if is_number && count < area && cells.zero_count > 0 {
        problem += &format!("; if a spreadsheet dropped its leading zeros, {IMPORT_AS_TEXT}");
    } else if count.abs_diff(729) < 50 {
        problem += ", and a line of its pencil marks has 729";
    }
    ReadError::invalid(problem)
}

/// Returns the common shape that a line of `count` cells was most likely meant to have.
fn guess_shape(count: usize) -> Shape {
    let is_near = |shape: &Shape| shape.area().abs_diff(count) <= shape.side() / 2;
    let common = [4, 6, 12, 16, 25].into_iter().filter_map(|side| Shape::with_side(side).ok());
    Shape::with_area(count).into_iter().chain(common).find(is_near).unwrap_or(Shape::CLASSIC)
}

/// Whether `cells` could be the start of a valid grid of `shape` or, if `is_number`, its end.
fn is_truncated(cells: &Cells, shape: Shape, is_number: bool) -> bool {
    let blanks = vec![0; shape.area() - cells.len()];
    let fits = |parts: [&[u8]; 2]| is_valid(shape, &parts.concat());
    fits([&cells.values, &blanks]) || (is_number && fits([&blanks, &cells.values]))
}
