//! The library as a program outside it uses it.

use std::collections::HashSet;
use std::thread::sleep;
use std::time::{Duration, Instant};

use sudoku_solvers::solve::registry::{self, Entry};
use sudoku_solvers::solve::{
    Dlx, Fastest, Goal, Outcome, Report, Simd, SolveError, Solver, Stop, Tally, Verdict,
};
use sudoku_solvers::{Deadline, Grid, GridError, Puzzle, Shape};

const UNIQUE: &str =
    "1..2....3.4.....5...3..67....2.....8.3..7..4.9.....1....84..6...5.....2.6....3..9";

/// No two givens clash, yet there is no solution, and plain backtracking takes long to show it.
const UNSOLVABLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

fn empty(side: usize) -> Grid {
    Grid::empty(Shape::with_side(side).unwrap())
}

#[test]
fn a_grid_solves_checks_counts_and_rates_itself() {
    let puzzle = grid(UNIQUE);
    assert_eq!(puzzle.solve().unwrap().solves(&puzzle), Ok(()));
    assert_eq!(puzzle.rate().unwrap().to_string(), "9.7/9.7/9.4");
    assert_eq!(grid(UNSOLVABLE).solve(), None);
    for (puzzle, verdict, count) in [
        (puzzle, Verdict::Unique, 1u32),
        (empty(4), Verdict::Multiple, 288),
        (grid(UNSOLVABLE), Verdict::Unsolvable, 0),
        (grid("11.............."), Verdict::Unsolvable, 0),
    ] {
        assert_eq!((puzzle.check(), puzzle.count_solutions()), (verdict, count.into()));
    }
}

#[test]
fn the_iterator_gives_each_solution_once() {
    let loose = grid(&UNIQUE.replacen('1', ".", 1));
    let full = grid(UNIQUE).solve().unwrap();
    for puzzle in [empty(4), loose, grid(UNIQUE), full, grid(UNSOLVABLE), grid("11..............")]
    {
        let solutions: Vec<Grid> = puzzle.solutions().collect();
        assert!(solutions.iter().all(|solution| solution.solves(&puzzle).is_ok()));
        assert_eq!(solutions.iter().collect::<HashSet<_>>().len(), solutions.len());
        assert_eq!(puzzle.count_solutions(), solutions.len().into());
    }
    for side in [9, 16] {
        assert_eq!(empty(side).solutions().take(20).collect::<HashSet<_>>().len(), 20);
    }
}

#[test]
fn a_batch_of_mixed_sizes_gets_the_answers_of_single_calls() {
    let puzzles = [empty(4), grid(UNIQUE), empty(6), empty(9), grid(&format!("{:.<81}", 11))];
    let (batch, never) = (puzzles.each_ref(), &Deadline::never());
    for (solver, prefers_batches) in [(&Simd as &dyn Solver, true), (&Fastest, true), (&Dlx, false)]
    {
        assert_eq!(solver.prefers_batches(), prefers_batches);
        let (outcomes, verdicts) = batch
            .iter()
            .map(|puzzle| (solver.solve(puzzle, never), solver.check(puzzle, never)))
            .collect::<(Vec<_>, Vec<_>)>();
        assert_eq!(solver.solve_batch(&batch, &Deadline::never), outcomes);
        assert_eq!(solver.check_batch(&batch, &Deadline::never), verdicts);
        let reports = solver.search_batch(&batch, Goal::Uniqueness, &Deadline::never);
        for (report, puzzle) in reports.into_iter().zip(batch) {
            let answer = |report: Report| (report.verdict(), report.outcome);
            assert_eq!(
                report.map(answer),
                solver.search(puzzle, Goal::Uniqueness, never).map(answer)
            );
        }
    }
    let refused =
        Simd.check_batch(&batch, &Deadline::never).into_iter().map(|answer| answer.is_err());
    assert!(refused.eq([true, false, true, false, false]));
}

#[test]
fn parsing_with_a_shape_keeps_its_boxes() {
    let (tall, line) = (Shape::new(3, 2).unwrap(), format!("{:.<36}", "1.......1"));
    assert!(grid(&line).validate().is_err());
    assert_eq!(Grid::parse_with_shape(&line, tall).unwrap().validate(), Ok(()));
    assert_eq!(Grid::parse_with_shape(UNIQUE, tall), Err(GridError::Length(81)));
}

/// Tries every digit in the first blank cell.
struct Naive;

impl Solver for Naive {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        fn fill(mut grid: Grid, tally: &mut Tally) -> Result<(), Stop> {
            if grid.validate().is_err() {
                return Ok(());
            }
            let Some(cell) = grid.empty_cells().next() else { return tally.solution(&grid) };
            grid.shape().digits().iter().try_for_each(|digit| {
                tally.attempt(true)?;
                grid.set(cell, digit);
                fill(grid.clone(), tally)
            })
        }
        Ok(Tally::run(goal, deadline, |tally| fill(puzzle.givens().clone(), tally)))
    }
}

#[test]
fn an_outside_solver_can_use_a_tally() {
    let report = Naive.search(&grid("123434122143432."), Goal::Uniqueness, &Deadline::never());
    assert_eq!(
        report.map(|report| (report.verdict(), report.nodes)),
        Ok((Verdict::Unique, Some(4)))
    );
    assert_eq!(Naive.check(&empty(4), &Deadline::never()), Ok(Verdict::Multiple));
    let passed = Deadline::after(Duration::ZERO);
    assert_eq!(Naive.solve(&grid(UNSOLVABLE), &passed), Ok(Outcome::TimedOut));
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_text_forms() {
    use sudoku_solvers::generate::{Method, Symmetry};
    use sudoku_solvers::{Tier, rate::Ser};

    let tall = Shape::new(3, 2).unwrap();
    let values = (
        [empty(4), Grid::empty(tall)],
        (tall, Tier::Hard, Ser::from_tenths(72), Verdict::TimedOut),
        (Symmetry::HalfTurn, Method::Dig),
    );
    let (small, large) = (".".repeat(16), ".".repeat(36));
    let json =
        format!(r#"[["{small}","{large} 3x2"],["3x2","hard","7.2","timeout"],["180","dig"]]"#);
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert_eq!(values, serde_json::from_str(&json).unwrap());
    let error = serde_json::from_str::<Grid>(r#""123""#).unwrap_err().to_string();
    assert!(error.contains("3 cells do not make a grid"), "{error}");
}

/// Every solver that this build and this machine have, on one thread.
fn available() -> impl Iterator<Item = (&'static Entry, Box<dyn Solver>)> {
    let is_optional = |entry: &Entry| entry.is_engine || ["ilp", "sat"].contains(&entry.name);
    registry::ALL.iter().chain(registry::settings()).filter_map(move |entry| {
        match (entry.build)(1) {
            Err(_) if is_optional(entry) => None,
            built => Some((entry, built.unwrap())),
        }
    })
}

#[test]
fn each_entry_says_what_its_solver_does() {
    let never = &Deadline::never();
    for (entry, solver) in available() {
        let name = entry.name;
        for side in [4, 6, 9] {
            let is_taken = solver.solve(&empty(side), never).is_ok();
            assert_eq!(is_taken, (entry.takes)(empty(side).shape()), "{name} at {side}");
        }
        let verdict = solver.check(&empty(9), never).ok();
        assert_eq!(verdict, entry.can_check.then_some(Verdict::Multiple), "{name}");
        let report = solver.search(&empty(9), Goal::AnySolution, never).unwrap();
        assert_eq!(report.guesses.is_some(), entry.counts_guesses, "{name}");
        let traced = solver.trace(&empty(9), Goal::AnySolution, never, &mut drop);
        assert_eq!(traced.is_ok(), entry.can_trace, "{name}");
        assert_eq!(solver.overhead().is_some(), entry.is_engine, "{name}");
    }
}

#[test]
fn each_solver_in_this_process_times_its_set_up() {
    for (entry, solver) in available() {
        for puzzle in [empty(9), grid(&format!("{:.<81}", 11))] {
            let start = Instant::now();
            let report = solver.search(&puzzle, Goal::AnySolution, &Deadline::never()).unwrap();
            assert_eq!(report.setup.is_none(), entry.is_engine, "{}", entry.name);
            assert!(report.setup <= Some(start.elapsed()), "{}", entry.name);
        }
    }
}

#[test]
fn the_set_up_ends_at_the_first_node_or_else_with_the_search() {
    let pause = Duration::from_millis(20);
    let setup = |deadline: Deadline| {
        let start = Instant::now();
        let report = Tally::run(Goal::AnySolution, &deadline, |tally| {
            sleep(pause);
            let attempt = tally.attempt(false);
            sleep(pause);
            attempt
        });
        (report.setup.unwrap(), start.elapsed())
    };
    let (in_time, whole) = setup(Deadline::never());
    assert!(pause <= in_time && in_time + pause <= whole, "{in_time:?} of {whole:?}");
    let (late, _) = setup(Deadline::after(pause / 2));
    assert!(late >= 2 * pause, "{late:?}");
}
