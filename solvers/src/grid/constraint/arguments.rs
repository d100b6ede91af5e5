//! The parser of each constraint's arguments.

use std::num::IntErrorKind;

use super::error::ConstraintError;
use super::format::BASE64;
use super::model::{self, Constraint, ConstraintKind, Line, PairLine};
use crate::grid::{Cell, Digit, DigitSet, Shape};

pub fn describe_mismatch(expected: &str, found: &str) -> String {
    format!("expected {expected}, found `{}`", ConstraintError::excerpt(found))
}

/// Parses an integer. One that overflows saturates, since it is as impossible as the limit.
fn parse_integer(text: &str) -> Result<i32, String> {
    text.parse()
        .or_else(|error: std::num::ParseIntError| match error.kind() {
            _ if !text.bytes().skip(1).all(|byte| byte.is_ascii_digit()) => Err(()),
            IntErrorKind::PosOverflow => Ok(i32::MAX),
            IntErrorKind::NegOverflow => Ok(i32::MIN),
            _ => Err(()),
        })
        .map_err(|()| describe_mismatch("an integer", text))
}

/// Parses arguments for a grid of this shape. An error is the reason, without the constraint's name.
pub struct Parser(pub Shape);

impl Parser {
    pub fn parse_constraint(
        &self,
        kind: ConstraintKind,
        arguments: &[&str],
        is_legacy: bool,
    ) -> Result<Constraint, String> {
        use Constraint::*;
        use ConstraintKind as Kind;
        let mismatch = |expected| Err(describe_mismatch(expected, &arguments.join("~")));
        let cells = |texts| self.parse_cells(texts);
        Ok(match (kind, arguments) {
            (Kind::NoBoxes, []) => NoBoxes,
            (Kind::Windoku, []) => Windoku,
            (Kind::DisjointSets, []) => DisjointSets,
            (Kind::AntiKnight, []) => AntiKnight,
            (Kind::AntiKing, []) => AntiKing,
            (Kind::AntiConsecutive, []) => AntiConsecutive,
            (Kind::StrictKropki, []) => StrictKropki,
            (Kind::StrictXV, []) => StrictXV,
            (_, []) => return Err("its arguments are missing".to_owned()),
            (Kind::Diagonal, ["-1"]) => Diagonal(model::Diagonal::Falling),
            (Kind::Diagonal, ["1" | "+1"]) => Diagonal(model::Diagonal::Rising),
            (Kind::Diagonal, _) => return mismatch("the direction 1 or -1"),
            (Kind::Jigsaw, [layout] | [_, layout]) => Jigsaw(self.parse_regions(layout)?),
            (Kind::Jigsaw, _) => return mismatch("one layout"),
            (Kind::AllDifferent, all) => AllDifferent(cells(all)?),
            (Kind::Renban, all) => Renban(cells(all)?),
            (Kind::WhiteDot, all) => WhiteDot(cells(all)?),
            (Kind::BlackDot, all) => BlackDot(cells(all)?),
            (Kind::X, all) => X(cells(all)?),
            (Kind::V, all) => V(cells(all)?),
            (Kind::GreaterThan, all) => GreaterThan(cells(all)?),
            (Kind::Thermo, all) => Thermo(cells(all)?),
            (Kind::Palindrome, all) => Palindrome(cells(all)?),
            (Kind::Arrow, all) => Arrow(cells(all)?),
            (Kind::RegionSumLine, all) => RegionSumLine(cells(all)?),
            (Kind::Between, all) => Between(cells(all)?),
            (Kind::Cage, ["", rest @ ..]) => Cage { sum: 0, cells: cells(rest)? },
            (Kind::Cage, [sum, rest @ ..]) => {
                Cage { sum: parse_integer(sum)?, cells: cells(rest)? }
            }
            (Kind::Whisper, [first, ..]) if first.starts_with(['R', 'r']) => {
                Whisper { difference: 5, cells: cells(arguments)? }
            }
            (Kind::Whisper, [difference, rest @ ..]) => {
                Whisper { difference: parse_integer(difference)?, cells: cells(rest)? }
            }
            (Kind::Pair, [key, rest @ ..]) => Pair {
                relation: self.parse_relation(key, is_legacy)?,
                lines: self.parse_pair_lines(rest)?,
            },
            (Kind::Sum, [sum, rest @ ..]) => parse_sum(sum, cells(rest)?)?,
            (Kind::EqualSum, all) => {
                EqualSum(all.split(|&it| it == "-").map(cells).collect::<Result<_, _>>()?)
            }
            (Kind::LittleKiller, [sum, start]) => {
                LittleKiller { sum: parse_integer(sum)?, start: self.parse_cell(start)? }
            }
            (Kind::LittleKiller, _) => return mismatch("a sum and a cell"),
            (Kind::Quad, [top_left, digits @ ..]) => Quad {
                top_left: self.parse_cell(top_left)?,
                digits: self.parse_digits(digits.iter().copied())?,
            },
            (Kind::Sandwich, [sum, line]) => {
                Sandwich { sum: parse_integer(sum)?, line: parse_line(line)? }
            }
            (Kind::Sandwich, _) => return mismatch("a sum and a row or column"),
            _ => return mismatch("no arguments"),
        })
    }

    fn parse_cell(&self, text: &str) -> Result<Cell, String> {
        let syntax_error = || describe_mismatch("a cell such as R1C2", text);
        let &[b'R' | b'r', row, b'C' | b'c', column] = text.as_bytes() else {
            return Err(syntax_error());
        };
        let numbers = char::from(row).to_digit(36).zip(char::from(column).to_digit(36));
        let (row, column) = numbers.ok_or_else(syntax_error)?;
        let cell = self.0.offset_cell(Cell::new(0), row as isize - 1, column as isize - 1);
        cell.ok_or_else(|| format!("the cell {text} is outside the {} grid", self.0))
    }

    fn parse_cells(&self, texts: &[&str]) -> Result<Vec<Cell>, String> {
        let mut cells = Vec::with_capacity(texts.len());
        for text in texts {
            cells.push(self.parse_cell(text)?);
        }
        Ok(cells)
    }

    fn parse_digits<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Result<Vec<Digit>, String> {
        let side = self.0.side();
        let parse_digit = |text: &str| {
            let digit = text.parse().ok().and_then(Digit::new).filter(|it| it.index() < side);
            digit.ok_or_else(|| describe_mismatch(&format!("a digit from 1 to {side}"), text))
        };
        texts.map(parse_digit).collect()
    }

    pub fn parse_given(&self, text: &str) -> Result<(Cell, Vec<Digit>), String> {
        let error = || describe_mismatch("a cell and its digits, such as R1C2_5", text);
        let (cell, digits) = text.split_once('_').ok_or_else(error)?;
        Ok((self.parse_cell(cell)?, self.parse_digits(digits.split('_'))?))
    }

    fn parse_regions(&self, layout: &str) -> Result<Vec<Vec<Cell>>, String> {
        let (length, area) = (layout.chars().count(), self.0.area());
        if length != area {
            return Err(format!("the layout has {length} characters, expected {area}"));
        }
        Ok(Cell::group_by_label(layout.chars().map(|label| (label != '_').then_some(label))))
    }

    fn parse_relation(&self, key: &str, is_legacy: bool) -> Result<Vec<DigitSet>, String> {
        let side = self.0.side();
        let error = || describe_mismatch(&format!("a Base64 key of {side}×{side} bits"), key);
        let mut relation = vec![DigitSet::EMPTY; side];
        for (index, byte) in key.bytes().enumerate() {
            let sextet = BASE64.iter().position(|&it| it == byte).ok_or_else(error)?;
            let sextet = sextet ^ usize::from(is_legacy && sextet >= 62);
            for bit in (0..6).filter(|bit| sextet >> bit & 1 == 1).map(|bit| 6 * index + bit) {
                relation
                    .get_mut(bit / side)
                    .ok_or_else(error)?
                    .insert(Digit::from_index(bit % side));
            }
        }
        Ok(relation)
    }

    /// An empty argument ends a line. `_label` ends a line and labels the following ones.
    fn parse_pair_lines(&self, arguments: &[&str]) -> Result<Vec<PairLine>, String> {
        let is_cell = |text: &str| !text.is_empty() && !text.starts_with('_');
        let (mut lines, mut label) = (Vec::new(), "");
        for texts in arguments.chunk_by(|a, b| is_cell(a) && is_cell(b)) {
            if is_cell(texts[0]) {
                lines.push(PairLine { label: label.to_owned(), cells: self.parse_cells(texts)? });
            }
            label = texts[0].strip_prefix('_').unwrap_or(label);
        }
        Ok(lines)
    }
}

/// Parses `SUM`, or `SUM_=_C1_C2` with a coefficient for each of the `cells`.
fn parse_sum(text: &str, cells: Vec<Cell>) -> Result<Constraint, String> {
    let (sum, coefficients) = match text.split_once("_=_") {
        Some((sum, rest)) => (sum, rest.split('_').map(parse_integer).collect::<Result<_, _>>()?),
        None => (text, vec![1; cells.len()]),
    };
    if coefficients.len() != cells.len() {
        return Err(format!(
            "it has {} coefficients for {} cells",
            coefficients.len(),
            cells.len()
        ));
    }
    let terms = cells.into_iter().zip(coefficients).collect();
    Ok(Constraint::Sum { sum: parse_integer(sum)?, terms })
}

fn parse_line(text: &str) -> Result<Line, String> {
    let parse_index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let line = match text.split_at_checked(1) {
        Some(("R" | "r", number)) => parse_index(number).map(Line::Row),
        Some(("C" | "c", number)) => parse_index(number).map(Line::Column),
        _ => None,
    };
    line.ok_or_else(|| describe_mismatch("a row or column such as R1 or C2", text))
}
