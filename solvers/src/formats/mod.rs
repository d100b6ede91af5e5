//! Reading and writing puzzle files.
//!
//! One [`Reader`] takes every format, which it detects from the content: a puzzle on each line,
//! grids over several lines, CSV, JSON and OpenSudoku XML, each also inside gzip or zip.
//!
//! ```
//! use sudoku_solvers::formats::{ReadOptions, Reader};
//!
//! let file = "Name;Puzzle\nfirst;1.....2..3.....4\nsecond;11..............\n";
//! let mut reader = Reader::from_stream("small.csv", file.as_bytes(), &ReadOptions::default())?;
//! assert_eq!(reader.next().unwrap()?.puzzle.givens().clues(), 4);
//! let error = reader.next().unwrap().unwrap_err();
//! assert_eq!(error.to_string(), "small.csv:3: r1c1 and r1c2 both hold 1 in row 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything in a record is consumed, is metadata, or is an error that names it. There is one
//! directory for each stage:
//!
//! | Stage | Input | Output |
//! |---|---|---|
//! | `container` | Bytes, possibly in gzip or zip | Lines of text |
//! | `detect` | The first lines | The [`InputFormat`], and a table's header |
//! | `parse` | Lines, by one parser for each format | The fields of each record |
//! | `select` | Fields | The puzzle, its rules, solution, rating and id |
//! | `metadata` | Any other field, title or comment | An error if it could change the puzzle |
//! | `extract` | A prompt or a reply | The grid in it |
//! | `notation` | The text of one grid | A [`Puzzle`](crate::Puzzle) |
//!
//! `names` has the vocabulary of field names that the stages share.

mod container;
mod context;
mod delimited;
mod detect;
mod error;
mod extract;
mod limits;
mod metadata;
mod names;
mod notation;
mod options;
mod parse;
mod reader;
mod record;
mod select;
mod spreadsheet;
mod symbols;
mod value;

pub use container::decoded;
pub use error::{Hint, ReadError};
pub use extract::{read_answer, read_answer_to};
pub use options::{InputFormat, ReadOptions, Wanted};
pub use reader::Reader;
pub use record::{Answer, Field, FieldContent, Game, Record};
pub use spreadsheet::spreadsheet_safe;
pub use symbols::{Symbols, SymbolsError};
