//! `trace`: the steps of one search.

use pyo3::prelude::*;
use sudoku_solvers::Deadline;
use sudoku_solvers::formats::Symbols;
use sudoku_solvers::solve::trace::Step;
use sudoku_solvers::solve::{Goal, Outcome, registry};

use crate::grids::Grids;
use crate::value_error;
use crate::work::Limits;

/// The JSON record of each step up to `limit`, and how the search ended: `solved` with its
/// solution, `unsolvable`, or `cut` if it had more steps.
#[pyfunction]
pub fn trace(
    py: Python,
    grids: &Grids,
    name: &str,
    limit: usize,
) -> PyResult<(Vec<String>, &'static str, Grids)> {
    let [puzzle] = grids.puzzles(py)?[..] else {
        return Err(value_error("trace takes one puzzle"));
    };
    let entry = registry::find_traceable(name).map_err(value_error)?;
    let solver = (entry.build)(1).map_err(value_error)?;
    Limits::ONE_THREAD.run(py, |stop| {
        let mut records = Vec::new();
        let mut keep = |step: Step| {
            if records.len() < limit {
                records.push(step.record(puzzle.shape(), &Symbols::default()).to_string());
            } else {
                stop.raise();
            }
        };
        let deadline = Deadline::never().or_when(stop);
        let report = solver.trace(puzzle, Goal::AnySolution, &deadline, &mut keep);
        let (status, solution) = match report.map_err(value_error)?.outcome {
            _ if stop.is_raised() => ("cut", None),
            Outcome::Solved(solution) => ("solved", Some(solution)),
            _ => ("unsolvable", None),
        };
        Ok((records, status, vec![solution].into()))
    })
}
