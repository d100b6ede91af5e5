//! How to read a user's puzzles, and the choices that the page offers when they cannot be read.

use serde::Deserialize;
use serde_json::json;
use sudoku_solvers::Shape;
use sudoku_solvers::formats::{Hint, ReadError, ReadOptions};

use super::refusal::{Choice, Refusal};

const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOP";

/// The choices that the user has made, as a query.
#[derive(Default, Deserialize)]
pub struct Reading {
    pub symbols: Option<String>,
    #[serde(rename = "box")]
    pub shape: Option<String>,
    pub column: Option<String>,
    /// The names of the fields to ignore, as a JSON array, since a name can hold any delimiter.
    pub ignore: Option<String>,
}

impl Reading {
    pub fn options(self) -> Result<ReadOptions, Refusal> {
        let symbols = self.symbols.map(|symbols| symbols.trim().parse()).transpose();
        let ignored_fields = serde_json::from_str(self.ignore.as_deref().unwrap_or("[]"));
        Ok(ReadOptions {
            symbols: symbols
                .map_err(|error| Refusal::bad(error).offering(choices(&Hint::Symbols)))?,
            shape: self.shape.map(|shape| shape.parse()).transpose().map_err(Refusal::bad)?,
            puzzle_column: self.column,
            ignored_fields: ignored_fields.map_err(|error| {
                Refusal::bad(format_args!("`ignore` must be a JSON array of strings: {error}"))
            })?,
            ..ReadOptions::default()
        })
    }
}

/// The symbols of a grid of this `shape` whose first digit is written 0.
pub fn from_zero(shape: Shape) -> &'static str {
    &ALPHABET[..shape.side()]
}

/// The choice between the two usual alphabets for a grid of this `shape`.
pub fn alphabets(shape: Shape) -> Vec<Choice> {
    let standard = &ALPHABET[1..=shape.side()];
    vec![read_as(from_zero(shape), from_zero(shape)), read_as(standard, "standard")]
}

fn read_as(symbols: &str, value: &str) -> Choice {
    let (first, last) = (&symbols[..1], &symbols[symbols.len() - 1..]);
    fixed(&format!("Read it as {first} to {last}"), "symbols", value)
}

fn typed(label: &str, name: &'static str) -> Choice {
    Choice { label: label.to_owned(), name, value: None }
}

fn fixed(label: &str, name: &'static str, value: &str) -> Choice {
    Choice { value: Some(value.to_owned()), ..typed(label, name) }
}

pub fn choices(hint: &Hint) -> Vec<Choice> {
    let own_symbols = typed("Its own symbols, in order", "symbols");
    match hint {
        Hint::Symbols => vec![own_symbols],
        Hint::Mismatch => vec![fixed("Use the usual symbols", "symbols", "standard"), own_symbols],
        Hint::SymbolsFromZero(all) => vec![read_as(all, all)],
        Hint::Shape(shape) => {
            let label = format!("Use boxes of {}×{}", shape.box_rows(), shape.box_columns());
            vec![fixed(&label, "box", &shape.box_size())]
        }
        Hint::OneOrSixteen => {
            vec![fixed("One 16×16 puzzle", "box", "4x4"), fixed("Sixteen 4×4 ones", "box", "2x2")]
        }
        Hint::PuzzleColumn => vec![typed("The puzzles’ column, by name or number", "column")],
        _ => Vec::new(),
    }
}

/// Returns the choices that may resolve `error`, which occurred under `options`.
pub fn list_choices(error: &ReadError, options: &ReadOptions) -> Vec<Choice> {
    let Some(Hint::IgnoreField(name)) = error.hint() else {
        return error.hint().map(choices).unwrap_or_default();
    };
    let names = options.ignored_fields.iter().map(String::as_str).chain([&**name]);
    let label = format!("Ignore “{name}”: it does not change the puzzle");
    vec![fixed(&label, "ignore", &json!(Vec::from_iter(names)).to_string())]
}
