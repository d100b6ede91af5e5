//! Puzzles are what was asked for.

use std::collections::HashSet;

use sudoku_solvers::generate::{Generated, Method, Request, Symmetry};
use sudoku_solvers::solve::{Dlx, Solver, Verdict, Weighted};
use sudoku_solvers::{Cell, Deadline, Grid, Shape, Tier, rate};

use crate::{make, ser, sized};

fn verdict(puzzle: &Grid) -> Verdict {
    Dlx.check(puzzle, &Deadline::never()).unwrap()
}

#[track_caller]
fn assert_unique(made: &Generated) {
    assert_eq!(made.solution.solves(&made.puzzle), Ok(()));
    assert_eq!(verdict(&made.puzzle), Verdict::Unique, "{}", made.puzzle);
}

#[track_caller]
fn assert_minimal(made: &Generated, symmetry: Symmetry) {
    assert!(made.proved_minimal);
    for orbit in symmetry.orbits(made.puzzle.shape()) {
        let mut fewer = made.puzzle.clone();
        orbit.iter().for_each(|&cell| fewer.clear(cell));
        assert!(fewer == made.puzzle || verdict(&fewer) == Verdict::Multiple, "{}", made.puzzle);
    }
}

#[track_caller]
fn assert_symmetric(puzzle: &Grid, symmetry: Symmetry) {
    let shape = puzzle.shape();
    let last = shape.side() - 1;
    for (row, column) in puzzle.givens().map(|(cell, _)| shape.position(cell)) {
        let (row, column) = match symmetry {
            Symmetry::None => (row, column),
            Symmetry::HalfTurn => (last - row, last - column),
            Symmetry::QuarterTurn => (last - column, row),
            Symmetry::Mirror => (row, last - column),
            Symmetry::Diagonal => (column, row),
        };
        assert!(puzzle.get(shape.cell(row, column)).is_some(), "{puzzle} is not {symmetry}");
    }
}

#[test]
fn every_method_and_symmetry_gives_unique_minimal_puzzles() {
    for (boxes, count) in
        [("2x2", 20), ("2x3", 20), ("3x2", 5), ("2x4", 5), ("3x3", 20), ("3x4", 1)]
    {
        for (method, symmetry) in
            [Method::Dig, Method::Template].iter().flat_map(|&m| Symmetry::ALL.map(|s| (m, s)))
        {
            let shape = boxes.parse().unwrap();
            for made in make(&Request { shape, method, symmetry, ..Request::default() }, 1, count) {
                assert_eq!(made.puzzle.shape(), shape);
                assert_unique(&made);
                assert_symmetric(&made.puzzle, symmetry);
                assert_minimal(&made, symmetry);
            }
        }
    }
}

#[test]
fn a_16x16_puzzle_is_unique_and_proved_minimal() {
    let made = &make(&sized(16), 1, 1)[0];
    assert_unique(made);
    assert!(made.proved_minimal && made.puzzle.clues() < 105);
}

#[test]
fn a_25x25_puzzle_is_quick_to_solve_and_not_called_minimal() {
    let made = &make(&Request { symmetry: Symmetry::QuarterTurn, ..sized(25) }, 1, 1)[0];
    assert_eq!(made.solution.solves(&made.puzzle), Ok(()));
    assert_eq!(Weighted.check(&made.puzzle, &Deadline::never()), Ok(Verdict::Unique));
    assert!(!made.proved_minimal && made.puzzle.clues() < 320);
}

#[test]
fn every_size_meets_a_clue_count() {
    for shape in (4..=25).filter_map(|side| Shape::with_side(side).ok()) {
        let clues = shape.area() * 11 / 20;
        let made = &make(&Request { shape, clues: Some(clues), ..Request::default() }, 2, 1)[0];
        assert_unique(made);
        assert_eq!(made.puzzle.clues(), clues);
    }
}

#[test]
fn a_clue_count_is_exact_under_every_symmetry() {
    for symmetry in Symmetry::ALL {
        for clues in [25, 28, 29, 77, 80] {
            for made in make(&Request { symmetry, clues: Some(clues), ..Request::default() }, 3, 3)
            {
                assert_unique(&made);
                assert_symmetric(&made.puzzle, symmetry);
                assert_eq!(made.puzzle.clues(), clues);
            }
        }
    }
}

#[test]
fn a_clue_count_can_be_minimal_too() {
    let request = Request { clues: Some(27), minimal_with_clues: true, ..Request::default() };
    for made in make(&request, 4, 5) {
        assert_eq!(made.puzzle.clues(), 27);
        assert_minimal(&made, Symmetry::None);
    }
    let stopped_early = make(&Request { clues: Some(40), ..Request::default() }, 4, 5);
    assert!(stopped_early.iter().map(|made| made.proved_minimal).eq([false; 5]));
}

#[test]
fn tiers_and_ranges_hold_whether_or_not_ratings_are_wanted() {
    let tier = |tier| Request { tier: Some(tier), ..Request::default() };
    let cases = [
        (tier(Tier::Easy), 10..=24),
        (tier(Tier::Medium), 25..=49),
        (tier(Tier::Hard), 50..=65),
        (tier(Tier::Expert), 66..=119),
        (ser("4.2", "4.2"), 42..=42),
        (ser("7.2", "25.5"), 72..=119),
        (Request { tier: Some(Tier::Medium), ..ser("4.0", "9.0") }, 40..=49),
    ];
    for (request, tenths) in cases {
        let rated = make(&Request { rated: true, ..request.clone() }, 5, 6);
        for (plain, rated) in make(&request, 5, 6).into_iter().zip(rated) {
            let rating = rate::rate(&plain.puzzle, &Deadline::never()).unwrap();
            assert!(tenths.contains(&rating.er.tenths()), "{} is {rating}", plain.puzzle);
            assert_eq!(plain.rating, None);
            assert_eq!(rated, Generated { rating: Some(rating), ..plain });
        }
    }
}

/// The sorted lengths of the cycles that swap two digits, which no transform changes.
fn fingerprint(grid: &Grid) -> Vec<usize> {
    let (shape, layout) = (grid.shape(), grid.shape().layout());
    let mut lengths = Vec::new();
    for (start, first) in grid.givens() {
        for second in shape.digits().iter().filter(|&second| second != first) {
            let mut cells: Vec<Cell> = vec![start];
            let is_linked = |cells: &[Cell], cell: &Cell| {
                !cells.contains(cell)
                    && [Some(first), Some(second)].contains(&grid.get(*cell))
                    && cells.iter().any(|&member| layout.peers_of(member).contains(cell))
            };
            while let Some(cell) = shape.cells().find(|cell| is_linked(&cells, cell)) {
                cells.push(cell);
            }
            lengths.push(cells.len());
        }
    }
    lengths.sort_unstable();
    lengths
}

#[test]
fn template_solutions_are_disguises_of_one_grid_and_dug_ones_are_not() {
    let classes = |request: &Request| -> HashSet<Vec<usize>> {
        let solutions: HashSet<Grid> =
            make(request, 6, 8).into_iter().map(|m| m.solution).collect();
        assert_eq!(solutions.len(), 8);
        solutions.iter().map(fingerprint).collect()
    };
    assert!(classes(&Request::default()).len() > 4);
    let built_in = Request { method: Method::Template, ..Request::default() };
    assert_eq!(classes(&built_in).len(), 1);
    let template = make(&Request::default(), 7, 1).remove(0).solution;
    let expected = HashSet::from([fingerprint(&template)]);
    assert_ne!(classes(&built_in), expected);
    assert_eq!(classes(&Request { template: Some(template), ..built_in }), expected);
}
