//! The sequential solvers and the enumerators, against one another and against brute force.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_solvers::count::{CellOrder, Cutoff, Method, Options, count};
use sudoku_solvers::generate::{Generator, Request};
use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::registry::{self, Family};
use sudoku_solvers::solve::{Annealing, Goal, Outcome, Solver, Verdict};
use sudoku_solvers::{CancelFlag, Cell, Deadline, Digit, Grid, Shape, Transform};

/// It has no solution, and a search that branches only on cells takes minutes or more to show that.
const ENDLESS: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

/// The sequential solvers that this build has and that take `shape`.
fn solvers(shape: Shape) -> Vec<(&'static str, Box<dyn Solver>)> {
    let entries = registry::ALL.iter().chain(registry::settings());
    let entries = entries.filter(|entry| entry.family != Family::Parallel);
    let entries = entries.filter(|entry| match entry.name {
        "ilp" => cfg!(feature = "ilp"),
        "sat" => cfg!(feature = "sat"),
        _ => (entry.takes)(shape),
    });
    entries.map(|entry| (entry.name, (entry.build)(1).unwrap())).collect()
}

/// Counts up to `limit` solutions, knowing nothing but the rules.
fn brute_force(grid: &Grid, limit: u128) -> u128 {
    let fillings = |cell: Cell| -> Vec<Grid> {
        let with = |digit| {
            let mut next = grid.clone();
            next.set(cell, digit);
            next
        };
        grid.shape().digits().iter().map(with).filter(|next| next.validate().is_ok()).collect()
    };
    match grid.empty_cells().map(fillings).min_by_key(Vec::len) {
        None => grid.validate().is_ok().into(),
        Some(options) => options.iter().fold(0, |found, next| {
            if found < limit { found + brute_force(next, limit - found) } else { found }
        }),
    }
}

/// A proper puzzle, the same with a clue taken away, and the same with a wrong digit written in.
fn three_kinds(shape: Shape, seed: u64) -> [(Grid, Verdict); 3] {
    let generator = Generator::new(&Request { shape, ..Request::default() }).unwrap();
    let made = generator.puzzles(seed, 1, Deadline::never).next().unwrap().unwrap();
    let mut rng = seeded(seed, u64::MAX);
    let [mut clues, mut blanks]: [Vec<Cell>; 2] =
        [made.puzzle.givens().map(|(cell, _)| cell).collect(), made.puzzle.empty_cells().collect()];
    clues.shuffle(&mut rng);
    blanks.shuffle(&mut rng);

    let mut looser = made.puzzle.clone();
    looser.clear(clues[0]);
    let spoil = |cell: Cell, shift: usize| {
        let mut spoilt = made.puzzle.clone();
        let right = made.solution.get(cell).unwrap().index();
        spoilt.set(cell, Digit::from_index((right + shift) % shape.side()));
        spoilt
    };
    // Mostly a wrong digit that clashes with no given, so that it takes a search to see.
    let may_clash = rng.random_ratio(1, 5);
    let mut spoilt = blanks
        .iter()
        .flat_map(|&cell| (1..shape.side()).map(move |shift| (cell, shift)))
        .map(|(cell, shift)| spoil(cell, shift));
    let spoilt = spoilt.find(|grid| may_clash || grid.validate().is_ok()).unwrap();
    [
        (made.puzzle.clone(), Verdict::Unique),
        (looser, Verdict::Multiple),
        (spoilt, Verdict::Unsolvable),
    ]
}

fn shapes() -> impl Strategy<Value = Shape> {
    let boxes = prop::sample::select(&[(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3)][..]);
    boxes.prop_map(|(rows, columns)| Shape::new(rows, columns).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn all_solvers_agree_on_unique_multiple_and_unsolvable_grids(shape in shapes(), seed: u64) {
        for (puzzle, verdict) in three_kinds(shape, seed) {
            let by_count = [Verdict::Unsolvable, Verdict::Unique, Verdict::Multiple];
            prop_assert_eq!(by_count[brute_force(&puzzle, 2) as usize], verdict);
            for (name, solver) in solvers(shape) {
                let checked = solver.check(&puzzle, &Deadline::never());
                if name != "annealing" {
                    prop_assert_eq!(checked, Ok(verdict), "{}", name);
                } else {
                    prop_assert!(checked.unwrap_err().to_string().contains("cannot prove"));
                    if verdict == Verdict::Unsolvable && puzzle.validate().is_ok() {
                        let soon = Deadline::after(Duration::from_millis(2));
                        prop_assert_eq!(solver.solve(&puzzle, &soon), Ok(Outcome::TimedOut));
                        continue;
                    }
                }
                match solver.solve(&puzzle, &Deadline::never()).unwrap() {
                    Outcome::Solved(answer) => prop_assert_eq!(answer.solves(&puzzle), Ok(())),
                    other => prop_assert_eq!((other, verdict), (Outcome::Unsolvable, Verdict::Unsolvable)),
                }
            }
        }
    }

    #[test]
    fn both_enumerators_equal_brute_force_under_every_setting(shape in shapes(), seed: u64, size in 0..40_u32) {
        let [_, (board, _), _] = three_kinds(shape, seed);
        let expected = brute_force(&board, 500);
        let board = Transform::random(shape, &mut seeded(seed, 0)).apply(&board);
        for method in [Method::Sequential, Method::Parallel] {
            for order in [CellOrder::FewestCandidates, CellOrder::FirstEmpty] {
                for cutoff in [Cutoff::SearchSpace(size), Cutoff::EmptyCells(size + 10)] {
                    let options = Options { order, cutoff, limit: Some(500) };
                    prop_assert_eq!(count(&board, method, &options, &Deadline::never()), Ok(expected.into()));
                }
            }
        }
    }
}

#[test]
fn a_forced_move_is_no_guess_and_a_free_choice_is_one() {
    for (puzzle, guesses) in [(".23.341221434.2.", 0), (".2.4.4.221434321", 1)] {
        let puzzle: Grid = puzzle.parse().unwrap();
        for name in ["mrv", "propagation", "dlx"] {
            let solver = (registry::find(name).unwrap().build)(1).unwrap();
            let report = solver.search(&puzzle, Goal::AnySolution, &Deadline::never()).unwrap();
            assert_eq!(report.guesses, Some(guesses), "{name} on {puzzle}");
        }
    }
}

#[test]
fn inputs_that_have_fooled_others_get_the_right_verdict() {
    for (puzzle, verdict) in [
        (ENDLESS, Verdict::Unsolvable),
        (
            ".....6....59.....82....8....45........3........6..3.54...325..6..................",
            Verdict::Multiple,
        ),
        (
            ".........7.6.....6..........7..7...38.......523..9..7..5.7.....3.....7....7..9...",
            Verdict::Unsolvable,
        ),
        (
            "123456789456789123789123456231564897564897231897231564312645978645978312978312645",
            Verdict::Unique,
        ),
    ] {
        for (name, solver) in solvers(Shape::CLASSIC) {
            let branches_on_cells = ["backtracking", "mrv", "propagation"].contains(&name)
                || (name.contains('+') && !name.ends_with("fewest-options"));
            let gets_lost = puzzle == ENDLESS && branches_on_cells;
            if registry::find(name).unwrap().can_check && !gets_lost {
                let found = solver.check(
                    &puzzle.parse::<Grid>().unwrap(),
                    &Deadline::after(Duration::from_secs(120)),
                );
                assert_eq!(found, Ok(verdict), "{name} on {puzzle}");
            }
        }
    }
}

#[test]
fn a_deadline_that_has_passed_is_not_mistaken_for_no_solution() {
    let hard = "1..2....3.4.....5...3..67....2.....8.3..7..4.9.....1....84..6...5.....2.6....3..9";
    let vast = ".".repeat(625);
    let cases =
        [("backtracking", ENDLESS), ("mrv", ENDLESS), ("propagation", ENDLESS), ("dlx", &vast[..])];
    for (name, puzzle) in cases.into_iter().chain(cfg!(feature = "ilp").then_some(("ilp", hard))) {
        let solver = (registry::find(name).unwrap().build)(1).unwrap();
        let deadline = Deadline::after(Duration::from_micros(if name == "ilp" { 3000 } else { 0 }));
        assert_eq!(
            solver.check(&puzzle.parse::<Grid>().unwrap(), &deadline),
            Ok(Verdict::TimedOut),
            "{name}"
        );
    }
}

#[test]
fn the_solvers_with_a_loop_of_their_own_stop_at_a_cancellation() {
    let (vast, cancel) = (Grid::empty(Shape::with_side(25).unwrap()), CancelFlag::default());
    cancel.raise();
    let has_own_loop = |name| ["ilp", "sat", "annealing", "learning", "portfolio"].contains(&name);
    for (name, solver) in solvers(vast.shape()).into_iter().filter(|&(name, _)| has_own_loop(name))
    {
        let outcome = solver.solve(&vast, &Deadline::never().or_when(&cancel));
        assert_eq!(outcome, Ok(Outcome::TimedOut), "{name}");
    }
}

#[test]
fn annealing_repeats_its_moves_under_the_same_seed_only() {
    let empty = Grid::empty(Shape::CLASSIC);
    let run = |seed| {
        let report = Annealing { seed }.search(&empty, Goal::AnySolution, &Deadline::never());
        report.map(|report| (report.outcome, report.nodes)).unwrap()
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1).0, run(2).0);
}

#[test]
fn annealing_with_no_time_limit_says_that_it_gave_up() {
    let unsolvable: Grid = "12....3....4....".parse().unwrap();
    assert_eq!(Annealing::default().solve(&unsolvable, &Deadline::never()), Ok(Outcome::GaveUp));
}

#[test]
fn every_solver_that_counts_guesses_needs_one_to_choose_among_solutions() {
    let rows = include_str!("../../data/suites/many.csv").lines().skip(1).take(10);
    for puzzle in rows.map(|row| row[..81].parse::<Grid>().unwrap()) {
        for (name, solver) in solvers(Shape::CLASSIC) {
            let report = solver.search(&puzzle, Goal::AnySolution, &Deadline::never()).unwrap();
            assert_ne!(report.guesses, Some(0), "{name} on {puzzle}");
        }
    }
}

#[test]
#[cfg(feature = "ilp")]
fn ilp_reports_no_nodes_for_singles_and_some_for_a_hard_puzzle() {
    // "Easter Monster", one of the hardest known.
    let hard = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    let nodes = |puzzle: &str| {
        let (solver, puzzle) = (sudoku_solvers::solve::Ilp, puzzle.parse::<Grid>().unwrap());
        solver.search(&puzzle, Goal::AnySolution, &Deadline::never()).unwrap().nodes.unwrap()
    };
    assert_eq!(nodes(".23.341221434.2."), 0);
    assert!(nodes(hard) > 0);
}

#[test]
#[cfg(feature = "sat")]
fn the_version_of_cadical_is_three_numbers() {
    let version = sudoku_solvers::solve::cadical_version();
    let parts: Result<Vec<u32>, _> = version.split('.').map(str::parse).collect();
    assert_eq!(parts.map(|parts| parts.len()), Ok(3), "{version}");
}
