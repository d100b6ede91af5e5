//! Constraints from the label maps and the rule names that puzzle files and flags use.

use crate::grid::constraint::{Constraint, ConstraintError, Diagonal};
use crate::{Cell, Shape, UnknownName};

/// A rule that has no arguments, and so can be added to any puzzle by its name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = GlobalRule::unknown)]
#[non_exhaustive]
pub enum GlobalRule {
    /// [`Constraint::Diagonal`] in both directions.
    Diagonal,
    /// [`Constraint::AntiKnight`].
    AntiKnight,
    /// [`Constraint::AntiKing`].
    AntiKing,
    /// [`Constraint::AntiConsecutive`].
    AntiConsecutive,
    /// [`Constraint::Windoku`].
    Windoku,
    /// [`Constraint::DisjointSets`].
    DisjointSets,
    /// [`Constraint::NoBoxes`].
    NoBoxes,
}

impl GlobalRule {
    /// Returns the constraints of the rule.
    pub fn to_constraints(self) -> Vec<Constraint> {
        match self {
            Self::Diagonal => {
                [Diagonal::Rising, Diagonal::Falling].map(Constraint::Diagonal).into()
            }
            Self::AntiKnight => vec![Constraint::AntiKnight],
            Self::AntiKing => vec![Constraint::AntiKing],
            Self::AntiConsecutive => vec![Constraint::AntiConsecutive],
            Self::Windoku => vec![Constraint::Windoku],
            Self::DisjointSets => vec![Constraint::DisjointSets],
            Self::NoBoxes => vec![Constraint::NoBoxes],
        }
    }

    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<GlobalRule>(word, "global rule", "global rules")
    }
}

/// Returns `NoBoxes` and `Jigsaw` for a region label for each cell, in row-major order.
///
/// [`Puzzle::with_constraints`](crate::Puzzle::with_constraints) checks the sizes of the regions.
pub fn build_jigsaw<T: PartialEq>(
    shape: Shape,
    labels: &[T],
) -> Result<Vec<Constraint>, ConstraintError> {
    check_length("Jigsaw", "region labels", shape, labels.len())?;
    let regions = Cell::group_by_label(labels.iter().map(Some));
    Ok(vec![Constraint::NoBoxes, Constraint::Jigsaw(regions)])
}

/// Returns a `Cage` for each label. `labels` and `sums` have an entry for each cell, in row-major
/// order. A cell with no label is in no cage.
///
/// The sum of a cage may be in any number of its cells, and the others have 0. A cage whose cells
/// all have 0 only requires distinct digits.
pub fn build_cages<T: PartialEq>(
    shape: Shape,
    labels: &[Option<T>],
    sums: &[i32],
) -> Result<Vec<Constraint>, ConstraintError> {
    check_length("Cage", "cage labels", shape, labels.len())?;
    check_length("Cage", "sums", shape, sums.len())?;
    let get_sum = |cell: Cell| sums[cell.index()];
    let is_stray = |&cell: &Cell| labels[cell.index()].is_none() && get_sum(cell) != 0;
    if let Some(cell) = shape.cells().find(is_stray) {
        let reason = format!("{} has the sum {} but no cage", shape.cell_name(cell), get_sum(cell));
        return Err(ConstraintError::invalid("Cage", reason));
    }
    let build_cage = |cells: Vec<Cell>| {
        let mut stated = cells.iter().map(|&cell| get_sum(cell)).filter(|&sum| sum != 0);
        let sum = stated.next().unwrap_or(0);
        if let Some(other) = stated.find(|&other| other != sum) {
            let name = shape.cell_name(cells[0]);
            let reason = format!("the cage of {name} has both the sums {sum} and {other}");
            return Err(ConstraintError::invalid("Cage", reason));
        }
        Ok(Constraint::Cage { sum, cells })
    };
    Cell::group_by_label(labels.iter().map(Option::as_ref)).into_iter().map(build_cage).collect()
}

fn check_length(
    name: &'static str,
    items: &str,
    shape: Shape,
    length: usize,
) -> Result<(), ConstraintError> {
    if length == shape.area() {
        return Ok(());
    }
    let reason = format!("a {shape} grid needs {} {items}, found {length}", shape.area());
    Err(ConstraintError::invalid(name, reason))
}
