//! Text with no header: a puzzle on each line, grids over several lines, or both.
//!
//! `items` turns lines into grids, maps and titles, with `line` for a puzzle on one line. `parser`
//! joins each puzzle with the items that belong to it.

mod items;
mod line;
mod parser;
mod tags;

pub(super) use parser::TextParser;
