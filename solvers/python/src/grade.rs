//! Marking proposed solutions. No answer, however bad, stops the others from being marked.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use sudoku_solvers::formats::read_answer_to;
use sudoku_solvers::grade::{self as grading, Grade, Score};
use sudoku_solvers::{Grid, Puzzle, Shape};

use crate::grids::Grids;
use crate::row_error;
use crate::work::{Limits, Pace};

/// The numbers right and in all, of puzzles, cells and blanks.
type Totals = [(u64, u64); 3];

/// Why each answer is wrong, if it is, and the totals.
#[pyfunction]
pub fn grade(
    py: Python,
    grids: &Grids,
    replies: &Bound<PyList>,
    limits: &Limits,
) -> PyResult<(Vec<Option<String>>, Totals)> {
    grids.check_paired(replies.len(), "answers")?;
    let puzzles = grids.puzzles(py)?;
    let pace = Pace::of_puzzles(&puzzles);
    let replies = replies.iter().enumerate().map(|(row, reply)| Reply::of(&reply, row));
    let pairs = puzzles.into_iter().zip(replies).collect();
    let marks = limits.each(py, pairs, pace, |(puzzle, reply), deadline| {
        let marked = match reply.to_grid(puzzle) {
            Ok(answer) => grading::grade(*puzzle, answer.as_ref(), deadline),
            Err(cause) => Ok(Grade::unreadable(puzzle.givens(), &cause)),
        };
        Ok(marked.map(|grade| (grade.cause(), grade.score)))
    })?;
    let (mut causes, mut total) = (Vec::new(), Score::default());
    for (row, mark) in marks.into_iter().enumerate() {
        let (cause, score) = mark.map_err(|late| row_error(row, late))?;
        causes.push(cause);
        total += score;
    }
    Ok((causes, [total.puzzles, total.cells, total.blanks].map(|share| (share.right, share.of))))
}

/// An answer as Python hands it over.
enum Reply {
    Missing,
    Text(String),
    Cells(Vec<u8>),
    /// Why Python could make neither text nor cells of it.
    Unreadable(String),
}

impl Reply {
    fn of(reply: &Bound<PyAny>, row: usize) -> Reply {
        if reply.is_none() {
            Reply::Missing
        } else if let Ok(text) = reply.cast::<PyString>() {
            Reply::Text(text.to_string_lossy().into_owned())
        } else if let Ok(cells) = reply.cast::<PyBytes>() {
            Reply::Cells(cells.as_bytes().to_vec())
        } else {
            let error = reply.to_string();
            Reply::Unreadable(error.trim_start_matches(&format!("row {row}: ")).to_owned())
        }
    }

    /// Returns the grid with which it answers `puzzle`.
    fn to_grid(&self, puzzle: &Puzzle) -> Result<Option<Grid>, String> {
        let shape = puzzle.shape();
        match self {
            Reply::Missing => Ok(None),
            Reply::Text(text) => {
                read_answer_to(text, puzzle).map_err(|error| error.problem().to_owned())
            }
            Reply::Cells(cells) => {
                let other = Shape::with_area(cells.len()).filter(|_| cells.len() != shape.area());
                let grid = Grid::from_values(other.unwrap_or(shape), cells);
                grid.map(Some).map_err(|error| error.to_string())
            }
            Reply::Unreadable(cause) => Err(cause.clone()),
        }
    }
}
