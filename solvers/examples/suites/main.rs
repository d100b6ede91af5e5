//! Writes one of the built-in suites to standard output. `scripts/make-corpus` runs it.
//!
//!     cargo run --release -p sudoku-solvers --example suites -- NAME

mod pencilmark;

use std::collections::HashSet;
use std::error::Error;

use rand::seq::{IteratorRandom, SliceRandom};
use rayon::prelude::*;
use sudoku_solvers::generate::{Generated, Generator, Request, Search, random_grid};
use sudoku_solvers::rate::{self, Ser};
use sudoku_solvers::solve::{Goal, Propagation, Solver, Verdict};
use sudoku_solvers::{Cell, Class, Deadline, Expired, Grid, Shape, Transform, random};

const SEED: u64 = 2026;
const SIZE: usize = 100;

const EXTREME: Ser = Ser::from_tenths(95);

/// Below this, each further clue makes the tests of uniqueness much longer.
const CLUES_AT_25: usize = 294;

const HEADER: &str = "puzzle,solution,clues,ser";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("low-clue") => searched(20, &Request { clues: Some(17), ..Request::default() }),
        Some("extreme") => {
            searched(10, &Request { ser: Some(EXTREME..=Ser::MAX), ..Request::default() })
        }
        Some("unsolvable") => spoiled(SEED + 1, with_a_wrong_clue),
        Some("many") => spoiled(SEED + 2, with_a_clue_less),
        Some("large-16") => large(Shape::with_side(16)?, SIZE, 0),
        Some("large-25") => large(Shape::with_side(25)?, SIZE / 2, CLUES_AT_25),
        Some("pencilmark") => with_marks(24),
        _ => Err("name a suite, such as low-clue".into()),
    }
}

/// Takes the first finds of several `searches`, since those of one are near-copies. It prints them
/// with the searches in turn, so that any leading part of the suite is as varied as can be.
fn searched(searches: usize, request: &Request) -> Result<()> {
    let search = Search::new(request)?;
    let mut solution_grids: HashSet<Class> = HashSet::new();
    let mut rows = Vec::new();
    for number in 1..=searches as u64 {
        let rng = &mut random::seeded(SEED, number);
        let mut taken = 0;
        for found in search.puzzles(SEED + number, u64::MAX, Deadline::never) {
            let (found, transform) = (found?, Transform::random(Shape::CLASSIC, rng));
            let [puzzle, solution] =
                [&found.puzzle, &found.solution].map(|grid| transform.apply(grid));
            // A symmetry can change the rating slightly.
            let ser = rate::rate(&puzzle, &Deadline::never())?.er;
            let is_in_range = request.ser.as_ref().is_none_or(|range| range.contains(&ser));
            if is_in_range && solution_grids.insert(solution.class()?) {
                rows.push((taken, number, format!("{puzzle},{solution},{},{ser}", puzzle.clues())));
                taken += 1;
            }
            if taken == SIZE / searches {
                break;
            }
        }
    }
    rows.sort();
    println!("{HEADER}");
    rows.iter().for_each(|(_, _, row)| println!("{row}"));
    Ok(())
}

/// Digs minimal puzzles, each from a grid of its own, and prints what `spoil` makes of them.
fn spoiled(seed: u64, spoil: fn(&Generated, &mut random::Generator) -> Option<Grid>) -> Result<()> {
    let generator = Generator::new(&Request::default())?;
    let rng = &mut random::seeded(seed, u64::MAX);
    let dug = generator.puzzles(seed, u64::MAX, Deadline::never).flatten();
    let puzzles = dug.filter_map(|made| {
        spoil(&made, rng).map(|puzzle| Transform::random(Shape::CLASSIC, rng).apply(&puzzle))
    });
    println!("{HEADER}");
    puzzles.take(SIZE).for_each(|puzzle| println!("{puzzle},,{},", puzzle.clues()));
    Ok(())
}

/// Changes one clue so that there is no solution, but neither a clash nor singles show that.
fn with_a_wrong_clue(made: &Generated, rng: &mut random::Generator) -> Option<Grid> {
    let mut changed = Vec::new();
    for (cell, _) in made.puzzle.givens() {
        for digit in Shape::CLASSIC.digits().iter() {
            let mut puzzle = made.puzzle.clone();
            puzzle.set(cell, digit);
            changed.push(puzzle);
        }
    }
    changed.shuffle(rng);
    changed.into_iter().find(|puzzle| {
        let report = Propagation.search(puzzle, Goal::Uniqueness, &Deadline::never());
        report
            .is_ok_and(|report| report.verdict() == Verdict::Unsolvable && report.guesses > Some(0))
    })
}

/// Takes one clue from a minimal puzzle, which leaves it several solutions.
fn with_a_clue_less(made: &Generated, rng: &mut random::Generator) -> Option<Grid> {
    let (cell, _) = made.puzzle.givens().choose(rng)?;
    let mut puzzle = made.puzzle.clone();
    puzzle.clear(cell);
    Some(puzzle)
}

/// Prints the two kinds of puzzle with pencil marks in turn, each from a grid of its own.
fn with_marks(count: u64) -> Result<()> {
    println!("puzzle,solution,kind");
    for number in 0..count {
        let rng = &mut random::seeded(SEED + 3, number);
        let (kind, full, puzzle) = loop {
            let full = random_grid(Shape::CLASSIC, rng, &Deadline::never())?;
            let (kind, puzzle) = match number % 2 {
                0 => ("dug", Some(pencilmark::dug(&full, rng))),
                _ => ("weighed", pencilmark::weighed(&full, rng)),
            };
            if let Some(puzzle) = puzzle {
                break (kind, full, puzzle);
            }
        };
        let transform = Transform::random(Shape::CLASSIC, rng);
        println!("{},{},{kind}", transform.apply_to_puzzle(&puzzle)?, transform.apply(&full));
    }
    Ok(())
}

/// Digs `count` puzzles, each from a grid of its own, to `clues` clues or until it is minimal.
///
/// Every test of uniqueness runs to its end and no puzzle is dropped, so the puzzles depend on the
/// random order of the cells and not on what any solver finds easy.
fn large(shape: Shape, count: usize, clues: usize) -> Result<()> {
    let dig = |number: usize| {
        let rng = &mut random::seeded(SEED + shape.area() as u64, number as u64);
        let full = random_grid(shape, rng, &Deadline::never())?;
        // A symmetry hides the order in which the grid was filled.
        let solution = Transform::random(shape, rng).apply(&full);
        let mut cells: Vec<Cell> = shape.cells().collect();
        cells.shuffle(rng);
        let mut puzzle = solution.clone();
        for cell in cells {
            let mut looser = puzzle.clone();
            looser.clear(cell);
            if looser.clues() >= clues && looser.check() == Verdict::Unique {
                puzzle = looser;
            }
        }
        Ok(format!("{puzzle},{solution},{},", puzzle.clues()))
    };
    let rows: std::result::Result<Vec<String>, Expired> =
        (0..count).into_par_iter().with_max_len(1).map(dig).collect();
    println!("{HEADER}\n{}", rows?.join("\n"));
    Ok(())
}
