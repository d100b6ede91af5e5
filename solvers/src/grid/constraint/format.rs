//! The text of one constraint in a constraint string.

use std::fmt;

use super::model::{self, Constraint, Line};
use crate::grid::{Cell, DigitSet, Shape};

/// The URL-safe Base64 alphabet, in which `Pair` writes its relation.
pub const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Writes a cell as `R1C9`. Rows and columns after 9 are `a` to `g`.
pub struct CellId(pub Shape, pub Cell);

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = self.0.position(self.1);
        write!(f, "R{}C{}", format_index(row + 1), format_index(column + 1))
    }
}

fn format_index(index: usize) -> char {
    char::from_digit(index as u32, 36).expect("a side is less than 36")
}

/// Writes a validated constraint as `.Name~argument~argument`.
pub struct ConstraintText<'a>(pub Shape, pub &'a Constraint);

impl fmt::Display for ConstraintText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Constraint::*;
        let &ConstraintText(shape, constraint) = self;
        let write_cells = |f: &mut fmt::Formatter, cells: &[Cell]| {
            cells.iter().try_for_each(|&cell| write!(f, "~{}", CellId(shape, cell)))
        };
        write!(f, ".{}", constraint.kind())?;
        match constraint {
            Diagonal(model::Diagonal::Falling) => f.write_str("~-1"),
            Diagonal(model::Diagonal::Rising) => f.write_str("~1"),
            Jigsaw(regions) => {
                let mut labels = vec!['_'; shape.area()];
                for (index, region) in regions.iter().enumerate() {
                    region.iter().for_each(|cell| labels[cell.index()] = format_index(index));
                }
                write!(f, "~{}", String::from_iter(labels))
            }
            Cage { sum: number, .. }
            | LittleKiller { sum: number, .. }
            | Whisper { difference: number, .. } => {
                write!(f, "~{number}")?;
                write_cells(f, &constraint.list_cells())
            }
            Pair { relation, lines } => {
                write!(f, "~{}", encode_relation(relation))?;
                let mut previous = "";
                for (index, line) in lines.iter().enumerate() {
                    if line.label != previous {
                        write!(f, "~_{}", line.label)?;
                    } else if index > 0 {
                        f.write_str("~")?;
                    }
                    previous = &line.label;
                    write_cells(f, &line.cells)?;
                }
                Ok(())
            }
            Sum { sum, terms } => {
                write!(f, "~{sum}")?;
                if terms.iter().any(|&(_, coefficient)| coefficient != 1) {
                    f.write_str("_=")?;
                    terms.iter().try_for_each(|(_, coefficient)| write!(f, "_{coefficient}"))?;
                }
                write_cells(f, &constraint.list_cells())
            }
            EqualSum(segments) => segments.iter().enumerate().try_for_each(|(index, cells)| {
                f.write_str(if index == 0 { "" } else { "~-" })?;
                write_cells(f, cells)
            }),
            Quad { top_left, digits } => {
                write_cells(f, &[*top_left])?;
                digits.iter().try_for_each(|digit| write!(f, "~{digit}"))
            }
            Sandwich { sum, line: Line::Row(row) } => write!(f, "~{sum}~R{}", row + 1),
            Sandwich { sum, line: Line::Column(column) } => write!(f, "~{sum}~C{}", column + 1),
            _ => write_cells(f, &constraint.list_cells()),
        }
    }
}

/// Encodes the relation's matrix in row-major order, six bits to a character with the lowest bit
/// first, and without trailing zeros.
fn encode_relation(relation: &[DigitSet]) -> String {
    let side = relation.len();
    let mut sextets = vec![0; (side * side).div_ceil(6)];
    for (row, digits) in relation.iter().enumerate() {
        for bit in digits.iter().map(|digit| row * side + digit.index()) {
            sextets[bit / 6] |= 1 << (bit % 6);
        }
    }
    let key =
        String::from_iter(sextets.into_iter().map(|sextet: usize| char::from(BASE64[sextet])));
    key.trim_end_matches('A').to_owned()
}
