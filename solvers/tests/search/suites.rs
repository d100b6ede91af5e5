//! The built-in suites, which `scripts/make-corpus` writes.

use std::collections::HashSet;

use rayon::prelude::*;
use sudoku_solvers::solve::{Dlx, Goal, Solver, Verdict};
use sudoku_solvers::{Cell, Deadline, Digit, Grid, Puzzle, rate};

use crate::verdict;

pub const LOW_CLUE: &str = include_str!("../../../data/suites/low-clue.csv");
pub const EXTREME: &str = include_str!("../../../data/suites/extreme.csv");
const UNSOLVABLE: &str = include_str!("../../../data/suites/unsolvable.csv");
const MANY: &str = include_str!("../../../data/suites/many.csv");
const PENCILMARK: &str = include_str!("../../../data/suites/pencilmark.csv");
const LARGE_16: &str = include_str!("../../../data/suites/large-16.csv");
const LARGE_25: &str = include_str!("../../../data/suites/large-25.csv");

fn column<'a>(suite: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = suite.lines().map(|row| row.split(','));
    let at = rows.next().unwrap().position(|heading| heading == name).unwrap();
    rows.map(|mut row| row.nth(at).unwrap()).collect()
}

fn grids(suite: &str, name: &str) -> Vec<Grid> {
    column(suite, name).into_iter().map(|line| line.parse().unwrap()).collect()
}

pub fn puzzles(suite: &str) -> Vec<Grid> {
    grids(suite, "puzzle")
}

fn classes(grids: &[Grid]) -> usize {
    grids.iter().map(|grid| grid.class().unwrap()).collect::<HashSet<_>>().len()
}

/// Whether naked and hidden singles lead to a cell, or a digit of a house, with no option.
fn singles_refute(mut grid: Grid) -> bool {
    let (shape, layout) = (grid.shape(), grid.shape().layout());
    loop {
        let fits = |&(cell, digit): &(Cell, Digit)| {
            grid.get(cell).is_none_or(|given| given == digit)
                && layout.peers_of(cell).iter().all(|&peer| grid.get(peer) != Some(digit))
        };
        let mut groups: Vec<Vec<(Cell, Digit)>> = Vec::new();
        for cell in shape.cells() {
            groups.push(shape.digits().iter().map(|digit| (cell, digit)).filter(fits).collect());
        }
        for (house, digit) in
            shape.houses().flat_map(|at| shape.digits().iter().map(move |digit| (at, digit)))
        {
            groups.push(
                layout.cells_of(house).iter().map(|&cell| (cell, digit)).filter(fits).collect(),
            );
        }
        if groups.iter().any(Vec::is_empty) {
            return true;
        }
        match groups.iter().find(|group| group.len() == 1 && grid.get(group[0].0).is_none()) {
            Some(single) => grid.set(single[0].0, single[0].1),
            None => return false,
        }
    }
}

#[test]
fn each_has_100_puzzles_of_distinct_classes_with_the_right_verdict() {
    use Verdict::{Multiple, Unique, Unsolvable};
    for (suite, expected) in
        [(LOW_CLUE, Unique), (EXTREME, Unique), (UNSOLVABLE, Unsolvable), (MANY, Multiple)]
    {
        let puzzles = puzzles(suite);
        assert_eq!((puzzles.len(), classes(&puzzles)), (100, 100));
        for name in ["solution", "ser"] {
            assert!(
                column(suite, name).iter().all(|field| field.is_empty() == (expected != Unique))
            );
        }
        for (puzzle, clues) in puzzles.iter().zip(column(suite, "clues")) {
            assert_eq!((puzzle.validate(), verdict(puzzle)), (Ok(()), expected));
            assert_eq!(puzzle.clues().to_string(), clues);
        }
    }
}

#[test]
fn the_searched_ones_share_no_solution_grid_and_do_not_look_alike() {
    for suite in [LOW_CLUE, EXTREME] {
        let (puzzles, solutions) = (puzzles(suite), grids(suite, "solution"));
        assert!(
            solutions
                .iter()
                .zip(&puzzles)
                .all(|(solution, puzzle)| solution.solves(puzzle).is_ok())
        );
        assert_eq!(classes(&solutions), 100);
        for (at, puzzle) in puzzles.iter().enumerate() {
            let shared = |other: &Grid| {
                puzzle.givens().filter(|&(at, digit)| other.get(at) == Some(digit)).count()
            };
            assert!(puzzles[..at].iter().all(|other| shared(other) < 9));
        }
    }
}

#[test]
fn low_clue_has_17_clues_and_extreme_is_beyond_plain_chains() {
    assert!(puzzles(LOW_CLUE).iter().all(|puzzle| puzzle.clues() == 17));
    assert!(column(EXTREME, "ser").iter().all(|ser| ser.parse::<f64>().unwrap() >= 9.5));
    let is_easier = |puzzle: &Grid| {
        rate::rate_up_to(puzzle, "8.9".parse().unwrap(), &Deadline::never()) != Ok(None)
    };
    assert!(!puzzles(EXTREME).par_iter().any(is_easier));
}

#[test]
fn singles_refute_no_unsolvable_puzzle() {
    assert!(singles_refute(format!("{:.<81}", "12345678.........9").parse().unwrap()));
    assert!(!puzzles(UNSOLVABLE).into_iter().any(singles_refute));
}

#[test]
#[ignore = "rates 100 extreme puzzles in full"]
fn the_ratings_are_true() {
    for suite in [LOW_CLUE, EXTREME] {
        let ser = |puzzle: &Grid| rate::rate(puzzle, &Deadline::never()).unwrap().er.to_string();
        assert_eq!(puzzles(suite).par_iter().map(ser).collect::<Vec<_>>(), column(suite, "ser"));
    }
}

#[test]
fn those_with_pencil_marks_have_just_their_stated_solution() {
    let solutions = grids(PENCILMARK, "solution");
    assert_eq!(column(PENCILMARK, "kind"), ["dug", "weighed"].repeat(12));
    assert_eq!(classes(&solutions), 24);
    column(PENCILMARK, "puzzle").par_iter().zip(&solutions).for_each(|(line, solution)| {
        let puzzle: Puzzle = line.parse().unwrap();
        let report = Dlx.search(&puzzle, Goal::Uniqueness, &Deadline::never()).unwrap();
        assert_eq!((report.verdict(), puzzle.check()), (Verdict::Unique, Verdict::Unique));
        assert_eq!(puzzle.solve().as_ref(), Some(solution));
    });
}

#[test]
fn the_large_ones_have_their_sizes_clues_and_solutions() {
    for (suite, side, count, clues) in
        [(LARGE_16, 16, 100, 89..=101), (LARGE_25, 25, 50, 294..=294)]
    {
        let solutions = grids(suite, "solution");
        assert_eq!(solutions.iter().collect::<HashSet<_>>().len(), count);
        for ((puzzle, solution), stated) in
            puzzles(suite).iter().zip(solutions).zip(column(suite, "clues"))
        {
            assert_eq!((puzzle.shape().side(), solution.solves(puzzle)), (side, Ok(())));
            assert!(clues.contains(&puzzle.clues()) && puzzle.clues().to_string() == stated);
        }
    }
}

/// `weighted` and `learning` made the large suites, so other solvers check them.
fn assert_unique(solver: &dyn Solver, puzzles: &[Grid]) {
    puzzles.par_iter().for_each(|puzzle| {
        assert_eq!(solver.check(puzzle, &Deadline::never()), Ok(Verdict::Unique), "{puzzle}");
    });
}

#[test]
fn dancing_links_finds_one_solution_of_each_16x16_puzzle_and_needs_every_clue_of_the_first() {
    let puzzles = puzzles(LARGE_16);
    assert_unique(&Dlx, &puzzles);
    for (cell, _) in puzzles[0].givens() {
        let mut looser = puzzles[0].clone();
        looser.clear(cell);
        assert_eq!(Dlx.check(&looser, &Deadline::never()), Ok(Verdict::Multiple));
    }
}

#[test]
#[cfg(feature = "sat")]
fn cadical_finds_one_solution_of_the_first_25x25_puzzles() {
    assert_unique(&sudoku_solvers::solve::Sat::new().unwrap(), &puzzles(LARGE_25)[..4]);
}

#[test]
#[cfg(feature = "sat")]
#[ignore = "takes a minute or more"]
fn cadical_finds_one_solution_of_each_25x25_puzzle() {
    assert_unique(&sudoku_solvers::solve::Sat::new().unwrap(), &puzzles(LARGE_25));
}
