//! `solve` and `check`. A puzzle takes so little time that copying it would show, so an array is
//! read and written in place, a batch at a time.

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use sudoku_solvers::solve::registry;
use sudoku_solvers::solve::{
    Fastest, Goal, Outcome, Report, SolveError, Solver, ThreadedFastest, Verdict,
};
use sudoku_solvers::{AsPuzzle, Deadline, Grid, Puzzle, Shape};

use crate::answers::{Answer, split};
use crate::grids::{BoxSize, Grids, array_shape};
use crate::value_error;
use crate::work::{Limits, Pace};

/// The words of `check`, and the place among them of each puzzle's word.
type Verdicts<'py> = (Vec<&'static str>, Bound<'py, PyArray1<u8>>);

#[pyfunction]
pub fn solve(
    py: Python,
    grids: &Grids,
    name: Option<&str>,
    limits: &Limits,
) -> PyResult<(Grids, usize)> {
    let answers = if !grids.are_classic() {
        one_by_one(py, grids, name, Goal::AnySolution, limits, |report, puzzle| {
            answer_of(report.map(|report| report.outcome), puzzle)
        })
    } else {
        let puzzles = grids.to_classic("solve")?;
        let (solver, pace) = solver(name, puzzles.iter().map(|puzzle| puzzle.shape()), limits)?;
        limits.batches(py, puzzles, pace, |puzzles, deadline| {
            solutions(&*solver, puzzles, deadline).collect()
        })
    };
    answers.map(split).map(|(solutions, late)| (solutions.into(), late))
}

/// Replaces each puzzle of `area` cells by its solution or by zeros. Gives the numbers of
/// unsolvable puzzles and of late ones.
#[pyfunction]
pub fn solve_array(
    mut cells: PyReadwriteArray1<u8>,
    area: usize,
    boxes: BoxSize,
    name: Option<&str>,
    limits: &Limits,
) -> PyResult<(usize, usize)> {
    let (py, shape) = (cells.py(), array_shape(area, boxes)?);
    let (solver, pace) = solver(name, [shape], limits)?;
    let rows: Vec<&mut [u8]> = cells.as_slice_mut()?.chunks_mut(area).collect();
    let answers = limits.batches(py, rows, pace, |rows, deadline| {
        on_rows(shape, rows, |puzzles, rows| {
            let write = |(answer, row): (Result<_, _>, &mut &mut [u8])| {
                match &answer {
                    Ok(Answer::<Grid>::Found(solution)) => row.copy_from_slice(solution.values()),
                    _ => row.fill(0),
                }
                answer.map(|answer| answer.map(drop))
            };
            solutions(&*solver, puzzles, deadline).zip(rows).map(write).collect()
        })
    })?;
    let (solved, late) = split(answers);
    Ok((solved.iter().filter(|solved| solved.is_none()).count() - late, late))
}

#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    grids: &Grids,
    name: Option<&str>,
    limits: &Limits,
) -> PyResult<Verdicts<'py>> {
    let places = if !grids.are_classic() {
        one_by_one(py, grids, name, Goal::Uniqueness, limits, |report, puzzle| {
            place_of(report.map(|report| report.verdict()), puzzle)
        })
    } else {
        let puzzles = grids.to_classic("check")?;
        let (solver, pace) = solver(name, puzzles.iter().map(|puzzle| puzzle.shape()), limits)?;
        limits.batches(py, puzzles, pace, |all, deadline| places(&*solver, all, deadline))
    };
    Ok(verdicts(py, places?))
}

#[pyfunction]
pub fn check_array<'py>(
    cells: PyReadonlyArray1<'py, u8>,
    area: usize,
    boxes: BoxSize,
    name: Option<&str>,
    limits: &Limits,
) -> PyResult<Verdicts<'py>> {
    let (py, shape) = (cells.py(), array_shape(area, boxes)?);
    let (solver, pace) = solver(name, [shape], limits)?;
    let rows: Vec<&[u8]> = cells.as_slice()?.chunks(area).collect();
    let places = limits.batches(py, rows, pace, |rows, deadline| {
        on_rows(shape, rows, |puzzles, _| places(&*solver, puzzles, deadline))
    });
    Ok(verdicts(py, places?))
}

fn solver(
    name: Option<&str>,
    shapes: impl IntoIterator<Item = Shape>,
    limits: &Limits,
) -> PyResult<(Box<dyn Solver>, Pace)> {
    let Some(name) = name else { return Ok((Box::new(Fastest), Pace::of_solving(shapes))) };
    let entry = registry::find(name).map_err(value_error)?;
    let solver = (entry.build)(limits.threads()).map_err(value_error)?;
    let pace = if entry.threaded || entry.is_engine {
        Pace::Alone
    } else if solver.prefers_batches() {
        Pace::of_solving(shapes)
    } else {
        Pace::Slow
    };
    Ok((solver, pace))
}

/// The `answer` to the report on each of `grids`. A batch holds only classic puzzles, so each puzzle
/// has a search of its own.
fn one_by_one<T: Send>(
    py: Python,
    grids: &Grids,
    name: Option<&str>,
    goal: Goal,
    limits: &Limits,
    answer: impl Fn(Result<Report, SolveError>, &Puzzle) -> Result<T, String> + Sync,
) -> PyResult<Vec<T>> {
    let (solver, pace): (Box<dyn Solver>, _) = match name {
        Some(_) => solver(name, [], limits)?,
        None => (Box::new(ThreadedFastest::new(limits.threads())), Pace::Slow),
    };
    let pace = if pace == Pace::Quick { Pace::Slow } else { pace };
    limits.each(py, grids.all()?, pace, |puzzle, deadline| {
        answer(solver.search(puzzle, goal, deadline), puzzle)
    })
}

/// The answers to the grids in `rows`, which end with an error at the first row that is no grid.
fn on_rows<R: AsRef<[u8]>, T>(
    shape: Shape,
    rows: &mut [R],
    answer: impl FnOnce(&[&Grid], &mut [R]) -> Vec<Result<T, String>>,
) -> Vec<Result<T, String>> {
    let mut grids = Vec::with_capacity(rows.len());
    let read = |row: &R| Grid::from_values(shape, row.as_ref()).map(|grid| grids.push(grid));
    let failure = rows.iter().try_for_each(read).err();
    let mut answers = answer(&grids.iter().collect::<Vec<&Grid>>(), rows);
    answers.extend(failure.map(|error| Err(error.to_string())));
    answers
}

fn solutions(
    solver: &dyn Solver,
    puzzles: &[&Grid],
    deadline: &dyn Fn() -> Deadline,
) -> impl Iterator<Item = Result<Answer<Grid>, String>> {
    let outcomes = solver.solve_batch(puzzles, deadline).into_iter().zip(puzzles);
    outcomes.map(|(outcome, puzzle)| answer_of(outcome, puzzle))
}

/// Clashes are looked for only in unsolvable puzzles, as that takes a good part of a solve's time.
#[inline]
fn answer_of(
    outcome: Result<Outcome, SolveError>,
    puzzle: &impl AsPuzzle,
) -> Result<Answer<Grid>, String> {
    match outcome {
        Ok(Outcome::Solved(solution)) => Ok(Answer::Found(solution)),
        Ok(Outcome::Unsolvable) => puzzle
            .as_puzzle()
            .validate()
            .map(|()| Answer::Absent)
            .map_err(|error| error.to_string()),
        Ok(Outcome::TimedOut) => Ok(Answer::Late),
        Ok(Outcome::GaveUp) => {
            Err("the solver gave up; it cannot tell whether there is a solution".into())
        }
        Err(error) => Err(error.to_string()),
    }
}

fn places(
    solver: &dyn Solver,
    puzzles: &[&Grid],
    deadline: &dyn Fn() -> Deadline,
) -> Vec<Result<u8, String>> {
    let verdicts = solver.check_batch(puzzles, deadline).into_iter().zip(puzzles);
    verdicts.map(|(verdict, puzzle)| place_of(verdict, puzzle)).collect()
}

/// The place of the `verdict` on `puzzle` among the words of `check`.
#[inline]
fn place_of(verdict: Result<Verdict, SolveError>, puzzle: &impl AsPuzzle) -> Result<u8, String> {
    match verdict {
        Ok(Verdict::Unsolvable) if puzzle.as_puzzle().validate().is_err() => {
            Ok(Verdict::ALL.len() as u8)
        }
        verdict => verdict.map(|verdict| verdict as u8).map_err(|error| error.to_string()),
    }
}

fn verdicts(py: Python, places: Vec<u8>) -> Verdicts {
    let words = Verdict::ALL.map(Verdict::name).into_iter().chain(["invalid"]);
    (words.collect(), PyArray1::from_vec(py, places))
}
