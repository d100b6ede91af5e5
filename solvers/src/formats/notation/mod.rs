//! The notations of one puzzle: cells on a line or in rows, pencil marks, JSON arrays, maps of
//! regions and cages, and the strings of other programs.
//!
//! Every parser here consumes its whole text. None checks the givens for a clash, because that
//! depends on rules that may be stated elsewhere in the record.

mod array;
mod blanks;
mod block;
mod cells;
mod classic;
mod grid;
mod line;
mod line_kind;
mod map;
mod mark_rows;
mod marks;
mod programs;
mod rows;
mod text;
mod tokens;

pub(super) use array::{ArrayContent, parse_9x9_digits, parse_array};
pub(super) use block::{Block, read_blocks};
pub(super) use cells::Cells;
pub(super) use classic::{has_clash, parse_classic, starts_with_plain_line};
pub(super) use grid::{Notation, completes, is_full, is_valid, iterate_shapes, resembles};
pub(super) use line::{LineParts, split_line};
pub(super) use line_kind::{LineKind, is_comment, is_grid};
pub(super) use map::{Matrix, apply_regions, is_map, is_map_text};
pub(super) use marks::parse_marks;
pub(super) use programs::{find_program_string, is_link};
pub(super) use rows::are_rows_next;
pub(super) use text::{parse_puzzle, parse_solution, split_box_size};
pub(super) use tokens::{
    are_single_cells, is_hash, is_long, is_scientific, is_word, parse_cell_field, tokenize,
};
