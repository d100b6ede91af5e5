//! Hints: the next step, and the moves that were wrong.

use sudoku_solvers::rate::{Hint, HintError, Move, RateError, hint};
use sudoku_solvers::{Cell, Deadline, Digit, Grid, Puzzle, Shape};

use crate::marks::positions_along;
use crate::quick_samples;
use crate::soundness::{minimal_puzzle, solution_of};

const SHAPE: Shape = Shape::CLASSIC;

fn ask(position: &Puzzle, puzzle: Option<&Grid>) -> Result<Hint, HintError> {
    hint(position, puzzle.cloned().map(Puzzle::from).as_ref(), &Deadline::never())
}

/// A wrong digit for each blank of `puzzle`, if it has one that clashes with no given.
fn slips(puzzle: &Grid) -> Vec<(Cell, Digit)> {
    let (solution, first) = (solution_of(puzzle), positions_along(puzzle).remove(0).1);
    let slip = |cell: Cell| {
        let mut digits = first.candidates[cell.index()].iter();
        Some((cell, digits.find(|&digit| solution.get(cell) != Some(digit))?))
    };
    puzzle.empty_cells().filter_map(slip).collect()
}

fn with_entries(mut grid: Grid, entries: &[(Cell, Digit)]) -> Puzzle {
    entries.iter().for_each(|&(cell, digit)| grid.set(cell, digit));
    Puzzle::from(grid)
}

#[test]
fn the_hint_is_the_step_that_the_rater_takes_there() {
    for puzzle in quick_samples().iter().step_by(4) {
        for (position, step) in positions_along(puzzle) {
            assert_eq!(ask(&position, None), Ok(Hint::Step(step.clone())));
            assert_eq!(ask(&position, Some(puzzle)), Ok(Hint::Step(step)));
        }
        assert_eq!(ask(&Puzzle::from(solution_of(puzzle)), Some(puzzle)), Ok(Hint::Solved));
    }
}

#[test]
fn every_wrong_entry_is_named_with_or_without_the_givens_around_it() {
    let puzzle = minimal_puzzle(1);
    let slips = &slips(&puzzle)[..3];
    let wrong = Hint::Wrong(slips.iter().map(|&(cell, digit)| Move::Entry(cell, digit)).collect());
    for around in [puzzle.clone(), Grid::empty(SHAPE)] {
        assert_eq!(ask(&with_entries(around, slips), Some(&puzzle)), Ok(wrong.clone()));
    }
}

#[test]
fn a_cell_that_a_wrong_entry_left_with_one_candidate_is_not_blamed() {
    let puzzle =
        ".2.............65...6..4..9....91.7596.7.52.4...2...6..47.2......3.16...15.......";
    let played =
        ".29....8...8.3265...6.54.29.3.69187596.7852.4..524..6.647329..8893.1674215.8..3.6";
    let [puzzle, played] = [puzzle, played].map(|line| line.parse::<Grid>().unwrap());
    let marks = Puzzle::from_fn(SHAPE, |cell, digit| match played.get(cell) {
        Some(entry) => entry == digit,
        None => SHAPE.layout().peers_of(cell).iter().all(|&peer| played.get(peer) != Some(digit)),
    });
    let told = ask(&marks, Some(&puzzle)).unwrap().to_string();
    assert_eq!(told, "Take back the 8 in r9c4, which is wrong.");
}

#[test]
fn only_the_first_wrong_elimination_is_given_away() {
    let puzzle = minimal_puzzle(2);
    let (solution, mut position) = (solution_of(&puzzle), Puzzle::from(puzzle.clone()));
    let right = |cell| (cell, solution.get(cell).unwrap());
    let lost: Vec<(Cell, Digit)> = puzzle.empty_cells().skip(5).map(right).collect();
    for &(cell, digit) in slips(&puzzle).iter().chain(&lost) {
        position.eliminate(cell, digit);
    }
    for known in [None, Some(&puzzle)] {
        let first = Move::Elimination(lost[0].0, lost[0].1);
        assert_eq!(ask(&position, known), Ok(Hint::Wrong(vec![first])));
    }
}

#[test]
fn without_the_puzzle_a_wrong_entry_is_among_the_suspects() {
    let puzzle = minimal_puzzle(3);
    for (cell, digit) in slips(&puzzle) {
        let position = with_entries(puzzle.clone(), &[(cell, digit)]);
        let Ok(Hint::Suspects(suspects)) = ask(&position, None) else { panic!("{position}") };
        assert!(suspects.contains(&Move::Entry(cell, digit)));
        for suspect in suspects {
            let (Move::Entry(cell, _), mut rest) = (suspect, position.givens().clone()) else {
                panic!("{suspect}")
            };
            rest.clear(cell);
            assert!(rest.solve().is_some());
        }
    }
}

#[test]
fn where_the_digits_leave_several_solutions_eliminations_are_suspects_too() {
    let (mut position, cell) = (Puzzle::from(Grid::empty(SHAPE)), Cell::new(40));
    SHAPE.digits().iter().for_each(|digit| position.eliminate(cell, digit));
    let all = SHAPE.digits().iter().map(|digit| Move::Elimination(cell, digit));
    assert_eq!(ask(&position, None), Ok(Hint::Suspects(all.collect())));
}

#[test]
fn clashes_are_suspects_and_no_one_move_mends_two_of_them() {
    let told = |start: &str| {
        let grid: Grid = format!("{start:.<81}").parse().unwrap();
        ask(&Puzzle::from(grid), None).unwrap().to_string()
    };
    assert!(told("11").ends_with("it is the 1 in r1c1 or the 1 in r1c2."));
    assert!(told("1122").ends_with("even if any one move is taken back."));
}

#[test]
fn what_has_no_hint_says_why() {
    let (puzzle, empty) = (minimal_puzzle(4), Puzzle::from(Grid::empty(SHAPE)));
    assert_eq!(ask(&empty, None), Err(RateError::Multiple.into()));
    let small: Grid = "1.....2..3.....4".parse().unwrap();
    assert_eq!(ask(&empty, Some(&small)), Err(HintError::NotClassic(small.shape())));
    let (cell, given) = puzzle.givens().next().unwrap();
    let other = SHAPE.digits().iter().find(|&digit| digit != given).unwrap();
    let changed = with_entries(puzzle.clone(), &[(cell, other)]);
    assert_eq!(ask(&changed, Some(&puzzle)), Err(HintError::ChangedGiven(cell)));
}
