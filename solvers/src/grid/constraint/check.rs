//! The validation of constraints against a shape.

use super::error::ConstraintError;
use super::geometry::{list_adjacent_pairs, list_little_killer_cells};
use super::model::{Constraint, Line, MAX_SIDE, MAX_TEXT_LENGTH, PairLine};
use crate::grid::{Cell, Shape};

/// The largest absolute value of a coefficient of `Sum`.
const MAX_COEFFICIENT: u32 = 100;

/// The most cells that one constraint may list. With [`MAX_COEFFICIENT`], sums fit in an `i32`.
const MAX_CELL_COUNT: usize = MAX_TEXT_LENGTH / 4;

/// Validates `constraints`, sorts the regions of `Jigsaw` and drops repeats of a global rule.
pub fn normalize_constraints(
    shape: Shape,
    constraints: impl Iterator<Item = Constraint>,
) -> Result<Vec<Constraint>, ConstraintError> {
    let mut normalized = Vec::with_capacity(constraints.size_hint().0);
    for mut constraint in constraints {
        if shape.side() > MAX_SIDE {
            return Err(ConstraintError::Side(shape.side()));
        }
        let cells = constraint.list_cells();
        check_cells(shape, &cells)
            .and_then(|()| check_arguments(shape, &constraint, &cells))
            .map_err(|reason| ConstraintError::invalid(constraint.kind(), reason))?;
        if let Constraint::Jigsaw(regions) = &mut constraint {
            regions.iter_mut().for_each(|region| region.sort_unstable());
            regions.sort_unstable();
        }
        if !cells.is_empty() || !normalized.contains(&constraint) {
            normalized.push(constraint);
        }
    }
    Ok(normalized)
}

fn require(condition: bool, describe: impl FnOnce() -> String) -> Result<(), String> {
    if condition { Ok(()) } else { Err(describe()) }
}

fn check_cells(shape: Shape, cells: &[Cell]) -> Result<(), String> {
    if let Some(&cell) = cells.iter().find(|cell| cell.index() >= shape.area()) {
        return Err(format!("the cell {} is outside the {shape} grid", shape.cell_name(cell)));
    }
    require(cells.len() <= MAX_CELL_COUNT, || {
        format!("it lists {} cells, and the limit is {MAX_CELL_COUNT}", cells.len())
    })
}

fn check_arguments(shape: Shape, constraint: &Constraint, cells: &[Cell]) -> Result<(), String> {
    use Constraint::*;
    let side = shape.side();
    let format_names = || Vec::from_iter(cells.iter().take(8).map(|&cell| shape.cell_name(cell)));
    match constraint {
        Diagonal(_) | NoBoxes | AntiKnight | AntiKing => Ok(()),
        AntiConsecutive | StrictKropki | StrictXV => Ok(()),
        Windoku | DisjointSets => {
            require(shape.has_boxes(), || format!("a {shape} grid has no boxes"))
        }
        Jigsaw(regions) => match regions.iter().find(|region| region.len() != side) {
            Some(region) => {
                let first = region.first().map_or("no cell".into(), |&cell| shape.cell_name(cell));
                Err(format!("the region of {first} has {} cells, expected {side}", region.len()))
            }
            None => check_distinct(shape, cells),
        },
        AllDifferent(_) | Cage { .. } | Renban(_) => check_distinct(shape, cells),
        WhiteDot(_) | BlackDot(_) | X(_) | V(_) | GreaterThan(_) => {
            check_count(cells, 2)?;
            require(!list_adjacent_pairs(shape, cells).is_empty(), || {
                format!("no two of the cells {} are adjacent", format_names().join(", "))
            })
        }
        Thermo(_) | Whisper { .. } | Palindrome(_) | RegionSumLine(_) => check_count(cells, 1),
        Arrow(_) | Between(_) => check_count(cells, 2),
        Pair { relation, lines } => {
            let fits = relation.iter().all(|&digits| (digits - shape.digits()).is_empty());
            require(fits && relation.len() == side, || {
                format!("the relation must have {side} sets of digits from 1 to {side}")
            })?;
            check_count(cells, 1).and_then(|()| lines.iter().try_for_each(check_pair_line))
        }
        Sum { terms, .. } => match terms.iter().find(|it| it.1.unsigned_abs() > MAX_COEFFICIENT) {
            Some((_, coefficient)) => Err(format!(
                "the coefficient {coefficient} is not from -{MAX_COEFFICIENT} to {MAX_COEFFICIENT}"
            )),
            None => check_count(cells, 1),
        },
        EqualSum(segments) => match segments.iter().position(Vec::is_empty) {
            Some(index) => Err(format!("segment {} has no cells", index + 1)),
            None => check_count(cells, 1),
        },
        LittleKiller { start, .. } => {
            require(!list_little_killer_cells(shape, *start).is_empty(), || {
                format!("no diagonal starts at {}", shape.cell_name(*start))
            })
        }
        Quad { top_left, digits } => {
            require(shape.offset_cell(*top_left, 1, 1).is_some(), || {
                format!("the square at {} leaves the {shape} grid", shape.cell_name(*top_left))
            })?;
            if let Some(digit) = digits.iter().find(|digit| digit.index() >= side) {
                return Err(format!("expected a digit from 1 to {side}, found {digit}"));
            }
            require((1..=4).contains(&digits.len()), || {
                format!("expected 1 to 4 digits, found {}", digits.len())
            })
        }
        Sandwich { line: Line::Row(index) | Line::Column(index), .. } => {
            require(*index < side, || {
                format!("row or column {} is outside the {shape} grid", index.saturating_add(1))
            })
        }
    }
}

fn check_count(cells: &[Cell], minimum: usize) -> Result<(), String> {
    require(cells.len() >= minimum, || {
        format!("expected {minimum} or more cells, found {}", cells.len())
    })
}

fn check_distinct(shape: Shape, cells: &[Cell]) -> Result<(), String> {
    let mut is_listed = [false; MAX_SIDE * MAX_SIDE];
    match cells.iter().find(|cell| std::mem::replace(&mut is_listed[cell.index()], true)) {
        Some(&cell) => Err(format!("the cell {} is listed twice", shape.cell_name(cell))),
        None => check_count(cells, 1),
    }
}

fn check_pair_line(PairLine { label, cells }: &PairLine) -> Result<(), String> {
    let is_encoded = label.bytes().all(|byte| byte.is_ascii_graphic() && !b".~".contains(&byte));
    require(is_encoded, || {
        format!("the label `{}` is not percent-encoded", ConstraintError::excerpt(label))
    })?;
    check_count(cells, 1)
}
