//! The parser of constraint strings.

use super::arguments::{Parser, describe_mismatch};
use super::error::ConstraintError;
use super::model::{Constraint, ConstraintKind, MAX_TEXT_LENGTH};
use crate::grid::{Cell, Digit, Shape};

/// The former name of `Pair`, whose key has `-` and `_` swapped.
const LEGACY_PAIR: &str = "Binary";

/// Whether `text` starts like a constraint string, valid or not. No line of digits, letters and
/// blanks that is a grid does.
pub fn is_constraint_string(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('.') else { return false };
    let length = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, rest) = rest.split_at(length);
    let is_camel_case = name.starts_with(|it: char| it.is_ascii_uppercase())
        && name.contains(|it: char| it.is_ascii_lowercase());
    let has_grid_length = || Shape::with_area(text.trim().len()).is_some();
    rest.starts_with('~')
        || is_camel_case && (name.parse::<ConstraintKind>().is_ok() || !has_grid_length())
}

/// The content of a constraint string, before validation.
pub struct ParsedText {
    pub shape: Shape,
    /// Each cell with the digits that are listed for it.
    pub givens: Vec<(Cell, Vec<Digit>)>,
    pub constraints: Vec<Constraint>,
}

impl ParsedText {
    /// Parses `text`, ignoring whitespace. `expected` gives the boxes, and must have the same side.
    pub fn parse(text: &str, expected: Option<Shape>) -> Result<ParsedText, ConstraintError> {
        if text.len() > MAX_TEXT_LENGTH {
            return Err(ConstraintError::TooLong(text.len()));
        }
        let text: String = text.split_whitespace().collect();
        let items = text.split('.').skip(1).map(|item| item.split_once('~').unwrap_or((item, "")));
        // An unsupported constraint is reported first, since it may define cells that others use.
        let is_unknown =
            |name: &&str| !["", "Given", "Shape"].contains(name) && find_kind(name).is_none();
        if let Some(name) = items.clone().map(|item| item.0).find(is_unknown) {
            return Err(ConstraintError::Unknown(ConstraintError::excerpt(name)));
        }
        let shape = resolve_shape(items.clone().filter(|item| item.0 == "Shape"), expected)
            .map_err(|reason| ConstraintError::invalid("Shape", reason))?;
        let mut parsed = ParsedText { shape, givens: Vec::new(), constraints: Vec::new() };
        let (parser, mut arguments) = (Parser(shape), Vec::new());
        for (name, rest) in items.filter(|item| item.0 != "Shape") {
            arguments.clear();
            arguments.extend(rest.split('~').filter(|_| !rest.is_empty()));
            let Some(kind) = find_kind(name) else {
                for argument in &arguments {
                    let given = parser.parse_given(argument);
                    parsed.givens.push(given.map_err(|it| ConstraintError::invalid("Given", it))?);
                }
                continue;
            };
            let constraint = parser.parse_constraint(kind, &arguments, name == LEGACY_PAIR);
            parsed.constraints.push(constraint.map_err(|it| ConstraintError::invalid(kind, it))?);
        }
        Ok(parsed)
    }
}

fn find_kind(name: &str) -> Option<ConstraintKind> {
    if name == LEGACY_PAIR { Some(ConstraintKind::Pair) } else { name.parse().ok() }
}

fn resolve_shape<'a>(
    items: impl Iterator<Item = (&'a str, &'a str)>,
    expected: Option<Shape>,
) -> Result<Shape, String> {
    let mut stated = None;
    for (_, arguments) in items {
        let shape = parse_shape(arguments)?;
        if let Some(other) = stated.replace(shape).filter(|&other| other != shape) {
            return Err(format!("the puzzle is both {other} and {shape}"));
        }
    }
    match (stated.unwrap_or(Shape::CLASSIC), expected) {
        (shape, Some(expected)) if shape.side() != expected.side() => {
            Err(format!("the puzzle is {shape}, expected {expected}"))
        }
        (shape, _) => Ok(expected.unwrap_or(shape)),
    }
}

fn parse_shape(arguments: &str) -> Result<Shape, String> {
    let mut arguments = arguments.splitn(3, '~');
    let [size, range, grid_type] = [(); 3].map(|()| arguments.next().unwrap_or_default());
    let side = size.split_once('x').filter(|(rows, columns)| rows == columns);
    let shape = side.and_then(|(rows, _)| Shape::for_variant(rows.parse().ok()?));
    let shape = shape.ok_or_else(|| describe_mismatch("a square from 4x4 to 16x16", size))?;
    if !range.is_empty() && range.strip_prefix("1-").unwrap_or(range).parse() != Ok(shape.side()) {
        return Err(describe_mismatch(&format!("the digit range 1-{}", shape.side()), range));
    }
    match grid_type {
        "" | "Sudoku" => Ok(shape),
        _ => Err(describe_mismatch("the grid type `Sudoku`", grid_type)),
    }
}
