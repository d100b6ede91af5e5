//! Puzzles with pencil marks, through each command.

use sudoku_solvers::Puzzle;

use crate::harness::{corpus, finish, piped};
use crate::runs::Scratch;

/// No cell is given, and the marks leave one solution.
const MARKS: &str = include_str!("../../solvers/tests/marks.txt");

fn solution() -> String {
    MARKS.trim().parse::<Puzzle>().unwrap().solve().unwrap().to_string()
}

#[test]
fn marks_and_ordinary_puzzles_are_answered_in_order() {
    let ((puzzle, solved), marks) = (corpus(1)[0], MARKS.trim());
    let file = format!("{puzzle}\n{marks}\n{puzzle}\n");
    for flags in ["", "--threads 1", "--solver dlx"] {
        assert_eq!(
            piped(&format!("solve {flags}"), &file).exits(0).lines(),
            [solved, &solution(), solved]
        );
        assert_eq!(piped(&format!("check {flags}"), &file).exits(0).lines(), ["unique"; 3]);
    }
    assert_eq!(piped("count", &file).exits(0).lines(), ["1"; 3]);
    assert_eq!(piped("count --print", marks).exits(0).lines(), [&solution(), "1"]);
    for verb in ["solve", "check", "count"] {
        let ran = piped(&format!("{verb} --format csv"), marks).exits(0);
        assert!(ran.lines()[1].starts_with(&format!("{marks},")), "{verb}");
    }
}

#[test]
fn a_shuffled_copy_keeps_its_marks_in_every_format() {
    for format in ["plain", "grid", "csv", "json"] {
        let copies =
            piped(&format!("shuffle --seed 1 --copies 2 --format {format}"), MARKS).exits(0);
        assert!(!copies.out.contains(MARKS.trim()));
        assert_eq!(piped("check", &copies.out).exits(0).lines(), ["unique"; 2], "{format}");
    }
    let copies = piped("shuffle --seed 1 --format csv", MARKS).exits(0);
    assert!(piped("grade", &copies.out).exits(0).out.contains("puzzles right: 1 of 1"));
}

#[test]
fn a_full_grid_that_breaks_the_marks_is_graded_wrong() {
    let file = format!("puzzle,solution\n{},{}\n", MARKS.trim(), corpus(1)[0].1);
    assert!(piped("grade", file).exits(1).out.contains("eliminated candidate"));
}

#[test]
fn whatever_cannot_honour_marks_refuses_them_by_name() {
    assert_eq!(piped("canon", MARKS).exits(2).tells("pencil marks").out, "");
    assert_eq!(
        piped("count --method bands", MARKS).exits(1).tells("pencil marks").lines(),
        ["error"]
    );
    let lab = Scratch::new();
    lab.write("marks.txt", MARKS);
    lab.run("bench --study solvers --data marks.txt").exits(2).tells("pencil marks");
}

#[test]
fn a_suite_keeps_its_marks_in_the_results() {
    let lab = Scratch::new();
    lab.write("marks.txt", MARKS);
    let suite = "--suite marks=marks.txt --only-suites marks --repeats 1 --timeout 1min";
    lab.run(&format!("bench --study suites --solvers dlx,simd {suite}")).exits(0);
    let rows = lab.columns("results/suites.csv", "solver,status,puzzle");
    assert_eq!(rows, ["dlx", "simd"].map(|solver| format!("{solver},solved,{}", MARKS.trim())));
    assert_eq!(lab.columns("results/suite_puzzles.csv", "solution")[0].trim(), solution());
    assert!(!lab.read("results/report.html").contains("27×27"));
}

#[test]
fn an_engine_is_not_given_a_puzzle_with_marks() {
    let lab = Scratch::new();
    lab.write("marks.txt", MARKS);
    lab.write("engine.py", include_str!("../../scripts/example_engine.py"));
    let suite = "--suite marks=marks.txt --only-suites marks --repeats 1";
    let mut bench = lab.command(&format!("bench --study suites --solvers simd {suite}"));
    let ran = finish(
        bench.args(["--engine", "mine=python3 engine.py", "--batch-engine", "whole=cat"]),
        "",
    );
    ran.exits(0).tells("leaving out mine, the batches on the pencil marks of the suite marks");
    assert_eq!(lab.columns("results/suites.csv", "solver"), ["simd"]);
}
