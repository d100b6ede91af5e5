//! Symmetric copies of puzzles and of their solutions.

use pyo3::prelude::*;
use sudoku_solvers::solve::{Fastest, Goal, Outcome, Solver};
use sudoku_solvers::{Grid, Transform};

use crate::grids::{Grids, is_bare_solution, unsupported_error};
use crate::work::{Limits, Pace};

/// The copies that are made between two looks for Ctrl-C.
const CHUNK: usize = 10_000;

/// `copies` images of each grid. The symmetries depend only on `seed`, the row and the shape, so a
/// second call moves the solutions as the first moved the puzzles. The caller ensures the room.
#[pyfunction]
pub fn shuffle(py: Python, grids: &Grids, copies: usize, seed: u64) -> PyResult<Grids> {
    let mut images = Grids::default();
    let mut all = grids.rows().enumerate().flat_map(|(row, puzzle)| {
        let mut transforms =
            puzzle.map(|puzzle| Transform::seeded(puzzle.shape(), seed, row as u64));
        (0..copies).map(move |_| {
            let pair = puzzle.zip(transforms.as_mut().and_then(Iterator::next));
            let image = pair.map(|(puzzle, transform)| transform.apply_to_puzzle(puzzle));
            image.transpose().map_err(|error| unsupported_error(row, "shuffle", error))
        })
    });
    loop {
        let chunk = py.detach(|| all.by_ref().take(CHUNK).collect::<PyResult<Vec<_>>>())?;
        if chunk.is_empty() {
            return Ok(images);
        }
        chunk.into_iter().for_each(|image| images.push(image));
        py.check_signals()?;
    }
}

/// The `solutions` with the boxes of their `puzzles`. Each must solve its puzzle or be missing.
#[pyfunction]
pub fn checked_solutions(py: Python, puzzles: &Grids, solutions: &Grids) -> PyResult<Grids> {
    puzzles.check_paired(solutions.rows().count(), "solutions")?;
    let puzzles = puzzles.all()?;
    let pace = Pace::of_puzzles(&puzzles);
    let pairs = puzzles.into_iter().zip(solutions.rows()).collect();
    let checked = Limits::ONE_THREAD.each(py, pairs, pace, |&(puzzle, solution), deadline| {
        let Some(solution) = solution else { return Ok(None) };
        if solution.is_variant() && !is_bare_solution(solution) {
            return Err("the solution has constraints; expected only its digits".to_owned());
        }
        let solution = solution.givens();
        // In an array, `solve` marks an unsolvable puzzle with a row of zeros.
        let search = || Fastest.search(puzzle, Goal::AnySolution, deadline);
        if solution.clues() == 0
            && search().is_ok_and(|report| report.outcome == Outcome::Unsolvable)
        {
            return Ok(None);
        }
        let solution = Grid::from_values(puzzle.shape(), solution.values())
            .unwrap_or_else(|_| solution.clone());
        puzzle
            .check_solution(&solution)
            .map_err(|flaw| format!("the solution is wrong: {flaw}"))?;
        Ok(Some(solution))
    });
    checked.map(Grids::from)
}
