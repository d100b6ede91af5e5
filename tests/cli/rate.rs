//! `rate`, and `completions`.

use sudoku_solvers::{Digit, Puzzle, Shape};

use crate::harness::{CORPUS, corpus, piped, run_in};

const VERY_HARD: &str =
    "1..2....3.4.....5...3..67....2.....8.3..7..4.9.....1....84..6...5.....2.6....3..9";

#[test]
fn ratings_come_in_input_order() {
    let puzzles: Vec<&str> = corpus(60).into_iter().map(|(puzzle, _)| puzzle).collect();
    let ran = piped("rate", puzzles.join("\n")).exits(0);
    let ers = ran.out.lines().map(|line| line.split('/').next());
    assert!(ers.eq(CORPUS.lines().skip(1).take(60).map(|row| row.rsplit(',').next())));
}

#[test]
fn csv_adds_the_technique_and_the_tier() {
    assert_eq!(piped("rate", VERY_HARD).exits(0).out, "9.7/9.7/9.4\n");
    let ran = piped("rate --format csv", VERY_HARD).exits(0);
    assert_eq!(ran.lines()[0], "puzzle,status,er,ep,ed,technique,tier,at_least");
    assert!(ran.lines()[1].starts_with(&format!("{VERY_HARD},rated,9.7,9.7,9.4,Dynamic")));
    assert!(ran.lines()[1].ends_with(",expert,"));
}

#[test]
fn explain_lists_each_step_after_the_rating() {
    let solution = corpus(1)[0].1;
    let ran = piped("rate --explain", format!(".{}", &solution[1..])).exits(0);
    let [rating, step] = ran.lines()[..] else { panic!("{}", ran.out) };
    assert_eq!(rating, "1.0/1.0/1.0");
    assert!(step.starts_with("   1. 1.0 Hidden Single") && step.contains("r1c1"), "{step}");
}

#[test]
fn a_puzzle_without_a_rating_gets_a_word_and_not_a_number() {
    let unsolvable =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let ran = piped("rate", [&".".repeat(81), unsolvable].join("\n")).exits(1);
    assert_eq!(ran.lines(), ["multiple", "unsolvable"]);
    let ran = piped("rate", "1.....2..3.....4").exits(1).tells("only 9×9 puzzles have a rating");
    assert_eq!(ran.lines(), ["error"]);
}

#[test]
fn a_time_out_gives_the_lower_bound_reached() {
    let ran = piped("rate --timeout 1ms --format json", VERY_HARD).exits(1);
    let answer: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&answer["status"], &answer["er"]), (&"timeout".into(), &().into()));
    assert!(answer["at_least"].as_f64().unwrap() <= 9.7);
    piped("rate --timeout 1ms", VERY_HARD).exits(1).tells("timed out; the rating is at least");
}

#[test]
fn the_rating_and_the_steps_start_from_the_marks() {
    let (puzzle, solution) = corpus(4)[3];
    let (mut position, solution) =
        (Puzzle::from(puzzle.parse::<sudoku_solvers::Grid>().unwrap()), solution.as_bytes());
    // Every 1 has only its right place left.
    for cell in Shape::CLASSIC.cells().filter(|cell| solution[cell.index()] != b'1') {
        position.eliminate(cell, Digit::new(1).unwrap());
    }
    let marks = position.to_string();
    let explained = piped("rate --explain", &marks).exits(0);
    assert!(!explained.out.contains("remove 1 "), "{}", explained.out);
    assert_ne!(explained.out, piped("rate --explain", puzzle).exits(0).out);
    let row = format!("{marks},rated,{},", explained.lines()[0].replace('/', ","));
    assert!(piped("rate --format csv", &marks).exits(0).lines()[1].starts_with(&row));
}

#[test]
fn completions_know_the_flags() {
    assert!(run_in(".", "completions bash").exits(0).out.contains("--explain"));
}
