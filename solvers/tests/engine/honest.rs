//! Engines that keep to the protocol: a script, the Python example and Prolog.

use std::thread;
use std::time::Duration;

use sudoku_solvers::generate::random_grid;
use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::{Dlx, Engine, Goal, Outcome, Solver, registry};
use sudoku_solvers::{Deadline, Grid, Shape};

use crate::harness::*;

/// Checks `solver` on corpus puzzles, an empty grid and two kinds of unsolvable grid.
fn assert_solves_classics(solver: &dyn Solver) {
    let lines = include_str!("../../../data/corpus.csv").lines().skip(1).step_by(100);
    let mut puzzles: Vec<Grid> = lines.map(|line| grid(line.split(',').nth(1).unwrap())).collect();
    puzzles.extend(["", "11", "12345678.........9"].map(|start| grid(&format!("{start:.<81}"))));
    puzzles.iter().for_each(|puzzle| assert_answers(solver, puzzle));
}

fn assert_answers(solver: &dyn Solver, puzzle: &Grid) {
    solver.prepare().unwrap();
    let report = solver.search(puzzle, Goal::AnySolution, &generous()).unwrap();
    match report.outcome {
        Outcome::Solved(answer) => assert_eq!(answer.solves(puzzle), Ok(()), "{puzzle:?}"),
        other => assert_eq!(Ok(other), Dlx.solve(puzzle, &generous()), "{puzzle:?}"),
    }
    assert!(report.own_time.is_some_and(|time| !time.is_zero()), "{puzzle:?}");
}

#[test]
fn one_process_serves_every_puzzle_and_may_chatter_on_stderr() {
    let script = Script::trapped("head -c 300000 /dev/zero >&2; echo unsolvable 1234");
    for _ in 0..10 {
        script.assert_sound();
        let report = script.engine.search(&grid(TRAP), Goal::AnySolution, &generous()).unwrap();
        assert_eq!(report.outcome, Outcome::Unsolvable);
        assert_eq!(report.own_time, Some(Duration::from_nanos(1234)));
    }
    assert_eq!(script.pids().len(), 1);
}

#[test]
fn the_overhead_leaves_out_the_engines_own_time() {
    let overhead = |body: &str| Script::new(body).engine.overhead();
    let answering = |line: &str| format!("while read -r puzzle; do echo {line}; done");
    assert!(overhead(&answering("unsolvable")).unwrap() > Duration::ZERO);
    assert_eq!(overhead(&answering("unsolvable 999000000000")), Some(Duration::ZERO));
    assert_eq!(overhead("exit"), None);
    assert_eq!(Dlx.overhead(), None);
}

#[test]
fn a_caller_is_not_held_up_by_another() {
    let script = Script::trapped(
        r#"echo $$ >>"$PIDS"; until [ -e "$PIDS.go" ]; do sleep 0.05; done; echo unsolvable"#,
    );
    thread::scope(|scope| {
        let slow = scope.spawn(|| script.solve(TRAP, &generous()));
        eventually("the first process is busy", || script.pids().len() == 2);
        script.assert_sound();
        std::fs::write(script.folder.path().join("pids.go"), "").unwrap();
        assert_eq!(slow.join().unwrap(), Ok(Outcome::Unsolvable));
    });
}

#[test]
fn the_python_example_solves() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/example_engine.py");
    let engine = Engine::start(&format!("python3 '{path}'")).unwrap();
    assert_solves_classics(&engine);
    assert!(
        engine
            .solve(&grid(EASY), &generous())
            .unwrap_err()
            .to_string()
            .contains("9x9 puzzles only")
    );
}

#[test]
fn prolog_solves_every_shape_and_recovers_from_a_time_out() {
    let prolog = (registry::find("prolog").unwrap().build)(1).unwrap();
    assert_solves_classics(prolog.as_ref());

    let vast = Grid::empty(Shape::with_side(25).unwrap());
    let soon = Deadline::after(Duration::from_millis(20));
    assert_eq!(prolog.solve(&vast, &soon), Ok(Outcome::TimedOut));

    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (3, 4), (2, 6), (4, 4), (4, 6), (5, 5)] {
        let shape = Shape::new(rows, columns).unwrap();
        let mut puzzle = random_grid(shape, &mut seeded(1, 0), &generous()).unwrap();
        shape.cells().step_by(7).for_each(|cell| puzzle.clear(cell));
        assert_answers(prolog.as_ref(), &puzzle);
    }
    let refusal = prolog.check(&grid(EASY), &generous()).unwrap_err().to_string();
    assert!(refusal.contains("cannot tell whether there is another"), "{refusal}");
}
