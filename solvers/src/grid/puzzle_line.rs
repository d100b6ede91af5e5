//! The one-line form of a [`Puzzle`].

use std::fmt;
use std::str::FromStr;

use super::constraint::{
    CellId, ConstraintError, ConstraintText, ParsedText, is_constraint_string,
};
use super::{Cell, Digit, DigitSet, Grid, GridError, Puzzle, SYMBOLS, Shape};

/// Why a line is not a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The line does not have the length of pencil marks, and is not a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A character of the pencil marks is neither a blank nor the digit of its position.
    #[error("{} has `{value}` in the position of the candidate {digit}", shape.cell_name(*cell))]
    Candidate {
        /// The shape of the grid.
        shape: Shape,
        /// The cell that contains the character.
        cell: Cell,
        /// The expected digit.
        digit: Digit,
        /// The character that was found.
        value: String,
    },
    /// The line is a constraint string with an error.
    #[error(transparent)]
    Constraint(#[from] ConstraintError),
}

impl Puzzle {
    /// Parses the one-line form as a puzzle of `shape`, such as a 6×6 one with tall boxes.
    pub fn parse_with_shape(line: &str, shape: Shape) -> Result<Puzzle, PuzzleError> {
        if is_constraint_string(line) {
            return Ok(Puzzle::parse_constraint_string(line, Some(shape))?);
        }
        if line.chars().count() != shape.side().pow(3) {
            return Ok(Grid::parse_with_shape(line, shape)?.into());
        }
        let get_value = |symbol: char| match symbol {
            '.' => 0,
            _ => symbol.to_digit(36).map_or(u8::MAX, |value| value as u8),
        };
        Puzzle::parse_marks(line.chars(), shape, get_value)
    }

    /// A cell that is listed with one digit is a given, and one with several has pencil marks. A
    /// cell that is listed more than once has the intersection.
    fn parse_constraint_string(
        text: &str,
        shape: Option<Shape>,
    ) -> Result<Puzzle, ConstraintError> {
        let ParsedText { shape, givens, constraints } = ParsedText::parse(text, shape)?;
        let mut candidates = vec![shape.digits(); shape.area()];
        for (cell, digits) in &givens {
            candidates[cell.index()] = candidates[cell.index()] & digits.iter().copied().collect();
        }
        let mut grid = Grid::empty(shape);
        for (cell, _) in givens.iter().filter(|(_, digits)| digits.len() == 1) {
            candidates[cell.index()].single().inspect(|&digit| grid.set(*cell, digit));
        }
        Puzzle::with_candidates(grid, candidates.into()).with_constraints(constraints)
    }

    /// Returns the constraint string, which is the one-line form of a variant.
    pub(crate) fn format_constraint_string(&self) -> String {
        let shape = self.shape();
        let format_cell = |cell| {
            let (id, candidates) = (CellId(shape, cell), self.candidates(cell));
            let digits = String::from_iter(candidates.iter().map(|digit| format!("_{digit}")));
            match candidates.len() {
                0 => format!("~{id}_1~{id}_2"),
                // The digit is listed twice, so that the cell is not parsed as a given.
                1 if self.givens().get(cell).is_none() => format!("~{id}{digits}{digits}"),
                _ => format!("~{id}{digits}"),
            }
        };
        let stated = shape.cells().filter(|&cell| self.candidates(cell) != shape.digits());
        let givens = String::from_iter(stated.map(format_cell));
        let mut text = String::new();
        if shape != Shape::CLASSIC {
            text += &format!(".Shape~{0}x{0}", shape.side());
        }
        if !givens.is_empty() {
            text += &format!(".{givens}");
        }
        text.extend(self.constraints().iter().map(|it| ConstraintText(shape, it).to_string()));
        text
    }

    /// Parses side³ `symbols`, one for each digit of each cell. `get_value` gives 0 for a blank.
    pub(crate) fn parse_marks(
        mut symbols: impl Iterator<Item = char>,
        shape: Shape,
        get_value: impl Fn(char) -> u8,
    ) -> Result<Puzzle, PuzzleError> {
        let mut candidates = vec![DigitSet::EMPTY; shape.area()];
        for cell in shape.cells() {
            for (digit, symbol) in shape.digits().iter().zip(symbols.by_ref()) {
                let value = get_value(symbol);
                if value == digit.get() {
                    candidates[cell.index()].insert(digit);
                } else if value != 0 {
                    let value = symbol.escape_debug().to_string();
                    return Err(PuzzleError::Candidate { shape, cell, digit, value });
                }
            }
        }
        Ok(Puzzle::from_candidates(shape, &candidates))
    }

    /// Returns the default shape of the puzzles whose pencil marks have `length` characters.
    pub(crate) fn find_marks_shape(length: usize) -> Option<Shape> {
        let side = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == length)?;
        Shape::with_side(side).ok()
    }

    /// Returns the one-line form, in which `get_symbol` gives each digit's character. A constraint
    /// string always has decimal numbers.
    pub(crate) fn format_line(&self, get_symbol: impl Fn(Digit) -> char) -> String {
        if self.is_variant() {
            return self.format_constraint_string();
        }
        let (shape, to_char) =
            (self.shape(), |digit: Option<Digit>| digit.map_or('.', &get_symbol));
        if let Some(grid) = self.as_classic() {
            return shape.cells().map(|cell| to_char(grid.get(cell))).collect();
        }
        let expand = |candidates: DigitSet| {
            shape.digits().iter().map(move |digit| candidates.contains(digit).then_some(digit))
        };
        shape.cells().map(|cell| self.candidates(cell)).flat_map(expand).map(to_char).collect()
    }

    /// The one-line form, then a space and the box size if that is not the default for the size.
    pub fn line_with_boxes(&self) -> String {
        self.shape().append_box_size(self.to_string())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_classic() {
            Some(grid) => grid.fmt(f),
            None => f.pad(&self.format_line(|digit| SYMBOLS[usize::from(digit.get())].into())),
        }
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({} {self})", self.shape().box_size())
    }
}

/// Parses the one-line form, in which `0` is also a blank. The length determines the shape, and 64
/// characters are an 8×8 grid: use [`Puzzle::parse_with_shape`] for 4×4 pencil marks.
impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(line: &str) -> Result<Puzzle, PuzzleError> {
        if is_constraint_string(line) {
            return Ok(Puzzle::parse_constraint_string(line, None)?);
        }
        let length = line.chars().count();
        let shape = Shape::with_area(length).or_else(|| Puzzle::find_marks_shape(length));
        Puzzle::parse_with_shape(line, shape.ok_or(GridError::Length(length))?)
    }
}
