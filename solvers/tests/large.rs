//! The default solver and the counter above 9×9.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use rand::seq::index;
use sudoku_solvers::count::{self, CountError, Cutoff, Method, Options};
use sudoku_solvers::generate::{Generator, Request, random_grid};
use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::{
    Fastest, Goal, Learning, Outcome, Portfolio, Solver, Verdict, Weighted,
};
use sudoku_solvers::{Cell, Deadline, Digit, Expired, Grid, Shape};

/// Long enough for any of these searches, and so only there to end a test that has gone wrong.
fn generous() -> Deadline {
    Deadline::after(Duration::from_secs(300))
}

/// A random grid, of which `percent` of the cells are given.
fn board(side: usize, percent: usize, seed: u64) -> Grid {
    let (shape, rng) = (Shape::with_side(side).unwrap(), &mut seeded(seed, 0));
    let mut board = random_grid(shape, rng, &Deadline::never()).unwrap();
    let blanks = index::sample(rng, shape.area(), shape.area() * (100 - percent) / 100);
    blanks.into_iter().for_each(|blank| board.clear(Cell::new(blank)));
    board
}

/// Proper puzzles, each with its solution.
fn proper(side: usize, count: u64) -> Vec<(Grid, Grid)> {
    let request = Request { shape: Shape::with_side(side).unwrap(), ..Request::default() };
    let generator = Generator::new(&request).unwrap();
    let made = generator.puzzles(1, count, generous).map(Result::unwrap);
    made.map(|made| (made.puzzle, made.solution)).collect()
}

fn without_first_clue(puzzle: &Grid) -> Grid {
    let mut looser = puzzle.clone();
    looser.clear(puzzle.givens().next().unwrap().0);
    looser
}

#[test]
fn learning_agrees_with_the_weighted_search_on_puzzles_that_take_conflicts() {
    let (portfolio, mut conflicts) = (Portfolio::new(3).unwrap(), 0);
    for (puzzle, solution) in proper(16, 8) {
        let wrong = puzzle.empty_cells().flat_map(|cell| (0..16).map(move |digit| (cell, digit)));
        let wrong = wrong.map(|(cell, digit)| (cell, Digit::from_index(digit)));
        let spoilt = wrong.filter(|&(cell, digit)| solution.get(cell) != Some(digit)).map(
            |(cell, digit)| {
                let mut spoilt = puzzle.clone();
                spoilt.set(cell, digit);
                spoilt
            },
        );
        let spoilt = spoilt.filter(|grid| grid.validate().is_ok()).take(3);
        let mut cases: Vec<_> = spoilt.map(|grid| (grid, Verdict::Unsolvable)).collect();
        cases.push((without_first_clue(&puzzle), Verdict::Multiple));
        cases.push((puzzle, Verdict::Unique));
        for (grid, verdict) in cases {
            let report = Learning.search(&grid, Goal::Uniqueness, &generous()).unwrap();
            assert_eq!(report.verdict(), verdict, "{grid}");
            conflicts += report.nodes.unwrap() - report.guesses.unwrap();
            for other in [&Weighted as &dyn Solver, &Fastest, &portfolio] {
                assert_eq!(other.check(&grid, &generous()), Ok(verdict), "{grid}");
            }
        }
    }
    assert!(conflicts > 1000, "only {conflicts} conflicts");
}

#[test]
fn large_boards_of_every_density_are_solved_the_same_way_each_time() {
    for (side, percent) in [(25, 0), (25, 25), (25, 40), (25, 52), (24, 44), (20, 42), (25, 100)] {
        let board = board(side, percent, 1);
        let report = Learning.search(&board, Goal::AnySolution, &generous()).unwrap();
        let Outcome::Solved(solution) = &report.outcome else { panic!("{board} is unsolved") };
        assert_eq!(solution.solves(&board), Ok(()));
        let again = Learning.search(&board, Goal::AnySolution, &generous()).unwrap();
        assert_eq!((&again.outcome, again.nodes), (&report.outcome, report.nodes));
        assert_eq!(board.solve().unwrap().solves(&board), Ok(()));
    }
}

/// What `count --print` would print.
fn visited(puzzle: &Grid, options: &Options) -> Vec<Grid> {
    let all = Mutex::new(Vec::new());
    let visit = |solution: &Grid| {
        assert_eq!(solution.solves(puzzle), Ok(()));
        all.lock().unwrap().push(solution.clone());
        ControlFlow::Continue(())
    };
    let counted = count::for_each(puzzle, options, &generous(), visit).unwrap();
    let all = all.into_inner().unwrap();
    assert_eq!(all.iter().collect::<HashSet<_>>().len() as u128, counted);
    assert_eq!(all.len() as u128, counted);
    assert_eq!(count::count(puzzle, Method::Auto, options, &generous()), Ok(counted.into()));
    all
}

#[test]
fn splitting_by_the_solver_finds_what_plain_enumeration_does() {
    for seed in 0..10 {
        let board = board(12, 42, seed);
        let expected = count::count(&board, Method::Sequential, &Options::default(), &generous());
        for cutoff in [Cutoff::default(), Cutoff::SearchSpace(8), Cutoff::EmptyCells(0)] {
            let found = visited(&board, &Options { cutoff, ..Options::default() });
            assert_eq!(Ok(found.len().into()), expected, "{board}");
        }
    }
}

#[test]
fn boards_that_backtracking_gets_lost_in_are_counted_and_listed() {
    let (puzzle, solution) = proper(25, 1).remove(0);
    assert_eq!(visited(&puzzle, &Options::default()), [solution]);
    let loose = without_first_clue(&without_first_clue(&proper(16, 1)[0].0));
    for board in [loose, board(25, 38, 1), board(25, 0, 1)] {
        for limit in [0, 1, 3] {
            let options = Options { limit: Some(limit), ..Options::default() };
            assert_eq!(visited(&board, &options).len() as u64, limit);
        }
    }
}

#[test]
fn a_count_that_runs_out_of_time_is_no_count() {
    let soon = Deadline::after(Duration::from_millis(30));
    let counted = count::count(&board(16, 10, 1), Method::Auto, &Options::default(), &soon);
    assert_eq!(counted, Err(CountError::TimedOut(Expired)));
}
