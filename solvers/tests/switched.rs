//! The search with switches, against the classic solvers and against itself.

use std::time::Duration;

use sudoku_solvers::solve::Branching::{FewestCandidates, FewestOptions, First};
use sudoku_solvers::solve::Inference::{HiddenSingles, NakedSingles, Peers, Probing};
use sudoku_solvers::solve::{
    Backtracking, Branching, Dlx, Goal, Inference, Outcome, Propagation, Report, Solver, Switched,
    registry,
};
use sudoku_solvers::{Deadline, Grid, Shape};

const EXTREME: &str = include_str!("../../data/suites/extreme.csv");
const LARGE: &str = include_str!("../../data/suites/large-16.csv");

fn puzzles(suite: &str, count: usize) -> Vec<Grid> {
    let rows = suite.lines().skip(1).take(count);
    rows.map(|row| row.split(',').next().unwrap().parse().unwrap()).collect()
}

/// Puzzles with one solution, many and none, and empty grids with square and oblong boxes.
fn all_kinds() -> Vec<Grid> {
    let many = include_str!("../../data/suites/many.csv");
    let unsolvable = include_str!("../../data/suites/unsolvable.csv");
    let empty = [(2, 2), (2, 3), (3, 2), (3, 3)]
        .map(|(rows, columns)| Grid::empty(Shape::new(rows, columns).unwrap()));
    [puzzles(EXTREME, 20), puzzles(many, 10), puzzles(unsolvable, 10), empty.to_vec()].concat()
}

fn search(solver: &dyn Solver, puzzle: &Grid, goal: Goal) -> Report {
    Report { setup: None, ..solver.search(puzzle, goal, &Deadline::never()).unwrap() }
}

#[test]
fn a_setting_makes_the_guesses_of_the_classic_solver_with_its_algorithm() {
    let twins: [(&dyn Solver, Inference, Branching, bool); 6] = [
        (&Backtracking, Peers, First, true),
        (&Switched::new(Peers, FewestCandidates), NakedSingles, FewestCandidates, false),
        (&Propagation, HiddenSingles, FewestCandidates, true),
        (&Dlx, Peers, FewestOptions, false),
        (&Dlx, NakedSingles, FewestOptions, false),
        (&Dlx, HiddenSingles, FewestOptions, false),
    ];
    for (classic, inference, branching, has_same_nodes) in twins {
        let setting = Switched::new(inference, branching);
        for puzzle in all_kinds() {
            for goal in [Goal::AnySolution, Goal::Uniqueness] {
                let (ours, theirs) =
                    (search(&setting, &puzzle, goal), search(classic, &puzzle, goal));
                let nodes = if has_same_nodes { theirs.nodes } else { ours.nodes };
                assert_eq!(ours, Report { nodes, ..theirs }, "{} on {puzzle}", setting.name());
            }
        }
    }
}

#[test]
fn each_level_of_inference_saves_guesses() {
    let guesses = Inference::ALL.map(|inference| {
        let solver = Switched::new(inference, First);
        let guesses = |puzzle| search(&solver, puzzle, Goal::Uniqueness).guesses.unwrap();
        puzzles(EXTREME, 10).iter().map(guesses).sum::<u64>()
    });
    assert!(guesses.is_sorted_by(|weaker, stronger| weaker > stronger), "{guesses:?}");
}

#[test]
fn every_setting_gives_up_at_the_same_point_each_time() {
    let puzzle = &puzzles(LARGE, 1)[0];
    for setting in Switched::all() {
        let after = |work| search(&setting.giving_up_after(work), puzzle, Goal::Uniqueness);
        assert_eq!(after(20_000).outcome, Outcome::GaveUp, "{}", setting.name());
        assert_eq!(after(300_000), after(300_000));
    }
    let plain = |work| Switched::new(Peers, First).giving_up_after(work);
    let guesses = |work| search(&plain(work), puzzle, Goal::AnySolution).guesses.unwrap();
    assert!(guesses(1_000_000) > 5 * guesses(100_000));
}

#[test]
fn probing_sees_the_deadline_before_its_first_node() {
    let vast = Grid::empty(Shape::with_side(25).unwrap());
    let solver = Switched::new(Probing, First).giving_up_after(1_000_000);
    assert_eq!(solver.solve(&vast, &Deadline::after(Duration::ZERO)), Ok(Outcome::TimedOut));
}

#[test]
fn the_registry_builds_each_setting_by_its_name() {
    let puzzle = &puzzles(EXTREME, 1)[0];
    for setting in Switched::all() {
        let (inference, branching) = setting.name().split_once('+').unwrap();
        assert_eq!(Switched::new(inference.parse().unwrap(), branching.parse().unwrap()), setting);
        let built = (registry::find(setting.name()).unwrap().build)(1).unwrap();
        let [built, setting] =
            [&*built, &setting].map(|solver| search(solver, puzzle, Goal::Uniqueness));
        assert_eq!(built, setting);
    }
    let error = registry::find("pairs+last").unwrap_err().to_string();
    assert!(error.contains("INFERENCE+BRANCHING") && error.contains("fewest-options"), "{error}");
}
