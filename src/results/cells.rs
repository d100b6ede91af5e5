//! The kinds of cell in a result file. Each checks itself when it is read, and takes the forms in
//! which pandas or a spreadsheet saves it.

use std::num::NonZero;
use std::ops::Deref;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};
use sudoku_solvers::formats::spreadsheet_safe;
use sudoku_solvers::{Grid, Puzzle, Shape, ShapeError, Tier};

use super::settings::nanoseconds;

/// How a timed run ended. Of two, the greater is the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Solved,
    Timeout,
    Error,
    Wrong,
}

/// Which clock timed an engine. A solver that runs inside this program has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    /// Ours, which includes the engine's reading and printing.
    Wall,
    /// Its own.
    Engine,
    /// Each of the two, for some of the times.
    Mixed,
}

impl Clock {
    /// The clock of a statistic of times that have these `clocks`.
    pub fn of(clocks: impl IntoIterator<Item = Option<Clock>>) -> Option<Clock> {
        clocks.into_iter().flatten().reduce(|a, b| if a == b { a } else { Clock::Mixed })
    }

    pub fn name(self) -> &'static str {
        ["wall", "engine", "mixed"][self as usize]
    }
}

/// The name of a solver, a case or a group. No spreadsheet takes it for a formula.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Name(String);

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name(spreadsheet_safe(text).into_owned())
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(cell: D) -> Result<Name, D::Error> {
        let text = Some(<&str>::deserialize(cell)?).filter(|text| !text.is_empty());
        text.map(Name::from).ok_or_else(|| de::Error::custom("expected a name"))
    }
}

/// Reads the name of a tier or a group in any letter case. They are all written in lower case.
pub fn tier<'de, D: Deserializer<'de>>(cell: D) -> Result<Name, D::Error> {
    Name::deserialize(cell).map(|name| match name.parse::<Tier>() {
        Ok(tier) => tier.name().into(),
        Err(_) => Name(name.0.replace("Clues", "clues")),
    })
}

/// Reads `true` or `false` in any letter case.
pub fn boolean<'de, D: Deserializer<'de>>(cell: D) -> Result<Option<bool>, D::Error> {
    let parse = |text: &str| text.to_lowercase().parse().map_err(de::Error::custom);
    Option::<&str>::deserialize(cell)?.map(parse).transpose()
}

/// Reads a finite number that the test `accepts`.
fn number<'de, D: Deserializer<'de>>(
    cell: D,
    accepts: fn(f64) -> bool,
    expected: &str,
) -> Result<f64, D::Error> {
    let value = f64::deserialize(cell).ok().filter(|&value| value.is_finite() && accepts(value));
    value.ok_or_else(|| de::Error::custom(format_args!("expected {expected}")))
}

/// A count, or a time in nanoseconds. It may be read from `12.0`.
///
/// It holds its value plus one, so that an `Option<Whole>` takes eight bytes and not sixteen. An
/// analysis keeps millions of them in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "u64")]
pub struct Whole(NonZero<u64>);

impl Whole {
    pub fn rounded(value: f64) -> Whole {
        (value.round() as u64).into()
    }

    pub fn get(self) -> f64 {
        u64::from(self) as f64
    }
}

impl From<u64> for Whole {
    fn from(value: u64) -> Whole {
        Whole(NonZero::<u64>::MIN.saturating_add(value))
    }
}

impl From<Whole> for u64 {
    fn from(whole: Whole) -> u64 {
        whole.0.get() - 1
    }
}

impl From<Duration> for Whole {
    fn from(time: Duration) -> Whole {
        nanoseconds(time).into()
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(cell: D) -> Result<Whole, D::Error> {
        number(cell, |value| value >= 0.0, "a number from 0").map(Whole::rounded)
    }
}

/// A ratio, which has a logarithm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Positive(pub f64);

impl<'de> Deserialize<'de> for Positive {
    fn deserialize<D: Deserializer<'de>>(cell: D) -> Result<Positive, D::Error> {
        number(cell, |value| value > 0.0, "a number above 0").map(Positive)
    }
}

/// A rating or a logarithm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Finite(pub f64);

impl<'de> Deserialize<'de> for Finite {
    fn deserialize<D: Deserializer<'de>>(cell: D) -> Result<Finite, D::Error> {
        number(cell, |_| true, "a finite number").map(Finite)
    }
}

/// A grid on one line, the line of a puzzle with pencil marks, or a constraint string.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String")]
pub struct GridText(pub String);

impl GridText {
    /// The grid, whose boxes are of the size `shape`, such as `2x3`.
    pub fn grid(&self, shape: &str) -> anyhow::Result<Grid> {
        Ok(Grid::parse_with_shape(self.0.trim(), parse_box_size(shape)?)?)
    }

    /// Parses the text as a puzzle with the box size `boxes`.
    pub fn puzzle(&self, boxes: &str) -> anyhow::Result<Puzzle> {
        Ok(Puzzle::parse_with_shape(&self.0, parse_box_size(boxes)?)?)
    }
}

/// Parses a `box` cell, such as `2x3`. A grid with a prime side has no boxes, and is written `1x5`.
pub fn parse_box_size(text: &str) -> Result<Shape, ShapeError> {
    let shape = text.strip_prefix("1x").and_then(|side| Shape::for_variant(side.parse().ok()?));
    shape.filter(|shape| !shape.has_boxes()).map_or_else(|| text.parse(), Ok)
}

impl From<&Puzzle> for GridText {
    fn from(puzzle: &Puzzle) -> GridText {
        GridText(puzzle.to_string())
    }
}

impl From<&Grid> for GridText {
    fn from(grid: &Grid) -> GridText {
        GridText(grid.to_string())
    }
}

/// A line of digits alone gets a space in front. polars would take it for an integer, quoted or
/// not, and refuse the whole file because it overflows. A constraint string may have a user's label.
impl From<GridText> for String {
    fn from(GridText(line): GridText) -> String {
        if line.bytes().all(|byte| byte.is_ascii_digit()) {
            format!(" {line}")
        } else {
            spreadsheet_safe(&line).into_owned()
        }
    }
}
