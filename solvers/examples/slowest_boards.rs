//! Searches for the boards that take the bands method longest, by its own estimate of the work.
//!
//! `cargo run --release -p sudoku-solvers --example slowest_boards [ROUNDS]` prints, for each
//! number of clues up to 14, the costliest board found and its estimate in processor cycles.

use std::error::Error;

use rand::RngExt;
use rand::seq::IteratorRandom;
use sudoku_solvers::count::{CountError, estimated_cycles};
use sudoku_solvers::random::{Generator, seeded};
use sudoku_solvers::{Cell, Digit, Grid, Shape};

fn main() -> Result<(), Box<dyn Error>> {
    let rounds = std::env::args().nth(1).map_or(Ok(4), |rounds| rounds.parse())?;
    for clues in 0..=14 {
        let searches = (0..rounds).map(|round| {
            let start = if round == 0 { diagonal(clues) } else { Grid::empty(Shape::CLASSIC) };
            anneal(start, clues, &mut seeded(round, clues as u64))
        });
        let found = searches.collect::<Result<Vec<_>, _>>()?;
        let (cycles, board) = found.into_iter().max().ok_or("ROUNDS must be at least 1")?;
        println!("{clues:2} {board} {:.1e}", cycles as f64);
    }
    Ok(())
}

/// Different digits down the diagonal, shared evenly among its boxes. That destroys the most
/// symmetry and rules out the least, and a random search seldom finds it.
fn diagonal(clues: usize) -> Grid {
    let mut board = Grid::empty(Shape::CLASSIC);
    for line in [0, 3, 6, 1, 4, 7, 2, 5, 8].into_iter().take(clues) {
        board.set(Shape::CLASSIC.cell(line, line), Digit::from_index(line));
    }
    board
}

/// Fills `board` up to `clues` at random. Then changes one clue at a time, and accepts a step
/// downhill less and less readily.
fn anneal(mut board: Grid, clues: usize, rng: &mut Generator) -> Result<(u64, Grid), CountError> {
    // A board with more clues has more arrangements, and is quicker to estimate.
    let steps = 8 * (clues * clues) as u32;
    while board.clues() < clues {
        board = changed(&board, None, rng);
    }
    let mut cycles = estimated_cycles(&board)?;
    let mut worst = (cycles, board.clone());
    for step in 0..steps {
        let Some(clue) = board.givens().choose(rng) else { break };
        let next = changed(&board, Some(clue), rng);
        let next_cycles = estimated_cycles(&next)?;
        let temperature = 0.2 * f64::from(steps - step) / f64::from(steps);
        if next_cycles as f64 >= cycles as f64 * rng.random::<f64>().powf(temperature) {
            (cycles, board) = (next_cycles, next);
            worst = worst.max((cycles, board.clone()));
        }
    }
    Ok(worst)
}

/// The board with a clue more, or with `clue` given another cell, another digit or both.
fn changed(board: &Grid, clue: Option<(Cell, Digit)>, rng: &mut Generator) -> Grid {
    loop {
        let mut next = board.clone();
        let mut cell = Cell::new(rng.random_range(0..81));
        let mut digit = Digit::from_index(rng.random_range(0..9));
        if let Some((old_cell, old_digit)) = clue {
            next.clear(old_cell);
            match rng.random_range(0..3) {
                0 => cell = old_cell,
                1 => digit = old_digit,
                _ => {}
            }
        }
        if next.get(cell).is_none() {
            next.set(cell, digit);
            if next.validate().is_ok() {
                return next;
            }
        }
    }
}
