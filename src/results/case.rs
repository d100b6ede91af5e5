//! What the result files say about a case: a puzzle, a board to count, or a batch.

use serde::{Deserialize, Serialize};
use sudoku_solvers::Shape;

use super::cells::{Finite, GridText, Name, Whole, boolean, parse_box_size, tier};
use super::settings::Tiering;

/// A study fills the fields that it knows. `docs/results.md` says what each one means.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    #[serde(rename = "case")]
    pub name: Name,
    /// Which symmetric copy of the puzzle with that name this is.
    pub isomorph: Option<u32>,
    /// Its tier, its suite or its kind of board.
    #[serde(deserialize_with = "tier")]
    pub group: Name,

    pub puzzle: Option<GridText>,
    pub solution: Option<GridText>,
    #[serde(deserialize_with = "boolean")]
    pub unique: Option<bool>,
    pub r#box: String,
    pub clues: Option<Whole>,

    pub ser: Option<Finite>,
    pub source_rating: Option<Finite>,
    pub source_id: Option<Name>,
    pub tiered_by: Option<Tiering>,

    pub size: Option<usize>,
    pub given_percent: Option<usize>,
    pub empty_cells: Option<usize>,
    pub search_space_log10: Option<Finite>,
}

impl Case {
    pub fn named(name: &str) -> Case {
        Case { name: name.into(), ..Case::default() }
    }

    /// What tells it from the other cases of its study.
    pub fn key(&self) -> (Name, Option<u32>) {
        (self.name.clone(), self.isomorph)
    }

    /// The number of rows of its puzzle. The length of the text tells that only without pencil
    /// marks, so it serves where the boxes were not saved.
    pub fn side(&self) -> Option<usize> {
        let by_length = self.puzzle.as_ref()?.0.len().isqrt();
        Some(parse_box_size(&self.r#box).map_or(by_length, Shape::side))
    }

    /// Returns the text of the whole puzzle, and its shape if the text does not imply that.
    pub fn get_puzzle_key(&self) -> Option<(GridText, Option<Shape>)> {
        let shape = parse_box_size(&self.r#box).ok().filter(|shape| !shape.has_default_boxes());
        Some((self.puzzle.clone()?, shape))
    }

    /// The name of the cases that it is analysed with. A case without a group stands alone.
    pub fn group_name(&self) -> String {
        match self.size.zip(self.given_percent) {
            Some((size, percent)) => format!("{size}×{size}, {percent}%"),
            None if self.group.is_empty() => self.name.to_string(),
            None => self.group.to_string(),
        }
    }
}
