//! The files that a run reads: its puzzles, and the boards that it counts.

pub(super) mod boards;
pub(super) mod known_counts;
pub(super) mod rows;
pub mod source;
pub(super) mod suites;
pub(super) mod warnings;

use sudoku_solvers::formats::ReadOptions;

/// Those of the `options` that hold for any file of the user's. The columns are the puzzle file's.
fn for_other_files(options: &ReadOptions) -> ReadOptions {
    ReadOptions {
        puzzle_column: None,
        solution_column: None,
        rating_column: None,
        ..options.clone()
    }
}
