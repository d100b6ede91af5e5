//! The size of a grid and of its boxes, and the names of its parts.

use std::fmt;
use std::str::FromStr;

use super::digit::{DigitSet, MAX_DIGIT};

/// A cell, numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell numbered `index`.
    pub const fn new(index: usize) -> Cell {
        Cell(index as u16)
    }

    /// The cell's number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Groups the cells that have equal labels, given a label or `None` for each cell in order.
    pub(crate) fn group_by_label<T: PartialEq>(
        labels: impl Iterator<Item = Option<T>>,
    ) -> Vec<Vec<Cell>> {
        let mut groups: Vec<(T, Vec<Cell>)> = Vec::new();
        for (index, label) in labels.enumerate() {
            let Some(label) = label else { continue };
            match groups.iter_mut().find(|group| group.0 == label) {
                Some((_, cells)) => cells.push(Cell::new(index)),
                None => groups.push((label, vec![Cell::new(index)])),
            }
        }
        groups.into_iter().map(|(_, cells)| cells).collect()
    }
}

/// A row, column or box. The rows are numbered first, then the columns, then the boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

impl House {
    /// The house's number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The height and width of a grid's boxes. Their product is the grid's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    /// The boxes are too thin or too large.
    #[error("boxes of {0}x{1} make no grid: each side must be 2 or more, and the area 25 at most")]
    Boxes(usize, usize),
    /// The side is prime, or out of range.
    #[error("there is no {0}×{0} Sudoku: the side must be from 4 to 25, and not a prime")]
    Side(usize),
    /// The text is not two numbers around an `x`.
    #[error("`{0}` is not a box size; write it as rows x columns, such as 2x3")]
    Syntax(String),
}

impl Shape {
    /// The ordinary 9×9 grid.
    pub const CLASSIC: Shape = Shape { box_rows: 3, box_columns: 3 };

    /// The side of the largest grid.
    pub const MAX_SIDE: usize = MAX_DIGIT;

    /// The shape whose boxes are `box_rows` high and `box_columns` wide.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Shape, ShapeError> {
        if box_rows.min(box_columns) < 2 || box_rows.saturating_mul(box_columns) > Self::MAX_SIDE {
            return Err(ShapeError::Boxes(box_rows, box_columns));
        }
        Ok(Shape { box_rows: box_rows as u8, box_columns: box_columns as u8 })
    }

    /// The usual shape of a `side`×`side` grid: boxes as square as can be, and never tall.
    pub fn with_side(side: usize) -> Result<Shape, ShapeError> {
        (2..=Self::MAX_SIDE.min(side).isqrt())
            .rfind(|&rows| side.is_multiple_of(rows))
            .and_then(|rows| Shape::new(rows, side / rows).ok())
            .ok_or(ShapeError::Side(side))
    }

    /// The usual shape of a variant puzzle, if `side` is from 4 to 16.
    ///
    /// Sides 5, 7, 11 and 13 have [no boxes](Self::has_boxes).
    pub fn for_variant(side: usize) -> Option<Shape> {
        (4..=16)
            .contains(&side)
            .then(|| Shape::with_side(side).unwrap_or(Shape::without_boxes(side)))
    }

    /// The shape whose boxes are its rows, and so add no rule. `side` is at most 16.
    pub(super) const fn without_boxes(side: usize) -> Shape {
        Shape { box_rows: 1, box_columns: side as u8 }
    }

    /// Whether the side is not a prime. Otherwise each "box" is a row, and every puzzle of this
    /// shape has the constraint `NoBoxes`.
    #[inline]
    pub const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// The usual shape of a grid of `area` cells, if there is one.
    pub fn with_area(area: usize) -> Option<Shape> {
        Shape::with_side(area.isqrt()).ok().filter(|shape| shape.area() == area)
    }

    /// Whether this is the shape that [`with_side`](Self::with_side) gives for its side, or
    /// one without boxes.
    #[inline]
    pub fn has_default_boxes(self) -> bool {
        self == Shape::CLASSIC || !self.has_boxes() || Shape::with_side(self.side()) == Ok(self)
    }

    /// Appends a space and the box size to `line`, unless the boxes are the default.
    pub(crate) fn append_box_size(self, line: String) -> String {
        if self.has_default_boxes() { line } else { format!("{line} {}", self.box_size()) }
    }

    /// The height of a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The width of a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, and so of columns, boxes and digits.
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Every digit that a cell can hold.
    pub const fn digits(self) -> DigitSet {
        DigitSet::up_to(self.side())
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.area()).map(Cell::new)
    }

    /// Every row, then every column, then every box.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        (0..3 * self.side() as u8).map(House)
    }

    /// The cell in `row` and `column`, both counted from 0.
    pub const fn cell(self, row: usize, column: usize) -> Cell {
        Cell::new(row * self.side() + column)
    }

    /// The row and column of `cell`, both counted from 0.
    #[inline]
    pub const fn position(self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.side(), cell.index() % self.side())
    }

    /// The cell that is `rows` below `cell` and `columns` to its right, if the grid has one.
    #[inline]
    pub fn offset_cell(self, cell: Cell, rows: isize, columns: isize) -> Option<Cell> {
        let (row, column) = self.position(cell);
        let (row, column) = (row.checked_add_signed(rows)?, column.checked_add_signed(columns)?);
        (row.max(column) < self.side()).then(|| self.cell(row, column))
    }

    /// Computes the row, column and box of `cell`. The [`layout`](Self::layout) looks them up.
    pub const fn houses_of(self, cell: Cell) -> [House; 3] {
        let (row, column) = self.position(cell);
        let block = row / self.box_rows() * self.box_rows() + column / self.box_columns();
        let side = self.side();
        [House(row as u8), House((side + column) as u8), House((2 * side + block) as u8)]
    }

    /// The size of a box as `FromStr` reads it, such as `2x3`.
    pub fn box_size(self) -> String {
        format!("{}x{}", self.box_rows, self.box_columns)
    }

    /// The name that players give `cell`, such as `r4c7`.
    pub fn cell_name(self, cell: Cell) -> String {
        let (row, column) = self.position(cell);
        format!("r{}c{}", row + 1, column + 1)
    }

    /// The name that players give `house`, such as `column 7`.
    pub fn house_name(self, house: House) -> String {
        let kind = ["row", "column", "box"][house.index() / self.side()];
        format!("{kind} {}", house.index() % self.side() + 1)
    }
}

/// Writes the grid's size, such as `6×6`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.side())
    }
}

/// Reads a box size, such as `2x3`.
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let (rows, columns) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()))
            .ok_or_else(|| ShapeError::Syntax(text.to_owned()))?;
        Shape::new(rows, columns)
    }
}
