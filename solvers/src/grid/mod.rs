//! The grid and its parts.

mod canonical;
pub(crate) mod constraint;
mod digit;
mod feature;
mod layout;
mod partial;
mod puzzle;
mod puzzle_check;
mod puzzle_line;
mod rules;
mod shape;
mod transform;

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

pub use canonical::{Class, NoCanonicalForm};
pub use digit::{Digit, DigitSet};
pub use feature::{Feature, Unsupported};
pub use layout::Layout;
pub(crate) use layout::PerShape;
pub(crate) use partial::{Blank, PartialGrid};
pub use puzzle::{AsPuzzle, Puzzle};
pub use puzzle_line::PuzzleError;
pub use rules::{Clash, Flaw};
pub use shape::{Cell, House, Shape, ShapeError};
pub use transform::Transform;

/// The symbol of a blank, then of each digit.
const SYMBOLS: &[u8; 26] = b".123456789ABCDEFGHIJKLMNOP";

/// A puzzle, a solution or anything between: each cell is blank or holds a digit.
///
/// A grid may break the rules, because a wrong answer is a grid too; see [`Grid::validate`] and
/// [`Grid::solves`]. Up to 9×9 the cells lie inline, so making or copying one allocates nothing.
///
/// `Display` and `FromStr` use the one-line form: `.` for a blank, `1`-`9`, then `A`-`P`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    shape: Shape,
    values: SmallVec<u8, 81>,
}

/// Why some values or some text make no [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// The number of cells fits no grid, or not the shape asked for.
    #[error("{0} cells do not make a grid")]
    Length(usize),
    /// A cell holds something that is not a digit of this size of grid.
    #[error("{} holds `{value}`, which is not a digit of a {shape} grid", shape.cell_name(*cell))]
    Value {
        /// The shape of the grid.
        shape: Shape,
        /// The cell at fault.
        cell: Cell,
        /// What it holds.
        value: String,
    },
}

impl Grid {
    /// The grid with every cell blank.
    pub fn empty(shape: Shape) -> Grid {
        Grid { shape, values: SmallVec::from(&[0; Shape::MAX_SIDE.pow(2)][..shape.area()]) }
    }

    /// The grid with these `values` in reading order, where 0 is a blank.
    #[inline]
    pub fn from_values(shape: Shape, values: &[u8]) -> Result<Grid, GridError> {
        if values.len() != shape.area() {
            return Err(GridError::Length(values.len()));
        }
        // The compiler vectorises a maximum, but not a search that stops at the first bad value.
        let largest = values.iter().copied().fold(0, u8::max);
        if usize::from(largest) > shape.side() {
            let cell = Cell::new(values.iter().take_while(|&&value| value != largest).count());
            return Err(GridError::Value { shape, cell, value: largest.to_string() });
        }
        Ok(Grid { shape, values: SmallVec::from(values) })
    }

    /// Reads the one-line form as a grid of this `shape`, such as a 6×6 one with tall boxes.
    pub fn parse_with_shape(line: &str, shape: Shape) -> Result<Grid, GridError> {
        if line.chars().count() != shape.area() {
            return Err(GridError::Length(line.chars().count()));
        }
        let mut grid = Grid::empty(shape);
        for (cell, symbol) in shape.cells().zip(line.chars()).filter(|&(_, symbol)| symbol != '.') {
            let value = symbol.to_digit(shape.side() as u32 + 1);
            let error = || GridError::Value { shape, cell, value: symbol.to_string() };
            grid.values[cell.index()] = value.ok_or_else(error)? as u8;
        }
        Ok(grid)
    }

    /// The one-line form, then a space and the box size if the length alone implies other boxes.
    pub fn line_with_boxes(&self) -> String {
        self.shape.append_box_size(self.to_string())
    }

    /// The grid's shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in reading order, where 0 is a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The [`values`](Self::values) as an array, if the grid is 9×9.
    #[inline]
    pub(crate) fn as_9x9(&self) -> Option<&[u8; 81]> {
        self.values().try_into().ok()
    }

    /// The digit in `cell`.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[cell.index()])
    }

    /// Writes `digit` in `cell`.
    ///
    /// # Panics
    /// If the cell or the digit belongs to a larger grid.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Digit) {
        assert!(digit.index() < self.shape.side(), "{digit} is too large for this grid");
        self.values[cell.index()] = digit.get();
    }

    /// Makes `cell` blank.
    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        self.values[cell.index()] = 0;
    }

    /// The filled cells with their digits, in reading order.
    #[inline]
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        let cells = self.shape.cells().zip(self.values());
        cells.filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    /// The blank cells, in reading order.
    #[inline]
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let cells = self.shape.cells().zip(self.values());
        cells.filter_map(|(cell, &value)| (value == 0).then_some(cell))
    }

    /// The number of filled cells.
    pub fn clues(&self) -> usize {
        self.values.iter().filter(|&&value| value != 0).count()
    }
}

/// Copies the cells as one block, where the derived version would copy them one by one.
impl Clone for Grid {
    #[inline]
    fn clone(&self) -> Grid {
        Grid { shape: self.shape, values: SmallVec::from(self.values()) }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = SmallVec::<u8, 81>::from(self.values());
        line.iter_mut().for_each(|value| *value = SYMBOLS[usize::from(*value)]);
        f.pad(str::from_utf8(&line).expect("the symbols are ASCII"))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} {self})", self.shape.box_size())
    }
}

/// Reads the one-line form, in which `0` is a blank too. The length decides the shape.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(line: &str) -> Result<Grid, GridError> {
        let length = line.chars().count();
        let shape = Shape::with_area(length).ok_or(GridError::Length(length))?;
        Grid::parse_with_shape(line, shape)
    }
}
