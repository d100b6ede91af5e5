//! The calls that give an answer for each puzzle. One that can time out also gives their number.

use pyo3::prelude::*;
use sudoku_solvers::count::{self as counting, BigUint, CountError, Method, Options};
use sudoku_solvers::rate::{self as rating, RateError, Step};
use sudoku_solvers::{Cell, Digit, Grid};

use crate::grids::Grids;
use crate::memory::ensure_room;
use crate::work::{Limits, Pace};

/// An answer, or why there is none.
pub enum Answer<T> {
    Found(T),
    Absent,
    Late,
}

impl<T> Answer<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Answer::Found(found) => Answer::Found(change(found)),
            Answer::Absent => Answer::Absent,
            Answer::Late => Answer::Late,
        }
    }
}

/// The answers, and how many of those that are `None` timed out.
pub fn split<T>(answers: Vec<Answer<T>>) -> (Vec<Option<T>>, usize) {
    let late = answers.iter().filter(|answer| matches!(answer, Answer::Late)).count();
    let found = |answer| if let Answer::Found(found) = answer { Some(found) } else { None };
    (answers.into_iter().map(found).collect(), late)
}

/// Each count is in hexadecimal.
#[pyfunction]
pub fn count(
    py: Python,
    grids: &Grids,
    limit: Option<u64>,
    limits: &Limits,
) -> PyResult<(Vec<Option<String>>, usize)> {
    let options = Options { limit, ..Options::default() };
    let answers =
        limits.each(py, grids.puzzles(py)?, Pace::Slow, |&puzzle, deadline| match counting::count(
            puzzle,
            Method::Auto,
            &options,
            deadline,
        ) {
            Ok(total) => Ok(Answer::Found(BigUint::to_str_radix(&total, 16))),
            Err(CountError::TimedOut(_)) => Ok(Answer::Late),
            Err(error) => Err(error.to_string()),
        });
    answers.map(split)
}

pub fn if_rated<R, T>(
    rated: Result<R, RateError>,
    answer: impl FnOnce(R) -> T,
) -> Result<Answer<T>, String> {
    match rated {
        Ok(rating) => Ok(Answer::Found(answer(rating))),
        Err(RateError::Multiple | RateError::Unsolvable) => Ok(Answer::Absent),
        Err(RateError::TimedOut { .. }) => Ok(Answer::Late),
        Err(error) => Err(error.to_string()),
    }
}

#[pyfunction]
pub fn rate(py: Python, grids: &Grids, limits: &Limits) -> PyResult<(Vec<Option<f64>>, usize)> {
    let answers = limits.each(py, grids.puzzles(py)?, Pace::Slow, |&puzzle, deadline| {
        if_rated(rating::rate(puzzle, deadline), |rating| rating.er.as_f64())
    });
    answers.map(split)
}

/// About what a `Step` with its pencil marks takes, here and in Python together.
pub const STEP_BYTES: f64 = 8e3;

/// The arguments of the package's `Step`.
#[derive(IntoPyObject)]
pub struct StepFields {
    technique: String,
    ser: f64,
    text: String,
    placed: Option<(usize, u8)>,
    removed: Vec<(usize, u8)>,
    cells: Vec<usize>,
    grid: String,
    candidates: Vec<String>,
}

pub fn fields(puzzle: &Grid, steps: Vec<Step>) -> Vec<StepFields> {
    let mut grid = puzzle.clone();
    let plain = |(cell, digit): (Cell, Digit)| (cell.index(), digit.get());
    let convert = |step: Step| {
        let before = grid.to_string();
        step.placed.inspect(|&(cell, digit)| grid.set(cell, digit));
        let marks = step.candidates.iter().map(|set| set.iter().map(|it| it.to_string()).collect());
        StepFields {
            technique: step.technique.to_string(),
            ser: step.ser.as_f64(),
            placed: step.placed.map(plain),
            removed: step.removed.into_iter().map(plain).collect(),
            cells: step.cells.into_iter().map(Cell::index).collect(),
            grid: before,
            candidates: marks.collect(),
            text: step.text,
        }
    };
    steps.into_iter().map(convert).collect()
}

#[pyfunction]
pub fn explain(
    py: Python,
    grids: &Grids,
    limits: &Limits,
) -> PyResult<(Vec<Option<Vec<StepFields>>>, usize)> {
    let puzzles = grids.puzzles(py)?;
    let placements: usize =
        puzzles.iter().map(|puzzle| puzzle.givens().empty_cells().count()).sum();
    ensure_room(placements as f64 * STEP_BYTES, "the steps")?;
    let answers = limits.each(py, puzzles, Pace::Slow, |&puzzle, deadline| {
        let explanation = rating::explain(puzzle, deadline);
        if_rated(explanation.rating, |_| fields(puzzle.givens(), explanation.steps))
    });
    answers.map(split)
}

#[pyfunction]
pub fn canonical(py: Python, grids: &Grids, limits: &Limits) -> PyResult<Grids> {
    let all = grids.to_classic("canonical")?;
    // Grids that clash, and smaller ones, take a slower method.
    let shapes = all.iter().map(|grid| grid.shape());
    let pace = if grids.has_clash() { Pace::Slow } else { Pace::of_solving(shapes) };
    let forms = limits.each(py, all, pace, |grid, deadline| {
        // A batch of full grids takes too long to finish after Ctrl-C.
        deadline
            .check()
            .ok()
            .map(|()| grid.canonical())
            .transpose()
            .map_err(|error| error.to_string())
    });
    forms.map(Grids::from)
}
