//! Killer cages.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::oracle::{Oracle, list_values};
use crate::generate::error::GenerateError;
use crate::variant::{Constraint, list_adjacent_pairs};
use crate::{Cell, DigitSet, Grid};

const MAX_CAGE_SIZE: usize = 5;

/// Returns connected cages that cover the grid and, with `rules`, force `solution`.
///
/// Each cell starts as a cage, and adjacent cages merge while the solution stays unique. Single
/// cells pair up first, and then join larger cages. A last pass merges across a random share of the
/// edges, so that the puzzles vary in difficulty.
pub fn merge_cages(
    solution: &Grid,
    rules: &[Constraint],
    oracle: Oracle,
    rng: &mut impl Rng,
) -> Result<Vec<Constraint>, GenerateError> {
    let shape = solution.shape();
    let to_constraint = |cells: &Vec<Cell>| Constraint::Cage {
        sum: list_values(solution, cells).iter().sum(),
        cells: cells.clone(),
    };
    let mut cages = Vec::from_iter(shape.cells().map(|cell| vec![cell]));
    let mut edges = list_adjacent_pairs(shape, &cages.concat());
    let last_pass_length = rng.random_range(0..edges.len() / 4);
    for (min_single_count, edge_count) in
        [(2, edges.len()), (1, edges.len()), (0, last_pass_length)]
    {
        edges.shuffle(rng);
        for edge in &edges[..edge_count] {
            let is_affected = |cells: &Vec<Cell>| edge.iter().any(|cell| cells.contains(cell));
            let (pair, mut merged): (Vec<_>, Vec<_>) = cages.iter().cloned().partition(is_affected);
            let mut cells = pair.concat();
            let digits = DigitSet::from_iter(cells.iter().filter_map(|&cell| solution.get(cell)));
            let has_singles = pair.iter().filter(|it| it.len() == 1).count() >= min_single_count;
            let fits =
                cells.len() <= MAX_CAGE_SIZE.min(shape.side() - 1) && digits.len() == cells.len();
            if pair.len() == 2 && has_singles && fits {
                cells.sort_unstable();
                merged.push(cells);
                let constraints = rules.iter().cloned().chain(merged.iter().map(to_constraint));
                if oracle.proves_unique(&Grid::empty(shape), &Vec::from_iter(constraints))? {
                    cages = merged;
                }
            }
        }
    }
    cages.sort_unstable();
    Ok(cages.iter().map(to_constraint).collect())
}
