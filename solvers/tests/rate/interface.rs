//! Caps, tiers, time-outs, and puzzles that have no rating.

use std::time::Duration;

use sudoku_solvers::rate::{RateError, Ser, Technique, explain, rate, rate_up_to, tier};
use sudoku_solvers::solve::{Dlx, Outcome, Solver};
use sudoku_solvers::{Cell, Deadline, Grid, Shape, Tier};

use crate::{quick_samples, samples};

/// Asserts that every way of asking about `puzzle` gives `error`.
fn assert_refused(puzzle: &Grid, error: RateError) {
    let never = &Deadline::never();
    assert_eq!(rate(puzzle, never), Err(error.clone()));
    assert_eq!(rate_up_to(puzzle, Ser::ZERO, never), Err(error.clone()));
    assert_eq!(tier(puzzle, never), Err(error.clone()));
    let explanation = explain(puzzle, never);
    assert_eq!((explanation.steps, explanation.rating), (vec![], Err(error)));
}

fn padded(start: &str) -> Grid {
    format!("{start:.<81}").parse().unwrap()
}

fn full_grid() -> Grid {
    let outcome = Dlx.solve(&samples()[0].puzzle, &Deadline::never()).unwrap();
    let Outcome::Solved(grid) = outcome else { panic!("the sample has a solution") };
    grid
}

#[test]
fn other_sizes_are_refused() {
    for side in [4, 6, 16, 25] {
        let shape = Shape::with_side(side).unwrap();
        assert_refused(&Grid::empty(shape), RateError::NotClassic(shape));
    }
    let message = RateError::NotClassic(Shape::with_side(6).unwrap()).to_string();
    assert_eq!(message, "only 9×9 puzzles have a rating, and this one is 6×6");
}

#[test]
fn puzzles_without_exactly_one_solution_are_refused() {
    assert_refused(&padded(""), RateError::Multiple);
    assert_refused(&padded("11"), RateError::Unsolvable);
    assert_refused(&padded("12345678.........9"), RateError::Unsolvable);
    // The samples are minimal.
    let mut loosened = samples()[0].puzzle.clone();
    let (cell, _) = loosened.givens().next().unwrap();
    loosened.clear(cell);
    assert_refused(&loosened, RateError::Multiple);
    let mut wrong = full_grid();
    wrong.set(Cell::new(0), wrong.get(Cell::new(1)).unwrap());
    assert_refused(&wrong, RateError::Unsolvable);
}

#[test]
fn a_full_grid_is_zero_and_one_blank_is_one() {
    let (mut grid, never) = (full_grid(), &Deadline::never());
    let rating = rate(&grid, never).unwrap();
    assert_eq!(
        (rating.to_string(), rating.technique),
        ("0.0/0.0/0.0".into(), Technique::AlreadySolved)
    );
    assert_eq!(tier(&grid, never), Ok(Tier::Easy));
    assert_eq!(explain(&grid, never).steps, []);
    grid.clear(Cell::new(40));
    assert_eq!(rate(&grid, never).unwrap().to_string(), "1.0/1.0/1.0");
}

#[test]
fn a_cap_hides_exactly_the_ratings_above_it() {
    let never = &Deadline::never();
    for puzzle in quick_samples() {
        let rating = rate(&puzzle, never).unwrap();
        for cap in (0..=rating.er.tenths() + 2).chain([u8::MAX]).map(Ser::from_tenths) {
            let expected = (rating.er <= cap).then_some(rating);
            assert_eq!(rate_up_to(&puzzle, cap, never), Ok(expected), "{puzzle} up to {cap}");
        }
        assert_eq!(tier(&puzzle, never), Ok(rating.er.tier()), "{puzzle}");
    }
}

#[test]
fn a_time_out_gives_a_true_lower_bound_and_the_steps_so_far() {
    let hardest = samples().pop().unwrap().puzzle;
    let whole = explain(&hardest, &Deadline::never());
    let er = whole.rating.unwrap().er;
    // However slow or fast the machine, some limit falls in the middle of the work.
    let mut limit = Duration::from_micros(1);
    let mut highest = Ser::ZERO;
    loop {
        let part = explain(&hardest, &Deadline::after(limit));
        let Err(RateError::TimedOut { at_least }) = part.rating else {
            assert_eq!(part.steps, whole.steps);
            break;
        };
        assert!(whole.steps.starts_with(&part.steps));
        assert!(part.steps.iter().all(|step| step.ser <= at_least) && at_least <= er);
        highest = highest.max(at_least);
        limit *= 2;
    }
    assert!(highest.tier() == Tier::Expert, "the best bound was {highest}");
}

#[test]
fn a_family_holds_the_ratings_and_bears_the_name_of_its_techniques() {
    for puzzle in crate::quick_samples() {
        let rating = puzzle.rate().unwrap();
        let family = sudoku_solvers::rate::Family::of(rating.technique).unwrap();
        assert!(family.ratings().contains(&rating.er), "{family}: {rating}");
        let name = rating.technique.to_string().to_lowercase();
        assert!(family.to_string().split('-').all(|word| name.contains(word)), "{family}: {name}");
    }
}
