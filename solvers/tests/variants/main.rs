//! Variant puzzles: their notations, and every solver and counter against the evaluator.

mod data;
mod notation;
mod random;
mod refusals;
mod solvers;

use sudoku_solvers::Puzzle;

fn parse_puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
