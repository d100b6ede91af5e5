//! Every solver and counter agrees with brute force and the evaluator.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{LazyLock, Mutex};

use strum::VariantArray;
use sudoku_solvers::count::{Method, Options, count};
use sudoku_solvers::solve::trace::Event;
use sudoku_solvers::solve::{
    Csp, Fastest, Goal, Outcome, Propagation, Report, Solver, ThreadedFastest, Verdict, registry,
};
use sudoku_solvers::variant::{Constraint, ConstraintKind};
use sudoku_solvers::{CancelFlag, Deadline, Expired, Grid, Puzzle};

use crate::parse_puzzle;
use crate::random::{Case, generate_case, generate_killer};

pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| (0..1200).map(generate_case).collect());

fn assert_report_matches(name: &str, report: &Report, Case { puzzle, solutions }: &Case) {
    let expected =
        [Verdict::Unsolvable, Verdict::Unique, Verdict::Multiple][solutions.len().min(2)];
    assert_eq!(report.verdict(), expected, "{name}: {puzzle}");
    if let Outcome::Solved(solution) = &report.outcome {
        assert!(solutions.contains(solution), "{name}: {puzzle}");
    }
}

#[test]
fn the_cases_have_each_constraint_with_no_solution_and_with_some() {
    let list_kinds = |case: &Case| {
        let count = case.solutions.len().min(2);
        Vec::from_iter(case.puzzle.constraints().iter().map(|it| (it.kind(), count)))
    };
    let covered = BTreeSet::from_iter(CASES.iter().flat_map(list_kinds));
    for &kind in ConstraintKind::VARIANTS {
        assert!(covered.contains(&(kind, 0)), "{kind}");
        assert!(covered.contains(&(kind, 1)) || covered.contains(&(kind, 2)), "{kind}");
    }
    for count in 0..=2 {
        assert!(CASES.iter().filter(|case| case.solutions.len().min(2) == count).count() > 50);
    }
}

#[test]
fn each_solver_agrees_with_brute_force_or_names_the_constraint() {
    for entry in registry::ALL.iter().chain(&registry::settings()[..1]) {
        let Ok(solver) = (entry.build)(2) else { continue };
        assert_eq!(entry.features, solver.supported_features(), "{}", entry.name);
        let case_count = if entry.name == "ilp" { 300 } else { CASES.len() };
        for case in CASES[..case_count].iter().filter(|case| case.puzzle.is_variant()) {
            let result = solver.search(&case.puzzle, Goal::Uniqueness, &Deadline::never());
            match entry.check_support(&case.puzzle) {
                Ok(()) => assert_report_matches(entry.name, &result.unwrap(), case),
                Err(unsupported) => assert_eq!(
                    result.unwrap_err().to_string(),
                    format!("this solver does not take {}", unsupported.0)
                ),
            }
        }
    }
}

#[test]
fn the_default_solvers_agree_with_brute_force() {
    for case in CASES.iter() {
        for solver in [&Fastest as &dyn Solver, &ThreadedFastest::new(2)] {
            let report = solver.search(&case.puzzle, Goal::Uniqueness, &Deadline::never());
            assert_report_matches("fastest", &report.unwrap(), case);
        }
    }
}

#[test]
fn each_counter_finds_exactly_the_solutions() {
    let never = Deadline::never();
    for Case { puzzle, solutions } in CASES.iter() {
        for method in [Method::Auto, Method::Sequential, Method::Parallel] {
            for limit in [None, Some(0), Some(1), Some(2), Some(5)] {
                let expected = limit.unwrap_or(u64::MAX).min(solutions.len() as u64);
                let actual =
                    count(puzzle, method, &Options { limit, ..Options::default() }, &never);
                assert_eq!(actual, Ok(expected.into()), "{method:?} {limit:?} {puzzle}");
            }
            let visited = Mutex::new(Vec::new());
            let visit = |grid: &Grid| {
                visited.lock().unwrap().push(grid.clone());
                ControlFlow::Continue(())
            };
            method.for_each(puzzle, &Options::default(), &never, visit).unwrap();
            let mut visited = visited.into_inner().unwrap();
            visited.sort();
            assert_eq!(&visited, solutions, "{method:?} {puzzle}");
        }
        if solutions.len() < 50 {
            let mut listed = Vec::from_iter(puzzle.solutions());
            listed.sort();
            assert_eq!(&listed, solutions, "{puzzle}");
        }
    }
}

#[test]
fn a_trace_has_the_solutions_and_the_result_of_the_search() {
    for name in ["backtracking", "mrv", "propagation"] {
        let solver = (registry::find(name).unwrap().build)(1).unwrap();
        for case in &CASES[..300] {
            let mut solution_count = 0;
            let report =
                solver.trace(&case.puzzle, Goal::Uniqueness, &Deadline::never(), &mut |it| {
                    solution_count += usize::from(it.event == Event::Solution);
                });
            assert_report_matches(name, &report.unwrap(), case);
            assert_eq!(solution_count, case.solutions.len().min(2), "{name}: {}", case.puzzle);
        }
    }
}

/// Only cages that cover the grid give implied sums.
#[test]
fn implied_sums_keep_the_solutions_of_a_killer() {
    let never = Deadline::never();
    for (side, max_cage_size) in [(4, 4), (5, 4), (6, 4), (9, 3), (12, 2), (16, 2)] {
        for seed in 0..if side < 9 { 40 } else { 3 } {
            let (puzzle, planted) = generate_killer(side, max_cage_size, seed);
            let solutions = Vec::from_iter(puzzle.solutions().take(200));
            assert!(solutions.len() == 200 || solutions.contains(&planted), "{puzzle}");
            assert!(solutions.iter().all(|grid| puzzle.check_solution(grid).is_ok()), "{puzzle}");
            if side < 9 {
                assert_eq!(Csp.check(&puzzle, &never), Propagation.check(&puzzle, &never));
            }
        }
    }
}

#[test]
fn a_sandwich_of_a_large_grid_keeps_its_solution() {
    let (killer, planted) = generate_killer(12, 2, 0);
    let inner = planted.values()[..12].split(|value| [1, 12].contains(value)).nth(1).unwrap();
    let sum: i32 = inner.iter().copied().map(i32::from).sum();
    let add_sandwich = |sum| parse_puzzle(&format!("{killer}.Sandwich~{sum}~R1"));
    let puzzle = add_sandwich(sum);
    assert!(puzzle.solutions().any(|grid| grid == planted));
    let other = add_sandwich(sum + 1);
    assert!(other.solve().is_none_or(|grid| other.check_solution(&grid).is_ok()));
}

#[test]
fn an_impossible_constraint_is_unsolvable() {
    for constraint in [
        "Cage~99999999999~R1C1~R1C2",
        "Cage~-99999999999~R1C1~R1C2",
        "Cage~2~R1C1~R3C3",
        "Sum~-2147483648_=_-100_100~R1C1~R3C3",
        "Sum~1_=_0~R1C1",
        "Sum~21_=_2_2_2_2~R1C1~R2C3~R3C2~R4C4",
        "Sandwich~2147483647~R1",
        "Sandwich~-1~C1",
        "LittleKiller~0~R1C1",
        "Whisper~2147483647~R1C1~R1C2",
        "Thermo~R1C1~R1C1",
        "Pair~~R1C1~R1C2",
        "AllDifferent~R1C1~R1C2~R2C3~R3C4~R4C4",
    ] {
        let puzzle = parse_puzzle(&format!(".Shape~4x4.{constraint}"));
        let entries = registry::ALL.iter().filter(|entry| entry.check_support(&puzzle).is_ok());
        for solver in entries.filter_map(|entry| (entry.build)(1).ok()) {
            assert_eq!(
                solver.check(&puzzle, &Deadline::never()),
                Ok(Verdict::Unsolvable),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn a_passed_deadline_stops_a_search_and_a_count() {
    let flag = CancelFlag::default();
    flag.raise();
    let (puzzle, deadline) = (parse_puzzle(".AntiKnight"), Deadline::never().or_when(&flag));
    assert_eq!(Csp.check(&puzzle, &deadline), Ok(Verdict::TimedOut));
    for method in [Method::Auto, Method::Sequential, Method::Parallel] {
        assert_eq!(count(&puzzle, method, &Options::default(), &deadline), Err(Expired.into()));
    }
}

#[test]
fn latin_squares_have_their_known_counts() {
    let without_boxes =
        |puzzle: Puzzle| puzzle.with_constraints(vec![Constraint::NoBoxes]).unwrap();
    assert_eq!(without_boxes(parse_puzzle(".Shape~4x4")).count_solutions(), 576u32.into());
    assert_eq!(parse_puzzle(".Shape~5x5").count_solutions(), 161_280u32.into());
}
