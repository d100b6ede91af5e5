//! The hint for a puzzle that is being played.

use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_solvers::rate::{self, HintError, Move, RateError};
use sudoku_solvers::{CancelFlag, Cell, Digit, Grid, Puzzle, Shape};

use super::answers::{deadline, step};
use super::board::BoardJson;
use crate::web::refusal::{Answer, Refusal};

/// A puzzle, and the player's moves. Each move is the index of a cell, and a digit.
#[derive(Deserialize)]
pub struct HintRequest {
    entries: Vec<(usize, u8)>,
    removed: Vec<(usize, u8)>,
    #[serde(flatten)]
    board: BoardJson,
}

pub fn hint(asked: HintRequest, cancel: &CancelFlag) -> Answer {
    let puzzle = asked.board.position()?;
    let shape = puzzle.shape();
    let mut entries = Grid::empty(shape);
    on_board(&asked.entries, shape)?.into_iter().for_each(|(cell, digit)| entries.set(cell, digit));
    let mut played = Puzzle::from(entries);
    for (cell, digit) in on_board(&asked.removed, shape)? {
        // An entry stays, even if its digit was removed earlier, so that it can be called wrong.
        if played.givens().get(cell).is_none() {
            played.eliminate(cell, digit);
        }
    }
    let hint =
        rate::hint(&played, Some(&puzzle), &deadline(cancel)).map_err(|error| match error {
            HintError::Rate(RateError::TimedOut { .. }) => {
                Refusal::bad("no hint was found in time")
            }
            HintError::Rate(cause) => {
                Refusal::bad(format_args!("there is no hint, because {cause}"))
            }
            error => Refusal::bad(error),
        })?;
    let cell = |&(Move::Entry(cell, _) | Move::Elimination(cell, _)): &Move| cell.index();
    Ok(json!({
        "text": hint.to_string(),
        "step": hint.step().map(step),
        "wrong": hint.moves().iter().map(cell).collect::<Value>(),
    }))
}

fn on_board(moves: &[(usize, u8)], shape: Shape) -> Result<Vec<(Cell, Digit)>, Refusal> {
    let check = |&(index, value): &(usize, u8)| {
        let digit = Digit::new(value).filter(|&digit| shape.digits().contains(digit));
        let cause = || Refusal::bad(format_args!("a {shape} board has no {value} in cell {index}"));
        shape.cells().nth(index).zip(digit).ok_or_else(cause)
    };
    moves.iter().map(check).collect()
}
