//! The fields that a record keeps beside its puzzle.

use super::schema::Schema;
use crate::Puzzle;
use crate::formats::extract::{Content, find_answer, is_prose_value};
use crate::formats::names::{has_cell_references, is_among};
use crate::formats::notation::{Matrix, Notation};
use crate::formats::record::{Field, FieldContent};
use crate::formats::spreadsheet::remove_formula_guards;
use crate::formats::value::{Value, ValueKind};

impl Schema {
    /// Returns the fields of `row` other than a bare puzzle and unnamed empty ones.
    pub fn list_fields(&self, row: &[Value], puzzle: &Puzzle, notation: Notation) -> Box<[Field]> {
        let to_field = |(index, value): (usize, &Value)| {
            let header = self.names.get(index).filter(|it| it.contains(|c: char| !c.is_numeric()));
            let is_bare_puzzle = index == self.puzzle && !has_words(value, notation);
            if is_bare_puzzle || (header.is_none() && value.text.is_empty()) {
                return None;
            }
            let name = header.cloned().unwrap_or_else(|| format!("field_{}", index + 1));
            let content = match Some(index) {
                index if index == self.id => FieldContent::Id,
                index if index == self.solution => FieldContent::Solution,
                _ => classify_field(&name, value, puzzle, notation),
            };
            let is_json = !matches!(value.kind, ValueKind::Text);
            let text = match self.delimiter {
                Some(_) => remove_formula_guards(&value.text),
                None if is_json && value.text.is_empty() => "null".to_owned(),
                None => value.text.to_string(),
            };
            Some(Field { name, text, is_json, content })
        };
        row.iter().enumerate().filter_map(to_field).collect()
    }
}

fn classify_field(name: &str, value: &Value, puzzle: &Puzzle, notation: Notation) -> FieldContent {
    let is_short = value.text.len() < 16 && !value.text.contains(['r', 'R']);
    let is_mask = |it: Matrix| it.side() == puzzle.shape().side() && it.count_distinct() <= 3;
    if is_short || is_among(name, &["canonical", "minlex"]) {
        FieldContent::Metadata
    } else if !has_words(value, notation)
        && let Ok(Some(grid)) = find_answer(value, puzzle, notation)
        && puzzle.givens().values().iter().zip(grid.values()).any(|(a, b)| a == b && *a > 1)
    {
        FieldContent::Grid(grid)
    } else if (2 * value.text.len() > puzzle.shape().area()
        && Content::classify(value, notation).is_grid())
        || has_cell_references(&value.text)
        || Matrix::from_text(&value.text).is_some_and(is_mask)
    {
        FieldContent::CellData
    } else {
        FieldContent::Metadata
    }
}

fn has_words(value: &Value, notation: Notation) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    is_prose_value(value, notation.symbols) && value.text.split_whitespace().any(is_word)
}
