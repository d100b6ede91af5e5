//! The typed form of each named constraint.

use crate::grid::{Cell, Digit, DigitSet};

/// The largest side of a variant puzzle.
pub const MAX_SIDE: usize = 16;

/// The largest length of a constraint string, in bytes.
pub const MAX_TEXT_LENGTH: usize = 65_536;

/// A rule of a variant puzzle, in addition to the rows, the columns and the boxes.
///
/// The names and meanings are those of Interactive Sudoku Solver. *Adjacent* cells share an edge.
/// A line lists its cells in order, and a closed loop repeats its first cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, strum::EnumDiscriminants)]
#[strum_discriminants(name(ConstraintKind), doc = "The name of a [`Constraint`].")]
#[strum_discriminants(derive(Hash, PartialOrd, Ord, strum::Display, strum::EnumString))]
#[strum_discriminants(derive(strum::IntoStaticStr, strum::VariantArray))]
pub enum Constraint {
    /// The diagonal has each digit once.
    Diagonal(Diagonal),
    /// Each region has each digit once. A cell may be in no region. The boxes still apply.
    Jigsaw(Vec<Vec<Cell>>),
    /// The boxes do not apply.
    NoBoxes,
    /// Each box-sized window, one cell from the border and from the others, has each digit once.
    Windoku,
    /// The cells at one position of all boxes have each digit once.
    DisjointSets,
    /// The digits are distinct.
    AllDifferent(Vec<Cell>),
    /// The digits are distinct and have a sum.
    Cage {
        /// The sum of the digits, or 0 if any sum is allowed.
        sum: i32,
        /// The cells, which need not be connected.
        cells: Vec<Cell>,
    },
    /// The digits are distinct and consecutive, in any order.
    Renban(Vec<Cell>),
    /// Cells that are a knight's move apart differ.
    AntiKnight,
    /// Cells that are a king's move apart differ.
    AntiKing,
    /// No adjacent cells differ by 1.
    AntiConsecutive,
    /// Adjacent cells of the list differ by 1.
    WhiteDot(Vec<Cell>),
    /// Of two adjacent cells of the list, one is twice the other.
    BlackDot(Vec<Cell>),
    /// Adjacent cells with no dot between them satisfy neither `WhiteDot` nor `BlackDot`.
    StrictKropki,
    /// Adjacent cells of the list sum to 10.
    X(Vec<Cell>),
    /// Adjacent cells of the list sum to 5.
    V(Vec<Cell>),
    /// Adjacent cells with no `X` or `V` between them sum to neither 10 nor 5.
    StrictXV,
    /// Each cell is greater than the adjacent cells that follow it in the list.
    GreaterThan(Vec<Cell>),
    /// The digits strictly increase along the line.
    Thermo(Vec<Cell>),
    /// Consecutive cells of the line have a minimum difference.
    Whisper {
        /// The minimum difference.
        difference: i32,
        /// The line.
        cells: Vec<Cell>,
    },
    /// The line has the same digits in both directions.
    Palindrome(Vec<Cell>),
    /// Consecutive cells of each line satisfy a relation.
    Pair {
        /// For each digit in ascending order, the digits that may follow it.
        relation: Vec<DigitSet>,
        /// The lines.
        lines: Vec<PairLine>,
    },
    /// A linear equation. Digits may repeat.
    Sum {
        /// The sum of the terms.
        sum: i32,
        /// Each cell with its coefficient, which is from -100 to 100.
        terms: Vec<(Cell, i32)>,
    },
    /// All segments have the same sum.
    EqualSum(Vec<Vec<Cell>>),
    /// The first cell is the sum of the others.
    Arrow(Vec<Cell>),
    /// A diagonal has a sum. Digits may repeat.
    LittleKiller {
        /// The sum of the digits.
        sum: i32,
        /// The first cell. The diagonal runs down and right from the left border, down and left
        /// from the top, up and left from the right, and up and right from the bottom.
        start: Cell,
    },
    /// The box borders split the line into segments with the same sum. With `NoBoxes`, the borders
    /// are those of the `Jigsaw` regions.
    RegionSumLine(Vec<Cell>),
    /// A 2×2 square contains some digits.
    Quad {
        /// The top left cell of the square.
        top_left: Cell,
        /// One to four digits. A repeated digit must occur at least that many times.
        digits: Vec<Digit>,
    },
    /// The digits between the smallest and the largest digit of a row or column have a sum.
    Sandwich {
        /// The sum, which is 0 if those two digits are adjacent.
        sum: i32,
        /// The row or column.
        line: Line,
    },
    /// Each inner cell of the line is strictly between the digits of its two ends.
    Between(Vec<Cell>),
}

/// One of the two long diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Diagonal {
    /// From the top left to the bottom right: `Diagonal~-1`.
    Falling,
    /// From the bottom left to the top right: `Diagonal~1`.
    Rising,
}

/// A row or a column, by its index from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
}

/// A line of a [`Constraint::Pair`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PairLine {
    /// A percent-encoded label, which may be empty and does not affect the solutions.
    pub label: String,
    /// The cells in order.
    pub cells: Vec<Cell>,
}

impl Constraint {
    /// The name of the constraint.
    pub fn kind(&self) -> ConstraintKind {
        self.into()
    }

    /// Returns the cells that the arguments name, in order. A global rule has none.
    pub fn list_cells(&self) -> Vec<Cell> {
        use Constraint::*;
        match self {
            AllDifferent(cells) | Renban(cells) | WhiteDot(cells) | BlackDot(cells) => {
                cells.clone()
            }
            X(cells) | V(cells) | GreaterThan(cells) | Thermo(cells) => cells.clone(),
            Palindrome(cells) | Arrow(cells) | RegionSumLine(cells) => cells.clone(),
            Between(cells) | Cage { cells, .. } | Whisper { cells, .. } => cells.clone(),
            Jigsaw(groups) | EqualSum(groups) => groups.concat(),
            Pair { lines, .. } => lines.iter().flat_map(|line| &line.cells).copied().collect(),
            Sum { terms, .. } => terms.iter().map(|&(cell, _)| cell).collect(),
            LittleKiller { start: cell, .. } | Quad { top_left: cell, .. } => vec![*cell],
            Diagonal(_) | NoBoxes | Windoku | DisjointSets | AntiKnight | AntiKing => Vec::new(),
            AntiConsecutive | StrictKropki | StrictXV | Sandwich { .. } => Vec::new(),
        }
    }
}
