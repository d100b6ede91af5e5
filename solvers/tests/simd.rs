//! The vectorised solver against dancing links, and its instruction sets against each other.

use std::time::Duration;

use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::{Dlx, Goal, Outcome, Report, Simd, SimdPath, Solver, Verdict};
use sudoku_solvers::{CancelFlag, Cell, Deadline, Digit, Grid, Shape, Transform};

const UNSOLVABLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const MANY_SOLUTIONS: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";
const HARD: &str =
    "1..2....3.4.....5...3..67....2.....8.3..7..4.9.....1....84..6...5.....2.6....3..9";
const CLASHING: &str =
    ".........7.6.....6..........7..7...38.......523..9..7..5.7.....3.....7....7..9...";

/// The puzzles of the built-in corpus, with their solutions.
fn corpus() -> Vec<(Grid, Grid)> {
    let pair = |line: &str| {
        let mut grids = line.split(',').skip(1).map(|field| field.parse().unwrap());
        (grids.next().unwrap(), grids.next().unwrap())
    };
    include_str!("../../data/corpus.csv").lines().skip(1).map(pair).collect()
}

/// Proper puzzles with some givens removed and some cells overwritten, so that every verdict occurs.
fn mixed_puzzles() -> Vec<Grid> {
    let mut rng = seeded(1, 0);
    let mut puzzles = vec![Grid::empty(Shape::CLASSIC)];
    for (puzzle, _) in corpus() {
        for (removed, written) in [(0, 0), (1, 0), (0, 1), (2, 1), (4, 2), (12, 0)] {
            let mut puzzle = Transform::random(Shape::CLASSIC, &mut rng).apply(&puzzle);
            let mut givens: Vec<_> = puzzle.givens().collect();
            givens.shuffle(&mut rng);
            givens.iter().take(removed).for_each(|&(cell, _)| puzzle.clear(cell));
            for _ in 0..written {
                let digit = Digit::from_index(rng.random_range(0..9));
                puzzle.set(Cell::new(rng.random_range(0..81)), digit);
            }
            puzzles.push(puzzle);
        }
    }
    puzzles
}

fn portable() -> SimdPath {
    SimdPath::available().pop().unwrap()
}

fn check_all<'a>(puzzles: impl IntoIterator<Item = &'a Grid>, deadline: &Deadline) -> Vec<Verdict> {
    let verdicts = Simd.check_batch(&Vec::from_iter(puzzles), &|| deadline.clone());
    verdicts.into_iter().map(Result::unwrap).collect()
}

fn solve_all(puzzles: &[Grid]) -> Vec<Outcome> {
    let outcomes = Simd.solve_batch(&Vec::from_iter(puzzles), &Deadline::never);
    outcomes.into_iter().map(Result::unwrap).collect()
}

#[test]
fn solves_the_corpus() {
    for (puzzle, solution) in corpus() {
        let report = Simd.search(&puzzle, Goal::Uniqueness, &Deadline::never()).unwrap();
        assert_eq!((report.outcome, report.found_second), (Outcome::Solved(solution), false));
    }
}

#[test]
fn agrees_with_dancing_links() {
    let (puzzles, never) = (mixed_puzzles(), Deadline::never());
    let expected: Vec<Verdict> =
        puzzles.iter().map(|puzzle| Dlx.check(puzzle, &never).unwrap()).collect();
    for verdict in [Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable] {
        assert!(
            expected.iter().filter(|&&found| found == verdict).count() > 300,
            "too few {verdict}"
        );
    }
    for (puzzle, &verdict) in puzzles.iter().zip(&expected) {
        assert_eq!(Simd.check(puzzle, &never), Ok(verdict), "{puzzle}");
        match Simd.solve(puzzle, &never).unwrap() {
            Outcome::Solved(answer) => assert_eq!(answer.solves(puzzle), Ok(())),
            other => assert_eq!((other, verdict), (Outcome::Unsolvable, Verdict::Unsolvable)),
        }
    }
    assert_eq!(check_all(&puzzles, &never), expected);
}

#[test]
fn every_path_makes_the_reports_of_the_portable_one() {
    let never = Deadline::never();
    let nasty = [UNSOLVABLE, MANY_SOLUTIONS, CLASHING, HARD].map(|line| line.parse().unwrap());
    for puzzle in mixed_puzzles().iter().chain(&nasty) {
        for goal in [Goal::AnySolution, Goal::Uniqueness] {
            let untimed = |solver: &dyn Solver| Report {
                setup: None,
                ..solver.search(puzzle, goal, &never).unwrap()
            };
            let portable = untimed(&portable());
            for path in SimdPath::available() {
                assert_eq!(untimed(&path), portable, "{path:?} on {puzzle}");
            }
        }
    }
}

/// A number that changes if any verdict, first solution or count of guesses does.
fn digest(reports: &[Report]) -> u64 {
    let numbers = reports.iter().flat_map(|report| {
        let cells = match &report.outcome {
            Outcome::Solved(solution) => solution.values(),
            _ => &[],
        };
        let summary = [report.guesses.unwrap(), report.found_second.into()];
        cells.iter().map(|&value| u64::from(value)).chain(summary)
    });
    numbers.fold(0, |digest, number| digest.wrapping_mul(1_000_003).wrapping_add(number))
}

/// The paths of one machine could agree with each other and still differ from another machine's.
#[test]
fn every_path_makes_the_guesses_that_were_recorded_on_x86() {
    let files = [
        include_str!("../../data/corpus.csv"),
        include_str!("../../data/suites/extreme.csv"),
        include_str!("../../data/suites/low-clue.csv"),
        include_str!("../../data/suites/many.csv"),
        include_str!("../../data/suites/unsolvable.csv"),
    ];
    let rows = files.iter().flat_map(|file| file.lines().skip(1));
    let lines = rows.map(|row| row.split(',').find(|field| field.len() == 81).unwrap());
    let puzzles: Vec<Grid> =
        lines.chain([UNSOLVABLE, MANY_SOLUTIONS, HARD]).map(|line| line.parse().unwrap()).collect();
    for path in SimdPath::available() {
        let search =
            |puzzle: &Grid| path.search(puzzle, Goal::Uniqueness, &Deadline::never()).unwrap();
        let reports: Vec<Report> = puzzles.iter().map(search).collect();
        let guesses: u64 = reports.iter().filter_map(|report| report.guesses).sum();
        assert_eq!((guesses, digest(&reports)), (11_545, 15_803_685_423_311_298_212), "{path:?}");
    }
}

#[test]
fn every_path_gives_a_batch_the_answers_of_the_portable_one_alone() {
    let (mut puzzles, never) = (mixed_puzzles(), Deadline::never());
    puzzles.extend([UNSOLVABLE, MANY_SOLUTIONS, HARD].map(|line| line.parse().unwrap()));
    let batch: Vec<&Grid> = puzzles.iter().collect();
    let outcomes: Vec<_> = puzzles.iter().map(|puzzle| portable().solve(puzzle, &never)).collect();
    let verdicts: Vec<_> = puzzles.iter().map(|puzzle| portable().check(puzzle, &never)).collect();
    for path in SimdPath::available() {
        assert!(path.solve_batch(&batch, &Deadline::never) == outcomes, "{path:?}");
        assert!(path.check_batch(&batch, &Deadline::never) == verdicts, "{path:?}");
    }
}

#[test]
fn the_paths_run_from_the_default_to_the_portable_one() {
    let names: Vec<_> = SimdPath::available().into_iter().map(SimdPath::instructions).collect();
    assert_eq!(names[0], Simd.instructions());
    if cfg!(target_arch = "aarch64") {
        assert_eq!(names, ["neon", "portable"]);
    } else {
        assert!(["avx512", "avx2", "portable"].ends_with(&names), "{names:?}");
    }
}

#[test]
fn a_batch_of_any_size_gives_the_answers_of_one_puzzle_at_a_time() {
    let puzzles = mixed_puzzles();
    let alone: Vec<_> =
        puzzles.iter().map(|puzzle| Simd.solve(puzzle, &Deadline::never()).unwrap()).collect();
    for size in [1, 2, 7, 8, 9, 15, 16, 17, 100, 257, puzzles.len()] {
        assert_eq!(
            puzzles.chunks(size).flat_map(solve_all).collect::<Vec<_>>(),
            alone,
            "size {size}"
        );
    }
    assert_eq!(check_all([], &Deadline::never()), []);
}

#[test]
fn nasty_inputs_take_few_guesses_under_any_symmetry() {
    let full = corpus()[0].1.to_string();
    let mut rng = seeded(2, 0);
    for (line, verdict) in [
        (UNSOLVABLE, Verdict::Unsolvable),
        (MANY_SOLUTIONS, Verdict::Multiple),
        (CLASHING, Verdict::Unsolvable),
        (&full, Verdict::Unique),
    ] {
        let mut images: Vec<Grid> = vec![line.parse().unwrap()];
        for _ in 0..300 {
            images.push(Transform::random(Shape::CLASSIC, &mut rng).apply(&images[0]));
        }
        for image in &images {
            let report = Simd.search(image, Goal::Uniqueness, &Deadline::never()).unwrap();
            assert_eq!(report.verdict(), verdict, "{image}");
            assert!(report.guesses.unwrap() < 30_000, "{image} took {:?}", report.guesses);
        }
        assert_eq!(check_all(&images, &Deadline::never()), vec![verdict; images.len()]);
    }
}

#[test]
fn any_two_clashing_givens_are_refuted_without_a_guess() {
    let shape = Shape::CLASSIC;
    for (a, b) in shape.cells().flat_map(|a| shape.cells().map(move |b| (a, b))) {
        let mut puzzle = Grid::empty(shape);
        [a, b].into_iter().for_each(|cell| puzzle.set(cell, Digit::from_index(a.index() % 9)));
        if puzzle.validate().is_err() {
            let report = Simd.search(&puzzle, Goal::AnySolution, &Deadline::never()).unwrap();
            assert_eq!((report.outcome, report.guesses), (Outcome::Unsolvable, Some(0)));
        }
    }
}

#[test]
fn a_given_has_an_alternative_exactly_when_it_is_needed() {
    let mut rng = seeded(3, 0);
    for (mut puzzle, solution) in corpus().into_iter().step_by(10) {
        for cell in (0..6).map(|_| Cell::new(rng.random_range(0..81))) {
            puzzle.set(cell, solution.get(cell).unwrap());
        }
        let mut needed = Vec::new();
        for (cell, digit) in puzzle.givens() {
            let mut dug = puzzle.clone();
            dug.clear(cell);
            let expected = Dlx.check(&dug, &Deadline::never()) == Ok(Verdict::Multiple);
            assert_eq!(Simd.has_alternative(&puzzle, cell, digit), Ok(expected));
            assert_eq!(Simd.has_alternative(&dug, cell, digit), Ok(expected));
            needed.push(expected);
        }
        assert!(needed.contains(&true) && needed.contains(&false));
        let questions = puzzle.givens().map(|(cell, digit)| (&puzzle, cell, digit));
        assert_eq!(Simd.have_alternatives(questions), Ok(needed));
    }
}

#[test]
fn a_long_search_stops_at_its_deadline_and_spares_its_neighbours() {
    let flag = CancelFlag::default();
    flag.raise();
    let stubborn: Grid = UNSOLVABLE.parse().unwrap();
    let easy = &corpus()[0].0;
    for deadline in [Deadline::after(Duration::ZERO), Deadline::never().or_when(&flag)] {
        assert_eq!(Simd.solve(&stubborn, &deadline), Ok(Outcome::TimedOut));
        let verdicts = check_all([easy, &stubborn, easy], &deadline);
        assert_eq!(verdicts, [Verdict::Unique, Verdict::TimedOut, Verdict::Unique]);
    }
}

#[test]
fn other_sizes_are_refused_by_name() {
    let small = Grid::empty(Shape::with_side(6).unwrap());
    let error = Simd.solve(&small, &Deadline::never()).unwrap_err();
    assert_eq!(error.to_string(), "`simd` solves only 9×9 puzzles, and this one is 6×6");
    assert_eq!(Simd.check_batch(&[&small], &Deadline::never), [Err(error)]);
    let empty = Grid::empty(Shape::CLASSIC);
    assert!(Simd.has_alternative(&empty, Cell::new(81), Digit::from_index(0)).is_err());
    assert!(Simd.has_alternative(&empty, Cell::new(0), Digit::from_index(9)).is_err());
}

/// Few givens placed at random often hide a contradiction that plain search is slow to meet.
#[test]
fn sparse_random_boards_take_few_guesses() {
    let mut rng = seeded(4, 0);
    for clues in (10..24).cycle().take(20_000) {
        let mut puzzle = Grid::empty(Shape::CLASSIC);
        while puzzle.clues() < clues {
            let cell = Cell::new(rng.random_range(0..81));
            puzzle.set(cell, Digit::from_index(rng.random_range(0..9)));
            if puzzle.validate().is_err() {
                puzzle.clear(cell);
            }
        }
        let report = Simd.search(&puzzle, Goal::Uniqueness, &Deadline::never()).unwrap();
        assert!(report.guesses.unwrap() < 200_000, "{puzzle} took {:?}", report.guesses);
        if let Outcome::Solved(answer) = report.outcome {
            assert_eq!(answer.solves(&puzzle), Ok(()));
        }
    }
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn the_published_corpora_get_their_known_verdicts() {
    let folder = std::env::var("SUDOKU_LAB_DATA").expect("SUDOKU_LAB_DATA names the data folder");
    let mut rng = seeded(5, 0);
    for (name, size, verdict) in [
        ("17-clue", 49_158, Verdict::Unique),
        ("top1465", 1_465, Verdict::Unique),
        ("hardest-11plus", 48_766, Verdict::Unique),
        ("hardest-1106", 375, Verdict::Unique),
        ("multiple-solutions", 10_000, Verdict::Multiple),
    ] {
        let text = std::fs::read_to_string(format!("{folder}/corpora/{name}.txt")).unwrap();
        let puzzles = text.lines().filter_map(|line| line.trim().parse::<Grid>().ok());
        let images =
            puzzles.map(|puzzle| Transform::random(Shape::CLASSIC, &mut rng).apply(&puzzle));
        let puzzles: Vec<Grid> = images.collect();
        assert!(check_all(&puzzles, &Deadline::never()) == vec![verdict; size], "{name}");
        let outcomes = solve_all(&puzzles);
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            assert!(
                matches!(outcome, Outcome::Solved(answer) if answer.solves(puzzle).is_ok()),
                "{puzzle}"
            );
        }
    }
}
