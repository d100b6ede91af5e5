//! Choosing among a bank's puzzles.

use rusqlite::types::Value;
use sudoku_solvers::rate::{Ser, ratings_of};
use sudoku_solvers::{Shape, Tier};

use crate::common::Bounds;

/// Conditions that a puzzle must all meet. The default has none.
#[derive(Clone, Default)]
pub struct Filter {
    pub tier: Option<Tier>,
    pub ser: Option<Bounds<Ser>>,
    pub source_rating: Option<Bounds<f64>>,
    pub clues: Option<Bounds<u32>>,
    /// The number of rows.
    pub size: Option<u32>,
    pub shape: Option<Shape>,
    pub lacks_ser: bool,
}

impl Filter {
    /// The puzzles of `shape`, or all.
    pub fn of_shape(shape: Option<Shape>) -> Filter {
        Filter { shape, ..Filter::default() }
    }

    /// The puzzles that have a rating from their file.
    pub fn source_rated() -> Filter {
        let any = Bounds { lowest: Some(f64::MIN), highest: None };
        Filter { source_rating: Some(any), ..Filter::default() }
    }

    /// Whether it asks for a tier or an SER.
    pub fn needs_ser(&self) -> bool {
        self.tier.is_some() || self.ser.is_some()
    }

    /// The 9×9 puzzles with no SER that meet the other conditions.
    pub fn unrated(&self) -> Filter {
        Filter { tier: None, ser: None, lacks_ser: true, ..self.clone() }
    }

    /// The condition in SQL, and the values of its parameters.
    pub(super) fn to_sql(&self) -> (String, Vec<Value>) {
        let tier = self.tier.map(ratings_of);
        let rating = |ser: Ser| Value::Real(ser.as_f64());
        let tests: [(&str, Option<Value>); _] = [
            ("ser >= ?", tier.as_ref().map(|tier| rating(*tier.start()))),
            ("ser <= ?", tier.as_ref().map(|tier| rating(*tier.end()))),
            ("ser >= ?", self.ser.and_then(|bounds| bounds.lowest).map(rating)),
            ("ser <= ?", self.ser.and_then(|bounds| bounds.highest).map(rating)),
            (
                "source_rating >= ?",
                self.source_rating.and_then(|bounds| bounds.lowest).map(Value::from),
            ),
            (
                "source_rating <= ?",
                self.source_rating.and_then(|bounds| bounds.highest).map(Value::from),
            ),
            ("clues >= ?", self.clues.and_then(|bounds| bounds.lowest).map(Value::from)),
            ("clues <= ?", self.clues.and_then(|bounds| bounds.highest).map(Value::from)),
            ("length(puzzle) = ?", self.size.map(|side| (side * side).into())),
            ("box = ?", self.shape.map(|shape| shape.box_size().into())),
            ("ser IS NULL AND box = ?", self.lacks_ser.then(|| Shape::CLASSIC.box_size().into())),
        ];
        let in_use = tests.into_iter().filter_map(|(test, value)| Some((test, value?)));
        let (tests, values): (Vec<&str>, Vec<Value>) = in_use.unzip();
        (if tests.is_empty() { "TRUE".to_owned() } else { tests.join(" AND ") }, values)
    }
}
