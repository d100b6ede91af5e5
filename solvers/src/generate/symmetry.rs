//! The symmetry of a puzzle's pattern of clues.

use crate::{Cell, Shape, UnknownName};

/// A motion of the grid that takes every clue's cell to a clue's cell.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Symmetry::unknown)]
pub enum Symmetry {
    /// Clues lie anywhere.
    #[default]
    None,
    /// A turn of 180°, as in most printed puzzles.
    #[strum(to_string = "180", serialize = "180°")]
    HalfTurn,
    /// A turn of 90°.
    #[strum(to_string = "90", serialize = "90°")]
    QuarterTurn,
    /// Left and right change places.
    Mirror,
    /// Rows and columns change places.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: [Symmetry; 5] = [
        Symmetry::None,
        Symmetry::HalfTurn,
        Symmetry::QuarterTurn,
        Symmetry::Mirror,
        Symmetry::Diagonal,
    ];

    /// The name that `Display` writes and `FromStr` reads.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<Symmetry>(word, "symmetry", "symmetries")
    }

    /// Where the motion takes `cell`.
    pub fn image(self, shape: Shape, cell: Cell) -> Cell {
        let (row, column) = shape.position(cell);
        let last = shape.side() - 1;
        match self {
            Symmetry::None => cell,
            Symmetry::HalfTurn => shape.cell(last - row, last - column),
            Symmetry::QuarterTurn => shape.cell(column, last - row),
            Symmetry::Mirror => shape.cell(row, last - column),
            Symmetry::Diagonal => shape.cell(column, row),
        }
    }

    /// The sets of cells that are either all clues or all blank. Each cell is in one.
    pub fn orbits(self, shape: Shape) -> Vec<Vec<Cell>> {
        let orbit = |first: Cell| {
            let next = |&cell: &Cell| Some(self.image(shape, cell)).filter(|&next| next != first);
            let cells: Vec<Cell> = std::iter::successors(Some(first), next).collect();
            cells.iter().all(|&cell| cell >= first).then_some(cells)
        };
        shape.cells().filter_map(orbit).collect()
    }
}
