//! What a field holds, for choosing among the fields of a record.

use super::field::{find_puzzle, is_prose_value};
use super::prose::find_blocks;
use crate::formats::notation::{
    ArrayContent, Notation, completes, find_program_string, is_full, is_grid, is_hash, is_map,
};
use crate::formats::value::{Value, ValueKind};
use crate::{Puzzle, Shape};

#[derive(PartialEq)]
pub enum Content {
    /// A puzzle with an empty cell.
    Open(Puzzle),
    Full(Puzzle),
    /// Something that is meant as a grid, but cannot be read.
    Damaged,
    Nothing,
}

impl Content {
    pub fn classify(value: &Value, notation: Notation) -> Content {
        let (text, symbols) = (value.get_text(), notation.symbols);
        if text.len() < "4.3E+78".len() || value.is_list() {
            return Content::Nothing;
        }
        let notation = Notation { previous_shape: None, ..notation };
        let is_damaged = || match &value.kind {
            ValueKind::Array(content) if let ArrayContent::Cells(cells, _) = &**content => {
                cells.len() > Shape::MAX_SIDE || cells.fits_4x4()
            }
            _ if find_program_string(text).is_some() => true,
            _ if is_prose_value(value, symbols) => !find_blocks(text, notation).is_empty(),
            _ => is_grid(text, symbols) && !is_hash(text),
        };
        match find_puzzle(value, true, notation) {
            Ok(record) if is_full(record.puzzle.givens()) => Content::Full(record.puzzle),
            Ok(record) => Content::Open(record.puzzle),
            Err(_) if is_damaged() => Content::Damaged,
            Err(_) => Content::Nothing,
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Content::Open(_))
    }

    /// Whether it has an empty cell, and is not a map with a label that reads as a blank.
    pub fn is_givens(&self) -> bool {
        matches!(self, Content::Open(it) if !is_map(it.givens().values()))
    }

    pub fn is_full(&self) -> bool {
        matches!(self, Content::Full(_))
    }

    pub fn is_readable(&self) -> bool {
        self.is_open() || self.is_full()
    }

    /// Whether it is a grid, readable or damaged.
    pub fn is_grid(&self) -> bool {
        *self != Content::Nothing
    }

    /// Whether it is a puzzle, readable or damaged.
    pub fn is_puzzle(&self) -> bool {
        matches!(self, Content::Open(_) | Content::Damaged)
    }

    /// Whether it is a grid with every given of the puzzle `earlier`.
    pub fn completes(&self, earlier: &Content) -> bool {
        match (self, earlier) {
            (Content::Open(later) | Content::Full(later), Content::Open(earlier)) => {
                completes(later.givens(), earlier.givens())
            }
            _ => false,
        }
    }
}
