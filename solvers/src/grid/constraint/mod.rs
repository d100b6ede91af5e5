//! The named constraints of variant puzzles: their meaning, their checks and their notation.

mod arguments;
mod check;
mod error;
mod evaluate;
mod format;
mod geometry;
mod model;
mod parse;

pub(super) use check::normalize_constraints;
pub use error::ConstraintError;
pub use evaluate::Violation;
pub(super) use evaluate::find_violation;
pub(super) use format::{CellId, ConstraintText};
pub use geometry::{
    list_adjacent_pairs, list_boxes, list_disjoint_sets, list_little_killer_cells, list_windows,
};
pub use model::{Constraint, ConstraintKind, Diagonal, Line, MAX_SIDE, MAX_TEXT_LENGTH, PairLine};
pub(super) use parse::ParsedText;
pub use parse::is_constraint_string;
