//! The properties of a puzzle that code must opt in to.

use std::fmt;

use strum::VariantArray;

use super::constraint::ConstraintKind;

/// A property of a [`Puzzle`](crate::Puzzle) beyond its givens, which code must support explicitly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// An empty cell lacks a candidate.
    PencilMarks,
    /// The puzzle has a constraint of this kind.
    Constraint(ConstraintKind),
}

impl Feature {
    /// Pencil marks and every constraint.
    pub const ALL: &[Feature] = &{
        let mut all = [Feature::PencilMarks; ConstraintKind::VARIANTS.len() + 1];
        let mut index = 1;
        while index < all.len() {
            all[index] = Feature::Constraint(ConstraintKind::VARIANTS[index - 1]);
            index += 1;
        }
        all
    };
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Feature::PencilMarks => f.write_str("pencil marks"),
            Feature::Constraint(kind) => write!(f, "the constraint `{kind}`"),
        }
    }
}

/// A puzzle has a feature that the operation does not support.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this operation does not take {0}")]
pub struct Unsupported(pub Feature);
