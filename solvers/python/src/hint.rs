//! `hint`: the next step of each position, or the move that was wrong.

use pyo3::prelude::*;
use sudoku_solvers::Grid;
use sudoku_solvers::formats::Record;
use sudoku_solvers::rate::{Hint, HintError, Move, find_hints};

use crate::answers::{STEP_BYTES, StepFields, fields, if_rated, split};
use crate::grids::Grids;
use crate::memory::ensure_room;
use crate::value_error;
use crate::work::{Limits, Pace};

/// The arguments of the package's `Hint`.
#[derive(IntoPyObject)]
pub struct HintFields {
    status: &'static str,
    text: String,
    steps: Vec<StepFields>,
    entries: Vec<(usize, u8)>,
    eliminations: Vec<(usize, u8)>,
}

/// `givens` has one puzzle for all the `positions`, or one for each. It overrides the givens of a
/// saved game.
#[pyfunction]
pub fn hint(
    py: Python,
    positions: &Grids,
    givens: Option<&Grids>,
    until_digit: bool,
    limits: &Limits,
) -> PyResult<(Vec<Option<HintFields>>, usize)> {
    let (puzzles, givens) = (positions.all()?, givens.map(|all| all.puzzles(py)).transpose()?);
    let count = puzzles.len();
    if let Some(other) = givens.as_ref().map(Vec::len).filter(|&n| n != 1 && n != count) {
        return Err(value_error(format!(
            "there are {count} positions but {other} puzzles of givens"
        )));
    }
    ensure_room(count as f64 * STEP_BYTES, "the hints")?;
    let mut givens = givens.unwrap_or_default().into_iter().cycle();
    let rows = puzzles.into_iter().enumerate().map(|(row, it)| (row, it, givens.next())).collect();
    let answers = limits.each(py, rows, Pace::Slow, |&(row, position, givens), deadline| {
        let (position, saved_givens) =
            positions.get_saved_game(row).map_or((position, None), Record::get_position);
        let puzzle = givens.or(saved_givens.as_ref());
        let hints = match find_hints(position, puzzle, until_digit, deadline).collect() {
            Ok(hints) => Ok(hints),
            Err(HintError::Rate(error)) => Err(error),
            Err(error) => return Err(error.to_string()),
        };
        if_rated(hints, |hints: Vec<Hint>| {
            let mut digits = position.givens().clone();
            let given = puzzle.iter().flat_map(|puzzle| puzzle.givens().givens());
            given.for_each(|(cell, digit)| digits.set(cell, digit));
            merge_hints(&hints, &digits)
        })
    });
    answers.map(split)
}

/// Merges the results of `find_hints`. `digits` are the givens and the entries together.
fn merge_hints(hints: &[Hint], digits: &Grid) -> HintFields {
    let last = hints.last().expect("`find_hints` returns at least one hint");
    let (mut entries, mut eliminations) = (Vec::new(), Vec::new());
    for &made in last.moves() {
        match made {
            Move::Entry(cell, digit) => entries.push((cell.index(), digit.get())),
            Move::Elimination(cell, digit) => eliminations.push((cell.index(), digit.get())),
        }
    }
    let steps = fields(digits, hints.iter().filter_map(Hint::step).cloned().collect());
    let text = Vec::from_iter(hints.iter().map(Hint::to_string)).join("\n");
    HintFields { status: last.status(), text, steps, entries, eliminations }
}
