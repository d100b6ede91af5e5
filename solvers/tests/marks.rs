//! Puzzles with pencil marks: every solver and counter against a naive oracle.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use sudoku_solvers::count::{self, CountError, Method, Options};
use sudoku_solvers::generate::random_grid;
use sudoku_solvers::grade::grade;
use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::trace::Event;
use sudoku_solvers::solve::{
    Backtracking, Dlx, Fastest, Goal, Outcome, Report, SimdPath, SolveError, Solver,
    ThreadedFastest, Verdict, registry,
};
use sudoku_solvers::{Cell, Deadline, Digit, Grid, Puzzle, Shape, Transform};

/// Up to `limit` solutions, found with nothing but the rules and the marks.
fn oracle(position: &Puzzle, grid: &Grid, limit: usize) -> Vec<Grid> {
    let fillings = |cell| {
        let with = |digit| {
            let mut next = grid.clone();
            next.set(cell, digit);
            next
        };
        Vec::from_iter(
            position.candidates(cell).iter().map(with).filter(|next| next.validate().is_ok()),
        )
    };
    let Some(options) = grid.empty_cells().map(fillings).min_by_key(Vec::len) else {
        return Vec::from_iter(grid.validate().is_ok().then(|| grid.clone()));
    };
    options.iter().fold(Vec::new(), |mut found, next| {
        if found.len() < limit {
            found.extend(oracle(position, next, limit - found.len()));
        }
        found
    })
}

/// Marks around a random grid: each other digit stays a candidate with the chance `open`. One
/// position in four then loses a digit of that grid.
fn random_position(shape: Shape, open: f64, seed: u64) -> Puzzle {
    let rng = &mut seeded(seed, 0);
    let full = random_grid(shape, rng, &Deadline::never()).unwrap();
    let mut position = Puzzle::from_fn(shape, |cell, digit| {
        full.get(cell) == Some(digit) || rng.random_bool(open)
    });
    if rng.random_bool(0.25) {
        let cell = Cell::new(rng.random_range(0..shape.area()));
        position.eliminate(cell, full.get(cell).unwrap());
    }
    position
}

fn positions() -> impl Strategy<Value = Puzzle> {
    let kinds =
        vec![("2x2", 0.5), ("2x2", 0.8), ("2x3", 0.45), ("3x2", 0.5), ("3x3", 0.25), ("3x4", 0.1)];
    (prop::sample::select(kinds), any::<u64>())
        .prop_map(|((boxes, open), seed)| random_position(boxes.parse().unwrap(), open, seed))
}

fn verdict_of(solutions: usize) -> Verdict {
    [Verdict::Unsolvable, Verdict::Unique, Verdict::Multiple][solutions.min(2)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_solver_keeps_to_the_marks(position in positions()) {
        let solutions = oracle(&position, position.givens(), 2).len();
        prop_assert_eq!(position.check(), verdict_of(solutions));
        for entry in registry::ALL.iter().chain(registry::settings()) {
            prop_assert_eq!(entry.takes_marks, !entry.is_engine, "{}", entry.name);
            // A solver that cannot check cannot show that there is no solution either.
            let is_fit = entry.can_check || (solutions > 0 && position.shape().side() == 4);
            if !(entry.takes_marks && (entry.takes)(position.shape()) && is_fit) {
                continue;
            }
            let Ok(solver) = (entry.build)(2) else { continue };
            let search = |goal| solver.search(&position, goal, &Deadline::never()).unwrap();
            match search(Goal::AnySolution).outcome {
                Outcome::Solved(grid) => {
                    let is_marked = |(cell, digit)| position.candidates(cell).contains(digit);
                    let is_right = grid.solves(position.givens()).is_ok() && grid.givens().all(is_marked);
                    prop_assert!(is_right, "{}", entry.name);
                }
                other => prop_assert_eq!((other, solutions), (Outcome::Unsolvable, 0), "{}", entry.name),
            }
            if entry.can_check {
                prop_assert_eq!(search(Goal::Uniqueness).verdict(), verdict_of(solutions), "{}", entry.name);
            }
        }
    }

    #[test]
    fn every_counter_keeps_to_the_marks(position in positions()) {
        let mut expected = oracle(&position, position.givens(), 300);
        let (options, never) = (Options { limit: Some(300), ..Options::default() }, Deadline::never());
        expected.sort();
        for method in [Method::Auto, Method::Sequential, Method::Parallel] {
            prop_assert_eq!(count::count(&position, method, &options, &never), Ok(expected.len().into()));
            let seen = Mutex::new(Vec::new());
            let visit = |grid: &Grid| {
                seen.lock().unwrap().push(grid.clone());
                ControlFlow::Continue(())
            };
            method.for_each(&position, &options, &never, visit).unwrap();
            let mut seen = seen.into_inner().unwrap();
            seen.sort();
            prop_assert!(expected.len() == 300 || seen == expected, "{method:?}");
        }
        prop_assert_eq!(count::count(&position, Method::Bands, &options, &never), Err(CountError::HasMarks));
    }

    #[test]
    fn a_symmetry_moves_the_marks_with_the_solutions(position in positions(), seed: u64) {
        let transform = Transform::random(position.shape(), &mut seeded(seed, 0));
        let image = transform.apply_to_puzzle(&position).unwrap();
        prop_assert_eq!(image.eliminations().count(), position.eliminations().count());
        for solution in oracle(&position, position.givens(), 3) {
            prop_assert!(image.check_solution(&transform.apply(&solution)).is_ok());
        }
    }

    #[test]
    fn the_line_keeps_every_candidate(position in positions()) {
        let read = Puzzle::parse_with_shape(&position.to_string(), position.shape()).unwrap();
        prop_assert!(position.shape().cells().all(|cell| read.candidates(cell) == position.candidates(cell)));
    }
}

/// A position with one solution that is too hard for the short first try, the same with none, and
/// the same with each of some eliminations taken back.
fn long_searches() -> Vec<Puzzle> {
    let hard: Puzzle = include_str!("marks.txt").trim().parse().unwrap();
    let opened = |open| {
        Puzzle::from_fn(hard.shape(), |cell, digit| {
            (cell, digit) == open || hard.candidates(cell).contains(digit)
        })
    };
    let mut unsolvable = hard.clone();
    let (cell, digit) = hard.solve().unwrap().givens().next().unwrap();
    unsolvable.eliminate(cell, digit);
    [hard.clone(), unsolvable]
        .into_iter()
        .chain(hard.eliminations().step_by(8).map(opened))
        .collect()
}

#[test]
fn a_long_search_is_right_and_the_same_on_every_cpu_and_thread_count() {
    let never = Deadline::never();
    let mut long = Vec::new();
    for position in long_searches() {
        let expected = Dlx.search(&position, Goal::Uniqueness, &never).unwrap().verdict();
        for goal in [Goal::AnySolution, Goal::Uniqueness] {
            let search = |solver: &dyn Solver| Report {
                setup: None,
                ..solver.search(&position, goal, &never).unwrap()
            };
            let report = search(&Fastest);
            match &report.outcome {
                Outcome::Solved(solution) => assert!(position.check_solution(solution).is_ok()),
                other => assert_eq!((other, expected), (&Outcome::Unsolvable, Verdict::Unsolvable)),
            }
            assert!(goal == Goal::AnySolution || report.verdict() == expected);
            assert_eq!(search(&ThreadedFastest::new(4)), report);
            SimdPath::available().iter().for_each(|path| assert_eq!(search(path), report));
            long.extend((report.guesses > Some(7000)).then_some(expected));
        }
    }
    assert!(long.contains(&Verdict::Unique), "{long:?}");
}

/// The halves are counted in the parts of a long search, and the whole by the bands method.
#[test]
fn counts_with_marks_add_up_to_the_count_without() {
    let solution = long_searches()[0].solve().unwrap().to_string();
    let givens: Grid = format!("{:.<81}", &solution[..35]).parse().unwrap();
    let counts = [0, 1].map(|parity| {
        let mut half = Puzzle::from(givens.clone());
        let digits = Shape::CLASSIC.digits().iter().filter(|digit| digit.get() % 2 == parity);
        digits.for_each(|digit| half.eliminate(Cell::new(36), digit));
        count::count(&half, Method::Auto, &Options::default(), &Deadline::never()).unwrap()
    });
    assert!(counts.iter().any(|count| *count > 100_000_u32.into()), "{counts:?}");
    assert_eq!(&counts[0] + &counts[1], givens.count_solutions());
}

/// Search alone would guess all over the empty grid before it came to the last row.
#[test]
fn five_digits_confined_to_four_cells_are_refuted_by_counting() {
    let is_open =
        |cell: Cell, digit: Digit| ![72, 74, 75, 77, 78].contains(&cell.index()) || digit.get() > 5;
    let report = Fastest.search(
        &Puzzle::from_fn(Shape::CLASSIC, is_open),
        Goal::Uniqueness,
        &Deadline::never(),
    );
    assert_eq!(report.unwrap().outcome, Outcome::Unsolvable);
}

#[test]
fn a_long_search_stops_at_its_deadline() {
    let late = Deadline::after(Duration::ZERO);
    let report = ThreadedFastest::new(2).search(&long_searches()[0], Goal::Uniqueness, &late);
    assert_eq!(report.unwrap().outcome, Outcome::TimedOut);
}

#[test]
fn a_solver_that_knows_nothing_of_marks_refuses_them() {
    struct Own;
    impl Solver for Own {
        fn run_search(
            &self,
            puzzle: &Puzzle,
            goal: Goal,
            deadline: &Deadline,
        ) -> Result<Report, SolveError> {
            Backtracking.search(puzzle, goal, deadline)
        }
    }
    let mut position = "1.....2..3.....4".parse::<Puzzle>().unwrap();
    let search = |position: &Puzzle| Own.search(position, Goal::Uniqueness, &Deadline::never());
    assert_eq!(search(&position).unwrap().verdict(), Verdict::Unique);
    position.eliminate(Cell::new(1), Digit::from_index(1));
    assert_eq!(
        search(&position).unwrap_err().to_string(),
        "this solver does not take pencil marks"
    );
}

#[test]
fn an_answer_that_breaks_a_mark_is_wrong() {
    let mut position = Puzzle::from(Grid::empty(Shape::with_side(4).unwrap()));
    position.eliminate(Cell::new(1), Digit::from_index(1));
    let marked = grade(&position, Some(&"1243342143122134".parse().unwrap()), &Deadline::never());
    assert_eq!(
        marked.unwrap().cause().unwrap(),
        "eliminated candidate: 2 is not a candidate of r1c2"
    );
}

#[test]
fn marks_that_the_givens_imply_are_counted_without_visiting_the_solutions() {
    let givens: Grid = format!("123456789456789123789123456{:.<54}", "").parse().unwrap();
    let mut position = Puzzle::from(givens.clone());
    position.eliminate(Cell::new(27), Digit::from_index(0));
    let counted = count::count(&position, Method::Auto, &Options::default(), &Deadline::never());
    assert_eq!(counted, Ok(givens.count_solutions()));
}

#[test]
fn a_trace_places_only_candidates_and_reports_the_same_as_the_search() {
    let puzzle = random_position(Shape::with_side(6).unwrap(), 0.45, 1);
    for entry in registry::ALL.iter().chain(registry::settings()).filter(|entry| entry.can_trace) {
        let (solver, never) = ((entry.build)(1).unwrap(), Deadline::never());
        let mut placement_count = 0;
        let traced = solver.trace(&puzzle, Goal::Uniqueness, &never, &mut |step| {
            if let Event::Choice { cell, digit, .. } | Event::Single { cell, digit, .. } =
                step.event
            {
                assert!(puzzle.candidates(cell).contains(digit), "{}: {step:?}", entry.name);
                placement_count += 1;
            }
        });
        let searched = solver.search(&puzzle, Goal::Uniqueness, &never);
        assert_eq!(traced.unwrap().outcome, searched.unwrap().outcome);
        assert!(placement_count > 0, "{}", entry.name);
    }
}
