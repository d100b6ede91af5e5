//! How large a board's search is, before any searching.

use num_bigint::BigUint;

use crate::AsPuzzle;
use crate::grid::PartialGrid;

/// The measures of a board that its counting time is compared with.
#[derive(Clone, Debug, PartialEq)]
pub struct Stats {
    /// The number of empty cells.
    pub empty_cells: usize,
    /// The share of the cells that are filled, from 0 to 1.
    pub fill_factor: f64,
    /// The product of the empty cells' numbers of candidates; 0 if the givens clash. Only the
    /// rows, columns and boxes count, so for a variant it is an upper bound.
    pub search_space: BigUint,
    /// The decimal logarithm of the search space, unless that is 0.
    pub search_space_log10: Option<f64>,
}

impl Stats {
    /// The measures of `puzzle`.
    pub fn of(puzzle: &dyn AsPuzzle) -> Stats {
        let puzzle = &*puzzle.as_puzzle();
        let choices: Vec<usize> = match PartialGrid::new(puzzle) {
            Some(board) => board.blanks().iter().map(|&at| board.candidates(at).len()).collect(),
            None => vec![0],
        };
        let log10 = choices.iter().fold(0.0, |sum, &choice| sum + (choice as f64).log10());
        Stats {
            empty_cells: puzzle.givens().empty_cells().count(),
            fill_factor: puzzle.givens().clues() as f64 / puzzle.shape().area() as f64,
            search_space: choices.iter().product(),
            search_space_log10: Some(log10).filter(|log10| log10.is_finite()),
        }
    }
}
