//! The parallel first-solution solvers against the sequential ones.

use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use sudoku_solvers::generate::random_grid;
use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::registry::{self, Entry};
use sudoku_solvers::solve::{Backtracking, Dlx, Goal, Outcome, Report, Solver, Verdict};
use sudoku_solvers::{CancelFlag, Cell, Deadline, Digit, Grid, Shape};

const GOALS: [Goal; 2] = [Goal::AnySolution, Goal::Uniqueness];

struct Subject {
    name: &'static str,
    threads: usize,
    solver: Box<dyn Solver>,
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    registry::ALL.iter().filter(|entry| entry.threaded)
}

/// Every threaded solver at one, two and five threads.
fn subjects() -> Vec<Subject> {
    let build = |entry: &Entry, threads| Subject {
        name: entry.name,
        threads,
        solver: (entry.build)(threads).unwrap(),
    };
    let subjects: Vec<_> = entries().flat_map(|entry| [1, 2, 5].map(|n| build(entry, n))).collect();
    assert_eq!(subjects.len(), 12);
    subjects
}

/// The corpus puzzles that are long enough to be shared out, and short enough for a test.
fn proper_puzzles() -> Vec<Grid> {
    let lines = include_str!("../../data/corpus.csv").lines().skip(1);
    let puzzles = lines.map(|line| line.split(',').nth(1).unwrap().parse().unwrap());
    let is_middling = |puzzle: &Grid| {
        let nodes = run(&Backtracking, puzzle, Goal::Uniqueness).nodes.unwrap();
        (5_000..50_000).contains(&nodes)
    };
    puzzles.filter(is_middling).take(12).collect()
}

/// An unsolvable 25×25 grid that no search lives to refute: 13 cells of its first row have only 12
/// digits between them, and only counting shows that.
fn endless() -> Grid {
    let shape = Shape::with_side(25).unwrap();
    let mut puzzle = Grid::empty(shape);
    // The first 13 columns of a full grid of shifted rows, with only their 13 highest digits.
    for (row, column) in (1..25).flat_map(|row| (0..13).map(move |column| (row, column))) {
        let digit = (5 * (row % 5) + row / 5 + column + 24) % 25;
        if digit >= 12 {
            puzzle.set(shape.cell(row, column), Digit::from_index(digit));
        }
    }
    // The first column lacks its highest digit, which would lie in the first row.
    let with_highest = |row| {
        let mut puzzle = puzzle.clone();
        puzzle.set(shape.cell(row, 0), Digit::from_index(24));
        puzzle
    };
    let is_sound = |grid: &Grid| grid.clues() == 13 * 13 && grid.validate().is_ok();
    (1..25).map(with_highest).find(is_sound).unwrap()
}

/// The report without its time, which no two searches share.
fn run(solver: &dyn Solver, puzzle: &Grid, goal: Goal) -> Report {
    Report { setup: None, ..solver.search(puzzle, goal, &Deadline::never()).unwrap() }
}

/// Checks the answers against dancing links and the work against backtracking, which all but
/// `portfolio` share among their threads.
fn assert_agreement(subjects: &[Subject], puzzle: &Grid) -> Verdict {
    let verdict = run(&Dlx, puzzle, Goal::Uniqueness).verdict();
    for goal in GOALS {
        let sequential = run(&Backtracking, puzzle, goal);
        let sees_whole_tree = verdict == Verdict::Unsolvable
            || (verdict, goal) == (Verdict::Unique, Goal::Uniqueness);
        for Subject { name, threads, solver } in subjects {
            let report = run(solver.as_ref(), puzzle, goal);
            let case = format!("{name} on {threads} threads, {goal:?} of {puzzle:?}");
            let follows_backtracking =
                sees_whole_tree || *threads == 1 || *name == "parallel-check";
            if follows_backtracking && *name != "portfolio" {
                assert_eq!(report, sequential, "{case}");
            }
            match &report.outcome {
                Outcome::Solved(answer) => assert_eq!(answer.solves(puzzle), Ok(()), "{case}"),
                other => assert_eq!((other, verdict), (&Outcome::Unsolvable, Verdict::Unsolvable)),
            }
            let has_second = (verdict, goal) == (Verdict::Multiple, Goal::Uniqueness);
            assert_eq!(report.found_second, has_second, "{case}");
        }
    }
    verdict
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn they_agree_on_grids_of_every_shape(
        (rows, columns) in (2..=5usize, 2..=5usize),
        blanks in 0..=60usize,
        overwritten in 0..=1,
        seed: u64,
    ) {
        static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(subjects);
        let (shape, mut rng) = (Shape::new(rows, columns).unwrap(), seeded(seed, 0));
        let mut puzzle = random_grid(shape, &mut rng, &Deadline::never()).unwrap();
        let mut cells: Vec<Cell> = shape.cells().collect();
        cells.shuffle(&mut rng);
        cells.iter().take(blanks).for_each(|&cell| puzzle.clear(cell));
        for &cell in &cells[..overwritten as usize] {
            puzzle.set(cell, Digit::from_index(rng.random_range(0..shape.side())));
        }
        assert_agreement(&SUBJECTS, &puzzle);
    }
}

#[test]
fn they_agree_on_long_searches_with_every_verdict() {
    let subjects = subjects();
    let puzzles = proper_puzzles();
    assert_eq!(puzzles.len(), 12);
    for puzzle in puzzles {
        assert_eq!(assert_agreement(&subjects, &puzzle), Verdict::Unique);

        let mut loose = puzzle.clone();
        puzzle.givens().skip(puzzle.clues() - 3).for_each(|(cell, _)| loose.clear(cell));
        assert_eq!(assert_agreement(&subjects, &loose), Verdict::Multiple);

        // A wrong digit that clashes with no given, as late as can be, takes a search to refute.
        let placements = puzzle.empty_cells().flat_map(|cell| (0..9).map(move |at| (cell, at)));
        let variants = placements.map(|(cell, index)| {
            let mut variant = puzzle.clone();
            variant.set(cell, Digit::from_index(index));
            variant
        });
        let mut spoilt = variants.filter(|variant| variant.validate().is_ok()).collect::<Vec<_>>();
        spoilt
            .retain(|variant| run(&Dlx, variant, Goal::AnySolution).outcome == Outcome::Unsolvable);
        assert_eq!(assert_agreement(&subjects, spoilt.last().unwrap()), Verdict::Unsolvable);
    }
}

#[test]
fn a_solution_cancels_the_other_branches() {
    // No branch of an empty grid can be searched to its end, so only cancellation ends this test.
    let empty = Grid::empty(Shape::with_side(12).unwrap());
    assert!(run(&Backtracking, &empty, Goal::AnySolution).nodes.unwrap() > 2048);
    assert_eq!(assert_agreement(&subjects(), &empty), Verdict::Multiple);
}

#[test]
fn they_stop_at_a_deadline_or_a_flag_and_work_afterwards() {
    let small: Grid = "1.....2..3.....4".parse().unwrap();
    for Subject { name, solver, .. } in subjects() {
        let soon = Deadline::after(Duration::from_millis(50));
        let report = solver.search(&endless(), Goal::AnySolution, &soon).unwrap();
        assert_eq!(report.outcome, Outcome::TimedOut, "{name}");

        let flag = CancelFlag::default();
        let deadline = Deadline::never().or_when(&flag);
        thread::scope(|scope| {
            let search = scope.spawn(|| solver.check(&endless(), &deadline));
            thread::sleep(Duration::from_millis(20));
            // A second caller, who finds the threads taken, keeps to a deadline of its own.
            let soon = Deadline::after(Duration::from_millis(10));
            let waited = solver.check(&endless(), &soon);
            flag.raise();
            assert_eq!(waited, Ok(Verdict::TimedOut), "{name}");
            assert_eq!(search.join().unwrap(), Ok(Verdict::TimedOut), "{name}");
        });
        let expected = Dlx.check(&small, &Deadline::never());
        assert_eq!(solver.check(&small, &Deadline::never()), expected, "{name}");
    }
}

#[test]
fn they_can_be_called_from_another_pool() {
    let puzzles = proper_puzzles();
    let callers = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for Subject { name, solver, .. } in subjects() {
        let verdict = |puzzle| run(solver.as_ref(), puzzle, Goal::Uniqueness).verdict();
        let verdicts: Vec<_> = callers.install(|| puzzles.par_iter().map(verdict).collect());
        assert_eq!(verdicts, [Verdict::Unique; 12], "{name}");
    }
}

#[test]
fn no_threads_is_an_error() {
    for entry in entries() {
        let error = (entry.build)(0).err().unwrap();
        assert_eq!(error.to_string(), format!("`{}` needs at least one thread", entry.name));
    }
}
